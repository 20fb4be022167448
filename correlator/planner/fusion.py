"""Four ways to join what search found with what the graph found. Each is a pure function."""

import datetime as dt
import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from correlator.model.packs import Constraints
from correlator.planner.constraints import meets, names_excluded
from correlator.planner.evidence import Found, ranked
from correlator.retrieval.candidates import THRESHOLD

_HALF_LIFE_DAYS = 365
_LEAST_FRESHNESS, _OPEN_TO_ALL = 0.6, 0.95


def union(searched: Sequence[Found], walked: Sequence[Found]) -> list[Found]:
    """Return the passages of either side, in the order that the reranker gave them."""
    return ranked([*searched, *walked])


def intersection(searched: Sequence[Found], walked: Sequence[Found]) -> list[Found]:
    """Return the passages that both sides found."""
    both = {each.row for each in searched} & {each.row for each in walked}
    return [each for each in union(searched, walked) if each.row in both]


def constraint(searched: Sequence[Found], walked: Sequence[Found], constraints: Constraints) -> list[Found]:
    """Return the passages of either side that meet the question's constraints.

    Passages that name something excluded are left out, unless no other is evidence: "which ports apart
    from Gdansk" may be answered only by a sentence that lists Gdansk too.
    """
    met = [each for each in union(searched, walked) if meets(each.passage, constraints)]
    clear = [
        each for each in met if not names_excluded(each.passage.titled, each.passage.language, constraints)
    ]
    return clear if any(each.score >= THRESHOLD for each in clear) else met


def weighted(searched: Sequence[Found], walked: Sequence[Found], groups: Collection[str]) -> list[Found]:
    """Return the passages of either side, in the order of relevance x freshness x confidence x access.

    Freshness is ``0.6 + 0.4 * 2^(-age / 1 year)``, with age counted from the newest passage found and
    an undated one taken as a year old. Confidence is the document's reliability. Access favours a
    document of the asker's own groups, by 1 to 0.95. The weights order evidence, and never unmake it.
    """
    found = union(searched, walked)
    newest = max((each.passage.date for each in found if each.passage.date), default=None)

    def weight(each: Found) -> float:
        access = 1 if not groups or any(group in groups for group in each.passage.access) else _OPEN_TO_ALL
        return _freshness(each.passage.date, newest) * each.passage.reliability * access

    weighed = [replace(each, weight=weight(each)) for each in found]
    return sorted(weighed, key=lambda each: (each.score < THRESHOLD, -each.score * each.weight, each.row))


def _freshness(date: dt.date | None, newest: dt.date | None) -> float:
    if newest is None:
        return 1.0
    age = (newest - date).days if date else _HALF_LIFE_DAYS
    return _LEAST_FRESHNESS + (1 - _LEAST_FRESHNESS) * math.exp2(-age / _HALF_LIFE_DAYS)
