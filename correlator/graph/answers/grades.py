"""How far to trust a path, judged by the quotes that lead its links."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from correlator.graph.links.claim_rows import PooledClaim, lost_their_passages
from correlator.graph.links.lookup import RankedLink
from correlator.graph.meaning.fit import ANOTHER_THING
from correlator.language.words.gazetteer import WORLD
from correlator.language.words.places import APART, OPEN, SAME, agreement
from correlator.model.findings import Grade
from correlator.pattern.ends import Grounded

WELL_MATCHED = 0.6
SURE_CLAIM = 0.5
LEAST_TRUST: dict[Grade, float] = {"stated": 0.68, "supported": 0.65}
"""The fitted chance of being right that a chain found by meaning needs for each grade."""
ONE_PERIOD_DAYS, _PERIOD_OF_A_DOCUMENT_DAYS = 366, 3_660
_WEAKEST_FIRST: tuple[Grade, ...] = ("tentative", "supported", "stated")


class Step(NamedTuple):
    """A link of a path, with the claim that is quoted first."""

    link: RankedLink
    claim: PooledClaim
    witnesses: int


def grade(steps: Sequence[Step], ends: Sequence[Grounded], trust: float | None = None) -> Grade:
    """Return the weakest grade of a path's ends, links and joints.

    ``trust`` is the fitted chance that a story between two ends is right. It stands in for the ends' matches.
    """
    if not all(map(_is_sure, steps)):
        return "tentative"
    joints = [_joint(cause, effect) for cause, effect in pairwise(steps)]
    told: Grade = min(joints, key=_WEAKEST_FIRST.index, default="stated")
    if trust is None or _is_by_name(steps, ends):
        return told if all(end.match >= WELL_MATCHED for end in ends) else "tentative"
    if any(end.match <= ANOTHER_THING for end in ends):
        return "tentative"
    # A chain that one passage tells, but less surely, is still supported. A single link is stated or nothing.
    possible = _WEAKEST_FIRST[1 if joints else 2 : _WEAKEST_FIRST.index(told) + 1]
    earned = [each for each in possible if trust >= LEAST_TRUST[each]]
    return earned[-1] if earned else "tentative"


@lru_cache(maxsize=4096)
def place_agreement(first: str | None, second: str | None) -> int:
    """As ``agreement``, which need not load the gazetteer where a place is unknown."""
    return agreement(first, second) if first and second else OPEN


def _is_by_name(steps: Sequence[Step], ends: Sequence[Grounded]) -> bool:
    """Whether nothing rests on meaning, so that the grade is the one that a pattern of names would get."""
    joined = all(cause.link.target_id == effect.link.source_id for cause, effect in pairwise(steps))
    return joined and all(end.match == 1 for end in ends)


def _is_sure(step: Step) -> bool:
    return (
        step.link.imported or step.link.verified or step.witnesses > 1 or step.claim.confidence >= SURE_CLAIM
    )


def _joint(cause: Step, effect: Step) -> Grade:
    first, second = cause.claim, effect.claim
    one_object = cause.link.target_id == effect.link.source_id
    if first.chunk_id is not None and first.chunk_id == second.chunk_id:
        return "stated" if one_object else "supported"
    places = place_agreement(first.target_place, second.source_place)
    if places == APART or lost_their_passages(first, second):
        return "tentative"
    if one_object and any(step.link.imported or step.link.verified for step in (cause, effect)):
        return "supported"
    apart = abs((second.date - first.date).days) if first.date and second.date else 0
    if first.document_id == second.document_id:
        return "supported" if apart <= _PERIOD_OF_A_DOCUMENT_DAYS else "tentative"
    one_period = apart <= ONE_PERIOD_DAYS and bool(first.date) == bool(second.date)
    anywhere = {first.place, second.place} <= {None, WORLD}
    one_place = places == SAME or first.place == second.place or anywhere
    return "supported" if one_period and one_place else "tentative"
