"""Specificity: a path through an object that touches everything says little."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def specificity(degree: ArrayLike, declared_power: ArrayLike) -> NDArray[np.float64]:
    """Return ``1 / (1 + 0.1 ln(degree - 1))`` for an object inside a path.

    An object with declared power is not damped: a large economy has many links because it is large.

    >>> specificity([2, 1000, 1000], [False, False, True]).round(2).tolist()
    [1.0, 0.59, 1.0]
    """
    return np.where(declared_power, 1.0, 1 / (1 + 0.1 * np.log(np.maximum(degree, 2) - 1)))
