"""Coherence: whether two links that meet at an object tell one story."""

import math
from collections.abc import Collection
from typing import NamedTuple

ONE_DOCUMENT = 0.7
UNRELATED = 0.4
_HALVING_DAYS = 365


class Provenance(NamedTuple):
    """Where and when the claims that support a link were made. Days are ordinals, 0 for no date."""

    imported: bool
    verified: bool
    first_day: int
    last_day: int
    chunk_ids: Collection[int]
    document_ids: Collection[int]
    source_countries: Collection[str] = ()
    """Where the link's source is. Empty where any supporting claim leaves it open."""
    target_countries: Collection[str] = ()


def coherence(cause: Provenance, effect: Provenance, generic: bool) -> float:
    """Return how well the link into an object fits the link out of it. 0 means that they do not join.

    It is 1 when they share a passage or either is imported or verified, and 0.7 within one document.
    Otherwise it is ``0.4 (0.25 + 0.75 * 2^(-days apart / 365))``. Days count double when the effect's
    evidence ends before the cause's begins, and undated evidence is a year apart. A generic object
    such as "demand" joins two extracted links only within one passage, and no object joins them if
    each puts it in other countries.

    >>> cause, effect = Provenance(False, False, 1, 1, [1], [1]), Provenance(False, False, 366, 366, [2], [2])
    >>> coherence(cause, effect, False), round(coherence(effect, cause, False), 3), coherence(cause, effect, True)
    (0.25, 0.175, 0.0)
    """
    if cause.imported or effect.imported:
        return 1.0
    arriving, leaving = cause.target_countries, effect.source_countries
    if arriving and leaving and frozenset(arriving).isdisjoint(leaving):
        return 0.0
    if not set(cause.chunk_ids).isdisjoint(effect.chunk_ids):
        return 1.0
    if generic:
        return 0.0
    if cause.verified or effect.verified:
        return 1.0
    if not set(cause.document_ids).isdisjoint(effect.document_ids):
        return ONE_DOCUMENT
    if cause.last_day and effect.last_day:
        apart = max(0, effect.first_day - cause.last_day, 2 * (cause.first_day - effect.last_day))
    else:
        apart = _HALVING_DAYS
    return UNRELATED * (0.25 + 0.75 * math.exp2(-apart / _HALVING_DAYS))
