"""Finding correlations: deconstruct the question, walk and rank, and report the gap."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from correlator.graph.answers import negative, summary
from correlator.graph.answers.explain import Explainer, link_keys
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.walk import Route, Walk, Walker
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.model.findings import Findings, Gap, Match, Path, RankedObject, Status
from correlator.model.ids import OBJECT, show_id
from correlator.model.patterns import MAX_DEPTH, Pattern
from correlator.model.signs import SIGN_NUMBERS
from correlator.model.text import fold
from correlator.pattern.ends import Grounded, GroundedEnd
from correlator.pattern.grounding import named
from correlator.pattern.interpret import Interpretation, interpret
from correlator.pattern.syntax import print_pattern
from correlator.ranking.potential import Weights
from correlator.store.transaction import Transaction

BUDGET_SECONDS = 20.0
_REVERSE_PATHS = 3
_OPPOSED_NAMED = 3


def find(
    tx: Transaction,
    graph: Graph,
    walker: Walker,
    query: str,
    *,
    top: int = 10,
    depth: int | None = None,
    weights: Weights = Weights(),  # noqa: B008
    deadline: Deadline | None = None,
) -> Findings:
    """Answer a question or pattern. ``depth`` overrides the pattern's own."""
    deadline = deadline or Deadline(BUDGET_SECONDS)
    try:
        read = interpret(graph.catalog, query, deadline)
    except BudgetSpentError:
        return Findings(query, "rules", "incomplete", summary.incomplete([]), [], [], [], None, [])
    pattern = read.pattern
    if depth is not None:
        pattern = replace(pattern, relation=replace(pattern.relation, depth=depth))
    search = _PatternSearch(tx, graph, walker, read, deadline, [*read.warnings, *_warnings(graph)])
    status, text, paths, gap = search.run(pattern, top, weights)
    ends = (_matches(read.sources.matches), _matches(read.targets.matches))
    return Findings(
        print_pattern(pattern), read.interpreted_by, status, text, *ends, paths, gap, search.warnings
    )


