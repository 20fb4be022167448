"""How much the texts already bring two objects near each other, short of linking them.

Two objects *meet* if one sentence that makes a claim has both, in any wording. Their *company* is
``(0.01 + the sum, over the objects that meet both, of 1 / how many each meets)^0.75 * (1 + the passages that name both)^0.66``.
The powers are those of a logistic model of which pairs a later text joins.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from correlator.graph.arrays import Floats, Ints, row_starts

_LEAST_SHARED, _SHARED_POWER, _PASSAGES_POWER = 0.01, 0.75, 0.66
NO_COMPANY = _LEAST_SHARED**_SHARED_POWER


class Mentions(NamedTuple):
    """The claims that speak of one object, as sets of rows."""

    causes: frozenset[int]
    effects: frozenset[int]
    sentences: frozenset[int]
    passages: Ints
    """The numbers of the texts that hold the words of its name."""

    def meets(self, other: "Mentions") -> bool:
        """Whether some claim has one of the two at an end, and the other at its other end or in its sentence."""
        return any(
            not (first.causes.isdisjoint(second.effects) and first.causes.isdisjoint(second.sentences))
            or not second.effects.isdisjoint(first.sentences)
            for first, second in ((self, other), (other, self))
        )


def company(objects: Sequence[Mentions]) -> Floats:
    """Return the company of each two objects, or 0 where they have met.

    >>> claims = [([0], []), ([1], [0]), ([], [1]), ([2], [])]
    >>> objects = [Mentions(frozenset(a), frozenset(b), frozenset(), np.zeros(0, int)) for a, b in claims]
    >>> company(objects)[0, 1:].round(2).tolist()
    [0.0, 0.6, 0.03]
    """
    ends = _incidence([own for each in objects for own in (each.causes, each.effects, each.sentences)])
    causes, effects, sentences = ends[0::3], ends[1::3], ends[2::3]
    met = (causes @ (effects + sentences).T + effects @ sentences.T).toarray() > 0
    met |= met.T
    np.fill_diagonal(met, False)
    others = csr_array(met, dtype=np.float64)
    shared = others @ (met / met.sum(axis=1, keepdims=True).clip(1))
    passages = _incidence([each.passages for each in objects])
    together = (passages @ passages.T).toarray()
    return np.asarray(~met * (_LEAST_SHARED + shared) ** _SHARED_POWER * (1 + together) ** _PASSAGES_POWER)


def _incidence(sets: Sequence[Collection[int] | Ints]) -> csr_array:
    """Return a row for each set, with 1 for each of its members."""
    members = np.concatenate([np.fromiter(each, np.int64, len(each)) for each in sets])
    starts = row_starts(np.array([len(each) for each in sets]))
    found = csr_array((np.ones(len(members)), members, starts), (len(sets), members.max(initial=0) + 1))
    found.sum_duplicates()
    return csr_array(found.sign())
