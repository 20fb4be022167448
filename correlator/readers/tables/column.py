"""One column of a table, with each repeated cell stored once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import Generic, TypeVar

T = TypeVar("T")
Cell = TypeVar("Cell")

_VARIED = 20_000


class Column(Generic[Cell]):
    """Cells in the order of their first rows, and each row's place among them.

    In a column that ``may_vary`` and has shown many different cells, looking for repeats costs more than
    parsing them again, so the later cells are kept as they come.
    """

    def __init__(self, may_vary: bool = False) -> None:
        self.codes = array("I")
        self._may_vary = may_vary
        self._places: dict[Cell, int] = defaultdict(count().__next__)
        self._later: list[Cell] = []

    def extend(self, cells: Iterable[Cell]) -> None:
        if self._may_vary and len(self._places) > _VARIED:
            first = len(self._places) + len(self._later)
            self._later.extend(cells)
            self.codes.extend(range(first, len(self._places) + len(self._later)))
        else:
            self.codes.extend(map(self._places.__getitem__, cells))

    def stored(self) -> Iterator[Cell]:
        """Yield the cells that ``codes`` count."""
        return chain(self._places, self._later)

    def spread(self, values: list[T]) -> list[T]:
        """Return a value for each row, given one for each stored cell."""
        return list(map(values.__getitem__, self.codes))
