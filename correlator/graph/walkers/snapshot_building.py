"""Reading a graph from PostgreSQL and weighing it into a snapshot."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.snapshot import Floats, Ints, Links, Objects, Rows, Snapshot, ragged
from correlator.ranking.activity import activity, age
from correlator.ranking.potential import Weights
from correlator.ranking.power import object_power
from correlator.ranking.specificity import specificity
from correlator.store.transaction import Transaction

# Links travel as packed bytes, which costs far less than a Python object for each value.
_RECORD = np.dtype(
    [
        ("source", ">i8"), ("target", ">i8"), ("evidence", ">f8"), ("strength", ">f8"), ("relation", ">i8"),
        ("first_day", ">i4"), ("last_day", ">i4"), ("until_day", ">i4"), ("chunks", ">i4"), ("documents", ">i4"),
        ("sign", ">i2"), ("imported", "?"), ("verified", "?"), ("undirected", "?"),
    ]
)  # fmt: skip
_RELATION_HASH = "hashtextextended(relation_type || family, 0)"
_PACKED_LINKS = f"""
    SELECT string_agg(
               int8send(source_id) || int8send(target_id) || float8send(evidence) || float8send(strength)
               || int8send({_RELATION_HASH}) || int4send(coalesce(first_date - day_0, 0))
               || int4send(coalesce(last_date - day_0, 0)) || int4send(coalesce(until - day_0, 0))
               || int4send(coalesce(cardinality(chunk_ids), 0)) || int4send(coalesce(cardinality(document_ids), 0))
               || int2send(sign) || boolsend(imported) || boolsend(verified) || boolsend(undirected), ''),
           string_agg(CASE WHEN NOT imported THEN (SELECT string_agg(int8send(id), '') FROM unnest(chunk_ids) AS id) END, ''),
           string_agg(CASE WHEN NOT imported THEN (SELECT string_agg(int8send(id), '') FROM unnest(document_ids) AS id) END, '')
    FROM links, (SELECT date '0001-01-01' - 1) AS days (day_0)
    WHERE graph_id = %s AND source_id BETWEEN %s AND %s"""
_LINKS_A_QUERY = 250_000


def build_snapshot(tx: Transaction, graph: Graph, weights: Weights) -> Snapshot:
    objects, power, link_count = _objects(tx, graph)
    records, chunk_ids, document_ids = _records(tx, graph, link_count)
    source = objects.positions(records["source"].astype(np.int64)).astype(np.int32)
    target = objects.positions(records["target"].astype(np.int64)).astype(np.int32)
    ages = age(records["last_day"], records["until_day"], records["verified"], graph.clock)
    reverse_ages = _reverse_ages(source, target, ages, ~records["undirected"])
    activities = activity(ages, reverse_ages, graph.clock.half_life)
    weight = records["evidence"] ** weights.evidence * records["strength"] ** weights.strength
    weight *= activities**weights.activity * np.sqrt(power[source] * power[target]) ** weights.power

    query = f"SELECT {_RELATION_HASH}, * FROM (SELECT DISTINCT relation_type, family FROM links WHERE graph_id = %s) AS r"
    relations = sorted(tx.rows(query, [graph.id]), key=lambda row: row[1:])
    hashes = np.array([row[0] for row in relations], np.int64)
    by_hash = hashes.argsort()
    relation = by_hash[hashes[by_hash].searchsorted(records["relation"].astype(np.int64))]

    # Ties are broken too, so that the order in which the table gave the links leaves no trace.
    order = np.lexsort((target.astype(np.int64) * len(relations) + relation, -weight, source))

    def column(values: NDArray[Any], kind: type) -> NDArray[Any]:
        return values.astype(kind, copy=False)[order]

    def lists(counts: Ints, values: Ints) -> tuple[Ints, Ints]:
        counts = counts.astype(np.int64)
        return row_starts(counts[order]), values[ragged(row_starts(counts)[:-1][order], counts[order])]

    links = Links(
        source[order], target[order], weight[order], column(records["evidence"], np.float64), activities[order],
        column(records["sign"], np.int8), column(relation, np.int32),
        column(records["first_day"], np.int32), column(records["last_day"], np.int32),
        (ages < graph.clock.half_life)[order], records["imported"][order], records["verified"][order],
        records["undirected"][order], *lists(records["chunks"], chunk_ids), *lists(records["documents"], document_ids),
    )  # fmt: skip
    del records
    count = len(objects.id)
    outgoing = sorted_rows(links.source, links.target, links.weight, np.arange(len(order)), count)
    incoming = sorted_rows(
        links.target, links.source, links.weight, np.lexsort((-links.weight, links.target)), count
    )
    named = [(row.relation_type, row.family) for row in relations]
    return Snapshot(objects, links, outgoing, incoming, named, float(weight.max(initial=0)))


def _objects(tx: Transaction, graph: Graph) -> tuple[Objects, Floats, int]:
    rows = list(
        tx.stream(
            """SELECT id, rank() OVER (ORDER BY name), generic, links_out + links_in, power,
                      max(power) OVER (PARTITION BY type), named, evidence_out
               FROM objects WHERE graph_id = %s ORDER BY name, id""",
            [graph.id],
        )
    )
    ids = np.array([row[0] for row in rows], np.int64)
    by_id = ids.argsort()
    objects = Objects(
        ids,
        np.array([row[1] for row in rows], np.int32),
        np.array([row[2] for row in rows], np.bool_),
        np.array([specificity(row[3], row[4] is not None) for row in rows], np.float64),
        ids[by_id],
        by_id,
    )
    return objects, np.array([object_power(*row[4:]) for row in rows]), sum(row[3] for row in rows) // 2


def _records(tx: Transaction, graph: Graph, link_count: int) -> tuple[NDArray[Any], Ints, Ints]:
    # Ids are hashes, so equal ranges of them hold about equally many links.
    width = 2**63 // (link_count // _LINKS_A_QUERY + 1) + 1
    parts = bytearray(), bytearray(), bytearray()
    with tx.connection.cursor(binary=True) as cursor:
        for low in range(0, 2**63, width):
            row = cursor.execute(
                _PACKED_LINKS.encode(), [graph.id, low, min(low + width, 2**63) - 1]
            ).fetchone()
            for part, packed in zip(parts, row or (), strict=True):
                part += packed or b""
    chunk_ids, document_ids = (np.frombuffer(part, ">i8").astype(np.int64) for part in parts[1:])
    return np.frombuffer(parts[0], _RECORD), chunk_ids, document_ids


def _reverse_ages(source: Ints, target: Ints, ages: Floats, directed: NDArray[np.bool_]) -> Floats:
    """Return, for each link, the age of the youngest directed link the other way, or NaN."""
    pairs = (source[directed].astype(np.int64) << 32) | target[directed]
    order = pairs.argsort()
    distinct, firsts = np.unique(pairs[order], return_index=True)
    if not len(distinct):
        return np.full(len(source), np.nan)
    youngest = np.minimum.reduceat(ages[directed][order], firsts)
    reverse = (target.astype(np.int64) << 32) | source
    # Sought in order, the pairs are found without leaving the processor's cache.
    order = reverse.argsort()
    at = np.empty_like(order)
    at[order] = distinct.searchsorted(reverse[order]).clip(max=len(distinct) - 1)
    return np.where(distinct[at] == reverse, youngest[at], np.nan)


def row_starts(counts: Ints) -> Ints:
    return np.concatenate(([0], counts.cumsum()))


def sorted_rows(own: Ints, other: Ints, weight: Floats, order: Ints, count: int) -> Rows:
    starts = row_starts(np.bincount(own, minlength=count))
    return Rows(
        starts, other[order], order.astype(np.int32), weight[order], 2.0 * own[order] + (1 - weight[order])
    )
