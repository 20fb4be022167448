"""Signs as tables write them: in words, as Kumu's pairs, or graded from + to +++, under any title.

``--`` is a strong minus in a table that has ``+++`` or ``---``, whose grades then also give the strengths. It
is Kumu's "both fall", which is ``+``, in one that has ``+-`` or ``-+``. Any other choice comes with a
warning.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from correlator.readers.numbers import read_number
from correlator.readers.tables.table import Table
from correlator.readers.words import is_blank, keyword, word_table

_GRADED = re.compile(r"\+{1,5}|-{1,5}")
_KUMU_ONLY = {"+-", "-+"}
_COORDINATE = re.compile(r"\b(?:lat|latitude|lon|long|lng|longitude|x|y|z)\b")
_WIDEST_SCALE = 10


def symbols(cell: str) -> str:
    """Return a cell as it is looked up, with no spaces among its pluses and minuses."""
    word = keyword(cell)
    return word if word.strip("+- ") else word.replace(" ", "")


def is_sign(cell: str) -> bool:
    """Whether a cell holds a sign and nothing else."""
    return (word := symbols(cell)) in word_table("signs") or grade(word) > 0


def grade(cell: str) -> int:
    """Return how many times a cell repeats its plus or its minus.

    >>> [grade(cell) for cell in ("+", "– –", "+-", "up")]
    [1, 2, 0, 0]
    """
    return len(word) if _GRADED.fullmatch(word := symbols(cell)) else 0


def top_grade(under_sign: Iterable[str], elsewhere: Iterable[str], warnings: list[str]) -> int:
    """Return the highest grade of a table's signs, or 0 if ``--`` is Kumu's, which says that both ends fall.

    The other signs decide, and failing that the column: Kumu keeps its pairs under Type.
    """
    signs = set(map(symbols, under_sign))
    every = signs | set(map(symbols, elsewhere))
    top = max(map(grade, every), default=0)
    if top < 2 or (top == 2 and every & _KUMU_ONLY):
        return 0
    graded = top > 2 or bool(signs & {"++", "--"})
    if top == 2 and "--" in every:
        warnings.append(
            "The sign -- was read as a strong minus. If it is Kumu's, which says that both ends fall, write +."
            if graded
            else "The type -- was read as Kumu's: both ends fall, so the sign is +. If it is a strong minus, "
            "name its column with --columns sign=."
        )
    return top if graded else 0


def with_sign_column(table: Table, warnings: list[str]) -> Table:
    """Take a column of strengths that holds only signs for the signs, and point out any other such column."""
    fields = table.header.fields
    if "sign" in fields:
        return table
    strengths = table.sample_of(fields["strength"]) if "strength" in fields else []
    if _are_signs(strengths):
        return table.with_fields(sign=fields["strength"])
    if not any(_are_signs(table.sample_of(fields[each])) for each in ("kind", "label") if each in fields):
        for title, column in table.header.others().items():
            cells = table.sample_of(column)
            if _are_signs(cells) or (_are_signed(cells) and not _COORDINATE.search(keyword(title))):
                warnings.append(
                    f"The column {title!r} looks like signs and was not used. To use it, give --columns "
                    f"{'sign' if _are_signs(cells) or strengths else 'strength'}={title}."
                )
    return table


def _are_signs(cells: list[str]) -> bool:
    said = [cell for cell in set(cells) if not is_blank(cell) and cell.strip() != "0"]
    return bool(said) and all(is_sign(cell) or keyword(cell) in word_table("moves") for cell in said)


def _are_signed(cells: list[str]) -> bool:
    with suppress(ValueError):
        numbers = [read_number(cell) for cell in set(cells) if not is_blank(cell)]
        return bool(numbers) and -_WIDEST_SCALE <= min(numbers) < 0 and max(numbers) <= _WIDEST_SCALE
    return False
