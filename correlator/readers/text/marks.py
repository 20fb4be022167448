"""Which raised characters point at a note, and are no part of the word before them."""

import re

_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}(?: ?[,–-] ?\d{1,3})*|[*†‡§]{1,3}|[a-z]|[ivx]{2,4})[\])]?\s*")
_TAKES_POWER = re.compile(r"(?:\b(?:[kcmd]?m|ft|mi|[Rrxe])|\b10)$")


def is_note_mark(raised: str, before: str) -> bool:
    """Whether some raised characters after a text are a mark, and not a power or an ordinal's ending.

    >>> [is_note_mark(*each) for each in (("3", "prices"), ("1,2", "rose."), ("2", "5 km"), ("th", "4"))]
    [True, True, False, False]
    """
    return bool(_MARK.fullmatch(raised)) and not _TAKES_POWER.search(before[-4:])
