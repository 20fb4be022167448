"""Claims with one source, target and relation type become a link.

All links are pooled at once, in a few passes over columns. ``ranking/homeostat.py`` gives the formulas.

In a tie, the side of the newest claim is listed as for. Two links of one pair whose types are plain verbs of
influence, such as ``reduces`` and ``increases``, contest each other.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from correlator.graph.arrays import (
    Flags,
    Floats,
    Ints,
    Sets,
    changes,
    compact,
    firsts,
    hashed,
    order_by,
    row_starts,
    texts,
)
from correlator.graph.blocks import Growing
from correlator.graph.links.claim_columns import STANCES, Claims, Labels, Relations
from correlator.graph.links.judged_claims import UNRULED, JudgedClaims
from correlator.language.words.influence import is_bare_influence
from correlator.language.words.places import countries_of
from correlator.ranking.homeostat import contested, homeostat, overruled, sides
from correlator.ranking.potential import LEAST_FACTOR
from correlator.ranking.repeats import repeats

_DENIED = STANCES.index("denied")
_NO_DAY = np.iinfo(np.int32).max
_ANYWHERE = np.array([frozenset()], object)
_LISTS = {"chunk_start": "chunk_ids", "document_start": "document_ids"}


@dataclass(frozen=True)
class PooledLinks:
    """Links by source, target and relation type. Days are ordinals, 0 for no date."""

    source: Ints
    target: Ints
    relation: Ints
    sign: Ints
    evidence: Floats
    strength: Floats
    first_day: Ints
    last_day: Ints
    until: Ints
    verified: Flags
    contested: Flags
    imported: Flags
    undirected: Flags
    chunk_start: Ints
    """Link ``i`` has ``chunk_ids[chunk_start[i]:chunk_start[i + 1]]``, and likewise its documents.

    An imported link has neither, since it joins any other.
    """
    chunk_ids: Ints
    document_start: Ints
    document_ids: Ints
    source_countries: Sets
    """The countries in which the supporting claims put the source. Empty if any leaves it open, or if imported."""
    target_countries: Sets


def pool(claims: JudgedClaims, labels: Labels, document_ids: Ints) -> tuple[PooledLinks, Ints]:
    """Return the links of claims that are sorted by link, and for each claim the link that it supports, or -1."""
    types = changes(texts([word for word, _ in labels.relations])).cumsum(dtype=np.int32)
    begins = changes(claims.source, claims.target, types.take(claims.relation))
    group, count = begins.cumsum() - 1, int(begins.sum())
    denied = claims.stance == _DENIED
    sign, support, opposition = _weighed(claims, group, begins)
    affirming = (claims.mass > 0) & ~denied & (support > 0).take(group)
    backing = affirming & (claims.sign * sign.take(group) >= 0)
    if (claims.ruled_sign != UNRULED).any():
        # Where an analyst overrules them all, the link still stands where they do.
        backing |= affirming & (np.bincount(group, backing, count) == 0).take(group)
    backers = _Backers(np.flatnonzero(backing), group)
    stands = backers.of(np.minimum, group)
    del group  # A process's memory peaks here, so long columns go as soon as they have served.
    support, opposition = support.take(stands), opposition.take(stands)

    rivals = _rival_support(claims, backers, labels.relations, sign.take(stands), support)
    is_contested = contested(support, opposition + rivals)

    verified = backers.of(np.logical_or, claims.verified)
    evidence = homeostat(support, opposition, verified)
    del support, opposition, rivals
    imported = backers.of(np.logical_or, claims.imported)
    first_day = backers.of(np.minimum, np.where(claims.day == 0, _NO_DAY, claims.day))
    extracted = ~imported.take(backers.link)
    rows, owners = backers.rows[extracted], backers.link[extracted]
    chunk_start, chunk_ids = _distinct(owners, claims.chunk.take(rows), len(stands))
    document_start, own_documents = _distinct(
        owners, document_ids.take(claims.document.take(rows)), len(stands)
    )
    links = PooledLinks(
        source=backers.of(np.minimum, claims.source),
        target=backers.of(np.minimum, claims.target),
        relation=backers.of(np.minimum, claims.relation),
        sign=sign.take(stands),
        evidence=evidence,
        strength=compact(_newest_strength(claims, backers)),
        first_day=np.where(first_day == _NO_DAY, 0, first_day),
        last_day=backers.of(np.maximum, claims.day),
        until=compact(_until(claims, backers)),
        verified=verified,
        contested=is_contested,
        imported=imported,
        undirected=backers.of(np.logical_and, claims.undirected),
        chunk_start=compact(chunk_start),
        chunk_ids=chunk_ids,
        document_start=compact(document_start),
        document_ids=own_documents,
        source_countries=_countries(owners, claims.source_place.take(rows), labels.places, len(stands)),
        target_countries=_countries(owners, claims.target_place.take(rows), labels.places, len(stands)),
    )
    supported = np.full(len(claims), -1, np.int32)
    supported[backers.rows] = backers.link
    return links, supported


def pool_blocks(
    blocks: Iterable[JudgedClaims], most: int, labels: Labels, document_ids: Ints
) -> tuple[PooledLinks, Ints]:
    """As ``pool``, for up to so many claims that come in blocks of whole sources."""
    grown, supported = {field.name: Growing(most + 1) for field in fields(PooledLinks)}, Growing(most)
    for number, claims in enumerate(blocks):
        links, own = pool(claims, labels, document_ids)
        own[own >= 0] += len(grown["source"].column)
        supported.add(own)
        columns = dict(vars(links))
        if number:
            for starts, values in _LISTS.items():
                columns[starts] = compact(columns[starts][1:] + len(grown[values].column))
        for name, column in columns.items():
            grown[name].add(column)
    return PooledLinks(**{name: each.column for name, each in grown.items()}), supported.column


def _weighed(claims: JudgedClaims, group: Ints, begins: Flags) -> tuple[Ints, Floats, Floats]:
    """Return the sign, support and opposition of each group of claims."""
    counted = np.where(_counted(claims, group, begins), claims.mass, 0)
    side = np.where(claims.stance == _DENIED, 2, claims.sign) + 1
    sums = _sums(group, side, counted, int(begins.sum()))
    sign, support, opposition = sides(*sums)
    ruled = claims.ruled_sign[begins].astype(np.int8, copy=False)
    at = np.flatnonzero(ruled != UNRULED)
    sign[at] = ruled[at]
    support[at], opposition[at] = overruled(ruled[at], *(each[at] for each in sums))
    return sign, support, opposition


class _Backers:
    """The claims that support their link."""

    def __init__(self, rows: Ints, group: Ints) -> None:
        begins = changes(group.take(rows))
        self.rows, self.link, self.count = rows, begins.cumsum() - 1, int(begins.sum())
        self._first, self._later, self._later_link = rows[begins], rows[~begins], self.link[~begins]

    def of(self, combine: np.ufunc, column: NDArray[Any]) -> NDArray[Any]:
        """Return one value for each link, combined from its backers' values in a column of all claims."""
        found = column.take(self._first)
        combine.at(found, self._later_link, column.take(self._later))
        return found


