"""Links laid out for an analyst to judge."""

from correlator.graph.answers.explain import Explainer
from correlator.graph.links.derivation import merged_keys
from correlator.graph.links.judging import one_object
from correlator.graph.links.scoped import Graph
from correlator.model.findings import Link
from correlator.model.ids import OBJECT, show_id
from correlator.model.merges import ProposedMerge
from correlator.model.text import tidy
from correlator.pattern.merges import propose_merges
from correlator.store.transaction import Transaction
from correlator.store.verdicts import decisions


def links_between(
    tx: Transaction, graph: Graph, source: str, target: str, relation_type: str | None
) -> list[Link]:
    """Return the links from one object to another, each with every claim for and against it."""
    ends = [one_object(tx, graph.id, graph.scope, name).id for name in (source, target)]
    keys = tx.rows(
        """SELECT source_id, target_id, relation_type FROM links
           WHERE graph_id = %s AND source_id = %s AND target_id = %s AND relation_type = coalesce(%s, relation_type)
           ORDER BY evidence DESC, relation_type""",
        [graph.id, *ends, relation_type and tidy(relation_type).lower()],
    )
    explainer = Explainer(tx, graph, keys)
    return [explainer.link(key, quotes=None) for key in keys]


def contested_links(tx: Transaction, graph: Graph, top: int) -> list[Link]:
    """Return the unverified links on which sources disagree, the best evidenced first."""
    keys = tx.rows(
        """SELECT source_id, target_id, relation_type FROM links WHERE graph_id = %s AND contested AND NOT verified
           ORDER BY evidence DESC, source_id, target_id, relation_type LIMIT %s""",
        [graph.id, top],
    )
    explainer = Explainer(tx, graph, keys)
    return [explainer.link(key) for key in keys]


def open_proposals(tx: Transaction, graph: Graph, top: int) -> list[ProposedMerge]:
    """Return the likely merges, but for the pairs that an analyst has set apart."""
    pairs = [
        (*each.source_keys, *each.target_keys)
        for each in decisions(tx, graph.collection.id)
        if each.kind == "separate"
    ]
    merged = merged_keys(tx, graph.id, {key for pair in pairs for key in pair})
    apart = {frozenset(show_id(OBJECT, merged.get(key, key)) for key in pair) for pair in pairs}
    proposals = propose_merges(graph.catalog, top + len(apart))
    return [each for each in proposals if {each.keep_id, each.other_id} not in apart][:top]
