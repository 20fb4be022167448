"""A collection seen from above: its themes, and the claims that run between them."""

from dataclasses import dataclass

from correlator.model.signs import Sign
from correlator.model.values import Value


@dataclass(frozen=True)
class Member(Value):
    """An object of a theme, with the number of claims that name it."""

    id: str
    name: str
    claims: int


@dataclass(frozen=True)
class Region(Value):
    """A theme, or an object of no theme, which stands for itself. ``key`` is the theme's English name or the object's id."""

    key: str
    name: str
    objects: int
    claims: int
    members: list[Member]
    """Those that are named most."""


@dataclass(frozen=True)
class Flow(Value):
    """The claims from one region to another, by key. It has no sign, as a theme holds opposites."""

    source: str
    target: str
    claims: int


@dataclass(frozen=True)
class MappedLink(Value):
    """A link, with the number of claims that support it."""

    source: str
    source_id: str
    target: str
    target_id: str
    relation_type: str
    sign: Sign
    claims: int
    evidence: float
    verified: bool
    contested: bool
    active: bool


@dataclass(frozen=True)
class ThemeMap(Value):
    """The largest regions, or those around the ones zoomed into, which then come first."""

    regions: list[Region]
    flows: list[Flow]
    links: list[MappedLink]
    """The best supported of the regions zoomed into."""
    questions: list[list[str]]
    """For each kind of question, a few that the links should answer."""
    claims: int
    """How many support a link in scope, or one of the regions zoomed into."""
    claims_shown: int
    """How many of those have an end in ``regions``, or are among ``links``."""
    complete: bool
    """Whether a larger ``top`` would show no more."""
