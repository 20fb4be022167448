"""The verdicts table."""

import datetime as dt
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from psycopg.sql import SQL

from correlator.model.ids import CLAIM, show_id
from correlator.model.scope import Scope
from correlator.model.text import fold
from correlator.model.verdicts import Verdict, VerdictKind
from correlator.store.former import readable
from correlator.store.scope import visible
from correlator.store.transaction import Transaction, id_array


class Decision(NamedTuple):
    """A verdict in force, as the graph applies it."""

    kind: VerdictKind
    source_keys: Sequence[int]
    target_keys: Sequence[int] = ()
    relation_type: str | None = None
    claim_id: int | None = None
    value: str | None = None


_DECISION = ", ".join(Decision._fields)
_COUNTED_IDS = 10**8


def decisions(tx: Transaction, collection_id: int) -> list[Decision]:
    """Return the verdicts that have not been undone, oldest first."""
    rows = tx.rows(
        f"SELECT {_DECISION} FROM verdicts WHERE collection_id = %s AND undone_at IS NULL ORDER BY position",
        [collection_id],
    )
    return [Decision(*row) for row in rows]


class Grounds(NamedTuple):
    """What the author of a verdict had before them."""

    document_ids: Iterable[int]
    claim_ids: Iterable[int] = ()


def add_verdict(
    tx: Transaction,
    collection_id: int,
    decision: Decision,
    names: Sequence[str],
    by: str,
    note: str | None,
    grounds: Grounds,
) -> int:
    """Store a verdict with the names that its objects had, and return its id, which is random."""
    values = decision._asdict() | {
        "collection": collection_id,
        "source_keys": list(decision.source_keys),
        "target_keys": list(decision.target_keys),
        "source": names[0],
        "target": names[1] if len(names) > 1 else None,
        "by": by,
        "note": note,
        "documents": id_array(sorted(set(grounds.document_ids))),
        "claims": id_array(grounds.claim_ids),
    }
    statement = f"""
        INSERT INTO verdicts (id, collection_id, position, {_DECISION}, source, target, made_by, note, document_ids, claim_ids)
        SELECT %(id)s, %(collection)s, coalesce(max(position), 0) + 1, {", ".join(f"%({name})s" for name in Decision._fields)},
               %(source)s, %(target)s, %(by)s, %(note)s, %(documents)s::bigint[], %(claims)s::bigint[]
        FROM verdicts WHERE collection_id = %(collection)s ON CONFLICT DO NOTHING"""
    while True:
        verdict_id = _COUNTED_IDS + secrets.randbelow(9 * _COUNTED_IDS)
        if tx.execute(statement, values | {"id": verdict_id}).rowcount:
            return verdict_id


def number_verdict(tx: Transaction, collection_id: int, verdict_id: int) -> int:
    """Give a verdict the next small id. Only those that all may see are counted, so that ids betray no others."""
    counted: int = tx.value(
        """UPDATE verdicts SET id = (SELECT coalesce(max(id), 0) + 1 FROM verdicts
                                    WHERE collection_id = %(collection)s AND id < %(end)s)
           WHERE collection_id = %(collection)s AND id = %(id)s RETURNING id""",
        {"collection": collection_id, "id": verdict_id, "end": _COUNTED_IDS},
    )
    return counted


def undo_verdict(tx: Transaction, collection_id: int, verdict_id: int, by: str) -> Decision:
    statement = f"""UPDATE verdicts SET undone_by = %s, undone_at = now() WHERE collection_id = %s AND id = %s
                    RETURNING {_DECISION}"""
    return Decision(*tx.row(statement, [by, collection_id, verdict_id]))


def list_verdicts(
    tx: Transaction, scope: Scope, known: Callable[[set[str]], set[str]], only: int | None = None
) -> list[Verdict]:
    """Return the verdicts, oldest first. A user gets those whose names, and claims, they can all see.

    They get a note only if they may read every document that its author was judging.
    ``known`` returns those of some folded names that an object in scope bears.
    """
    query = SQL(
        """SELECT id, kind, source, target, relation_type, claim_id, value, made_by, made_at, undone_by, undone_at,
                  CASE WHEN %(owner)s OR NOT EXISTS (SELECT FROM unnest(v.document_ids) AS judged WHERE NOT {readable})
                       THEN note END AS note,
                  %(owner)s OR kind NOT IN ('verify', 'reject', 'sign') OR EXISTS (
                      SELECT FROM claims AS c JOIN documents AS d ON d.id = c.document_id
                      WHERE {visible} AND c.source_key = ANY (v.source_keys) AND c.target_key = ANY (v.target_keys)
                        AND c.id = coalesce(v.claim_id, c.id)
                        AND c.relation_type = coalesce(v.relation_type, c.relation_type)
                      UNION ALL
                      SELECT FROM claims AS c JOIN documents AS d ON d.id = c.document_id
                      WHERE {visible} AND d.id = ANY (v.document_ids) AND c.id = ANY (v.claim_ids)) AS claim_seen
           FROM verdicts AS v
           WHERE collection_id = (SELECT id FROM collections WHERE name = %(collection)s)
             AND id = coalesce(%(only)s::bigint, id) ORDER BY position"""
    ).format(visible=visible(tx, scope), readable=SQL(readable("judged")))
    groups = list(scope.user.groups) if scope.user else []
    rows = tx.rows(
        query, {"owner": scope.user is None, "groups": groups, "collection": scope.collection, "only": only}
    )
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
