"""Questions that call for more than chains: a what-if, a comparison, a rivalry, or what is being done."""

from dataclasses import replace

from correlator.graph.analyses.accounts import Account
from correlator.graph.analyses.asking import changes_in, kind_of, scopes_in
from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.compare import compare
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.sentences import responses_summary
from correlator.graph.analyses.suppliers import with_suppliers
from correlator.graph.analyses.telling import quotes_of
from correlator.graph.analyses.threads import Threads
from correlator.graph.analyses.trends import Timeline
from correlator.graph.analyses.what_if import what_if
from correlator.graph.answers.narrowing import interpret
from correlator.graph.links.scoped import Graph
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.model.findings import Findings, Measure
from correlator.model.patterns import MAX_DEPTH
from correlator.model.signs import SIGNS
from correlator.pattern.interpret import Interpretation, LlmReading
from correlator.pattern.questions.reader import read_question

ANALYSED_KINDS = ("what_if", "comparison", "rivals", "responses")


def with_analysis(
    graph: Graph,
    query: str,
    found: Findings,
    top: int,
    depth: int | None,
    deadline: Deadline,
    by_llm: LlmReading | None,
) -> Findings:
    """Add to a question's chains the analysis that its kind calls for. Its summary then leads."""
    if found.interpreted_by == "pattern" or found.status == "incomplete":
        return found
    by_the_llm = by_llm.question if by_llm and found.interpreted_by == "llm" else None
    if kind_of(by_the_llm or read_question(query, with_model=graph.has_text)) not in ANALYSED_KINDS:
        return found
    try:
        graph, read = interpret(graph, query, deadline, by_llm)
        return _analysed(graph, read, found, top, depth or MAX_DEPTH, deadline)
    except BudgetSpentError:
        return replace(found, warnings=[*found.warnings, "The time ran out, so only the chains are shown."])


def _analysed(
    graph: Graph, read: Interpretation, found: Findings, top: int, depth: int, deadline: Deadline
) -> Findings:
    kind, pattern, say = read.question and kind_of(read.question), read.pattern, Phrases(read.language)
    if kind == "what_if" and pattern.source:
        changes, target = changes_in(with_suppliers(graph, read, deadline))
        effects = what_if(graph, changes, deadline, depth=depth, top=top, target=target, say=say)
        return replace(found, what_if=effects, summary=effects.summary if effects.items else found.summary)
    if not (pattern.source or pattern.target):
        return found
    threads = Threads(graph, pattern, deadline, say)
    if scopes := scopes_in(read, graph.scope.collection):
        compared = compare(threads, scopes)
        warnings = list(dict.fromkeys([*found.warnings, *compared.warnings]))
        summary = compared.summary if compared.items else found.summary
        return replace(found, comparison=compared, summary=summary, warnings=warnings)
    if kind == "rivals" and (account := Account(threads, Citer(graph), Timeline(graph, say))).has_rivals:
        return replace(found, summary=account.rivalry().text)
    if kind == "responses" and threads.target.matches():
        measures = _measures(threads, top)
        summary = responses_summary(say, measures, threads.target.end.label)
        return replace(
            found, responses=measures, summary=summary if measures else f"{summary} {found.summary}"
        )
    return found


def _measures(threads: Threads, top: int) -> list[Measure]:
    aims = [each.leading() for each in threads.of_stance("intended")[:top]]
    rows = [int(each.rows[0, 0]) for each in aims]
    quotes = quotes_of(threads.graph, rows)
    return [
        Measure(each.name, SIGNS[each.sign], each.count(), [quotes[row]])
        for each, row in zip(aims, rows, strict=True)
    ]
