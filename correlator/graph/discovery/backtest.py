"""The back-test: hide everything after a date, rank the gaps, and count those that closed."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from correlator.graph.arrays import Flags, Floats
from correlator.graph.discovery.gap_names import Names
from correlator.graph.discovery.gap_scores import Linked, Pairs, matrix, pair_keys, scaled, strongest_pairs
from correlator.graph.discovery.gaps import rank_all
from correlator.graph.discovery.surveys import CUT_SHORT, Survey
from correlator.graph.links.scoped import Graph
from correlator.model.budget import Deadline
from correlator.model.discoveries import Backtest, Trial
from correlator.model.errors import BudgetSpentError, CorrelatorError
from correlator.model.scope import Scope
from correlator.runtime import progress

# What each common neighbour is worth, by its degree.
_CLASSICAL: dict[str, Callable[[Floats], Floats]] = {
    "common neighbours": np.ones_like,
    "Adamic-Adar": lambda degree: 1 / np.log(degree),
    "resource allocation": lambda degree: 1 / degree,
}
_TIES_COUNTED, _TIES_OF_TEXTS = 100_000, 5_000


def backtest(
    graph: Graph,
    survey_of: Callable[[Scope], Survey],
    cutoffs: Sequence[dt.date],
    days: int,
    top: int,
) -> Backtest:
    """Try each score at each cut-off. The default cut-off lies ``days`` before the newest claim."""
    last_days = graph.pooled.links.last_day
    if not (newest_day := int(last_days.max(initial=0, where=last_days <= dt.date.today().toordinal()))):
        raise CorrelatorError(
            "A back-test needs dated claims, and none is in scope. Ingest dated documents or rows."
        )
    newest = dt.date.fromordinal(newest_day)
    trials: list[Trial] = []
    warnings = []
    cutoffs = sorted(set(cutoffs)) or [dt.date.fromordinal(max(1, newest.toordinal() - days))]
    if cutoffs[-1] >= newest:
        raise CorrelatorError(f"No evidence follows the cut-off {cutoffs[-1]}. Give one before {newest}.")
    try:
        for done, cutoff in enumerate(cutoffs):
            progress.report("Back-testing", done, len(cutoffs))
            until = cutoff + dt.timedelta(min(days, (newest - cutoff).days))
            if (until - cutoff).days < days:
                warnings.append(f"The evidence ends on {newest}, fewer than {days} days after {cutoff}.")
            before, after = (survey_of(replace(graph.scope, as_of=day)) for day in (cutoff, until))
            counts = list(_counts(before, after, top))
            if not counts[0][1]:
                warnings.append(f"There were no gaps to rank on {cutoff}. Try a later cut-off.")
            trials += [
                Trial(cutoff, until, method, ranked, round(closed, 3), round(closed / max(ranked, 1), 6))
                for method, ranked, closed in counts
            ]
    except BudgetSpentError:
        return Backtest(trials, False, [*warnings, CUT_SHORT])
    finally:
        progress.report("Back-testing", len(cutoffs), len(cutoffs))
    return Backtest(trials, True, warnings)


def _counts(before: Survey, after: Survey, top: int) -> Iterator[tuple[str, int, float]]:
    """Yield each method with the pairs that it ranked and those that closed. None ranks generic objects."""
    gaps, complete = rank_all(before, top)
    if not complete:
        raise BudgetSpentError
    links, specific = before.snapshot.links, ~before.snapshot.objects.generic
    later = later_links(before, after)
    closing, linked = Linked(later.sources, later.targets), Linked(links.source, links.target)
    ends = np.array([(gap.source, gap.target) for gap in gaps], np.int64).reshape(-1, 2)
    yield (
        "correlator",
        len(gaps),
        float(closing.holds(Pairs(ends[:, 0], ends[:, 1], np.zeros(len(ends)))).sum()),
    )

    neighbours, names = neighbours_in(before), Names(before)
    for method, found in classical_rankings(before, top):
        if before.graph.has_text:
            found = unknown_pairs(found, names, top, before.deadline)
        yield method, min(top, len(found.values)), closed_among(found.values, closing.holds(found), top)

    new = later.take(specific[later.sources] & specific[later.targets] & ~linked.holds(later))
    count = int(specific.sum())
    yield (
        "chance",
        count * (count - 1) // 2 - neighbours.nnz // 2,
        float(len(np.unique(pair_keys(new.sources, new.targets)))),
    )


def neighbours_in(survey: Survey) -> csr_array:
    """Return which objects are linked, either way. Generic ones are left out."""
    links, specific = survey.snapshot.links, ~survey.snapshot.objects.generic
    kept = specific[links.source] & specific[links.target] & (links.source != links.target)
    sources, targets = links.source[kept], links.target[kept]
    both_ways = np.r_[sources, targets], np.r_[targets, sources]
    return csr_array(matrix(len(specific), *both_ways, np.ones(2 * len(sources))).sign())


def classical_rankings(survey: Survey, top: int) -> Iterator[tuple[str, Pairs]]:
    """Yield each classical score's best unlinked pairs, with many more than ``top`` so that ties can be counted."""
    links, neighbours = survey.snapshot.links, neighbours_in(survey)
    linked, degrees = Linked(links.source, links.target), neighbours.sum(axis=1)
    for method, worth in _CLASSICAL.items():
        first = scaled(np.ones(len(degrees)), neighbours, worth(degrees.clip(min=2)))
        found = strongest_pairs(first, neighbours, linked, 2 * top + _TIES_COUNTED, survey.deadline)
        yield method, found.take(found.sources < found.targets)


def unknown_pairs(ranked: Pairs, names: Names, top: int, deadline: Deadline) -> Pairs:
    """Leave out what texts had already stated in other words. No gap is such a pair, and to rank one foretells nothing."""
    kept: list[int] = []
    for at, value in enumerate(ranked.values.tolist()):
        if len(kept) >= top and (value < ranked.values[kept[top - 1]] or len(kept) >= top + _TIES_OF_TEXTS):
            break
        deadline.check()
        if not names.is_known(int(ranked.sources[at]), int(ranked.targets[at])):
            kept.append(at)
    return ranked.take(np.array(kept, np.int64))


def later_links(before: Survey, after: Survey) -> Pairs:
    """Return the later links between the earlier objects, to which later aliases may have given new ids."""
    later = after.graph.pooled.resolved.positions(before.snapshot.objects.id)
    positions = np.full(len(after.snapshot.objects.id), -1)
    np.maximum.at(positions, later[later >= 0], np.flatnonzero(later >= 0))
    sources, targets = positions[after.snapshot.links.source], positions[after.snapshot.links.target]
    return Pairs(sources, targets, np.ones(len(sources))).take(
        (sources >= 0) & (targets >= 0) & (sources != targets)
    )


def closed_among(scores: Floats, closed: Flags, top: int) -> float:
    """Count the closed pairs among the best. Those that tie for the last places count by their share.

    >>> closed_among(np.array([3.0, 2, 2, 2, 2]), np.array([True, True, False, False, False]), 3)
    1.5
    """
    if len(scores) <= top:
        return float(closed.sum())
    tied = np.isclose(scores, scores[top - 1], rtol=1e-9, atol=0)
    above = ~tied & (scores > scores[top - 1])
    return float(closed[above].sum() + closed[tied].mean() * (top - above.sum()))
