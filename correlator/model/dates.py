"""Dates given in options. A partial date means its first day."""

import datetime as dt
import re

from correlator.model.errors import CorrelatorError

DateLike = str | int | dt.date

_PARTIAL = re.compile(r"(\d{4})(?:-(\d{1,2}))?")


def parse_date(value: DateLike, option: str = "date") -> dt.date:
    """Read an ISO date, a month or a year. A time of day is dropped.

    >>> parse_date("2023"), parse_date("2024-03-01T10:00+02:00")
    (datetime.date(2023, 1, 1), datetime.date(2024, 3, 1))
    """
    if isinstance(value, dt.date):
        return dt.date(value.year, value.month, value.day)
    text = str(value).strip()
    try:
        if partial := _PARTIAL.fullmatch(text):
            return dt.date(int(partial[1]), int(partial[2] or 1), 1)
        return dt.datetime.fromisoformat(text).date()
    except ValueError:
        raise CorrelatorError(
            f"{option} is not a date: {text[:40]!r}. Write it as 2024-06-30, 2024-06 or 2024."
        ) from None
