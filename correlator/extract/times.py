"""A statement's own time, and whether it is a forecast. Each language's wording is in its ``times.toml``.

A month with no year is the latest such month, unless it lies within two months of the document's date: that
is the report's own period. A time that is only compared with ("than in 2008") or started from ("since 2008")
dates nothing. A forecast has its document's date.
"""

import calendar
import datetime as dt
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from correlator.extract.lexicons import load_lexicon
from correlator.extract.spans import Span
from correlator.language.words.languages import LANGUAGES, language_of

_CURRENT_MONTHS = 2
"""A month this recent, named without its year, is the period that a report covers: it keeps the report's date."""
_DAY = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)?\b")
_MONTHS_IN = {"month": 1, "miesi": 1, "decade": 120}


class _Wording(NamedTuple):
    dated: list[re.Pattern[str]]
    months: list[re.Pattern[str]]
    parts: dict[re.Pattern[str], int]
    counts: Mapping[str, int]
    comparisons: re.Pattern[str]
    starting_points: re.Pattern[str]
    clause_breaks: re.Pattern[str]
    forecasts: re.Pattern[str]
    by_year: re.Pattern[str]


@cache
def _wording(language: str) -> _Wording:
    lists = load_lexicon(language, "times")
    pieces = {
        "PART": "|".join([*lists["months"], *lists["parts"], lists["fillers"]]),
        "MONTH": "|".join(lists["months"]),
        "COUNT": "|".join([r"\d{1,3}", *map(re.escape, lists["counts"])]),
        "YEAR": r"(?:1[6-9]|20)\d\d",
    }
    return _Wording(
        [
            re.compile(re.sub("|".join(pieces), lambda name: f"(?:{pieces[name[0]]})", each))
            for each in lists["dated"]
        ],
        [re.compile(rf"\b(?:{each})(?!\w)") for each in lists["months"]],
        {re.compile(rf"\b(?:{each})(?!\w)"): month for each, month in lists["parts"].items()},
        lists["counts"],
        re.compile(lists["comparisons"]),
        re.compile(lists["starting_points"]),
        re.compile(lists["clause_breaks"]),
        re.compile("|".join(lists["forecasts"])),
        re.compile(lists["by_year"]),
    )


@lru_cache(maxsize=64)
def own_date(sentence: str, language: str, written: dt.date | None) -> dt.date | None:
    """Return the first day of the latest time that a sentence stands in, if that is before its document's.

    >>> own_date("In December 2024 the strike cut output.", "en", dt.date(2025, 1, 10))
    datetime.date(2024, 12, 1)
    >>> own_date("10 lat temu kryzys obniżył eksport.", "pl", dt.date(2024, 5, 1))
    datetime.date(2014, 1, 1)
    >>> own_date("Sales were lower than in 2008 due to rain.", "en", dt.date(2020, 5, 1)) is None
    True
    """
    if language not in LANGUAGES:
        return None
    wording, text, periods, taken = _wording(language), sentence.lower(), [], list[tuple[int, int]]()
    for pattern in wording.dated:
        for found in pattern.finditer(text):
            if any(start < found.end() and found.start() < end for start, end in taken):
                continue
            taken.append(found.span())
            if not _is_compared(found, wording) and (period := _period(found, wording, written)):
                periods.append(period)
    if not periods or max(last for _, last in periods) >= (written or dt.date.today()):
        return None
    return max(periods, key=lambda period: (period[0].year, period[0]))[0]


def _is_compared(found: re.Match[str], wording: _Wording) -> bool:
    before = found.string[max(0, found.start() - 40) : found.start()]
    is_bare = "ago" in found.re.groupindex and found.start("ago") == found.start()
    return bool(wording.comparisons.search(before) or (is_bare and wording.starting_points.search(before)))


def _period(
    found: re.Match[str], wording: _Wording, written: dt.date | None
) -> tuple[dt.date, dt.date] | None:
    """Return the first and the last day of a time."""
    said = found.groupdict()
    part = said.get("part") or ""
    named = {at.start(): number for number, each in enumerate(wording.months, 1) if (at := each.search(part))}
    month = (
        named[max(named)]
        if named
        else next((at for each, at in wording.parts.items() if each.search(part)), 0)
    )
    if said.get("year"):
        year = int(said["year"])
    elif written is None:
        return None
    elif ago := said.get("ago"):
        step = _MONTHS_IN.get(said.get("unit") or "", 12)
        year, earlier = divmod(
            12 * written.year + written.month - 1 - step * (wording.counts.get(ago) or int(ago)), 12
        )
        month = earlier + 1 if step == 1 else month
    elif (written.month - month) % 12 <= _CURRENT_MONTHS or (month - written.month) % 12 <= _CURRENT_MONTHS:
        return written, written  # A month just ahead is likelier a plan than last year's.
    else:
        year = written.year - (month > written.month)
    if year < dt.MINYEAR:
        return None
    if not month:
        return dt.date(year, 1, 1), dt.date(year, 12, 31)
    length, day = calendar.monthrange(year, month)[1], _DAY.search(part)
    if named and day and 1 <= int(day[1]) <= length:
        return (dt.date(year, month, int(day[1])),) * 2
    return dt.date(year, month, 1), dt.date(year, month, length)


def is_forecast(sentence: str, effect: Span | None, language: str, written: dt.date | None) -> bool:
    """Whether a sentence expects an effect, rather than reports it. Only the effect's own clause counts.

    >>> text = "Drought cut the harvest, which will raise prices."
    >>> [is_forecast(text, effect, "en", None) for effect in (Span(16, 23), Span(42, 48))]
    [False, True]
    """
    if language not in LANGUAGES:
        return False
    wording, clause = _wording(language), sentence.lower()
    if effect:
        breaks = [found.end() for found in wording.clause_breaks.finditer(clause)]
        start = max((at for at in breaks if at <= effect.start), default=0)
        clause = clause[start : min((at for at in breaks if at >= effect.end), default=len(clause))]
    years = [int(found["year"]) for found in wording.by_year.finditer(clause)]
    return bool(
        wording.forecasts.search(clause)
        or (written and max(years, default=0) > written.year)
        or any(map(language_of(language).is_future, re.findall(r"\w{4,}", clause)))
    )
