"""Ranking the pairs that chains join and no link does: Swanson's A-B-C discovery, across a whole graph.

Two objects are *tied* by the square root of the summed potential of their links, and an object's *volume* is
the sum of its ties. A gap's score is the product of these factors:

- closeness favours a shared neighbourhood over one shared hub (``gap_scores.closeness``). In texts it has the power 0.15.
- persistence favours objects that outlast one burst of news (``_persistence``). In texts it is 1.
- novelty, ``(1 + the smaller volume)^-0.3``, favours an end of which little is known. In texts it is 1.
- company favours two objects that texts already bring near each other (``gap_company``). In tables it is 1.
- coherence is that of the most coherent bridge, so it favours halves that are close in time.
- promise is the sixth power of the chance that the best two quotes are worth a look (``gap_promise``).
- variety is 0.5 for each better gap of texts that shares a half and 0.7 for each shared theme, down to 0.05.

Only the pairs with the strongest two-link chains are scored: 500,000 in a graph of up to 10,000 linked pairs,
and 5,000 at a million. A pair whose only claims are denied or rejected has no link, so it can be a gap.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from correlator.graph.arrays import Flags, Floats, Ints, order_by
from correlator.graph.discovery.gap_scores import (
    NO_PAIRS,
    Linked,
    Pairs,
    closeness,
    matrix,
    pair_keys,
    scaled,
    strongest_pairs,
)
from correlator.graph.discovery.steps import best_steps
from correlator.graph.walkers.snapshot import Snapshot
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.ranking.potential import Weights, rounded

# Scoring a pair costs up to one pass over the ties, so a larger graph gets a shorter shortlist.
_SHORTLIST_WORK = 10**10
_LONGEST_SHORTLIST = 500_000
# One sign is expected only where it has this share of the potential of the chains that state one.
_CLEAR_MAJORITY = 2 / 3
# The coherence of links of separate documents that are two years apart.
_WITHIN_TWO_YEARS = 0.174
_CLOSENESS_IN_TEXTS = 0.15
_SAME_HALF, _SAME_THEME, _LEAST_VARIETY = 0.5, 0.7, 0.05
_LEAST_READ = 300

_Order = tuple[float, int, int]


@dataclass(frozen=True)
class Focus:
    """Which gaps are wanted. Masks are over a snapshot's objects, and ``links`` over its links."""

    ends: list[tuple[Flags, Flags]]
    """Alternatives, each of allowed sources and allowed targets."""
    bridges: Flags
    links: Flags
    signs: tuple[int, ...] = (1, -1, 0)

    @classmethod
    def whole(cls, snapshot: Snapshot) -> "Focus":
        every = np.ones(len(snapshot.objects.id), bool)
        return cls([(every, every)], every, np.ones(len(snapshot.links.source), bool))


@dataclass(frozen=True)
class ScoredGap:
    """A gap by positions. Its chains are the links ``first[i]`` and ``second[i]``, best first."""

    source: int
    target: int
    score: float
    factors: dict[str, float]
    sign: int
    first: Ints
    second: Ints
    potentials: Floats
    quoted: Sequence[tuple[int, int]] = ()
    """For the first chains of a gap of texts, the ids of the two claims that join best."""
    themes: Sequence[str] = ()
    """For a gap of texts, those of the objects of its first chain."""


class Vetting(Protocol):
    """Judges gaps by what the snapshot does not hold, such as names and quotes."""

    def company(self, pairs: Pairs, deadline: Deadline) -> Floats:
        """Return how near the texts bring each pair."""

    def is_stated(self, source: int, target: int) -> bool:
        """Whether a sentence joins the pair already. Most pairs fail here, before their chains are sought."""

    def vetted(self, gap: ScoredGap) -> ScoredGap | None:
        """Return the gap, maybe with a lower score, or None to drop it."""


def rank_gaps(
    snapshot: Snapshot, focus: Focus, top: int, weights: Weights, vetting: Vetting, deadline: Deadline
) -> tuple[list[ScoredGap], bool]:
    """Return the best gaps, and whether the search finished. One cut short still lists only true gaps."""
    listing = _Listing(top)
    try:
        search = _GapSearch(snapshot, focus, weights, deadline)
        for bound, source, target, factors in search.scored(top, vetting):
            if listing.is_full_above((-bound, source, target)) or listing.has_read_enough:
                break
            if not search.cut_short:
                deadline.check()
            if vetting.is_stated(source, target):
                continue
            if (gap := search.bridged(source, target, factors)) and (gap := vetting.vetted(gap)):
                listing.offer(gap)
    except BudgetSpentError:
        return listing.best(), False
    return listing.best(), not search.cut_short


