"""Which quotes of one link are the same sentence, edited from one release of a report to the next.

A quote's *sketch* has one of 128 bits set for each of its telling words. Two quotes are alike when they
share three fifths of their bits, and a run of alike quotes is one sentence however far it drifts.
"""

import re
import zlib
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from correlator.language.words.languages import LANGUAGES

Numbers = NDArray[np.integer[Any]]

_WORD = re.compile(r"[^\W\d_]{3,}")
_STEM = 6
_FEWEST_WORDS = 6
"""Two writers can well hit on one sentence that is shorter than this."""
_LIKENESS = 0.6
_WINDOW = 200
"""How many of a link's neighbouring quotes, in order of date, each is compared with."""
_ONES = np.array([number.bit_count() for number in range(256)], np.uint8)


@lru_cache(maxsize=100_000)
def _bit(word: str) -> int:
    if any(word in language.stop_words for language in LANGUAGES.values()):
        return 0
    return 1 << zlib.crc32(word[:_STEM].encode()) % 128


def sketch(quote: str) -> tuple[int, int]:
    """Return the two signed halves of a quote's sketch. Both are 0 for a quote too short to judge.

    >>> sketch("Drought raised prices.")
    (0, 0)
    """
    bits = sum(set(map(_bit, _WORD.findall(quote.lower()))))
    packed = (bits if bits.bit_count() >= _FEWEST_WORDS else 0).to_bytes(16)
    return int.from_bytes(packed[:8], signed=True), int.from_bytes(packed[8:], signed=True)


def repeats(group: Numbers, day: Numbers, high: Numbers, low: Numbers) -> Numbers:
    """Return a number for each quote, equal for those of one group that repeat one another.

    >>> quotes = ["Tight credit and job losses still restrain household spending.",
    ...           "Tight credit and heavy job losses restrained household spending in May.",
    ...           "Several banks said that shoppers spend less where loans are scarce."]
    >>> high, low = np.array([sketch(each) for each in quotes]).T
    >>> repeats(np.zeros(3, int), np.arange(3), high, low).tolist()
    [0, 0, 2]
    """
    rows = np.flatnonzero(high | low)
    rows = rows[np.lexsort((low[rows], high[rows], day[rows], group[rows]))]
    groups, bits = group[rows], np.stack((high[rows], low[rows]), axis=1).astype(np.int64)
    first, pairs = np.arange(len(rows)), []
    for distance in range(1, _WINDOW + 1):
        first = first[first + distance < len(rows)]
        first = first[groups[first] == groups[first + distance]]
        if not len(first):
            break
        one, other = bits[first], bits[first + distance]
        alike = first[_count(one & other) >= _LIKENESS * _count(one | other)]
        pairs.append(np.stack((rows[alike], rows[alike + distance])))
    return _components(len(group), np.concatenate(pairs, axis=1)) if pairs else np.arange(len(group))


def _count(bits: Numbers) -> Numbers:
    ones: Numbers = _ONES[bits.view(np.uint8)].sum(axis=1)
    return ones


def _components(count: int, pairs: Numbers) -> Numbers:
    """Return for each row the first row that pairs connect it to. Importing scipy would take longer."""
    labels = np.arange(count)
    while (labels[pairs[0]] != labels[pairs[1]]).any():
        ends = labels[pairs]
        np.minimum.at(labels, ends.max(axis=0), ends.min(axis=0))
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return labels
