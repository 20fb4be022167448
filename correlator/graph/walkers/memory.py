"""The walker over a snapshot.

It takes the lengths in turn, so that short paths set a floor for long ones. Trails grow a link at a time,
in numpy, in blocks from the most promising down, and each row of links is cut where it falls too low to
reach the floor. Between two known ends it meets in the middle. Coherence, which can only lower a path, is
worked out last and only for those that might still take a place.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from correlator.graph.arrays import Flags, Floats, Ints, ragged
from correlator.graph.walkers.snapshot import Rows, Snapshot
from correlator.graph.walkers.walk import Leaderboard, Walk, Walked
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.model.signs import SIGN_NUMBERS
from correlator.pattern.ends import Grounded
from correlator.ranking.potential import rounded

_BLOCK_LINKS = 50_000
_FEW = 64
_KEY_ERROR = 1e-7


class _Trails(NamedTuple):
    """Partial paths. Each is one of the ``shorter`` ones, chosen by ``parent``, and one more link."""

    head: Ints
    bound: Floats
    """The potential so far, coherence aside."""
    link: Ints
    """For trails of no links, 1 or -1 by whether the end is reversed."""
    parent: Ints | None = None
    shorter: "_Trails | None" = None

    def pick(self, chosen: Ints) -> "_Trails":
        parent = None if self.parent is None else self.parent[chosen]
        return _Trails(self.head[chosen], self.bound[chosen], self.link[chosen], parent, self.shorter)

    def unwind(self, chosen: Ints) -> tuple[list[Ints], list[Ints], Ints]:
        """Return the objects and links of the chosen trails from the head back, and their ends' polarity."""
        trails, objects, links = self, [self.head[chosen]], []
        while (parent := trails.parent) is not None and trails.shorter is not None:
            links.append(trails.link[chosen])
            trails, chosen = trails.shorter, parent[chosen]
            objects.append(trails.head[chosen])
        return objects, links, trails.link[chosen]


