"""Tables as numpy columns, and the sorting and grouping that they need."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]
Sets = NDArray[np.object_]


@dataclass(frozen=True)
class Columns:
    """A table whose fields are arrays of one length. A column may be ``compact``, and stays so where it can."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def take(self, rows: Ints) -> Self:
        return type(self)(*(_take(getattr(self, field.name), rows) for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Return the rows of the parts, one part after another."""
        if len(parts) == 1:
            return parts[0]
        return cls(*(_concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


def compact(column: NDArray[Any]) -> NDArray[Any]:
    """Return a column whose values are all equal as a read-only view of one value, and any other as it is."""
    bits = column.view(f"u{column.itemsize}")
    return (
        np.broadcast_to(column[:1].copy(), len(column)) if len(column) and (bits == bits[0]).all() else column
    )


def is_compact(column: NDArray[Any]) -> bool:
    return len(column) > 0 and column.strides == (0,)


def _take(column: NDArray[Any], rows: Ints) -> NDArray[Any]:
    return np.broadcast_to(column[:1], len(rows)) if is_compact(column) else column.take(rows)


def _concatenate(columns: Sequence[NDArray[Any]]) -> NDArray[Any]:
    filled = [column for column in columns if len(column)]
    if all(map(is_compact, filled)) and len({column[:1].tobytes() for column in filled}) == 1:
        return np.broadcast_to(filled[0][:1], sum(map(len, filled)))
    return np.concatenate(columns)


def texts(values: Sequence[str]) -> Texts:
    return np.array(values, object)


def ragged(starts: Ints, counts: Ints) -> Ints:
    """Return the ranges ``starts[i] : starts[i] + counts[i]``, one after another.

    >>> ragged(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    ends = counts.cumsum()
    positions: Ints = (starts + counts - ends).repeat(counts)
    positions += np.arange(len(positions))
    return positions


def row_starts(counts: Ints) -> Ints:
    """Return where each of several rows begins, and last where they end."""
    return np.concatenate(([0], counts.cumsum()))


def changes(*keys: NDArray[Any]) -> Flags:
    """Return which rows differ from the row before in any key. The first always does.

    >>> changes(np.array([4, 4, 7])).tolist()
    [True, False, True]
    """
    differs = np.zeros(len(keys[0]), bool)
    differs[:1] = True
    for key in keys:
        differs[1:] |= key[1:] != key[:-1]
    return differs


def distinct(values: Ints) -> Ints:
    """Return the distinct values in order. ``np.unique`` hashes them first, which takes many times longer."""
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def ranks(values: NDArray[Any]) -> Ints:
    """Return each value's place among the distinct values.

    >>> ranks(np.array([0.5, 0.1, 0.5])).tolist()
    [1, 0, 1]
    """
    order = values.argsort()
    found = np.empty(len(values), np.int64)
    found[order] = changes(values.take(order)).cumsum() - 1
    return found


def order_by(*keys: NDArray[Any]) -> Ints:
    """Return the stable order of rows by the keys, the first of which counts most.

    It equals ``np.lexsort`` on the reversed keys and is several times faster: keys and row numbers are
    packed into single integers, which numpy sorts with vector instructions.

    >>> order_by(np.array([1, 0, 1, 0]), np.array([0.7, 0.2, 0.1, 0.2])).tolist()
    [1, 3, 2, 0]
    """
    count = len(keys[0])
    if count < 500:
        return np.lexsort(keys[::-1])
    row_bits = count.bit_length()
    passes: list[Ints] = []
    used = 63
    for key in reversed(keys):
        if key.dtype.kind == "f" or key.min() < 0 or int(key.max()).bit_length() + row_bits > 63:
            key = ranks(key)
        if used + (bits := int(key.max()).bit_length()) >= 63:
            passes.append(np.zeros(count, np.int64))
            used = row_bits
        passes[-1] |= key.astype(np.int64, copy=False) << used
        used += bits
    order = None
    for packed in passes:
        if order is not None:
            packed = packed.take(order)
        packed |= np.arange(count)
        packed.sort()
        packed &= (1 << row_bits) - 1
        order = packed if order is None else order.take(packed)
    assert order is not None
    return order


def places_in(known: Ints, wanted: Ints) -> Ints:
    """Return where each wanted value stands among distinct known ones, or -1.

    >>> places_in(np.array([30, 10]), np.array([10, 20, 30])).tolist()
    [1, -1, 0]
    """
    if not len(known):
        return np.full(len(wanted), -1, np.int32)
    order = known.argsort().astype(np.int32)
    found = order.take(known.take(order).searchsorted(wanted), mode="clip")
    return np.where(known.take(found) == wanted, found, np.int32(-1))


def hashed(*keys: Ints) -> NDArray[np.int64]:
    """Return a 64-bit hash of each row's keys."""
    state = np.zeros(len(keys[0]), np.uint64)
    for key in keys:
        state += key.astype(np.uint64) + np.uint64(1)
        for _ in range(2):
            state *= np.uint64(0x9E3779B97F4A7C15)
            state ^= state >> np.uint64(32)
    return state.view(np.int64)


def firsts(values: Ints) -> Ints:
    """Return the first row of each distinct value, in order.

    >>> firsts(np.array([7, 4, 7, 2])).tolist()
    [0, 1, 3]
    """
    order = values.argsort()
    return np.sort(np.minimum.reduceat(order, np.flatnonzero(changes(values.take(order)))))
