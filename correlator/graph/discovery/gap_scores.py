"""How near two unlinked objects are, by sparse matrices in blocks of bounded size.

Objects are indexes in name order, so equal graphs give equal numbers in any store.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from correlator.graph.arrays import Flags, Floats, Ints, order_by
from correlator.model.budget import Deadline

_BLOCK_PRODUCTS = 2_000_000
_BLOCK_CELLS = 2_000_000


@dataclass(frozen=True)
class Pairs:
    """Pairs of objects, each with a number."""

    sources: Ints
    targets: Ints
    values: Floats

    def take(self, chosen: Flags | Ints) -> "Pairs":
        return Pairs(self.sources[chosen], self.targets[chosen], self.values[chosen])

    def best(self, count: int) -> "Pairs":
        """Return the highest, best first and then by names."""
        kept = self
        if len(self.values) > count:
            kept = self.take(self.values >= np.partition(self.values, -count)[-count])
        return kept.take(order_by(-kept.values, kept.sources, kept.targets)[:count])

    def __add__(self, other: "Pairs") -> "Pairs":
        sources, targets = np.r_[self.sources, other.sources], np.r_[self.targets, other.targets]
        return Pairs(sources, targets, np.r_[self.values, other.values])


NO_PAIRS = Pairs(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


class Linked:
    """The pairs that have a link in either direction."""

    def __init__(self, sources: Ints, targets: Ints) -> None:
        self._keys = np.r_[np.sort(pair_keys(sources, targets)), np.iinfo(np.int64).max]

    def holds(self, pairs: Pairs) -> Flags:
        keys = pair_keys(pairs.sources, pairs.targets)
        held: Flags = self._keys[np.searchsorted(self._keys, keys)] == keys
        return held


def pair_keys(sources: Ints, targets: Ints) -> Ints:
    """Return one number for each pair, the same in both directions."""
    keys: Ints = np.minimum(sources, targets).astype(np.int64) << 32 | np.maximum(sources, targets)
    return keys


def matrix(size: int, sources: Ints, targets: Ints, values: Floats) -> csr_array:
    """Return the values summed by source and target."""
    return csr_array((values, (sources.astype(np.int32), targets.astype(np.int32))), shape=(size, size))


def scaled(rows: Floats, values: csr_array, columns: Floats) -> csr_array:
    """Return a matrix with its rows and columns multiplied. Those multiplied by 0 are emptied."""
    return csr_array(diags_array(rows) @ values @ diags_array(columns))


def strongest_pairs(
    first: csr_array, second: csr_array, linked: Linked, count: int, deadline: Deadline
) -> Pairs:
    """Return the highest entries of ``first @ second`` whose pair has no link, without ever holding it whole.

    No entry of a row exceeds the row times the maxima of ``second``. Rows are taken in order of that bound
    until it falls below the pairs kept, which skips the many rows that merely touch a hub.
    """
    if not (first.nnz and second.nnz):
        return NO_PAIRS
    bounds = first @ second.max(axis=1).toarray().ravel()
    order = np.argsort(-bounds, kind="stable")[: np.count_nonzero(bounds)]
    costs = (first > 0) @ np.diff(second.indptr).astype(float)
    kept, least = NO_PAIRS, 0.0
    for rows in _blocks(order, costs[order]):
        if bounds[rows[0]] * (1 + 1e-9) < least:
            break
        deadline.check()
        block = (first[rows] @ second).tocoo()
        high = block.data >= least
        found = Pairs(rows[block.row[high]], block.col[high].astype(np.int64), block.data[high])
        kept += found.take((found.sources != found.targets) & ~linked.holds(found))
        if len(kept.values) > 2 * count:
            kept = kept.best(count)
            least = kept.values[-1]
    return kept.best(count)


def _blocks(rows: Ints, costs: Floats) -> Iterator[Ints]:
    numbers = np.cumsum(costs) // _BLOCK_PRODUCTS
    return (block for block in np.split(rows, np.flatnonzero(np.diff(numbers)) + 1) if len(block))


def closeness(ties: csr_array, volume: Floats, pairs: Pairs, deadline: Deadline) -> Floats:
    """Return ``(w3 + w4 / 50)^0.4 * w4^0.6`` for each pair, or 0 for those that the time did not reach.

    ``wk`` is the flow between the two over walks of ``k`` ties, in which each object on the way divides
    what it receives by its volume. That damps hubs, and measures whether the two share a neighbourhood and
    not only a neighbour. The flow is the same both ways, so it is sent from the end that serves more pairs.
    """
    size = len(volume)
    uses = np.bincount(np.r_[pairs.sources, pairs.targets], minlength=size)
    forward = uses[pairs.sources] >= uses[pairs.targets]
    starts, ends = (
        np.where(forward, pairs.sources, pairs.targets),
        np.where(forward, pairs.targets, pairs.sources),
    )
    step = scaled(np.ones(size), ties, 1 / volume)
    origins = starts[np.sort(np.unique(starts, return_index=True)[1])]
    places = np.zeros(size, np.int64)
    places[origins] = np.arange(len(origins))
    order = np.argsort(places[starts], kind="stable")
    numbers = places[starts][order]
    width = max(8, min(256, _BLOCK_CELLS // max(size, 1)))
    result = np.zeros(len(starts))
    for at in range(0, len(origins), width):
        if not deadline.remaining:
            break
        here = order[np.searchsorted(numbers, at) : np.searchsorted(numbers, at + width)]
        column = places[starts[here]] - at
        three = step @ (step[origins[at : at + width]] @ ties).T.toarray(order="C")
        reached, row = np.unique(ends[here], return_inverse=True)
        four = (step[reached] @ three)[row, column]
        result[here] = (three[ends[here], column] + four / 50) ** 0.4 * four**0.6
    return result
