"""The dates, versions, categories and exclusions in a question, and the passages that meet them.

A passage meets a version if it names that one or none, and a category if its document has that category or
``department``. One that names something excluded is kept only where no other passage is evidence.
"""

import datetime as dt
import re
from collections.abc import Collection

from psycopg import sql

from correlator.model.packs import Constraints
from correlator.model.text import fold
from correlator.retrieval.corpus import Selection
from correlator.retrieval.passages import Passage
from correlator.retrieval.terms import question_terms, stem, stems, words
from correlator.retrieval.versions import Version, asked_versions, is_other_version
from correlator.store.transaction import id_array

_MONTHS = (
    *("jan|stycz", "feb|lut", "mar", "apr|kwie", "may|maj", "jun|czerw"),
    *("jul|lip", "aug|sierp", "sep|wrze", "oct|pa[zź]dz", "nov|listop", "dec|grud"),
)
_MONTH = (
    r"january|february|march|april|may|june|july|august|september|october|november|december|"
    r"(?:stycz|lut|marc|kwiet|czerw|lip|sierp|wrze|pa[zź]dz|listop|grud)\w+|maj[aue]m?"
)
_DATE = rf"(?:(?:{_MONTH})\s+|roku\s+)?(?:19|20)\d\d(?:-\d\d(?:-\d\d)?)?\b"
_RANGE = re.compile(
    rf"\b(?:between|from|in|mi[eę]dzy|od|w latach)\s+({_DATE})"
    rf"(?:\s+(?:and|to|until|through|a|i|do)\s+|\s*[–-]\s*)({_DATE})",
    re.IGNORECASE,
)
_BOUND = re.compile(
    rf"\b(?:(?P<within>in|during|we?)|(?P<since>since|od)|(?P<after>after|po)|(?P<before>before|przed)|"
    rf"(?P<until>until|as of|up to|do))\s+(?P<date>{_DATE})",
    re.IGNORECASE,
)
_EXCLUSION = re.compile(
    r",?\s*\b(?:except(?: for)?|excluding|but not|other than|apart from|not counting|z wyj[aą]tkiem|"
    r"z wy[lł][aą]czeniem|opr[oó]cz|ale nie|pomijaj[aą]c)\s+([^,;?!]{1,80}?)\s*(?:[,;]|(?=[?!]|\.?$))",
    re.IGNORECASE,
)
_GROUPING = re.compile(r"categor(?:y|ies)|departments?|kategori\w+|dzia[lł](?:u|e|em)?|departamen\w+")


def read_constraints(question: str, language: str | None, categories: Collection[str]) -> Constraints:
    """Return a question's constraints. A category counts only if it is among those in scope.

    >>> found = read_constraints("Which fuels rose in March 2022, except coal?", "en", [])
    >>> str(found.date_from), str(found.date_to), found.exclusions
    ('2022-03-01', '2022-03-31', ['coal'])
    """
    excluded = [
        name for found in _EXCLUSION.findall(question) for name in re.split(r" (?:and|or|i|oraz|lub) ", found)
    ]
    question = without_exclusions(question)
    return Constraints(
        *_dates(question, language),
        versions=list(map(str, asked_versions(question))),
        categories=sorted(name for name in categories if _names_category(question, name, language)),
        exclusions=[name for name in excluded if stems(name, language)],
    )


def without_exclusions(question: str) -> str:
    """Return the question to search for. The name of what is unwanted would only attract it."""
    return _EXCLUSION.sub(" ", question).strip(" ") if words(_EXCLUSION.sub("", question)) else question


def mentions_grouping(question: str) -> bool:
    """Whether a question speaks of a category or a department, so that their names are worth fetching."""
    return any(map(_GROUPING.fullmatch, words(question)))


def categories_in(selection: Selection) -> list[str]:
    """Return the categories and departments of the documents in scope."""
    rows = selection.tx.rows(
        "SELECT DISTINCT name FROM (SELECT unnest(ARRAY[category, metadata ->> 'department']) AS name "
        "FROM documents WHERE id = ANY (%s::bigint[])) AS names WHERE name IS NOT NULL",
        [id_array(selection.corpus.document_ids[selection.documents].tolist())],
    )
    return [row.name for row in rows]


