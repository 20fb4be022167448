"""Where in its sentence an end of a statement stands."""

import re
from functools import lru_cache
from typing import NamedTuple

from correlator.model.signs import Sign, multiply

_WORD = re.compile(r"\w+")
_LONGEST_GAP = 3
"""Words that may stand between two words of one name, as in "prices of imported steel"."""


class Span(NamedTuple):
    """The slice ``text[start:end]`` of a sentence's text."""

    start: int
    end: int


def combined(within: Sign, move: Sign) -> Sign:
    """Return an end's direction, from the words within its span and the move that a model gave the span.

    A model that leaves "decline" in a span and also marks it as falling has said one thing twice.
    """
    return "-" if within == move == "-" else multiply(within, move)


def locate(name: str, sentence: str) -> Span | None:
    """Return the shortest stretch of a sentence that holds the most words of a name, in any inflection.

    It is for extractors that give names and not offsets. A name from another sentence has no span.

    >>> locate("gas prices", "Gas use fell as the price of gas rose.")
    Span(start=20, end=32)
    >>> locate("drought", "This raised prices.") is None
    True
    """
    stems = {word[: max(3, len(word) - 2)] for word in _WORD.findall(name.lower())}
    words = _words(sentence)
    hits = [(at, stem) for at, (word, _) in enumerate(words) for stem in stems if _is_form(word, stem)]
    stretches = []
    for first, (start, _) in enumerate(hits):
        found: dict[str, int] = {}
        for at, stem in hits[first:]:
            if at - max(found.values(), default=at) > _LONGEST_GAP + 1:
                break
            found.setdefault(stem, at)
        stretches.append((-len(found), max(found.values()) - start, start))
    if not stretches:
        return None
    _, length, start = min(stretches)
    return Span(words[start][1].start, words[start + length][1].end)


def _is_form(word: str, stem: str) -> bool:
    return word == stem or (len(stem) > 2 and word.startswith(stem) and len(word) <= len(stem) + 5)


@lru_cache(maxsize=8)
def _words(sentence: str) -> list[tuple[str, Span]]:
    return [(found[0].lower(), Span(*found.span())) for found in _WORD.finditer(sentence)]
