"""Power: how much an object can make happen. Being mentioned often is not power."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

NEUTRAL = 0.5


def object_power(
    declared: ArrayLike, largest: ArrayLike, named: ArrayLike, evidence_out: ArrayLike
) -> NDArray[np.float64]:
    """Return objects' power, where NaN is none declared. A link's is the geometric mean of its two ends'.

    Declared power ``p`` gives ``0.1 + 0.9 log1p(p) / log1p(largest of its type)``. A named actor with
    none is estimated as ``0.4 + 0.3 e / (e + 5)`` from the summed evidence ``e`` of its outgoing links.
    A concept is neutral.

    >>> object_power([100, np.nan, np.nan], 100, named=[True, True, False], evidence_out=5).tolist()
    [1.0, 0.55, 0.5]
    """
    evidence = np.asarray(evidence_out, float)
    # PostgreSQL has no log1p, and its twin of this must round alike.
    given = 0.1 + 0.9 * (np.log(np.add(1, declared)) / np.maximum(1e-300, np.log(np.add(1, largest))))
    return np.where(np.isnan(given), np.where(named, 0.4 + 0.3 * evidence / (evidence + 5), NEUTRAL), given)
