"""Limits on what users type. They lie far above real use, and keep refusals quick."""

from collections.abc import Mapping

from correlator.model.errors import CorrelatorError
from correlator.model.text import clean

MAX_NAME_LENGTH = 500
MAX_QUERY_LENGTH = 10_000
MAX_NESTING = 50
MAX_TOP = 100_000


def checked_query(query: object) -> str:
    """Return a question or pattern cleaned, or say why it cannot be used."""
    if not isinstance(query, str):
        raise CorrelatorError(f"The question must be text, not {type(query).__name__}.")
    if len(query) > MAX_QUERY_LENGTH:
        raise CorrelatorError(
            f"The question has {len(query):,} characters and the limit is {MAX_QUERY_LENGTH:,}. Shorten it."
        )
    if not (text := clean(query).strip()):
        raise CorrelatorError('The question is empty. Ask something like "What drives home sales?".')
    return text


def check_nesting(value: object, what: str) -> None:
    """Refuse a value that nests so deep that even printing it could fail."""
    level = [value]
    for _ in range(MAX_NESTING):
        holders = {
            id(each): each for each in level if isinstance(each, Mapping | list | tuple | set | frozenset)
        }
        level = [
            item
            for each in holders.values()
            for item in (each.values() if isinstance(each, Mapping) else each)
        ]
        if not level:
            return
    raise CorrelatorError(f"{what} nests deeper than {MAX_NESTING} levels. Flatten it.")


def checked_count(value: object, option: str, most: int = MAX_TOP) -> int:
    """Return a whole number from 1 to ``most``, or name the option that is wrong."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= value.__index__() <= most:
        raise CorrelatorError(f"{option} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value.__index__())
