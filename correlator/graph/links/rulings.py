"""What the analysts' verdicts on links and claims do to one claim."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar, cast

from correlator.graph.links.claim_rows import PooledClaim
from correlator.graph.links.resolution import Resolution, merged_by_verdict
from correlator.model.signs import Sign, multiply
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
    ruled_sign: Sign | None = None


AnyClaim = TypeVar("AnyClaim", RuledClaim, PooledClaim)
_ON_LINKS = ("verify", "reject", "sign")


def ruled_keys(decisions: Sequence[Decision]) -> set[int]:
    """Return the keys whose objects ``rulings`` needs to know."""
    return {key for each in _on_links(decisions) for key in (*each.source_keys, *each.target_keys)}


def _on_links(decisions: Sequence[Decision]) -> Iterator[Decision]:
    """Yield the verdicts on links, widened by the merges in force. Those hold even where a scope has only one name."""
    merged_with = merged_by_verdict(decisions)
    for each in decisions:
        if each.kind in _ON_LINKS:
            sources, targets = (
                sorted({other for key in keys for other in merged_with(key)})
                for keys in (each.source_keys, each.target_keys)
            )
            yield each._replace(source_keys=sources, target_keys=targets)


def rulings(decisions: Sequence[Decision], resolution: Resolution) -> Rulings:
    """Sort verdicts by pair of objects. A corrected sign was given for its keys, and is turned to fit the objects."""
    merged, turned = resolution
    by_pair = defaultdict(list)
    for decision in _on_links(decisions):
        sources, targets = (
            {merged.get(key, key): key in turned for key in keys}
            for keys in (decision.source_keys, decision.target_keys)
        )
        for source, target in product(sources, targets):
            own = decision
            if decision.kind == "sign" and sources[source] != targets[target]:
                own = decision._replace(value=multiply(cast(Sign, decision.value), "-"))
            by_pair[source, target].append(own)
    return dict(by_pair)


def between_objects(claim: AnyClaim, reversed_keys: Container[int]) -> AnyClaim:
    """Return a claim with the sign that it gives to its two objects: more shortage is less supply."""
    if (claim.source_key in reversed_keys) == (claim.target_key in reversed_keys):
        return claim
    return claim._replace(sign=multiply(claim.sign, "-"))


def judged(claim: AnyClaim, decisions: Sequence[Decision]) -> AnyClaim | None:
    """Return a claim as the verdicts on its pair leave it, or None. A later verdict overrides an earlier."""
    rejected = ""
    for decision in decisions:
        if decision.relation_type in (None, claim.relation_type) and decision.claim_id in (None, claim.id):
            if decision.kind == "sign":
                # A sign given for one claim corrects how it was read. One for the link leaves it saying what it says.
                sign = cast(Sign, decision.value)
                claim = claim._replace(sign=sign) if decision.claim_id else claim._replace(ruled_sign=sign)
            # To verify a link is not to bring back a claim that was rejected on its own.
            elif not (decision.kind == "verify" and decision.claim_id is None and rejected == "alone"):
                rejected = "" if decision.kind == "verify" else "alone" if decision.claim_id else "link"
                claim = claim._replace(verified=decision.kind == "verify")
    return None if rejected else claim
