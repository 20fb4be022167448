"""Users' text and values made fit to show: on one line, with nothing in it that a terminal would obey."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from correlator.model.values import Value

_SMALLEST_WRITTEN_OUT = 1e-12
# Control characters, and the marks that reverse the direction of the text after them.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKDOWN_LINK = re.compile(
    r"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?:https?:|mailto:|[#/.])(?:[^()]|\([^()]*\))*\)"
)


def visible(text: str) -> str:
    r"""Spell out control characters, keeping tabs and line breaks.

    >>> print(visible("red\x1b[31m"))
    red\x1b[31m
    """
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def line(text: str) -> str:
    """Return text as one harmless line."""
    return visible(" ".join(text.split()))


def readable(quote: str) -> str:
    r"""Return a quote on one line, with each Markdown link reduced to its words.

    >>> readable("Sanctions cut\n[oil exports](https://example.org/a_(b)).[3](#fn3)")
    'Sanctions cut oil exports.[3]'
    """
    return line(_MARKDOWN_LINK.sub(lambda link: f"[{link[1]}]" if link[1].isdigit() else link[1], quote))


def number(value: float, digits: int = 3) -> str:
    """Return a number to its significant digits, or whole when it is large.

    >>> number(0.021349), number(1.0), number(12345.6), number(0.00001234)
    ('0.0213', '1', '12,346', '0.0000123')
    """
    if abs(value) >= 1000:
        return f"{value:,.0f}"
    rounded = f"{value:.{digits}g}"
    return format(Decimal(rounded), "f") if abs(value) >= _SMALLEST_WRITTEN_OUT else rounded


def count(amount: int, noun: str, plural: str | None = None) -> str:
    """Return an amount with its noun.

    >>> count(1, "document"), count(1200, "witness", "witnesses")
    ('1 document', '1,200 witnesses')
    """
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def name_of(value: object) -> object:
    """Return the name of a record that has one, and anything else as it is."""
    if isinstance(value, Mapping):
        return value.get("name", value)
    return getattr(value, "name", value) if isinstance(value, Value) else value


def cell(value: object) -> str:
    """Return any field's value as one line.

    >>> cell([{"name": "coal"}, "gas"]), cell(None), cell(True), cell({"power": 0.5})
    ('coal, gas', '', 'yes', 'power 0.5')
    """
    match name_of(value):
        case None:
            return ""
        case bool(flag):
            return "yes" if flag else "no"
        case float(amount):
            return number(amount)
        case str(text):
            return line(text)
        case dt.date() as day:
            return day.isoformat()
        case Value() as record:
            return cell(record.to_dict())
        case Mapping() as fields:
            return ", ".join(f"{cell(key)} {text}" for key, item in fields.items() if (text := cell(item)))
        case Iterable() as items:
            return ", ".join(map(cell, items))
        case other:
            return str(other)


def is_numeric(column: Iterable[object]) -> bool:
    """Whether a table's column holds numbers only, and so is aligned to the right."""
    return all(
        item is None or (isinstance(item, int | float) and not isinstance(item, bool)) for item in column
    )
