"""Restoring a backup's collections into a store, in one transaction, beside any others that it holds."""

from psycopg.sql import SQL, Composable, Identifier, Literal

from correlator.ingest.upgrading import derive_collection
from correlator.model.backups import Backup
from correlator.model.errors import CorrelatorError
from correlator.runtime.progress import report
from correlator.store import schema
from correlator.store.backup import collection_names, columns_of, listed, portable_text, summary
from correlator.store.backup_file import BackupFile
from correlator.store.scope import Collection, lock_collection
from correlator.store.staging import STAGE, blaming, staged
from correlator.store.tables import KEPT
from correlator.store.transaction import Transaction

# Collections are matched by name. The rows of the other tables belong to them.
_OWNED = KEPT[1:]
_TASK = "Restoring"


def restore(tx: Transaction, backup: BackupFile, replace: bool) -> Backup:
    """Load the backup and derive its links. A collection that holds anything is replaced only on request."""
    portable_text(tx)
    with staged(tx, backup), blaming(backup):
        report(_TASK, 0, 2)
        names = collection_names(tx, STAGE)
        collections = [lock_collection(tx, name) for name in names]
        _make_room(tx, collections, replace)
        for table in _OWNED:
            _move_in(tx, backup, table)
    report(_TASK, 1, 2)
    tx.execute(SQL("ANALYZE {}").format(listed(KEPT)))
    for collection in collections:
        derive_collection(tx, collection)
    tx.execute("ANALYZE objects, links, merged_keys")
    report(_TASK, 2, 2)
    return summary(backup.path, names, {name: table.rows for name, table in backup.tables.items()})


def _staged(table: str) -> Identifier:
    return Identifier(STAGE, table)


def _stored(table: str) -> Identifier:
    return Identifier(schema.NAME, table)


def _make_room(tx: Transaction, collections: list[Collection], replace: bool) -> None:
    for collection in collections:
        for table in reversed(_OWNED):
            rows = SQL("FROM {} WHERE {}").format(_stored(table), _belongs(tx, table, collection))
            if replace:
                tx.execute(SQL("DELETE ") + rows)
            elif tx.value(SQL("SELECT EXISTS (SELECT {})").format(rows)):
                raise CorrelatorError(
                    f"The store already has work in the collection {collection.name!r}. Restore into a new "
                    "store, or pass --replace (replace=True) to put the backup's collections in place of "
                    "those of the same names. Nothing was changed."
                )


def _belongs(tx: Transaction, table: str, collection: Collection) -> Composable:
    columns = columns_of(tx, table)
    if "collection_id" in columns:
        return SQL("collection_id = {}").format(collection.id)
    if "collection" in columns:
        return SQL("collection = {}").format(collection.name)
    documents = SQL("SELECT id FROM {} WHERE collection_id = {}").format(_stored("documents"), collection.id)
    return SQL("document_id IN ({})").format(documents)


def _move_in(tx: Transaction, backup: BackupFile, table: str) -> None:
    """Insert the staged rows. Any that belong to nothing in the backup could reach another collection."""
    columns = columns_of(tx, table)
    values: dict[str, Composable] = {name: Identifier("saved", name) for name in columns}
    source = SQL("{} AS saved").format(_staged(table))
    if "collection_id" in columns:
        values["collection_id"] = SQL("new.id")
        source += SQL(
            " JOIN {} AS old ON old.id = saved.collection_id JOIN {} AS new ON new.name = old.name"
        ).format(_staged("collections"), _stored("collections"))
    elif "collection" not in columns:
        source += SQL(" WHERE document_id IN (SELECT id FROM {})").format(_staged("documents"))
    for name in (name for name, numbered in columns.items() if numbered):
        values[name] += SQL(" + ") + Literal(_reserve_numbers(tx, table, name))
    statement = SQL("INSERT INTO {} ({}) OVERRIDING SYSTEM VALUE SELECT {} FROM {}")
    moved = tx.execute(
        statement.format(_stored(table), listed(values), SQL(", ").join(values.values()), source)
    )
    if moved.rowcount != tx.value(SQL("SELECT count(*) FROM {}").format(_staged(table))):
        raise backup.damaged(f"some of its {table} belong to none of its collections")


def _reserve_numbers(tx: Transaction, table: str, column: str) -> int:
    """Return what to add to the saved numbers: nothing, unless other collections have taken some of them."""
    names = {"n": Identifier(column), "saved": _staged(table), "stored": _stored(table)}
    last_saved, last_stored, clash = tx.row(
        SQL("""SELECT (SELECT max({n}) FROM {saved}) AS saved, (SELECT max({n}) FROM {stored}) AS stored,
                      EXISTS (SELECT FROM {saved} JOIN {stored} USING ({n}))""").format(**names)
    )
    shift: int = last_stored if clash else 0
    if last_saved is not None:
        tx.execute(
            "SELECT setval(s, greatest(nextval(s), %s)) FROM pg_get_serial_sequence(%s, %s) AS s",
            [last_saved + shift, f"{schema.NAME}.{table}", column],
        )
    return shift
