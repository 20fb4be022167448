"""BM25 over arrays. Its statistics come from the passages in scope alone, so a hidden one moves no score."""

import math
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from correlator.retrieval.terms import TERM

K1, B = 1.2, 0.75

Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]
Scores = NDArray[np.float64]


class Postings:
    """Which rows hold each term. A row is a passage; a section is a run of neighbouring rows."""

    def __init__(self, packed: Sequence[bytes], sections: Rows) -> None:
        self._lengths = np.fromiter(map(len, packed), np.int64, len(packed)) // TERM.itemsize
        self._sections = sections
        # Term and row in one number, so that one sort orders by both.
        keys = np.frombuffer(b"".join(packed), TERM).astype(np.int64)
        keys <<= 30
        keys |= np.repeat(np.arange(len(packed)), self._lengths)
        keys.sort()
        self._keys = keys

    def scores(self, question: Sequence[Collection[int]], in_scope: Mask) -> tuple[Scores, Scores]:
        """Return each row's score, and that of its section. Each word of the question is a set of terms."""
        found = [rows[in_scope[rows]] for rows in map(self.rows_with, question)]
        lengths = self._lengths * in_scope
        sections = self._sections
        section_count = np.count_nonzero(np.bincount(sections, in_scope))
        by_section = _bm25([sections[rows] for rows in found], np.bincount(sections, lengths), section_count)
        return _bm25(found, lengths, np.count_nonzero(in_scope)), by_section[sections]

    def count(self, terms: Collection[int], in_scope: Mask) -> int:
        """Return how many rows in scope hold any of the terms."""
        return int(np.count_nonzero(in_scope[np.unique(self.rows_with(terms))]))

    def rows_with(self, terms: Collection[int]) -> Rows:
        """Return a row for each occurrence of the terms, in any scope."""
        spans = (self._keys.searchsorted([term << 30, (term + 1) << 30]) for term in terms)
        return np.concatenate([self._keys[start:end] for start, end in spans]) & ((1 << 30) - 1)


def rarity(holding: int, count: int) -> float:
    """Return the weight of a term that ``holding`` of ``count`` rows hold."""
    return math.log1p((count - holding + 0.5) / (holding + 0.5))


def _bm25(occurrences: Sequence[Rows], lengths: Rows | Scores, count: int | np.integer) -> Scores:
    """Sum ``rarity * tf / (tf + k1 * (1 - b + b * length / mean length))``."""
    scores, total = np.zeros(len(lengths)), lengths.sum()
    for places in occurrences:
        rows, frequency = np.unique(places, return_counts=True)
        if len(rows):
            damping = K1 * (1 - B + B * lengths[rows] * count / total)
            scores[rows] += rarity(len(rows), int(count)) * frequency / (frequency + damping)
    return scores


def best_rows(scores: Scores, count: int) -> Rows:
    """Return the rows of the highest scores above 0, best first, and in row order where they tie."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else 0.0
    rows = np.flatnonzero((scores >= least) & (scores > 0))
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
