"""Excel workbooks. All sheets together are one document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from correlator.model.documents import Reading
from correlator.model.errors import CorrelatorError
from correlator.readers.graphs import cell_text
from correlator.readers.network import Network
from correlator.readers.office import opening
from correlator.readers.options import ReadOptions
from correlator.readers.tables import Table, add_tables, check_width, no_header, open_table

_LAST_ROW = 1_048_576


def read_workbook(path: Path, options: ReadOptions) -> Reading:
    """Read each sheet of links or objects, and name the others. A formula gives its saved value."""
    network = Network()
    tables: list[Table] = []
    unread: list[Sequence[str]] = []
    with opening(path, "Excel"), path.open("rb") as file:
        sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
        for sheet in sheets:
            place = f"sheet {sheet.title!r}"
            if sheet.sheet_state != "visible":
                network.warnings.append(f"The {place} is hidden and was not read.")
            # Kumu's sheet of loops has labels, but they are not objects.
            elif sheet.title.lower() == "loops" and len(sheets) > 1:
                network.warnings.append(f"The {place} was not read: loops are found from the links.")
            elif isinstance(table := open_table(_rows(sheet), options), Table):
                tables.append(replace(table, place=place if len(sheets) > 1 else ""))
            elif any(table):
                unread.extend(table)
                network.warnings.append(f"The {place} has no header of links or objects and was not read.")
        if not tables:
            raise no_header(unread, options)
        add_tables(network, tables, options, ids_as_aliases=all(t.header.kind == "objects" for t in tables))
    described = "; ".join(f"{table.place} {table.header.described()}".strip() for table in tables)
    return network.reading(path.name, f"workbook: {described}")


def _rows(sheet: Any) -> Iterator[Sequence[str]]:
    # Some programs declare a wrong size, and openpyxl would stop there.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _LAST_ROW:
            raise CorrelatorError(f"A sheet has more than Excel's {_LAST_ROW:,} rows. Save it as CSV.")
        check_width(len(values) if any(values[-1:]) else 0)
        row = [cell_text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        yield row
