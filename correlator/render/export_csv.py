"""Rows as CSV in which no cell is a formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from correlator.model.cells import guard_cell


def safe_cell(value: object) -> str:
    """Return a value as the text of a CSV cell. Numbers stay numbers; lists are joined with ``|``.

    >>> [safe_cell(value) for value in ("=1+1", -0.5, None, True, ["a", "b"])]
    ["'=1+1", '-0.5', '', 'true', 'a|b']
    """
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value)
    return guard_cell("|".join(map(str, value)) if isinstance(value, list | tuple) else str(value))


def csv_text(rows: Iterable[Mapping[str, object]], header: Sequence[str]) -> str:
    """Return the rows under the header. A row may leave columns out."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(safe_cell, header))
    writer.writerows([safe_cell(row.get(column)) for column in header] for row in rows)
    return out.getvalue()
