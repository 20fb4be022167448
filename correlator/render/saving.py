"""Writing a file whole or not at all."""

from pathlib import Path

from correlator.model.errors import CorrelatorError
from correlator.runtime.files import written_whole


def write_whole(path: Path, content: bytes) -> None:
    """Write a file. One already there is replaced only once the new one is whole."""
    try:
        with written_whole(path) as file:
            file.write(content)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise CorrelatorError(f"{path} cannot be written: {cause}. Choose another path.") from None
