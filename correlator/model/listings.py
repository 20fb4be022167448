"""Objects and links listed for export."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from correlator.model.signs import Sign
from correlator.model.values import Value


@dataclass(frozen=True)
class ListedObject:
    """An object as its scope sees it."""

    id: str
    name: str
    type: str | None = None
    domain: str | None = None
    system_class: str | None = None
    features: Sequence[str] = ()
    aliases: Sequence[str] = ()
    power: float | None = None
    attributes: Mapping[str, str] = field(default_factory=dict)


class ListedLink(NamedTuple):
    """A link between two objects' ids, with the best claim for it."""

    source: str
    target: str
    relation_type: str
    family: str | None
    sign: Sign
    strength: float
    evidence: float
    date: dt.date | None
    until: dt.date | None
    verified: bool
    contested: bool
    undirected: bool
    quote: str | None
    document: str | None
    page: int | None
    potential: float | None = None
    """In findings, that of the best path through the link."""
    read_from_text: bool = False


@dataclass(frozen=True)
class Listing:
    """A graph, or the part of one that a result shows."""

    objects: Sequence[ListedObject]
    links: Sequence[ListedLink]
    coverage: Sequence[str] = ()


@dataclass(frozen=True)
class Exported(Value):
    """What an export wrote."""

    path: str
    format: str
    objects: int
    links: int
    warnings: list[str]
