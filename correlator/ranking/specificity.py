"""Specificity: a path through an object that touches everything says little."""

import math


def specificity(degree: int, declared_power: bool) -> float:
    """Return ``1 / (1 + 0.1 ln(degree - 1))`` for an object inside a path.

    An object with declared power is not damped: a large economy has many links because it is large.

    >>> specificity(2, False), round(specificity(1000, False), 2), specificity(1000, True)
    (1.0, 0.59, 1.0)
    """
    return 1.0 if declared_power or degree <= 2 else 1 / (1 + 0.1 * math.log(degree - 1))
