"""Signs: ``+`` two things move together, ``-`` they move apart, ``?`` not stated."""

from typing import Literal

Sign = Literal["+", "-", "?"]


def multiply(*signs: Sign) -> Sign:
    """Return the sign of a chain.

    >>> multiply("-", "-", "+"), multiply("+", "?")
    ('+', '?')
    """
    if "?" in signs:
        return "?"
    return "-" if signs.count("-") % 2 else "+"
