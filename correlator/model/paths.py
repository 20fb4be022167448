"""Chains of links with their quotes, of which every result is made."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from correlator.model.claims import Stance
from correlator.model.signs import Sign
from correlator.model.values import Value

Grade = Literal["stated", "supported", "tentative"]


@dataclass(frozen=True)
class Match(Value):
    """An object that one end of a pattern was taken to mean."""

    id: str
    name: str
    match: float
    reason: str = "name"
    """How it matched: name, group, narrower, attributes, aspect, spelling, meaning or broader."""
    reversed: bool = False
    """It moves against the thing asked about, as layoffs do against employment."""


@dataclass(frozen=True)
class Evidence(Value):
    """One claim, with where it was made."""

    claim_id: str
    document: str
    relative_path: str
    page: int | None
    row: int | None
    chunk_id: str | None
    date: dt.date | None
    stance: Stance
    sign: Sign
    quote: str | None
    context: str | None
    against: bool
    """It denies the link, or gives the opposite sign."""
    place: str | None = None
    """The countries or regions that it is about: "Russia, Ukraine"."""
    document_date: dt.date | None = None
    """When it was written. ``date`` is when it happened, where the sentence says so."""
    forecast: bool = False
    """It says what is expected, and not what has happened."""


@dataclass(frozen=True)
class Link(Value):
    """All claims in scope with one source, target and relation type."""

    source: str
    target: str
    source_id: str
    target_id: str
    relation_type: str
    sign: Sign
    verified: bool
    contested: bool
    active: bool
    """It has not ended, and its newest evidence is younger than one half-life."""
    undirected: bool
    documents: int
    witnesses: int
    date: dt.date | None
    """The date of the newest supporting claim."""
    factors: dict[str, float]
    """Its own evidence, activity, power and strength."""
    evidence: list[Evidence]
    """The quotes that fit the neighbouring links best come first, and those against come last."""
    sign_overridden: bool = False
    """An analyst has set the sign. The quotes keep their own, and those of the other sign are against."""


@dataclass(frozen=True)
class Path(Value):
    """One to three links through distinct objects."""

    objects: list[str]
    object_ids: list[str]
    sign: Sign
    effect: Sign
    """The sign between the things asked about. It differs from ``sign`` when one end is reversed."""
    potential: float
    factors: dict[str, float]
    assembled: bool
    """Some neighbouring links come from separate texts, so no source tells this story whole."""
    estimated_power: list[str]
    """The named actors whose power was estimated from their outgoing evidence."""
    links: list[Link]
    """Where one's target is not the next one's source, the two are joined by a near match."""
    grade: Grade = "tentative"
    """How far to trust it. No conclusion is drawn from a tentative path."""
