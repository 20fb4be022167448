"""Negative search: what could explain a felt connection where there is no direct link."""

from collections.abc import Sequence

from psycopg.sql import SQL

from correlator.graph.answers.explain import cited_claims, evidence_of
from correlator.graph.answers.passage_roots import never_together
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers import neighbours
from correlator.graph.walkers.walk import Route
from correlator.model.findings import Evidence, Mention, RankedObject
from correlator.model.ids import CHUNK, OBJECT, show_id
from correlator.pattern.ends import GroundedEnd
from correlator.ranking.potential import Weights
from correlator.store.passages import word_roots
from correlator.store.scope import PATH_ORDER, placed
from correlator.store.transaction import Transaction

SHOWN = 5
"""How many bridges, drivers, effects, denials and mentions a gap lists."""

# Ends that are whole classes of objects are looked up by their best matches only.
_MOST_MATCHES = 50
_MENTIONING = f"""
    SELECT d.name, d.relative_path, c.page, c.id, d.date, c.text
    FROM (SELECT * FROM chunks WHERE roots @> %(roots)s::text[] OFFSET 0) AS c
    JOIN documents AS d ON d.id = c.document_id
    WHERE {{visible}} AND {{placed}} ORDER BY d.date DESC NULLS LAST, {PATH_ORDER}, c.ordinal
    LIMIT 200"""


def bridges_of(routes: Sequence[Route]) -> dict[int, float]:
    """Return the objects inside the routes, each with the potential of the first route through it."""
    best: dict[int, float] = {}
    for route in routes:
        for bridge in route.object_ids[1:-1]:
            best.setdefault(bridge, route.potential)
    return best


def shared_neighbours(
    graph: Graph, sources: GroundedEnd, targets: GroundedEnd, weights: Weights
) -> tuple[list[RankedObject], list[RankedObject]]:
    """Return the objects that steer both ends, and those that both ends steer."""
    firsts, seconds = ([each.id for each in end.matches] for end in (sources, targets))
    drivers, effects = (
        [RankedObject(show_id(OBJECT, each.id), each.name, each.potential) for each in found]
        for found in neighbours.shared_neighbours(graph, firsts, seconds, weights, SHOWN)
    )
    return drivers, effects


def denials(graph: Graph, sources: GroundedEnd, targets: GroundedEnd) -> list[Evidence]:
    """Return the newest claims that deny a link between the ends, or give it only as an aim."""
    pairs = [(s.id, t.id) for s in sources.matches[:_MOST_MATCHES] for t in targets.matches[:_MOST_MATCHES]]
    if (pooled := graph.pooled_if_ready) and not (
        pairs := [pair for pair in pairs if pair in pooled.doubted]
    ):
        return []
    found = [
        evidence_of(each, "?")
        for cited in cited_claims(graph, pairs).values()
        for each in cited
        if each.stance in ("denied", "intended")
    ]
    found.sort(
        key=lambda each: (
            each.stance,
            -(each.date.toordinal() if each.date else 0),
            each.relative_path,
            each.quote or "",
        )
    )
    return found[:SHOWN]


def mentions(
    tx: Transaction, graph: Graph, sources: GroundedEnd, targets: GroundedEnd, quoted: set[str | None]
) -> list[Mention]:
    """Return the newest passages that name both ends, apart from those in ``quoted``."""
    phrases = [
        word_roots(end.matches[0].name if end.matches[0].match == 1 else end.label)
        for end in (sources, targets)
    ]
    if not graph.has_text or not all(phrases) or never_together(graph, phrases[0] + phrases[1]):
        return []
    found: dict[str, Mention] = {}
    query = SQL(_MENTIONING).format(visible=graph.visible, placed=placed(graph.scope, SQL("c.place")))
    for row in tx.rows(query, {"roots": phrases[0] + phrases[1]}):
        words, chunk_id = f" {' '.join(word_roots(row.text))} ", show_id(CHUNK, row.id)
        if chunk_id not in quoted and all(f" {' '.join(phrase)} " in words for phrase in phrases):
            found.setdefault(
                row.text, Mention(row.name, row.relative_path, row.page, chunk_id, row.date, row.text)
            )
            if len(found) == SHOWN:
                break
    return list(found.values())
