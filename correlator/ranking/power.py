"""Power: how much an object can make happen. Being mentioned often is not power."""

import math

NEUTRAL = 0.5


def object_power(declared: float | None, largest: float | None, named: bool, evidence_out: float) -> float:
    """Return an object's power. A link's is the geometric mean of its two ends'.

    Declared power ``p`` gives ``0.1 + 0.9 log1p(p) / log1p(largest of its type)``. A named actor with
    none is estimated as ``0.4 + 0.3 e / (e + 5)`` from the summed evidence ``e`` of its outgoing links.
    A concept is neutral.

    >>> object_power(100, 100, True, 0), object_power(None, None, True, 5), object_power(None, None, False, 5)
    (1.0, 0.55, 0.5)
    """
    if declared is not None:
        # PostgreSQL has no log1p, and its twin of this must round alike.
        return 0.1 + 0.9 * (math.log(1 + declared) / max(1e-300, math.log(1 + (largest or 0))))
    return 0.4 + 0.3 * evidence_out / (evidence_out + 5) if named else NEUTRAL
