"""A path's potential: the product of its factors, each raised to a weight."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields

from correlator.model.errors import CorrelatorError

LEAST_FACTOR = 1e-6
# Beyond this a product of least factors leaves the range of a float.
MOST_WEIGHT = 5


@dataclass(frozen=True)
class Weights:
    """The exponent of each factor. 0 ignores it, and 2 counts it twice."""

    evidence: float = 1.0
    activity: float = 1.0
    power: float = 1.0
    strength: float = 1.0
    specificity: float = 1.0
    coherence: float = 1.0
    relevance: float = 1.0


FACTORS = tuple(field.name for field in fields(Weights))


def checked_weights(given: Mapping[str, float]) -> Weights:
    """Return the weights, 1 where none is given."""
    for factor, weight in given.items():
        if factor not in FACTORS:
            raise CorrelatorError(f"There is no factor {factor!r}. The factors are {', '.join(FACTORS)}.")
        if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 <= weight <= MOST_WEIGHT:
            raise CorrelatorError(f"The weight of {factor} must be from 0 to {MOST_WEIGHT}, not {weight!r}.")
    return Weights(**{factor: float(weight) for factor, weight in given.items()})


def bounded(factor: float) -> float:
    """Keep a factor in [0.000001, 1], so that a longer path never gains and none drops to nothing."""
    return LEAST_FACTOR if factor < LEAST_FACTOR else 1.0 if factor > 1 else factor


def potential(factors: Mapping[str, float], weights: Weights) -> float:
    """Return the product of ``factor ** weight``.

    >>> potential({"evidence": 0.5, "power": 0.2}, Weights(power=2))
    0.02
    """
    return rounded(math.prod(value ** getattr(weights, name) for name, value in factors.items()))


def rounded(value: float) -> float:
    """Round to the 12 significant digits at which potentials are compared."""
    return float(f"{value:.11e}")
