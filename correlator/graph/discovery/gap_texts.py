"""What the sentences behind a gap tell: whether its halves make one story, and whether it is stated in other words.

The factor *joint* is the fitted chance that the two best quotes make one story, times their confidences,
times 0.7 for each hedge or forecast and 0.3 for each claim with no sign. *Distance* is ``(1 - the largest
cosine between the three names) / 0.85``, at most 1, times 0.3 if two share a theme. Each half then costs 0.2
if its passage names the far end, or else 0.4 if its document has that end in the same role.
"""

import math
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from correlator.graph.answers.grades import ONE_PERIOD_DAYS, SURE_CLAIM
from correlator.graph.arrays import Flags, Floats, Ints, order_by, row_starts
from correlator.graph.discovery.gap_promise import promise
from correlator.graph.discovery.gap_ranking import ScoredGap
from correlator.graph.links.pooled import PooledGraph
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.joints import joint_signals
from correlator.graph.meaning.told import SIDES, Side, Told, told_in
from correlator.graph.meaning.vectors import LENGTH
from correlator.language.words.gazetteer import WORLD
from correlator.language.words.places import APART, SAME, codes_named
from correlator.language.words.themes import theme_of
from correlator.model.budget import Deadline
from correlator.ranking.potential import rounded

_CHAINS, _CLAIMS_A_LINK, _PAIRS_A_CHAIN = 6, 20, 4
"""How many of each are tried."""
_ALIKE = 0.7
"""The cosine from which two names are taken for wordings of one thing."""
_UNRELATED, _IN_THE_PASSAGE, _IN_THE_DOCUMENT = 0.15, 0.2, 0.4
_OF_ONE_THEME, _LEAST = 0.3, 0.01
_HEDGED, _UNSIGNED = 0.7, 0.3
_PROMISE_POWER, _LEAST_PROMISE = 3, 1e-4
"""The other factors span orders of magnitude, and would drown a plain chance."""


class _Mentions(NamedTuple):
    """The claims that speak of one object, as sets of rows."""

    causes: frozenset[int]
    effects: frozenset[int]
    sentences: frozenset[int]
    passages: Ints
    """The numbers of the texts that hold the words of its name."""


