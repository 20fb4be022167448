"""What Word, Excel and PowerPoint files have in common: a zip archive that may be damaged, locked or too large."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from correlator.model.errors import CorrelatorError
from correlator.readers.limits import check_archive

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@contextmanager
def opening(path: Path, program: str, limit: int) -> Iterator[None]:
    """Check the archive, and turn whatever its library raises on a damaged one into one clear error."""
    with path.open("rb") as file:
        if file.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            raise CorrelatorError(
                f"It has a password or is in an old format. Save it as {path.suffix} with no password."
            )
    try:
        check_archive(path, limit)
        with warnings.catch_warnings(action="ignore"):
            yield
    except (CorrelatorError, MemoryError):
        raise
    except Exception as error:
        raise CorrelatorError(
            f"It is damaged or is of another kind ({error!s:.100}). Open it in {program} and save it again."
        ) from error
