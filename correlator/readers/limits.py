"""Limits on files. Each is checked before the memory that it guards is spent.

Beside those below, nesting is limited to 50 levels, front matter to 65,536 characters, a line of CSV to 1 MB
and a quoted cell to 131,072 characters. XML entities and YAML aliases are not expanded.
"""

import re
import stat
import zipfile
import zlib
from contextlib import suppress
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
MAX_UNPACKED_WORD_BYTES = 64 * MB
MAX_UNPACKED_RATIO = 100
MAX_COLUMNS = 2_000
MAX_PAGES = 10_000

_SMALL_ARCHIVE_BYTES = 16 * MB
_UNPARSED = re.compile(r"/(?:media|embeddings|fonts)/(?!.*\.(?:xml|rels)$)")
_PDF_PICTURE = re.compile(rb"/Subtype ?/Image")
_PDF_STREAM = re.compile(rb"stream\r?\n(?=x)")


def check_size(path: Path, limit: int = MAX_FILE_BYTES) -> None:
    """Refuse a file that is too large, and a pipe or device, which may never end."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise CorrelatorError("It is not a regular file. Save its content to a file first.")
    if status.st_size > limit:
        raise CorrelatorError(
            f"The file has {status.st_size / MB:,.0f} MB and the limit is {limit // MB:,} MB. Split it."
        )


def check_archive(path: Path, limit: int) -> None:
    """Refuse a zipped file that would unpack to too much. ``zipfile`` never reads past a declared size."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    size = path.stat().st_size
    _check_unpacked(sum(member.file_size for member in members), size, MAX_UNPACKED_BYTES)
    # Markup takes many times its size once parsed. Pictures do not.
    _check_unpacked(
        sum(member.file_size for member in members if not _UNPARSED.search(member.filename)), size, limit
    )


def check_pdf_streams(raw: bytes) -> None:
    """Refuse a PDF whose deflated streams, other than pictures, would unpack to too much."""
    unpacked = position = 0
    while found := _PDF_STREAM.search(raw, position):
        position = found.end()
        if _PDF_PICTURE.search(raw[max(0, position - 500) : position].rpartition(b" obj")[2]):
            continue
        inflater = zlib.decompressobj()
        with suppress(zlib.error):
            while not inflater.eof and position < len(raw):
                unpacked += len(inflater.decompress(block := raw[position : position + 4_096]))
                position += len(block) - len(inflater.unused_data)
                _check_unpacked(unpacked, len(raw), MAX_UNPACKED_BYTES)


def _check_unpacked(unpacked: int, packed: int, limit: int) -> None:
    limit = min(limit, max(_SMALL_ARCHIVE_BYTES, MAX_UNPACKED_RATIO * packed))
    if unpacked > limit:
        raise CorrelatorError(
            f"It unpacks to more than {limit / MB:,.0f} MB, the limit for a file of its kind and size. "
            "Split it, or save it as CSV or text."
        )


def too_deep() -> CorrelatorError:
    """Return the error for values or elements nested past the limit."""
    return CorrelatorError(f"It is nested more than {MAX_NESTING} levels deep. Flatten it.")
