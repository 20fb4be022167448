"""What the user can say about files that do not explain themselves."""

import codecs
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from correlator.model.errors import CorrelatorError
from correlator.model.text import fold, tidy

DateOrder = Literal["dmy", "mdy"]
Columns = Mapping[str, str | int] | Iterable[str] | str

LINK_FIELDS = (
    *("source", "target", "relation", "sign", "strength", "confidence", "date", "until", "verified"),
    *("quote", "stance", "context", "direction", "family", "source_id", "target_id", "coverage"),
)
OBJECT_FIELDS = ("name", "id", "type", "domain", "system_class", "features", "aliases", "power")
TEXT_FIELDS = ("text", "id", "title", "date")

_FIELDS = tuple(dict.fromkeys((*LINK_FIELDS, *OBJECT_FIELDS, *TEXT_FIELDS)))
_BEFORE_FIELD = re.compile(r",(?=\s*\w+\s*=)")


@dataclass(frozen=True, init=False)
class ReadOptions:
    """Checked on creation. The ``repr`` is the same for equal options, so it can go into a fingerprint.

    >>> ReadOptions(columns="source=1, target=Buyer").columns
    (('source', 1), ('target', 'Buyer'))
    """

    columns: tuple[tuple[str, str | int], ...]
    """Fields, each with its column's header, or its number from 1 where the table has no header."""
    date_order: DateOrder | None
    encoding: str | None
    decimal: str | None

    def __init__(
        self,
        *,
        columns: Columns | None = None,
        date_order: str | None = None,
        encoding: str | None = None,
        decimal: str | None = None,
    ) -> None:
        if date_order not in (None, "dmy", "mdy"):
            raise CorrelatorError(
                f"--date-order must be dmy (day first) or mdy (month first), not {date_order!r}."
            )
        if decimal not in (None, ".", ","):
            raise CorrelatorError(f"--decimal must be '.' or ',', not {decimal!r}.")
        object.__setattr__(self, "columns", _checked_columns(columns or ()))
        object.__setattr__(self, "date_order", date_order)
        object.__setattr__(self, "encoding", None if encoding is None else _checked_encoding(encoding))
        object.__setattr__(self, "decimal", decimal)


def _checked_encoding(encoding: str) -> str:
    try:
        "".encode(encoding)
        return codecs.lookup(encoding).name
    except (LookupError, TypeError, ValueError):
        raise CorrelatorError(
            f"--encoding {encoding!r} is unknown. Give one such as utf-8, utf-16, cp1250 or cp1252."
        ) from None


def _checked_columns(columns: Columns) -> tuple[tuple[str, str | int], ...]:
    pairs: list[tuple[object, object]]
    if isinstance(columns, Mapping):
        pairs = list(columns.items())
    else:
        items = columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
        pairs = [part.partition("=")[::2] for item in items for part in _BEFORE_FIELD.split(str(item))]
    checked: dict[str, str | int] = {}
    for given, column in pairs:
        field, header = fold(str(given)), tidy(str(column))
        if field not in _FIELDS or not header or header == "0":
            raise CorrelatorError(
                f"--columns cannot use {f'{given}={column}'!r}. Write field=header or field=number, counting "
                f"from 1, as in source=From,target=2. The fields are {', '.join(_FIELDS)}."
            )
        checked[field] = int(header) if header.isdecimal() and len(header) < 4 else header
    if len({fold(str(column)) for column in checked.values()}) < len(checked):
        raise CorrelatorError("--columns gives one column to two fields. Give each field its own column.")
    return tuple(sorted(checked.items()))
