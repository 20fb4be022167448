"""The searches of a report. They count ages from today, so that a link goes passive while no news comes."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from correlator.graph.answers.find import find
from correlator.graph.answers.narrowing import read_by_llm
from correlator.graph.links.scoped import open_graph
from correlator.graph.walkers.engines import Engines
from correlator.graph.walkers.snapshot_building import snapshot_of
from correlator.model.budget import Deadline
from correlator.model.discoveries import Gaps
from correlator.model.findings import Findings, RankedObject
from correlator.model.scope import Scope
from correlator.pattern.syntax import parse_pattern, print_pattern
from correlator.ranking import settings
from correlator.store.database import Database

TOP = 10
"""How many paths a watch follows."""


@dataclass(frozen=True)
class Searcher:
    database: Database
    engines: Engines
    budget: float
    """The seconds for each search."""

    def watch(self, query: str, scope: Scope) -> Findings:
        """Return the direct links alone if there are any, else the best paths and all their bridges."""
        weights = settings.weights()
        by_llm = read_by_llm(self.database, scope, query, self.budget / 2)
        with self.database.read() as tx:
            graph, deadline = open_graph(tx, scope, dt.date.today()), Deadline(self.budget)
            walker_for = partial(self.engines.walker, tx, weights=weights)
            search = partial(find, graph, walker_for, top=TOP, weights=weights, deadline=deadline)
            found = search(query, by_llm=by_llm)
            if found.status == "direct":
                return _direct_links(found, partial(search, depth=1))
        if not found.gap:
            return found
        bridges = {bridge.id: bridge for bridge in found.gap.bridges}
        for path in found.paths:
            for id_, name in zip(path.object_ids[1:-1], path.objects[1:-1], strict=True):
                bridges.setdefault(id_, RankedObject(id_, name, path.potential))
        return replace(found, gap=replace(found.gap, bridges=list(bridges.values())))

    def gaps(self, top: int, around: str | None, scope: Scope) -> Gaps:
        from correlator.graph.discovery.gaps import find_gaps
        from correlator.graph.discovery.surveys import Survey

        weights = settings.weights()
        with self.database.read() as tx:
            graph = open_graph(tx, scope, dt.date.today())
            snapshot = snapshot_of(graph, weights)
            return find_gaps(Survey(tx, graph, snapshot, weights, Deadline(self.budget)), top, around)


def _direct_links(found: Findings, search: Callable[[str], Findings]) -> Findings:
    """A pair shows its best link alone, so where none of those states a sign, add the best that do."""
    direct = search(found.pattern) if any(len(path.links) > 1 for path in found.paths) else found
    direct = replace(direct, pattern=found.pattern, warnings=found.warnings)
    if direct.status != "direct" or any(path.effect != "?" for path in direct.paths):
        return direct
    pattern = parse_pattern(found.pattern)
    if pattern.relation.signs:
        return direct
    signed = search(print_pattern(replace(pattern, relation=replace(pattern.relation, signs=("+", "-")))))
    if signed.status == "incomplete":
        return replace(direct, status=signed.status, summary=signed.summary)
    return replace(direct, paths=direct.paths + signed.paths)
