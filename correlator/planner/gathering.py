"""From a question to its chosen evidence: the route, the strategy and the fusion, in one transaction."""

from collections.abc import Iterator
from dataclasses import dataclass

from correlator.graph.walkers.engines import Engines
from correlator.model.budget import Deadline
from correlator.model.findings import Path
from correlator.model.packs import AnswerClaim, Budget, Conflict, Constraints, Fusion, Strategy
from correlator.pattern.interpret import LlmReading
from correlator.planner import answer, fusion, plan
from correlator.planner.classifier import Kind
from correlator.planner.conflicts import find_conflicts
from correlator.planner.constraints import (
    categories_in,
    mentions_grouping,
    narrowed,
    read_constraints,
    without_exclusions,
)
from correlator.planner.evidence import Found
from correlator.planner.influence import leads
from correlator.planner.inquiry import Inquiry, Record
from correlator.planner.strategies import STRATEGIES
from correlator.retrieval import vectors
from correlator.retrieval.candidates import THRESHOLD
from correlator.retrieval.corpus import Selection

_LEAST_SECONDS = 1.0
"""With less time than this left to search in, the search is cut down beforehand."""
_HURRIED_PASSAGES = 12
WEAK = "The evidence is weak: it is the nearest on the subject, and may not answer the question."


@dataclass(frozen=True)
class Gathered:
    """The evidence for one question. With a ``reason`` there is none."""

    constraints: Constraints
    strategy: Strategy
    fusion: Fusion
    reason: str | None
    chosen: list[Found]
    paths: list[Path]
    quotes: list[AnswerClaim]
    conflicts: list[Conflict]


def gather(
    selection: Selection,
    engines: Engines,
    request: plan.Request,
    kind: Kind,
    deadline: Deadline,
    record: Record,
    by_llm: LlmReading | None,
) -> Gathered:
    """Look for evidence in a selection, by the request's strategy and fusion or else by the question's."""
    question, language = request.question, request.language
    categories = categories_in(selection) if mentions_grouping(question) else []
    constraints = read_constraints(question, language, categories)
    strategy = request.strategy or plan.route(kind.type)
    rule = request.fusion or plan.default_fusion(kind.type, constraints != Constraints())
    record.note("plan", f"{strategy}, then {rule}")
    binding = constraints if rule == "constraint" else Constraints()
    allowed, budget = narrowed(selection, binding), _affordable(request.budget, deadline, record)
    if missing := len(vectors.unembedded(selection)):
        record.drop(
            f"{missing:,} of {selection.size:,} passages are not embedded yet. Run `correlator embed`."
        )

    tried = []
    for part in by_language(allowed, language):
        if part is allowed and record.passages_read:
            record.note("widen", "to documents in every language")
        inquiry = Inquiry(
            selection=part,
            provable=allowed,
            engines=engines,
            engine=request.engine,
            scope=request.scope,
            constraints=binding,
            question=without_exclusions(question) if binding.exclusions else question,
            language=language,
            influence=kind.influence,
            top=request.top,
            budget=budget,
            deadline=deadline,
            record=record,
            by_llm=by_llm,
        )
        chosen = answer.choose(inquiry, _fuse(inquiry, rule, *STRATEGIES[strategy](inquiry)))
        if quotes := answer.quoted(inquiry, chosen, whole=kind.type == "procedural"):
            passing = [each.passage for each in chosen if each.score >= THRESHOLD]
            conflicts = find_conflicts(selection.tx, passing, inquiry.paths)
            return Gathered(constraints, strategy, rule, None, chosen, inquiry.paths, quotes, conflicts)
        tried.append((inquiry, chosen))
    for inquiry, chosen in tried:
        if quotes := answer.nearest(inquiry, chosen):
            record.note("judge", "no passage passes, but the best one is on the subject")
            record.warnings.append(WEAK)
            return Gathered(constraints, strategy, rule, None, chosen, [], quotes, [])
    # A caller who asked for search alone, or for what search confirms, gets no chain that only the graph found.
    if request.strategy not in ("vector_first", "iterative") and rule != "intersection":
        near = any(answer.is_near_subject(*each) for each in tried)
        if (chosen := leads(inquiry, on_subject=near)) and (
            quotes := answer.quoted(inquiry, chosen, whole=False)
        ):
            record.note("judge", "no passage passes, but the claims hold a path")
            record.warnings.append(WEAK)
            conflicts = find_conflicts(selection.tx, [], inquiry.paths)
            return Gathered(constraints, strategy, rule, None, chosen, inquiry.paths, quotes, conflicts)
    return Gathered(constraints, strategy, rule, _reason(selection, allowed, rule, record), [], [], [], [])


def by_language(selection: Selection, language: str | None) -> Iterator[Selection]:
    """Yield the documents in the question's language, and then, should they fail, all of them."""
    if language and language in selection.languages and selection.languages - {language, None}:
        yield selection.in_language(language)
    yield selection


def _affordable(budget: Budget, deadline: Deadline, record: Record) -> Budget:
    if deadline.remaining >= _LEAST_SECONDS:
        return budget
    cut = Budget(min(budget.passages, _HURRIED_PASSAGES), min(budget.hops, 1), 1, budget.seconds)
    if cut != budget:
        record.drop(f"Time is short: at most {cut.passages} passages, one hop and no iteration.")
    return cut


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


def _reason(selection: Selection, allowed: Selection, rule: Fusion, record: Record) -> str:
    """Say why there is no answer, from nothing but what the asker may see."""
    if not selection.size:
        return "There is no evidence in scope yet: no passages, and no links that answer the question."
    if not allowed.size:
        return "No passage in scope meets the question's dates or categories."
    if rule == "intersection":
        return "Search and the graph agree on no passage that answers the question. Try the fusion union."
    partly = " The search was degraded, so there may be some." if record.dropped else ""
    return f"No evidence in scope answers the question.{partly}"