class MemoryWalker:
    """The snapshot must have been built with the walk's weights."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def walk(self, walk: Walk, deadline: Deadline) -> Walked:
        search = _PathSearch(self._snapshot, walk, deadline)
        try:
            search.run()
        except BudgetSpentError:
            return Walked(search.board.routes(), complete=False)
        return Walked(search.board.routes(), complete=True)


class _PathSearch:
    def __init__(self, snapshot: Snapshot, walk: Walk, deadline: Deadline) -> None:
        self.snapshot, self.walk, self.deadline = snapshot, walk, deadline
        self.board = Leaderboard(walk)
        self.allowed = ~self._mask(walk.avoid) if walk.avoid else None
        self.inner = ~self._mask(walk.ends_only) if walk.ends_only else None
        self.via = None if walk.via is None else self._mask(walk.via)
        self.relations = None
        if walk.types:
            self.relations = np.array(
                [not set(pair).isdisjoint(walk.types) for pair in snapshot.relations], bool
            )

    def run(self) -> None:
        self.deadline.check()
        walk, snapshot = self.walk, self.snapshot
        if walk.sources is None or walk.targets is None:
            backward = walk.targets is not None
            starts = self._starts(walk.targets if backward else walk.sources)
            for length in range(1, walk.depth + 1):
                self._grow(starts, length, backward, None)
            return
        targets = self._starts(walk.targets)
        ahead = self._step(self._starts(walk.sources), snapshot.outgoing)
        behind = self._step(targets, snapshot.incoming)
        if not (len(ahead.head) and len(behind.head)):
            return
        self._meet(ahead, self._far_side(targets), backward=False)
        if walk.depth == 1:
            return
        ahead, behind = self._damped(ahead), self._damped(behind)
        if not (len(ahead.head) and len(behind.head)):
            return
        backward = walk.depth > 2 and (
            self._degrees(behind, snapshot.incoming).sum() < self._degrees(ahead, snapshot.outgoing).sum()
        )
        near, far = (behind, self._far_side(ahead)) if backward else (ahead, self._far_side(behind))
        self._meet(near, far, backward, undamp=True)
        if walk.depth > 2:
            self._grow(near, 1, backward, far)

    def _mask(self, ids: frozenset[int]) -> Flags:
        mask = np.zeros(len(self.snapshot.objects.id), bool)
        mask[self.snapshot.objects.positions(list(ids))] = True
        return mask

    def _starts(self, matches: Sequence[Grounded] | None) -> _Trails:
        if matches is None:
            count = len(self.snapshot.objects.id)
            trails = _Trails(np.arange(count), np.ones(count), np.ones(count, int))
        else:
            trails = _Trails(
                self.snapshot.objects.positions([each.id for each in matches]),
                np.array([each.match**self.walk.weights.relevance for each in matches]),
                np.array([-1 if each.reversed else 1 for each in matches]),
            )
        return trails if self.allowed is None else trails.pick(self.allowed[trails.head].nonzero()[0])

    def _damping(self, heads: Ints) -> Floats:
        damping, weight = self.snapshot.objects.specificity[heads], self.walk.weights.specificity
        return damping if weight == 1 else damping**weight

    def _damped(self, trails: _Trails) -> _Trails:
        """Return the trails with their heads counted as intermediate objects, but for those that may not be."""
        if self.inner is not None:
            trails = trails.pick(self.inner[trails.head].nonzero()[0])
        return _Trails(trails.head, trails.bound * self._damping(trails.head), *trails[2:])

    @staticmethod
    def _degrees(trails: _Trails, rows: Rows) -> Ints:
        return rows.start[trails.head + 1] - rows.start[trails.head]

    def _far_side(self, trails: _Trails) -> "_FarSide":
        mask = np.zeros(len(self.snapshot.objects.id), bool)
        mask[trails.head] = True
        return _FarSide(trails, mask)

    def _step(
        self, trails: _Trails, rows: Rows, counts: Ints | None = None, reach: Flags | None = None
    ) -> _Trails:
        """Lengthen each trail by its first ``counts`` links, or all, to the objects in ``reach``, or any."""
        if counts is None:
            counts = self._degrees(trails, rows)
        at = ragged(rows.start[trails.head], counts)
        heads = rows.other.take(at)
        kept = None if reach is None else reach.take(heads)
        if self.allowed is not None:
            kept = self.allowed[heads] if kept is None else kept & self.allowed[heads]
        if self.relations is not None:
            typed = self.relations[self.snapshot.links.relation[rows.link[at]]]
            kept = typed if kept is None else kept & typed
        if kept is None:
            parent = np.arange(len(counts)).repeat(counts)
        else:
            chosen = kept.nonzero()[0]
            at, heads, parent = at[chosen], heads[chosen], counts.cumsum().searchsorted(chosen, "right")
        links = rows.link[at]
        bound = trails.bound[parent] * self.snapshot.links.weight.take(links)
        return _Trails(heads.astype(np.intp), bound, links, parent, trails)

    def _grow(self, trails: _Trails, steps: int, backward: bool, far: "_FarSide | None") -> None:
        """Offer the paths that are the trails, ``steps`` more links, and one of the far side's if given."""
        rows = self.snapshot.incoming if backward else self.snapshot.outgoing
        rest = self.snapshot.best_weight ** (steps - 1) * (far.trails.bound.max() if far else 1.0)
        reach = far.mask if far else None
        if self.via is not None and far is None and steps == 1:
            inner = trails.unwind(np.arange(len(trails.head)))[0][:-1]
            passed = np.logical_or.reduce([self.via[objects] for objects in inner], initial=False)
            trails = trails.pick(np.broadcast_to(passed, trails.head.shape).nonzero()[0])
        while len(trails.head):
            self.deadline.check()
            counts = self._degrees(trails, rows)
            if self.board.floor:
                needed = self.board.floor / (trails.bound * rest)
                hopeful = (needed <= self.snapshot.best_weight).nonzero()[0]
                trails, needed = trails.pick(hopeful), needed[hopeful]
                cuts = rows.key.searchsorted(2.0 * trails.head + (1 + _KEY_ERROR - needed), "right")
                counts = np.maximum(cuts - rows.start[trails.head], 0)
            block, later = trails, None
            if counts.sum() > _BLOCK_LINKS:
                order = (-trails.bound).argsort()
                # The first block is small, to find a floor early. Then a few large ones save sorting.
                limit = (
                    max(_BLOCK_LINKS, min(counts.sum() // 8, 40 * _BLOCK_LINKS))
                    if self.board.floor
                    else _BLOCK_LINKS
                )
                size = max(1, counts[order].cumsum().searchsorted(limit))
                block, counts, later = (
                    trails.pick(order[:size]),
                    counts[order[:size]],
                    trails.pick(order[size:]),
                )
            longer = self._step(block, rows, counts, reach)
            if not len(longer.head):
                pass
            elif far:
                self._meet(longer, far, backward)
            elif steps > 1:
                self._grow(self._damped(longer), steps - 1, backward, None)
            else:
                self._offer(longer.bound, longer, np.arange(len(longer.head)), backward)
            if later is None:
                return
            trails = later

    def _meet(self, trails: _Trails, far: "_FarSide", backward: bool, undamp: bool = False) -> None:
        """Offer the paths made of a trail and a far one with the same head."""
        own = far.mask[trails.head].nonzero()[0]
        if not len(own):
            return
        order, heads = far.sorted()
        meeting = trails.head[own]
        firsts = heads.searchsorted(meeting)
        counts = heads.searchsorted(meeting, "right") - firsts
        own, others = own.repeat(counts), order[ragged(firsts, counts)]
        bounds = trails.bound[own] * far.trails.bound[others]
        if undamp:  # Both sides have counted the object where they meet.
            bounds /= self._damping(trails.head[own])
        self._offer(bounds, trails, own, backward, far.trails, others)

    def _offer(
        self,
        bounds: Floats,
        trails: _Trails,
        own: Ints,
        backward: bool,
        far: _Trails | None = None,
        others: Ints | None = None,
    ) -> None:
        """Offer whole paths to the leaderboard, best bound first, until none can take a place."""
        left = (bounds >= self.board.floor).nonzero()[0]
        size = max(_FEW, 4 * self.walk.top)
        while len(left):
            self.deadline.check()
            chosen, left = left, left[:0]
            if len(chosen) > size:
                best = bounds[chosen] >= np.partition(bounds[chosen], -size)[-size] * (1 - 1e-11)
                chosen, left = chosen[best], chosen[~best]
            objects, links, polarity = trails.unwind(own[chosen])
            objects, links = objects[::-1], links[::-1]
            if far is not None and others is not None:
                far_objects, far_links, far_polarity = far.unwind(others[chosen])
                objects, links, polarity = (
                    objects + far_objects[1:],
                    links + far_links,
                    polarity * far_polarity,
                )
            way = -1 if backward else 1
            self._rank(bounds[chosen], np.array(objects[::way]), np.array(links[::way]), polarity)
            if len(left):
                left, size = left[bounds[left] >= self.board.floor], size * 4

    def _rank(self, bounds: Floats, objects: Ints, links: Ints, polarity: Ints) -> None:
        """Each column of ``objects`` and ``links`` is one path, from its source on."""
        snapshot, walk, board = self.snapshot, self.walk, self.board
        if walk.signs or self.via is not None:
            kept = np.ones(len(bounds), bool) if self.via is None else self.via[objects[1:-1]].any(axis=0)
            if walk.signs:
                signs = snapshot.links.sign[links].prod(axis=0) * polarity
                kept &= np.isin(signs, [SIGN_NUMBERS[sign] for sign in walk.signs])
            bounds, objects, links = bounds[kept], objects[:, kept], links[:, kept]
        names = snapshot.objects.name_rank[objects]
        # Among many paths of one potential, the order of names lets the loop stop at the first that loses.
        by_name = len(bounds) > _FEW
        if by_name:
            distinct, which = np.unique(bounds, return_inverse=True)
            levels = np.array([-rounded(bound) for bound in distinct.tolist()])
            order = np.lexsort((*names[::-1], levels[which]))
        else:
            order = (-bounds).argsort()
        for first in range(0, len(order), _FEW):
            self.deadline.check()
            some = order[first : first + _FEW]
            some_links = links[:, some].T
            for bound, path_names, ids, path_links, relations, imported in zip(
                bounds[some].tolist(),
                names[:, some].T.tolist(),
                snapshot.objects.id[objects[:, some].T].tolist(),
                some_links.tolist(),
                snapshot.links.relation[some_links].tolist(),
                snapshot.links.imported[some_links].tolist(),
                strict=True,
            ):
                if bound < board.floor or (by_name and board.outranks(bound, path_names)):
                    return
                if len(set(ids)) < len(ids):
                    continue
                if not all(imported):
                    fits = [snapshot.coherence(cause, effect) for cause, effect in pairwise(path_links)]
                    if not all(fits):
                        continue
                    for fit in fits:
                        bound *= fit**walk.weights.coherence
                board.offer(bound, path_names, ids, [snapshot.relations[each][0] for each in relations])


class _FarSide:
    """The trails from the other end, ready to be met."""

    def __init__(self, trails: _Trails, mask: Flags) -> None:
        self.trails, self.mask = trails, mask
        self._sorted: tuple[Ints, Ints] | None = None

    def sorted(self) -> tuple[Ints, Ints]:
        if self._sorted is None:
            order = self.trails.head.argsort()
            self._sorted = order, self.trails.head[order]
        return self._sorted
