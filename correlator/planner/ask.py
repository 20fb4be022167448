"""Answer a question within a budget with an evidence pack, or fail closed."""

import datetime as dt
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from correlator.graph.answers.narrowing import read_by_llm
from correlator.graph.walkers.engines import Engines
from correlator.language.models.embedder import load_embedder
from correlator.language.models.encoder import load_encoder
from correlator.language.models.llm import Llm, configured_llm
from correlator.language.models.reranker import load_reranker
from correlator.language.words.places import scope_names
from correlator.model.budget import Deadline
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.model.filters import plain_json
from correlator.model.ids import CHUNK, show_id
from correlator.model.packs import AccessPolicy, AnswerClaim, Escalation, EvidencePack, FollowedMention
from correlator.planner import answer, packs
from correlator.planner.classifier import Kind, classify_by_llm, classify_by_rules
from correlator.planner.evidence import Found
from correlator.planner.gathering import Gathered, by_language, gather
from correlator.planner.inquiry import Record
from correlator.planner.plan import Request, escalation_webhook, route
from correlator.planner.timeout import with_timeout
from correlator.retrieval import vectors
from correlator.retrieval.corpus import select_passages
from correlator.retrieval.indexing import embed_passages, record_words
from correlator.store.database import Database

_TO_FINISH, _WEBHOOK_SECONDS = 0.15, 10


def ask(database: Database, engines: Engines, request: Request) -> EvidencePack:
    """Return the pack for a question, and keep it under its trace id."""
    record, llm, webhook = Record(), configured_llm(), escalation_webhook()
    deadline = _prepare(database, request, record)
    kind = _classify(request, llm, deadline, record)
    walks = request.budget.hops and (request.strategy or route(kind.type)) in ("graph_first", "hybrid")
    by_llm = read_by_llm(database, request.scope, request.question, deadline.remaining / 4) if walks else None
    with database.read() as tx:
        found = gather(select_passages(tx, request.scope), engines, request, kind, deadline, record, by_llm)
    # The LLM is shown chunks alone, so an answer that rests on a table's rows stays in quotes.
    from_chunks = found.quotes and all(claim.chunk_ids for claim in found.quotes)
    written = _write(llm, request.question, found.chosen, deadline, record) if llm and from_chunks else []
    pack = _pack(request, kind, found, written, record)
    try:
        packs.keep_pack(database, request.scope, pack, record.document_ids)
        if pack.escalation and webhook:
            seconds = min(max(deadline.remaining, _TO_FINISH), _WEBHOOK_SECONDS)
            return replace(pack, escalation=packs.send(database, webhook, pack.escalation, seconds))
    except CorrelatorError as error:
        return replace(pack, warnings=[*pack.warnings, str(error)])
    return pack


def _prepare(database: Database, request: Request, record: Record) -> Deadline:
    """Index and embed what is new, and start the clock."""
    scope, seconds = request.scope, request.budget.seconds
    record_words(database, scope.collection)
    with database.read() as tx:
        selection = select_passages(tx, scope)
        vectors.check_model(tx, selection.corpus.collection.id, load_embedder().name)
        unembedded, unindexed = len(vectors.unembedded(selection)), vectors.lacks_index(selection)
    deadline = Deadline(seconds)
    try:
        if request.patient and (unembedded or unindexed):
            embed_passages(database, scope)
        elif unembedded:
            with_timeout(lambda: embed_passages(database, scope, deadline=Deadline(seconds / 4)), seconds / 3)
    except UnavailableError as error:
        record.warnings.append(f"Passages could not be embedded. {error}")
    if not request.patient:
        return deadline
    with suppress(UnavailableError):  # It is reported when the reranker is needed.
        if selection.size:
            languages = next(by_language(selection, request.language)).languages
            load_encoder(load_reranker([request.language, *languages]).name)
    return Deadline(seconds)


def _classify(request: Request, llm: Llm | None, deadline: Deadline, record: Record) -> Kind:
    kind, by = classify_by_rules(request.question, request.language), "rules"
    if llm:
        try:
            kind, by = classify_by_llm(llm, request.question, kind, _share(deadline.remaining / 5)), "the LLM"
        except UnavailableError as error:
            record.drop(f"The rules classified the question instead of the LLM. {error}")
        record.warnings += llm.warnings
    record.note("classify", f"{kind.type}, by {by}")
    return kind


def _write(
    llm: Llm, question: str, chosen: Sequence[Found], deadline: Deadline, record: Record
) -> list[AnswerClaim]:
    try:
        claims, removed = answer.written(llm, question, chosen, _share(deadline.remaining - _TO_FINISH))
    except UnavailableError as error:
        record.drop(f"The answer is made of quotes instead of written by the LLM. {error}")
        return []
    record.note("write", f"{len(claims)} sentences kept, and {removed} removed for lack of a valid citation")
    return claims


def _share(seconds: float) -> Deadline:
    return Deadline(max(seconds, 0.001))


def _pack(
    request: Request, kind: Kind, found: Gathered, written: list[AnswerClaim], record: Record
) -> EvidencePack:
    scope, reason, claims = request.scope, found.reason, written or found.quotes
    name, groups = (scope.user.name, list(scope.user.groups)) if scope.user else (None, [])
    place = None if scope.place is None else scope_names(scope.place)
    trace_id, escalation = str(uuid.uuid4()), None
    if reason:
        now = dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
        escalation = Escalation(
            trace_id, now, scope.collection, name, request.question, reason, delivered=False
        )
    record.note(
        "refuse" if reason else "answer", reason or f"chunks: {len(found.chosen)}, paths: {len(found.paths)}"
    )
    return EvidencePack(
        trace_id=trace_id,
        question=request.question,
        question_type=kind.type,
        domain=kind.domain,
        constraints=found.constraints,
        strategy=found.strategy,
        fusion=found.fusion,
        mode="fail_closed" if reason else "degraded" if record.dropped else "normal",
        answer=None if reason else answer.answer_text(claims, found.chosen),
        answered_by=None if reason else "llm" if written else "quotes",
        reason=reason,
        claims=claims,
        chunks=[each.passage.hit(each.score * each.weight) for each in found.chosen],
        paths=found.paths,
        mentions=[_followed(each, each.name) for each in found.chosen if each.name],
        conflicts=found.conflicts,
        dropped=record.dropped,
        budget=request.budget,
        access_policy=AccessPolicy(
            scope.collection, name, groups, plain_json(scope.filters), scope.since, scope.as_of, place
        ),
        escalation=escalation,
        trace=record.trace,
        warnings=list(dict.fromkeys(record.warnings)),
    )


def _followed(found: Found, name: str) -> FollowedMention:
    source = show_id(CHUNK, found.parent.passage.id) if found.parent else None
    return FollowedMention(name, source, show_id(CHUNK, found.passage.id))
