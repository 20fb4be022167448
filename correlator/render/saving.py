"""Writing a file whole or not at all."""

import uuid
from contextlib import suppress
from pathlib import Path

from correlator.model.errors import CorrelatorError


def write_whole(path: Path, content: bytes) -> None:
    """Write a file. One already there is replaced only once the new one is whole."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except (OSError, ValueError) as error:
        with suppress(OSError, ValueError):
            partial.unlink()
        cause = getattr(error, "strerror", error)
        raise CorrelatorError(f"{path} cannot be written: {cause}. Choose another path.") from None
