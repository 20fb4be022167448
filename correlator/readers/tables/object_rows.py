"""The rows of an objects table, as objects."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import cast

from correlator.model.claims import SteeringObject, SystemClass
from correlator.model.text import fold, tidy
from correlator.readers.options import ReadOptions
from correlator.readers.tables.columns import Columns, looked_up
from correlator.readers.tables.network import BadCellError, Network, plain_id, read_name
from correlator.readers.words import is_blank, keyword, word_table

_POWER_FACTORS = ("unit_power", "quality", "quantity")
_ITEM = re.compile(r"(?:\\[|\\]|[^|])+")
_ESCAPE = re.compile(r"\\([|\\])")


def add_objects(network: Network, table: Columns, options: ReadOptions, ids_as_aliases: bool = False) -> None:
    """Add an object for each row. With ``ids_as_aliases``, links in other files can use the table's ids."""
    ids = table.parsed("id", lambda cell: read_name(plain_id(cell), "id") if cell.strip() else None)
    labels = table.parsed("name", lambda cell: read_name(cell) if tidy(cell) else None)
    names = [label or id for label, id in zip(labels, ids, strict=True)]
    network.identify((id, name) for id, name in zip(ids, names, strict=True) if id and name)
    _fault_totals(table, names)
    for index, described in enumerate(descriptions(table, options)):
        id, name = ids[index], names[index]
        if not name:
            table.faults.setdefault(index, "the name is empty")
        elif id and fold(network.ids[id].name) != fold(name):
            table.faults.setdefault(index, f"the id {id!r} already belongs to {network.ids[id].name!r}")
        if index in table.faults or not name:
            if reason := table.faults[index]:
                network.skip(table.row_number(index), reason, table.place)
            continue
        aliases = (*described.aliases, id) if id and ids_as_aliases else described.aliases
        network.describe(
            replace(
                described,
                key=network.ids[id].key if id else fold(name),
                name=name,
                aliases=tuple(alias for alias in aliases if fold(alias) != fold(name)),
                declared=True,
            )
        )


def descriptions(table: Columns, options: ReadOptions) -> Iterator[SteeringObject]:
    """Yield what each row says about its object, with key and name left empty."""
    types, domains = (table.parsed(field, _word) for field in ("type", "domain"))
    features, aliases = (table.parsed(field, _items) for field in ("features", "aliases"))
    classes = table.parsed("system_class", looked_up("system_classes", "system class"))
    attributes = {title: table.at(column) for title, column in table.header.others().items()}
    # Quality and quantity are ordinary attributes unless they come with a unit power.
    factored = "unit_power" in table.header.fields
    if not factored:
        attributes |= {field: table.cells(field) for field in _POWER_FACTORS if field in table.header.fields}
    powers, *factors = table.numbers(("power", *(_POWER_FACTORS if factored else ())), options)
    for index, power in enumerate(powers):
        if power is None and factors and factors[0][index] is not None:
            power = math.prod(factor for column in factors if (factor := column[index]) is not None)
        if power is not None and not 0 <= power < math.inf:
            table.faults.setdefault(index, f"the power {power:g} is not a number from 0 up")
        kind = keyword(types[index] or "")
        system_class = classes[index] or word_table("system_classes").get(kind)
        yield SteeringObject(
            key="",
            name="",
            aliases=aliases[index] or (),
            type=types[index],
            domain=domains[index],
            system_class=cast(SystemClass | None, system_class),
            features=features[index] or (),
            attributes={title: value for title, cells in attributes.items() if (value := tidy(cells[index]))},
            power=power,
            named=system_class == "autonomous_system" or kind in word_table("actors"),
        )


def _word(cell: str) -> str | None:
    if is_blank(cell):
        return None
    word = read_name(cell, "type or domain")
    return word.removesuffix(".") if word.count(".") == 1 else word


def _items(cell: str) -> tuple[str, ...]:
    r"""Split on ``|``. Inside an item it is written ``\|``."""
    items = []
    for item in _ITEM.findall(cell):
        with suppress(BadCellError):
            items.append(read_name(_ESCAPE.sub(r"\1", item)))
    return tuple(dict.fromkeys(item for item in items if item not in ("-", "n/a", "N/A")))


def _fault_totals(table: Columns, names: list[str | None]) -> None:
    """A last row called Total, with no type where others have one, is a sum and not the oil company."""
    last = next((index for index in reversed(range(table.size)) if names[index]), None)
    if last and keyword(names[last] or "") in word_table("totals"):
        texts = [table.cells(field)[last] for field in ("type", "domain", "system_class", "aliases")]
        texts += [table.at(column)[last] for column in table.header.others().values()]
        if len(table.header.titles) > 1 and not any(map(str.isalpha, "".join(texts))):
            table.faults[last] = "it is a row of totals"
