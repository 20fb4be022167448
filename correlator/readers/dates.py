"""Dates in any usual spelling. A partial date means its first day."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from correlator.model.errors import CorrelatorError
from correlator.model.text import fold
from correlator.readers.numbers import read_number
from correlator.readers.options import DateOrder
from correlator.readers.words import word_table

_LONGEST = 60
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:.*)?")
_CLOCK = re.compile(r"(?:t|,? (?:at |godz\. )?)\d{1,2}:\d\d.*")
_TRIMMINGS = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|(?<=\d{4}) ?(?:r\.?|roku?)$|^fy ?")
_PARTS = re.compile(r"\d+|[^\W\d]+")
_SPELLING = re.compile(r"[\w ,./-]+")
_DAY_AND_MONTH = re.compile(r"(\d{1,2}) ?([./-]) ?(\d{1,2}) ?\2 ?(\d{4}|\d\d)")
_QUARTER = re.compile(r"(?:(\d{4})[ -]?)?(?:q([1-4])|([1-4])q)(?:[ /-]?(\d{4}))?")
_IN_FILE_NAME = re.compile(
    r"(?<!\d)(?:((?:19|20)\d\d)(?:([-_.])(\d\d)(?:\2(\d\d))?|(\d\d)(\d\d)?)|(\d\d?[-_.]\d\d?[-_.](?:19|20)\d\d))"
    r"(?!\d)"
)
_YEAR_IN_FILE_NAME = re.compile(r"(?<![^\W_])(?:([^\W\d_]+|q[1-4])[-_ ])?((?:19|20)\d\d)(?![^\W_])")
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
_UNIX_EPOCH = dt.date(1970, 1, 1)


class AmbiguousDateError(CorrelatorError):
    """A date reads both day first and month first."""

    def __init__(self, text: str) -> None:
        super().__init__(
            f"The date {text.strip()!r} may be day first or month first, and nothing in the file settles it. "
            "Give --date-order dmy or --date-order mdy."
        )

    def __reduce__(self) -> tuple[type[CorrelatorError], tuple[str]]:
        return CorrelatorError, (str(self),)


def read_date(text: str, order: DateOrder | None = None) -> dt.date:
    """Read a date, or raise ``ValueError``. ``order`` decides only what reads both ways.

    >>> {read_date(text) for text in ("14.03.2024", "3/14/24", "14 marca 2024 r.", "Mar 14th, 2024", "45365")}
    {datetime.date(2024, 3, 14)}
    """
    if _ISO.fullmatch(text):
        return dt.date.fromisoformat(text[:10])
    bare = _bare(text)
    if found := _DAY_AND_MONTH.fullmatch(bare):
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        # Nearly everyone who writes dates with points puts the day first.
        order = _order_shown(first, second) or order or ("dmy" if found[2] == "." else None)
        if order is None and first != second and first and second:
            raise AmbiguousDateError(text)
        return dt.date(year, first, second) if order == "mdy" else dt.date(year, second, first)
    if (found := _QUARTER.fullmatch(bare)) and (found[1] or found[4]):
        return dt.date(int(found[1] or found[4]), int(found[2] or found[3]) * 3 - 2, 1)
    with suppress(ValueError):
        return _from_parts(bare)
    try:
        return _from_number(bare)
    except OverflowError:
        raise ValueError(text) from None


def date_order(texts: Iterable[str], given: DateOrder | None) -> DateOrder | None:
    """Return the order that a file's own dates show, else the one given.

    >>> date_order(["03/04/2024", "25/04/2024"], None)
    'dmy'
    """
    shown = {
        _order_shown(int(found[1]), int(found[3]))
        for text in texts
        if not text[:4].isdecimal() and (found := _DAY_AND_MONTH.fullmatch(_bare(text)))
    } - {None}
    return shown.pop() if len(shown) == 1 else given


def date_in_name(name: str, order: DateOrder | None) -> dt.date | None:
    """Return the date in a file's name. A bare year counts only where it opens the name.

    Further on, a year is as likely the subject as the date: ``trade-act-of-1974.pdf``.

    >>> [str(date_in_name(name, None)) for name in ("2019-10-da", "20240918", "draft 11.25.2020", "act-1974")]
    ['2019-10-01', '2024-09-18', '2020-11-25', 'None']
    """
    for found in _IN_FILE_NAME.finditer(name):
        with suppress(ValueError):
            if found[7]:
                return read_date(found[7].replace("_", "-"), order)
            return dt.date(int(found[1]), int(found[3] or found[5]), int(found[4] or found[6] or 1))
    for found in _YEAR_IN_FILE_NAME.finditer(name.lower()):
        with suppress(ValueError):
            if found[1] or found.start() == 0:
                return read_date(found[0].replace("_", " "))
    return None


def _bare(text: str) -> str:
    return _TRIMMINGS.sub("", _CLOCK.sub("", fold(text[: _LONGEST * 2]))).strip(" .")


def _order_shown(first: int, second: int) -> DateOrder | None:
    return "dmy" if second <= 12 < first <= 31 else "mdy" if first <= 12 < second <= 31 else None


def _year(digits: str) -> int:
    """Two digits are read as spreadsheets read them, with the window moved to 1950-2049."""
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 50 else 1900)


@cache
def _months() -> dict[str, int]:
    return {word: int(month) for word, month in word_table("months").items()}


def _from_parts(bare: str) -> dt.date:
    if len(bare) > _LONGEST or not _SPELLING.fullmatch(bare):
        raise ValueError(bare)
    parts = [part for part in _PARTS.findall(bare) if part not in word_table("weekdays")]
    months = [_months()[part] for part in parts if part in _months()]
    digits = [part for part in parts if part not in _months()]
    if not all(part.isdecimal() for part in digits):
        raise ValueError(bare)
    match months, [min(len(part), 5) if len(part) > 2 else 2 for part in digits]:
        case [], [4, 2, 2]:
            return dt.date(int(digits[0]), int(digits[1]), int(digits[2]))
        case [], [4, 2]:
            return dt.date(int(digits[0]), int(digits[1]), 1)
        case [], [2, 4]:
            return dt.date(int(digits[1]), int(digits[0]), 1)
        case [month], [4]:
            return dt.date(int(digits[0]), month, 1)
        case [month], [2] if bare[-3:-2] == "-":
            return dt.date(_year(digits[0]), month, 1)
        case [month], [2, 2 | 4]:
            return dt.date(_year(digits[1]), month, int(digits[0]))
        case [month], [4, 2]:
            return dt.date(int(digits[0]), month, int(digits[1]))
    raise ValueError(bare)


def _from_number(bare: str) -> dt.date:
    """A year, a spreadsheet's day number, a date with no separators, or Unix time."""
    number = read_number(bare)
    if 1 <= number < 3:  # a year that a spreadsheet gave a thousands point
        number = read_number(bare, ",")
    whole = int(number)
    if 1000 <= number < 3000 and number == whole:
        return dt.date(whole, 1, 1)
    if 10_000 <= number < 80_000:
        return _SPREADSHEET_EPOCH + dt.timedelta(whole)
    if 190_001 <= number <= 219_912:
        return dt.date(whole // 100, whole % 100, 1)
    if 10_000_101 <= number <= 29_991_231:
        return dt.date(whole // 10_000, whole // 100 % 100, whole % 100)
    if 1e8 <= number < 1e10 or 1e11 <= number < 1e13:
        return _UNIX_EPOCH + dt.timedelta(whole // (86_400 if number < 1e10 else 86_400_000))
    raise ValueError(bare)
