"""The objects that steer both ends of a gap, or are steered by both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from correlator.graph.arrays import Floats, Ints, firsts, ragged
from correlator.graph.links.lookup import ranking_literal
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.snapshot import Rows
from correlator.graph.walkers.snapshot_building import ready_snapshot, snapshot_of
from correlator.ranking.potential import Weights, rounded
from correlator.store.transaction import id_array

_STORED = "SELECT * FROM shared_neighbours(%s::ranking, %s::bigint[], %s::bigint[], %s::integer)"


class Neighbour(NamedTuple):
    id: int
    name: str
    potential: float
    """The product of its best link with each end, and its specificity."""


def shared_neighbours(
    graph: Graph, sources: Sequence[int], targets: Sequence[int], weights: Weights, top: int
) -> tuple[list[Neighbour], list[Neighbour]]:
    """Return the best common drivers and the best common effects of two sets of objects."""
    if graph.stored and not ready_snapshot(graph, weights):
        ranking = ranking_literal(graph.collection.id, graph.clock, weights)
        rows = graph.tx.rows(_STORED, [ranking, id_array(sources), id_array(targets), top])
        drivers, effects = (
            [Neighbour(row.id, row.name, row.potential) for row in rows if row.driver == side]
            for side in (True, False)
        )
        return drivers, effects
    snapshot, names = snapshot_of(graph, weights), graph.pooled.objects.name
    objects = snapshot.objects
    ends = [objects.positions(sources), objects.positions(targets)]

    def best(rows: Rows) -> list[Neighbour]:
        (first, first_weights), (second, second_weights) = (
            _best_links(rows, snapshot.links.weight, end) for end in ends
        )
        shared, left, right = np.intersect1d(first, second, assume_unique=True, return_indices=True)
        if not len(shared):
            return []
        potentials = (
            first_weights[left] * second_weights[right] * objects.specificity[shared] ** weights.specificity
        )
        kept = ~objects.generic[shared] & ~np.isin(shared, np.concatenate(ends))
        ranked = sorted(zip(map(rounded, (-potentials[kept]).tolist()), shared[kept].tolist(), strict=True))
        return [Neighbour(int(objects.id[at]), names[at], -potential) for potential, at in ranked[:top]]

    return best(snapshot.incoming), best(snapshot.outgoing)


def _best_links(rows: Rows, weight: Floats, end: Ints) -> tuple[Ints, Floats]:
    """Return the neighbours of some objects, each with the weight of its best link."""
    if len(end) == 1:  # Its row is in order of weight already.
        at = np.arange(rows.start[end[0]], rows.start[end[0] + 1])
    else:
        at = ragged(rows.start[end], rows.start[end + 1] - rows.start[end])
        at = at[(-weight[rows.link[at]]).argsort()]
    at = at[firsts(rows.other[at])]
    return rows.other[at], weight[rows.link[at]]
