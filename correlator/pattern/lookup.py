"""Queries for the words in objects' names, as ``Catalog.by_words`` takes them."""

import re
from collections.abc import Iterable

from correlator.language.words.stems import english_stem, plain, polish_stem

_LETTERS = re.compile(r"[^\W_]{1,40}")
_POLISH_ACCENTS = str.maketrans("ąćęłńóśźż", "acelnoszz")


def starting(beginning: str) -> str:
    """Return a query for a word that begins so. Only letters and digits enter it, so text stays text."""
    letters = _LETTERS.match(beginning.translate(_POLISH_ACCENTS))
    return f"'{letters[0]}':*" if letters else ""


def any_form(word: str) -> str:
    """Return a query for a folded word in any inflection. It finds more, so its rows need checking.

    >>> any_form("subsidies"), any_form("rynku")
    ("'subsid':*", "'ryn':*")
    """
    if len(word) <= 2 or word.isdecimal():
        return starting(word).removesuffix(":*")
    # A Polish stem's last letter may alternate: rynku and rynek, Polska and Polsce.
    stems = (english_stem(word).removesuffix("y").removesuffix("is"), polish_stem(word).rstrip("ktlr"))
    length = max(min(map(len, stems)), 3)
    return any_of([starting(word[:length]), starting(plain(word)[:length])])


def any_of(queries: Iterable[str]) -> str:
    """Join queries by "or"."""
    return _joined(queries, " | ")


def all_of(queries: Iterable[str]) -> str:
    """Join queries by "and"."""
    return _joined(queries, " & ")


def _joined(queries: Iterable[str], operator: str) -> str:
    parts = sorted(set(queries) - {""})
    return f"({operator.join(parts)})" if len(parts) > 1 else "".join(parts)