def _counted(claims: Claims, group: Ints, begins: Flags) -> Flags:
    """Return the claims that count: the weightiest of each wording, and of those the weightiest of each witness."""
    counted: Flags = begins & np.append(begins[1:], True)[: len(begins)]
    rows = np.flatnonzero(~counted & (claims.mass > 0))
    keys = group[rows], -claims.mass[rows], claims.document[rows], claims.offset[rows], claims.id[rows]
    rows = rows[order_by(*keys)]
    rows = rows[firsts(hashed(group[rows], np.where(claims.wording[rows], claims.wording[rows], -rows)))]
    if claims.sketch_high.any() or claims.sketch_low.any():
        # A sentence reused for another place, or turned to say the opposite, is a new statement.
        said = hashed(group[rows], claims.place[rows], claims.sign[rows], claims.stance[rows] == _DENIED)
        rows = rows[
            firsts(repeats(said, claims.day[rows], claims.sketch_high[rows], claims.sketch_low[rows]))
        ]
    # A text is one witness. So is a table's row with a date or quote of its own.
    own = (column[rows] * claims.imported[rows] for column in (claims.day, claims.wording))
    counted[rows[firsts(hashed(group[rows], claims.document[rows], *own))]] = True
    return counted


def _sums(group: Ints, side: Ints, masses: Floats, count: int) -> tuple[Floats, Floats, Floats, Floats]:
    """Return each link's mass for ``+``, for ``-``, with no sign, and in denial.

    Each mass is split into two parts that add up without rounding, so the claims' order leaves no trace.
    """

    def of(number: int) -> Floats:
        if not len(rows := np.flatnonzero(side == number)):
            return np.broadcast_to(0.0, count)
        own, links = masses.take(rows), group.take(rows)
        coarse = np.rint(own * 2**30) / 2**30
        sums = np.bincount(links, coarse, count).astype(np.float64, copy=False)
        sums += np.bincount(links, np.rint((own - coarse) * 2.0**62) / 2.0**62, count)
        return sums

    apart, unsigned, together, denied = map(of, range(4))
    return together, apart, unsigned, denied


