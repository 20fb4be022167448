"""Where a picture's objects and links go: sources on the left, targets on the right.

An object stands once in each column in which some path has it, so every link points to the right.
A link that skips a column gets a lane of its own there, so it never runs behind an object.
"""

import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from correlator.model.findings import Link
from correlator.render.blocks import Chains
from correlator.render.plain import line

Point = tuple[float, float]

MARGIN, LINE_HEIGHT = 20, 16
MOST_PATHS = 25
_DETOUR = 30
_COLUMN_GAP, _ROW_GAP, _LANE_HEIGHT, _PORT_GAP = 130, 14, 14, 11
_LINE_LENGTH, _LETTER_WIDTH = 24, 7.0


@dataclass(eq=False)
class Box:
    """An object, or a lane when it has no lines. ``x`` is its left edge and ``y`` its middle."""

    name: str
    lines: list[str]
    end: bool = False
    x: float = 0
    y: float = 0
    width: float = 0
    before: list["Box"] = field(default_factory=list)
    after: list["Box"] = field(default_factory=list)

    @property
    def height(self) -> float:
        """Enough for its name, and for its arrowheads not to cover each other."""
        if not self.lines:
            return _LANE_HEIGHT
        return max(LINE_HEIGHT * len(self.lines) + 16, _PORT_GAP * len(self.before) + 8, 5 * len(self.after))


@dataclass(frozen=True)
class Placement:
    """Boxes, and the points through which each link and the missing link run."""

    width: float
    height: float
    boxes: list[Box]
    routes: list[tuple[Link, list[Point]]]
    missing: list[Point]


class _Grid:
    def __init__(self, last: int) -> None:
        self.last = last
        self.columns: defaultdict[int, dict[object, Box]] = defaultdict(dict)

    def box(self, column: int, key: str, name: str) -> Box:
        lines = textwrap.wrap(line(name), _LINE_LENGTH, max_lines=3, placeholder="…") or ["…"]
        return self.columns[column].setdefault(key, Box(name, lines, end=column in (0, self.last)))

    def join(self, source: Box, target: Box, first: int, last: int) -> list[Box]:
        lanes = [self.columns[column].setdefault(object(), Box("", [])) for column in range(first + 1, last)]
        stops = [source, *lanes, target]
        for left, right in pairwise(stops):
            left.after.append(right)
            right.before.append(left)
        return stops


def place(chains: Chains) -> Placement:
    """Lay out the best paths, with the better ones towards the top."""
    paths = chains.paths[:MOST_PATHS]
    grid = _Grid(max((len(path.links) for path in paths), default=1))
    missing: tuple[Box, Box] | None = None
    if chains.missing:
        ids = {name: key for path in paths for name, key in zip(path.objects, path.object_ids, strict=True)}
        source, target = chains.missing
        missing = (
            grid.box(0, ids.get(source, source), source),
            grid.box(grid.last, ids.get(target, target), target),
        )
    routes: dict[tuple[Box, Box, str], tuple[Link, list[Box]]] = {}
    for path in paths:
        steps = [*range(len(path.links)), grid.last]
        boxes = [grid.box(*stop) for stop in zip(steps, path.object_ids, path.objects, strict=True)]
        for link, (left, right), (first, last) in zip(
            path.links, pairwise(boxes), pairwise(steps), strict=True
        ):
            if (left, right, link.relation_type) not in routes:
                routes[left, right, link.relation_type] = link, grid.join(left, right, first, last)
    columns = [list(grid.columns[index].values()) for index in sorted(grid.columns)]
    detour = len(columns) > 2 and missing is not None
    gap = _COLUMN_GAP if paths else 2 * _COLUMN_GAP
    width, height = _spread(columns, gap, top=MARGIN + _DETOUR * detour)
    objects = [box for column in columns for box in column if box.lines]
    linked = [(link, _points(stops)) for link, stops in routes.values()]
    return Placement(width, height, objects, linked, _above(*missing, detour) if missing else [])


def _above(source: Box, target: Box, detour: bool) -> list[Point]:
    """Route the missing link over everything that stands between its ends."""
    left, right = source.x + source.width, target.x
    if not detour:
        return [(left, source.y), (right, target.y)]
    lane = [(x, MARGIN + _DETOUR / 3) for x in (left + _COLUMN_GAP * 0.8, right - _COLUMN_GAP * 0.8)]
    return [(left, source.y - source.height / 2 + 3), *lane, (right, target.y - target.height / 2 + 3)]


def _spread(columns: list[list[Box]], gap: float, top: float) -> Point:
    """Set every box's place, pulling each towards its neighbours to undo crossings, and return the size."""
    x = float(MARGIN)
    for column in columns:
        width = max(24 + _LETTER_WIDTH * len(words) for box in column for words in ["    ", *box.lines])
        for box in column:
            box.x, box.width = x, width
        x += width + gap
        _stack(column, [0.0] * len(column))
    for _ in range(3):
        for column in columns[1:]:
            _align(column, {box: box.before for box in column})
        for column in columns[-2::-1]:
            _align(column, {box: box.after for box in column})
    boxes = [box for column in columns for box in column]
    shift = top - min((box.y - box.height / 2 for box in boxes), default=0)
    for box in boxes:
        box.y += shift
    return x - gap + MARGIN, max((box.y + box.height / 2 for box in boxes), default=0) + MARGIN


def _align(column: list[Box], neighbours: dict[Box, list[Box]]) -> None:
    wanted = {
        box: fmean(other.y for other in others) if others else box.y for box, others in neighbours.items()
    }
    column.sort(key=lambda box: round(wanted[box], 3))
    _stack(column, [wanted[box] for box in column])


def _stack(column: list[Box], wanted: list[float]) -> None:
    """Put boxes as near their wanted heights as their order allows, by pooling those that would overlap."""
    offsets = [0.0]
    for upper, lower in pairwise(column):
        offsets.append(offsets[-1] + (upper.height + lower.height) / 2 + _ROW_GAP)
    pools: list[list[float]] = []
    for y, offset in zip(wanted, offsets, strict=True):
        pools.append([y - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    bases = (fmean(pool) for pool in pools for _ in pool)
    for box, base, offset in zip(column, bases, offsets, strict=True):
        box.y = base + offset


def _points(stops: list[Box]) -> list[Point]:
    first, *lanes, last = stops
    through = [(x, lane.y) for lane in lanes for x in (lane.x, lane.x + lane.width)]
    return [
        (first.x + first.width, _port(first, first.after, stops[1])),
        *through,
        (last.x, _port(last, last.before, stops[-2])),
    ]


def _port(box: Box, neighbours: list[Box], neighbour: Box) -> float:
    """Return the height at which a link meets a box, keeping the order of the boxes at the other ends."""
    rank = sorted(neighbours, key=lambda other: other.y).index(neighbour)
    return box.y + (rank - (len(neighbours) - 1) / 2) * min(_PORT_GAP, (box.height - 8) / len(neighbours))
