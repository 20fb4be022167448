"""The best feedback loops of two to four links, exactly."""

import math
from bisect import insort
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from correlator.graph.arrays import Flags, Floats, Ints
from correlator.graph.discovery.steps import best_steps
from correlator.graph.walkers.snapshot import Snapshot
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.ranking.potential import Weights, rounded

MOST_LINKS = 4
_ROUNDING = 1 - 1e-11


class Cycle(NamedTuple):
    """A loop by positions. Cycles sort best first."""

    rank: float
    """The potential, negated."""
    objects: tuple[int, ...]
    links: tuple[int, ...]


def best_cycles(
    snapshot: Snapshot, around: Flags, top: int, weights: Weights, deadline: Deadline
) -> tuple[list[Cycle], bool]:
    """Return the best loops through any object in ``around``, and whether the search finished.

    Each loop is found once, from its best-connected object in ``around``, so hubs drop out early. Short
    loops come first and set a floor, under which a start or a half-made loop is abandoned.
    """
    search = _LoopSearch(snapshot, around, top, weights, deadline)
    try:
        for length in range(2, MOST_LINKS + 1):
            deadline.check()
            search.run(length)
    except BudgetSpentError:
        return search.best, False
    return search.best, True


def _on_some_loop(snapshot: Snapshot) -> Flags:
    """Return the directed links whose ends reach each other. An undirected edge is no feedback."""
    links, size = snapshot.links, len(snapshot.objects.id)
    directed = ~links.undirected
    arcs = csr_array(
        (np.ones(directed.sum()), (links.source[directed], links.target[directed])), shape=(size, size)
    )
    parts = connected_components(arcs, connection="strong")[1] if size else links.source
    return directed & np.equal(parts[links.source], parts[links.target])


class _LoopSearch:
    def __init__(
        self, snapshot: Snapshot, around: Flags, top: int, weights: Weights, deadline: Deadline
    ) -> None:
        self.snapshot, self.top, self.weights, self.deadline = snapshot, top, weights, deadline
        self.outgoing, self.incoming = best_steps(snapshot, _on_some_loop(snapshot))
        # Every object of a loop is an intermediate one, so each link carries its target's damping.
        self.worth = (
            snapshot.links.weight * snapshot.objects.specificity[snapshot.links.target] ** weights.specificity
        )
        degrees = np.diff(self.outgoing.start) + np.diff(self.incoming.start)
        order = np.argsort(-degrees, kind="stable")
        self.starts = order[around[order] & (degrees[order] > 0)]
        self.turn = np.full(len(around), len(around))
        self.turn[self.starts] = np.arange(len(self.starts))
        self.best: list[Cycle] = []

    @property
    def floor(self) -> float:
        return -self.best[-1].rank * _ROUNDING if len(self.best) == self.top else 0.0

    def run(self, length: int) -> None:
        bounds = self._start_bounds(length)
        for start in self.starts[np.argsort(-bounds[self.starts], kind="stable")].tolist():
            if bounds[start] < self.floor or not bounds[start]:
                return
            self.deadline.check()
            self._from(start, length)

    def _start_bounds(self, length: int) -> Floats:
        """Return the most that a loop from each start is worth: its best way out times its best way in."""
        steps = self.outgoing.link
        sources, targets, worth = self.snapshot.links.source[steps], self.outgoing.other, self.worth[steps]

        def best(ends: Ints, values: Floats) -> Floats:
            found = np.zeros(len(self.turn))
            np.maximum.at(found, ends, values)
            return found

        onward = np.ones(len(self.turn))
        for _ in range(length - 2):
            onward = best(sources, worth * onward[targets])
        later = self.turn[targets] > self.turn[sources]
        earlier = self.turn[sources] > self.turn[targets]
        return best(sources, worth * onward[targets] * later) * best(targets, worth * earlier)

    def _from(self, start: int, length: int) -> None:
        """Offer the loops of one length through a start, as a trail that leaves it joined to one that ends at it."""
        out_heads, out_links, out_worth = self._trails(start, 1 if length == 2 else 2, backward=False)
        back_heads, back_links, back_worth = self._trails(start, 2 if length == 4 else 1, backward=True)
        way_back = np.zeros(len(self.turn))
        np.maximum.at(way_back, back_heads, back_worth)
        bounds = out_worth * way_back[out_heads]
        hopeful = np.flatnonzero((bounds > 0) & (bounds >= self.floor))
        if not len(hopeful):
            return
        met = np.flatnonzero(np.isin(back_heads, out_heads[hopeful]))
        met = met[np.lexsort((-back_worth[met], back_heads[met]))]
        heads, targets = back_heads[met], self.snapshot.links.target
        for at in hopeful[np.argsort(-bounds[hopeful], kind="stable")].tolist():
            if bounds[at] < self.floor:
                return
            self.deadline.check()
            begun = (start, *targets[out_links[at]].tolist())
            if len(self.best) == self.top and (-rounded(bounds[at]), begun) > self.best[-1][:2]:
                continue
            for back in met[heads.searchsorted(out_heads[at]) : heads.searchsorted(out_heads[at], "right")]:
                if (bound := out_worth[at] * back_worth[back]) < self.floor:
                    break
                self._offer(bound, (*out_links[at].tolist(), *back_links[back, ::-1].tolist()))

    def _trails(self, start: int, length: int, *, backward: bool) -> tuple[Ints, Ints, Floats]:
        """Return the heads, links and worth of the trails from a start through objects with later turns."""
        steps = self.incoming if backward else self.outgoing
        heads, links, worth = np.array([start]), np.zeros((1, 0), np.int64), np.ones(1)
        for _ in range(length):
            parents, heads, added = steps.of_each(heads)
            worth = worth[parents] * self.worth[added]
            kept = (self.turn[heads] > self.turn[start]) & (worth >= self.floor)
            heads, worth, links = heads[kept], worth[kept], np.c_[links[parents[kept]], added[kept]]
        return heads, links, worth

    def _offer(self, bound: float, links: tuple[int, ...]) -> None:
        objects = tuple(self.snapshot.links.source[list(links)].tolist())
        if len(set(objects)) == len(objects) and all(fits := coherences(self.snapshot, links)):
            insort(
                self.best, Cycle(-rounded(bound * math.prod(fits) ** self.weights.coherence), objects, links)
            )
            del self.best[self.top :]


def coherences(snapshot: Snapshot, links: tuple[int, ...]) -> list[float]:
    """Return the coherence at each object of a loop, the one that closes it included."""
    return [snapshot.coherence(links[at - 1], link) for at, link in enumerate(links)]
