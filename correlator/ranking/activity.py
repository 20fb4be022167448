"""Activity: a link counts for more while its evidence is fresh, and more still if it is mutual.

Days are proleptic ordinals, with 0 for no date. The functions take numbers or arrays alike.
"""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

HALF_LIFE_DAYS = 365.0
ONE_WAY, PASSIVE_FEEDBACK, ACTIVE_FEEDBACK = 0.8, 0.9, 1.0


@dataclass(frozen=True)
class Clock:
    """What ages are measured against."""

    now: dt.date
    undated: dt.date
    """The date that evidence without one is taken to have."""
    half_life: float = HALF_LIFE_DAYS
    newest: dt.date | None = None
    """The last date of any evidence, up to today."""


def set_clock(dates: Sequence[dt.date], as_of: dt.date | None, today: dt.date, half_life: float) -> Clock:
    """Return the clock of a scope, given the distinct dates of its claims in order.

    Now is ``as_of``, else the newest date up to today. Undated evidence takes the median date.
    """
    newest = max((date for date in dates if date <= today), default=None)
    now = as_of or newest or today
    return Clock(now, dates[(len(dates) - 1) // 2] if dates else now, half_life, newest)


def age(last_day: ArrayLike, until_day: ArrayLike, verified: ArrayLike, clock: Clock) -> NDArray[np.float64]:
    """Return the days since the newest supporting claim: 0 if verified, and infinite once ended."""
    now, last, until = clock.now.toordinal(), np.asarray(last_day), np.asarray(until_day)
    days = np.maximum(now - np.where(last == 0, clock.undated.toordinal(), last), 0)
    return np.where((until != 0) & (until <= now), np.inf, np.where(verified, 0.0, days))


def activity(days: ArrayLike, reverse_days: ArrayLike, half_life: float) -> NDArray[np.float64]:
    """Return ``0.2 + 0.8 * 2^(-age / half_life)``, times the worth of the link's feedback.

    ``reverse_days`` is the age of the youngest link in the other direction, or NaN if there is none.

    >>> activity([0, 365, np.inf], [0, 400, np.nan], 365).round(2)
    array([1.  , 0.54, 0.16])
    """
    reverse = np.asarray(reverse_days, dtype=float)
    feedback = np.where(reverse < half_life, ACTIVE_FEEDBACK, PASSIVE_FEEDBACK)
    freshness = 0.2 + 0.8 * np.exp2(-np.asarray(days, dtype=float) / half_life)
    return np.asarray(freshness * np.where(np.isnan(reverse), ONE_WAY, feedback))
