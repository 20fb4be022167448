"""What a search for correlations returns."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from correlator.model.comparisons import Comparison
from correlator.model.hits import Hit
from correlator.model.paths import Evidence as Evidence
from correlator.model.paths import Grade as Grade
from correlator.model.paths import Link as Link
from correlator.model.paths import Match as Match
from correlator.model.paths import Path as Path
from correlator.model.signs import Sign
from correlator.model.values import Value
from correlator.model.what_ifs import WhatIf

Status = Literal["direct", "indirect", "none", "unknown", "incomplete"]
InterpretedBy = Literal["pattern", "llm", "rules"]


@dataclass(frozen=True)
class Theme(Value):
    """Drivers or effects of one kind, as an open question lists them."""

    name: str
    documents: int
    """How many state a direct link of any member."""
    members: list[str]


@dataclass(frozen=True)
class Measure(Value):
    """Something that the sources say is meant to act on the thing asked about. No effect of it is claimed."""

    name: str
    sign: Sign
    """Whether it is meant to raise the thing, or to lower it."""
    documents: int
    evidence: list[Evidence]


@dataclass(frozen=True)
class RankedObject(Value):
    """An object with the potential of its best path."""

    id: str
    name: str
    potential: float


@dataclass(frozen=True)
class Mention(Value):
    """A passage that names both ends, though no link was read from it."""

    document: str
    relative_path: str
    page: int | None
    chunk_id: str
    date: dt.date | None
    quote: str


@dataclass(frozen=True)
class Gap(Value):
    """What could explain a felt connection where there is no direct link."""

    bridges: list[RankedObject] = field(default_factory=list)
    common_drivers: list[RankedObject] = field(default_factory=list)
    common_effects: list[RankedObject] = field(default_factory=list)
    reverse: list[Path] = field(default_factory=list)
    denials: list[Evidence] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    suggestions: list[Match] = field(default_factory=list)
    coverage: list[str] = field(default_factory=list)
    """What the sources say about their own limits."""


@dataclass(frozen=True)
class Findings(Value):
    """The answer to one question or pattern."""

    pattern: str
    interpreted_by: InterpretedBy
    status: Status
    summary: str
    sources: list[Match]
    targets: list[Match]
    paths: list[Path]
    gap: Gap | None
    warnings: list[str]
    passages: list[Hit] = field(default_factory=list)
    """What the texts say of the ends, where no path is stated or supported."""
    themes: list[Theme] = field(default_factory=list)
    what_if: WhatIf | None = None
    """Like the next two, only for a question that asks for it."""
    comparison: Comparison | None = None
    responses: list[Measure] = field(default_factory=list)
