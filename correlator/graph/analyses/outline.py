"""A pattern's threads in the order and under the headings in which a brief tells them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from correlator.graph.analyses.names import is_no_noun
from correlator.graph.analyses.thread import Role, Thread
from correlator.graph.analyses.threads import Threads
from correlator.graph.arrays import Floats
from correlator.graph.meaning.text_vectors import TextVectors
from correlator.graph.meaning.vectors import LENGTH
from correlator.language.words.languages import listed_language
from correlator.language.words.places import codes_named, lies_in
from correlator.language.words.senses import sense_of
from correlator.language.words.stems import split_words
from correlator.language.words.themes import theme_of
from correlator.model.errors import UnavailableError

THEMES_SHOWN, MEMBERS_SHOWN = 8, 4
WELL_TOLD = 3
"""Beside a finding of this many documents, one of a single document is more often a misreading than news."""
_AMPLE, _PLENTY = 15, 50
"""Documents. An answer with fewer than the first is thin, and one with the second has no need of lone findings."""
_ENOUGH_THEMES, _THIN_THEMES = 5, 12
_MOST_OF_A_THEME = 2 / 3
_ALIKE, _ROOT, _MOST_COMPARED = 0.5, 5, 80
"""A name with no theme goes with one whose head or subject it has, at this cosine. A shared "natural" is neither."""
_OF_ONE_HEAD = 0.4
_IDLE_HEAD = re.compile(r" (?:sector|industry|activity|activities|price|cost|demand|condition|firm)s?$")


class Theme(NamedTuple):
    title: str
    members: list[Thread]

    @property
    def shown(self) -> list[Thread]:
        members = notable(self.members)
        if any(each.sign or each.count() >= WELL_TOLD for each in members):
            members = [each for each in members if each.sign or each.count() >= WELL_TOLD]
        # "Hurricane" adds nothing after "Hurricane Melissa", though "construction costs" do after "construction".
        words = [set(split_words(each.name)) for each in members]
        members = [
            each
            for at, each in enumerate(members)
            if not any(
                words[at] < old and each.sign == members[old_at].sign for old_at, old in enumerate(words[:at])
            )
        ]
        return members[:MEMBERS_SHOWN]

    @property
    def documents(self) -> set[int]:
        return documents_of(self.members)

    def as_thread(self) -> Thread:
        """Return the members as one. Several have no one sign: aid and its end are of one theme."""
        return reduce(Thread.joined, self.members).turned(self.title, int(len(self.members) == 1))


class Outline:
    """What tables declare is set apart, and most bare nouns are left out."""

    def __init__(self, threads: Threads) -> None:
        self.threads, self.source, self.target = threads, threads.source.end, threads.target.end
        self.role: Role = "driver" if self.source.open else "effect" if self.target.open else "channel"
        found = threads.found()
        self.declared = [each for each in found if each.declared]
        told = [each for each in found if not each.declared]
        self._is_thin = len(documents_of(told)) < _AMPLE
        self.found = [each for each in told if self._is_telling(each)] or told
        self.links = [each for each in found if each.role == "link"]
        self.themes = self._by_theme([each for each in self.found if each.role != "link"])

    @property
    def told_links(self) -> list[Thread]:
        return [each for each in self.links if not each.declared]

    @cached_property
    def leading(self) -> list[Theme]:
        """The themes that the sections tell.

        Beside several that are well told, one with no well told member is left out. A thin answer tells more of its
        themes, since each takes only a line.
        """
        firm = [each for each in self.themes if each.members[0].count() >= WELL_TOLD]
        if len(firm) >= _ENOUGH_THEMES:
            return firm[:THEMES_SHOWN]
        if firm and len(documents_of(self.found)) >= _PLENTY:
            return [each for each in self.themes if each.members[0].count() > 1][:THEMES_SHOWN]
        signed = [
            each for each in self.themes if len(each.documents) > 1 or any(t.sign for t in each.members)
        ]
        return (signed or self.themes)[: _THIN_THEMES if self._is_thin else THEMES_SHOWN]

    @property
    def shown(self) -> list[Thread]:
        """The threads that the sections state, those that most documents tell first."""
        members = {id(each) for theme in self.leading for each in theme.shown}
        return [each for each in self.found if each.role == "link" or id(each) in members]

    def _by_theme(self, threads: Sequence[Thread]) -> list[Theme]:
        say = self.threads.say
        asked = {theme_of(end.label): end.label for end in (self.source, self.target) if not end.open}
        headings = {
            each.name: (True, theme)
            for each in threads
            if (theme := theme_of(each.name)) and (theme not in asked or sense_of(asked[theme]).aspect)
        }
        names, anchors = [each.name for each in threads], dict(headings)
        for name, others in zip(names, _akin(names, say.language), strict=True):
            # A name joins only one that stands for its heading, or likeness would chain unlike things together.
            if name not in headings and (anchor := next((each for each in others if each in anchors), None)):
                headings[name] = anchors[anchor]
            elif name not in headings:
                headings[name] = anchors[name] = False, name
        groups: dict[tuple[bool, str], list[Thread]] = defaultdict(list)
        for thread in threads:
            groups[headings[thread.name]].append(thread)
        themes = []
        for (themed, name), own in groups.items():
            title = say.theme(name) if themed else name
            if len(own) > 1 and len(notable(own)) == 1:
                own = own[:1] if own[0].count() >= _MOST_OF_A_THEME * len(documents_of(own)) else own
            if len(own) == 1:
                title = own[0].name
            elif themed and name in asked:
                title = say("other", name=title)
            elif ending := _shared_ending([each.name for each in notable(own)]):
                title = title if themed and (sense_of(ending).aspect or theme_of(ending)) else ending
            themes.append(Theme(title, own))

        def rank(theme: Theme) -> tuple[bool, int, bool]:
            is_scraps = not self._is_thin and theme.members[0].count() == 1
            # Of equals, a thing that the vocabulary knows is likelier to have been named well.
            return is_scraps, -len(theme.documents), not headings[theme.members[0].name][0]

        return sorted(themes, key=rank)

    def _is_at_home(self, thread: Thread) -> bool:
        """Whether a driver is the very country that its effect is in: "Chile reduced its poverty" names no cause."""
        if thread.role != "driver" or not (thread.name[:1].isupper() and (codes := codes_named(thread.name))):
            return False
        pooled = self.threads.graph.pooled
        return bool(lies_in(pooled.places, tuple(codes))[pooled.claims.target_place[thread.rows[:, 0]]].all())

    def _is_telling(self, thread: Thread) -> bool:
        if self._is_at_home(thread):
            return False
        if not thread.vague or is_no_noun(thread.name):
            return not thread.vague
        if sense_of(thread.name).aspect == "demand":
            return self.role == "driver" and thread.count() >= WELL_TOLD
        return self._is_thin and (thread.count() > 1 or theme_of(thread.name) is not None)


def documents_of(threads: Iterable[Thread]) -> set[int]:
    return {document for each in threads for document in each.documents.tolist()}


def notable(threads: Sequence[Thread]) -> list[Thread]:
    """Leave out what one document tells, where others are well told."""
    well_told = any(each.count() >= WELL_TOLD for each in threads)
    return [each for each in threads if each.count() > 1 or not well_told]


def distinct(threads: Sequence[Thread]) -> list[Thread]:
    """Leave out a name that says less than an earlier one, or more: "hurricane" after "Hurricane Melissa"."""
    words = [set(split_words(each.name)) for each in threads]
    return [
        each
        for at, each in enumerate(threads)
        if not any(words[at] <= old or old <= words[at] for old in words[:at])
    ]


def likeness(names: Sequence[str]) -> Floats:
    """Return the cosine of each pair of names. Without the model none are alike, and matching has warned of that."""
    with suppress(UnavailableError):
        if len(names) > 1:
            vectors = TextVectors().codes(names).astype(float)
            return np.asarray(vectors @ vectors.T / LENGTH**2)
    return np.eye(len(names))


def _shared_ending(names: Sequence[str]) -> str:
    """Return the last words that all the names have.

    >>> _shared_ending(["refiner margins", "ethanol margins"])
    'margins'
    """
    backwards = zip(*(name.split()[::-1] for name in names), strict=False)
    return " ".join([words[0] for words in takewhile(lambda words: len(set(words)) == 1, backwards)][::-1])


def _akin(names: Sequence[str], language: str) -> list[list[str]]:
    """Return for each name the others of its subject, the nearest first, and then those that it narrows."""
    things = [set(sense_of(name).thing) for name in names]
    found = [
        [name for name, wide in zip(names, things, strict=True) if set() < wide <= own] for own in things
    ]
    words = [split_words(_IDLE_HEAD.sub("", name)) or [""] for name in names[:_MOST_COMPARED]]
    roots = [{word[:_ROOT] for word in each} for each in words]
    heads = [each[listed_language(language).head_position(each)][:_ROOT] for each in words]
    subjects = [
        {head, *(word[:_ROOT] for word in each if theme_of(word))}
        for head, each in zip(heads, words, strict=True)
    ]
    for at, cosines in enumerate(likeness(names[:_MOST_COMPARED])):
        least = np.where(np.array(heads) == heads[at], _OF_ONE_HEAD, _ALIKE)
        nearest = (-cosines).argsort(kind="stable")
        nearest = nearest[(cosines >= least)[nearest]]
        found[at][:0] = [names[other] for other in nearest.tolist() if subjects[other] & roots[at]]
    return found
