"""Copying a graph into Neo4j in numbered batches, so that a sync can stop anywhere and go on later.

A node has ``name``, ``type``, ``domain``, ``system_class``, ``power`` and ``collection``. A relationship has
``relation_type``, ``sign``, ``verified``, ``first_date``, ``last_date`` and ``weight``: the product of its
``evidence``, ``activity``, ``power`` and ``strength``.
"""

import datetime as dt
import math
from typing import Any

import numpy as np

from correlator.graph.links.object_columns import Traits
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.neo4j.copies import Copy, begin_copy, copies_of, count_copy, drop_copy
from correlator.graph.walkers.neo4j.server import Server, configured_server
from correlator.graph.walkers.snapshot_building import build_snapshot
from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError
from correlator.model.signs import SIGNS
from correlator.model.syncs import Synced
from correlator.ranking.potential import Weights
from correlator.runtime.progress import report

_BATCH = 10_000
_TASK = "Copying the graph to Neo4j"

# Writing to the copy's node first locks it, so each batch goes in once however many syncs are running.
_ONCE = """
    MATCH (c:CorrelatorCopy {id: $copy}) SET c.touched = timestamp()
    WITH c WHERE c.name IS NOT NULL
    CALL (c) {
        WITH c WHERE c.done = $batch SET c.done = $batch + 1
        WITH c UNWIND $rows AS row
        %s
    }
    RETURN c.done"""
_ADD_OBJECTS = (
    _ONCE
    % """
        CREATE (n:CorrelatorNode:SteeringObject {
            key: $copy + row[0], id: row[0], name: row[1], type: row[2], domain: row[3], system_class: row[4],
            power: row[5], name_rank: row[6], generic: row[7], specificity: row[8],
            fan_out: row[9], fan_in: row[10], collection: c.collection})"""
)
_ADD_LINKS = (
    _ONCE
    % """
        MATCH (a:CorrelatorNode {key: $copy + row[0]}), (b:CorrelatorNode {key: $copy + row[1]})
        WITH a, b, row[2] AS family, {
            relation_type: row[3], sign: row[4], weight: row[5], evidence: row[6], activity: row[7],
            power: row[8], strength: row[9], imported: row[10], verified: row[11],
            first_date: row[12], last_date: row[13], chunk_ids: row[14], document_ids: row[15],
            source_countries: row[16], target_countries: row[17]} AS link
        FOREACH (_ IN CASE family WHEN 'supply' THEN [1] END | CREATE (a)-[r:SUPPLY]->(b) SET r = link)
        FOREACH (_ IN CASE family WHEN 'control' THEN [1] END | CREATE (a)-[r:CONTROL]->(b) SET r = link)"""
)


def sync(graph: Graph) -> Synced:
    """Make Neo4j's copy of the owner's graph current, and remove all others."""
    server, deadline = configured_server(), Deadline()
    objects, links = graph.catalog.size(), graph.links.size()
    earlier = copies_of(server, graph, deadline)
    kept = next((c for c in earlier if c.main and c.whole and c.stamp == graph.stamp), None)
    if kept and count_copy(server, kept, deadline) != (objects, links):  # Someone has edited it.
        for copy in earlier:
            drop_copy(server, copy, deadline)
        kept = None
    current = kept or _copy(server, graph, deadline)
    for copy in earlier:
        if copy.id != current.id:
            drop_copy(server, copy, deadline)
    return Synced(graph.collection.name, objects, links, changed=kept is None)


def current_copy(server: Server, graph: Graph, deadline: Deadline) -> Copy:
    """Return the copy of the owner's graph at this version of its collection."""
    whole = [copy for copy in copies_of(server, graph, deadline) if copy.main and copy.whole]
    if current := [copy for copy in whole if copy.version == graph.collection.version]:
        return current[-1]
    raise UnavailableError(
        f"Neo4j's copy of the collection {graph.collection.name!r} "
        f"{'is stale' if whole else 'is missing or unfinished'}. Run `correlator sync`, or use another engine."
    )


