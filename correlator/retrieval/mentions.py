"""The named things that a passage mentions, told by their capitals. No model is needed."""

import re
from collections.abc import Iterator

from correlator.retrieval.terms import stem, stop_words, words

_CAPITAL = "A-ZÀ-ÖØ-ÞĄĆČĎĘĚİŁŃŇŐŘŚŞŠŤŰŹŻŽА-ЯЄІЇ"
_WORD = rf"(?:[{_CAPITAL}]\.(?= ?[{_CAPITAL}])|[{_CAPITAL}][\w&-]*(?:['’][{_CAPITAL}]\w*)?)"
_JOINT = r"(?:(?:of the|of|de|del|da|di|du|la|van|von|der|&) )?"
_NAME = re.compile(rf"(?<![\w-]){_WORD}(?:(?:\s|(?<=\.)){_JOINT}{_WORD}){{0,7}}")
_QUALIFIER = re.compile(r"\s*\([^()]*\)\s*$")
_LONGEST_KEY = 200


def name_key(name: str, language: str | None) -> str:
    """Return what the spellings and grammatical cases of a name share."""
    return " ".join(stem(word, language) for word in words(name))


def bare_title(title: str) -> str:
    """Return a title as other texts would mention it.

    >>> bare_title("Mercury (planet)")
    'Mercury'
    """
    return _QUALIFIER.sub("", title[:_LONGEST_KEY]) or title


def named_things(text: str, language: str | None) -> dict[str, str]:
    """Return the names in a text, by key, in the order met.

    A common word that opens a sentence is among them. Whoever follows a name tells the two apart by how
    the other passages in scope write it.

    >>> list(named_things("The Bank of Japan lent to J. P. Morgan, in Łódź.", "en").values())
    ['Bank of Japan', 'J. P. Morgan', 'Łódź']
    """
    found: dict[str, str] = {}
    for name in _names(text, stop_words(language)):
        if 1 < len(key := name_key(name, language)) <= _LONGEST_KEY:
            found.setdefault(key, name)
    return found


def mention_keys(title: str | None, text: str, language: str | None) -> list[str]:
    """Return what is recorded for a passage: its names, and its document's title."""
    keys = {*named_things(text, language), name_key(bare_title(title or ""), language)[:_LONGEST_KEY]}
    return sorted(keys - {""})


def _names(text: str, stop: frozenset[str]) -> Iterator[str]:
    for found in _NAME.finditer(text):
        parts = found[0].split()
        while parts and parts[0].lower() in stop and not (parts[0].isupper() and len(parts[0]) > 1):
            del parts[0]
        yield " ".join(parts)
