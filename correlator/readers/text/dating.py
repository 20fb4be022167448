"""The date of a text, from its own words."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from correlator.readers.dates import AmbiguousDateError, date_order, read_date
from correlator.readers.options import DateOrder

_HEAD = 3_000
_OPENING_LINES = 12
_DATELINE = re.compile(r"(?=.*\d{4})(?=.*[^\d]).{8,30}")
_SEARCHED = 200_000
_LABELS = (
    "publication date|date of publication|date published|published(?: on)?|release date|released|report date|"
    "issue date|issued|date|dated|data publikacji|data wydania|opublikowano|data|"
    "last updated?|updated|aktualizacja"
)
_LABELLED = re.compile(rf"^[ \t#>*_|-]{{0,9}}({_LABELS})\b([ \t*_|:]{{1,20}})(\S[^\n]{{3,80}})$", re.I | re.M)
_FIGURES = re.compile(r"(?<![\d/.-])\d{1,2}([/-])\d{1,2}\1\d{4}(?!\d)")
_DAY = re.compile(
    r"(?:[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}|\b\d{1,2} [^\W\d]{3,12} \d{4}|"
    r"\b\d{4}-\d\d-\d\d|\b\d\d?[./]\d\d?[./]\d{4})\b"
)


def header_date(text: str) -> str | None:
    """Return the date on a labelled line near the top, as it is written.

    >>> header_date("# Tariffs\\n**Publication Date:** 04/16/2026")
    '04/16/2026'
    """
    lines = sorted(_LABELLED.finditer(text, 0, _HEAD), key=lambda line: "updat" in line[1].lower())
    for line in lines:
        value = line[3].strip(" \t*_|")
        leading = _DAY.match(value) if ":" in line[2] else None
        # A bare number after "Data" is more likely data than a spreadsheet's day number.
        if value.isdecimal() and len(value) not in (4, 8):
            continue
        for candidate in (value, *([leading[0]] if leading else [])):
            with suppress(ValueError):
                read_date(candidate, "dmy")
                return candidate
    return None


def dateline(lines: Iterable[str]) -> str | None:
    """Return the first of a paper's opening lines that is a date and nothing else."""
    for line in islice(lines, _OPENING_LINES):
        with suppress(ValueError):
            if _DATELINE.fullmatch(line := line.strip()):
                read_date(line, "dmy")
                return line
    return None


def settled_date(written: str, text: str, given: DateOrder | None) -> dt.date:
    """Read a text's date. If it reads both ways, the text may settle it: by its other dates in figures,
    or by spelling one of the two readings out.
    """
    with suppress(AmbiguousDateError):
        return read_date(written)
    text = text[:_SEARCHED]
    spelled = set()
    for found in _DAY.finditer(text):
        with suppress(ValueError, AmbiguousDateError):
            spelled.add(read_date(found[0]))
    if given is None and len(both := spelled & {read_date(written, "dmy"), read_date(written, "mdy")}) == 1:
        return both.pop()
    return read_date(written, given or date_order((found[0] for found in _FIGURES.finditer(text)), None))
