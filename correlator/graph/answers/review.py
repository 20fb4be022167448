"""Links laid out for an analyst to judge."""

from correlator.graph.answers.explain import Explainer
from correlator.graph.links.described import Describer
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
    describer = Describer(tx, graph.collection, graph.scope)
    first, second = (one_object(describer, name, graph.catalog).id for name in (source, target))
    links = sorted(
        graph.links.between([(first, second)]), key=lambda link: (-link.evidence, link.relation_type)
    )
    wanted = None if relation_type is None else tidy(relation_type).lower()
    keys = [link.key for link in links if wanted in (None, link.relation_type)]
    explainer = Explainer(tx, graph, keys)
    return [explainer.link(key, quotes=None) for key in keys]


def contested_links(tx: Transaction, graph: Graph, top: int) -> list[Link]:
    """Return the links on which sources disagree and no analyst has ruled, the best evidenced first."""
    settled = sum(each.kind == "sign" for made in graph.rulings.values() for each in made)
    keys = graph.links.contested(2 * (top + settled))
    explainer = Explainer(tx, graph, keys)
    # Two links that contest each other quote the same claims, and are one dispute.
    disputes: dict[frozenset[str], Link] = {}
    for key in keys:
        if not (link := explainer.link(key)).sign_overridden:
            disputes.setdefault(frozenset(each.claim_id for each in explainer.link(key, None).evidence), link)
    return list(disputes.values())[:top]


def open_proposals(tx: Transaction, graph: Graph, top: int) -> list[ProposedMerge]:
    """Return the likely merges, but for the pairs that an analyst has set apart."""
    pairs = [
        (*each.source_keys, *each.target_keys)
        for each in decisions(tx, graph.collection.id)
        if each.kind == "separate"
    ]
    merged = {
        key: found.id for key, found in graph.catalog.by_ids({key for pair in pairs for key in pair}).items()
    }
    apart = {frozenset(show_id(OBJECT, merged.get(key, key)) for key in pair) for pair in pairs}
    proposals = propose_merges(graph.catalog, top + len(apart))
    return [each for each in proposals if {each.keep_id, each.other_id} not in apart][:top]
