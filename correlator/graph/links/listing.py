"""A scope's whole graph, listed with the best claim for each link."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from correlator.graph.links.derivation import claims_query
from correlator.graph.links.pooling import SIGNS, PooledClaim, judged, supports
from correlator.graph.links.scoped import Graph
from correlator.model.ids import OBJECT, show_id
from correlator.model.listings import ListedLink, ListedObject, Listing
from correlator.ranking.homeostat import mass
from correlator.store.transaction import Transaction

_OBJECTS = """
    SELECT id, name, type, domain, system_class, features, names[2:], power, attributes
    FROM objects WHERE graph_id = %(graph)s ORDER BY name, id"""
_LINKS_WITH_CLAIMS = """
    SELECT l.source_id, l.target_id, {fields}, d.relative_path, c.page,
           l.family, l.sign, l.strength, l.evidence, l.last_date, l.until, l.verified, l.contested,
           l.undirected
    FROM claims AS c
    JOIN documents AS d ON d.id = c.document_id
    LEFT JOIN merged_keys AS s ON s.graph_id = %(graph)s AND s.key_id = c.source_key
    LEFT JOIN merged_keys AS t ON t.graph_id = %(graph)s AND t.key_id = c.target_key
    JOIN links AS l ON l.graph_id = %(graph)s AND l.relation_type = c.relation_type COLLATE "C"
        AND l.source_id = coalesce(s.object_id, c.source_key)
        AND l.target_id = coalesce(t.object_id, c.target_key)
    WHERE {visible} AND {dated}
    ORDER BY 1, 2, l.relation_type, c.date DESC NULLS LAST, {path_order}, c.start, c.row_number, c.id"""
_CLAIM = len(PooledClaim._fields)


def list_graph(tx: Transaction, graph: Graph) -> Listing:
    """Return every object and link in scope, in the order of their names."""
    rows = list(tx.stream(_OBJECTS, {"graph": graph.id}))
    ids = {row[0]: show_id(OBJECT, row[0]) for row in rows}
    objects = [ListedObject(ids[row[0]], *row[1:]) for row in rows]
    place = {item.id: index for index, item in enumerate(objects)}
    links = sorted(_links(tx, graph, ids), key=lambda link: (place[link.source], place[link.target]))
    return Listing(objects, links, graph.coverage)


def _links(tx: Transaction, graph: Graph, ids: dict[int, str]) -> Iterator[ListedLink]:
    query = claims_query(_LINKS_WITH_CLAIMS, graph.scope, graph.visible)
    for (source, target, relation), group in groupby(
        tx.stream(query, {"graph": graph.id}), itemgetter(0, 1, 2)
    ):
        rows = list(group)
        family, number, *facts = rows[0][_CLAIM + 2 :]
        claims = [PooledClaim(*row[:_CLAIM]) for row in rows]
        places = {claim.id: row[_CLAIM : _CLAIM + 2] for claim, row in zip(claims, rows, strict=True)}
        standing = judged(claims, graph.rulings.get((source, target), ()))
        best = max((claim for claim in standing if supports(claim, SIGNS[number])), key=_worth_quoting)
        yield ListedLink._make(
            (
                ids[source],
                ids[target],
                relation,
                family,
                SIGNS[number],
                *facts,
                best.quote,
                *places[best.id],
                None,
            )
        )


def _worth_quoting(claim: PooledClaim) -> tuple[bool, float]:
    return claim.quote is not None, mass(claim.confidence, claim.reliability, claim.stance)