class _Listing:
    """Takes the best gap, again and again. One of texts goes back for each listed one that shares a half or a theme with it."""

    def __init__(self, top: int) -> None:
        self._top, self._listed, self._seen = top, list[ScoredGap](), Counter[object]()
        self._read = 0
        self._waiting: list[tuple[_Order, ScoredGap]] = []

    @property
    def has_read_enough(self) -> bool:
        """Quotes may lower a score so far that the bounds would have every pair's read."""
        return self._read >= max(_LEAST_READ, 2 * self._top)

    def offer(self, gap: ScoredGap) -> None:
        self._read += bool(gap.quoted)
        heappush(self._waiting, (_order(gap), gap))

    def is_full_above(self, bound: _Order) -> bool:
        """List the waiting gaps that none to come can beat."""
        while self._waiting and self._waiting[0][0] < bound and len(self._listed) < self._top:
            _, gap = heappop(self._waiting)
            halves = (int(gap.first[0]), int(gap.second[0])) if gap.quoted else ()
            variety = _SAME_HALF ** sum(self._seen[half] for half in halves)
            variety *= _SAME_THEME ** sum(self._seen[theme] for theme in gap.themes)
            variety = max(round(variety, 4), _LEAST_VARIETY)
            if variety < (old := gap.factors.get("variety", 1)):
                score = rounded(gap.score * variety / old)
                gap = replace(gap, score=score, factors=gap.factors | {"variety": variety})
                heappush(self._waiting, (_order(gap), gap))
            else:
                self._listed.append(gap)
                self._seen.update({*halves, *gap.themes})
        return len(self._listed) == self._top

    def best(self) -> list[ScoredGap]:
        self.is_full_above((math.inf, 0, 0))
        return self._listed


def prevailing_sign(together: float, apart: float, unstated: float) -> int:
    """Return 1 or -1 where the potential of the chains clearly favours it, and else 0.

    >>> prevailing_sign(3, 1, 0), prevailing_sign(1, 1, 0), prevailing_sign(1, 0, 9)
    (1, 0, 0)
    """
    if max(together, apart) < max(_CLEAR_MAJORITY * (together + apart), unstated / 2) or together == apart:
        return 0
    return 1 if together > apart else -1


def _order(gap: ScoredGap) -> _Order:
    return -gap.score, gap.source, gap.target


