"""Finding correlations: deconstruct the question, walk and rank, and report the gap."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace

from correlator.graph.answers import summary
from correlator.graph.answers.narrowing import interpret
from correlator.graph.answers.pattern_search import PatternSearch
from correlator.graph.answers.readings import Tried, best_reading
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.index import Indexes
from correlator.graph.meaning.search import worded
from correlator.graph.walkers.walk import Walker
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.model.findings import Findings
from correlator.model.patterns import Pattern
from correlator.pattern.interpret import LlmReading
from correlator.pattern.syntax import is_pattern, parse_pattern, print_pattern
from correlator.ranking.potential import Weights
from correlator.store.database import Database
from correlator.store.scope import find_collection

BUDGET_SECONDS = 20.0


def find(
    graph: Graph,
    walker_for: Callable[[Graph], Walker],
    query: str,
    *,
    top: int = 10,
    depth: int | None = None,
    weights: Weights = Weights(),  # noqa: B008
    deadline: Deadline | None = None,
    by_llm: LlmReading | None = None,
) -> Findings:
    """Answer a question or pattern. ``depth`` overrides the pattern's own."""
    deadline = deadline or Deadline(BUDGET_SECONDS)
    whole = graph
    try:
        graph, read = interpret(whole, query, deadline, by_llm)
    except BudgetSpentError:
        return Findings(query, "rules", "incomplete", summary.incomplete([]), [], [], [], None, [])
    pattern = read.pattern
    if depth is not None:
        pattern = replace(pattern, relation=replace(pattern.relation, depth=depth))

    def run(wanted: Pattern) -> Tried:
        own, ends = (graph, read) if wanted is pattern else interpret(whole, print_pattern(wanted), deadline)
        search = PatternSearch(
            own, walker_for(own), wanted, ends.sources, ends.targets, deadline, read.language
        )
        return Tried(wanted, search.run(top, weights), search.score)

    first = run(pattern)
    found = (
        best_reading(first, read.question, run, has_text=graph.has_text) if read.question else first
    ).found
    if not read.understood and not found.paths and graph.catalog.size():
        found = replace(found, status="unknown", summary=summary.not_understood(read.language))
    if found.status == "unknown" and whole.claims and not graph.claims and not found.passages:
        found = replace(found, summary=summary.nothing_there(read.language))
    return replace(
        found,
        interpreted_by=read.interpreted_by,
        warnings=[*read.warnings, *_warnings(graph), *found.warnings],
    )


def needs_vectors(database: Database, collection_name: str, query: str) -> bool:
    """Whether a query has words to match, and this process has not yet seen the collection's words embedded."""
    if is_pattern(query) and not any(map(worded, ((pattern := parse_pattern(query)).source, pattern.target))):
        return False
    with database.read() as tx:
        collection = find_collection(tx, collection_name)
        return collection is not None and not tx.cache.held(Indexes).has(collection)


def _warnings(graph: Graph) -> list[str]:
    if not graph.collection.id:
        return [f"Nothing has been ingested into the collection {graph.collection.name!r}."]
    clock = graph.clock
    if graph.scope.as_of or not clock.newest or (dt.date.today() - clock.newest).days <= clock.half_life:
        return []
    start = "then" if clock.now == clock.newest else "today, so its links are passive"
    return [
        f"The newest evidence in scope is from {clock.newest}, and ages are counted from {start}. "
        "To count them from another day, give that day as as_of."
    ]
