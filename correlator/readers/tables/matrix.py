"""Adjacency matrices, read as a link from each row's object to each column's."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from correlator.model.text import fold
from correlator.readers.numbers import read_number
from correlator.readers.tables.headers import Header
from correlator.readers.tables.signs import is_sign
from correlator.readers.tables.table import Row, Table
from correlator.readers.words import is_blank, keyword, word_table

_FIELDS = ("source", "target", "sign", "strength", "direction")
_DEEPEST = 10
"""How many rows may stand above a matrix."""
_FEWEST_MIRRORED = 3
"""A smaller symmetric matrix is more likely a feedback loop than a network with no direction."""


class Matrix(NamedTuple):
    """Where a matrix lies among a table's rows."""

    header_row: int
    titles: Row
    """The object of each column, or nothing."""
    label_column: int | None
    """None if the rows have no labels, and stand in the order of the columns."""


def find_matrix(head: Sequence[Row]) -> Matrix | None:
    """Recognise a matrix in a table's first rows: its row labels are its column titles, or its cells are signs."""
    filled = [(index, row) for index, row in enumerate(head) if "".join(row).strip()]
    for position, (index, titles) in enumerate(filled[:_DEEPEST]):
        if not (body := [row for _, row in filled[position + 1 :]]):
            break
        column = next(at for at, cell in enumerate(body[0]) if cell.strip())
        # R leaves the corner out.
        has_no_corner = all(len(row) == len(titles) + 1 for row in body) and any(row[-1] for row in body)
        for candidate in (["", *titles], titles) if has_no_corner else (titles,):
            if _is_labelled(candidate, body, column):
                return Matrix(index, [""] * (column + 1) + list(candidate[column + 1 :]), column)
        if _is_bare(titles, body):
            return Matrix(index, titles, None)
    return None


def matrix_table(matrix: Matrix, head: Sequence[Row], rest: Iterable[Row]) -> Table:
    """Return a row for each cell that holds a link. Zeros, blanks and the diagonal hold none."""
    first_row = matrix.header_row + 1
    cells = list(_cells(matrix, chain(head[first_row:], rest)))
    values = {cell for *_, cell in cells}
    # A dash among numbers is a blank.
    dash_is_sign = any(is_sign(cell) and not is_blank(cell) for cell in values) or not any(
        map(_number, values)
    )
    cells = [each for each in cells if (dash_is_sign and is_sign(each[3])) or not is_blank(each[3])]
    held = {(fold(source), fold(target)): cell for _, source, target, cell in cells}
    mirrored = len({source for source, _ in held}) >= _FEWEST_MIRRORED and all(
        held.get((target, source)) == cell for (source, target), cell in held.items()
    )
    if mirrored:
        cells = [each for each in cells if fold(each[1]) < fold(each[2])]
    direction = "undirected" if mirrored else ""
    rows = [(source, target, *_sign_and_strength(cell), direction) for _, source, target, cell in cells]
    header = Header("links", {field: at for at, field in enumerate(_FIELDS)}, _FIELDS, first_row)
    header = replace(
        header,
        form="adjacency matrix (from each row to each column)",
        warning="The matrix is symmetric, so its links were read as undirected." if mirrored else None,
    )
    return Table(header, rows, row_numbers=array("I", (each[0] for each in cells)))


def _cells(matrix: Matrix, rows: Iterable[Row]) -> Iterator[tuple[int, str, str, str]]:
    targets = [(at, title) for at, title in enumerate(matrix.titles) if title.strip() and not _is_sum(title)]
    unlabelled = (title for _, title in targets)
    for number, row in enumerate(rows, matrix.header_row + 2):
        if not "".join(row).strip():
            continue
        column = matrix.label_column
        source = next(unlabelled, "") if column is None else "".join(row[column : column + 1])
        if not _is_sum(source):
            yield from (
                (number, source, target, row[at])
                for at, target in targets
                if at < len(row) and row[at] not in ("", "0") and _number(row[at]) != 0
                if fold(source) != fold(target)
            )


def _sign_and_strength(cell: str) -> tuple[str, str]:
    return (cell, "") if is_sign(cell) else ("", "" if _is_tick(cell) else cell)


def _is_labelled(titles: Row, body: Sequence[Row], column: int) -> bool:
    corner = "".join(titles[column : column + 1])
    names = [fold(title) for title in titles[column + 1 :] if title.strip()]
    rows = [row for row in body if "".join(row[column + 1 :]).strip() or fold("".join(row)) in names]
    labels = (
        [fold(row[column]) for row in rows if not _is_sum(row[column])]
        if all(row[column:] for row in rows)
        else []
    )
    if len(names) < 2 or _number(corner) is not None or len(set(labels)) < max(1, len(labels)):
        return False
    shared = len(set(labels) & set(names))
    if shared < 2 and corner.strip():
        return False
    cells = [cell for row in rows for cell in row[column + 1 : len(titles)] if cell.strip()]
    if shared >= 2 and shared * 2 > min(len(labels), len(names)):
        return sum(map(_is_value, cells)) >= 0.8 * len(cells)
    # Drivers against outcomes share no names, and then only signs tell a matrix from a table of figures.
    return all(is_sign(cell) or _number(cell) == 0 for cell in cells) and any("+" in cell for cell in cells)


def _is_bare(titles: Row, body: Sequence[Row]) -> bool:
    """Whether names stand over a square of numbers with an empty diagonal."""
    size = len(titles)
    if size < _FEWEST_MIRRORED or not (len(body) == size or size > len(body) > 50):
        return False
    return all(title.strip() and not _is_value(title) for title in titles) and all(
        len(row) == size and not _number(row[at]) and all(map(_is_value, row)) for at, row in enumerate(body)
    )


def _is_value(cell: str) -> bool:
    return (
        _number(cell) is not None
        or is_blank(cell)
        or is_sign(cell)
        or _is_tick(cell)
        or keyword(cell) in word_table("levels")
    )


def _is_tick(cell: str) -> bool:
    return word_table("truth").get(keyword(cell)) == "true" and _number(cell) is None


def _is_sum(label: str) -> bool:
    return keyword(label) in word_table("totals")


def _number(cell: str) -> float | None:
    try:
        return read_number(cell)
    except ValueError:
        return None
