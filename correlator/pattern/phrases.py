"""What ``about="..."`` means: an exact name, its narrower concepts and its group, and only then guesses."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cached_property

from correlator.language.words.concepts import Concepts, Phrase, Term, load_concepts
from correlator.language.words.everyday import traded
from correlator.language.words.senses import polarity_between
from correlator.language.words.vocabulary import override
from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError
from correlator.model.ids import OBJECT, read_id
from correlator.model.text import fold, tidy
from correlator.pattern import lookup
from correlator.pattern.bodies import bodies_of
from correlator.pattern.ends import Grounded, best_first
from correlator.pattern.likeness import NARROWER, likeness
from correlator.pattern.meaning import by_meaning
from correlator.pattern.spelling import respelled
from correlator.store.catalog import Candidate, Catalog, formerly

OTHER_FORM = 0.95
SPELLING = 0.8
BROADER = 0.5
_MOST_WORDS = 12
_REMEMBERED = 512

_recent: OrderedDict[Hashable, tuple[Grounded, ...]] = OrderedDict()
_lock = threading.Lock()


def exactly(catalog: Catalog, name_or_id: str) -> list[Candidate]:
    """Return the objects with this name, alias or id."""
    number = read_id(OBJECT, name_or_id)
    by_id = [] if number is None else list(catalog.by_ids([number]).values()) or formerly(catalog, name_or_id)
    return by_id or catalog.by_names([fold(name_or_id)])


def is_reversed(name: str, found: Candidate) -> bool:
    """Whether one of an object's names moves against it, as "labor shortages" does in "labor supply"."""
    return fold(name) in found.names[1:] and polarity_between(name, found.name) < 0


