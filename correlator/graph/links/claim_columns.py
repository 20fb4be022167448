"""Claims as numpy columns, and how they are read from PostgreSQL."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple, get_args

import numpy as np
from psycopg.rows import namedtuple_row

from correlator.graph.arrays import Columns, Flags, Floats, Ints, compact
from correlator.model.claims import Stance
from correlator.model.signs import SIGN_NUMBERS
from correlator.ranking.homeostat import mass, wording
from correlator.ranking.repeats import sketch
from correlator.store.transaction import Transaction

STANCES: tuple[Stance, ...] = get_args(Stance)
Relations = Sequence[tuple[str, str]]
"""Relation types, each with its family, in order."""
_PLACES = ("place", "source_place", "target_place")

_CLAIMS_A_QUERY = 250_000


class Labels(NamedTuple):
    """The texts for which some claims have numbers."""

    relations: Relations
    places: Sequence[str | None]
    """In order, and None first."""


@dataclass(frozen=True)
class Claims(Columns):
    """Days are ordinals, 0 for no date.

    As read, the ends are keys and the document is an id. In a scope the ends are positions among its
    objects, and the document is a position in path order.
    """

    id: Ints
    source: Ints
    target: Ints
    document: Ints
    chunk: Ints
    """0 for a table's row."""
    offset: Ints
    """Where in its document the claim stands: a character's or a row's number."""
    confidence: Floats
    mass: Floats
    strength: Floats
    """NaN where none is stated."""
    day: Ints
    until: Ints
    verified: Flags
    undirected: Flags
    imported: Flags
    forecast: Flags
    relation: Ints
    """A position in the ``Labels`` that come with the claims, as are the three places."""
    place: Ints
    source_place: Ints
    target_place: Ints
    sign: Ints
    """1, -1, or 0 for not stated."""
    stance: Ints
    """A position in ``STANCES``."""
    wording: Ints
    """Equal for quotes that count as one, and 0 for no quote."""
    sketch_high: Ints
    sketch_low: Ints
    """The two halves of the quote's sketch, by which near repeats are found. 0 for a table's row."""


def day_number(date: str) -> str:
    """Return the SQL for a date's ordinal, or 0."""
    return f"coalesce({date} - date '0001-01-01' + 1, 0)"


# Claims travel as packed bytes, which costs far less than a Python object for each value.
_PACKED = {
    "id": (">i8", "int8send(c.id)"),
    "source": (">i8", "int8send(c.source_key)"),
    "target": (">i8", "int8send(c.target_key)"),
    "document": (">i8", "int8send(c.document_id)"),
    "chunk": (">i8", "int8send(coalesce(c.chunk_id, 0))"),
    "offset": (">i4", "int4send(coalesce(c.start, c.row_number, 0))"),
    "confidence": (">f8", "float8send(c.confidence)"),
    "mass": (">f8", "float8send(c.confidence * d.reliability)"),
    "strength": (">f8", "float8send(coalesce(c.strength, 'NaN'))"),
    "day": (">i4", f"int4send({day_number('c.date')})"),
    "until": (">i4", f"int4send({day_number('c.until')})"),
    "verified": ("?", "boolsend(c.verified)"),
    "undirected": ("?", "boolsend(c.undirected)"),
    "imported": ("?", "boolsend(d.kind = 'table')"),
    "forecast": ("?", "boolsend(c.forecast)"),
}
_RECORD = np.dtype([(name, kind) for name, (kind, _) in _PACKED.items()])
_QUERY = f"""
    SELECT c.relation_type, c.family, c.sign, c.stance, c.place, c.source_place, c.target_place,
           string_agg({" || ".join(sql for _, sql in _PACKED.values())}, '') AS packed,
           string_agg(coalesce(textsend(c.quote), ''), '\\x00') AS quotes
    FROM %s GROUP BY 1, 2, 3, 4, 5, 6, 7"""


def read_claims(tx: Transaction, source: str, params: Mapping[str, Any]) -> tuple[Claims, Labels]:
    """Return the claims of a FROM clause that has ``claims AS c`` and ``documents AS d``, in no order."""
    with tx.connection.cursor(binary=True, row_factory=namedtuple_row) as cursor:
        groups: list[Any] = cursor.execute((_QUERY % source).encode(), params).fetchall()
    records = np.frombuffer(b"".join(each.packed for each in groups), _RECORD)
    columns: dict[str, Any] = {
        name: records[name].astype(_RECORD[name].newbyteorder("=")) for name in _PACKED
    }
    counts = np.array([len(each.packed) // _RECORD.itemsize for each in groups], np.int64)
    relations = [(each.relation_type, each.family) for each in groups]
    places = {name: [getattr(each, name) for each in groups] for name in _PLACES}
    labels = _labels(relations, chain(*places.values()))

    columns["mass"] *= np.array([mass(1, 1, each.stance) for each in groups]).repeat(counts)
    columns |= {name: _numbers(own, labels.places).repeat(counts) for name, own in places.items()}
    quotes = [quote for each in groups for quote in each.quotes.split(b"\0")]
    wordings = {quote: wording(quote.decode()) if quote else 0 for quote in set(quotes)}
    sketches = np.zeros((2, len(quotes)), np.int64)
    for row in np.flatnonzero(~columns["imported"]).tolist():
        sketches[:, row] = sketch(quotes[row].decode())
    claims = Claims(
        **columns,
        sketch_high=sketches[0],
        sketch_low=sketches[1],
        relation=_numbers(relations, labels.relations).repeat(counts),
        sign=np.array([SIGN_NUMBERS[each.sign] for each in groups], np.int8).repeat(counts),
        stance=np.array([STANCES.index(each.stance) for each in groups], np.int8).repeat(counts),
        wording=np.fromiter(map(wordings.__getitem__, quotes), np.int64, len(quotes)),
    )
    # In a large table most columns hold one value. Verdicts write to the two that are left out.
    own = {name: compact(column) for name, column in vars(claims).items() if name not in ("sign", "verified")}
    return replace(claims, **own), labels


def join_claims(parts: Sequence[tuple[Claims, Labels]]) -> tuple[Claims, Labels]:
    """Return several sets of claims as one."""
    labels = _labels(chain(*(own.relations for _, own in parts)), chain(*(own.places for _, own in parts)))

    def relabelled(claims: Claims, own: Labels) -> Claims:
        if own == labels:
            return claims
        places = _numbers(own.places, labels.places)
        return replace(
            claims,
            relation=compact(_numbers(own.relations, labels.relations).take(claims.relation)),
            **{name: compact(places.take(getattr(claims, name))) for name in _PLACES},
        )

    return Claims.joined([relabelled(*part) for part in parts]), labels


def _labels(relations: Iterable[tuple[str, str]], places: Iterable[str | None]) -> Labels:
    return Labels(sorted(set(relations)), [None, *sorted(set(filter(None, places)))])


def _numbers(values: Sequence[Any], labels: Sequence[Any]) -> Ints:
    numbers = {label: number for number, label in enumerate(labels)}
    return np.array(
        [numbers[value or None] for value in values], np.int16 if len(labels) < 2**15 else np.int32
    )


def key_ranges(claim_count: int) -> Iterator[dict[str, int]]:
    """Cut all keys into ranges that one query can read. Keys are hashes, so equal ranges hold about equal shares."""
    width = 2**63 // (claim_count // _CLAIMS_A_QUERY + 1) + 1
    return ({"low": low, "high": min(low + width, 2**63) - 1} for low in range(0, 2**63, width))
