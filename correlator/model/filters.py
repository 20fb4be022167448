"""Document filters as checked values. They are data, and are never evaluated as code."""

import datetime as dt
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from correlator.model.dates import parse_date
from correlator.model.errors import CorrelatorError
from correlator.model.limits import MAX_NESTING, check_nesting
from correlator.model.text import clean, clean_json
from correlator.model.values import Value

FILTER_KEYS = (
    *("categories", "documents", "relative_path_contains", "templates", "metadata_filters"),
    *("metadata_filter", "use_and_operator", "only_template_documents", "relative_path", "relative_paths"),
    *("date_from", "date_to"),
)
OPERATORS = ("eq", "ne", "gt", "lt", "gte", "lte", "in", "hse")
_RELATIVE_DATE = re.compile(r"\{today(?:\s*([+-])\s*(\d{1,4})\s*([dwmy]))?\}")

Names = tuple[str, ...] | None
"""None when the key was not given. An empty tuple was given, and matches nothing."""


@dataclass(frozen=True)
class Template(Value):
    """A saved, named filter."""

    id: int
    name: str
    filters: dict[str, Any]


@dataclass(frozen=True)
class Comparison:
    """One leaf of a metadata filter. The document's value at ``path`` stands left of the operator."""

    operator: str
    path: tuple[str, ...]
    value: Any


@dataclass(frozen=True)
class Filters:
    """The keys that make selections of documents, how the selections are joined, and what narrows the result."""

    categories: Names
    documents: Names
    path_phrases: Names
    templates: Names
    metadata: tuple[tuple[Comparison, ...], ...] | None
    intersect: bool
    only_templates: bool
    paths: Names
    date_from: dt.date | None
    date_to: dt.date | None


def parse_filters(given: object) -> Filters:
    """Check filters as the user wrote them, and resolve their relative dates."""
    check_nesting(given, "A filter")
    if not isinstance(given, Mapping):
        raise CorrelatorError(
            f'Filters must be a mapping such as {{"categories": ["news"]}}, not {given!r:.60}.'
        )
    check_keys(given, FILTER_KEYS, "filter")
    metadata = _listed(given, "metadata_filters", "metadata_filter")
    return Filters(
        categories=_names(given, "categories"),
        documents=_names(given, "documents"),
        path_phrases=_names(given, "relative_path_contains"),
        templates=_names(given, "templates"),
        metadata=None if metadata is None else tuple(map(_metadata_filter, metadata)),
        intersect=checked_flag(given, "use_and_operator"),
        only_templates=checked_flag(given, "only_template_documents"),
        paths=_names(given, "relative_paths", "relative_path"),
        date_from=_date(given, "date_from"),
        date_to=_date(given, "date_to"),
    )


def check_keys(given: Iterable[object], valid: tuple[str, ...], what: str) -> None:
    """Refuse a key that is not valid, naming those that are."""
    for key in given:
        if key not in valid:
            raise CorrelatorError(f"There is no {what} key {key!r}. The keys are {', '.join(valid)}.")


def checked_flag(given: Mapping[str, Any], key: str, default: bool = False) -> bool:
    """Return a key that must be true or false. The text "false" would otherwise count as true."""
    value = given.get(key)
    if value is not None and value not in (True, False):
        raise CorrelatorError(f"{key} must be true or false, not {value!r:.60}.")
    return default if value is None else bool(value)


def resolve_date(text: str, today: dt.date) -> str:
    """Return ``{today}`` or ``{today-30d}`` (also w, m, y) as an ISO date, and any other text unchanged.

    >>> resolve_date("{today-1m}", dt.date(2024, 3, 31)), resolve_date("today", dt.date(2024, 3, 31))
    ('2024-02-29', 'today')
    """
    if not (found := _RELATIVE_DATE.fullmatch(text)):
        return text
    count, unit = int(found[1] + found[2]) if found[1] else 0, found[3] or "d"
    if unit in "dw":
        return (today + dt.timedelta(days=count * (7 if unit == "w" else 1))).isoformat()
    year, month = divmod(today.year * 12 + today.month - 1 + count * (12 if unit == "y" else 1), 12)
    first = dt.date(min(max(year, 1), 9998), month + 1, 1)
    last = (first + dt.timedelta(days=31)).replace(day=1) - dt.timedelta(days=1)
    return first.replace(day=min(today.day, last.day)).isoformat()


def _listed(given: Mapping[str, Any], *keys: str) -> list[Any] | None:
    values = [given[key] for key in keys if given.get(key) is not None]
    lists = [
        [v] if isinstance(v, str | bytes | Mapping) or not isinstance(v, Iterable) else v for v in values
    ]
    return [item for each in lists for item in each] if values else None


def _names(given: Mapping[str, Any], *keys: str) -> Names:
    if (names := _listed(given, *keys)) is None:
        return None
    for name in names:
        if isinstance(name, bool) or not isinstance(name, str | int):
            raise CorrelatorError(f"{keys[0]} must be a list of texts, and cannot hold {name!r:.60}.")
    return tuple(clean(str(name)) for name in names)


def _date(given: Mapping[str, Any], key: str) -> dt.date | None:
    value = given.get(key)
    return None if value is None else parse_date(resolve_date(str(value), dt.date.today()), key)


def _metadata_filter(given: object) -> tuple[Comparison, ...]:
    if not isinstance(given, Mapping) or not isinstance(given.get("field"), Mapping):
        raise CorrelatorError(
            f'A metadata filter looks like {{"operator": "eq", "field": {{"year": 2024}}}}, not {given!r:.80}.'
        )
    check_keys(given, ("operator", "field"), "metadata filter")
    if (operator := given.get("operator")) not in OPERATORS:
        raise CorrelatorError(f"There is no operator {operator!r}. The operators are {', '.join(OPERATORS)}.")
    return tuple(Comparison(str(operator), path, value) for path, value in _leaves(given["field"], ()))


def _leaves(field: Mapping[Any, Any], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if not field or len(path) >= MAX_NESTING:
        raise CorrelatorError(
            f"A metadata filter's field must end in a value to compare with, within {MAX_NESTING} levels."
        )
    for key, value in field.items():
        here = (*path, clean(str(key)))
        if isinstance(value, Mapping):
            yield from _leaves(value, here)
        else:
            yield here, _resolved(plain_json(value))


def _resolved(value: Any) -> Any:
    if isinstance(value, list):
        return [resolve_date(item, dt.date.today()) if isinstance(item, str) else item for item in value]
    return resolve_date(value, dt.date.today()) if isinstance(value, str) else value


def plain_json(value: Any) -> Any:
    """Return a filter's value as cleaned JSON, with dates as ISO text and numpy values as plain ones."""

    def convert(other: Any) -> Any:
        if isinstance(other, dt.date):
            return other.isoformat()
        if isinstance(other, Mapping):
            return dict(other)
        return sorted(other) if isinstance(other, set | frozenset) else other.tolist()

    try:
        return clean_json(json.loads(json.dumps(value, allow_nan=False, default=convert)))
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise CorrelatorError(
            "A filter can hold text, finite numbers, true, false, null, dates and lists of them. "
            f"This {type(value).__name__} is or holds something else."
        ) from None
