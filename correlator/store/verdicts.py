"""The verdicts table."""

from collections.abc import Sequence
from typing import NamedTuple

from correlator.model.verdicts import VerdictKind
from correlator.store.transaction import Transaction


class Decision(NamedTuple):
    """A verdict in force, as the graph applies it."""

    kind: VerdictKind
    source_keys: Sequence[int]
    target_keys: Sequence[int] = ()
    relation_type: str | None = None
    claim_id: int | None = None
    value: str | None = None


def decisions(tx: Transaction, collection_id: int) -> list[Decision]:
    """Return the verdicts that have not been undone, oldest first."""
    rows = tx.rows(
        "SELECT kind, source_keys, target_keys, relation_type, claim_id, value FROM verdicts "
        "WHERE collection_id = %s AND undone_at IS NULL ORDER BY id",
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
            *decision[3:],
            names[0],
            names[1] if len(names) > 1 else None,
            by,
            note,
        ],
    )
    return verdict_id
