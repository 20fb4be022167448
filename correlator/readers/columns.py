"""A table held by column, so that each distinct cell is stored once and parsed once."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import TypeVar

from correlator.model.errors import CorrelatorError
from correlator.readers.dates import AmbiguousDateError, date_order, read_date
from correlator.readers.headers import Header
from correlator.readers.network import BadCellError
from correlator.readers.numbers import decimal_mark, read_number
from correlator.readers.options import ReadOptions
from correlator.readers.words import is_blank, keyword, word_table

T = TypeVar("T")

_BLOCK = 500


class Columns:
    """The rows below a header, in the columns that will be used."""

    def __init__(
        self,
        header: Header,
        rows: Iterable[Sequence[str]],
        wanted: Iterable[int],
        place: str = "",
        usual_decimal: str | None = ".",
    ) -> None:
        self.header = header
        self.place = place
        self.size = 0
        self.faults: dict[int, str] = {}
        """Why a row cannot be used, by its index. The reason is empty for an empty row."""
        self.usual_decimal = usual_decimal
        self._cells: dict[int, list[str]] = {index: [] for index in wanted}
        self._distinct: dict[int, dict[str, str]] = {index: {} for index in self._cells}
        remaining = iter(rows)
        while block := list(islice(remaining, _BLOCK)):
            self._add(block)

    def row_number(self, index: int) -> int:
        """Return a row's number as a spreadsheet shows it."""
        return self.header.first_row + index + 1

    def at(self, column: int | None) -> list[str]:
        """Return a column's cells. A column that the table lacks is empty."""
        return [""] * self.size if column is None else self._cells[column]

    def cells(self, field: str) -> list[str]:
        """Return a field's cells."""
        return self.at(self.header.fields.get(field))

    def distinct(self, *fields: str) -> Iterable[str]:
        """Return the different cells of some fields."""
        found = self.header.fields
        return chain.from_iterable(self._distinct[found[field]] for field in fields if field in found)

    def parsed(self, field: str, parse: Callable[[str], T]) -> list[T | None]:
        """Return a field's values. A cell for which ``parse`` raises ``BadCellError`` faults its rows."""
        if field not in self.header.fields:
            return [None] * self.size
        values: dict[str, T | None] = {}
        bad: dict[str, str] = {}
        for cell in self.distinct(field):
            try:
                values[cell] = parse(cell)
            except BadCellError as error:
                values[cell], bad[cell] = None, str(error)
            except AmbiguousDateError as error:
                row = self.row_number(self.cells(field).index(cell))
                raise CorrelatorError(f"Row {row}{self.place and ' of ' + self.place}: {error}") from None
        if bad:
            for index, cell in enumerate(self.cells(field)):
                if cell in bad:
                    self.faults.setdefault(index, bad[cell])
        return list(map(values.__getitem__, self.cells(field)))

    def numbers(self, fields: Sequence[str], options: ReadOptions) -> list[list[float | None]]:
        """Return some fields as numbers, all with one decimal mark."""
        mark = decimal_mark(self.distinct(*fields), options.decimal, self.usual_decimal)
        return [self.parsed(field, self._number_parser(field, mark)) for field in fields]

    def dates(self, fields: Sequence[str], options: ReadOptions) -> list[list[dt.date | None]]:
        """Return some fields as dates, all in one order of day and month."""
        order = date_order(
            (cell for cell in self.distinct(*fields) if not cell.isdecimal()), options.date_order
        )
        shared: dict[dt.date, dt.date] = {}

        def parse(cell: str) -> dt.date | None:
            try:
                date = read_date(cell, order)
            except ValueError:
                if is_blank(cell):
                    return None
                raise BadCellError(f"{shown(cell)} is not a date") from None
            return shared.setdefault(date, date)

        return [self.parsed(field, parse) for field in fields]

    def _number_parser(self, field: str, mark: str) -> Callable[[str], float | None]:
        column = self.header.fields.get(field)
        percent = column is not None and "%" in self.header.titles[column]
        levels: Mapping[str, str] = word_table("levels") if field in ("strength", "confidence") else {}

        def parse(cell: str) -> float | None:
            try:
                number = read_number(cell, mark)
            except ValueError:
                if is_blank(cell):
                    return None
                if level := levels.get(keyword(cell)):
                    return float(level)
                raise BadCellError(f"the {field} {shown(cell)} is not a number") from None
            return number / 100 if percent and "%" not in cell else number

        return parse

    def _add(self, block: list[Sequence[str]]) -> None:
        width = len(self.header.titles)
        first = min(self.header.fields.values())
        title = self.header.titles[first]
        for offset, row in enumerate(block):
            if len(row) != width or (cell := row[first]) == title or not cell.strip():
                block[offset] = self._mended(row, self.size + offset)
        for index, cells in self._cells.items():
            column = [row[index] for row in block]
            cells.extend(map(self._distinct[index].setdefault, column, column))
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