@dataclass
class _PatternSearch:
    tx: Transaction
    graph: Graph
    walker: Walker
    read: Interpretation
    deadline: Deadline
    warnings: list[str]
    routes: list[Route] = field(default_factory=list)

    def run(self, pattern: Pattern, top: int, weights: Weights) -> tuple[Status, str, list[Path], Gap | None]:
        ends = self.read.sources, self.read.targets
        via = self._objects(pattern.relation.via, "via")
        unknown = [end for end in ends if not end.open and not end.matches]
        if pattern.relation.via and not via:
            unknown.append(GroundedEnd(" or ".join(pattern.relation.via)))
        if unknown:
            empty = not self.graph.catalog.size()
            suggestions = _matches([each for end in unknown for each in end.suggestions])
            return (
                "unknown",
                summary.unknown(unknown, empty, self.graph.has_text),
                [],
                Gap(suggestions=suggestions),
            )
        types = tuple(map(fold, pattern.relation.types))
        walk = Walk(
            sources=None if ends[0].open else ends[0].matches,
            targets=None if ends[1].open else ends[1].matches,
            top=top,
            depth=pattern.relation.depth or MAX_DEPTH,
            per="target" if ends[1].open else "source" if ends[0].open else "path",
            types=() if {"supply", "control"} <= set(types) else types,
            signs=pattern.relation.signs,
            via=via if pattern.relation.via else None,
            avoid=self._objects(pattern.relation.avoid, "avoid"),
            ends_only=_wordings(pattern, *ends) - via,
            weights=weights,
        )
        try:
            self.routes, complete = self.walker.walk(walk, self.deadline)
            if not complete:
                raise BudgetSpentError
            if self._is_direct(walk):
                paths = self._paths(self._explainer(self.routes))
                return "direct", summary.direct(*ends, paths, self._opposed(walk, paths)), paths, None
            paths, gap = self._gap(walk)
            text = summary.gap(*ends, paths, gap, walk.depth, self._hiding_filters(walk))
        except BudgetSpentError:
            paths = self._paths(self._explainer(self.routes))
            return "incomplete", summary.incomplete(paths), paths, None
        return "indirect" if paths else "none", text, paths, gap

    def _objects(self, names: Sequence[str], key: str) -> frozenset[int]:
        found = {name: named(self.graph.catalog, name) for name in names}
        self.warnings += [f"{key}={name!r} names no object in scope." for name in names if not found[name]]
        return frozenset(each.id for matches in found.values() for each in matches)

    def _walk(self, walk: Walk, **changes: Any) -> list[Route]:
        routes, complete = self.walker.walk(replace(walk, **changes), self.deadline)
        if not complete:
            raise BudgetSpentError
        return routes

    def _is_direct(self, walk: Walk) -> bool:
        if any(len(route.relation_types) == 1 for route in self.routes):
            return True
        every_path = walk.per == "path" and len(self.routes) < walk.top
        return bool(self.routes) and not every_path and bool(self._walk(walk, depth=1, top=1))

    def _opposed(self, walk: Walk, paths: Sequence[Path]) -> list[str]:
        """Return the relation types that join the best direct link's ends with the opposite sign."""
        at = next((at for at, path in enumerate(paths) if len(path.links) == 1), None)
        if at is None or paths[at].sign == "?" or walk.per != "path" or walk.types or walk.signs:
            return []
        source, target = self.routes[at].object_ids
        links = self.graph.links.between([(source, target)])
        opposed = sorted(
            (-link.evidence, link.relation_type)
            for link in links
            if link.sign == -SIGN_NUMBERS[paths[at].sign]
        )
        return [relation_type for _, relation_type in opposed[:_OPPOSED_NAMED]]

    def _hiding_filters(self, walk: Walk) -> list[str]:
        """Name the pattern's filters that keep an existing direct link out of the result."""
        lifted: dict[str, dict[str, Any]] = {
            "type": {"types": ()}, "sign": {"signs": ()}, "via": {"via": None}, "avoid": {"avoid": frozenset()},
        }  # fmt: skip
        used = [key for key, change in lifted.items() if replace(walk, **change) != walk]
        everything = {name: value for change in lifted.values() for name, value in change.items()}
        if not used or not self._walk(walk, depth=1, top=1, **everything):
            return []
        return [key for key in used if self._walk(walk, depth=1, top=1, **lifted[key])] or used

    def _gap(self, walk: Walk) -> tuple[list[Path], Gap]:
        sources, targets = self.read.sources, self.read.targets
        through = self.routes
        # The paths shown settle the best bridges only if they are all the paths, or hold enough bridges.
        if through and (
            walk.per != "path"
            or (len(through) == walk.top and len(negative.bridges_of(through)) < negative.SHOWN)
        ):
            through = self._walk(walk, per="bridge", top=negative.SHOWN)
        best = list(negative.bridges_of(through).items())[: negative.SHOWN]
        coverage = list(self.graph.coverage)
        if sources.open or targets.open:
            return self._paths(self._explainer(self.routes)), Gap(self._bridges(best, []), coverage=coverage)
        back = self._walk(Walk(walk.targets, walk.sources, _REVERSE_PATHS, walk.depth, weights=walk.weights))
        explainer = self._explainer(self.routes + back)
        paths = self._paths(explainer)
        reverse = [explainer.path(route, targets.matches, sources.matches) for route in back]
        with self.tx.within(self.deadline):
            drivers, effects = negative.shared_neighbours(self.graph, sources, targets, walk.weights)
            denials = negative.denials(self.graph, sources, targets)
            quoted = {
                each.chunk_id for path in paths + reverse for link in path.links for each in link.evidence
            }
            mentions = negative.mentions(
                self.tx, self.graph, sources, targets, quoted | {d.chunk_id for d in denials}
            )
        return paths, Gap(
            self._bridges(best, paths), drivers, effects, reverse, denials, mentions, [], coverage
        )

    def _bridges(self, best: Sequence[tuple[int, float]], paths: Sequence[Path]) -> list[RankedObject]:
        names = {id_: name for path in paths for id_, name in zip(path.object_ids, path.objects, strict=True)}
        shown = [(show_id(OBJECT, id_), potential) for id_, potential in best]
        return [
            RankedObject(id_, names.get(id_) or named(self.graph.catalog, id_)[0].name, potential)
            for id_, potential in shown
        ]

    def _explainer(self, routes: Sequence[Route]) -> Explainer:
        return Explainer(self.tx, self.graph, (key for route in routes for key in link_keys(route)))

    def _paths(self, explainer: Explainer) -> list[Path]:
        return [
            explainer.path(route, self.read.sources.matches, self.read.targets.matches)
            for route in self.routes
        ]


def _wordings(pattern: Pattern, sources: GroundedEnd, targets: GroundedEnd) -> frozenset[int]:
    """Return the objects that stand for an end given in words. One of them is no bridge to another."""
    return frozenset(
        each.id
        for conditions, end in ((pattern.source, sources), (pattern.target, targets))
        if len(end.matches) > 1 and any(condition.key == "about" for condition in conditions)
        for each in end.matches
    )


def _matches(grounded: Sequence[Grounded]) -> list[Match]:
    return [
        Match(show_id(OBJECT, each.id), each.name, each.match, each.reason, each.reversed)
        for each in grounded
    ]


def _warnings(graph: Graph) -> list[str]:
    if not graph.collection.id:
        return [f"Nothing has been ingested into the collection {graph.collection.name!r}."]
    clock = graph.clock
    if graph.scope.as_of or not clock.newest or (dt.date.today() - clock.newest).days <= clock.half_life:
        return []
    start = "then" if clock.now == clock.newest else "today, so its links are passive"
    return [
        f"The newest evidence in scope is from {clock.newest}, and ages are counted from {start}. "
        "Give as_of for another day."
    ]
