"""Excel workbooks. All sheets together are one document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.limits import MAX_UNPACKED_BYTES
from correlator.readers.numbers import StoredShare
from correlator.readers.office import opening
from correlator.readers.options import ReadOptions
from correlator.readers.tables.cells import cell_text
from correlator.readers.tables.network import Network
from correlator.readers.tables.reading import Table, add_tables, check_width, no_header, open_table

_LAST_ROW = 1_048_576
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def read_workbook(path: Path, options: ReadOptions) -> FileContents:
    """Read each sheet of links or objects, and name the others. A formula gives its saved value."""
    network = Network()
    tables: list[Table] = []
    unread: list[Sequence[str]] = []
    with opening(path, "Excel", MAX_UNPACKED_BYTES), path.open("rb") as file:
        sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
        for sheet in sheets:
            place = f"sheet {sheet.title!r}"
            if sheet.sheet_state != "visible":
                network.warnings.append(f"The {place} is hidden and was not read.")
            # Kumu's sheet of loops has labels, but they are not objects.
            elif sheet.title.lower() == "loops" and len(sheets) > 1:
                network.warnings.append(f"The {place} was not read: loops are found from the links.")
            elif isinstance(table := open_table(_rows(sheet), options), Table):
                tables.append(replace(_trimmed(table), place=place if len(sheets) > 1 else ""))
            elif any(table):
                unread.extend(table)
                network.warnings.append(f"The {place} has no header of links or objects and was not read.")
        if not tables:
            raise no_header(unread, options)
        add_tables(network, tables, options, ids_as_aliases=all(t.header.kind == "objects" for t in tables))
    described = "; ".join(f"{table.place} {table.header.described()}".strip() for table in tables)
    return network.reading(path.name, f"workbook: {described}")


def _rows(sheet: Any) -> Iterator[Sequence[str]]:
    """Yield each row's cells as text. A cell merged over several rows stands in each of them."""
    # Some programs declare a wrong size, and openpyxl would stop there.
    sheet.reset_dimensions()
    merges = _merges(sheet)
    carried: dict[int, tuple[int, str]] = {}
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            raise CorrelatorError(f"A sheet has more than Excel's {_LAST_ROW:,} rows. Save it as CSV.")
        filled = {index: _text(cell) for index, cell in enumerate(cells) if cell.value is not None}
        carried = {index: merge for index, merge in carried.items() if merge[0] >= number}
        carried |= {index: (last, filled[index]) for index, last in merges.get(number, ()) if index in filled}
        if filled:
            filled |= {index: text for index, (_, text) in carried.items()}
        check_width(width := max(filled, default=-1) + 1)
        yield [filled.get(index, "") for index in range(width)]


def _text(cell: Any) -> str:
    text = cell_text(cell.value)
    return StoredShare(text) if cell.data_type == "n" and "%" in cell.number_format else text


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """Return the column and last row of each merged cell, by its first row.

    openpyxl tells of merged cells only when it holds the whole sheet in memory, many times its size.
    """
    merges: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as source:
        for column, first, last in _MERGE.findall(source.read()):
            index = column_index_from_string(column.decode()) - 1
            merges.setdefault(int(first), []).append((index, int(last)))
    return merges


def _trimmed(table: Table) -> Table:
    """Leave out the remarks to the right of a table."""
    width = len(table.header.titles)
    return replace(table, rows=(row[:width] for row in table.rows))
