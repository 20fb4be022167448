"""How far to trust a path, judged by the quotes that lead its links."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from correlator.graph.links.claim_rows import PooledClaim, lost_their_passages
from correlator.graph.links.lookup import RankedLink
from correlator.language.words.gazetteer import WORLD
from correlator.language.words.places import APART, OPEN, SAME, agreement
from correlator.model.findings import Grade
from correlator.pattern.ends import Grounded

WELL_MATCHED = 0.6
SURE_CLAIM = 0.5
_LOOSELY_MATCHED = 0.45
_PLAUSIBLE, _CONVINCING = -1.5, 1.0
"""Log-odds. A well matched end needs a plausible story, and a loosely matched one a convincing story."""
_NO_JOINT = 3.5
"""What a single link gains in score by needing no joint, which says nothing of its ends."""
_SAME_IN_A_PASSAGE, _SAME_ELSEWHERE, _BENEFIT = 0.55, 0.7, 0.2
"""How surely a near match must be of one thing, and how much less in a convincing story of one document."""
ONE_PERIOD_DAYS, _PERIOD_OF_A_DOCUMENT_DAYS = 366, 3_660
_WEAKEST_FIRST: tuple[Grade, ...] = ("tentative", "supported", "stated")


class Step(NamedTuple):
    """A link of a path, with the claim that is quoted first."""

    link: RankedLink
    claim: PooledClaim
    witnesses: int


def grade(
    steps: Sequence[Step], ends: Sequence[Grounded], likeness: float = 1.0, score: float | None = None
) -> Grade:
    """Return the weakest grade of a path's ends, links and joints.

    ``likeness`` is that of the two names of a near match. ``score`` is the fitted one, of a story between two ends.
    """
    if score is not None and len(steps) == 1:
        score -= _NO_JOINT
    if not all(_is_matched(end, score) for end in ends) or not all(map(_is_sure, steps)):
        return "tentative"
    if (score or 0) >= _CONVINCING and len({step.claim.document_id for step in steps}) == 1:
        likeness += _BENEFIT
    joints = [_joint(cause, effect, likeness) for cause, effect in pairwise(steps)]
    return min(joints, key=_WEAKEST_FIRST.index, default="stated")


@lru_cache(maxsize=4096)
def place_agreement(first: str | None, second: str | None) -> int:
    """As ``agreement``, which need not load the gazetteer where a place is unknown."""
    return agreement(first, second) if first and second else OPEN


def _is_matched(end: Grounded, score: float | None) -> bool:
    if score is None or end.reason != "meaning":
        return end.match >= WELL_MATCHED
    return end.match >= _LOOSELY_MATCHED and score >= (
        _PLAUSIBLE if end.match >= WELL_MATCHED else _CONVINCING
    )


def _is_sure(step: Step) -> bool:
    return (
        step.link.imported or step.link.verified or step.witnesses > 1 or step.claim.confidence >= SURE_CLAIM
    )


def _joint(cause: Step, effect: Step, likeness: float) -> Grade:
    first, second = cause.claim, effect.claim
    one_object = cause.link.target_id == effect.link.source_id
    if first.chunk_id is not None and first.chunk_id == second.chunk_id:
        return "stated" if one_object else "supported" if likeness >= _SAME_IN_A_PASSAGE else "tentative"
    places = place_agreement(first.target_place, second.source_place)
    if places == APART or lost_their_passages(first, second):
        return "tentative"
    if one_object and any(step.link.imported or step.link.verified for step in (cause, effect)):
        return "supported"
    if not one_object and likeness < _SAME_ELSEWHERE:
        return "tentative"
    apart = abs((second.date - first.date).days) if first.date and second.date else 0
    if first.document_id == second.document_id:
        return "supported" if apart <= _PERIOD_OF_A_DOCUMENT_DAYS else "tentative"
    one_period = apart <= ONE_PERIOD_DAYS and bool(first.date) == bool(second.date)
    anywhere = {first.place, second.place} <= {None, WORLD}
    one_place = places == SAME or first.place == second.place or anywhere
    return "supported" if one_period and one_place else "tentative"