def replaced() -> UnavailableError:
    return UnavailableError("Another sync replaced Neo4j's copy of the graph meanwhile. Run this again.")


def _copy(server: Server, graph: Graph, deadline: Deadline) -> Copy:
    rows = _Rows(graph)
    object_batches = math.ceil(len(rows.objects) / _BATCH)
    batches = object_batches + math.ceil(len(rows.factors[0]) / _BATCH)
    best = [float(factor.max(initial=0)) for factor in rows.factors]
    copy = begin_copy(server, graph, deadline, batches=batches, best=best)
    done = copy.done
    while done < batches:
        report(_TASK, done, batches)
        if done < object_batches:
            cypher, batch = _ADD_OBJECTS, rows.objects[done * _BATCH :][:_BATCH]
        else:
            cypher, batch = _ADD_LINKS, rows.links((done - object_batches) * _BATCH)
        if not (answer := server.write(cypher, deadline, copy=copy.id, batch=done, rows=batch)):
            raise replaced()
        done = answer[0][0]
    report(_TASK, batches, batches)
    return copy._replace(done=done)


class _Rows:
    """A graph's objects and links as the statements above take them, always in the same order."""

    def __init__(self, graph: Graph) -> None:
        # Neo4j keeps each factor apart, so one copy serves any weights. Here the weight is the strength.
        self._snapshot = snapshot = build_snapshot(
            graph.pooled, graph.clock, Weights(evidence=0, activity=0, power=0)
        )
        objects, links = snapshot.objects, snapshot.links
        own, power = graph.pooled.objects, graph.pooled.power
        ordered = [
            (id_, name, type_ or None, traits.domain, traits.system_class, its_power)
            for id_, name, type_, traits, its_power in zip(
                own.id.tolist(), own.name, own.type, map(Traits.read, own.traits), power.tolist(), strict=True
            )
        ]
        factors = (
            links.evidence,
            links.activity,
            np.sqrt(power[links.source] * power[links.target]),
            links.weight,
        )
        self.factors = (np.prod(factors, axis=0), *factors)
        # The links two steps away tell a search from which end it is cheaper to start.
        fans = [
            np.bincount(own, np.bincount(own, minlength=len(power))[other], len(power)).astype(np.int64)
            for own, other in ((links.source, links.target), (links.target, links.source))
        ]
        more = (
            column.tolist() for column in (objects.name_rank, objects.generic, objects.specificity, *fans)
        )
        self.objects = [(*row, *rest) for row, *rest in zip(ordered, *more, strict=True)]

    def links(self, first: int) -> list[tuple[Any, ...]]:
        links, ids, part = self._snapshot.links, self._snapshot.objects.id, slice(first, first + _BATCH)
        relations = [self._snapshot.relations[each] for each in links.relation[part].tolist()]

        def dates(days: Any) -> list[str | None]:
            return [dt.date.fromordinal(day).isoformat() if day else None for day in days[part].tolist()]

        def lists(starts: Any, values: Any) -> list[list[int] | None]:
            bounds = zip(starts[:-1][part].tolist(), starts[1:][part].tolist(), strict=True)
            return [values[start:end].tolist() if end > start else None for start, end in bounds]

        columns = (
            *(ids[end[part]].tolist() for end in (links.source, links.target)),
            [family for _, family in relations],
            [word for word, _ in relations],
            [SIGNS[sign] for sign in links.sign[part].tolist()],
            *(column[part].tolist() for column in (*self.factors, links.imported, links.verified)),
            dates(links.first_day),
            dates(links.last_day),
            lists(links.chunk_start, links.chunk_ids),
            lists(links.document_start, links.document_ids),
            [sorted(each) or None for each in links.source_countries[part]],
            [sorted(each) or None for each in links.target_countries[part]],
        )
        return list(zip(*columns, strict=True))