def _rival_support(
    claims: Claims, backers: _Backers, relations: Relations, sign: Ints, support: Floats
) -> Floats:
    """Return for each link the support of those that say the opposite in another word: "reduces" against "increases"."""
    bare = np.array([is_bare_influence(word) for word, _ in relations], bool)
    if bare.sum() < 2:
        return np.zeros(len(sign))
    source, target, relation = (
        backers.of(np.minimum, each) for each in (claims.source, claims.target, claims.relation)
    )
    pair, side = changes(source, target).cumsum() - 1, sign * bare.take(relation)
    together, apart = (np.bincount(pair, support * (side == each)).take(pair) for each in (1, -1))
    return np.where(side == 1, apart, np.where(side == -1, together, 0.0))


def _until(claims: Claims, backers: _Backers) -> Ints:
    """A link has ended only if nothing says that it went on: no open-ended claim is undated or newer."""
    last = backers.of(np.maximum, claims.until)
    if not last.any():
        return last
    open_ended = np.where(claims.until != 0, 0, np.where(claims.day == 0, _NO_DAY, claims.day))
    return np.where(backers.of(np.maximum, open_ended) < last, last, 0)


def _newest_strength(claims: Claims, backers: _Backers) -> Floats:
    """Return the mean of the distinct strengths that bear a link's newest date, or 1 where none is stated."""
    stated = ~np.isnan(claims.strength)
    if not stated.any():
        return np.ones(backers.count)
    days = np.where(stated, claims.day, -1)
    newest = stated[backers.rows] & (days[backers.rows] == backers.of(np.maximum, days)[backers.link])
    starts, sizes = _distinct(backers.link[newest], claims.strength[backers.rows[newest]], backers.count)
    counts = np.diff(starts)
    sums = np.bincount(np.arange(backers.count).repeat(counts), sizes, backers.count)
    return np.where(counts, sums / counts.clip(min=1), 1.0).clip(LEAST_FACTOR, 1)


def _countries(owners: Ints, places: Ints, labels: Sequence[str | None], count: int) -> Sets:
    """Return the countries that each owner's places touch, or none if any of its places is open."""
    if not places.any():
        return np.broadcast_to(_ANYWHERE, count)
    countries = np.array([countries_of(label) or frozenset() for label in labels], object)
    starts, own = _distinct(owners, places, count)
    found, sizes = _ANYWHERE.repeat(count), np.diff(starts)
    closed = np.bincount(owners, ~countries.astype(bool).take(places), count) == 0
    lone, several = np.flatnonzero(closed & (sizes == 1)), np.flatnonzero(closed & (sizes > 1))
    found[lone] = countries[own[starts[lone]]]
    # The many states of one country make a few sets, which the links share.
    united, sets = cache(lambda parts: frozenset().union(*parts)), countries.take(own).tolist()
    for owner, start, end in zip(
        *(each.tolist() for each in (several, starts[several], starts[several + 1])), strict=True
    ):
        found[owner] = united(frozenset(sets[start:end]))
    return found


def _distinct(owners: Ints, values: NDArray[Any], count: int) -> tuple[Ints, NDArray[Any]]:
    """Return each owner's distinct values in order, as row starts and values."""
    order = order_by(owners, values)
    order = order[changes(owners[order], values[order])]
    return row_starts(np.bincount(owners[order], minlength=count)).astype(np.int32), values[order]
