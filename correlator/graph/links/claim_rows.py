"""The claims between a few pairs of objects, as rows with their quotes."""

import datetime as dt
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from psycopg.sql import SQL, Composable

from correlator.model.claims import EXPORTED, Stance
from correlator.model.scope import Scope
from correlator.model.signs import Sign
from correlator.ranking.homeostat import WeighedClaim, counted, mass, opposes, wording
from correlator.ranking.repeats import sketch
from correlator.store.scope import PATH_ORDER, claim_in_scope
from correlator.store.transaction import Transaction, id_array

_CLAIMS = f"""
    SELECT pair.source_id, pair.target_id, c.relation_type, c.family, c.sign, c.stance, c.confidence,
           d.reliability, c.strength, c.date, c.until, c.verified, c.undirected, d.kind = 'table', c.id,
           c.document_id, c.chunk_id, c.quote, c.source_key, c.target_key,
           d.name, d.relative_path, c.page, c.row_number, c.context,
           d.date, c.place, c.source_place, c.target_place, c.forecast, c.rule, NULL::text
    FROM {{pairs}}, LATERAL (SELECT * FROM documents WHERE id = c.document_id OFFSET 0) AS d
    WHERE {{in_scope}}
    ORDER BY 1, 2, c.relation_type COLLATE "C", {PATH_ORDER}, c.start, c.row_number, c.id"""
STORED_PAIRS = """unnest(%(sources)s::bigint[], %(targets)s::bigint[]) AS pair (source_id, target_id),
    claims_between(%(graph)s, pair.source_id, pair.target_id) AS c"""
"""The claims between pairs of the owner's objects, for ``pair_params``."""
_KEYED_PAIRS = """unnest(%(sources)s::bigint[], %(targets)s::bigint[], %(source_keys)s::text[], %(target_keys)s::text[])
        AS pair (source_id, target_id, source_keys, target_keys),
    LATERAL (SELECT found.* FROM unnest(source_keys::bigint[]) AS s, unnest(target_keys::bigint[]) AS t,
             LATERAL (SELECT * FROM claims WHERE source_key = s AND target_key = t OFFSET 0) AS found) AS c"""


class PooledClaim(NamedTuple):
    """A claim with the ids of its two objects, and with where it stands."""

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
    source_key: int
    target_key: int
    document: str
    relative_path: str
    page: int | None
    row: int | None
    context: str | None
    document_date: dt.date | None
    place: str | None
    source_place: str | None
    target_place: str | None
    forecast: bool
    rule: str
    ruled_sign: Sign | None
    """The sign that an analyst has given its link."""


class KeyedObject(NamedTuple):
    """An object's id, with all the keys that resolve to it."""

    id: int
    key_ids: Sequence[int]


def claim_condition(scope: Scope, visible: Composable) -> str:
    """Return the condition that ``claims AS c``, of ``documents AS d``, is in scope."""
    return SQL("{} AND {}").format(visible, claim_in_scope(scope)).as_string()


def pair_params(graph_id: int, pairs: Iterable[tuple[int, int]]) -> dict[str, Any]:
    distinct = set(pairs)
    return {
        "graph": graph_id,
        "sources": id_array(s for s, _ in distinct),
        "targets": id_array(t for _, t in distinct),
    }


def claims_of_stored(
    tx: Transaction, in_scope: str, graph_id: int, pairs: Iterable[tuple[int, int]]
) -> list[PooledClaim]:
    """Return the claims between pairs of the owner's objects, grouped by link and then in path order."""
    return _read(tx, _query(STORED_PAIRS, in_scope), pair_params(graph_id, pairs))


def claims_of_keyed(
    tx: Transaction, in_scope: str, pairs: Sequence[tuple[KeyedObject, KeyedObject]]
) -> list[PooledClaim]:
    """As ``claims_of_stored``, for distinct pairs of any scope's objects."""
    params = {}
    for end, objects in (("source", [s for s, _ in pairs]), ("target", [t for _, t in pairs])):
        params[f"{end}s"] = id_array(each.id for each in objects)
        params[f"{end}_keys"] = "{" + ",".join(f'"{id_array(each.key_ids)}"' for each in objects) + "}"
    return _read(tx, _query(_KEYED_PAIRS, in_scope), params) if pairs else []


@lru_cache(maxsize=64)
def _query(pairs: str, in_scope: str) -> bytes:
    return _CLAIMS.format(pairs=pairs, in_scope=in_scope).encode()


def _read(tx: Transaction, query: bytes, params: dict[str, Any]) -> list[PooledClaim]:
    return list(map(PooledClaim._make, tx.connection.execute(query, params, binary=True).fetchall()))


def witnesses(claims: Sequence[PooledClaim]) -> list[PooledClaim]:
    """Return the claims of one link that count. A text is one witness; so is a row with its own date or quote."""
    weighed = [
        WeighedClaim(
            mass(claim.confidence, claim.reliability, claim.stance),
            (claim.document_id, claim.date, claim.quote or None) if claim.imported else claim.document_id,
            wording(claim.quote) if claim.quote else None,
            (claim.place, claim.sign, claim.stance == "denied"),
            claim.date.toordinal() if claim.date else 0,
            sketch("" if claim.imported else claim.quote or ""),
        )
        for claim in claims
    ]
    return [claims[at] for at in counted(weighed)]


def lost_their_passages(cause: PooledClaim, effect: PooledClaim) -> bool:
    """Whether two claims join only because an export made rows of them. One sentence may still tell both."""
    rules = {each.rule if each.imported else EXPORTED for each in (cause, effect)}
    exported = (cause.imported or effect.imported) and rules == {EXPORTED}
    return exported and not (cause.quote and cause.quote == effect.quote)


def supports(claim: PooledClaim, sign: Sign) -> bool:
    """Whether a claim is evidence for a link with the given sign."""
    weighty = mass(claim.confidence, claim.reliability, claim.stance) > 0
    return weighty and not opposes(claim.sign, claim.stance, sign)
