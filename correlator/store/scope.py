"""Collections, and the SQL conditions that keep a query inside its scope."""

import time
from dataclasses import dataclass

from psycopg import sql

from correlator.model.scope import Scope
from correlator.runtime.progress import report
from correlator.store.filters import filter_condition, text_literal
from correlator.store.transaction import Transaction

PATH_ORDER = 'd.relative_path COLLATE "C", d.name COLLATE "C"'
"""Orders ``documents AS d`` the same way on every server, whatever its locale."""
_QUIET_WAIT_SECONDS = 0.5


@dataclass(frozen=True)
class Collection:
    id: int
    name: str
    version: str


def find_collection(tx: Transaction, name: str) -> Collection | None:
    """Return a collection, or None while nothing has been written to it."""
    row = tx.row("SELECT id, name, version::text FROM collections WHERE name = %s", [name])
    return Collection(*row) if row else None


def collection_or_empty(tx: Transaction, name: str) -> Collection:
    """Return a collection, or one with the id 0, which holds nothing."""
    return find_collection(tx, name) or Collection(0, name, "")


def lock_collection(tx: Transaction, name: str) -> Collection:
    """Return a collection, made if need be, and keep other writers out of it until the commit.

    Writers take this one lock first, so they cannot deadlock. Readers never wait for it.
    """
    if not find_collection(tx, name):
        tx.execute("INSERT INTO collections (name) VALUES (%s) ON CONFLICT DO NOTHING", [name])
    query = "SELECT id, name, version::text FROM collections WHERE name = %s FOR NO KEY UPDATE"
    quiet_until = time.monotonic() + _QUIET_WAIT_SECONDS
    while not (row := tx.row(f"{query} SKIP LOCKED", [name])) and time.monotonic() < quiet_until:
        time.sleep(0.01)
    if row is None:
        report(f"Waiting for another writer of the collection {name!r} to finish")
        row = tx.row(query, [name])
    return Collection(*row)


def bump_version(tx: Transaction, collection: Collection) -> None:
    """Make every cache of the collection stale. A writer does this last."""
    tx.execute("UPDATE collections SET version = DEFAULT WHERE id = %s", [collection.id])


def visible(tx: Transaction, scope: Scope, collection: Collection | None = None) -> sql.Composable:
    """Return the condition that ``documents AS d`` is in scope.

    A table's rows may have dates of their own, and any one of them keeps it in scope: see ``dated``.
    """
    collection = collection or find_collection(tx, scope.collection)
    collection_id = collection.id if collection else 0
    conditions: list[sql.Composable] = [sql.SQL("d.collection_id = {}").format(collection_id)]
    if scope.user:
        groups = sql.SQL(", ").join(map(text_literal, scope.user.groups))
        conditions.append(sql.SQL("(d.access = '{{}}' OR d.access && ARRAY[{}]::text[])").format(groups))
    if scope.filters:
        conditions.append(
            sql.SQL("({})").format(filter_condition(tx, collection_id, scope.filters, bool(scope.user)))
        )
    if scope.since or scope.as_of:
        in_time = sql.SQL("({} OR d.kind = 'table' AND daterange({}, {}, '[]') @> ANY (d.claim_dates))")
        conditions.append(in_time.format(dated(scope, sql.SQL("d.date")), scope.since, scope.as_of))
    if scope.place is not None:
        conditions.append(sql.SQL("d.places && {}").format(_codes(scope.place)))
    return sql.SQL(sql.SQL(" AND ").join(conditions).as_string(tx.connection))


def dated(scope: Scope, column: sql.Composable) -> sql.Composable:
    """Return the condition that a date lies between ``since`` and ``as_of``. No date always does."""
    if not (scope.since or scope.as_of):
        return sql.SQL("true")
    return sql.SQL("({0} IS NULL OR {0} <@ daterange({1}, {2}, '[]'))").format(
        column, scope.since, scope.as_of
    )


def placed(scope: Scope, column: sql.Composable) -> sql.Composable:
    """Return the condition that the ``place`` of a claim or a passage is in scope. No place never is."""
    if scope.place is None:
        return sql.SQL("true")
    return sql.SQL("string_to_array({}, ' ') && {}").format(column, _codes(scope.place))


def filters_claims(scope: Scope) -> bool:
    """Whether a scope can keep some of a document's claims and drop others."""
    return bool(scope.since or scope.as_of) or scope.place is not None


def claim_in_scope(scope: Scope) -> sql.Composable:
    """Return the condition that ``claims AS c``, of a visible document, has the scope's dates and place."""
    return dated(scope, sql.SQL("c.date")) + sql.SQL(" AND ") + placed(scope, sql.SQL("c.place"))


def _codes(place: tuple[str, ...]) -> sql.Composable:
    return sql.SQL("ARRAY[{}]::text[]").format(sql.SQL(", ").join(map(text_literal, place)))
