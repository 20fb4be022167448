"""Route a question, gather evidence within a budget, and give a pack or fail closed."""

import datetime as dt
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from correlator.graph.engines import Engines
from correlator.language.detection import detect_language
from correlator.language.embedder import load_embedder
from correlator.language.llm import Llm, configured_llm
from correlator.language.reranker import load_reranker
from correlator.model.budget import Deadline
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.model.filters import plain_json
from correlator.model.ids import CHUNK, show_id
from correlator.model.packs import (
    AccessPolicy,
    AnswerClaim,
    Budget,
    Constraints,
    Escalation,
    EvidencePack,
    FollowedMention,
    Fusion,
    Strategy,
)
from correlator.model.scope import Scope
from correlator.planner import answer, fusion, packs, plan
from correlator.planner.classifier import Kind, classify_by_llm, classify_by_rules
from correlator.planner.conflicts import find_conflicts
from correlator.planner.constraints import (
    categories_in,
    mentions_grouping,
    narrowed,
    read_constraints,
    without_exclusions,
)
from correlator.planner.evidence import Found
from correlator.planner.inquiry import Inquiry, Record
from correlator.planner.patience import in_time
from correlator.planner.strategies import STRATEGIES
from correlator.retrieval import vectors
from correlator.retrieval.candidates import THRESHOLD
from correlator.retrieval.corpus import Pile, open_pile
from correlator.retrieval.indexing import embed_passages, record_words
from correlator.store.database import Database

_LEAST_SECONDS = 1.0
"""With less time than this left to search in, the search is cut down beforehand."""
_TO_FINISH = 0.15


@dataclass(frozen=True)
class Request:
    """A question and how to look. A strategy or fusion of None is left to the planner."""

    question: str
    scope: Scope
    strategy: Strategy | None
    fusion: Fusion | None
    engine: str | None
    top: int
    budget: Budget
    patient: bool
    """No time was named, so fetching models and embedding passages happen before the clock starts."""


def ask(database: Database, engines: Engines, request: Request) -> EvidencePack:
    """Return the pack for a question, and keep it under its trace id."""
    record, llm, webhook = Record(), configured_llm(), plan.escalation_webhook()
    question, scope, language = request.question, request.scope, detect_language(request.question)
    deadline = _prepare(database, request, language, record)
    kind = _classify(question, language, llm, deadline, record)
    strategy = request.strategy or plan.route(kind.type)

    with database.read() as tx:
        pile = open_pile(tx, scope)
        constraints = read_constraints(
            question, language, categories_in(pile) if mentions_grouping(question) else ()
        )
        rule = request.fusion or plan.default_fusion(kind.type, constraints != Constraints())
        record.note("plan", f"{strategy}, then {rule}")
        binding = constraints if rule == "constraint" else Constraints()
        budget = _affordable(request.budget, deadline, record)
        if missing := len(vectors.unembedded(pile)):
            record.drop(
                f"{missing:,} of {pile.size:,} passages are not embedded yet. Run `correlator embed`."
            )
        allowed = narrowed(pile, binding)
        for part in _by_language(allowed, language, record):
            query = without_exclusions(question) if binding.exclusions else question
            inquiry = Inquiry(
                part,
                allowed,
                engines,
                request.engine,
                scope,
                binding,
                query,
                language,
                kind.influence,
                request.top,
                budget,
                deadline,
                record,
            )
            chosen = answer.choose(inquiry, _fuse(inquiry, rule, *STRATEGIES[strategy](inquiry)))
            if claims := answer.quoted(inquiry, chosen, whole=kind.type == "procedural"):
                break
        chosen, paths = (chosen, inquiry.paths) if claims else ([], [])
        passing = [each.passage for each in chosen if each.score >= THRESHOLD]
        conflicts = find_conflicts(tx, passing, paths)

    by_llm = _write(llm, question, chosen, deadline, record) if llm and passing else []
    trace_id, reason = str(uuid.uuid4()), None if claims else _reason(pile, allowed, rule, record)
    record.note(
        *(("refuse", reason) if reason else ("answer", f"from {len(chosen)} chunks and {len(paths)} paths"))
    )
    user, now = scope.user, dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
    name, groups = (user.name, list(user.groups)) if user else (None, [])
    pack = EvidencePack(
        trace_id=trace_id,
        question=question,
        question_type=kind.type,
        domain=kind.domain,
        constraints=constraints,
        strategy=strategy,
        fusion=rule,
        mode="fail_closed" if reason else "degraded" if record.dropped else "normal",
        answer=None if reason else answer.answer_text(by_llm or claims, chosen),
        answered_by=None if reason else "llm" if by_llm else "quotes",
        reason=reason,
        claims=by_llm or claims,
        chunks=[each.passage.hit(each.score * each.weight) for each in chosen],
        paths=paths,
        mentions=_followed(chosen),
        conflicts=conflicts,
        dropped=record.dropped,
        budget=request.budget,
        access_policy=AccessPolicy(
            scope.collection, name, groups, plain_json(scope.filters), scope.since, scope.as_of
        ),
        escalation=Escalation(trace_id, now, scope.collection, name, question, reason, False)
        if reason
        else None,
        trace=record.trace,
        warnings=list(dict.fromkeys([*record.warnings, *(llm.warnings if llm else ())])),
    )
    return _kept(database, scope, pack, record, webhook, deadline)