class GapTexts:
    """Objects and links go by their positions in the scope's graph."""

    def __init__(self, told: Told, links: int) -> None:
        self._told, claims = told, told.claims
        self._trust = claims.confidence * np.where(told.hedged | claims.forecast, _HEDGED, 1)
        self._trust *= np.where(claims.sign == 0, _UNSIGNED, 1) * (claims.confidence >= SURE_CLAIM)
        self._by_link = np.lexsort((-self._trust.round(6), told.link))
        self._link_starts = row_starts(np.bincount(told.link, minlength=links))
        ends, names = np.concatenate(told.ends), np.concatenate(told.name_rows)
        self._usual = _commonest(ends, names, len(told.objects))
        """For each object, a place among both sides' claims that has its usual wording."""
        distinct, self._name_of = np.unique(names, return_inverse=True)
        self._vectors: Scores = told.index.text_vectors[distinct] / LENGTH
        self._anywhere = np.array([place in (None, WORLD) for place in told.places])
        self._mentions: dict[int, _Mentions] = {}

    def is_stated(self, source: int, target: int) -> bool:
        """Whether some claim has one of two objects at an end, and the other at its other end or in its sentence."""
        if min(self._usual[source], self._usual[target]) < 0:
            return False
        one, other = self._of(source), self._of(target)
        return any(
            not (first.causes.isdisjoint(second.effects) and first.causes.isdisjoint(second.sentences))
            or not second.effects.isdisjoint(first.sentences)
            for first, second in ((one, other), (other, one))
        )

    def vetted(self, gap: ScoredGap) -> ScoredGap | None:
        """Return a gap led by the chain whose quotes join best, or None if no two do. A table's link needs no quote."""
        links = zip(gap.first[:_CHAINS].tolist(), gap.second.tolist(), strict=False)
        halves = [(self._claims(first), self._claims(second)) for first, second in links]
        if not all(len(first) and len(second) for first, second in halves):
            return gap
        pairs = [self._pairs(first, second) for first, second in halves]
        chain = np.arange(len(pairs)).repeat([len(each) for each in pairs])
        if not len(chain):
            return None
        first, second = np.concatenate(pairs).T
        told, claims = self._told, self._told.claims
        joints = joint_signals(told, first, second)["holds"] * self._trust[first] * self._trust[second]
        bridges = claims.target[first].tolist()
        by_bridge = {bridge: self._distance(gap.source, bridge, gap.target) for bridge in set(bridges)}
        distances = np.array([by_bridge[bridge] for bridge in bridges])
        distances *= self._apart(second, gap.source, 0) * self._apart(first, gap.target, 1)
        promises = (promise(told, first, second) ** _PROMISE_POWER).clip(_LEAST_PROMISE)
        order = np.argsort(-(joints * distances * promises).round(9), kind="stable")
        best = order[np.sort(np.unique(chain[order], return_index=True)[1])]
        factors = {"joint": round(float(joints[best[0]]), 4), "distance": round(float(distances[best[0]]), 4)}
        factors["promise"] = round(float(promises[best[0]]), 5)
        kept = np.concatenate([chain[best], np.arange(len(pairs), len(gap.first))])
        return replace(
            gap,
            score=rounded(gap.score * math.prod(factors.values())),
            factors=gap.factors | factors | {"variety": 1.0},
            first=gap.first[kept],
            second=gap.second[kept],
            potentials=gap.potentials[kept],
            themes=tuple(map(self._theme, (gap.source, bridges[best[0]], gap.target))),
            quoted=list(zip(claims.id[first[best]].tolist(), claims.id[second[best]].tolist(), strict=True)),
        )

    def _distance(self, *objects: int) -> float:
        """Return less than 1 where a chain has two objects of one meaning or theme, and so is one step in truth."""
        alike = max(float(self._vector(one) @ self._vector(other)) for one, other in combinations(objects, 2))
        themes = set(map(self._theme, objects))
        return min(max((1 - alike) / (1 - _UNRELATED), _LEAST), 1.0) * (
            _OF_ONE_THEME if len(themes) < len(objects) else 1
        )

    def _theme(self, position: int) -> str:
        name = self._told.objects.name[position]
        return theme_of(name) or name

    def _apart(self, halves: Ints, far_end: int, side: Side) -> Floats:
        """Return less than 1 for each claim whose passage names a chain's far end, or whose document has it in that role.

        Whoever read that source has most of the story already.
        """
        told, mentions = self._told, self._of(far_end)
        rows = np.fromiter(mentions.effects if side else mentions.causes, np.int64)
        near = [
            np.isin(told.passage[halves], mentions.passages, kind="table"),
            np.isin(told.claims.document[halves], told.claims.document[rows], kind="table"),
        ]
        return np.select(near, [_IN_THE_PASSAGE, _IN_THE_DOCUMENT], 1.0)

    def _claims(self, link: int) -> Ints:
        return self._by_link[self._link_starts[link] : self._link_starts[link + 1]][:_CLAIMS_A_LINK]

    def _pairs(self, firsts: Ints, seconds: Ints) -> Ints:
        """Return the likeliest pairs of sure claims, of one place and period, as a ``supported`` chain needs."""
        told, claims, first, second = self._told, self._told.claims, firsts[:, None], seconds[None, :]
        places = told.agreement[claims.target_place[first], claims.source_place[second]]
        where, days = (claims.place[first], claims.place[second]), (claims.day[first], claims.day[second])
        fits: Flags = (
            (places == SAME) | (where[0] == where[1]) | (self._anywhere[where[0]] & self._anywhere[where[1]])
        )
        fits &= (
            (places != APART) & ((days[0] > 0) == (days[1] > 0)) & (abs(days[0] - days[1]) <= ONE_PERIOD_DAYS)
        )
        # That Japan imports fuel, and that Japan limits immigration, is no chain: a country has many sides.
        fits &= not codes_named(told.objects.name[claims.target[firsts[0]]])
        worth = (fits * self._trust[first] * self._trust[second]).ravel()
        if len(at := np.flatnonzero(worth)) > _PAIRS_A_CHAIN:
            sentences = (
                told.sentence_rows[rows] for rows in (firsts[at // len(seconds)], seconds[at % len(seconds)])
            )
            at = at[
                np.argsort(-(worth[at] * (1 + told.cosines(*sentences))).round(5), kind="stable")[
                    :_PAIRS_A_CHAIN
                ]
            ]
        return np.column_stack([firsts[at // len(seconds)], seconds[at % len(seconds)]])

    def _vector(self, position: int) -> Scores:
        vector: Scores = self._vectors[self._name_of[self._usual[position]]]
        return vector

    def _of(self, position: int) -> _Mentions:
        if position not in self._mentions:
            told, index = self._told, self._told.index
            alike = (self._vectors @ self._vector(position) >= _ALIKE)[self._name_of].reshape(2, -1)
            ends = (np.flatnonzero(alike[side] | (told.ends[side] == position)) for side in SIDES)
            side, row = divmod(int(self._usual[position]), len(told))
            words = [word for word in told.name_words(SIDES[side], np.array([row]))[0].tolist() if word]
            forms = [np.flatnonzero(index.family == index.family[word]).tolist() for word in words]
            texts = index.texts_with_all(forms) if forms else np.zeros(0, np.int64)
            rows = (*ends, np.flatnonzero(np.isin(told.sentence, texts, kind="table")))
            causes, effects, sentences = (frozenset(each.tolist()) for each in rows)
            self._mentions[position] = _Mentions(causes, effects, sentences, texts)
        return self._mentions[position]


class _Scopes(WeakKeyDictionary[PooledGraph, tuple[Told, GapTexts]]):
    """Each goes when its graph does."""

    def __bool__(self) -> bool:
        return True


def gap_texts(graph: Graph, deadline: Deadline) -> GapTexts | None:
    """Return None if no text backs a link. A model that cannot be had is an ``UnavailableError``."""
    if not (graph.has_text and len(told := told_in(graph, deadline))):
        return None
    scopes = graph.tx.cache.held(_Scopes)
    if (kept := scopes.get(graph.pooled)) is None or kept[0] is not told:
        kept = scopes[graph.pooled] = told, GapTexts(told, len(graph.pooled.links.source))
    return kept[1]


def _commonest(objects: Ints, names: Ints, count: int) -> Ints:
    """Return for each object the first place at which it has its most used name, or -1 if it has none."""
    _, first, uses = np.unique(objects.astype(np.int64) << 32 | names, return_index=True, return_counts=True)
    first = first[order_by(uses, -first)]
    usual = np.full(count, -1)
    usual[objects[first]] = first
    return usual
