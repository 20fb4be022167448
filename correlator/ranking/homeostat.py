"""The Homeostat score: how well the claims about one link bear it out."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from correlator.model.claims import Stance
from correlator.model.ids import make_id
from correlator.model.signs import Sign
from correlator.model.text import fold
from correlator.ranking.potential import LEAST_FACTOR
from correlator.ranking.repeats import repeats


class WeighedClaim(NamedTuple):
    """One claim as evidence. Claims of equal mass are taken in the order given."""

    mass: float
    witness: Hashable
    wording: int | None = None
    said: Hashable = None
    """What two claims must share to be repeats of one sentence, such as their place and sign."""
    day: int = 0
    sketch: tuple[int, int] = (0, 0)


def wording(quote: str) -> int:
    """Return a number that is equal for quotes that count as one.

    >>> wording("Rates  rose.") == wording("rates rose.")
    True
    """
    return make_id(fold(quote))


def mass(confidence: float, reliability: float, stance: Stance) -> float:
    """Return confidence times the document's reliability, halved if hedged. An aim has none.

    >>> mass(0.8, 0.5, "hedged")
    0.2
    """
    if stance == "intended":
        return 0.0
    return confidence * reliability * (0.5 if stance == "hedged" else 1.0)


def counted(claims: Sequence[WeighedClaim]) -> list[int]:
    """Return the positions of the claims that count: repeats count once, and a witness gives only its best.

    >>> counted([WeighedClaim(1, "a", 7), WeighedClaim(1, "b", 7), WeighedClaim(0.5, "c", 8)])
    [0, 2]
    """
    wordings: set[int | None] = set()
    kept = []
    for position in sorted(range(len(claims)), key=lambda at: -claims[at].mass):
        claim = claims[position]
        if claim.mass > 0 and claim.wording not in wordings:
            kept.append(position)
            if claim.wording:
                wordings.add(claim.wording)
    best: dict[Hashable, int] = {}
    for position in _unrepeated(claims, kept):
        best.setdefault(claims[position].witness, position)
    return list(best.values())


def _unrepeated(claims: Sequence[WeighedClaim], positions: list[int]) -> list[int]:
    if sum(any(claims[at].sketch) for at in positions) < 2:
        return positions
    groups: dict[Hashable, int] = {}
    rows = [(groups.setdefault(claims[at].said, at), claims[at].day, *claims[at].sketch) for at in positions]
    first: dict[int, int] = {}
    for position, sentence in zip(positions, repeats(*np.array(rows, np.int64).T).tolist(), strict=True):
        first.setdefault(sentence, position)
    return list(first.values())


def sides(
    together: NDArray[np.float64],
    apart: NDArray[np.float64],
    unsigned: NDArray[np.float64],
    denied: NDArray[np.float64],
) -> tuple[NDArray[np.int8], NDArray[np.float64], NDArray[np.float64]]:
    """Return links' signs, support and opposition, from the mass of the claims that count on each side.

    A claim with no sign adds to the prevailing one, and a tie has the sign 0.

    >>> [each.tolist() for each in sides(*np.array([[1.0], [0.5], [0.25], [0.0]]))]
    [[1], [1.25], [0.5]]
    """
    lead = together - apart
    sign = (lead >= 1e-12).astype(np.int8) - (lead <= -1e-12)
    return sign, np.maximum(together, apart) + unsigned, np.minimum(together, apart) + denied


def overruled(
    sign: NDArray[np.int8],
    together: NDArray[np.float64],
    apart: NDArray[np.float64],
    unsigned: NDArray[np.float64],
    denied: NDArray[np.float64],
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the support and opposition of links whose sign an analyst has set. That never raises a score.

    Claims of the other sign count against. They still show that there is a link, which is worth one witness at most.

    >>> [each.tolist() for each in overruled(np.array([-1]), *np.array([[3.0], [0.0], [0.0], [0.0]]))]
    [[1.0], [3.0]]
    """
    is_together = np.where(sign == 0, together >= apart, sign > 0)
    agreeing, opposed = np.where(is_together, together, apart), np.where(is_together, apart, together)
    return np.maximum(agreeing + unsigned, np.minimum(opposed, 1)), opposed + denied


def contested(support: NDArray[np.float64], opposition: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether the opposition is at least a third of the support."""
    return (opposition > 0) & (opposition * 3 >= support * (1 - 1e-12))


def opposes(sign: Sign, stance: Stance, prevailing: Sign) -> bool:
    """Whether a claim speaks against a link with the prevailing sign."""
    return stance == "denied" or "?" != sign != prevailing != "?"


def homeostat(support: ArrayLike, opposition: ArrayLike, verified: ArrayLike) -> NDArray[np.float64]:
    """Return ``0.9 r``, or ``0.9 + 0.1 r`` once verified, where ``r = f / (f + a + 1)``.

    >>> homeostat([1, 1000, 1], 0, verified=[False, False, True]).round(3).tolist()
    [0.45, 0.899, 0.95]
    """
    share: NDArray[np.float64] = np.divide(support, np.add(support, opposition) + 1)
    return np.where(verified, 0.9 + 0.1 * share, np.maximum(0.9 * share, LEAST_FACTOR))
