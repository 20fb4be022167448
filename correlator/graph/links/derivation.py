"""Keeping the owner's graph, in the tables ``objects`` and ``links``, equal to what the claims say."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, repeat
from typing import Any

import numpy as np

from correlator.graph.arrays import Ints, places_in
from correlator.graph.links.claim_columns import Claims, Labels, Relations, key_ranges, read_claims
from correlator.graph.links.claim_rows import STORED_PAIRS, pair_params
from correlator.graph.links.described import Describer, object_rows
from correlator.graph.links.judged_claims import Ends, claims_by_link
from correlator.graph.links.pooling import PooledLinks, pool
from correlator.graph.links.resolution import Described, ObjectRow, Resolution
from correlator.graph.links.rulings import ruled_keys, rulings
from correlator.model.bulk import without_cycle_collection
from correlator.model.scope import Scope
from correlator.store.documents import Touched
from correlator.store.scope import PATH_ORDER, Collection, bump_version
from correlator.store.transaction import Transaction, id_array

_OBJECT_COLUMNS = ("graph_id", *ObjectRow._fields, "links_out", "links_in", "evidence_out")
# A write of this many claims, and of a fifth of the collection, is quicker to follow by deriving anew.
_LARGE_WRITE = 5_000

_PAIRS_CLAIMS = f"{STORED_PAIRS}, LATERAL (SELECT * FROM documents WHERE id = c.document_id OFFSET 0) AS d"
# The claims whose source object has an id in a range: by its own key, or by a key merged into it.
_RANGE_CLAIMS = """(
        SELECT * FROM claims WHERE source_key BETWEEN %(low)s AND %(high)s AND source_key <> ALL (%(away)s::bigint[])
        UNION ALL
        SELECT * FROM claims WHERE source_key = ANY (%(joining)s::bigint[])
    ) AS c JOIN documents AS d ON d.id = c.document_id WHERE d.collection_id = %(graph)s"""


def merged_keys(tx: Transaction, graph_id: int, keys: Iterable[int]) -> dict[int, int]:
    """Return the object of each of the keys that is not its own object."""
    query = "SELECT key_id, object_id FROM merged_keys WHERE graph_id = %s AND key_id = ANY(%s::bigint[])"
    return dict(tx.rows(query, [graph_id, id_array(keys)]))


def reversed_keys(tx: Transaction, graph_id: int) -> frozenset[int]:
    """Return the keys that move against their object."""
    query = "SELECT key_id FROM merged_keys WHERE graph_id = %s AND reversed"
    return frozenset(key for (key,) in tx.rows(query, [graph_id]))


def follow_write(tx: Transaction, collection: Collection, touched: Touched) -> None:
    """Bring the owner's graph up to date with a write, and then bump the collection's version."""
    derivation = Derivation(tx, collection)
    size = len(touched.pairs) + len(touched.keys)
    if size > _LARGE_WRITE and size * 5 > _claim_count(tx, collection):
        derivation.rebuild()
    else:
        derivation.refresh(touched)
    bump_version(tx, collection)


def _claim_count(tx: Transaction, collection: Collection) -> int:
    query = "SELECT coalesce(sum(claim_count), 0) FROM documents WHERE collection_id = %s"
    return int(tx.value(query, [collection.id]))


class Derivation:
    """Derives the objects and links of a collection, and writes them."""

    def __init__(self, tx: Transaction, collection: Collection) -> None:
        self._tx, self._collection, self._graph = tx, collection, collection.id
        self._keys = Describer(tx, collection, Scope(collection.name))

    @without_cycle_collection()
    def rebuild(self) -> None:
        """Derive the whole graph."""
        tx = self._tx
        tx.execute("SET LOCAL work_mem = '128MB'")
        tx.execute("SET LOCAL cursor_tuple_fraction = 1")
        for table in ("links", "objects", "merged_keys"):
            tx.execute(f"DELETE FROM {table} WHERE graph_id = %s", [self._graph])
        described = self._keys.describe(None)
        merged, turned = self._keys.resolve(described)
        self._write_merged(merged, turned)
        for part in key_ranges(_claim_count(tx, self._collection)):
            inside = range(part["low"], part["high"] + 1)
            away = id_array(key for key, id_ in merged.items() if key in inside and id_ not in inside)
            joining = id_array(key for key, id_ in merged.items() if key not in inside and id_ in inside)
            params = {**part, "graph": self._graph, "away": away, "joining": joining}
            self._write_links(*read_claims(tx, _RANGE_CLAIMS, params), Resolution(merged, turned))
        self._write_objects(described, merged, everything=True)

    def refresh(self, touched: Touched) -> None:
        """Derive again the objects and links that depend on the touched keys and pairs."""
        tx, graph = self._tx, self._graph
        keys = self._keys.kin(touched.keys)
        described = self._keys.describe(keys)
        before, was_turned = merged_keys(tx, graph, keys), reversed_keys(tx, graph)
        after, turned = self._keys.resolve(described)
        changed = {key for key, _ in before.items() ^ after.items()} | ((was_turned & keys) ^ turned)
        regrouped = {m.get(key, key) for key in changed for m in (before, after)}
        moved = id_array(key for key in keys if regrouped & {before.get(key, key), after.get(key, key)})
        # A merge widens the verdicts on links even where one of its names is no longer stored, and no object changes.
        rejudged = touched.by_merge and not keys.isdisjoint(ruled_keys(self._keys.decisions))
        moved = id_array(keys) if rejudged else moved
        key_pairs = set(touched.pairs)
        for end in ("source_key", "target_key") if regrouped or rejudged else ():
            query = f"SELECT source_key, target_key FROM claims WHERE {end} = ANY(%s::bigint[])"
            key_pairs.update(tx.rows(query, [moved]))

        others = {key for pair in key_pairs for key in pair} - keys
        outside = merged_keys(tx, graph, others)
        old, new = (
            {(m.get(s, s), m.get(t, t)) for s, t in key_pairs} for m in (before | outside, after | outside)
        )
        self._delete("merged_keys", "key_id", before)
        self._write_merged(after, turned)
        if others:  # Their own descriptions are unchanged, but their links are not.
            far = self._keys.kin(others) - keys
            described = {**described, **self._keys.describe(far)}
            after |= merged_keys(tx, graph, far)
            keys |= far
        tx.execute(
            """DELETE FROM links WHERE ctid = ANY(ARRAY(
                SELECT l.ctid FROM unnest(%(sources)s::bigint[], %(targets)s::bigint[]) AS pair (s, t),
                LATERAL (SELECT ctid FROM links
                         WHERE graph_id = %(graph)s AND source_id = s AND target_id = t OFFSET 0) AS l))""",
            pair_params(graph, old | new),
        )
        resolution = Resolution(after, (was_turned - before.keys()) | turned)
        self._write_links(*read_claims(tx, _PAIRS_CLAIMS, pair_params(graph, new)), resolution)
        self._delete("objects", "id", keys)
        self._write_objects(described, after, everything=False)

    def _delete(self, table: str, column: str, ids: Iterable[int]) -> None:
        statement = f"DELETE FROM {table} WHERE graph_id = %s AND {column} = ANY(%s::bigint[])"
        self._tx.execute(statement, [self._graph, id_array(ids)])

    def _write_merged(self, merged: Mapping[int, int], turned: frozenset[int]) -> None:
        rows = ((self._graph, key, object_id, key in turned) for key, object_id in merged.items())
        self._tx.copy("merged_keys", ["graph_id", "key_id", "object_id", "reversed"], rows)

    def _write_links(self, claims: Claims, labels: Labels, resolution: Resolution) -> None:
        """Pool and write links, given all their claims as read, and the objects of their merged keys."""
        if not len(claims):
            return
        relations, merged = labels.relations, resolution.merged
        keys, ends = np.unique(np.concatenate((claims.source, claims.target)), return_inverse=True)
        object_ids, objects = np.unique([merged.get(key, key) for key in keys.tolist()], return_inverse=True)
        query = f"SELECT id FROM documents AS d WHERE id = ANY(%s::bigint[]) ORDER BY {PATH_ORDER}"
        document_ids = np.array(
            [row.id for row in self._tx.rows(query, [id_array(set(claims.document.tolist()))])]
        )
        source, target = ends.reshape(2, -1)
        claims = replace(
            claims, source=source, target=target, document=places_in(document_ids, claims.document)
        )
        ruled = rulings(self._keys.decisions, resolution)
        claims = claims_by_link(
            claims,
            np.arange(len(claims)),
            Ends(keys, objects, object_ids, resolution.reversed),
            relations,
            ruled,
        )
        columns = _link_columns(pool(claims, labels, document_ids)[0], object_ids, relations)
        self._tx.copy(
            "links", ["graph_id", *columns], zip(repeat(self._graph), *columns.values()), binary=True
        )

    def _write_objects(self, described: Described, merged: Mapping[int, int], everything: bool) -> None:
        ids = id_array(() if everything else described.keys() - merged.keys())

        def totals(end: str, total: str) -> dict[int, tuple[Any, ...]]:
            chosen = "" if everything else f"AND {end} = ANY(%(ids)s::bigint[])"
            query = f"SELECT {end}, {total} FROM links WHERE graph_id = %(graph)s {chosen} GROUP BY 1"
            read = self._tx.stream if everything else self._tx.rows
            return {id_: tuple(own) for id_, *own in read(query, {"graph": self._graph, "ids": ids})}

        # Summed as whole numbers, so that the order of the rows cannot change the result.
        outgoing = totals("source_id", "count(*), sum((evidence * 1e9)::integer) / 1e9::float8")
        incoming = totals("target_id", "count(*)")

        def with_totals(row: ObjectRow) -> tuple[Any, ...]:
            (links_out, evidence), (links_in,) = outgoing.get(row.id, (0, 0.0)), incoming.get(row.id, (0,))
            return self._graph, *row, links_out, links_in, evidence

        rows = map(with_totals, object_rows(described, merged, self._keys.decisions))
        self._tx.copy("objects", _OBJECT_COLUMNS, rows, binary=True)


def _link_columns(links: PooledLinks, object_ids: Ints, relations: Relations) -> dict[str, Iterable[Any]]:
    """Return the columns of the table ``links``."""

    def dates(days: Ints) -> Iterator[dt.date | None]:
        return (dt.date.fromordinal(day) if day else None for day in days.tolist())

    def lists(starts: Ints, values: Ints) -> Iterator[list[int] | None]:
        return (
            values[start:end].tolist() if end > start else None for start, end in pairwise(starts.tolist())
        )

    own = [relations[each] for each in links.relation.tolist()]
    as_they_are = ("sign", "evidence", "strength", "verified", "contested", "imported", "undirected")
    return {
        "source_id": object_ids[links.source].tolist(),
        "target_id": object_ids[links.target].tolist(),
        "relation_type": (word for word, _ in own),
        "family": (family for _, family in own),
        "first_date": dates(links.first_day),
        "last_date": dates(links.last_day),
        "until": dates(links.until),
        "chunk_ids": lists(links.chunk_start, links.chunk_ids),
        "document_ids": lists(links.document_start, links.document_ids),
        "source_countries": (sorted(each) or None for each in links.source_countries),
        "target_countries": (sorted(each) or None for each in links.target_countries),
        **{name: getattr(links, name).tolist() for name in as_they_are},
    }