class _GapSearch:
    def __init__(self, snapshot: Snapshot, focus: Focus, weights: Weights, deadline: Deadline) -> None:
        deadline.check()
        self.snapshot, self.focus, self.deadline = snapshot, focus, deadline
        self.weights, self.cut_short = weights, False
        links, generic = snapshot.links, snapshot.objects.generic
        self.specific = ~generic[links.source] & ~generic[links.target] & (links.source != links.target)
        self.outgoing, self.incoming = best_steps(snapshot, self.specific & focus.links)
        # The root lets many neighbours count for more than one neighbour many times over.
        directed = self._matrix(self.specific)
        self.ties = csr_array(directed + directed.T).sqrt()
        volume: Floats = self.ties.sum(axis=1)
        self.volume = np.where(volume > 0, volume, 1.0)
        self.persistence = _persistence(snapshot, self.specific)
        self.in_texts = np.zeros(len(volume), bool)
        self.in_texts[links.source[~links.imported]] = self.in_texts[links.target[~links.imported]] = True

    def _matrix(self, chosen: Flags) -> csr_array:
        links = self.snapshot.links
        return matrix(
            len(self.snapshot.objects.id), links.source[chosen], links.target[chosen], links.weight[chosen]
        )

    def _shortlist(self, top: int) -> Pairs:
        """Return the pairs with the strongest two-link chains, each in its stronger direction."""
        count = max(4 * top, min(_LONGEST_SHORTLIST, _SHORTLIST_WORK // max(self.ties.nnz, 1)))
        steps = self._matrix(self.specific & self.focus.links).sqrt()
        linked = Linked(self.snapshot.links.source, self.snapshot.links.target)
        standing, found = self.persistence * self.volume**0.25, NO_PAIRS
        for sources, targets in self.focus.ends:
            first = scaled(standing * sources, steps, self.focus.bridges / self.volume)
            second = scaled(np.ones(len(standing)), steps, standing * targets)
            found += strongest_pairs(first, second, linked, count, self.deadline)
        found = found.best(count)
        return found.take(np.sort(np.unique(pair_keys(found.sources, found.targets), return_index=True)[1]))

    def scored(self, top: int, vetting: Vetting) -> Iterator[tuple[float, int, int, dict[str, float]]]:
        """Yield the shortlist, best first by its score before coherence, which can only lower it."""
        pairs = self._shortlist(top)
        # Texts speak again of their usual subjects, while events spread to actors that are new.
        told = self.in_texts[pairs.sources] & self.in_texts[pairs.targets]
        smaller = np.minimum(self.volume[pairs.sources], self.volume[pairs.targets])
        near = closeness(self.ties, self.volume, pairs, self.deadline)
        factors = {
            "closeness": np.where(told, near**_CLOSENESS_IN_TEXTS, near),
            "persistence": np.where(
                told, 1, self.persistence[pairs.sources] * self.persistence[pairs.targets]
            ),
            "novelty": np.where(told, 1, (1 + smaller) ** -0.3),
            "company": np.where(told, vetting.company(pairs, self.deadline), 1),
        }
        self.cut_short = not self.deadline.remaining
        bounds = _rounded(np.prod(list(factors.values()), axis=0))
        order = order_by(-bounds, pairs.sources, pairs.targets)[: np.count_nonzero(bounds)]
        for at in order[: 4 * top] if self.cut_short else order:
            own = {name: float(values[at]) for name, values in factors.items()}
            yield float(bounds[at]), int(pairs.sources[at]), int(pairs.targets[at]), own

    def bridged(self, source: int, target: int, factors: dict[str, float]) -> ScoredGap | None:
        """Return the gap with its chains, unless separate sources make none or their sign is not the one wanted."""
        snapshot, links = self.snapshot, self.snapshot.links
        (ahead, first), (behind, second) = self.outgoing.of(source), self.incoming.of(target)
        bridges, left, right = np.intersect1d(ahead, behind, assume_unique=True, return_indices=True)
        allowed = self.focus.bridges[bridges]
        bridges, first, second = bridges[allowed], first[left[allowed]], second[right[allowed]]
        fits = np.ones(len(bridges))
        for at in np.flatnonzero(~(links.imported[first] | links.imported[second])):
            if _share(links.chunk_start, links.chunk_ids, first[at], second[at]):
                return None  # One passage tells the whole chain, so nothing is missing.
            apart = not _share(links.document_start, links.document_ids, first[at], second[at])
            fit = snapshot.coherence(first[at], second[at]) if apart else 0
            fits[at] = fit if fit >= _WITHIN_TWO_YEARS else 0
        if not (joined := fits > 0).any():
            return None
        bridges, first, second = bridges[joined], first[joined], second[joined]
        fits = fits[joined] ** self.weights.coherence
        damping = snapshot.objects.specificity[bridges] ** self.weights.specificity
        potentials = links.weight[first] * links.weight[second] * damping * fits
        signs = links.sign[first] * links.sign[second]
        sign = prevailing_sign(*(potentials[signs == each].sum() for each in (1, -1, 0)))
        if sign not in self.focus.signs:
            return None
        factors = {**factors, "coherence": float(fits.max())}
        score = float(_rounded(np.array([math.prod(factors.values())]))[0])
        order = np.argsort(-_rounded(potentials), kind="stable")
        shown = {name: rounded(value) for name, value in factors.items()}
        return ScoredGap(source, target, score, shown, sign, first[order], second[order], potentials[order])


def _share(starts: Ints, ids: Ints, first: int, second: int) -> bool:
    """Whether two links have a passage, or a document, in common."""
    ours, theirs = (ids[starts[link] : starts[link + 1]].tolist() for link in (first, second))
    return not set(ours).isdisjoint(theirs)


def _persistence(snapshot: Snapshot, chosen: Flags) -> Floats:
    """Return ``(0.1 + 0.9 * share of the scope's time that an object's links span)^0.3``.

    An object seen in one burst of news seldom gains links later. Undated objects count as half.
    """
    links, size = snapshot.links, len(snapshot.objects.id)
    dated = np.flatnonzero(chosen & (links.last_day > 0))
    first, last = np.full(size, np.iinfo(np.int32).max, np.int32), np.zeros(size, np.int32)
    for ends in (links.source[dated], links.target[dated]):
        np.minimum.at(first, ends, links.first_day[dated])
        np.maximum.at(last, ends, links.last_day[dated])
    if (whole := int(last.max(initial=0)) - int(first.min(initial=np.iinfo(np.int32).max))) <= 0:
        return np.ones(size)
    return (0.1 + 0.9 * np.where(last > 0, (last - first) / whole, 0.5)) ** 0.3


def _rounded(values: Floats) -> Floats:
    """Drop the last bits, so that sums taken in another order still tie."""
    mantissas, exponents = np.frexp(values)
    shortened: Floats = np.ldexp(np.round(mantissas * 2**36) / 2**36, exponents)
    return shortened
