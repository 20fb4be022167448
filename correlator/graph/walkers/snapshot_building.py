"""Weighing a pooled graph into a snapshot. A snapshot is kept for as long as its graph is."""

import threading
from weakref import WeakKeyDictionary

import numpy as np

from correlator.graph.arrays import Floats, Ints, order_by, row_starts
from correlator.graph.blocks import block_numbers, rows_by_block, slices
from correlator.graph.links.pooled import PooledGraph
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.snapshot import Links, Objects, Rows, Snapshot
from correlator.ranking.activity import Clock
from correlator.ranking.potential import Weights

_Weighing = tuple[Clock, float, float, float, float]
_KEPT_WEIGHINGS = 2

_snapshots: WeakKeyDictionary[PooledGraph, dict[_Weighing, Snapshot]] = WeakKeyDictionary()
_building = threading.Lock()


def ready_snapshot(graph: Graph, weights: Weights) -> Snapshot | None:
    """Return the snapshot if it has been built."""
    pooled = graph.pooled_if_ready
    return _snapshots.get(pooled, {}).get(_weighing(graph.clock, weights)) if pooled else None


def snapshot_of(graph: Graph, weights: Weights) -> Snapshot:
    """Return the snapshot, built now unless it is ready."""
    pooled, weighing = graph.pooled, _weighing(graph.clock, weights)
    if snapshot := _snapshots.get(pooled, {}).get(weighing):
        return snapshot
    with _building:
        known = _snapshots.get(pooled, {})
        snapshot = known.get(weighing) or build_snapshot(pooled, graph.clock, weights)
        _snapshots[pooled] = dict([*known.items(), (weighing, snapshot)][-_KEPT_WEIGHINGS:])
        return snapshot


def _weighing(clock: Clock, weights: Weights) -> _Weighing:
    return clock, weights.evidence, weights.activity, weights.power, weights.strength


def build_snapshot(pooled: PooledGraph, clock: Clock, weights: Weights) -> Snapshot:
    own, resolved, power = pooled.links, pooled.resolved, pooled.power
    activities = pooled.activities(clock)
    weight = np.empty(len(own.source))
    for at in slices(len(weight)):
        both = np.sqrt(power.take(own.source[at]) * power.take(own.target[at]))
        weight[at] = own.evidence[at] ** weights.evidence * own.strength[at] ** weights.strength
        weight[at] *= activities[at] ** weights.activity * both**weights.power
    links = Links(
        own.source, own.target, weight, own.evidence, activities, own.sign, own.relation, own.first_day,
        own.last_day, own.imported, own.verified, own.undirected,
        own.chunk_start, own.chunk_ids, own.document_start, own.document_ids, own.source_countries, own.target_countries,
    )  # fmt: skip
    objects = Objects(
        pooled.objects.id,
        resolved.name_rank,
        pooled.objects.generic,
        pooled.specificity,
        resolved.keys,
        resolved.of_key,
    )
    rows = sorted_rows(own.source, own.target, weight, pooled.links_out, pooled.links_in)
    return Snapshot(objects, links, *rows, list(pooled.relations), float(weight.max(initial=0)))


def sorted_rows(
    source: Ints, target: Ints, weight: Floats, links_out: Ints, links_in: Ints
) -> tuple[Rows, Rows]:
    """Return the outgoing and the incoming rows, given how many each object has. Links of equal weight keep their order."""

    def rows(own: Ints, other: Ints, counts: Ints) -> Rows:
        size, done = len(own), 0
        found = Rows(row_starts(counts), np.empty_like(other), np.empty(size, np.int32), np.empty(size))
        for links in rows_by_block(own, block_numbers(counts)):
            owners, weights = own.take(links), weight.take(links)
            order, at = order_by(owners, -weights), slice(done, done := done + len(links))
            found.other[at], found.link[at] = other.take(links).take(order), links.take(order)
            found.key[at] = (1 - weights + 2.0 * owners).take(order)
        return found

    return rows(source, target, links_out), rows(target, source, links_in)
