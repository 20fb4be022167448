"""Which trained weights this release has. It loads no model, so any command may ask."""

from functools import cache
from hashlib import sha256
from pathlib import Path


def weights_of(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.npz")


@cache
def edition(*weights: Path) -> str:
    """Return a short name for these very weights."""
    return sha256(b"".join(file.read_bytes() for file in weights)).hexdigest()[:8]


def reader_name() -> str:
    """Return the name that the texts read by this release are stored with."""
    return f"learned {edition(*sorted(Path(__file__).parent.glob('*.npz')))}"
