"""Typed values, as a workbook or a graph file stores them, turned into the text of a cell."""

import datetime as dt

from correlator.readers.fields import plain_value
from correlator.readers.numbers import StoredNumber


def cell_text(value: object) -> str:
    """Return a stored value as the text of a cell.

    >>> [cell_text(value) for value in (7.0, 0.25, None, float("nan"), ["a", "b"], dt.date(2024, 3, 1))]
    ['7', '0.25', '', '', 'a|b', '2024-03-01']
    """
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return StoredNumber(int(value) if value.is_integer() and abs(value) < 1e16 else value)
    if isinstance(value, dt.date):
        return value.isoformat()[:10]
    if isinstance(value, list | tuple | set):
        items = plain_value(sorted(value, key=str) if isinstance(value, set) else value)
        return "|".join(cell_text(item).replace("\\", "\\\\").replace("|", "\\|") for item in items)
    return str(plain_value(value))