def _prepare(database: Database, request: Request, language: str | None, record: Record) -> Deadline:
    """Index and embed what is new, and start the clock. A model that fails here is reported when it is used."""
    scope, seconds = request.scope, request.budget.seconds
    record_words(database, scope.collection)
    deadline = Deadline(seconds)
    with database.read() as tx:
        pile = open_pile(tx, scope)
        vectors.check_model(tx, pile.corpus.collection.id, load_embedder().name)
        unready = len(vectors.unembedded(pile)) or vectors.lacks_index(pile)
    try:
        if unready and request.patient:
            embed_passages(database, scope)
        elif unready:
            in_time(lambda: embed_passages(database, scope, deadline=Deadline(seconds / 4)), seconds / 3)
    except UnavailableError as error:
        record.warnings.append(f"Passages could not be embedded. {error}")
    if not request.patient:
        return deadline
    with suppress(UnavailableError):
        if pile.size:
            load_reranker([language, *next(_by_language(pile, language, record)).languages]).logits("", [])
    return Deadline(seconds)


def _classify(
    question: str, language: str | None, llm: Llm | None, deadline: Deadline, record: Record
) -> Kind:
    kind, by = classify_by_rules(question, language), "rules"
    if llm:
        try:
            kind, by = classify_by_llm(llm, question, kind, _share(deadline.remaining / 5)), "the LLM"
        except UnavailableError as error:
            record.drop(f"The rules classified the question instead of the LLM. {error}")
    record.note("classify", f"{kind.type}, by {by}")
    return kind


def _affordable(budget: Budget, deadline: Deadline, record: Record) -> Budget:
    if deadline.remaining >= _LEAST_SECONDS:
        return budget
    cut = Budget(min(budget.passages, 12), min(budget.hops, 1), 1, budget.seconds)
    if cut != budget:
        record.drop(
            f"Time is short, so the search was cut to {cut.passages} passages, one hop and no iteration."
        )
    return cut


def _by_language(pile: Pile, language: str | None, record: Record) -> Iterator[Pile]:
    """Yield the documents in the question's language, and then, should they fail, all of them."""
    if language and language in pile.languages and pile.languages - {language, None}:
        yield pile.in_language(language)
        record.note("widen", "to documents in every language")
    yield pile


def _fuse(inquiry: Inquiry, rule: Fusion, searched: list[Found], walked: list[Found]) -> list[Found]:
    user = inquiry.scope.user
    match rule:
        case "union":
            fused = fusion.union(searched, walked)
        case "intersection":
            fused = fusion.intersection(searched, walked)
        case "constraint":
            fused = fusion.constraint(searched, walked, inquiry.constraints)
        case "weighted":
            fused = fusion.weighted(searched, walked, user.groups if user else ())
    inquiry.record.note(
        "fuse", f"{len(searched)} from search and {len(walked)} from the graph give {len(fused)}"
    )
    return fused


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


def _reason(pile: Pile, searched: Pile, rule: Fusion, record: Record) -> str:
    """Say why there is no answer, from nothing but what the asker may see."""
    if not pile.size:
        return "There is no evidence in scope yet: no passages, and no links that answer the question."
    if not searched.size:
        return "No passage in scope meets the question's dates or categories."
    if rule == "intersection":
        return "Search and the graph agree on no passage that answers the question. Try the fusion union."
    partly = " The search was degraded, so there may be some." if record.dropped else ""
    return f"No evidence in scope answers the question.{partly}"


def _followed(chosen: Sequence[Found]) -> list[FollowedMention]:
    return [
        FollowedMention(
            each.name, each.parent and show_id(CHUNK, each.parent.passage.id), show_id(CHUNK, each.passage.id)
        )
        for each in chosen
        if each.name
    ]


def _kept(
    database: Database,
    scope: Scope,
    pack: EvidencePack,
    record: Record,
    webhook: str | None,
    deadline: Deadline,
) -> EvidencePack:
    try:
        packs.keep_pack(database, scope, pack, record.document_ids)
        if pack.escalation and webhook:
            seconds = min(max(deadline.remaining, _TO_FINISH), 10)
            return replace(pack, escalation=packs.send(database, webhook, pack.escalation, seconds))
    except CorrelatorError as error:
        return replace(pack, warnings=[*pack.warnings, str(error)])
    return pack
