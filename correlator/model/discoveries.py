"""What the graph shows unasked: gaps, feedback loops, leverage, and how well past gaps foretold links."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from correlator.model.findings import Link, Path, RankedObject
from correlator.model.signs import Sign
from correlator.model.values import Items, Value

LoopKind = Literal["reinforcing", "balancing", "unknown"]


@dataclass(frozen=True)
class RankedGap(Value):
    """Two objects that chains join, though no direct link does in either direction."""

    source: str
    target: str
    source_id: str
    target_id: str
    score: float
    """The product of ``factors``. It orders the gaps of one graph, and is not a probability."""
    sign: Sign
    """The sign that a direct link would be expected to have."""
    factors: dict[str, float]
    bridge_count: int
    bridges: list[RankedObject]
    paths: list[Path]
    """The chains through the best bridges, with their quotes."""


@dataclass(frozen=True)
class Gaps(Items[RankedGap]):
    """Gaps, best first."""


@dataclass(frozen=True)
class Loop(Value):
    """Two to four links that lead back to the first object, which is listed once."""

    objects: list[str]
    object_ids: list[str]
    kind: LoopKind
    active: bool
    """Every link is active. Otherwise the loop is passive."""
    potential: float
    factors: dict[str, float]
    assembled: bool
    """Some neighbouring links come from separate texts."""
    links: list[Link]


@dataclass(frozen=True)
class Loops(Items[Loop]):
    """Feedback loops, best first."""


@dataclass(frozen=True)
class Lever(Value):
    """An object that steers the target."""

    id: str
    name: str
    leverage: float
    """The summed potential of all its paths to the target."""
    sign: Sign
    """The sign that prevails among those paths."""
    path_count: int
    paths: list[Path]
    """Its best paths, with their quotes."""


@dataclass(frozen=True)
class Levers(Items[Lever]):
    """The objects with the most leverage over a target, best first."""


@dataclass(frozen=True)
class Trial(Value):
    """How many of the pairs that one score ranked highest at one cut-off were linked afterwards."""

    cutoff: dt.date
    until: dt.date
    method: str
    ranked: int
    closed: float
    """Pairs that tie for the last places count by their share, so this need not be whole."""
    share: float


@dataclass(frozen=True)
class Backtest(Items[Trial]):
    """One trial for each cut-off and score."""
