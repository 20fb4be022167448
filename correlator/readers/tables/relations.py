"""What a table's relation word says about a link."""

import re
from functools import cache
from typing import NamedTuple, cast

from correlator.language.words.influence import influence_verbs
from correlator.language.words.languages import LANGUAGES
from correlator.model.claims import Family
from correlator.model.signs import Sign
from correlator.readers.words import data_file, keyword

_WORD = re.compile(r"[\w']+")
_LONGEST_ENTRY = 3


class Meaning(NamedTuple):
    """A relation word's family and default sign."""

    family: Family = "control"
    sign: Sign = "?"


def meaning_of(relation: str) -> Meaning:
    """Look a relation up in ``data/relations.toml``.

    >>> [tuple(meaning_of(word)) for word in ("Supplies", "obniża", "Appeal for aid")]
    [('supply', '+'), ('control', '-'), ('control', '?')]
    """
    entries = _entries()
    words = _WORD.findall(keyword(relation))
    for start, word in enumerate(words):
        phrases = [" ".join(words[start : start + size]) for size in range(_LONGEST_ENTRY, 0, -1)]
        stems = [word[:size] + "*" for size in range(min(len(word), 12), 3, -1)]
        if entry := next((entry for entry in (*phrases, *stems) if entry in entries), None):
            return entries[entry]
    return Meaning()


def is_denial(relation: str) -> bool:
    """Whether the words say that there is no such link: "does not affect"."""
    return f"{keyword(relation)} ".startswith(
        tuple(f"{start} " for start in data_file("relations")["denials"])
    )


def reads_backward(relation: str) -> bool:
    """Whether the words make the target the one that steers: "is caused by"."""
    words, listed = keyword(relation), data_file("relations")
    return words.endswith(tuple(listed["backward"])) and words not in listed["forward"]


@cache
def _entries() -> dict[str, Meaning]:
    families: tuple[Family, ...] = ("supply", "control")
    listed = [
        (Meaning(family, cast(Sign, sign)), entries)
        for family in families
        for sign, entries in data_file("relations")[family].items()
    ]
    for language in LANGUAGES:
        listed.append((Meaning("control", "+"), influence_verbs(language, "up", "causes")))
        listed.append((Meaning("control", "-"), influence_verbs(language, "down")))
    return {form: meaning for meaning, entries in listed for entry in entries for form in _inflected(entry)}


def _inflected(entry: str) -> list[str]:
    """Return every regular form. Those that are not words do no harm."""
    word, space, rest = entry.partition(" ")
    stems = (word, word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i")
    forms = [word, word + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]
    return [form + space + rest for form in forms]
