"""What a brief says of tables of supply whose strengths are shares: who depends on a supplier, and how much."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.spread import Spread
from correlator.graph.analyses.telling import Telling, paths_of, quotes_of
from correlator.graph.arrays import Floats, Ints
from correlator.graph.links.scoped import Graph
from correlator.language.words.places import codes_named
from correlator.model.briefs import Section, Statement
from correlator.model.budget import Deadline
from correlator.model.findings import Evidence, Path
from correlator.model.patterns import MAX_DEPTH
from correlator.model.what_ifs import WhatIf

_WHOLE = 1.05
"""Rounded shares may add up to a little over 1."""
_IN_THE_ANSWER, _LISTED, _BESIDE, _DRAWN_BESIDE = 5, 10, 5, 2
_LEAST, _EXAMPLE, _SAMPLED = 0.005, 0.1, 50


class Shares(NamedTuple):
    """A row for each link, and what the links into each object add up to."""

    rows: Ints
    strengths: Floats
    totals: Floats


def shares_in(graph: Graph, deadline: Deadline) -> Shares | None:
    """Return None unless the scope is only of supplies between places, whose strengths add up to at most 1 for each receiver."""
    if graph.has_text or {family for _, family in graph.pooled.relations} != {"supply"}:
        return None
    sample = graph.pooled.objects.name[:_SAMPLED].tolist()
    if 2 * sum(bool(codes_named(name)) for name in sample) <= len(sample):
        return None
    spread = Spread(graph, deadline)
    rows = np.flatnonzero(spread.usable)
    links, first = np.unique(spread.link[rows], return_index=True)
    rows, strengths = rows[first], spread.links.strength[links]
    if not len(rows) or np.isnan(spread.claims.strength[rows]).any() or (spread.links.sign[links] < 1).any():
        return None
    totals = np.bincount(spread.claims.target[rows], strengths, len(graph.pooled.objects))
    return Shares(rows, strengths, totals.astype(np.float64)) if totals.max() <= _WHOLE else None


class _Exposed(NamedTuple):
    name: str
    share: float
    power: float
    direct: list[int]
    """Its links from the suppliers, as positions among the shares, the strongest first."""


class Exposure:
    """The sentences about a what-if that pushes some suppliers one way."""

    def __init__(self, graph: Graph, shares: Shares, found: WhatIf, citer: Citer, say: Phrases) -> None:
        self._graph, self._shares, self._citer, self._say = graph, shares, citer, say
        claims, objects = graph.pooled.claims, graph.pooled.objects
        pushes = [push for push in found.changes if push.matches]
        self._suppliers = list(dict.fromkeys(push.matches[0].name for push in pushes))
        self._move = pushes[0].direction
        self._from, self._to = (objects.name[ends[shares.rows]] for ends in (claims.source, claims.target))
        self._pushed, power = np.isin(self._from, self._suppliers), np.nan_to_num(objects.power)
        powers = dict(zip(objects.name, power.tolist(), strict=True))
        every = [
            _Exposed(each.name, abs(each.size or 0), powers[each.name], self._direct(each.name))
            for each in found
        ]
        notable = [each for each in every if each.share >= _LEAST] or every
        self._most = notable[:_LISTED]
        weighty = sorted((each for each in notable if each.power), key=lambda each: -each.share * each.power)
        self._weighty = weighty[:_BESIDE] if len(notable) > _LISTED else []
        self._indirect = [each for each in notable[_LISTED:] if not each.direct][:_BESIDE]

    def answer(self, watched: bool) -> list[Statement]:
        """With ``watched``, the receivers are those that were asked about, and not the most exposed."""
        say, first = self._say, self._most[0]
        push = say(f"push{self._move}", names=say("supplies", names=self._names(self._suppliers)))
        said = [
            self._naming("exposed_watched" if watched else "exposed", self._most[:_IN_THE_ANSWER], push=push)
        ]
        example = say(
            f"exposed_example{self._move}", name=say.places(first.name),
            part=say.percent(_EXAMPLE), share=say.percent(_EXAMPLE * first.share),
        )  # fmt: skip
        said.append(self._citer.say(example, self._quotes(first)))
        said += [self._naming("exposed_weighty", self._weighty)] if self._weighty else []
        idle = [name for name in self._suppliers if name not in self._from]
        return said + [Statement(say("no_supplies", names=self._names(idle)))] * bool(idle)

    def sections(self) -> list[Section]:
        parts = {"most_exposed": self._most, "weighty": self._weighty, "indirect": self._indirect}
        return [
            Section(self._say(key), self._say(f"{key}_note"), list(map(self._statement, own)))
            for key, own in parts.items()
            if own
        ]

    def paths(self) -> list[Path]:
        drawn = [*self._most, *self._weighty[:_DRAWN_BESIDE], *self._indirect[:_DRAWN_BESIDE]]
        routes = dict.fromkeys(route for each in drawn for route in self._routes(each))
        # The map would draw twice what is both an end and a step on the way.
        ends = {each.name for each in drawn}
        kept = [route for route in routes if ends.isdisjoint(self._from[list(route[1:])])]
        return paths_of(self._graph, [Telling(self._shares.rows[list(route)][None]) for route in kept])

    def missing(self) -> Iterator[Statement]:
        yield from limits(self._graph, self._shares, self._say)
        yield Statement(self._say("no_replacing"))

    def _direct(self, name: str) -> list[int]:
        links = np.flatnonzero(self._pushed & (self._to == name)).tolist()
        return sorted(links, key=lambda at: (-self._shares.strengths[at], self._from[at]))

    def _routes(self, each: _Exposed) -> list[tuple[int, ...]]:
        """Return its direct links, or else the shortest route that carries the largest share."""
        if each.direct:
            return [(at,) for at in each.direct]
        routes: list[tuple[int, ...]] = [(at,) for at in np.flatnonzero(self._to == each.name).tolist()]
        for _ in range(MAX_DEPTH - 1):
            routes = [
                (at, *own) for own in routes for at in np.flatnonzero(self._to == self._from[own[0]]).tolist()
            ]
            if whole := [own for own in routes if self._pushed[own[0]]]:
                return [max(whole, key=lambda own: self._shares.strengths[list(own)].prod())]
        return []

    def _naming(self, key: str, own: Sequence[_Exposed], **values: str) -> Statement:
        say = self._say
        names = [f"{say.places(each.name)} ({say.percent(each.share)})" for each in own]
        text = say(key, many=len(own) > 1, names=say.listed(names), **values)
        return self._citer.say(text, [quote for each in own for quote in self._quotes(each)])

    def _statement(self, each: _Exposed) -> Statement:
        say, strengths = self._say, self._shares.strengths
        parts = [
            say("share_from", share=say.percent(strengths[at]), name=say.places(self._from[at]))
            for at in each.direct
        ]
        rest = say.percent(max(0.0, each.share - strengths[each.direct].sum()))
        parts += [say("share_through", share=rest)] * (rest != say.percent(0))
        passed = [self._from[at] for route in self._routes(each) for at in route[1:] or route]
        key = "exposure_through" if not each.direct else "exposure" if parts[1:] else "exposure_direct"
        text = say(
            key, name=say.places(each.name),
            share=say.percent(each.share), parts=say.listed(parts),
            names=self._names(passed),
        )  # fmt: skip
        return self._citer.say(text, self._quotes(each))

    def _quotes(self, each: _Exposed) -> list[Evidence]:
        rows = [int(self._shares.rows[at]) for route in self._routes(each) for at in route]
        found = quotes_of(self._graph, rows)
        return [found[row] for row in rows]

    def _names(self, names: Sequence[str]) -> str:
        return self._say.listed(list(map(self._say.places, names)))


def limits(graph: Graph, shares: Shares, say: Phrases) -> Iterator[Statement]:
    """Say what such tables leave out."""
    counts = np.bincount(graph.pooled.claims.target[shares.rows])
    usual = float(np.median(shares.totals[shares.totals > 0]))
    yield Statement(say("no_goods"))
    if usual < 2 - _WHOLE:
        yield Statement(say("partly_listed", most=int(counts.max()), share=say.percent(round(usual, 2))))
