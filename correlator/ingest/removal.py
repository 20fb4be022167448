"""Removing documents. Their claims go with them, and the graph follows."""

from collections.abc import Sequence

from correlator.graph.links.derivation import follow_write
from correlator.model.contents import StoredDocument
from correlator.model.scope import Scope
from correlator.store.contents import find_documents, list_documents
from correlator.store.database import Database
from correlator.store.documents import Touched, remove_documents
from correlator.store.scope import Collection, lock_collection
from correlator.store.transaction import Transaction


def remove(database: Database, scope: Scope, document: str) -> list[StoredDocument]:
    """Remove the documents at a relative path, or the one with that name, and return them."""
    with database.write() as tx:
        collection = lock_collection(tx, scope.collection)
        ids = find_documents(tx, scope, document)
        removed = list_documents(tx, scope, ids)
        _remove(tx, collection, ids, [each.relative_path for each in removed])
    return removed


def remove_files(database: Database, name: str, paths: Sequence[str], dry_run: bool) -> int:
    """Remove the documents of the files at these relative paths, and return how many there were."""
    with database.write() as tx:
        collection = lock_collection(tx, name)
        query = "SELECT id FROM documents WHERE collection_id = %s AND relative_path = ANY(%s)"
        ids = [row.id for row in tx.rows(query, [collection.id, list(paths)])]
        if not dry_run:
            _remove(tx, collection, ids, paths)
    return len(ids)


def _remove(tx: Transaction, collection: Collection, ids: Sequence[int], paths: Sequence[str]) -> None:
    touched = Touched()
    remove_documents(tx, ids, touched)
    # A file that keeps other records stays, marked as changed, so that ingesting it brings this one back.
    params = [collection.id, list(set(paths))]
    tx.execute(
        "UPDATE files SET fingerprint = '' WHERE collection_id = %s AND relative_path = ANY(%s)", params
    )
    tx.execute(
        """DELETE FROM files AS f WHERE collection_id = %s AND relative_path = ANY(%s) AND NOT EXISTS (
               SELECT FROM documents WHERE collection_id = f.collection_id AND relative_path = f.relative_path)""",
        params,
    )
    follow_write(tx, collection, touched)
