"""Excel workbooks. All sheets of links and objects together are one document.

A formula gives its saved value, and a merged cell counts for each of its rows. In a workbook that has links,
such as Causal Map's export, the texts that they were coded from are not read.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from correlator.model.documents import Document, FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.limits import MAX_UNPACKED_BYTES
from correlator.readers.numbers import StoredShare
from correlator.readers.office import opening
from correlator.readers.options import ReadOptions
from correlator.readers.tables.cells import cell_text
from correlator.readers.tables.kumu_sheets import sections
from correlator.readers.tables.network import Network
from correlator.readers.tables.reading import add_tables, check_width, no_header, open_table
from correlator.readers.tables.table import Table
from correlator.readers.tables.texts import read_texts

_LAST_ROW = 1_048_576
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def read_workbook(path: Path, options: ReadOptions) -> FileContents:
    """Read each sheet of links, objects or texts, and name the others. A formula gives its saved value."""
    network = Network()
    with opening(path, "Excel", MAX_UNPACKED_BYTES), path.open("rb") as file:
        sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
        if not sheets:
            raise CorrelatorError("It has no sheet, or is Strict Open XML. Save it as an Excel Workbook.")
        tables = _without_coded_texts(_tables(sheets, options, network.warnings), network.warnings)
        described = "; ".join(f"{table.place} {table.header.described()}".strip() for table in tables)
        texts = [table for table in tables if table.header.kind == "texts"]
        others = [table for table in tables if table.header.kind != "texts"]
        add_tables(network, others, options, ids_as_aliases=all(t.header.kind == "objects" for t in others))
        documents: list[Document] = []
        for table in texts:
            documents += _texts(
                path.name, table, options, network, {path.name, *(each.name for each in documents)}
            )
    if others:
        reading = network.reading(path.name, f"workbook: {described}")
        return replace(reading, documents=[*reading.documents, *documents])
    if not documents:
        raise CorrelatorError(network.warnings[-1])
    return FileContents(f"workbook: {described}", documents, network.skipped, network.warnings)


def _tables(sheets: Sequence[Any], options: ReadOptions, warnings: list[str]) -> list[Table]:
    tables: list[Table] = []
    unread: list[Sequence[str]] = []
    for sheet in sheets:
        place = f"sheet {sheet.title!r}"
        if reason := _passed_over(sheet, len(sheets)):
            warnings.append(f"The {place} {reason}.")
            continue
        for above, rows in sections(_rows(sheet)):
            if isinstance(table := open_table(rows, options), Table):
                header = replace(table.header, first_row=table.header.first_row + above)
                tables.append(replace(_trimmed(table), header=header, place=place if len(sheets) > 1 else ""))
            elif any(table):
                unread.extend(table)
                warnings.append(f"The {place} has no header of links, objects or texts and was not read.")
    if not tables:
        raise CorrelatorError(warnings[0]) if warnings and not unread else no_header(unread, options)
    return tables


def _passed_over(sheet: Any, sheets: int) -> str | None:
    if sheet.sheet_state != "visible":
        return "is hidden and was not read"
    if "(ignore)" in sheet.title.lower():
        return "is marked to be ignored and was not read"
    # Kumu's sheet of loops has labels, but they are not objects.
    if sheet.title.lower() == "loops" and sheets > 1:
        return "was not read: loops are found from the links"
    return None


def _without_coded_texts(tables: list[Table], warnings: list[str]) -> list[Table]:
    """Beside links, a sheet of texts is what they were coded from, or a note. Reading it would count them twice."""
    if not any(table.header.kind == "links" for table in tables):
        return tables
    warnings.extend(
        f"The texts on {table.place} were not read, since the workbook has links. Save them in a file of their own."
        for table in tables
        if table.header.kind == "texts"
    )
    return [table for table in tables if table.header.kind != "texts"]


def _texts(
    name: str, table: Table, options: ReadOptions, network: Network, taken: set[str]
) -> list[Document]:
    """Return one sheet's documents. A sheet with none costs a warning, for the others may have some."""
    sheet = table.place.removeprefix("sheet ").strip("'\"")
    try:
        reading = read_texts(f"{name}#{sheet}" if sheet else name, table, options)
    except CorrelatorError as error:
        network.warnings.append(f"On {table.place}: {error}" if sheet else str(error))
        return []
    network.warnings.extend(reading.warnings)
    for row in reading.skipped_rows:
        network.skip(row.row, row.reason, table.place)
    return [
        replace(each, name=f"{sheet}#{each.name}") if each.name in taken else each
        for each in reading.documents
    ]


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
