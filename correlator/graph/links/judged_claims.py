"""Claims between keys become claims between objects, under the analysts' verdicts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from correlator.graph.arrays import Ints, order_by, places_in
from correlator.graph.links.claim_columns import Claims, Relations
from correlator.graph.links.rulings import RuledClaim, Rulings, between_objects, judged
from correlator.model.signs import SIGN_NUMBERS, SIGNS

UNRULED = -2


@dataclass(frozen=True)
class JudgedClaims(Claims):
    ruled_sign: Ints
    """The sign that an analyst has given the claim's link, or ``UNRULED``."""


class Ends(NamedTuple):
    """What the numbers in ``Claims.source`` and ``Claims.target`` stand for."""

    key: Ints
    object: Ints
    """A position in ``object_ids``."""
    object_ids: Ints
    reversed: frozenset[int]
    """The keys that move against their object."""


def claims_by_link(
    claims: Claims, chosen: Ints, ends: Ends, relations: Relations, ruled: Rulings
) -> JudgedClaims:
    """Return the chosen claims between objects, as the verdicts leave them, sorted by link."""
    return next(blocks_by_link(claims, [chosen], ends, relations, ruled))


def blocks_by_link(
    claims: Claims, blocks: Iterable[Ints], ends: Ends, relations: Relations, ruled: Rulings
) -> Iterator[JudgedClaims]:
    """As ``claims_by_link``, for each of several choices."""
    ids, made = np.array(list(ruled), np.int64).ravel(), list(ruled.values())
    pairs = (places_in(ends.object_ids, ids) if ruled else ids).reshape(-1, 2)
    turned = np.isin(ends.key, np.fromiter(ends.reversed, np.int64))
    for chosen in blocks:
        source, target = (ends.object.take(end.take(chosen)) for end in (claims.source, claims.target))
        order = order_by(source, target, claims.relation[chosen])  # ``take`` would fill out a compact column.
        source, target, chosen = source.take(order), target.take(order), chosen.take(order)
        columns: dict[str, Any] = vars(claims.take(chosen)) | {"source": source, "target": target}
        found = JudgedClaims(**columns, ruled_sign=np.full(len(chosen), UNRULED, np.int8))
        if ends.reversed:
            found.sign[
                turned.take(claims.source.take(chosen)) != turned.take(claims.target.take(chosen))
            ] *= -1
        kept = source != target
        starts, stops = (source.searchsorted(pairs[:, 0].astype(source.dtype) + step) for step in (0, 1))
        for at in np.flatnonzero(starts < stops):
            for row in starts[at] + np.flatnonzero(target[starts[at] : stops[at]] == pairs[at, 1]):
                after = judged(_ruled_claim(claims, chosen[row], ends, relations), made[at])
                kept[row] &= after is not None
                if after:
                    found.sign[row], found.verified[row] = SIGN_NUMBERS[after.sign], after.verified
                    found.ruled_sign[row] = SIGN_NUMBERS[after.ruled_sign] if after.ruled_sign else UNRULED
        yield found if kept.all() else found.take(np.flatnonzero(kept))


def _ruled_claim(claims: Claims, at: int, ends: Ends, relations: Relations) -> RuledClaim:
    claim = RuledClaim(
        id=int(claims.id[at]),
        source_key=int(ends.key[claims.source[at]]),
        target_key=int(ends.key[claims.target[at]]),
        relation_type=relations[claims.relation[at]][0],
        sign=SIGNS[int(claims.sign[at])],
        verified=bool(claims.verified[at]),
    )
    return between_objects(claim, ends.reversed)
