"""A graph's best gaps: pairs that chains join and no link does, each with its bridges and quotes."""

import math
from dataclasses import replace

import numpy as np

from correlator.graph.answers.explain import explainers_in_time, link_keys
from correlator.graph.answers.narrowing import interpret
from correlator.graph.arrays import Flags
from correlator.graph.discovery.gap_names import Names
from correlator.graph.discovery.gap_ranking import Focus, ScoredGap, rank_gaps
from correlator.graph.discovery.surveys import Survey
from correlator.graph.links.lookup import LinkKey
from correlator.graph.meaning.search import Chain
from correlator.graph.walkers.snapshot_building import snapshot_of
from correlator.graph.walkers.walk import Route
from correlator.model.discoveries import Gaps, RankedGap
from correlator.model.errors import BudgetSpentError
from correlator.model.findings import RankedObject
from correlator.model.signs import SIGN_NUMBERS, SIGNS
from correlator.model.text import fold
from correlator.pattern.ends import Grounded, GroundedEnd
from correlator.pattern.grounding import named
from correlator.pattern.interpret import LlmReading
from correlator.pattern.syntax import is_pattern
from correlator.ranking.potential import rounded

_BRIDGES, _PATHS = 10, 3


def find_gaps(survey: Survey, top: int, around: str | None, by_llm: LlmReading | None = None) -> Gaps:
    """Return the best gaps: anywhere, with one end at an object, or between the ends of a pattern."""
    try:
        survey, focus = _focused(survey, around, by_llm)
        names = Names(survey)
    except BudgetSpentError:
        return Gaps([], False, survey.notes(complete=False))
    scored, complete = rank_gaps(survey.snapshot, focus, top, survey.weights, names, survey.deadline)

    def keys_of(gap: ScoredGap) -> list[LinkKey]:
        return [key for route in _routes(survey, gap) for key in link_keys(route)]

    items = []
    for explainer, gap in explainers_in_time(survey.graph, scored, keys_of, survey.deadline):
        through = survey.snapshot.links.target[gap.first[:_BRIDGES]].tolist()
        bridges = [
            RankedObject(names.id(bridge), names[bridge], rounded(potential))
            for bridge, potential in zip(through, gap.potentials, strict=False)
        ]
        ends = names[gap.source], names[gap.target], names.id(gap.source), names.id(gap.target)
        paths = [
            explainer.chain(_told(route, gap.quoted[at]), survey.weights)
            if at < len(gap.quoted)
            else explainer.path(route)
            for at, route in enumerate(_routes(survey, gap))
        ]
        items.append(
            RankedGap(*ends, rounded(gap.score), SIGNS[gap.sign], gap.factors, len(gap.first), bridges, paths)
        )
    complete = complete and len(items) == len(scored)
    coverage = [f"Coverage: {note.rstrip('.')}." for note in survey.graph.coverage[:3] if items]
    return Gaps(items, complete, survey.notes(complete) + coverage)


def rank_all(survey: Survey, top: int) -> tuple[list[ScoredGap], bool]:
    """Rank the whole graph's gaps exactly as ``find_gaps`` does, without reading their quotes."""
    snapshot = survey.snapshot
    return rank_gaps(snapshot, Focus.whole(snapshot), top, survey.weights, Names(survey), survey.deadline)


def _routes(survey: Survey, gap: ScoredGap) -> list[Route]:
    routes = []
    for first, second, potential in zip(gap.first[:_PATHS], gap.second, gap.potentials, strict=False):
        (source, bridge, first_type), (_, target, second_type) = survey.keys([first, second])
        routes.append(Route(rounded(potential), (source, bridge, target), (first_type, second_type)))
    return routes


def _told(route: Route, claims: tuple[int, int]) -> Chain:
    """Return a route as a chain that is led by the quotes of two claims."""
    source, target = (Grounded(route.object_ids[end], "") for end in (0, -1))
    return Chain(tuple(link_keys(route)), source, target, score=math.inf, effect=0, claims=[claims])


def is_query(around: str) -> bool:
    """Whether ``around`` is a pattern or a question, as against the name of one object."""
    return is_pattern(around) or around.endswith("?")


def _focused(survey: Survey, around: str | None, by_llm: LlmReading | None) -> tuple[Survey, Focus]:
    """Return the survey within a query's period and place, and what to look for in it."""
    whole = Focus.whole(survey.snapshot)
    if around is None:
        return survey, whole
    if not is_query(around):
        near = survey.through(around, "to be an end of a gap, and was left out")
        return survey, Focus([(near, whole.bridges), (whole.bridges, near)], whole.bridges, whole.links)
    graph, read = interpret(survey.graph, around, survey.deadline, by_llm)
    if graph is not survey.graph:
        survey = replace(survey, graph=graph, snapshot=snapshot_of(graph, survey.weights))
        whole = Focus.whole(survey.snapshot)

    def objects(names: tuple[str, ...]) -> Flags:
        ends = [GroundedEnd(name, matches=named(survey.graph.catalog, name)) for name in names]
        return np.logical_or.reduce([~whole.bridges, *map(survey.mask, ends)])  # type: ignore[no-any-return]

    survey.warnings += read.warnings
    relation = read.pattern.relation
    allowed, types = ~objects(relation.avoid), set(map(fold, relation.types))
    typed = np.array([not types or not types.isdisjoint(pair) for pair in survey.snapshot.relations], bool)
    return survey, Focus(
        [(survey.mask(read.sources) & allowed, survey.mask(read.targets) & allowed)],
        allowed & objects(relation.via) if relation.via else allowed,
        typed[survey.snapshot.links.relation],
        tuple(SIGN_NUMBERS[sign] for sign in relation.signs) or whole.signs,
    )
