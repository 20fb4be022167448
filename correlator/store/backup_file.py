"""Reading a backup file, which may be damaged or made to do harm. It can supply rows, and nothing else."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, Field

from correlator.model.errors import CorrelatorError, NotFoundError
from correlator.store import schema
from correlator.store.backup import FORMAT, MANIFEST, VERSION

_LARGEST_MANIFEST = 1 << 20
_PIECE = 1 << 20
# Real tables shrink by 3 to 30 times. Deflate can reach 1,000, and fill a server's disk from a small file.
_MOST_SHRINKING = 200
_ALWAYS_ALLOWED = 256 << 20
_FAULTS = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError, OSError)


class _Header(BaseModel):
    format: str
    version: int


class Table(BaseModel):
    columns: list[str]
    rows: int


class _Manifest(BaseModel):
    revision: str = Field(alias="schema", pattern=r"^[0-9]{4}$")
    tables: dict[str, Table]


class BackupFile:
    """An open backup whose manifest has been checked."""

    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.path = path
        self._archive = archive
        members = archive.infolist()
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise _not_a_backup(path)
        if sum(m.file_size for m in members) > _ALWAYS_ALLOWED + _MOST_SHRINKING * path.stat().st_size:
            raise self.damaged(f"it unpacks to over {_MOST_SHRINKING} times its size")
        with archive.open(MANIFEST) as member:
            text = member.read(_LARGEST_MANIFEST)
        header = _Header.model_validate_json(text)
        if header.format != FORMAT:
            raise _not_a_backup(path)
        if (
            header.version > VERSION
            or (manifest := _Manifest.model_validate_json(text)).revision > schema.REVISION
        ):
            raise CorrelatorError(f"{path} was made by a newer release of Correlator. Upgrade to restore it.")
        self.revision, self.tables = manifest.revision, manifest.tables

    def pieces(self, table: str) -> Iterator[bytes]:
        """Yield a table's COPY text. Its checksum is tested as the last piece is read."""
        try:
            with self._archive.open(f"{table}.tsv") as member:
                while piece := member.read(_PIECE):
                    yield piece
        except _FAULTS:
            raise self.damaged(f"its table of {table} cannot be unpacked") from None

    def damaged(self, how: str) -> CorrelatorError:
        return CorrelatorError(f"{self.path} is damaged: {how}. Nothing was changed. Use another backup.")


@contextmanager
def open_backup(path: Path) -> Iterator[BackupFile]:
    """Open a backup, or say why the file is not one that this release can restore."""
    try:
        if not path.is_file():
            raise NotFoundError(f"There is no file {path}. Give one that `correlator backup` wrote.")
        file = path.open("rb")
    except OSError as error:
        raise CorrelatorError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    with file:
        try:
            backup = BackupFile(path, zipfile.ZipFile(file))
        except _FAULTS:
            raise _not_a_backup(path) from None
        yield backup


def _not_a_backup(path: Path) -> CorrelatorError:
    return CorrelatorError(
        f"{path} is not a Correlator backup, or is damaged or cut short. Nothing was changed. "
        "Give a file that `correlator backup` wrote."
    )
