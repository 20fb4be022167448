"""A pattern's ends grounded by meaning, and the chains between them in the order of how well they answer it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, starmap

import numpy as np

from correlator.graph.arrays import Flags, Floats, Ints, firsts
from correlator.graph.links.lookup import LinkKey
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.asked import Asked, language_of_phrase
from correlator.graph.meaning.bearings import Bearings
from correlator.graph.meaning.candidates import candidates
from correlator.graph.meaning.fit import EndFit, Fitted
from correlator.graph.meaning.joints import may_join
from correlator.graph.meaning.stories import Stories, stories_of, usual_bridges
from correlator.graph.meaning.told import Side, Told, told_in
from correlator.graph.meaning.vectors import WordVectors
from correlator.graph.meaning.weights import chance
from correlator.graph.walkers.walk import Route, Walk
from correlator.language.words.everyday import formal, traded
from correlator.model.budget import Deadline
from correlator.model.patterns import Condition
from correlator.model.signs import SIGNS, Sign
from correlator.pattern.ends import Grounded, GroundedEnd, best_first

_OPEN = "open"
_TRACE, _LEAST_PRESENCE, _SURE_PRESENCE = 0.2, 0.5, 0.7
FAIR_MATCH = 0.3
_FURTHER_LINK = 4
"""With an open end, what is said to act directly comes first, however well a longer chain is joined."""
_USUAL_BRIDGE = 2
_TERSE, _FAIR, _CONVINCING = 2, -3, 1
_NAMED_ALIKE, _MOST_NAMED_ALIKE = 0.7, 20
_MOST_CHAINS, _MOST_LONGER = 200, 30
"""How many are kept beyond those shown. Single links are also counted, so more of them are needed."""
_NEAR_THE_WORDS, _FOUND, _BACKWARDS, _OF_THE_BEST = 0.3, 0.5, 0.6, 0.35
_LEAST_MATCH, _LEAST_HOLDS, _LEAST_SCORE = 0.12, 0.02, -4
"""A story with less is not even a lead."""


@dataclass
class Chain:
    """Links that lead from one end to the other. Where two are joined by a near match, their objects differ."""

    links: tuple[LinkKey, ...]
    source: Grounded
    target: Grounded
    score: float
    """The log-odds that it answers the question."""
    sign: int = 0
    """The product of its links' signs."""
    asked: tuple[str, str] = "", ""
    """For each end, the phrase that it matched by meaning, if it did."""
    middles: Sequence[tuple[str, str]] = ()
    """The two names of each near match."""
    effect: int | None = None
    """The sign between the things asked about, or 0. Like ``turn`` and the ends' ``reversed``, it is set by ``signed``."""
    turn: int = 1
    """-1 if the two names of a near match speak of their thing from opposite sides."""
    likeness: float = 1.0
    """The chance that such a joint holds."""
    trust: float | None = None
    """The chance that it is a right answer. Only a chain between two ends has one."""
    sentences: frozenset[int] = frozenset()
    claims: list[tuple[int, ...]] = field(default_factory=list)
    """The claims that tell it, one for each link, those that fit the question best first."""
    witnesses: dict[int, float] = field(default_factory=dict)
    """The documents that open it, each with the weaker of its ends' matches. A wording counts once."""


def worded(conditions: Sequence[Condition]) -> Sequence[str]:
    """Return the phrases of an end that is given in words alone."""
    return conditions[0].values if len(conditions) == 1 and conditions[0].key == "about" else ()


def fit_end(graph: Graph, side: Side, end: GroundedEnd, phrases: Sequence[str], deadline: Deadline) -> EndFit:
    """Match phrases to one end of the claims in scope. A model that cannot be had is an ``UnavailableError``."""
    told, vectors = told_in(graph, deadline), WordVectors(graph.tx)
    phrases = [*phrases, *(formal(text, language_of_phrase(text, told)) for text in phrases)]
    phrases += [each for text in phrases for each in traded(text)]
    asked = [each for text in dict.fromkeys(phrases) if (each := Asked(text, told, vectors)).words]
    return EndFit(told, side, end, asked, Bearings(told, vectors))


def is_known(fit: EndFit, score: float = math.inf, match: float = 1) -> bool:
    """Whether the scope speaks of an end at all, given the best story's score and the end's best match.

    A word or two that only resemble the scope's, as cholera does flu, need a fair match or a convincing story.
    A longer phrase holds idle words, so a trace of it is enough.
    """

    def least(asked: Asked) -> float:
        if score >= _CONVINCING or len(asked.words) > _TERSE:
            return _TRACE
        return _LEAST_PRESENCE if match >= FAIR_MATCH else _SURE_PRESENCE

    return is_understood(fit) or any(each.presence >= least(each.asked) for each in fit.phrases)


