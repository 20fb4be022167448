"""The ``[ranking]`` table of the settings: default weights and the half-life."""

import math
from collections.abc import Mapping
from typing import Any

from correlator.model.errors import CorrelatorError
from correlator.ranking.activity import HALF_LIFE_DAYS
from correlator.ranking.potential import FACTORS, Weights, checked_weights
from correlator.runtime.config import section

_KEYS = dict.fromkeys((*FACTORS, "half_life_days"), (int, float))


def half_life() -> float:
    """Return the days after which a link's freshness has halved."""
    days = float(section("ranking", _KEYS).get("half_life_days", HALF_LIFE_DAYS))
    if not 1 <= days < math.inf:
        raise CorrelatorError(f"half_life_days in [ranking] must be at least 1, not {days:g}.")
    return days


def weights(given: Mapping[str, float] | None = None) -> Weights:
    """Return the weights given, then those of the settings, then 1."""
    if not isinstance(given, Mapping | None):
        raise CorrelatorError(f"weights must map factors to numbers, such as {{'power': 2}}, not {given!r}.")
    chosen: dict[str, Any] = section("ranking", _KEYS)
    chosen.pop("half_life_days", None)
    return checked_weights({**chosen, **(given or {})})
