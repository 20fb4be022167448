"""What one document says: its objects and its claims about them."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from correlator.model.signs import Sign

Stance = Literal["asserted", "hedged", "denied", "intended"]
Family = Literal["supply", "control"]
SystemClass = Literal["autonomous_system", "heteronomous_system", "environment", "tool"]

EXPORTED = "exported"
"""The rule of a table's row that an export wrote for a link read from text. Its passage did not come with it."""


@dataclass(frozen=True, slots=True)
class SteeringObject:
    """A thing that steers or is steered, as one document describes it.

    Equal keys are one object across documents. A table's key is ``fold(name)``; an extractor's key
    is the folded dictionary form ("gas price" for "the prices of gas"); namesakes get keys that differ.
    """

    key: str
    name: str
    aliases: tuple[str, ...] = ()
    type: str | None = None
    domain: str | None = None
    system_class: SystemClass | None = None
    features: tuple[str, ...] = ()
    attributes: Mapping[str, str] = field(default_factory=dict)
    power: float | None = None
    named: bool = False
    """A named actor such as a state or a firm, as against a concept."""
    generic: bool = False
    """A bare noun such as "demand" that its context could not qualify."""
    declared: bool = False
    """Listed in its own right, as in an objects table, so it exists even with no claim."""
    sense: str | None = None
    """What a text's wording means. Keys with one sense become one object. A table's names are taken as they are."""
    reversed: bool = False
    """More of this wording is less of its sense, as with "labor shortages" and the supply of labor."""


class Claim(NamedTuple):
    """One statement, at one place in one document, that one object influences another.

    A named tuple, because a table makes millions of them.
    """

    source: str
    """The key of one of the document's objects, as is ``target``."""
    target: str
    relation_type: str = "control"
    family: Family = "control"
    sign: Sign = "?"
    stance: Stance = "asserted"
    confidence: float = 1.0
    strength: float | None = None
    """The size of the effect, already scaled into [0, 1]."""
    date: dt.date | None = None
    """The claim's own date. Without one it takes its document's."""
    until: dt.date | None = None
    context: str | None = None
    """The sector or place that the statement is about."""
    rule: str = "table"
    """The rule or model that read it."""
    quote: str | None = None
    """In a text, exactly ``text[start : start + len(quote)]``."""
    start: int | None = None
    row: int | None = None
    verified: bool = False
    undirected: bool = False
    """One half of an edge with no direction, which is no sign of feedback."""
    place: str | None = None
    """What it is about, as the gazetteer's codes with spaces between: "RU UA". None where nothing tells."""
    source_place: str | None = None
    """Where the source is, likewise. None also for a thing that is the same everywhere, as a named actor is."""
    target_place: str | None = None
    forecast: bool = False
    """It says what is expected, and not what has happened."""


@dataclass(frozen=True, slots=True)
class Extraction:
    """What an extractor read from one text."""

    objects: tuple[SteeringObject, ...] = ()
    claims: tuple[Claim, ...] = ()