def is_understood(fit: EndFit) -> bool:
    """Whether an end is known well enough that finding no path for it is a gap."""
    return (
        fit.end.open or bool(fit.end.matches) or any(each.presence >= _SURE_PRESENCE for each in fit.phrases)
    )


def objects_meant(fit: EndFit) -> GroundedEnd:
    """Return an end with the objects added whose names alone mean what was asked, whatever their sentences say."""
    told, found = fit.told, []
    asked: dict[Grounded, str] = {}
    for phrase in fit.phrases:
        for side, objects in enumerate(told.ends):
            shares = phrase.name_shares(own=side == fit.side) * ~fit.is_other_name(objects)
            rows = np.flatnonzero(shares >= _NAMED_ALIKE)
            rows = rows[np.argsort(-shares[rows], kind="stable")]
            for row in rows[firsts(objects[rows])][:_MOST_NAMED_ALIKE] if len(rows) else ():
                found.append(_meaning(told, int(objects[row]), 0.7 * float(shares[row])))
                asked.setdefault(found[-1], phrase.asked.text)
    listed = {each.id for each in fit.end.matches}
    added = [each for each in best_first(found) if each.id not in listed][:_MOST_NAMED_ALIKE]
    added = [_turned(fit, each, asked[each]) for each in added]
    return replace(fit.end, matches=best_first([*fit.end.matches, *added]))


