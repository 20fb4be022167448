"""What every walker is asked, and how its answers are ordered."""

from bisect import insort
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from correlator.model.budget import Deadline
from correlator.model.patterns import MAX_DEPTH
from correlator.model.signs import Sign
from correlator.pattern.ends import Grounded
from correlator.ranking.potential import Weights, rounded


@dataclass(frozen=True)
class Walk:
    """A search for the best paths. A path is a sequence of distinct objects, by its best allowed links."""

    sources: Sequence[Grounded] | None
    """None is an open end."""
    targets: Sequence[Grounded] | None
    top: int = 10
    depth: int = MAX_DEPTH
    per: Literal["path", "source", "target", "bridge"] = "path"
    """What takes one of the ``top`` places. Each gets its best path."""
    types: tuple[str, ...] = ()
    """Every link has one of these as its relation type or family."""
    signs: tuple[Sign, ...] = ()
    """The product of the links' signs, turned over for each reversed end, is one of these."""
    via: frozenset[int] | None = None
    """One of these lies between the ends."""
    avoid: frozenset[int] = frozenset()
    """None of these lies anywhere on the path."""
    ends_only: frozenset[int] = frozenset()
    """None of these lies between the ends."""
    weights: Weights = Weights()  # noqa: RUF009


class Route(NamedTuple):
    """A path as a walker finds it."""

    potential: float
    object_ids: tuple[int, ...]
    relation_types: tuple[str, ...]


class Walked(NamedTuple):
    routes: list[Route]
    """Best first."""
    complete: bool
    """False when the budget ran out, so that better routes may exist."""


class Walker(Protocol):
    """Searches one graph exactly."""

    def walk(self, walk: Walk, deadline: Deadline) -> Walked: ...


class Leaderboard:
    """The best routes so far: by potential at 12 significant digits, then names, ids and relation types."""

    def __init__(self, walk: Walk) -> None:
        self._top, self._per = walk.top, walk.per
        self._entries: list[tuple[Any, ...]] = []
        self._holders: dict[Hashable, tuple[Any, ...]] = {}
        self.floor = 0.0
        """No route below this can still take a place. It lies a rounding error under the last place."""

    def offer(
        self, potential: float, names: Sequence[Any], object_ids: Sequence[int], relation_types: Sequence[str]
    ) -> None:
        """Consider a route. ``names`` are its objects' names, or anything that sorts as they do."""
        ids = tuple(object_ids)
        order = (-rounded(potential), tuple(names), ids, tuple(relation_types))
        per = self._per
        places = (
            (ids,)
            if per == "path"
            else ids[:1]
            if per == "source"
            else ids[-1:]
            if per == "target"
            else ids[1:-1]
        )
        for position, place in enumerate(places):
            entry = (*order, position, place)
            if holder := self._holders.get(place):
                if holder <= entry:
                    continue
                self._entries.remove(holder)
            self._holders[place] = entry
            insort(self._entries, entry)
            if len(self._entries) > self._top:
                del self._holders[self._entries.pop()[-1]]
        if len(self._entries) == self._top:
            self.floor = -self._entries[-1][0] * (1 - 1e-11)

    def outranks(self, potential: float, names: Sequence[Any]) -> bool:
        """Whether every place is held by a route that comes before one with this potential and names."""
        return self.floor > 0 and self._entries[-1][:2] < (-rounded(potential), tuple(names))

    def routes(self) -> list[Route]:
        return list(dict.fromkeys(Route(-entry[0], entry[2], entry[3]) for entry in self._entries))
