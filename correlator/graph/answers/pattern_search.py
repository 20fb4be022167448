"""Running one pattern: ground its words in the claims, walk, grade, and report the gap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from correlator.graph.answers import negative
from correlator.graph.answers.choosing import Chosen, choose
from correlator.graph.answers.explain import explainers_in_time, link_keys
from correlator.graph.answers.passages import passages_about
from correlator.graph.answers.summary import Summary, graded, incomplete
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.fit import EndFit
from correlator.graph.meaning.search import (
    ChainSearch,
    fit_end,
    is_known,
    is_understood,
    objects_meant,
    worded,
)
from correlator.graph.meaning.told import SIDES
from correlator.graph.walkers.walk import Route, Walk, Walker
from correlator.language.words.themes import theme_title
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError, UnavailableError
from correlator.model.findings import Findings, Gap, Match, Path, RankedObject, Status, Theme
from correlator.model.hits import Hit
from correlator.model.ids import OBJECT, read_id, show_id
from correlator.model.patterns import MAX_DEPTH, Pattern
from correlator.model.signs import SIGN_NUMBERS
from correlator.model.text import fold
from correlator.pattern.ends import Grounded, GroundedEnd, best_first
from correlator.pattern.grounding import named
from correlator.pattern.syntax import print_pattern
from correlator.ranking.potential import Weights

_REVERSE_PATHS = 3
_OPPOSED_NAMED = 3
_BY_NAMES = "The words were matched to names alone, and not by meaning."


@dataclass
class PatternSearch:
    """One search. ``sources`` and ``targets`` are what the pattern's ends match by their names."""

    graph: Graph
    walker: Walker
    pattern: Pattern
    sources: GroundedEnd
    targets: GroundedEnd
    deadline: Deadline
    language: str
    _warnings: list[str] = field(default_factory=list)
    _ends: list[EndFit] = field(default_factory=list)
    _routes: list[Route] = field(default_factory=list)
    _chosen: Chosen | None = None
    _shown: list[Path] | None = None

    def run(self, top: int, weights: Weights) -> Findings:
        relation = self.pattern.relation
        via, avoid = self._objects(relation.via, "via"), self._objects(relation.avoid, "avoid")
        by_names = self.sources, self.targets
        fits = self._ends = self._fits()
        known = list(map(is_known, fits)) or [end.open or bool(end.matches) for end in by_names]
        if fits:
            self.sources, self.targets = (
                _meant(fits[0], by_names[1], avoid),
                _meant(fits[1], by_names[0], avoid),
            )
        unknown = [end for end, is_it in zip(by_names, known, strict=True) if not (is_it or end.dropped)]
        if relation.via and not via:
            unknown.append(GroundedEnd(" or ".join(relation.via)))
        if unknown:
            return self._unknown(unknown)
        types = tuple(map(fold, relation.types))
        walk = Walk(
            sources=None if self.sources.open else self.sources.matches,
            targets=None if self.targets.open else self.targets.matches,
            top=top,
            depth=relation.depth or MAX_DEPTH,
            per="target" if self.targets.open else "source" if self.sources.open else "path",
            types=() if {"supply", "control"} <= set(types) else types,
            signs=relation.signs,
            via=via if relation.via else None,
            avoid=avoid,
            ends_only=_wordings(self.pattern, *by_names) - via,
            weights=weights,
        )
        try:
            return self._answer(walk, fits, by_names)
        except BudgetSpentError:
            paths = self._paths()
            return self._findings("incomplete", incomplete(paths, self.language), paths)

    @property
    def score(self) -> float:
        """After a run, how well the best chain of the texts answers."""
        return self._chosen.score if self._chosen else -math.inf

    def _fits(self) -> list[EndFit]:
        """Return how the claims of texts fit each end, if the pattern has words to match."""
        phrases = worded(self.pattern.source), worded(self.pattern.target)
        if not (self.graph.has_text and any(phrases)):
            return []
        # Half the time is left for an answer by names, should the words of an upgraded store take longer.
        deadline = Deadline(max(self.deadline.remaining / 2, 1e-3))
        try:
            ends = zip(SIDES, (self.sources, self.targets), phrases, strict=True)
            return [fit_end(self.graph, side, end, own, deadline) for side, end, own in ends]
        except UnavailableError as error:
            self._warnings.append(f"{_BY_NAMES} {error}")
        except BudgetSpentError:
            self._warnings.append(f"{_BY_NAMES} The claims are not all embedded yet: run `correlator embed`.")
        return []

    def _unknown(self, ends: Sequence[GroundedEnd]) -> Findings:
        passages = self._passages([])
        text = self._summary().unknown(
            ends, not self.graph.catalog.size(), self.graph.has_text, bool(passages)
        )
        gap = Gap(suggestions=_matches([each for end in ends for each in end.suggestions]))
        return self._findings("unknown", text, [], gap, passages)

    def _answer(self, walk: Walk, fits: Sequence[EndFit], by_names: Sequence[GroundedEnd]) -> Findings:
        if _has_ends(walk):
            self._routes, complete = self.walker.walk(walk, self.deadline)
            if not complete:
                raise BudgetSpentError
        if fits:
            search = ChainSearch(self.graph, fits[0], fits[1], walk)
            self._chosen = choose(self.graph, search, walk, self._routes, self.deadline)
        paths = self._paths()
        if not (self._chosen.complete if self._chosen else len(paths) == len(self._routes)):
            raise BudgetSpentError
        if doubtful := [fit.end for fit in fits if not (fit.end.dropped or self._is_known(fit, paths))]:
            self._chosen = None
            return self._unknown(doubtful)
        passages = self._passages(paths)
        if self._is_direct(walk, paths, by_names):
            text = self._summary().direct(paths, self._opposed(walk, paths), bool(passages))
            return self._findings("direct", text, paths, None, passages)
        gap = self._gap(walk, paths)
        text = self._summary().gap(paths, gap, walk.depth, self._hiding_filters(walk), bool(passages))
        return self._findings("indirect" if paths else "none", text, paths, gap, passages)

    def _is_known(self, fit: EndFit, paths: Sequence[Path]) -> bool:
        """After the search. To call it a gap, an end must be better known than to show a lead for it."""
        if not (paths and self._chosen):
            return is_understood(fit)
        return is_known(fit, self.score, max((ends[fit.side].match for ends in self._chosen.ends), default=1))

    def _findings(
        self,
        status: Status,
        text: str,
        paths: list[Path],
        gap: Gap | None = None,
        passages: Sequence[Hit] = (),
    ) -> Findings:
        ends = [self.sources.matches, self.targets.matches]
        for side, end in enumerate((self.sources, self.targets)):
            if self._chosen and not end.open:
                ends[side] = best_first([*ends[side], *(pair[side] for pair in self._chosen.ends)])
        sources, targets = map(_matches, ends)
        pattern, themes = print_pattern(self.pattern), self._themes()
        return Findings(
            pattern,
            "pattern",
            status,
            text,
            sources,
            targets,
            paths,
            gap,
            self._warnings,
            list(passages),
            themes,
        )

    def _summary(self) -> Summary:
        documents = self._chosen.documents if self._chosen else None
        return Summary(self.sources, self.targets, self.language, documents, self._themes())

    def _themes(self) -> list[Theme]:
        """A theme of one member bears that object's name, which stays as its source has it."""
        return [
            replace(theme, name=theme_title(theme.name, self.language)) if len(theme.members) > 1 else theme
            for theme in (self._chosen.themes if self._chosen else [])
        ]

    def _paths(self) -> list[Path]:
        if self._chosen:
            return self._chosen.paths
        if self._shown is None:
            self._shown = self._explained(self._routes, self.sources, self.targets)
        return self._shown

    def _explained(self, routes: Sequence[Route], sources: GroundedEnd, targets: GroundedEnd) -> list[Path]:
        explained = explainers_in_time(self.graph, routes, link_keys, self.deadline)
        paths = [explainer.path(route, sources.matches, targets.matches) for explainer, route in explained]
        return sorted(paths, key=lambda path: path.grade == "tentative")

    def _passages(self, paths: Sequence[Path]) -> list[Hit]:
        if graded(paths):
            return []
        ends = (self.pattern.source, self.sources), (self.pattern.target, self.targets)
        phrases = [worded(conditions) or [end.label] * bool(conditions) for conditions, end in ends]
        akin: dict[str, list[str]] = {}
        for side, fit in enumerate(self._ends):
            phrases[side] = [each.asked.text for each in fit.phrases] or phrases[side]
            for each in fit.phrases:
                akin |= each.asked.akin()
        return passages_about(self.graph, phrases, akin)

    def _objects(self, names: Sequence[str], key: str) -> frozenset[int]:
        found = {name: named(self.graph.catalog, name) for name in names}
        self._warnings += [f"{key}={name!r} names no object in scope." for name in names if not found[name]]
        return frozenset(each.id for matches in found.values() for each in matches)

    def _walk(self, walk: Walk, **changes: Any) -> list[Route]:
        if not _has_ends(walk := replace(walk, **changes)):
            return []
        routes, complete = self.walker.walk(walk, self.deadline)
        if not complete:
            raise BudgetSpentError
        return routes

    def _is_direct(self, walk: Walk, paths: Sequence[Path], by_names: Sequence[GroundedEnd]) -> bool:
        """Whether a link joins the ends. One that only seems to, by a weak match of meaning, does not count."""
        if any(len(path.links) == 1 for path in (graded(paths) if self._chosen else paths)):
            return True
        if not paths or (not self._chosen and walk.per == "path" and len(paths) < walk.top):
            return False
        sources, targets = (None if end.open else end.matches for end in by_names)
        return bool(self._walk(walk, depth=1, top=1, sources=sources, targets=targets))

    def _opposed(self, walk: Walk, paths: Sequence[Path]) -> list[str]:
        """Return the relation types that join the best direct link's ends with the opposite sign."""
        best = next((path for path in graded(paths) if len(path.links) == 1), None)
        if best is None or best.sign == "?" or walk.per != "path" or walk.types or walk.signs:
            return []
        source, target = (read_id(OBJECT, id_) or 0 for id_ in best.object_ids)
        links = self.graph.links.between([(source, target)])
        opposed = sorted(
            (-link.evidence, link.relation_type) for link in links if link.sign == -SIGN_NUMBERS[best.sign]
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

    def _gap(self, walk: Walk, paths: Sequence[Path]) -> Gap:
        graph, sources, targets = self.graph, self.sources, self.targets
        bridges, coverage = self._bridges(walk, paths), list(graph.coverage)
        if sources.open or targets.open or not _has_ends(walk):
            return Gap(bridges, coverage=coverage)
        back = self._walk(Walk(walk.targets, walk.sources, _REVERSE_PATHS, walk.depth, weights=walk.weights))
        reverse = self._explained(back, targets, sources)
        with graph.tx.within(self.deadline):
            drivers, effects = negative.shared_neighbours(graph, sources, targets, walk.weights)
            denials = negative.denials(graph, sources, targets)
            quoted = {
                each.chunk_id for path in (*paths, *reverse) for link in path.links for each in link.evidence
            }
            mentions = negative.mentions(
                graph.tx, graph, sources, targets, quoted | {d.chunk_id for d in denials}
            )
        return Gap(bridges, drivers, effects, reverse, denials, mentions, [], coverage)

    def _bridges(self, walk: Walk, paths: Sequence[Path]) -> list[RankedObject]:
        inside = [
            RankedObject(id_, name, path.potential)
            for path in paths
            for id_, name in zip(path.object_ids[1:-1], path.objects[1:-1], strict=True)
        ]
        bridges = {each.id: each for each in reversed(inside)}
        shown = [bridges[id_] for id_ in dict.fromkeys(each.id for each in inside)]
        # The paths shown settle the best bridges only if they are all the paths, or hold enough bridges.
        if not paths or (walk.per == "path" and (len(paths) < walk.top or len(shown) >= negative.SHOWN)):
            return shown[: negative.SHOWN]
        walked = negative.bridges_of(self._walk(walk, per="bridge", top=negative.SHOWN))
        names = self.graph.catalog.by_ids(walked)
        best = [
            RankedObject(show_id(OBJECT, id_), names[id_].name, potential)
            for id_, potential in walked.items()
        ]
        if self._chosen:
            best = shown + [each for each in best if each.id not in bridges]
        return best[: negative.SHOWN]


def _meant(fit: EndFit, other: GroundedEnd, avoid: frozenset[int]) -> GroundedEnd:
    """Return an end with its objects by meaning, but for those struck out and those that the other end names."""
    end, left_out = objects_meant(fit), avoid | {each.id for each in other.matches}
    own = {each.id for each in fit.end.matches}
    return replace(end, matches=[each for each in end.matches if each.id in own or each.id not in left_out])


def _has_ends(walk: Walk) -> bool:
    return all(end is None or len(end) > 0 for end in (walk.sources, walk.targets))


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
