"""Whether two counts differ by more than chance would make them."""

from math import comb

CHANCE = 0.05
"""The most that chance may explain of a difference that is reported."""


def differ(first: int, first_of: int, second: int, second_of: int) -> bool:
    """Whether two shares differ, by Fisher's exact test on the side on which they lie.

    >>> differ(1, 8, 6, 8), differ(3, 8, 5, 8), differ(0, 100, 1, 100), differ(0, 0, 5, 5)
    (True, False, False, False)
    """
    if first * second_of < second * first_of:
        first, first_of, second, second_of = second, second_of, first, first_of
    hits = first + second
    ways, as_uneven = comb(first_of, first) * comb(second_of, second), 0
    for own in range(first, min(hits, first_of) + 1):
        as_uneven += ways
        ways = ways * (first_of - own) * (hits - own) // ((own + 1) * (second_of - hits + own + 1))
    return as_uneven / comb(first_of + second_of, hits) <= CHANCE


def outnumbers(first: int, second: int) -> bool:
    """Whether the larger of two counts is more than a fair coin would give it.

    >>> outnumbers(9, 2), outnumbers(4, 2)
    (True, False)
    """
    total = first + second
    return bool(sum(comb(total, own) for own in range(min(first, second) + 1)) / 2**total <= CHANCE)
