"""Feedback loops, each with its kind, factors and quotes."""

import math

from correlator.graph.answers.explain import Explainer, explainers_in_time
from correlator.graph.discovery.loop_search import Cycle, best_cycles, coherences
from correlator.graph.discovery.surveys import Survey
from correlator.graph.walkers.walk import Route
from correlator.model.discoveries import Loop, LoopKind, Loops
from correlator.model.signs import Sign
from correlator.ranking.coherence import ONE_DOCUMENT

_KINDS: dict[Sign, LoopKind] = {"+": "reinforcing", "-": "balancing", "?": "unknown"}


def find_loops(survey: Survey, top: int, around: str | None) -> Loops:
    """Return the best loops, anywhere or through an object."""
    through = survey.through(around, "to join links of different passages, so loops through it are left out")
    cycles, complete = best_cycles(survey.snapshot, through, top, survey.weights, survey.deadline)
    explained = explainers_in_time(
        survey.graph, cycles, lambda cycle: survey.keys(cycle.links), survey.deadline
    )
    loops = [_loop(survey, explainer, cycle) for explainer, cycle in explained]
    complete = complete and len(loops) == len(cycles)
    return Loops(loops, complete, survey.notes(complete))


def _loop(survey: Survey, explainer: Explainer, cycle: Cycle) -> Loop:
    keys = survey.keys(cycle.links)
    # As a path the loop gets, for each link, the quotes that fit its neighbours.
    route = Route(-cycle.rank, (*(key[0] for key in keys), keys[0][0]), tuple(key[2] for key in keys))
    path, fits = explainer.path(route), coherences(survey.snapshot, cycle.links)
    factors = {name: value for name, value in path.factors.items() if name != "relevance"}
    factors["specificity"] = math.prod(survey.snapshot.objects.specificity[list(cycle.objects)].tolist())
    factors["coherence"] = math.prod(fits)
    return Loop(
        objects=path.objects[:-1],
        object_ids=path.object_ids[:-1],
        kind=_KINDS[path.sign],
        active=all(link.active for link in path.links),
        potential=path.potential,
        factors=factors,
        assembled=min(fits) < ONE_DOCUMENT,
        links=path.links,
    )
