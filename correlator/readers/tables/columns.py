"""A table held by column, so that each distinct cell is stored once and parsed once."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import TypeVar

from correlator.model.errors import CorrelatorError
from correlator.readers.dates import AmbiguousDateError, date_order, read_date
from correlator.readers.numbers import StoredShare, decimal_mark, read_number
from correlator.readers.options import ReadOptions
from correlator.readers.tables.column import Cell, Column
from correlator.readers.tables.network import BadCellError
from correlator.readers.tables.table import Table
from correlator.readers.words import is_blank, keyword, word_table

T = TypeVar("T")

_BLOCK = 500


class Columns:
    """The rows below a header, in the columns that will be used."""

    def __init__(self, table: Table, wanted: Iterable[int]) -> None:
        header = self.header = table.header
        self.place = table.place
        self._row_numbers = table.row_numbers
        self.size = 0
        self.faults: dict[int, str] = {}
        """Why a row cannot be used, by its index. The reason is empty for an empty row."""
        self.warnings: list[str] = []
        self.usual_decimal = table.usual_decimal
        varying = {header.fields.get(field) for field in ("strength", "confidence", "quote")}
        self._columns: dict[int, Column[str]] = {index: Column(index in varying) for index in wanted}
        remaining = iter(table.rows)
        while block := list(islice(remaining, _BLOCK)):
            self._add(block)

    def row_number(self, index: int) -> int:
        """Return a row's number as a spreadsheet shows it."""
        return self.row_numbers()[index]

    def row_numbers(self) -> Sequence[int]:
        """Return the numbers of all rows."""
        return self._row_numbers or range(self.header.first_row + 1, self.header.first_row + 1 + self.size)

    def at(self, column: int | None) -> list[str]:
        """Return a column's cells. A column that the table lacks is empty."""
        if column is None:
            return [""] * self.size
        return self._columns[column].spread(list(self._columns[column].stored()))

    def cells(self, field: str) -> list[str]:
        """Return a field's cells."""
        return self.at(self.header.fields.get(field))

    def distinct(self, *fields: str) -> Iterable[str]:
        """Return every different cell of some fields, at least once."""
        found = self.header.fields
        return chain.from_iterable(self._columns[found[field]].stored() for field in fields if field in found)

    def parsed(self, field: str, parse: Callable[[str], T]) -> list[T | None]:
        """Return a field's values. A cell for which ``parse`` raises ``BadCellError`` faults its rows."""
        if field not in self.header.fields:
            return [None] * self.size
        return self._parsed(self._columns[self.header.fields[field]], parse)

    def _measured(self, field: str, parse: Callable[[str], T]) -> list[T | None]:
        """Like ``parsed``, but a column such as "Value" or "Data" with no cell of the kind is another thing."""
        title = self.header.titles[self.header.fields[field]] if field in self.header.fields else field
        if self.header.kind == "objects" or keyword(title) == field:
            return self.parsed(field, parse)
        failed = False
        for cell in self.distinct(field):
            try:
                if parse(cell) is not None:
                    return self.parsed(field, parse)
            except BadCellError:
                failed = True
            except AmbiguousDateError:
                return self.parsed(field, parse)
        if failed:
            self.warnings.append(f"The column {title!r} holds no {field} that can be read, and was not used.")
        return [None] * self.size

    def parsed_together(self, fields: Sequence[str], parse: Callable[[tuple[str, ...]], T]) -> list[T | None]:
        """Return one value for each row from the cells of several fields."""
        present = [field for field in fields if field in self.header.fields]
        column: Column[tuple[str, ...]] = Column()
        column.extend(zip(*map(self.cells, present), strict=True) if present else [()] * self.size)

        def parse_present(cells: tuple[str, ...]) -> T:
            given = dict(zip(present, cells, strict=True))
            return parse(tuple(given.get(field, "") for field in fields))

        return self._parsed(column, parse_present)

    def _parsed(self, column: Column[Cell], parse: Callable[[Cell], T]) -> list[T | None]:
        values: list[T | None] = []
        bad: dict[int, str] = {}
        for cell in column.stored():
            try:
                values.append(parse(cell))
            except BadCellError as error:
                bad[len(values)] = str(error)
                values.append(None)
            except AmbiguousDateError as error:
                row = self.row_number(column.codes.index(len(values)))
                raise CorrelatorError(f"Row {row}{self.place and ' of ' + self.place}: {error}") from None
        if bad:
            for index, code in enumerate(column.codes):
                if code in bad:
                    self.faults.setdefault(index, bad[code])
        return column.spread(values)

    def numbers(self, fields: Sequence[str], options: ReadOptions) -> list[list[float | None]]:
        """Return some fields as numbers, all with one decimal mark."""
        mark = decimal_mark(self.distinct(*fields), options.decimal, self.usual_decimal)
        return [self._measured(field, self._number_parser(field, mark)) for field in fields]

    def dates(self, fields: Sequence[str], options: ReadOptions) -> list[list[dt.date | None]]:
        """Return some fields as dates, all in one order of day and month."""
        order = date_order(self.distinct(*fields), options.date_order)

        def parse(cell: str) -> dt.date | None:
            try:
                return read_date(cell, order)
            except ValueError:
                if is_blank(cell):
                    return None
                raise BadCellError(f"{shown(cell)} is not a date") from None

        return [self._measured(field, parse) for field in fields]

    def _number_parser(self, field: str, mark: str) -> Callable[[str], float | None]:
        column = self.header.fields.get(field)
        percent = column is not None and "%" in self.header.titles[column]
        levels = word_table("levels")

        def parse(cell: str) -> float | None:
            try:
                number = read_number(cell, mark)
            except ValueError:
                if is_blank(cell):
                    return None
                if level := levels.get(keyword(cell)):
                    return float(level)
                raise BadCellError(f"the {field} {shown(cell)} is not a number") from None
            return (
                number / 100 if percent and "%" not in cell and not isinstance(cell, StoredShare) else number
            )

        return parse

    def _add(self, block: list[Sequence[str]]) -> None:
        width = len(self.header.titles)
        first = min(self.header.fields.values())
        title = self.header.titles[first]
        for offset, row in enumerate(block):
            if len(row) != width or (cell := row[first]) == title or not cell.strip():
                block[offset] = self._mended(row, self.size + offset)
        for index, column in self._columns.items():
            column.extend(map(itemgetter(index), block))
        self.size += len(block)

    def _mended(self, row: Sequence[str], index: int) -> Sequence[str]:
        titles = self.header.titles
        if not "".join(row).strip():
            self.faults[index] = ""
        elif "".join(row[len(titles) :]).strip():
            self.faults[index] = (
                f"it has {len(row)} cells and the header has {len(titles)}: "
                "put quotes around a value that holds the separator"
            )
        elif len(titles) > 1 and [cell.strip() for cell in row] == list(titles):
            self.faults[index] = "it repeats the header"
        else:
            return [*row, *[""] * (len(titles) - len(row))]
        return [""] * len(titles)


def shown(cell: str) -> str:
    """Return a cell as a message quotes it."""
    return repr(cell.strip()[:40])


def looked_up(section: str, field: str) -> Callable[[str], str | None]:
    """Return a parser for cells that hold one of the words in a section of ``cells.toml``."""
    table = word_table(section)

    def parse(cell: str) -> str | None:
        if (meaning := table.get(keyword(cell))) or is_blank(cell):
            return meaning
        raise BadCellError(
            f"the {field} {shown(cell)} is not one of {', '.join(dict.fromkeys(table.values()))}"
        )

    return parse
