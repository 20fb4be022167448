"""Which countries of a region a brief's findings are about, and of which it has nothing to say."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.narrator import Narrator
from correlator.graph.analyses.outline import distinct, documents_of
from correlator.graph.analyses.thread import Thread
from correlator.graph.analyses.threads import Threads
from correlator.graph.arrays import Ints
from correlator.language.words.gazetteer import gazetteer
from correlator.language.words.places import countries_of
from correlator.model.briefs import Section, Statement

_LISTED, _ELSEWHERE, _HOME_SHARE = 6, 4, 0.5


class Countries:
    """It says nothing unless the scope is of several countries, and sums up only for a region that was asked for."""

    def __init__(self, threads: Threads) -> None:
        self._say, self._pooled, codes = threads.say, threads.graph.pooled, threads.graph.scope.place or ()
        own = {code for code in codes if code in gazetteer() and gazetteer()[code].kind == "country"}
        self._asked = own if len(own) > 1 else set()
        self.is_region = bool(self._asked)
        if not codes:
            self._asked = _if_many(self._pooled.places, np.bincount(self._pooled.claims.place))

    def found_in(self, found: Sequence[Thread], citer: Citer) -> list[Statement]:
        """Say where the evidence is from, with a quote for each country."""
        if not (self.is_region and (by_country := self._by_country(found))):
            return []
        leading = [own[0] for own in list(by_country.values())[:_LISTED]]
        return [citer.say(self._say("found_in", names=self._listed(list(by_country))), citer.quotes(leading))]

    def section(self, found: Sequence[Thread], narrator: Narrator, citer: Citer) -> list[Section]:
        """List the drivers of each country of a region, so that a reader can look one up."""
        by_country = self._by_country(found) if self.is_region and found[0].role == "driver" else {}
        said = []
        for code, own in by_country.items() if len(by_country) > 1 else ():
            told = [each for each in map(narrator.as_told, own) if each.sign > 0]
            if told := distinct(sorted(told, key=lambda each: (not each.is_plain, -each.count())))[:_LISTED]:
                names = self._say.listed([each.name for each in told])
                said.append(
                    citer.say(self._say("in_country", name=self._name(code), names=names), citer.quotes(told))
                )
        return [Section(self._say("by_country"), self._say("by_country_note"), said)] if len(said) > 1 else []

    def named(self, threads: Sequence[Thread]) -> str:
        """List the countries that some threads are about."""
        return self._listed(list(self._by_country(threads)))

    def common(self, threads: Sequence[Thread]) -> str:
        """List the countries that every one of some threads is about."""
        each_has = [set(self._by_country([each])) for each in threads]
        return self._listed(
            [code for code in self._by_country(threads) if all(code in own for own in each_has)]
        )

    def outside(self, found: Sequence[Thread], codes: Sequence[str]) -> list[Statement]:
        """Say for which countries, other than some, there is an answer."""
        counts = {
            code: len(documents_of(own)) for code, own in self._by_country(found).items() if code not in codes
        }
        least, say = min(2, max(counts.values(), default=0)), self._say
        names = [
            f"{self._name(code)} ({say.counted(n, 'document')})" for code, n in counts.items() if n >= least
        ]
        return [Statement(say("elsewhere", names=say.listed(names[:_ELSEWHERE])))] if names else []

    def silent(self, found: Sequence[Thread]) -> Iterator[Statement]:
        """Name the countries of which the sources speak without answering, and those of which they never speak."""
        if not self.is_region:
            return
        covered = {code for place in set(self._pooled.claims.place.tolist()) for code in self._of(place)}
        if unanswered := covered - set(self._by_country(found)):
            yield Statement(
                self._say(
                    "unanswered",
                    many=len(unanswered) > 1,
                    names=self._listed(sorted(unanswered, key=self._name)),
                )
            )
        if len(uncovered := self._asked - covered) > _LISTED - 1:
            yield Statement(self._say("mostly_uncovered", part=len(uncovered), whole=len(self._asked)))
        elif uncovered:
            yield Statement(self._say("uncovered", names=self._listed(sorted(uncovered, key=self._name))))

    def _by_country(self, threads: Sequence[Thread]) -> dict[str, list[Thread]]:
        """Return each country's part of some threads, the country with the most documents first."""
        found = defaultdict(list)
        for thread in threads if self._asked else ():
            places = self._pooled.claims.place[thread.rows[:, 0]]
            for place in sorted(set(places.tolist())):
                for code in self._of(place):
                    found[code].append(thread.take(places == place))

        def rank(code: str) -> tuple[int, str]:
            return -len({each for own in found[code] for each in own.documents.tolist()}), self._name(code)

        return {code: found[code] for code in sorted(found, key=rank)}

    def _of(self, place: int) -> set[str]:
        known = (gazetteer().get(code) for code in (self._pooled.places[place] or "").split())
        return {
            code for each in known if each and each.kind != "region" for code in each.countries & self._asked
        }

    def _name(self, code: str) -> str:
        return self._say.places(gazetteer()[code].name)

    def _listed(self, codes: Sequence[str]) -> str:
        say, names = self._say, list(map(self._name, codes))
        if len(names) > _LISTED + 1:
            names[_LISTED:] = [say("more", count=len(names) - _LISTED)]
        return say.listed(names)


def _if_many(places: Sequence[str | None], claims: Ints) -> set[str]:
    """Return the countries of a collection, or none if most of its placed claims are about one, which goes without saying."""
    counts, placed = Counter[str](), 0
    for place, count in zip(places, claims.tolist(), strict=False):
        if count and (countries := countries_of(place)):
            counts.update(dict.fromkeys(countries, count))
            placed += count
    return set(counts) if counts and max(counts.values()) < _HOME_SHARE * placed else set()
