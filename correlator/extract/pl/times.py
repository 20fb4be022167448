"""A sentence's own time, where that is earlier than its document's."""

import datetime as dt
import re

_YEARS_AGO = {
    re.compile(
        r"\bw (?:ubiegłym|zeszłym|poprzednim|minionym) roku|\bw roku (?:ubiegłym|poprzednim)|\brok temu"
    ): 1,
    re.compile(
        r"\bw (?:ubiegłych|poprzednich|minionych) latach|\bw latach (?:ubiegłych|poprzednich|minionych)"
    ): 2,
    re.compile(r"\bw przeszłości|\bprzed laty|\bdawniej\b|\bniegdyś|\b(?:kilka|parę|wiele) lat temu"): 3,
}
_COUNTS = {
    "dwa": 2,
    "trzy": 3,
    "cztery": 4,
    "pięć": 5,
    "sześć": 6,
    "siedem": 7,
    "osiem": 8,
    "dziewięć": 9,
    "dziesięć": 10,
    "piętnaście": 15,
    "dwadzieścia": 20,
    "trzydzieści": 30,
}
_COUNTED_AGO = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_COUNTS)}) lata? temu")
_MONTH = (
    r"(?:styczniu|lutym|marcu|kwietniu|maju|czerwcu|lipcu|sierpniu|wrześniu|październiku|listopadzie|grudniu)"
)
# "W 2008 r." is a time, but "ustawa z 2008 r." and "od 2008 r." are not.
_YEAR = re.compile(
    rf"\bwe? (?:roku |{_MONTH} |(?:\w+ )?(?:kwartale|połowie|półroczu) |latach \d{{4}} ?[-–] ?)?((?:19|20)\d\d)\b"
)
_COMPARISON = re.compile(r"(?:niż|jak) $")


def own_date(sentence: str, published: dt.date | None) -> dt.date | None:
    """Return the first day of the latest past year that a sentence places itself in.

    >>> own_date("W 2008 r. kryzys obniżył eksport.", dt.date(2024, 5, 1))
    datetime.date(2008, 1, 1)
    >>> own_date("10 lat temu kryzys obniżył eksport.", dt.date(2024, 5, 1))
    datetime.date(2014, 1, 1)
    >>> own_date("Ustawa z 2008 r. obniża podatki.", dt.date(2024, 5, 1))
    """
    text = sentence.lower()
    if published is None:  # With no date to compare it with, a year may be a forecast.
        return None
    years = [int(found[1]) for found in _YEAR.finditer(text) if not _is_compared(text, found)]
    for phrase, ago in _YEARS_AGO.items():
        years += [published.year - ago for found in phrase.finditer(text) if not _is_compared(text, found)]
    for found in _COUNTED_AGO.finditer(text):
        if not _is_compared(text, found):
            years.append(published.year - (_COUNTS.get(found[1]) or int(found[1])))
    return dt.date(max(years), 1, 1) if years and 0 < max(years) < published.year else None


def _is_compared(text: str, found: re.Match[str]) -> bool:
    return bool(_COMPARISON.search(text, 0, found.start()))
