"""The files that documents came from: their origin, and whether they are stored whole."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from psycopg.types.json import Jsonb

from correlator.model.errors import CorrelatorError
from correlator.store.scope import Collection
from correlator.store.transaction import Transaction


class StoredFile(NamedTuple):
    relative_path: str
    origin: str
    content_hash: str
    labels: dict[str, Any]
    fingerprint: str | None
    """Covers the content and every option. None while some of the file's documents are missing."""


_COLUMNS = ", ".join(StoredFile._fields)


def stored_files(
    tx: Transaction, collection: str, paths: Sequence[str], origins: Sequence[str]
) -> list[StoredFile]:
    """Return the files that have one of the relative paths or origins."""
    rows = tx.rows(
        f"""SELECT {_COLUMNS} FROM files WHERE collection_id = (SELECT id FROM collections WHERE name = %s)
            AND (relative_path = ANY(%s) OR origin = ANY(%s))""",
        [collection, list(paths), list(origins)],
    )
    return [StoredFile(*row) for row in rows]


def files_under(tx: Transaction, collection: str, folder: str) -> list[StoredFile]:
    """Return the files whose origin starts with ``folder``."""
    rows = tx.rows(
        f"""SELECT {_COLUMNS} FROM files WHERE collection_id = (SELECT id FROM collections WHERE name = %s)
            AND starts_with(origin, %s) ORDER BY relative_path""",
        [collection, folder],
    )
    return [StoredFile(*row) for row in rows]


def refuse_clash(stored: StoredFile, origin: str, content_hash: str) -> None:
    """Refuse to put one file in the place of another that merely has the same relative path."""
    if stored.origin != origin and stored.content_hash != content_hash:
        raise CorrelatorError(
            f"A different file is already stored as {stored.relative_path}. "
            "Rename one of them, ingest their parent folder, or give --replace (replace=True)."
        )


def save_file(tx: Transaction, collection: Collection, file: StoredFile, replace: bool) -> None:
    if not replace:  # Another writer may have taken the path since this one began.
        for stored in stored_files(tx, collection.name, [file.relative_path], []):
            refuse_clash(stored, file.origin, file.content_hash)
    tx.execute(
        f"""INSERT INTO files (collection_id, {_COLUMNS}) VALUES (%s, %s, %s, %s, %s, %s)
            ON CONFLICT (collection_id, relative_path) DO UPDATE
            SET (origin, content_hash, labels, fingerprint)
              = (excluded.origin, excluded.content_hash, excluded.labels, excluded.fingerprint)""",
        [
            collection.id,
            file.relative_path,
            file.origin,
            file.content_hash,
            Jsonb(file.labels),
            file.fingerprint,
        ],
    )


def document_fingerprints(tx: Transaction, collection: str, relative_path: str) -> dict[str, str]:
    """Return the fingerprint of each of a file's stored documents, by name."""
    query = """SELECT name, fingerprint FROM documents
               WHERE collection_id = (SELECT id FROM collections WHERE name = %s) AND relative_path = %s"""
    return dict(tx.rows(query, [collection, relative_path]))
