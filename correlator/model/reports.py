"""What one run of a watchlist returns."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from correlator.model.discoveries import RankedGap
from correlator.model.findings import Path, RankedObject, Status
from correlator.model.values import Items, Value

Expectation = Literal["direct", "connected", "none"]
RunStatus = Literal["ok", "flagged", "failed"]
FlagKind = Literal[
    "missing",
    "unexpected",
    "wrong_sign",
    "weak",
    "stale",
    "unknown",
    "incomplete",
    "gap_opened",
    "gap_closed",
    "disconnected",
    "new_bridge",
    "sign_flipped",
    "contested",
    "passive",
    "cleared",
]


@dataclass(frozen=True)
class Flag(Value):
    """A failed expectation, or a change since the last run."""

    kind: FlagKind
    message: str
    change: bool = False
    """It compares two runs, and so is raised once. A failed expectation is raised until it is met."""


@dataclass(frozen=True)
class WatchResult(Value):
    """What one entry of a watchlist found."""

    name: str
    query: str
    pattern: str
    expect: Expectation
    status: Status
    previous_status: Status | None
    summary: str
    flags: list[Flag]
    bridges: list[RankedObject]
    paths: list[Path]
    """The best paths, and those that a flag speaks of."""
    warnings: list[str]


@dataclass(frozen=True)
class Report(Value):
    """One run of a watchlist."""

    id: str | None
    """None in a dry run, which is not kept."""
    watchlist: str
    status: RunStatus
    summary: str
    started_at: dt.datetime
    compared_with: dt.datetime | None
    """When the last run that was delivered began."""
    changed: bool
    """It tells something that the last run did not."""
    watches: list[WatchResult]
    gaps: list[RankedGap]
    new_gaps: list[int]
    """The indexes in ``gaps`` of those that the last run did not list."""
    failures: list[str]
    """Files that could not be ingested, and deliveries that failed."""
    warnings: list[str]


@dataclass(frozen=True)
class Run(Value):
    """One line in the history of reports."""

    id: str
    watchlist: str
    started_at: dt.datetime
    status: RunStatus
    watches: int
    flags: int


@dataclass(frozen=True)
class Runs(Items[Run]):
    """Stored runs, newest first."""