class ChainSearch:
    """The chains that the texts tell between two ends. It reads no walker, so all give one answer."""

    def __init__(self, graph: Graph, source: EndFit, target: EndFit, walk: Walk) -> None:
        self._pooled, self._told, self._walk = graph.pooled, source.told, walk
        self._fits = source, target
        self._listed = [{each.id: each for each in fit.end.matches} for fit in self._fits]

    def candidates(self, routes: Sequence[Route]) -> Stories:
        """Return the stories to score: those that fit best, and those along a walker's routes."""
        walked = [links for route in routes if (links := self._told_links(route))]
        return stories_of(*self._fits, candidates(*self._fits, self._allowed(), self._walk.depth, walked))

    def is_told(self, route: Route) -> bool:
        """Whether texts alone give a route's links. Those of tables have no words to judge them by."""
        return bool(self._told_links(route))

    def chains(self, routes: Sequence[Route], deadline: Deadline) -> list[Chain]:
        """Return the chains, best first: one for each sequence of objects."""
        stories, claims = self.candidates(routes), self._told.claims
        scores = stories.scores()
        if self._walk.per != "path":
            scores -= _FURTHER_LINK * stories.signals["joints"]
        trusts = chance("trust", stories.trust_signals(scores)).round(3)
        if self._walk.per == "path":
            scores += _USUAL_BRIDGE * usual_bridges(self._told, stories.rows, scores)
        chains: dict[tuple[int, ...], Chain] = {}
        wordings: set[tuple[int, ...]] = set()
        plausible = np.flatnonzero(self._plausible(stories, scores))
        # Of equals the newest leads, and then the one read first, so that a later copy displaces no quote.
        opening = stories.rows[plausible, 0]
        for at in plausible[np.lexsort((opening, -claims.day[opening], -scores[plausible]))].tolist():
            rows = [row for row in stories.rows[at].tolist() if row >= 0]
            objects = (*claims.source[rows].tolist(), *claims.target[rows].tolist())
            if (chain := chains.get(objects)) is None:
                if len(chains) >= (_MOST_LONGER if rows[1:] else _MOST_CHAINS) + self._walk.top:
                    continue
                deadline.check()
                chain = self._chain(stories, at, rows, float(scores[at]))
                chain.trust = float(trusts[at]) if self._walk.per == "path" else None
                if self._walk.signs and self.signed(chain) not in self._walk.signs:
                    continue
                chains[objects] = chain
            chain.claims.append(tuple(claims.id[rows].tolist()))
            if (wording := (*objects, int(claims.wording[rows[0]]))) not in wordings:
                wordings.add(wording)
                match = min(float(end.match[at]) for end in stories.ends)
                chain.witnesses.setdefault(int(claims.document[rows[0]]), match)
        return list(chains.values())

    def signed(self, chain: Chain) -> Sign:
        """Settle which way a chain's ends and middles point, and return its effect. That is slow, so few chains get it."""
        if chain.effect is None:
            chain.source, chain.target = map(_turned, self._fits, (chain.source, chain.target), chain.asked)
            chain.turn = math.prod(starmap(self._fits[0].polarity, chain.middles))
            chain.effect = (
                chain.turn * chain.sign * (-1 if chain.source.reversed != chain.target.reversed else 1)
            )
        return SIGNS[chain.effect]

    def _told_links(self, route: Route) -> list[int]:
        pooled, links = self._pooled, self._pooled.links
        positions, found = pooled.resolved.positions(list(route.object_ids)).tolist(), []
        for (source, target), relation_type in zip(pairwise(positions), route.relation_types, strict=True):
            start, end = pooled.out_start[source : source + 2]
            for link in (start + np.flatnonzero(links.target[start:end] == target)).tolist():
                if pooled.relations[links.relation[link]][0] == relation_type and not links.imported[link]:
                    found.append(link)
        return found if len(found) == len(route.relation_types) else []

    def _among(self, ids: frozenset[int], objects: Ints) -> Flags:
        return np.isin(self._told.objects.id[objects], list(ids))

    def _allowed(self) -> Flags:
        walk, claims = self._walk, self._told.claims
        allowed = ~(self._among(walk.avoid, claims.source) | self._among(walk.avoid, claims.target))
        if walk.types:
            fitting = [not set(walk.types).isdisjoint(relation) for relation in self._pooled.relations]
            allowed &= np.array(fitting, bool)[self._pooled.links.relation[self._told.link]]
        return allowed

    def _plausible(self, stories: Stories, scores: Floats) -> Flags:
        rows, walk, claims = stories.rows, self._walk, self._told.claims
        outer = rows[:, 0], rows[np.arange(len(rows)), (rows >= 0).sum(axis=1) - 1]
        kept, passes = (scores >= _LEAST_SCORE) | (walk.per != "path"), np.zeros(len(rows), bool)
        kept |= (self._fits[0].listed[outer[0]] > 0) & (self._fits[1].listed[outer[1]] > 0)
        for fit, end, own in zip(self._fits, stories.ends, outer, strict=True):
            kept &= (fit.listed[own] > 0) | (
                _is_a_lead(end, scores, is_open=walk.per != "path") & (fit.rough[own] > 0)
            )
        kept &= (stories.holds >= _LEAST_HOLDS) | (stories.signals["one_object"] == stories.signals["joints"])
        for first, second in pairwise(rows.T):
            joined, middles = second >= 0, (claims.target[first], claims.source[second])
            kept &= ~joined | may_join(self._told, first, second)
            for middle in middles:
                kept &= ~(joined & self._among(walk.ends_only, middle))
                passes |= joined & self._among(walk.via or frozenset(), middle)
        return kept if walk.via is None else kept & passes

    def _chain(self, stories: Stories, at: int, rows: list[int], score: float) -> Chain:
        told, links = self._told, self._pooled.links
        names, ids, own = told.objects.name, told.objects.id, told.link[rows].tolist()
        (source, source_phrase), (target, target_phrase) = self._ends(stories, at, rows)
        middles = [
            (names[links.target[first]], names[links.source[second]])
            for first, second in pairwise(own)
            if links.target[first] != links.source[second]
        ]
        likeness = round(max(float(stories.holds[at]), 0.01), 2) if middles else 1.0
        keys = tuple(
            (
                int(ids[links.source[link]]),
                int(ids[links.target[link]]),
                self._pooled.relations[links.relation[link]][0],
            )
            for link in own
        )
        sign, asked = int(links.sign[own].prod()), (source_phrase, target_phrase)
        sentences = frozenset(told.claims.wording[rows].tolist())
        return Chain(
            keys, source, target, score, sign, asked, middles, likeness=likeness, sentences=sentences
        )

    def _ends(self, stories: Stories, at: int, rows: list[int]) -> Iterator[tuple[Grounded, str]]:
        told = self._told
        for fit, end, listed, row in zip(
            self._fits, stories.ends, self._listed, (rows[0], rows[-1]), strict=True
        ):
            position, match = int(told.ends[fit.side][row]), float(end.match[at])
            known = listed.get(int(told.objects.id[position]))
            if known and (fit.sure[row] or known.match >= match or not fit.phrases):
                yield known, ""
            elif fit.phrases:
                yield _meaning(told, position, match), fit.phrase_of(row)
            else:
                yield Grounded(int(told.objects.id[position]), told.objects.name[position], reason=_OPEN), ""


def _is_a_lead(end: Fitted, scores: Floats, *, is_open: bool) -> Flags:
    """Whether an end may be shown. One that matches poorly must stand near the words, unless nothing does better."""
    if not end.signals or not len(end.match):
        return end.match > 0
    best = float(end.match.max())
    near = (end.signals["sentence"] >= _NEAR_THE_WORDS) | ((best < _FOUND) & (scores >= _FAIR))
    good = end.match >= max(_LEAST_MATCH, _OF_THE_BEST * best)
    return good | (near & (end.signals["other_end"] < _BACKWARDS) & (not is_open))


def _meaning(told: Told, position: int, match: float) -> Grounded:
    objects = told.objects
    return Grounded(int(objects.id[position]), objects.name[position], max(round(match, 2), 0.01), "meaning")


def _turned(fit: EndFit, found: Grounded, phrase: str) -> Grounded:
    return replace(found, reversed=fit.polarity(phrase, found.name) < 0) if phrase else found
