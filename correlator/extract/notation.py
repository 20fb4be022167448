"""Lines that hold words and are no prose: a program and its output, a formula, a table's row, a numbered heading."""

import re

_ASIDE = re.compile(r" \([^()]*\)| \{[\w.,; ]*\}")
_PLAIN = re.compile(r"\W*(?:[^\W\d_]{2,}(?:[-'’/.][^\W\d_]+)*|[aIiouwz])\W*")
_SYMBOL = re.compile(r"[=<>{}|\\∑∫∈≤≥≠]|\w[_$]\w|\w\((?!s\))|::")
_STOP = re.compile(r"[.!?…][\"”’')\]]{0,3}$")
_NUMBERED = re.compile(r"(?:\d{1,2}|[A-H])(?:\.\d{1,2})+\.? +(\w)")
_LONGEST_HEADING = 12
_SHORTEST_ROW = 8
_FEWEST_FIGURES = 3


def is_notation(words: str) -> bool:
    """Whether some words are code, output or a formula. A sentence may give its statistics in brackets.

    >>> is_notation("n= 312, events= 125 (9 deleted due to missingness)")
    True
    >>> is_notation("Rain raised yields (b = 0.3, p < 0.01)")
    False
    """
    if not _SYMBOL.search(words):
        return False
    tokens = _ASIDE.sub("", words).split()
    symbols = sum(bool(_SYMBOL.search(token)) for token in tokens)
    plain = sum(bool(_PLAIN.fullmatch(token)) and not _SYMBOL.search(token) for token in tokens)
    if symbols >= 2 and not _STOP.search(words[-5:]):
        return plain < 0.65 * len(tokens)
    return bool(symbols) and plain < 0.4 * len(tokens)


def is_row(words: str) -> bool:
    """Whether some words with no stop are nearly all names and figures."""
    tokens = words.split()
    return (
        len(tokens) >= _SHORTEST_ROW
        and not _STOP.search(words[-5:])
        and sum(token.lstrip("-−($€£")[:1].isdecimal() for token in tokens) >= _FEWEST_FIGURES
        and sum(token[0].islower() for token in tokens) * 4 <= len(tokens)
    )


def is_numbered_heading(words: str) -> bool:
    """Whether some words have a section's number and, unlike a numbered paragraph, no stop."""
    found = _NUMBERED.match(words)
    is_short = words.count(" ") <= _LONGEST_HEADING
    return found is not None and found[1].isupper() and is_short and not _STOP.search(words[-5:])
