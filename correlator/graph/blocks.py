"""Working through long columns in blocks that fit the processor's cache.

A pass over ten million rows at once costs twice as much a row as one over a million, since each temporary column is
fresh memory and each sort reaches all over it. In blocks, the cost of a row stays the same.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from correlator.graph.arrays import Flags, Ints, is_compact, row_starts

ROWS = 2**17


def slices(length: int) -> Iterator[slice]:
    """Cut so many rows into blocks. There is always one."""
    return (slice(start, min(start + ROWS, length)) for start in range(0, max(length, 1), ROWS))


def tally(owners: Ints, count: int) -> Ints:
    """Return how many rows each of so many owners has."""
    counts = np.zeros(count, np.int32)
    np.add.at(counts, owners, np.int32(1))
    return counts.astype(np.int64)


def block_numbers(counts: NDArray[Any]) -> Ints:
    """Return a block for each owner of so many rows. The numbers ascend, and no owner's rows are parted."""
    return np.asarray((counts.cumsum() - counts) // ROWS, np.uint16)


def rows_by_block(owners: Ints, block_of: Ints, kept: Flags | None = None) -> Iterator[Ints]:
    """Yield each block's rows in order, given each row's owner and each owner's block. There is always one.

    >>> [each.tolist() for each in rows_by_block(np.array([2, 0, 1, 2]), np.array([0, 0, 1]))]
    [[1, 2], [0, 3]]
    """
    if (count := int(block_of.max(initial=0)) + 1) == 1:
        yield np.arange(len(owners)) if kept is None else np.flatnonzero(kept)
        return
    pieces, block_of = (
        [],
        block_of.astype(np.min_scalar_type(count)),
    )  # It is read at random, so the smaller the better.
    for part in slices(len(owners)):
        rows = np.arange(part.start, part.stop, dtype=np.int32)
        blocks = block_of.take(owners[part])
        if kept is not None:
            rows, blocks = rows[kept[part]], blocks[kept[part]]
        rows = rows.take(blocks.argsort(kind="stable"))
        pieces.append((rows, row_starts(np.bincount(blocks, minlength=count)).tolist()))
    for block in range(count):
        yield np.concatenate([rows[at[block] : at[block + 1]] for rows, at in pieces], dtype=np.int64)


class Growing:
    """A column that is given block by block. It stays compact if it can, and takes memory only for the rows that come."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._room: NDArray[Any] | None = None
        self.column: NDArray[Any] = np.zeros(0)

    def add(self, rows: NDArray[Any]) -> None:
        known, length = self.column, len(self.column) + len(rows)
        if not len(known):
            self.column = rows
        elif is_compact(known) and is_compact(rows) and known[:1].tobytes() == rows[:1].tobytes():
            self.column = np.broadcast_to(known[:1], length)
        elif len(rows):
            if self._room is None:
                self._room = np.empty(self._most, known.dtype)
                self._room[: len(known)] = known
            np.copyto(self._room[len(known) : length], rows, casting="safe")
            self.column = self._room[:length]
