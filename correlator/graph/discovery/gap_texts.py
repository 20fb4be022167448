"""What the sentences behind a gap tell: whether its halves make one story, and whether it is stated in other words."""

import math
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from correlator.graph.answers.grades import SURE_CLAIM
from correlator.graph.arrays import Flags, Floats, Ints, order_by, row_starts
from correlator.graph.discovery.gap_company import NO_COMPANY, Mentions, company
from correlator.graph.discovery.gap_promise import promise, signals
from correlator.graph.discovery.gap_ranking import ScoredGap
from correlator.graph.discovery.gap_scores import Pairs
from correlator.graph.links.pooled import PooledGraph
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.told import SIDES, Told, told_in
from correlator.graph.meaning.vectors import LENGTH
from correlator.language.words.places import APART, SAME, codes_named
from correlator.language.words.themes import theme_of
from correlator.model.budget import Deadline
from correlator.ranking.potential import rounded

_CHAINS, _CLAIMS_A_LINK, _PAIRS_A_CHAIN = 6, 20, 4
"""How many of each are tried."""
_FOREMOST, _BLOCKS, _TWO_YEARS = 1_200, 12, 731
_ALIKE = 0.7
"""The cosine from which two names are taken for wordings of one thing."""
_HEDGED, _UNSIGNED = 0.7, 0.3
"""How far each puts a claim back when quotes are chosen."""
_USUAL_FOCUS = 0.3
_PROMISE_POWER, _LEAST_PROMISE = 6, 1e-7
"""The other factors span orders of magnitude, and would drown a plain chance."""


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
        self._mentions: dict[int, Mentions] = {}
        counts = np.bincount(ends, minlength=len(told.objects))
        ranked = np.lexsort((told.objects.name.astype(str), -counts))
        self._foremost = ranked[counts[ranked] > 0][:_FOREMOST]
        self._company: Floats | None = None
        self._focus: dict[int, float] = {}

    def is_stated(self, source: int, target: int) -> bool:
        """Whether some claim has one of two objects at an end, and the other at its other end or in its sentence."""
        if min(self._usual[source], self._usual[target]) < 0:
            return False
        return self._of(source).meets(self._of(target))

    def company(self, pairs: Pairs, deadline: Deadline) -> Floats:
        """Return each pair's company. It is worked out among the objects with the most claims, and the rest have none."""
        if self._company is None:
            for block in np.array_split(self._foremost, _BLOCKS):
                deadline.check()
                self._read(block.tolist())
            mentions = list(map(self._of, self._foremost.tolist()))
            self._company = np.pad(company(mentions), (0, 1), constant_values=NO_COMPANY)
        at = np.full(len(self._usual), -1)
        at[self._foremost] = np.arange(len(self._foremost))
        return np.asarray(self._company[at[pairs.sources], at[pairs.targets]])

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
        claims = self._told.claims
        promises = (promise(self.signals(first, second)) ** _PROMISE_POWER).clip(_LEAST_PROMISE).round(8)
        order = np.argsort(-promises, kind="stable")
        best = order[np.sort(np.unique(chain[order], return_index=True)[1])]
        factors = {"promise": float(promises[best[0]]), "variety": 1.0}
        kept = np.concatenate([chain[best], np.arange(len(pairs), len(gap.first))])
        return replace(
            gap,
            score=rounded(gap.score * math.prod(factors.values())),
            factors=gap.factors | factors,
            first=gap.first[kept],
            second=gap.second[kept],
            potentials=gap.potentials[kept],
            themes=tuple(map(self._theme, (gap.source, int(claims.target[first[best[0]]]), gap.target))),
            quoted=list(zip(claims.id[first[best]].tolist(), claims.id[second[best]].tolist(), strict=True)),
        )

    def signals(self, first: Ints, second: Ints) -> dict[str, Floats]:
        """Return what the promise of pairs of claims is judged by."""
        bridges = self._told.claims.target[first].tolist()
        return signals(self._told, first, second, np.array(list(map(self._focus_of, bridges))))

    def _focus_of(self, position: int) -> float:
        """Return the mean cosine between the sentences that have an object at an end. That of "uncertainty" is low."""
        if position not in self._focus:
            told, mentions = self._told, self._of(position)
            rows = sorted(mentions.causes | mentions.effects)
            total = told.index.text_vectors[told.sentence_rows[rows]].sum(axis=0, dtype=np.float64) / LENGTH
            count = len(rows)
            self._focus[position] = (total @ total - count + _USUAL_FOCUS) / (count * (count - 1) + 1)
        return self._focus[position]

    def _theme(self, position: int) -> str:
        name = self._told.objects.name[position]
        return theme_of(name) or name

    def _claims(self, link: int) -> Ints:
        return self._by_link[self._link_starts[link] : self._link_starts[link + 1]][:_CLAIMS_A_LINK]

    def _pairs(self, firsts: Ints, seconds: Ints) -> Ints:
        """Return the likeliest pairs of sure claims, of one place and within two years."""
        told, claims, first, second = self._told, self._told.claims, firsts[:, None], seconds[None, :]
        places = told.agreement[claims.target_place[first], claims.source_place[second]]
        where, days = (claims.place[first], claims.place[second]), (claims.day[first], claims.day[second])
        fits: Flags = (
            (places == SAME) | (where[0] == where[1]) | ~(told.is_placed[first] | told.is_placed[second])
        )
        fits &= (places != APART) & ((days[0] > 0) == (days[1] > 0)) & (abs(days[0] - days[1]) <= _TWO_YEARS)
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

    def _of(self, position: int) -> Mentions:
        self._read([position])
        return self._mentions[position]

    def _read(self, positions: Sequence[int]) -> None:
        """Find the mentions of objects. Comparing many names at once is several times faster."""
        if not (new := [each for each in positions if each not in self._mentions]):
            return
        told, index = self._told, self._told.index
        cosines = self._vectors[self._name_of[self._usual[new]]] @ self._vectors.T
        for position, own in zip(new, cosines.round(5) >= _ALIKE, strict=True):
            alike = own[self._name_of].reshape(2, -1)
            ends = (np.flatnonzero(alike[side] | (told.ends[side] == position)) for side in SIDES)
            side, row = divmod(int(self._usual[position]), len(told))
            words = [word for word in told.name_words(SIDES[side], np.array([row]))[0].tolist() if word]
            forms = [np.flatnonzero(index.family == index.family[word]).tolist() for word in words]
            texts = index.texts_with_all(forms) if forms else np.zeros(0, np.int64)
            rows = (*ends, np.flatnonzero(np.isin(told.sentence, texts, kind="table")))
            causes, effects, sentences = (frozenset(each.tolist()) for each in rows)
            self._mentions[position] = Mentions(causes, effects, sentences, texts)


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
