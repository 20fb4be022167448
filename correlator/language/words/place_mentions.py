"""Finding the places that a text names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from correlator.language.words.gazetteer import Name, NameKind, gazetteer, listed, word_lists
from correlator.language.words.place_forms import english_plural, polish_forms
from correlator.language.words.stems import plain
from correlator.model.text import fold

_WORD = re.compile(r"(?:[A-Z]\.){2,}|U\.S\b|[^\W_]+")
_WITHIN_NAME = re.compile(r"[\s'’_–-]{1,3}|[.,] | ?[()] ?| - | & ")
_BEFORE_A_PLACE = frozenset({"in", "across", "the", "w", "we", "na"})


class Mention(NamedTuple):
    """A place, named by ``text[start:end]``."""

    code: str
    start: int
    end: int
    kind: NameKind

    @property
    def codes(self) -> tuple[str, ...]:
        return (self.code,)

    @property
    def name(self) -> str:
        return gazetteer()[self.code].name

    @property
    def adjective(self) -> bool:
        return self.kind == "adjective"

    @property
    def country(self) -> str:
        """The name of the country that a state or province lies in. Any other place gives its own."""
        place = gazetteer()[self.code]
        return gazetteer()[min(place.countries)].name if place.kind == "area" else place.name


class _Entry(NamedTuple):
    code: str | None
    """None for a phrase that only looks like a place."""
    kind: NameKind
    first_word: str
    """As the gazetteer writes it, which says what capitals it needs."""


class _Word(NamedTuple):
    """A word of a name."""

    text: str
    base: str
    inflected: bool
    opens: bool
    irregular: tuple[str, ...]


class _Forms(NamedTuple):
    bases: dict[str, list[str]]
    """The words of names that each form may stand for."""
    openers: set[str]
    """The forms that a name may begin with."""


@dataclass
class _Index:
    """Forms are spelled out for one first letter at a time, when a text has it. All at once would delay a command."""

    entries: dict[tuple[str, ...], _Entry] = field(default_factory=dict)
    beginnings: set[tuple[str, ...]] = field(default_factory=set)
    _words: dict[str, list[_Word]] = field(default_factory=dict)
    _forms: dict[str, _Forms] = field(default_factory=dict)

    def add(self, code: str | None, name: Name) -> None:
        text, *irregular = name.text.split("=")
        words = _WORD.findall(text)
        phrase = tuple(map(_key, words))
        for word, base in zip(words, phrase, strict=True):
            opens = base == phrase[0]
            others = tuple(map(_key, irregular)) if opens else ()
            own = _Word(word, base, name.language == "pl" and not word.isupper(), opens, others)
            for letter in {form[:1] for form in (base, *others)}:
                self._words.setdefault(letter, []).append(own)
        self.entries.setdefault(phrase, _Entry(code, name.kind, words[0]))
        self.beginnings.update(phrase[:length] for length in range(1, len(phrase) + 1))

    def opens(self, form: str) -> bool:
        return form in self._forms_of(form[:1]).openers

    def bases(self, form: str) -> Sequence[str]:
        return self._forms_of(form[:1]).bases.get(form, ())

    def _forms_of(self, letter: str) -> _Forms:
        if found := self._forms.get(letter):
            return found
        found = _Forms({}, set())
        for word in self._words.get(letter, ()):
            forms = map(_key, polish_forms(word.text.lower())) if word.inflected else [word.base]
            for form in {*forms, *word.irregular}:
                if word.opens:
                    found.openers.add(form)
                known = found.bases.setdefault(form, [])
                if word.base not in known:
                    known.insert(0 if form == word.base else len(known), word.base)
        self._forms[letter] = found
        return found


@lru_cache(maxsize=100_000)
def _key(word: str) -> str:
    return plain(fold(word)).replace(".", "")


@cache
def _index(polish: bool) -> _Index:
    index, languages = _Index(), (None, "pl") if polish else (None, "en")
    for phrase in listed(word_lists()["not_places"]):
        index.add(None, Name(phrase, "pl" if polish else "en"))
    named = [(place.code, name) for place in gazetteer().values() for name in place.names]
    # A name comes before an adjective that is spelled like it.
    for code, name in sorted(named, key=lambda pair: pair[1].kind != "name"):
        if name.language in languages:
            index.add(code, name)
            for plural in (
                english_plural(name.text) if name.language == "en" and name.kind == "adjective" else ()
            ):
                index.add(code, name._replace(text=plural))
    return index


def places_in(
    text: str, language: str | None = "en", *, any_case: bool = False, actors: bool = False
) -> list[Mention]:
    """Return the places that a text names, in order: by name, adjective or capital. The longest name wins.

    ``any_case`` is for what people type, and for file names. ``actors`` adds institutions such as the Kremlin.

    >>> [each.name for each in places_in("Nigerian exports to Niger and South Sudan worry Moscow.")]
    ['Nigeria', 'Niger', 'South Sudan', 'Russia']
    >>> [each.name for each in places_in("rosyjskiego gazu w Niemczech i Unii Europejskiej", "pl")]
    ['Russia', 'Germany', 'European Union']
    """
    index, words = _index(language == "pl"), list(_WORD.finditer(text))
    found, after = [], 0
    for first, word in enumerate(words):
        if first < after or not index.opens(_key(word[0])):
            continue
        for last, entry in sorted(_phrases(index, text, words, first), key=lambda each: -each[0]):
            if entry.code and not _is_written_so(entry, words, first, any_case):
                continue
            after = last + 1
            if entry.code and (actors or entry.kind != "actor") and not _is_in_a_name(words, first, last):
                found.append(Mention(entry.code, word.start(), words[last].end(), entry.kind))
            break
    return found


def _phrases(
    index: _Index, text: str, words: Sequence[re.Match[str]], first: int
) -> Iterator[tuple[int, _Entry]]:
    """Yield each name that starts at a word, with the position of its last word."""
    open_: list[tuple[str, ...]] = [()]
    for at in range(first, len(words)):
        if at > first and not _joins(text[words[at - 1].end() : words[at].start()], words[at - 1][0]):
            return
        bases = index.bases(_key(words[at][0]))
        open_ = [
            longer for phrase in open_ for base in bases if (longer := (*phrase, base)) in index.beginnings
        ]
        if not open_:
            return
        yield from ((at, index.entries[phrase]) for phrase in open_ if phrase in index.entries)


def _joins(gap: str, before: str) -> bool:
    """Whether a gap may lie within a name. Stops and commas part names, except in "St. Louis" and "Korea, South"."""
    if gap[:1] in ".,":
        return before.lower() in ("st", "korea", "congo", "helena") and len(gap) == 2
    return bool(_WITHIN_NAME.fullmatch(gap))


def _is_written_so(entry: _Entry, words: Sequence[re.Match[str]], first: int, any_case: bool) -> bool:
    """Whether a word has the capitals that make it a name: "US" and "Turkey", but not "us" and "turkey"."""
    word, is_acronym = words[first][0], not entry.first_word[1:].islower()
    if word.isupper() and _key(word) in word_lists()["never_small"].split():  # "CAR SALES" is no country's.
        beside = (each[0] for each in words[max(0, first - 1) : first + 2])
        if any(each.isupper() and len(each) > 3 and each != word for each in beside):
            return False
    if entry.first_word.islower() or word in (entry.first_word, word.upper()):
        return True
    if word[0].isupper() and not is_acronym:
        return True
    if not any_case or _key(word) in word_lists()["never_small"].split():
        return False
    before = words[first - 1][0].lower() if first else ""
    return _key(word) not in word_lists()["common_words"].split() or before in _BEFORE_A_PLACE


def _is_in_a_name(words: Sequence[re.Match[str]], first: int, last: int) -> bool:
    """Whether a place only lends its name, as to the Paris Agreement or to Michael Jordan."""
    before = words[first - 1][0] if first and words[first - 1].end() + 1 == words[first].start() else ""
    touches = (
        last + 1 < len(words) and words[last + 1].string[words[last].end() : words[last + 1].start()] == " "
    )
    after, lists = words[last + 1][0] if touches else "", word_lists()
    if first == last and words[first][0] in lists["first_names"].split():
        beside = [word for word in (before, after) if word.istitle() and len(word) > 3]
        if any(word.lower() not in lists["beside_places"].split() for word in beside):
            return True
    return after in lists["name_heads"].split()
