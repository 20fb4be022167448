"""Signs: ``+`` two things move together, ``-`` they move apart, ``?`` not stated."""

from typing import Literal

Sign = Literal["+", "-", "?"]

SIGN_NUMBERS: dict[Sign, int] = {"+": 1, "-": -1, "?": 0}
SIGNS: dict[int, Sign] = {number: sign for sign, number in SIGN_NUMBERS.items()}


def multiply(*signs: Sign) -> Sign:
    """Return the sign of a chain.

    >>> multiply("-", "-", "+"), multiply("+", "?")
    ('+', '?')
    """
    if "?" in signs:
        return "?"
    return "-" if signs.count("-") % 2 else "+"
