"""How a warning names the pages that gave no text."""

from collections.abc import Sequence

_MOST_LISTED = 10


def listed(numbers: Sequence[int]) -> str:
    """Return the first few numbers."""
    return ", ".join(map(str, numbers[:_MOST_LISTED])) + (", ..." if len(numbers) > _MOST_LISTED else "")
