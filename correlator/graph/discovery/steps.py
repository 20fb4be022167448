"""The best link from each object to each other, which is the one that a chain or a loop takes."""

from dataclasses import dataclass

import numpy as np

from correlator.graph.arrays import Flags, Ints, ragged
from correlator.graph.walkers.snapshot import Snapshot


@dataclass(frozen=True)
class Steps:
    """Link positions, grouped by one end and then ordered by the other."""

    start: Ints
    other: Ints
    link: Ints

    def of(self, position: int) -> tuple[Ints, Ints]:
        """Return the neighbours of one object, and the links to them."""
        row = slice(self.start[position], self.start[position + 1])
        return self.other[row], self.link[row]

    def of_each(self, positions: Ints) -> tuple[Ints, Ints, Ints]:
        """As ``of`` for many objects, with first the index in ``positions`` that each step belongs to."""
        counts = self.start[positions + 1] - self.start[positions]
        at = ragged(self.start[positions], counts)
        return np.arange(len(positions)).repeat(counts), self.other[at], self.link[at]


def best_steps(snapshot: Snapshot, allowed: Flags) -> tuple[Steps, Steps]:
    """Return the outgoing and the incoming steps among the allowed links."""
    links, size = snapshot.links, len(snapshot.objects.id)
    chosen = snapshot.outgoing.link[allowed[snapshot.outgoing.link]]
    # The rows list each object's links best first, and unique() keeps the first of each pair.
    pairs = links.source[chosen].astype(np.int64) << 32 | links.target[chosen]
    out = chosen[np.unique(pairs, return_index=True)[1]]
    into = out[np.argsort(links.target[out], kind="stable")]
    bounds = np.arange(size + 1)
    return (
        Steps(links.source[out].searchsorted(bounds), links.target[out], out),
        Steps(links.target[into].searchsorted(bounds), links.source[into], into),
    )