def narrowed(selection: Selection, constraints: Constraints) -> Selection:
    """Apply dates and categories before retrieval, so that they cost no hits."""
    rows = selection.rows
    if constraints.categories:
        named = sql.SQL("ARRAY[category, metadata ->> 'department'] && %(names)s::text[]")
        rows = rows & selection.rows_where(named, {"names": constraints.categories})
    if constraints.date_from or constraints.date_to:
        dated = sql.SQL("date IS NULL OR date <@ daterange(%(first)s::date, %(last)s::date, '[]')")
        timely = selection.rows_where(dated, {"first": constraints.date_from, "last": constraints.date_to})
        for year in question_terms(" ".join(_years(constraints)), "en", ["en"]):
            timely[selection.corpus.postings.rows_with(year)] = True
        rows = rows & timely
    return selection.only(rows)


def meets(passage: Passage, constraints: Constraints) -> bool:
    """Whether a passage meets the dates, categories and versions.

    An undated passage meets any dates, and so does one that names a year asked about.
    """
    groupings = (passage.category, passage.metadata.get("department"))
    if constraints.categories and not any(name in groupings for name in constraints.categories):
        return False
    first, last = constraints.date_from or dt.date.min, constraints.date_to or dt.date.max
    if (
        passage.date
        and not first <= passage.date <= last
        and _years(constraints).isdisjoint(words(passage.titled))
    ):
        return False
    return not is_other_version(passage.titled, list(map(Version.parse, constraints.versions)))


def names_excluded(text: str, language: str | None, constraints: Constraints) -> bool:
    """Whether a text names something that the question rules out."""
    held = set(stems(text, language)) if constraints.exclusions else set()
    return any(held.issuperset(stems(name, language) or [""]) for name in constraints.exclusions)


def _years(constraints: Constraints) -> set[str]:
    first, last = constraints.date_from, constraints.date_to
    if first and last:
        return set(map(str, range(first.year, last.year + 1)))
    return {str(day.year) for day in (first, last) if day}


def _names_category(question: str, name: str, language: str | None) -> bool:
    asked, wanted = words(question), [stem(word, language) for word in words(name)]
    sides = (
        side
        for place, word in enumerate(asked)
        if _GROUPING.fullmatch(word)
        for side in (asked[max(0, place - len(wanted)) : place], asked[place + 1 : place + 1 + len(wanted)])
    )
    return bool(wanted) and any([stem(word, language) for word in side] == wanted for side in sides)


def _dates(question: str, language: str | None) -> tuple[dt.date | None, dt.date | None]:
    day = dt.timedelta(days=1)
    try:
        if found := _RANGE.search(question):
            ends = [*_period(found[1]), *_period(found[2])]
            return min(ends), max(ends)
        english = language == "en"  # In which "do" is no preposition.
        bounds = [found for found in _BOUND.finditer(question) if not (english and found["until"] == "do")]
        if any(found["within"] for found in bounds):
            # "In 2008 and 2020" compares two times, and needs evidence from both.
            ends = [end for date in re.findall(_DATE, question, re.IGNORECASE) for end in _period(date)]
            return min(ends), max(ends)
        first = last = None
        for found in bounds:
            start, end = _period(found["date"])
            first = start if found["since"] else end + day if found["after"] else first
            last = end if found["until"] else start - day if found["before"] else last
    except ValueError:  # Such as 2024-13, which is no date.
        return None, None
    return (None, None) if first and last and first > last else (first, last)


def _period(text: str) -> tuple[dt.date, dt.date]:
    """Return the first and last day of a year, a month or a day."""
    year, *rest = map(int, re.findall(r"\d+", text))
    rest = rest or [number for number, name in enumerate(_MONTHS, 1) if re.match(name, fold(text))]
    if not rest:
        return dt.date(year, 1, 1), dt.date(year, 12, 31)
    if len(rest) == 2:
        return dt.date(year, *rest), dt.date(year, *rest)
    first = dt.date(year, rest[0], 1)
    return first, (first + dt.timedelta(days=31)).replace(day=1) - dt.timedelta(days=1)
