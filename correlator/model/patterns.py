"""The steering pattern: two ends and the relation between them."""

import datetime as dt
from dataclasses import dataclass

from correlator.model.signs import Sign

MAX_DEPTH = 3


@dataclass(frozen=True)
class Condition:
    """``key=a/b``: the key (name, about, type, feature or an attribute) has one of the values."""

    key: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Relation:
    """What the path between the ends must be like. An empty field allows anything."""

    types: tuple[str, ...] = ()
    """Relation words or families. Every link has one of them."""
    signs: tuple[Sign, ...] = ()
    depth: int | None = None
    via: tuple[str, ...] = ()
    """Names, at least one of which lies between the ends."""
    avoid: tuple[str, ...] = ()
    since: dt.date | None = None
    until: dt.date | None = None
    place: tuple[str, ...] = ()
    """Names of countries or regions. With the dates, they narrow the caller's scope and never widen it."""


@dataclass(frozen=True)
class Pattern:
    """An end holds conditions that must all be met. With none it is open."""

    source: tuple[Condition, ...] = ()
    relation: Relation = Relation()
    target: tuple[Condition, ...] = ()
