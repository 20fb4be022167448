"""A scope's whole graph, listed with the best claim for each link."""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from correlator.graph.arrays import Ints, changes, order_by
from correlator.graph.links.object_columns import Traits
from correlator.graph.links.pooled import PooledGraph
from correlator.graph.links.scoped import Graph
from correlator.model.claims import EXPORTED
from correlator.model.ids import OBJECT, show_id
from correlator.model.listings import ListedLink, ListedObject, Listing
from correlator.model.signs import SIGNS
from correlator.store.transaction import Transaction

_CITATIONS = f"""
    SELECT c.id, c.quote, d.relative_path, c.page, d.kind = 'text' OR c.rule = '{EXPORTED}'
    FROM claims AS c JOIN documents AS d ON d.id = c.document_id WHERE """


def list_graph(tx: Transaction, graph: Graph) -> Listing:
    """Return every object and link in scope, in the order of their names."""
    objects = list(_objects(graph.pooled))
    return Listing(objects, list(_links(tx, graph, [each.id for each in objects])), graph.coverage)


def _objects(pooled: PooledGraph) -> Iterator[ListedObject]:
    own = pooled.objects
    columns = own.id, own.name, own.names, own.type, own.traits, own.power
    for id_, name, names, type_, text, power in zip(*(column.tolist() for column in columns), strict=True):
        traits, aliases = Traits.read(text), names.split("\t")[1:]
        yield ListedObject(
            show_id(OBJECT, id_), name, type_ or None, traits.domain, traits.system_class, list(traits.features),
            aliases, None if np.isnan(power) else power, dict(traits.attributes),
        )  # fmt: skip


def _links(tx: Transaction, graph: Graph, ids: list[str]) -> Iterator[ListedLink]:
    links, best = graph.pooled.links, _best_claims(graph.pooled).tolist()
    wanted = set(best)
    citations = {id_: rest for id_, *rest in tx.stream(_CITATIONS + graph.in_scope) if id_ in wanted}
    columns = (
        links.source, links.target, links.relation, links.sign, links.strength, links.evidence, links.last_day,
        links.until, links.verified, links.contested, links.undirected,
    )  # fmt: skip
    for claim, source, target, relation, sign, strength, evidence, last_day, until, *flags in zip(
        best, *(column.tolist() for column in columns), strict=True
    ):
        dates = (dt.date.fromordinal(day) if day else None for day in (last_day, until))
        facts = *graph.pooled.relations[relation], SIGNS[sign], strength, evidence, *dates, *flags
        *citation, from_text = citations[claim]
        yield ListedLink._make((ids[source], ids[target], *facts, *citation, None, from_text))


def _best_claims(pooled: PooledGraph) -> Ints:
    """Return the id of each link's best claim: one with a quote, then the weightiest, the newest and the first."""
    backing = np.flatnonzero(pooled.supported >= 0)
    link, claims = pooled.supported[backing], pooled.claims.take(backing)
    unquoted = (claims.wording == 0).astype(np.int8)
    order = order_by(link, unquoted, -claims.mass, -claims.day, claims.document, claims.offset, claims.id)
    return claims.id[order[changes(link[order])]]
