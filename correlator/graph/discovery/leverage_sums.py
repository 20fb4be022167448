"""The summed potential of every path into a target, without listing the paths."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from correlator.graph.arrays import Flags, Floats, Ints
from correlator.graph.discovery.steps import best_steps
from correlator.graph.walkers.snapshot import Snapshot
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.model.patterns import MAX_DEPTH
from correlator.ranking.potential import Weights

TOGETHER, APART, UNSTATED, COUNT = range(4)


def path_sums(
    snapshot: Snapshot, relevance: Floats, weights: Weights, deadline: Deadline
) -> tuple[Floats, bool]:
    """Return, for each object, its paths' potential by sign and their count, and whether all were summed.

    ``relevance`` is 0 but for the targets, and negative for a reversed one. A path ends at the first target
    that it meets. Each round extends the sums, kept by first link, one link further from the targets.
    """
    links = snapshot.links
    outgoing, _ = best_steps(snapshot, relevance[links.source] == 0)
    steps = outgoing.link
    arriving = relevance[links.target[steps]]
    onward = np.c_[arriving.clip(min=0), (-arriving).clip(min=0), np.zeros(len(steps)), arriving != 0]
    totals = np.zeros((len(relevance), 4))
    try:
        for length in range(1, MAX_DEPTH + 1):
            deadline.check()
            sums = _through(snapshot, steps, onward)
            totals += _by_source(snapshot, steps, sums)
            if length < MAX_DEPTH:
                onward = _onward(snapshot, steps, sums, weights, deadline)
    except BudgetSpentError:
        return totals, False
    return totals, True


def _through(snapshot: Snapshot, steps: Ints, onward: Floats) -> Floats:
    """Return the sums of the paths that begin with each step: its weight and sign times the onward sums."""
    sign, sums = snapshot.links.sign[steps], onward.copy()
    sums[sign < 0, :2] = onward[sign < 0, 1::-1]
    sums[sign == 0, UNSTATED] = onward[sign == 0, :COUNT].sum(axis=1)
    sums[sign == 0, :UNSTATED] = 0
    sums[:, :COUNT] *= snapshot.links.weight[steps, None]
    return sums


def _by_source(snapshot: Snapshot, steps: Ints, sums: Floats) -> Floats:
    sources, size = snapshot.links.source[steps], len(snapshot.objects.id)
    return np.column_stack([np.bincount(sources, column, size) for column in sums.T]).astype(float)


def _onward(snapshot: Snapshot, steps: Ints, sums: Floats, weights: Weights, deadline: Deadline) -> Floats:
    """Return, for each step, the sums of the paths after it that fit it and do not turn back."""
    links = snapshot.links
    sources, targets, imported = links.source[steps], links.target[steps], links.imported[steps]
    # An imported link fits any other, so such pairs are summed by object and not one by one.
    onward = np.where(
        imported[:, None],
        _by_source(snapshot, steps, sums)[targets],
        _by_source(snapshot, steps[imported], sums[imported])[targets],
    )
    pairs, reversed_pairs = sources.astype(np.int64) << 32 | targets, targets.astype(np.int64) << 32 | sources
    back = pairs.searchsorted(reversed_pairs).clip(max=len(steps) - 1)
    turning = (pairs[back] == reversed_pairs) & (imported | imported[back])
    onward[turning] -= sums[back[turning]]
    for cause, effects in _extracted_joins(snapshot, steps, sums[:, COUNT] > 0):
        deadline.check()
        fits = np.array([snapshot.coherence(steps[cause], steps[effect]) for effect in effects])
        joined = (fits > 0) & (targets[effects] != sources[cause])
        following = sums[effects][joined]
        following[:, :COUNT] *= fits[joined, None] ** weights.coherence
        onward[cause] += following.sum(axis=0)
    onward[onward[:, COUNT] == 0] = 0
    onward[:, :COUNT] *= snapshot.objects.specificity[targets, None] ** weights.specificity
    return onward.clip(min=0)


def _extracted_joins(snapshot: Snapshot, steps: Ints, leads_on: Flags) -> Iterator[tuple[int, list[int]]]:
    """Yield each extracted step with those after it, which at a generic object must share a passage."""
    links, generic = snapshot.links, snapshot.objects.generic

    def places(at: int, meeting: int) -> list[tuple[int, int]]:
        if not generic[meeting]:
            return [(meeting, 0)]
        link = steps[at]
        return [
            (meeting, chunk)
            for chunk in links.chunk_ids[links.chunk_start[link] : links.chunk_start[link + 1]].tolist()
        ]

    extracted = ~links.imported[steps]
    effects = defaultdict(list)
    for at in np.flatnonzero(extracted & leads_on).tolist():
        for place in places(at, int(links.source[steps[at]])):
            effects[place].append(at)
    meets = np.isin(links.target[steps], [meeting for meeting, _ in effects])
    for at in np.flatnonzero(extracted & meets).tolist():
        if found := {
            effect for place in places(at, int(links.target[steps[at]])) for effect in effects.get(place, ())
        }:
            yield at, sorted(found)
