"""The objects that carry the most leverage over a target: the summed potential of all their paths to it."""

import numpy as np

from correlator.graph.answers.explain import Explainer, link_keys
from correlator.graph.discovery.gap_ranking import prevailing_sign
from correlator.graph.discovery.leverage_sums import COUNT, path_sums
from correlator.graph.discovery.surveys import Survey
from correlator.graph.walkers.memory import MemoryWalker
from correlator.graph.walkers.walk import Route, Walk
from correlator.model.budget import Deadline
from correlator.model.discoveries import Lever, Levers
from correlator.model.signs import SIGNS
from correlator.pattern.ends import Grounded
from correlator.ranking.potential import rounded

_PATHS = 3


def find_leverage(survey: Survey, target: str, top: int) -> Levers:
    """Return the best levers. A generic object passes leverage on, but nobody can pull it."""
    snapshot, end = survey.snapshot, survey.end(target)
    relevance = survey.mask(end).astype(float)
    for match in end.matches:
        relevance[snapshot.objects.positions(match.id)] = (
            match.match**survey.weights.relevance * (-1) ** match.reversed
        )
    sums, complete = path_sums(snapshot, relevance, survey.weights, survey.deadline)
    levers = np.flatnonzero((sums[:, COUNT] > 0) & ~snapshot.objects.generic)
    totals = np.array([rounded(total) for total in sums[levers, :COUNT].sum(axis=1).tolist()])
    best = np.argsort(-totals, kind="stable")[:top]

    walker, routes = MemoryWalker(snapshot), list[list[Route]]()
    for at in best:
        if routes and not survey.deadline.remaining:
            complete = False
            break
        lever = Grounded(int(snapshot.objects.id[levers[at]]), "")
        routes.append(
            walker.walk(Walk([lever], end.matches, _PATHS, weights=survey.weights), Deadline()).routes
        )
    explainer = Explainer(
        survey.tx, survey.graph, (key for own in routes for route in own for key in link_keys(route))
    )
    items = []
    for at, own in zip(best, routes, strict=False):
        paths = [explainer.path(route, targets=end.matches) for route in own]
        *by_sign, count = sums[levers[at]]
        sign = SIGNS[prevailing_sign(*by_sign)]
        items.append(
            Lever(paths[0].object_ids[0], paths[0].objects[0], float(totals[at]), sign, round(count), paths)
        )
    return Levers(items, complete, survey.notes(complete))
