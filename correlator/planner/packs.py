"""Packs kept under their trace ids, and the escalations among them."""

import datetime as dt
import html
import uuid
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from psycopg import sql
from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from correlator.model.errors import CorrelatorError, NotFoundError, UnavailableError
from correlator.model.packs import Escalation, Escalations, EvidencePack
from correlator.model.scope import Scope
from correlator.planner.plan import escalation_webhook
from correlator.planner.webhook import deliver
from correlator.store import quoted
from correlator.store.database import Database
from correlator.store.scope import collection_or_empty, visible
from correlator.store.transaction import Transaction


def keep_pack(database: Database, scope: Scope, pack: EvidencePack, document_ids: Collection[int]) -> None:
    """Store a pack with the documents that it draws on."""
    with database.write() as tx:
        result = pack.to_dict()
        sources = quoted.find_sources(tx, collection_or_empty(tx, scope.collection).id, result, document_ids)
        tx.execute(
            """INSERT INTO packs (trace_id, collection, asked_at, user_name, groups, escalated, pack, sources)
               VALUES (%s, %s, %s, %s, %s::text[], %s, %s, %s)""",
            [
                *(pack.trace_id, scope.collection, dt.datetime.now(dt.UTC)),
                *((scope.user.name, list(scope.user.groups)) if scope.user else (None, None)),
                *(pack.escalation is not None, Jsonb(result), quoted.to_json(sources)),
            ],
        )


def fetch_pack(tx: Transaction, scope: Scope, trace_id: str) -> EvidencePack:
    """Return a pack to the owner, or to a user who has the asker's groups and can still read what it drew on.

    One that the user may not see gives the same error as one that does not exist.
    """
    allowed: sql.Composable = sql.SQL("true")
    if scope.user:
        allowed = sql.SQL(
            """groups <@ %(groups)s::text[] AND NOT EXISTS (
                   SELECT FROM jsonb_to_recordset(sources) AS s (document_id bigint, content_hash text)
                   WHERE NOT EXISTS (
                       SELECT FROM documents AS d WHERE d.id = s.document_id AND d.content_hash = s.content_hash AND {}))"""
        ).format(visible(tx, scope))
    query = sql.SQL(
        "SELECT pack, sources FROM packs WHERE trace_id = %(id)s AND collection = %(collection)s AND {}"
    )
    groups = list(scope.user.groups) if scope.user else []
    stored = tx.row(
        query.format(allowed), {"id": _uuid(trace_id), "collection": scope.collection, "groups": groups}
    )
    if stored is None:
        raise NotFoundError(
            f"There is no pack {str(trace_id)[:60]!r} that you may see. Use the trace_id that `ask` gave."
        )
    collection = collection_or_empty(tx, scope.collection)
    _, warnings = quoted.withdrawn(tx, collection.id, stored.pack, quoted.from_json(stored.sources))
    return _packs().validate_python(stored.pack | {"warnings": [*stored.pack["warnings"], *warnings]})


def list_escalations(tx: Transaction, scope: Scope, top: int) -> Escalations:
    """Return refused questions, newest first: a user's own, or all of them for the owner."""
    rows = tx.rows(
        "SELECT pack -> 'escalation' AS record FROM packs WHERE escalated AND collection = %(collection)s "
        "AND (%(user)s::text IS NULL OR user_name = %(user)s) ORDER BY asked_at DESC LIMIT %(top)s",
        {"collection": scope.collection, "user": scope.user and scope.user.name, "top": top + 1},
    )
    return Escalations([Escalation(**row.record) for row in rows[:top]], complete=len(rows) <= top)


def send(database: Database, url: str, escalation: Escalation, seconds: float = 10) -> Escalation:
    """Post an escalation, and record that it arrived. Raises ``UnavailableError`` if it did not."""
    sent = replace(escalation, delivered=True)
    deliver(url, {"text": f"Unanswered: {_inert(sent.question)}", **sent.to_dict()}, seconds)
    with database.write() as tx:
        tx.execute(
            "UPDATE packs SET pack = jsonb_set(pack, '{escalation,delivered}', 'true') WHERE trace_id = %s",
            [escalation.trace_id],
        )
    return sent


def send_waiting(database: Database, listed: Escalations) -> Escalations:
    """Post those of the escalations that have not arrived yet, oldest first."""
    if not (url := escalation_webhook()):
        raise CorrelatorError(
            "No webhook is set. Name one as webhook under [escalations] in correlator.toml, "
            "or in CORRELATOR_ESCALATION_WEBHOOK."
        )
    try:
        sent = [each if each.delivered else send(database, url, each) for each in reversed(listed.items)]
    except UnavailableError as error:
        raise UnavailableError(f"{error} What was not delivered is kept.") from None
    return replace(listed, items=sent[::-1])


def _inert(text: str) -> str:
    """Chat services show ``text``, and would take ``<!channel>`` in it for a command."""
    return html.escape(text, quote=False)


def _uuid(trace_id: object) -> uuid.UUID | None:
    try:
        return uuid.UUID(str(trace_id).strip())
    except ValueError:
        return None


@cache
def _packs() -> TypeAdapter[EvidencePack]:
    return TypeAdapter(EvidencePack)
