"""Writing a backup: a zip file with a manifest, and each table of users' work as COPY text.

COPY text is the same in every PostgreSQL version and needs no client program and no special right.
"""

import datetime as dt
import json
import os
import tempfile
import zipfile
from pathlib import Path
from typing import IO, Any

from psycopg.sql import SQL, Composable, Identifier

from correlator.model.backups import Backup
from correlator.model.errors import CorrelatorError
from correlator.runtime.progress import report
from correlator.store import schema
from correlator.store.tables import KEPT
from correlator.store.transaction import Transaction

FORMAT = "correlator-backup"
VERSION = 1
MANIFEST = "manifest.json"


def write_backup(tx: Transaction, path: Path, replace: bool) -> Backup:
    """Save every collection as the transaction sees it. The file is whole or absent, and private."""
    if os.path.lexists(path) and not replace:
        raise _taken(path)
    try:
        if path.exists() and not path.is_file():
            raise CorrelatorError(f"{path} is not a file. Give a file's name, such as backup.zip.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as file:
                counts = _write_archive(tx, file)
                file.flush()
                os.fsync(file.fileno())
            if os.path.lexists(path) and not replace:
                raise _taken(path)
            draft.replace(path)
    except OSError as error:
        raise CorrelatorError(
            f"{path} cannot be written: {error.strerror}. Choose another path, or free some space."
        ) from None
    return summary(path, collection_names(tx, schema.NAME), counts)


def summary(path: Path, collections: list[str], rows: dict[str, int]) -> Backup:
    tables = ("documents", "claims", "verdicts", "templates", "report_runs")
    return Backup(str(path), collections, *(rows.get(table, 0) for table in tables))


def portable_text(tx: Transaction) -> None:
    """Make values read and print alike on every server, and let the work take as long as it needs."""
    for setting in (
        "DateStyle = ISO, YMD",
        "TimeZone = UTC",
        "extra_float_digits = 3",
        "statement_timeout = 0",
    ):
        tx.execute(f"SET LOCAL {setting}")


def columns_of(tx: Transaction, table: str, namespace: str = schema.NAME) -> dict[str, bool]:
    """Return a table's stored columns, each with whether the server numbers it."""
    query = """SELECT attname, attidentity <> '' FROM pg_attribute
               WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
               ORDER BY attnum"""
    return dict(tx.rows(query, [f"{namespace}.{table}"]))


def listed(columns: Any) -> Composable:
    return SQL(", ").join(map(Identifier, columns))


def collection_names(tx: Transaction, namespace: str) -> list[str]:
    """Return the collections that a schema's tables speak of. Reports and searches name theirs."""
    places = [("name", "collections")]
    places += [("collection", table) for table in KEPT if "collection" in columns_of(tx, table)]
    selects = (
        SQL("SELECT {} FROM {}").format(Identifier(column), Identifier(namespace, table))
        for column, table in places
    )
    return sorted(name for (name,) in tx.rows(SQL(" UNION ").join(selects)))


def _write_archive(tx: Transaction, file: IO[bytes]) -> dict[str, int]:
    portable_text(tx)
    tables: dict[str, dict[str, Any]] = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for done, table in enumerate(KEPT):
            report("Backing up", done, len(KEPT))
            columns = list(columns_of(tx, table))
            with archive.open(f"{table}.tsv", "w", force_zip64=True) as member:
                tables[table] = {"columns": columns, "rows": _copy_out(tx, table, columns, member)}
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "schema": schema.REVISION,
            "made_at": dt.datetime.now(dt.UTC).isoformat(timespec="seconds"),
            "tables": tables,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    report("Backing up", len(KEPT), len(KEPT))
    return {table: entry["rows"] for table, entry in tables.items()}


def _copy_out(tx: Transaction, table: str, columns: list[str], member: IO[bytes]) -> int:
    cursor, pending = tx.connection.cursor(), bytearray()
    with cursor.copy(SQL("COPY {} ({}) TO STDOUT").format(Identifier(table), listed(columns))) as copy:
        for row in copy:
            pending += row
            if len(pending) > 1 << 20:
                member.write(pending)
                pending.clear()
    member.write(pending)
    return cursor.rowcount


def _taken(path: Path) -> CorrelatorError:
    return CorrelatorError(f"{path} already exists. Choose another name, or pass --replace (replace=True).")
