"""What Kumu's spreadsheets allow: several targets in one cell, and several tables on one sheet."""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from correlator.model.text import fold, tidy
from correlator.readers.options import ReadOptions
from correlator.readers.tables.headers import find_header
from correlator.readers.tables.network import Network
from correlator.readers.tables.table import Row, Table
from correlator.readers.words import keyword

_FIRST_TITLES = ("label", "from", "id")


def with_one_target_a_row(table: Table, network: Network) -> Table:
    """Split ``Harvest|Floods`` under "To", unless the file has an object of that very name."""
    column = table.header.fields["target"]
    if keyword(table.header.titles[column]) != "to" or "target_id" in table.header.fields:
        return table
    numbers = array("I")

    def rows() -> Iterator[Row]:
        for number, row in enumerate(table.rows, table.header.first_row + 1):
            cell = row[column] if column < len(row) else ""
            if "|" not in cell or fold(cell) in network.objects or tidy(cell) in network.ids:
                numbers.append(number)
                yield row
                continue
            for target in dict.fromkeys(filter(None, map(tidy, cell.split("|")))) or [""]:
                numbers.append(number)
                yield [*row[:column], target, *row[column + 1 :]]

    return replace(table, rows=rows(), row_numbers=numbers)


def sections(rows: Iterator[Row]) -> Iterator[tuple[int, Iterator[Row]]]:
    """Yield a sheet's tables, each with the count of rows above it. Two empty rows and a header open one."""
    first = next(rows, ())
    if not _opens_table(first):
        yield 0, chain([first], rows)
        return
    every = [first, *rows]
    starts = [
        at
        for at in range(2, len(every))
        if not any(every[at - 1]) and not any(every[at - 2]) and _opens_table(every[at])
    ]
    for start, end in zip([0, *starts], [*starts, len(every)], strict=True):
        yield start, iter(every[start:end])


def _opens_table(row: Row) -> bool:
    return bool(row) and keyword(row[0]) in _FIRST_TITLES and find_header([row], ReadOptions()) is not None
