"""A listing as a CSV file or an Excel workbook."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from correlator.model.errors import CorrelatorError
from correlator.model.listings import Listing
from correlator.render.export_csv import csv_text
from correlator.render.export_records import (
    LINK_HEADERS,
    OBJECT_HEADERS,
    Record,
    headers,
    link_records,
    object_records,
    xml_safe,
)

_ENDS = ("source", "target")
_EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767
_WIDTHS = {"id": 28, "name": 28, "source": 28, "target": 28, "quote": 70, "document": 28, "aliases": 28}


def as_csv(listing: Listing) -> bytes:
    """Return a row for each link, with what is known of its ends under ``source_type`` and the like."""
    objects = {record["id"]: record for record in object_records(listing)}
    for record in objects.values():
        if record["id"] == record["name"]:
            del record["id"]
    known = [header for header in headers(objects.values()) if header != "name"]
    # Named in this order, no attribute can be mistaken for a field that the file leaves out.
    described = headers([dict.fromkeys(known)], OBJECT_HEADERS[2:]) if set(known) - {"id"} else known

    def rows() -> Iterator[Record]:
        for row in _link_rows(listing):
            for end in _ENDS:
                item = objects[row[end]]
                row |= {f"{end}_{key}": value for key, value in item.items()} | {end: item["name"]}
            yield row

    header = [*_link_headers(listing), *(f"{end}_{key}" for end in _ENDS for key in described)]
    # Without the mark, Excel on Windows garbles every letter beyond ASCII. With no such letter, none is due.
    text = csv_text(rows(), header)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def as_workbook(listing: Listing) -> bytes:
    """Return a sheet of links and a sheet of objects."""
    from openpyxl import Workbook

    if max(len(listing.links), len(listing.objects)) >= _EXCEL_ROWS:
        raise CorrelatorError(
            f"A sheet holds {_EXCEL_ROWS:,} rows, too few. Export to CSV, or narrow the scope."
        )
    workbook = Workbook(write_only=True)
    objects = object_records(listing)
    _fill(workbook.create_sheet("links"), _link_headers(listing), _link_rows(listing))
    _fill(workbook.create_sheet("objects"), headers(objects, OBJECT_HEADERS), objects)
    workbook.save(out := io.BytesIO())
    return out.getvalue()


def _link_headers(listing: Listing) -> list[str]:
    ranked = any(link.potential for link in listing.links)
    read = any(link.read_from_text for link in listing.links)
    return [
        *LINK_HEADERS,
        *["potential"] * ranked,
        *["read_from_text"] * read,
        *["coverage"] * bool(listing.coverage),
    ]


def _link_rows(listing: Listing) -> Iterator[Record]:
    for index, record in enumerate(link_records(listing)):
        yield record | {"coverage": " ".join(listing.coverage)} if index == 0 else record


def _fill(sheet: Any, header: Sequence[str], records: Iterable[Record]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = xml_safe(value)[:_EXCEL_CELL]
        if not text.startswith(("=", "+", "-", "@", "#")):
            return text
        # Typed as text, and marked so that it stays text when someone edits it.
        guarded = WriteOnlyCell(sheet, text)
        guarded.data_type, guarded.quotePrefix = "s", True
        return guarded

    sheet.freeze_panes = "A2"
    for number, title in enumerate(header, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(title, 12)
    for row in chain([header], (map(record.get, header) for record in records)):
        sheet.append([cell(value) for value in row])
