"""The periods that a question names, in English or Polish."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MONTHS = (
    *(
        "jan(?:uary)?|stycz[ne]\\w+|styczeń",
        "feb(?:ruary)?|lut(?:y|ego|ym)",
        "mar(?:ch)?|marzec|marc(?:a|u|em)",
    ),
    *("apr(?:il)?|kwie[tc]\\w+", "may|maj(?:a|u|em)?", "june?|czerw(?:iec|ca|cu|cem)"),
    *("july?|lip(?:iec|ca|cu|cem)", "aug(?:ust)?|sierp\\w+", "sep(?:t|tember)?|wrze[sś]\\w+"),
    *(
        "oct(?:ober)?|pa[zź]dziernik\\w*",
        "nov(?:ember)?|listopad\\w*",
        "dec(?:ember)?|grud(?:zie[nń]|ni\\w+)",
    ),
)
_PART = (
    r"(?:the\s+)?(?:early|late|mid|spring|summer|autumn|fall|winter|start|end|[QH][1-4]|FY|fiscal|"
    r"(?:first|second|third|fourth|last)\s+(?:half|quarter)|year|roku?|latach|lat|(?:\w+ej\s+)?połowie|"
    r"początku|wiosną|latem|jesienią|zimą)(?:\s+of)?[\s-]*"
)
_YEAR = r"(?:19|20)\d\d"
_DATE = (
    rf"(?:{_PART})?(?:(?:{'|'.join(_MONTHS)})\s+)?{_YEAR}(?:-\d\d-\d\d|s)?(?![\w%]|[.,]\d)"
    r"(?:\s+(?:roku?|rokiem|r)\b\.?)?"
)
_LEADS = {
    "since": "since|od",
    "after": "after|post|po",
    "before": "before|prior to|pre|przed",
    "until": "until|till|up to|as of|by|do",
    "between": "between|mi[eę]dzy|pomi[eę]dzy",
    "within": "back in|in|during|throughout|around|over|for|from|we?|na|za",
}
_PERIOD = re.compile(
    rf"(?<![\w$€£.,])(?:(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _LEADS.items())})[\s-]+)?"
    rf"(?P<first>{_DATE})(?:(?:\s*[-–—/]\s*|\s+(?:to|until|through|do|(?(between)(?:and|a|i)|(?!)))\s+)"
    rf"(?P<last>{_DATE})|[-–/](?P<short>\d\d)\b)?",
    re.IGNORECASE,
)
_ONWARD = re.compile(
    r"\s+(?:onwards?|on\W*$|or later|and (?:after|since)\b|to (?:date|now|the present))", re.IGNORECASE
)
_VAGUE = re.compile(
    r"\b(?:(?:last|this|next) (?:year|month|quarter)|in recent (?:years|months)|recently|lately|"
    r"w (?:ubieg[lł]ym|zesz[lł]ym|tym) roku|w ostatnich latach|ostatnio)\b",
    re.IGNORECASE,
)


class Period(NamedTuple):
    """From one day to another, both included. None is no limit."""

    label: str
    since: dt.date | None
    until: dt.date | None


class Dating(NamedTuple):
    """A period, and where the question names it."""

    period: Period
    start: int
    end: int
    bare: bool
    """No preposition leads it, so it may be part of a name: "the 2012 drought", "Agenda 2030"."""


def datings(question: str, *, compared: bool = False) -> Iterator[Dating]:
    """Yield the periods of a question. Where it compares, "between 2019 and 2023" is two periods.

    >>> [(str(each.period.since), str(each.period.until)) for each in datings("in 2021-23, od marca 2024 r.")]
    [('2021-01-01', '2023-12-31'), ('2024-03-01', 'None')]
    """
    for found in _PERIOD.finditer(question):
        try:
            periods = _periods(found, compared, question[: found.start()])
        except ValueError:  # Such as 2024-13-01, which is no date.
            continue
        bare = not any(found[lead] for lead in _LEADS)
        yield from (Dating(period, *found.span(), bare) for period in periods)


def vague_time(question: str) -> str:
    """Return words such as "last year", which mean no fixed dates in a pile of older documents."""
    return found[0] if (found := _VAGUE.search(question)) else ""


def hull(periods: Sequence[Period]) -> tuple[dt.date | None, dt.date | None]:
    """Return the first and last day of some periods. "Since 2019" and "before 2022" bound each other."""
    starts, ends = [each.since for each in periods], [each.until for each in periods]
    since, until = min(filter(None, starts), default=None), max(filter(None, ends), default=None)
    if since and until and since <= until and not any(map(all, zip(starts, ends, strict=True))):
        return since, until
    return since if all(starts) else None, until if all(ends) else None


def days_of(year: int, month: int | None = None, day: int | None = None) -> tuple[dt.date, dt.date]:
    """Return the first and last day of a year, a month or a day. Raises ``ValueError`` if there is none."""
    if month is None:
        return dt.date(year, 1, 1), dt.date(year, 12, 31)
    first = dt.date(year, month, 1 if day is None else day)
    return first, first.replace(day=day or calendar.monthrange(year, month)[1])


def _periods(found: re.Match[str], compared: bool, before: str) -> list[Period]:
    first, last = _days(found["first"])
    day, label = dt.timedelta(days=1), found["first"]
    if found["last"]:
        other = _days(found["last"])
        if compared and re.search(r"\s", found.string[found.end("first") : found.start("last")]):
            return [Period(label, first, last), Period(found["last"], *other)]
        first, last = min(first, other[0]), max(last, other[1])
    elif found["short"]:
        year, short = first.year, int(found["short"])
        later = year + (short - year) % 100
        # 2007-09 is three years, and 2023-09 is a month.
        first, last = (first, days_of(later)[1]) if year < later < year + 30 else days_of(year, short)
    elif found["after"]:
        earlier = re.search(r"(?:before and|przed i) $", before, re.IGNORECASE)
        both = [Period(f"before {label}", None, first - day)] if earlier else []
        return [*both, Period(found[0], last + day, None)]
    elif found["since"] or _ONWARD.match(found.string, found.end()):
        return [Period(found[0], first, None)]
    elif found["before"] or found["until"]:
        return [Period(found[0], None, first - day if found["before"] else last)]
    return [Period(found.string[found.start("first") : found.end()], first, last)]


def _days(date: str) -> tuple[dt.date, dt.date]:
    year, *rest = map(int, re.findall(rf"{_YEAR}|(?<=\d-)\d\d", date))
    if re.search(r"0s\b", date):
        return dt.date(year, 1, 1), dt.date(year + 9, 12, 31)
    months = [at for at, name in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{name})\b", date, re.IGNORECASE)]
    return days_of(year, *(rest or months))
