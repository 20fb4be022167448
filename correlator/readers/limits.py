"""Limits on files. Each is checked before the memory that it guards is spent."""

import stat
import zipfile
from pathlib import Path

from correlator.model.errors import CorrelatorError
from correlator.model.limits import MAX_NESTING

MB = 1 << 20
MAX_FILE_BYTES = 256 * MB
MAX_ROWS_FILE_BYTES = 1024 * MB
"""For CSV and JSON Lines, which are parsed a row at a time."""
MAX_PAGE_BYTES = 32 * MB
"""For a web page, whose whole tree is held and searched several times."""
MAX_PAGE_NESTING = 250
"""The HTML parser silently drops all that follows a deeper element."""
MAX_UNPACKED_BYTES = 512 * MB
MAX_UNPACKED_RATIO = 100
MAX_COLUMNS = 2_000
MAX_PAGES = 10_000

_SMALL_ARCHIVE_BYTES = 16 * MB


def check_size(path: Path, limit: int = MAX_FILE_BYTES) -> None:
    """Refuse a file that is too large, and a pipe or device, which may never end."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise CorrelatorError("It is not a regular file. Save its content to a file first.")
    if status.st_size > limit:
        raise CorrelatorError(
            f"The file has {status.st_size / MB:,.0f} MB and the limit is {limit // MB:,} MB. Split it."
        )


def check_archive(path: Path) -> None:
    """Refuse a zipped file that would unpack to too much. ``zipfile`` never reads past a declared size."""
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    limit = min(MAX_UNPACKED_BYTES, max(_SMALL_ARCHIVE_BYTES, MAX_UNPACKED_RATIO * path.stat().st_size))
    if unpacked > limit:
        raise CorrelatorError(
            f"The file unpacks to {unpacked / MB:,.0f} MB and the limit for a file of its size is "
            f"{limit / MB:,.0f} MB. Split it, or save it as CSV or text."
        )


def too_deep() -> CorrelatorError:
    """Return the error for values or elements nested past the limit."""
    return CorrelatorError(f"It is nested more than {MAX_NESTING} levels deep. Flatten it.")
