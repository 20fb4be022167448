"""The verdicts table."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import NamedTuple

from psycopg.sql import SQL

from correlator.model.ids import CLAIM, show_id
from correlator.model.scope import Scope
from correlator.model.text import fold
from correlator.model.verdicts import Verdict, VerdictKind
from correlator.store.scope import visible
from correlator.store.transaction import Transaction


class Decision(NamedTuple):
    """A verdict in force, as the graph applies it."""

    kind: VerdictKind
    source_keys: Sequence[int]
    target_keys: Sequence[int] = ()
    relation_type: str | None = None
    claim_id: int | None = None
    value: str | None = None


_DECISION = ", ".join(Decision._fields)


def decisions(tx: Transaction, collection_id: int) -> list[Decision]:
    """Return the verdicts that have not been undone, oldest first."""
    rows = tx.rows(
        f"SELECT {_DECISION} FROM verdicts WHERE collection_id = %s AND undone_at IS NULL ORDER BY id",
        [collection_id],
    )
    return [Decision(*row) for row in rows]


def add_verdict(
    tx: Transaction, collection_id: int, decision: Decision, names: Sequence[str], by: str, note: str | None
) -> int:
    """Store a verdict with the names that its objects had, and return its id."""
    verdict_id: int = tx.value(
        "INSERT INTO verdicts (collection_id, kind, source_keys, target_keys, relation_type, claim_id, value,"
        " source, target, made_by, note) VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s) RETURNING id",
        [
            collection_id,
            decision.kind,
            list(decision.source_keys),
            list(decision.target_keys),
            decision.relation_type,
            decision.claim_id,
            decision.value,
            names[0],
            names[1] if len(names) > 1 else None,
            by,
            note,
        ],
    )
    return verdict_id


def undo_verdict(tx: Transaction, verdict_id: int, by: str) -> Decision:
    statement = f"UPDATE verdicts SET undone_by = %s, undone_at = now() WHERE id = %s RETURNING {_DECISION}"
    return Decision(*tx.row(statement, [by, verdict_id]))


def list_verdicts(
    tx: Transaction, scope: Scope, known: Callable[[set[str]], set[str]], only: int | None = None
) -> list[Verdict]:
    """Return the verdicts, oldest first. A user gets those whose names, and claims, they can all see.

    ``known`` returns those of some folded names that an object in scope bears.
    """
    query = SQL(
        """SELECT id, kind, source, target, relation_type, claim_id, value, made_by, made_at, note, undone_by, undone_at,
                  %(owner)s OR kind NOT IN ('verify', 'reject', 'sign') OR EXISTS (
                      SELECT FROM claims AS c JOIN documents AS d ON d.id = c.document_id
                      WHERE {} AND c.source_key = ANY (v.source_keys) AND c.target_key = ANY (v.target_keys)
                        AND c.id = coalesce(v.claim_id, c.id)
                        AND c.relation_type = coalesce(v.relation_type, c.relation_type)) AS claim_seen
           FROM verdicts AS v
           WHERE collection_id = (SELECT id FROM collections WHERE name = %(collection)s)
             AND id = coalesce(%(only)s::bigint, id) ORDER BY id"""
    ).format(visible(tx, scope))
    rows = tx.rows(query, {"owner": scope.user is None, "collection": scope.collection, "only": only})
    if scope.user:
        seen = known({fold(name) for row in rows for name in (row.source, row.target) if name})
        rows = [
            row
            for row in rows
            if row.claim_seen and {fold(row.source), fold(row.target or row.source)} <= seen
        ]
    return [
        Verdict(
            row.id, row.kind, row.source, row.target, row.relation_type, row.claim_id and show_id(CLAIM, row.claim_id),
            row.value, row.made_by, _moment(row.made_at), row.note, row.undone_by, row.undone_at and _moment(row.undone_at),
        )
        for row in rows
    ]  # fmt: skip


def _moment(moment: dt.datetime) -> str:
    return moment.astimezone(dt.UTC).isoformat(timespec="seconds")