class Grounder:
    """Grounds phrases in one graph. It remembers them, since the readings of one question share most."""

    def __init__(
        self,
        catalog: Catalog,
        deadline: Deadline | None = None,
        translates: Callable[[], bool] = lambda: True,
    ) -> None:
        """``translates`` says whether names in the other language are worth embedding, once a phrase has no match."""
        self._translates = translates
        self.catalog = catalog
        self.tx = catalog.tx
        self.deadline = deadline or Deadline()
        self.warnings: list[str] = []
        self._exact: dict[str, list[Candidate]] = {}
        self._close: dict[str, list[Grounded]] = {}
        self._about: dict[str, list[Grounded]] = {}

    @cached_property
    def concepts(self) -> Concepts:
        """The concept groups, which a pattern of names never loads."""
        return load_concepts()

    def exact(self, text: str) -> list[Candidate]:
        """Return the objects with this name, alias or id."""
        if text not in self._exact:
            self._exact[text] = exactly(self.catalog, text)
        return self._exact[text]

    def named(self, text: str) -> list[Grounded]:
        """Return the same objects as matches."""
        return [
            Grounded(found.id, found.name, reversed=is_reversed(text, found)) for found in self.exact(text)
        ]

    def named_ever(self, text: str) -> list[Grounded]:
        """Return those, or else the objects that an earlier reader gave this name."""
        return self.named(text) or [Grounded(found.id, found.name) for found in formerly(self.catalog, text)]

    def close(self, text: str) -> list[Grounded]:
        """Return what a phrase means without guessing, best first."""
        if text not in self._close:
            self._close[text] = self._remembered(text) if self.tx.stamp else self._closest(text)
        return self._close[text]

    def about(self, text: str) -> list[Grounded]:
        """Return what a phrase means, guessing only if nothing is close."""
        if text not in self._about:
            self._about[text] = self.close(text) or self._guessed(text)
        return self._about[text]

    def label(self, text: str) -> str:
        """Return how to speak of a phrase already grounded: "Polska" for "Polskę", a name for an id."""
        matches = self._about.get(text) or self.named(text)
        same = [match for match in matches if match.match == 1] or (matches if len(matches) == 1 else [])
        names = [
            m.name for m in same if not m.reversed and m.reason in ("name", "group", "spelling", "meaning")
        ]
        return min(names, key=lambda name: (fold(name) != fold(text), len(name), name), default=tidy(text))

    def _remembered(self, text: str) -> list[Grounded]:
        """Share results between queries. The stamp changes with the store, its version and the scope."""
        key = (self.tx.stamp, override("concepts"), text)
        with _lock:
            if key in _recent:
                _recent.move_to_end(key)
                return list(_recent[key])
        matches = self._closest(text)
        with _lock:
            _recent[key] = tuple(matches)
            if len(_recent) > _REMEMBERED:
                _recent.popitem(last=False)
        return matches

    def _closest(self, text: str) -> list[Grounded]:
        exact = self.exact(text)
        loose = [] if exact and all(found.named for found in exact) else self._related(text, bool(exact))
        if exact:
            loose = [replace(match, match=min(match.match, OTHER_FORM)) for match in loose]
        if all(term.is_country for term in self.concepts.read(text).terms):
            loose += bodies_of(self.catalog, text)
        return best_first([*self.named(text), *loose])

    def _related(self, text: str, known: bool) -> list[Grounded]:
        asked = self.concepts.read(text)
        matches = list(self._alike(asked, narrower=not _is_name(text, asked) or known))
        for trade in map(self.concepts.read, traded(text)):
            matches += [
                replace(each, match=NARROWER, reason="narrower")
                for each in self._alike(trade, narrower=False)
            ]
        if known or any(match.reason in ("name", "group") for match in matches):
            return [match for match in matches if match.reason not in ("kind", "aspect")]
        narrower = [replace(match, reason="narrower") for match in matches if match.reason != "aspect"]
        return narrower or matches

    def _alike(self, asked: Phrase, *, narrower: bool, generic: bool = True) -> Iterator[Grounded]:
        if len(asked.words) > _MOST_WORDS:
            return
        narrower = narrower and not all(term.is_country for term in asked.terms)
        # Among a million objects named "node 1" onwards, the number alone finds the few that matter.
        telling = [term for term in asked.terms if term.words[0].isdecimal()] or asked.terms
        for found in self.catalog.by_words(lookup.all_of(map(self._query, telling))):
            if found.generic and not generic:
                continue
            may_narrow = (
                narrower and not found.named and not _is_name(found.name, self.concepts.read(found.name))
            )
            for name in (found.name, *found.names[1:]):
                if like := likeness(asked, self.concepts.read(name), self.concepts, narrower=may_narrow):
                    yield Grounded(
                        found.id,
                        found.name,
                        like.match,
                        like.reason,
                        like.reversed != is_reversed(name, found),
                    )

    def _query(self, term: Term) -> str:
        members = self.concepts.members(term.group) if term.group else []
        spellings = [list(term.words), *map(self.concepts.content_words, members)]
        return lookup.any_of(lookup.all_of(map(lookup.any_form, words)) for words in spellings)

    def _guessed(self, text: str) -> list[Grounded]:
        asked = self.concepts.read(text)
        if not asked.words or len(asked.words) > _MOST_WORDS:
            return []
        guesses = self._by_spelling(text, asked)
        if not guesses and not _is_name(text, asked):
            # What the groups can translate whole needs no model.
            unlisted = any(term.group is None for term in asked.terms)
            guesses = (self._by_meaning(text) if unlisted and self._translates() else []) or self._by_broader(
                asked
            )
        return guesses

    def _by_spelling(self, text: str, asked: Phrase) -> list[Grounded]:
        corrected = respelled(self.catalog, text, asked)
        matches = self.close(corrected) if corrected else []
        return [
            replace(match, match=round(match.match * SPELLING, 4), reason="spelling") for match in matches
        ]

    def _by_meaning(self, text: str) -> list[Grounded]:
        try:
            return by_meaning(self.catalog, text, self.concepts, self.deadline)
        except UnavailableError as error:
            self.warnings.append(f"Names in another language were not compared by meaning. {error}")
            return []

    def _by_broader(self, asked: Phrase) -> list[Grounded]:
        """Drop one qualifier, if the rest still says which thing is meant: "gas prices" keeps its gas."""
        matches = []
        for dropped in asked.terms:
            if dropped.is_head or (len(asked.terms) == 2 and dropped.group and not dropped.is_country):
                continue
            terms = tuple(term for term in asked.terms if term is not dropped)
            words = tuple(word for word in asked.words if word.words[0] not in dropped.words)
            if all(term.is_country for term in terms):
                continue
            # A listed concept says more about the thing than a word such as "Polish" or "severe".
            score = BROADER if dropped.group is None or dropped.is_country else BROADER * 0.8
            for found in self._alike(
                replace(asked, terms=terms, words=words), narrower=dropped.is_country, generic=False
            ):
                if found.reason != "aspect" and not self._is_foreign(found.name, dropped):
                    matches.append(replace(found, match=round(found.match * score, 4), reason="broader"))
        return best_first(matches)

    def _is_foreign(self, name: str, dropped: Term) -> bool:
        """Whether a name is about another country: Polish prices are not German prices."""
        return dropped.is_country and any(term.is_country for term in self.concepts.read(name).terms)


def _is_name(text: str, phrase: Phrase) -> bool:
    """Whether a text seems to name one thing: its head is a country, or capitalised and no concept."""
    head = next((term for term in phrase.terms if term.is_head), None)
    if head is None or head.group is not None:
        return head is not None and head.is_country
    return any(word[0].isupper() and fold(word).startswith(head.words[0]) for word in text.split())
