"""A backup's rows in temporary tables, loaded at the backup's own revision and upgraded as a store is."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import psycopg
from psycopg.sql import SQL, Identifier

from correlator.model.claims import Stance
from correlator.model.signs import Sign
from correlator.runtime.progress import report
from correlator.store import schema
from correlator.store.backup import columns_of, listed
from correlator.store.backup_file import BackupFile
from correlator.store.tables import KEPT, LOCAL
from correlator.store.transaction import Transaction

STAGE = "pg_temp"

# What deriving the links takes for granted, and the columns' types do not ensure.
_SOUND = {
    "documents": "reliability BETWEEN 0 AND 1",
    "descriptions": """array_position(aliases || features, NULL) IS NULL AND jsonb_typeof(attributes) = 'object'
                       AND NOT jsonb_path_exists(attributes, 'strict $.* ? (@.type() != "string")', silent => true)""",
    "claims": """sign = ANY(%(signs)s) AND stance = ANY(%(stances)s) AND confidence BETWEEN 0 AND 1
                 AND strength BETWEEN 0 AND 1""",
    "verdicts": """cardinality(source_keys) > 0 AND array_position(source_keys || target_keys, NULL) IS NULL
                   AND CASE kind WHEN 'sign' THEN coalesce(value, '') = ANY(%(signs)s)
                                 WHEN 'power' THEN value::float8 >= 0
                                 WHEN 'merge' THEN cardinality(target_keys) > 0
                                 WHEN 'separate' THEN cardinality(target_keys) > 0 END""",
}


@contextmanager
def staged(tx: Transaction, backup: BackupFile) -> Iterator[None]:
    """Hold the backup's rows, in today's form, in the schema ``STAGE``."""
    path = tx.value("SELECT current_setting('search_path')")
    # Without the store's own schema in the path, a revision can reach only the temporary tables.
    tx.execute(
        "SELECT set_config('search_path', 'pg_temp, ' || extnamespace::regnamespace, true) "
        "FROM pg_extension WHERE extname = 'vector'"
    )
    _create_tables(tx, backup)
    with blaming(backup):
        _load(tx, backup)
    for step in schema.steps(after=backup.revision):
        step(tx)
    with blaming(backup):
        _check(tx, backup)
    # Unless they come last in the path, the staged tables hide the real ones of the same names.
    tx.execute("SELECT set_config('search_path', %s, true)", [f"{path}, pg_temp"])
    yield
    tx.execute("DISCARD TEMP")


@contextmanager
def blaming(backup: BackupFile) -> Iterator[None]:
    """Report rows that the server refuses as damage to the backup."""
    try:
        yield
    except (psycopg.DataError, psycopg.IntegrityError) as error:
        raise backup.damaged(f"its rows do not fit the store ({error.diag.message_primary!r:.200})") from None


def _create_tables(tx: Transaction, backup: BackupFile) -> None:
    if backup.revision != schema.REVISION:
        for step in schema.steps(until=backup.revision):
            step(tx)
        return
    for table in KEPT:  # No revision will look for their indexes, and they load quicker without.
        statement = SQL("CREATE TEMPORARY TABLE {} (LIKE {})")
        tx.execute(statement.format(Identifier(table), Identifier(schema.NAME, table)))


def _load(tx: Transaction, backup: BackupFile) -> None:
    query = "SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema() AND relkind = 'r'"
    present, saved = {name for (name,) in tx.rows(query)} - set(LOCAL), set(backup.tables)
    if odd := (saved - present) | (present & set(KEPT) - saved):
        raise backup.damaged(f"its list of tables is wrong about {min(odd)[:60]!r}")
    tables = [*(table for table in KEPT if table in saved), *sorted(saved - set(KEPT))]
    for done, table in enumerate(tables):
        report("Reading the backup", done, len(tables))
        _copy_in(tx, backup, table)
    report("Reading the backup", len(tables), len(tables))


def _copy_in(tx: Transaction, backup: BackupFile, table: str) -> None:
    saved, columns = backup.tables[table], columns_of(tx, table, STAGE)
    if sorted(saved.columns) != sorted(columns):
        raise backup.damaged(f"its table of {table} has the wrong columns")
    cursor = tx.connection.cursor()
    with cursor.copy(SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), listed(saved.columns))) as copy:
        for piece in backup.pieces(table):
            copy.write(piece)
    if cursor.rowcount != saved.rows:
        raise backup.damaged(f"its table of {table} has {cursor.rowcount:,} rows, not {saved.rows:,}")


def _check(tx: Transaction, backup: BackupFile) -> None:
    known = {"signs": list(get_args(Sign)), "stances": list(get_args(Stance))}
    for table, condition in _SOUND.items():
        if tx.value(f"SELECT EXISTS (SELECT FROM {table} WHERE NOT ({condition}))", known):
            raise backup.damaged(f"some of its {table} hold impossible values")
