"""Adjacency matrices, read as a link from each row's object to each column's."""

import re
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
from correlator.readers.tables.worded_signs import signed_level
from correlator.readers.words import is_blank, keyword, word_table

_FIELDS = ("source", "target", "sign", "strength", "direction")
_PUNCTUATION = re.compile(r"[\W_]+")
_DEEPEST = 10
"""How many rows may stand above a matrix."""
_LABEL_DEPTH = 3
"""How many columns may hold the labels: a number or a group may stand before them."""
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
        # R leaves the corner out.
        has_no_corner = all(len(row) == len(titles) + 1 for row in body) and any(row[-1] for row in body)
        for candidate in (["", *titles], titles) if has_no_corner else (titles,):
            for column in range(min(_LABEL_DEPTH, len(candidate))):
                if targets := _targets(candidate, body, column):
                    return Matrix(index, targets, column)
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
        if not _is_sum(source) and (source.strip() or any(map(_number, row))):
            yield from (
                (number, source, target, row[at])
                for at, target in targets
                if at < len(row) and row[at] not in ("", "0") and _number(row[at]) != 0
                if fold(source) != fold(target)
            )


def _sign_and_strength(cell: str) -> tuple[str, str]:
    return (cell, "") if is_sign(cell) else ("", "" if _is_tick(cell) else signed_level(cell) or cell)


def _targets(titles: Row, body: Sequence[Row], column: int) -> Row | None:
    """Return the object of each column, if the table is a matrix with its labels in the given one."""
    corner = titles[column].strip()
    rows = [row for row in body if column < len(row) and row[column].strip() and not _is_sum(row[column])]
    labels = {fold(row[column]) for row in rows}
    # R turns "Food prices" into "Food.prices" over a column, and leaves it alone before a row.
    spelt = {_PUNCTUATION.sub(".", fold(row[column])): row[column] for row in rows}
    titles = [
        title if fold(title) in labels else spelt.get(_PUNCTUATION.sub(".", fold(title)), title)
        for title in titles
    ]
    named = [at for at, title in enumerate(titles) if at > column and title.strip()]
    shared = len({fold(titles[at]) for at in named} & labels)
    is_square = shared >= 2 and shared * 2 > min(len(labels), len(named))
    if len(named) < 2 or _number(corner) is not None or len(labels) < len(rows) or (corner and not is_square):
        return None
    cells = {at: [row[at] for row in rows if at < len(row) and row[at].strip()] for at in named}
    if is_square:
        # A column of remarks or of categories may stand beside the matrix.
        named = [at for at in named if fold(titles[at]) in labels or all(map(_is_value, cells[at]))]
    values = [cell for at in named for cell in cells[at]]
    if is_square:
        is_matrix = sum(map(_is_value, values)) >= 0.8 * len(values)
    else:
        # Drivers against outcomes share no names, and then only signs tell a matrix from a table of figures.
        is_matrix = any("+" in cell for cell in values) and all(
            is_sign(cell) or _number(cell) == 0 for cell in values
        )
    kept = set(named)
    return [title if at in kept else "" for at, title in enumerate(titles)] if is_matrix else None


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
        or signed_level(cell) is not None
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
