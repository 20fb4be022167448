"""What the analysts' verdicts on links and claims do to one claim."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from correlator.graph.links.claim_rows import PooledClaim
from correlator.model.signs import Sign
from correlator.store.verdicts import Decision

Rulings = Mapping[tuple[int, int], Sequence[Decision]]
"""The verdicts on links and claims, by the ids of the two objects."""


class RuledClaim(NamedTuple):
    """The fields of a claim that verdicts read or change."""

    id: int
    source_key: int
    target_key: int
    relation_type: str
    sign: Sign
    verified: bool


AnyClaim = TypeVar("AnyClaim", RuledClaim, PooledClaim)
_ON_LINKS = ("verify", "reject", "sign")


def ruled_keys(decisions: Iterable[Decision]) -> set[int]:
    """Return the keys whose objects ``rulings`` needs to know."""
    on_links = (each for each in decisions if each.kind in _ON_LINKS)
    return {key for each in on_links for key in (*each.source_keys, *each.target_keys)}


def rulings(decisions: Iterable[Decision], merged: Mapping[int, int]) -> Rulings:
    by_pair = defaultdict(list)
    for decision in decisions:
        if decision.kind in _ON_LINKS:
            for source in {merged.get(key, key) for key in decision.source_keys}:
                for target in {merged.get(key, key) for key in decision.target_keys}:
                    by_pair[source, target].append(decision)
    return dict(by_pair)


def judged(claim: AnyClaim, decisions: Sequence[Decision]) -> AnyClaim | None:
    """Return a claim as the verdicts on its pair leave it, or None. A later verdict overrides an earlier."""
    rejected = ""
    for decision in decisions:
        if decision.relation_type in (None, claim.relation_type) and decision.claim_id in (None, claim.id):
            if decision.kind == "sign":
                claim = claim._replace(sign=cast(Sign, decision.value))
            # To verify a link is not to bring back a claim that was rejected on its own.
            elif not (decision.kind == "verify" and decision.claim_id is None and rejected == "alone"):
                rejected = "" if decision.kind == "verify" else "alone" if decision.claim_id else "link"
                claim = claim._replace(verified=decision.kind == "verify")
    return None if rejected else claim
