"""Which trained weights this release has. It loads no model, so any command may ask."""

from functools import cache
from hashlib import sha256
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.npz")


@cache
def edition(weights: Path = WEIGHTS) -> str:
    """Return a short name for these very weights."""
    return sha256(weights.read_bytes()).hexdigest()[:8]


def reader_name() -> str:
    """Return the name that the texts read by this release are stored with."""
    return f"learned {edition()}"
