"""Claims with one source, target and relation type become a link, under the analysts' verdicts."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import fsum
from operator import attrgetter
from typing import NamedTuple

from correlator.model.claims import Stance
from correlator.model.signs import Sign
from correlator.model.text import fold
from correlator.ranking.homeostat import Tally, WeighedClaim, homeostat, mass, opposes, tally
from correlator.ranking.potential import bounded
from correlator.store.verdicts import Decision

SIGN_NUMBERS: dict[Sign, int] = {"+": 1, "-": -1, "?": 0}
SIGNS: dict[int, Sign] = {number: sign for sign, number in SIGN_NUMBERS.items()}

CLAIM_FIELDS = """c.relation_type, c.family, c.sign, c.stance, c.confidence, d.reliability, c.strength, c.date,
    c.until, c.verified, c.undirected, d.kind = 'table', c.id, c.document_id, c.chunk_id, c.quote"""


class PooledClaim(NamedTuple):
    """The ids of a claim's objects, then ``CLAIM_FIELDS``."""

    source_id: int
    target_id: int
    relation_type: str
    family: str
    sign: Sign
    stance: Stance
    confidence: float
    reliability: float
    strength: float | None
    date: dt.date | None
    until: dt.date | None
    verified: bool
    undirected: bool
    imported: bool
    id: int
    document_id: int
    chunk_id: int | None
    quote: str | None


class LinkRow(NamedTuple):
    """A row of the table ``links``."""

    graph_id: int
    source_id: int
    target_id: int
    relation_type: str
    family: str
    sign: int
    evidence: float
    strength: float
    first_date: dt.date | None
    last_date: dt.date | None
    until: dt.date | None
    verified: bool
    contested: bool
    imported: bool
    undirected: bool
    chunk_ids: list[int] | None
    document_ids: list[int] | None


Rulings = Mapping[tuple[int, int], Sequence[Decision]]
"""The verdicts on links and claims, by the ids of the two objects."""


def rulings(decisions: Iterable[Decision], merged: Mapping[int, int]) -> Rulings:
    by_pair = defaultdict(list)
    for decision in decisions:
        if decision.kind in ("verify", "reject", "sign"):
            for source in {merged.get(key, key) for key in decision.source_keys}:
                for target in {merged.get(key, key) for key in decision.target_keys}:
                    by_pair[source, target].append(decision)
    return dict(by_pair)


def judged(claims: Sequence[PooledClaim], decisions: Sequence[Decision]) -> list[PooledClaim]:
    """Return the claims of one link as the verdicts leave them. A later verdict overrides an earlier."""
    kept = []
    for claim in claims:
        rejected = ""
        for decision in decisions:
            if decision.relation_type in (None, claim.relation_type) and decision.claim_id in (
                None,
                claim.id,
            ):
                if decision.kind == "sign":
                    claim = claim._replace(sign=decision.value)  # type: ignore[arg-type]
                # To verify a link is not to bring back a claim that was rejected on its own.
                elif not (decision.kind == "verify" and decision.claim_id is None and rejected == "alone"):
                    rejected = "" if decision.kind == "verify" else "alone" if decision.claim_id else "link"
                    claim = claim._replace(verified=decision.kind == "verify")
        if not rejected:
            kept.append(claim)
    return kept


def tally_claims(claims: Sequence[PooledClaim]) -> Tally:
    """Tally the claims of one link. A text is one witness; so is a row with its own date or quote."""
    return tally(
        [
            WeighedClaim(
                mass(claim.confidence, claim.reliability, claim.stance),
                claim.sign,
                claim.stance,
                (claim.document_id, claim.date, claim.quote) if claim.imported else claim.document_id,
                fold(claim.quote) if claim.quote else None,
            )
            for claim in claims
        ]
    )


def supports(claim: PooledClaim, sign: Sign) -> bool:
    """Whether a claim is evidence for a link with the given sign."""
    weighty = mass(claim.confidence, claim.reliability, claim.stance) > 0
    return weighty and not opposes(claim.sign, claim.stance, sign)


def link_rows(graph_id: int, claims: Iterable[PooledClaim], ruled: Rulings) -> Iterator[LinkRow]:
    """Yield the links of claims that come grouped by link, and within a link in path order."""
    for (source, target, _), group in groupby(claims, attrgetter("source_id", "target_id", "relation_type")):
        if source == target:
            continue
        own = list(group)
        decisions = ruled.get((source, target), ()) if ruled else ()
        lone = len(own) == 1 and not decisions
        if link := _lone_link(graph_id, own[0]) if lone else _pooled_link(graph_id, judged(own, decisions)):
            yield link


def _lone_link(graph_id: int, claim: PooledClaim) -> LinkRow | None:
    """What ``_pooled_link`` gives for a single claim, the common case in a large table."""
    if claim.stance == "denied" or not (support := mass(claim.confidence, claim.reliability, claim.stance)):
        return None
    return LinkRow(
        graph_id, claim.source_id, claim.target_id, claim.relation_type, claim.family, SIGN_NUMBERS[claim.sign],
        homeostat(support, 0.0, claim.verified), 1.0 if claim.strength is None else bounded(claim.strength),
        claim.date, claim.date, claim.until, claim.verified, False, claim.imported, claim.undirected,
        None if claim.imported else [claim.chunk_id or 0], None if claim.imported else [claim.document_id],
    )  # fmt: skip


def _pooled_link(graph_id: int, claims: Sequence[PooledClaim]) -> LinkRow | None:
    tallied = tally_claims(claims)
    if not tallied.support:
        return None
    backers = [claim for claim in claims if supports(claim, tallied.sign)]
    verified = any(claim.verified for claim in backers)
    imported = any(claim.imported for claim in backers)
    dates = [claim.date for claim in backers if claim.date]
    ends = [claim.until for claim in backers if claim.until]
    # It has ended only if nothing says that it went on: no open-ended claim is undated or newer.
    ended = ends and all(claim.until or (claim.date and claim.date < max(ends)) for claim in backers)
    return LinkRow(
        graph_id=graph_id,
        source_id=claims[0].source_id,
        target_id=claims[0].target_id,
        relation_type=claims[0].relation_type,
        family=min(claim.family for claim in backers),
        sign=SIGN_NUMBERS[tallied.sign],
        evidence=homeostat(tallied.support, tallied.opposition, verified),
        strength=_newest_strength(backers),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        until=max(ends) if ended else None,
        verified=verified,
        contested=tallied.contested,
        imported=imported,
        undirected=all(claim.undirected for claim in backers),
        chunk_ids=None if imported else sorted({claim.chunk_id or 0 for claim in backers}),
        document_ids=None if imported else sorted({claim.document_id for claim in backers}),
    )


def _newest_strength(claims: Sequence[PooledClaim]) -> float:
    sizes = {(claim.date or dt.date.min, claim.strength) for claim in claims if claim.strength is not None}
    if not sizes:
        return 1.0
    last = max(sizes)[0]
    newest = [size for date, size in sizes if date == last]
    return bounded(fsum(newest) / len(newest))
