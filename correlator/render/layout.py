"""What to show of a result: its blocks for reading, and its rows for CSV and pandas.

Any value gets a plain layout from its fields, unless a module in ``layouts`` registers a better one.
"""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch
from typing import Any, get_args

from correlator.model.values import Items, Value
from correlator.render.blocks import Block, Fields, Heading, Paragraph, Table
from correlator.render.plain import cell, readable

Row = dict[str, Any]

INCOMPLETE = Paragraph("This list is incomplete.", "warning")


@singledispatch
def layout(value: Value) -> list[Block]:
    """Return a result's blocks. Its ``warnings`` are left to the format, which knows where they belong."""
    fields = {name: item for name, item in value.to_dict().items() if name != "warnings"}
    tables = {name: item for name, item in fields.items() if _holds_records(item)}
    blocks: list[Block] = [Fields([(_label(name), fields[name]) for name in fields if name not in tables])]
    for name, records in tables.items():
        blocks += [Heading(_label(name)), table(records)]
    return blocks


@singledispatch
def rows(value: Value) -> list[Row]:
    """Return a result as flat records."""
    return [{name: item for name, item in value.to_dict().items() if name != "warnings"}]


@singledispatch
def columns(value: Value) -> list[str]:
    """Return the columns of a result that has no rows, so that an empty table still has its header."""
    return []


@singledispatch
def list_layout(first: object, items: Items[Any]) -> list[Block]:
    """Return the blocks of a list that has no type of its own, by the type of its first item."""
    return [table(rows(items))]


@layout.register(Items)
def _items_layout(value: Items[Any]) -> list[Block]:
    body: list[Block] = (
        list_layout(value.items[0], value) if value.items else [Paragraph("There is nothing to list.")]
    )
    return body if value.complete else [*body, INCOMPLETE]


@rows.register(Items)
def _items_rows(value: Items[Any]) -> list[Row]:
    return [
        row for item in value.items for row in (rows(item) if isinstance(item, Value) else [{"item": item}])
    ]


@columns.register(Items)
def _items_columns(value: Items[Any]) -> list[str]:
    bases = (base for kind in type(value).__mro__ for base in vars(kind).get("__orig_bases__", ()))
    record = next((item for base in bases for item in get_args(base) if dataclasses.is_dataclass(item)), None)
    return [field.name for field in dataclasses.fields(record)] if record else []


def header(records: Iterable[Mapping[str, Any]]) -> list[str]:
    """Return every key of the records, in the order met."""
    return list(dict.fromkeys(name for record in records for name in record))


def table(records: Sequence[Mapping[str, Any]]) -> Table:
    """Return records as a table to read, without the columns that are empty or hold other things' ids."""
    names = [
        name
        for name in header(records)
        if not name.endswith(("_id", "_ids")) and any(cell(record.get(name)) for record in records)
    ]
    cells = [[_shown(name, record.get(name)) for name in names] for record in records]
    return Table([name.replace("_", " ") for name in names], cells)


def _shown(name: str, item: object) -> object:
    return readable(item) if name == "quote" and isinstance(item, str) else item


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _holds_records(item: object) -> bool:
    return isinstance(item, list) and bool(item) and isinstance(item[0], dict)
