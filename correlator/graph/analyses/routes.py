"""The routes by which a change reaches an object, and the direction that they give it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from correlator.graph.analyses.spread import Stories
from correlator.model.what_ifs import Direction

MOVES: dict[int, Direction] = {1: "+", -1: "-", 0: "mixed"}
_OPPOSED = 0.3
"""The weight, as a share of the stronger side's, from which the other side of a text makes an effect mixed."""


class Route(NamedTuple):
    stories: Stories
    weight: float
    move: int
    """Which way it moves its last object. 0 where the sources are split evenly on a link's sign."""
    contested: bool
    declared: bool


@dataclass
class Reached:
    """The routes to one object."""

    position: int
    routes: list[Route] = field(default_factory=list)

    @property
    def order(self) -> int:
        return int(self.routes[0].stories.rows.shape[1])

    def weight(self, move: int) -> float:
        """A contested route also counts by half for the other side."""
        return sum(each.weight * (1 if each.move == move else 0.5 * each.contested) for each in self.routes)

    @property
    def leading(self) -> int:
        return 1 if self.weight(1) >= self.weight(-1) else -1

    @property
    def direction(self) -> Direction:
        leading = self.leading
        declared = any(each.declared and each.move != leading for each in self.routes)
        return MOVES[0 if declared or self.weight(-leading) >= _OPPOSED * self.weight(leading) else leading]

    @property
    def support(self) -> float:
        total = sum(each.weight for each in self.routes)
        return total / (1 + total)

    def best(self) -> list[Route]:
        """Return the best route of each side, the leading side first, and of a side's the shortest."""
        leading = self.leading
        ranked = sorted(self.routes, key=lambda each: (each.stories.rows.shape[1], -round(each.weight, 9)))
        found = (next((each for each in ranked if each.move == move), None) for move in (leading, -leading))
        return [each for each in found if each] or ranked[:1]
