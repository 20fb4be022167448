"""Text in a CSV cell, guarded so that no spreadsheet takes it for a formula."""

import re

# Apostrophes that already stand before a formula get one more, so that the guard can always be taken off.
_FORMULA = re.compile(r"'*(?:\s*[=@＝＠]|\s*[-+＋－].|[\t\r])", re.DOTALL)


def guard_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. A lone sign is harmless.

    >>> guard_cell("=1+1"), guard_cell("-"), guard_cell("oil")
    ("'=1+1", '-', 'oil')
    """
    return "'" + text if _FORMULA.match(text) else text


def unguard_cell(text: str) -> str:
    """Undo ``guard_cell``.

    >>> unguard_cell("'=1+1"), unguard_cell("'s-Hertogenbosch")
    ('=1+1', "'s-Hertogenbosch")
    """
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
