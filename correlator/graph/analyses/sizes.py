"""The size of an effect, where tables declare the strengths of links."""

import numpy as np

from correlator.graph.analyses.spread import Spread
from correlator.graph.arrays import Floats


def sizes(spread: Spread, pushed: Floats, depth: int) -> Floats:
    """Return ``x (W + W^2 + ... + W^depth)`` for the pushes ``x``, where ``W`` holds the links' signed strengths.

    An object that some walk reaches over a link with no declared strength or sign gets NaN.
    """
    claims, links = spread.claims, spread.links
    declaring = spread.link[spread.usable & claims.imported & ~np.isnan(claims.strength)]
    if not len(declaring):
        return np.full(len(pushed), np.nan)
    weights = np.full(len(links.source), np.nan)
    weights[declaring] = links.strength[declaring] * links.sign[declaring]
    weights[links.sign == 0] = np.nan
    live = np.flatnonzero(~spread.ended)
    level, reached, total = pushed, pushed != 0, np.zeros(len(pushed))
    for _ in range(depth):
        walked = live[reached[links.source[live]]]
        passed_on = level[links.source[walked]] * weights[walked]
        level = np.bincount(links.target[walked], passed_on, len(pushed)).astype(np.float64)
        reached = np.bincount(links.target[walked], minlength=len(pushed)) > 0
        total += level
    return total
