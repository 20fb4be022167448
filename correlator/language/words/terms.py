"""Rewrites words as terms: the name of their concept group where they have one, and else themselves."""

from collections import defaultdict
from collections.abc import Sequence

from correlator.language.words.concepts import COUNTRY
from correlator.language.words.vocabulary import Entries
from correlator.language.words.word_order import PARTS, Part

Terms = tuple[str, ...]

GROUP = "#"
"""Begins the term of a group, which no word can do."""
REVERSED = "-"
"""Begins a term that moves against its group: "shortage" is ``-#supply``."""

_LONGEST = 5


class Glossary:
    """The concept groups and word lists of one language. English serves every language, as terms are shared."""

    def __init__(self, tables: dict[str, Entries], language: str) -> None:
        self._members: dict[Terms, str] = {}
        self._modifiers: dict[Terms, str] = {}
        self._words: dict[str, set[str]] = defaultdict(set)
        self.not_countries = frozenset(tables["words"]["not_country"][language])
        codes = list(dict.fromkeys((language, "en")))
        members = [
            (joined(PARTS[code](member)), REVERSED * (role == "_reversed") + GROUP + group, role)
            for group, entry in tables["groups"].items()
            for code in codes
            for role in ("", "_reversed", "_modifier")
            for member in entry.get(code + role, [])
        ]
        # A member is listed by the terms of its shorter members, so "labour costs" also stands for "worker costs".
        for words, term, role in sorted(members, key=lambda member: len(member[0])):
            key = words if len(words) == 1 else self.terms(words)
            if len(words) == 1 or len(key) > 1:
                (self._modifiers if role == "_modifier" else self._members).setdefault(key, term)
        for role, entry in tables["words"].items():
            for code in codes:
                for word in entry[code]:
                    self._words[role].update(self.terms(joined(PARTS[code](word)))[-1:])

    def is_a(self, role: str, term: str) -> bool:
        """Whether a term is in one of the ``[words]`` lists."""
        return term in self._words[role]

    def terms(self, words: Sequence[str]) -> Terms:
        """Return words, or terms, with every member of a group replaced: the shortest first, from the head back."""
        last = len(words) - 1
        terms = tuple(self._member((word,), at < last) or word for at, word in enumerate(words))
        while shorter := self._shortened(terms):
            terms = shorter
        return terms

    def _shortened(self, terms: Terms) -> Terms | None:
        for length in range(2, min(len(terms), _LONGEST) + 1):
            for start in range(len(terms) - length, -1, -1):
                end = start + length
                if term := self._member(terms[start:end], end < len(terms)):
                    return (*terms[:start], term, *terms[end:])
        return None

    def _member(self, words: Terms, is_modifier: bool) -> str | None:
        return (self._modifiers.get(words) if is_modifier else None) or self._members.get(words)


def joined(parts: Sequence[Part]) -> Terms:
    """Return the words of all parts as one compound, without the prepositions."""
    return tuple(word for part in reversed(parts) for word in part.words)


def is_country(term: str) -> bool:
    return term.startswith(GROUP + COUNTRY)
