"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable

from correlator.model.errors import CorrelatorError

_MINUSES = str.maketrans("−–—‒", "----", " '’$€£")
_SHAPE = re.compile(r"(\(?)([-+]?)([\d.,]{1,40})(e[-+]?\d{1,3})?(%|zł|pln|usd|eur)?(-?)(\)?)")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_MARK = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?"),
}


class StoredNumber(str):
    """The text of a number that its file stores as a number, so that its point is a decimal point."""

    __slots__ = ()


class StoredShare(StoredNumber):
    """A fraction that a spreadsheet shows as a percentage, and that a % in its header must not shrink."""

    __slots__ = ()


def read_number(text: str, decimal: str = ".") -> float:
    """Read a finite number, or raise ``ValueError``. ``decimal`` decides only what reads both ways.

    >>> [read_number(text) for text in ("12,5", "1 234,5", "(3)", "24%", "1,234")]
    [12.5, 1234.5, -3.0, 0.24, 1234.0]
    """
    plain = decimal == "." and text.replace(".", "", 1).isdecimal()
    number = float(text) if plain or isinstance(text, StoredNumber) else _spelled(text, decimal)
    if not math.isfinite(number):
        raise ValueError(text)
    return number


def decimal_mark(texts: Iterable[str], given: str | None, usual: str | None) -> str:
    """Return the decimal mark that a table's numbers show, or say that they do not show it.

    ``usual`` is the mark that the kind of file suggests. It settles 1.234, but never makes 1,234 a thousand.
    """
    if given:
        return given
    shown: set[str] = set()
    unsettled: dict[str, str] = {}
    for text in texts:
        if ("," not in text and ("." in shown or "." not in text)) or isinstance(text, StoredNumber):
            continue
        if shape := _shape(text):
            if _EITHER_WAY.fullmatch(shape[3]) and not shape[4]:
                unsettled.setdefault(shape[3][-4], text)
            elif len(marks := [mark for mark, rule in _WITH_MARK.items() if rule.fullmatch(shape[3])]) == 1:
                shown.update(marks)
    if len(shown) == 1:
        return shown.pop()
    if not unsettled or (not shown and list(unsettled) == [usual]):
        return usual or "."
    example = unsettled.get(",") or unsettled["."]
    raise CorrelatorError(
        f"The number {example.strip()!r} may be a fraction or thousands, and nothing in the file settles it. "
        "Name the decimal mark with --decimal . or --decimal ,"
    )


def _shape(text: str) -> re.Match[str] | None:
    return _SHAPE.fullmatch(unicodedata.normalize("NFKC", text.strip()).translate(_MINUSES).lower())


def _spelled(text: str, decimal: str) -> float:
    if not (shape := _shape(text)):
        raise ValueError(text)
    opened, sign, digits, exponent, unit, trailing, closed = shape.groups("")
    marks = [mark for mark, rule in _WITH_MARK.items() if rule.fullmatch(digits)]
    if not marks or bool(opened) != bool(closed):
        raise ValueError(text)
    mark = marks[0] if len(marks) == 1 else decimal
    if exponent and len(marks) > 1:
        mark = "," if "," in digits else "."
    digits = digits.replace("," if mark == "." else ".", "").replace(",", ".")
    number = float(f"{digits}e{int(exponent[1:] or 0) - (2 if unit == '%' else 0)}")
    return -number if opened or trailing or sign == "-" else number
