"""What the ends of a pattern were taken to mean."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Grounded:
    """An object that an end may mean, with a match score in (0, 1]."""

    id: int
    name: str
    match: float = 1.0
    reason: str = "name"
    reversed: bool = False


@dataclass(frozen=True)
class GroundedEnd:
    """One end of a pattern. Unless it is open or dropped, having no matches means that it is unknown."""

    label: str
    open: bool = False
    matches: list[Grounded] = field(default_factory=list)
    suggestions: list[Grounded] = field(default_factory=list)
    dropped: bool = False
    """Whether it is an object that an earlier reading of the texts had, and for which the present one has no link."""


def best_first(matches: Iterable[Grounded]) -> list[Grounded]:
    """Return each object once, with its best match: by score, then by name."""
    best: dict[int, Grounded] = {}
    for match in sorted(matches, key=lambda m: (-m.match, m.name, m.id, m.reversed, m.reason)):
        best.setdefault(match.id, match)
    return list(best.values())
