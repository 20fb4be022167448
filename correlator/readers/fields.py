"""A document's own fields, from front matter or a JSON record."""

import datetime as dt
import math
import re
from collections.abc import Mapping
from typing import Any

from correlator.language.words.languages import LANGUAGES
from correlator.model.documents import Document
from correlator.model.errors import CorrelatorError
from correlator.model.limits import MAX_NESTING
from correlator.model.scope import group_names
from correlator.model.text import clean, fold, tidy
from correlator.readers.limits import too_deep
from correlator.readers.numbers import read_number
from correlator.readers.words import is_blank, keyword

_SPELLINGS = {"lang": "language", "access groups": "access", "acl": "access", "dostęp": "access"}
_FIELDS = {
    "id",
    "text",
    "title",
    "date",
    "category",
    "language",
    "metadata",
    "access",
    "reliability",
    "coverage",
}
_LANGUAGES = {spelling: code for code, language in LANGUAGES.items() for spelling in language.spellings}


def split_fields(record: Mapping[Any, Any]) -> dict[str, Any]:
    """Return a record's fields, in any letter case. All its other keys go under ``metadata``."""
    fields: dict[str, Any] = {}
    others: dict[str, Any] = {}
    for key, value in record.items():
        field = keyword(str(key))
        field = _SPELLINGS.get(field, field)
        if field == "access" and field in fields:
            raise CorrelatorError("access is given twice. Give it once.")
        if field in _FIELDS and field not in fields:
            fields[field] = value
        else:
            others[key] = value
    given = fields.get("metadata")
    if given is not None and not isinstance(given, Mapping):
        given = {"metadata": given}
    return fields | {"metadata": plain_value({**others, **(given or {})})}


def is_field(key: str) -> bool:
    """Whether a key names one of a document's own fields."""
    return _SPELLINGS.get(keyword(key), keyword(key)) in _FIELDS


def described(name: str, text: str, fields: Mapping[str, Any], date: dt.date | None) -> Document:
    """Return a text with its fields, or say which is wrong. Unclear access never leaves it open."""
    access = fields.get("access")
    if access is not None and not isinstance(access, str | list | tuple):
        raise CorrelatorError(f'access must be a list of groups, such as ["finance"], not {access!r:.60}.')
    language = fold(field_text(fields, "language") or "")
    return Document(
        name,
        text=text,
        title=field_text(fields, "title"),
        category=field_text(fields, "category"),
        language=_LANGUAGES.get(language) or re.split("[-_]", language)[0] or None,
        date=date,
        metadata=fields.get("metadata", {}),
        reliability=_reliability(field_text(fields, "reliability")),
        access=() if access is None else group_names(access),
        coverage=field_text(fields, "coverage"),
    )


def field_text(fields: Mapping[str, Any], field: str) -> str | None:
    """Return a field as one line of text, or None if it is empty."""
    value = plain_value(fields.get(field))
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return None if value is None else tidy(str(value)) or None


def plain_value(value: Any, depth: int = 0) -> Any:
    """Return a value that PostgreSQL takes as JSON: cleaned, finite and not too deep."""
    if depth > MAX_NESTING:
        raise too_deep()
    if isinstance(value, Mapping):
        return {clean(str(key)): plain_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_value(item, depth + 1) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, int):
        return value
    return value.isoformat() if isinstance(value, dt.date) else clean(str(value))


def _reliability(text: str | None) -> float:
    if text is None or is_blank(text):
        return 1.0
    try:
        if 0 <= (number := read_number(text)) <= 1:
            return number
    except ValueError:
        pass
    raise CorrelatorError(f"reliability must be a number from 0 to 1, not {text[:40]!r}.")
