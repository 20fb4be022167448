"""Tables of events: GDELT's files, which have no header, its codes, and dates spread over three columns.

ACLED's links run from ``actor1`` to ``actor2``, with ``sub_event_type`` as the relation and ``notes`` as the
quote. GDELT's take their relation from the CAMEO class of ``EventCode``, their sign from ``GoldsteinScale``
and their quote from ``SOURCEURL``. An event with one actor is listed as skipped.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from correlator.readers.dates import read_date
from correlator.readers.tables.headers import Header
from correlator.readers.tables.network import plain_id
from correlator.readers.tables.table import Row, Table
from correlator.readers.words import data_file, keyword

_GDELT_WIDTHS = (57, 58, 61)
_GDELT = {
    "date": (1, "SQLDATE"),
    "source": (6, "Actor1Name"),
    "target": (16, "Actor2Name"),
    "sign": (30, "GoldsteinScale"),
}
_GDELT_CODE = 26
_CODE_TITLES = ("event code", "eventcode", "event base code", "event root code", "cameo code", "cameo")
_CAMEO_SHOWN_BY = ("goldstein", "cameo", "sqldate", "actor1name")
_YEAR, _MONTH, _DAY = ("year", "rok"), ("month", "miesiąc"), ("day", "dzień")
_SHORTEST_DAY = 8


def gdelt_header(head: Sequence[Row]) -> Header | None:
    """Recognise GDELT's events by their width, and by the day, month and year that open each row.

    One that has a header is read by that.
    """
    first_row, row = next(((at, row) for at, row in enumerate(head) if _is_gdelt(row)), (0, ()))
    if not row or any(sum(map(bool, above)) > len(row) / 2 for above in head[:first_row]):
        return None
    link = max(width for width in _GDELT_WIDTHS if width <= len(row)) - 1
    columns = _GDELT | ({"quote": (link, "SOURCEURL")} if link >= _GDELT_WIDTHS[0] else {})
    titles = dict(columns.values()) | {_GDELT_CODE: "EventCode"}
    fields = {field: at for field, (at, _) in columns.items()}
    return Header(
        "links", fields, [titles.get(at, "") for at in range(len(row))], first_row, form="GDELT events"
    )


def _is_gdelt(row: Row) -> bool:
    if not _GDELT_WIDTHS[0] <= len(row) <= _GDELT_WIDTHS[-1] + 1:
        return False
    day, month, year = (plain_id(cell).strip() for cell in row[1:4])
    return len(day) == _SHORTEST_DAY and day.isdecimal() and (month, year) == (day[:6], day[:4])


def with_named_events(table: Table) -> Table:
    """Name the events that have only a CAMEO code."""
    header = table.header
    others = {keyword(title): at for title, at in header.others().items()}
    title = next((title for title in _CODE_TITLES if title in others), None)
    # Other schemes number their events too.
    is_cameo = any(word in keyword(each) for each in header.titles for word in _CAMEO_SHOWN_BY)
    if title is None or not is_cameo or "relation" in header.fields:
        return table
    at = others[title]
    return _rewritten(table, at, lambda row: _event(row[at], "root" in title)).with_fields(relation=at)


def with_whole_dates(table: Table) -> Table:
    """Date a row by more than its year, if another column has the date, or the month and the day."""
    header = table.header
    year = header.fields.get("date")
    if year is None or keyword(header.titles[year]) not in _YEAR:
        return table
    others = {keyword(title): at for title, at in header.others().items()}
    years = [cell.strip() for cell in table.sample_of(year)]
    for at in others.values():
        if years and _years_of_days(table.sample_of(at)) == years:
            return table.with_fields(date=at)
    month, day = (
        next((others[title] for title in titles if title in others), None) for titles in (_MONTH, _DAY)
    )
    if month is None:
        return table
    columns = [year, month] if day is None else [year, month, day]
    return _rewritten(table, year, lambda row: _date([row[at] for at in columns if at < len(row)]))


def _years_of_days(cells: list[str]) -> list[str]:
    try:
        return [str(read_date(cell, "dmy").year) for cell in cells if len(cell) >= _SHORTEST_DAY]
    except ValueError:
        return []


def _rewritten(table: Table, column: int, cell: Callable[[Row], str]) -> Table:
    titles = list(table.header.titles)
    rows = (
        [*row[:column], cell(row), *row[column + 1 :]] if len(row) > column and list(row) != titles else row
        for row in table.rows
    )
    return replace(table, rows=rows)


def _event(code: str, is_root: bool) -> str:
    """Return the name of a code's class. A spreadsheet may have dropped its leading zero.

    >>> [_event(code, False) for code in ("163", "042", "42", "1014", "311")]
    ['reduce relations', 'consult', 'consult', 'demand', 'express intent to cooperate']
    """
    code, names = plain_id(code).strip(), data_file("events")["cameo"]
    if is_root:
        return str(names.get(code.zfill(2), ""))
    return str(names.get(code.zfill(3)[:2]) or names.get(f"0{code[:1]}", ""))


def _date(parts: list[str]) -> str:
    """An unknown month or day is written 0, or left empty."""
    year, month, day, *_ = [part.strip() if part.strip(" 0") else "" for part in (*parts, "", "")]
    return " ".join((year, month, day)).strip() if year and month else year
