"""How far to trust a path, judged by the quotes that lead its links."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from correlator.graph.links.claim_rows import PooledClaim, lost_their_passages
from correlator.graph.links.lookup import RankedLink
from correlator.language.words.places import APART, OPEN, SAME, agreement
from correlator.model.findings import Grade

WELL_MATCHED = 0.6
_SURE_CLAIM = 0.5
_ALIKE_IN_A_PASSAGE, _ALIKE_IN_A_DOCUMENT = 0.45, 0.7
_ONE_PERIOD_DAYS = 366
_WEAKEST_FIRST: tuple[Grade, ...] = ("tentative", "supported", "stated")


class Step(NamedTuple):
    """A link of a path, with the claim that is quoted first."""

    link: RankedLink
    claim: PooledClaim
    witnesses: int


def grade(steps: Sequence[Step], match: float = 1.0, likeness: float = 1.0) -> Grade:
    """Return the weakest grade of a path's ends, links and joints.

    ``match`` is that of the weaker end, and ``likeness`` that of the two names of a near match.
    """
    if match < WELL_MATCHED or not all(map(_is_sure, steps)):
        return "tentative"
    joints = [_joint(cause, effect, likeness) for cause, effect in pairwise(steps)]
    return min(joints, key=_WEAKEST_FIRST.index, default="stated")


@lru_cache(maxsize=4096)
def place_agreement(first: str | None, second: str | None) -> int:
    """As ``agreement``, which need not load the gazetteer where a place is unknown."""
    return agreement(first, second) if first and second else OPEN


def _is_sure(step: Step) -> bool:
    return (
        step.link.imported or step.link.verified or step.witnesses > 1 or step.claim.confidence >= _SURE_CLAIM
    )


def _joint(cause: Step, effect: Step, likeness: float) -> Grade:
    first, second = cause.claim, effect.claim
    one_object = cause.link.target_id == effect.link.source_id
    if first.chunk_id is not None and first.chunk_id == second.chunk_id:
        return "stated" if one_object else "supported" if likeness >= _ALIKE_IN_A_PASSAGE else "tentative"
    places = place_agreement(first.target_place, second.source_place)
    if places == APART or lost_their_passages(first, second):
        return "tentative"
    if one_object and any(step.link.imported or step.link.verified for step in (cause, effect)):
        return "supported"
    if first.date and second.date and abs((second.date - first.date).days) > _ONE_PERIOD_DAYS:
        return "tentative"
    if first.document_id == second.document_id:
        return "supported" if one_object or likeness >= _ALIKE_IN_A_DOCUMENT else "tentative"
    one_place = places == SAME or first.place == second.place
    return "supported" if one_object and one_place and bool(first.date) == bool(second.date) else "tentative"
