"""Deriving a graph's objects and links from the claims in its scope, wholly or where a write touched it."""

from collections import defaultdict
from collections.abc import Collection as Ids
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any

from psycopg.sql import SQL, Composable

from correlator.graph.links.pooling import CLAIM_FIELDS, LinkRow, PooledClaim, link_rows, rulings
from correlator.graph.links.resolution import Described, Description, ObjectRow, object_row, resolve
from correlator.model.bulk import without_cycle_collection
from correlator.model.scope import Scope
from correlator.model.text import fold
from correlator.store.documents import Touched, key_id
from correlator.store.scope import PATH_ORDER, Collection, bump_version, dated, visible
from correlator.store.transaction import Transaction, id_array
from correlator.store.verdicts import Decision, decisions

_OBJECT_COLUMNS = ("graph_id", *ObjectRow._fields, "links_out", "links_in", "evidence_out")
# A write of this many claims, and of a fifth of the collection, is quicker to follow by deriving anew.
_LARGE_WRITE = 5_000

_DESCRIPTIONS = """
    SELECT e.key_id, e.name, e.aliases, e.type, e.domain, e.system_class, e.features, e.attributes, e.power,
           e.named, e.generic, e.declared, d.kind = 'table', count(*), max(d.date)
    FROM descriptions AS e JOIN documents AS d ON d.id = e.document_id
    WHERE {visible} AND {chosen}
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13"""
_IN_DATED_CLAIM = """(e.declared OR EXISTS (
    SELECT FROM claims AS c WHERE c.document_id = e.document_id AND c.source_key = e.key_id AND {dated}
    UNION ALL
    SELECT FROM claims AS c WHERE c.document_id = e.document_id AND c.target_key = e.key_id AND {dated}))"""
_ALL_CLAIMS = """
    SELECT coalesce(s.object_id, c.source_key), coalesce(t.object_id, c.target_key), {fields}
    FROM claims AS c
    JOIN (SELECT id, kind, reliability, row_number() OVER (ORDER BY {path_order}) AS place
          FROM documents AS d WHERE {visible}) AS d ON d.id = c.document_id
    LEFT JOIN merged_keys AS s ON s.graph_id = %(graph)s AND s.key_id = c.source_key
    LEFT JOIN merged_keys AS t ON t.graph_id = %(graph)s AND t.key_id = c.target_key
    WHERE {dated}
    ORDER BY 1, 2, c.relation_type COLLATE "C", d.place, c.start, c.row_number, c.id"""
_PAIRS_CLAIMS = """
    SELECT pair.source_id, pair.target_id, {fields}
    FROM unnest(%(sources)s::bigint[], %(targets)s::bigint[]) AS pair (source_id, target_id),
         claims_between(%(graph)s, pair.source_id, pair.target_id) AS c,
         LATERAL (SELECT * FROM documents WHERE id = c.document_id OFFSET 0) AS d
    WHERE {visible} AND {dated}
    ORDER BY 1, 2, c.relation_type COLLATE "C", {path_order}, c.start, c.row_number, c.id"""
_KIN = """
    WITH RECURSIVE kin (key_id) AS (
        SELECT unnest(%s::bigint[])
        UNION
        SELECT other FROM kin, LATERAL (
            SELECT alias_id FROM aliases WHERE aliases.key_id = kin.key_id
            UNION SELECT aliases.key_id FROM aliases WHERE alias_id = kin.key_id) AS others (other))
    SELECT key_id FROM kin"""


def claims_query(template: str, scope: Scope, shown: Composable, more_fields: str = "") -> Composable:
    """Fill in a query for the claims in scope, grouped by link and in the order of their paths."""
    return SQL(template).format(
        fields=SQL(CLAIM_FIELDS + more_fields),
        visible=shown,
        dated=dated(scope, SQL("c.date")),
        path_order=SQL(PATH_ORDER),
    )


def pairs_claims_query(scope: Scope, shown: Composable, more_fields: str = "") -> Composable:
    """Return the query for the claims between the pairs of objects in ``pair_params``."""
    return claims_query(_PAIRS_CLAIMS, scope, shown, more_fields)


def pair_params(graph_id: int, pairs: Iterable[tuple[int, int]]) -> dict[str, Any]:
    distinct = set(pairs)
    return {
        "graph": graph_id,
        "sources": id_array(s for s, _ in distinct),
        "targets": id_array(t for _, t in distinct),
    }


def merged_keys(tx: Transaction, graph_id: int, keys: Iterable[int]) -> dict[int, int]:
    """Return the object of each of the keys that is not its own object."""
    query = "SELECT key_id, object_id FROM merged_keys WHERE graph_id = %s AND key_id = ANY(%s::bigint[])"
    return dict(tx.rows(query, [graph_id, id_array(keys)]))


def follow_write(tx: Transaction, collection: Collection, touched: Touched) -> None:
    """Bring the owner's graph up to date with a write, and then bump the collection's version."""
    derivation = Derivation(tx, collection.id, collection, Scope(collection.name))
    size = len(touched.pairs) + len(touched.keys)
    total = "SELECT coalesce(sum(claim_count), 0) FROM documents WHERE collection_id = %s"
    if size > _LARGE_WRITE and size * 5 > tx.value(total, [collection.id]):
        derivation.rebuild()
    else:
        derivation.refresh(touched)
    bump_version(tx, collection)


def drop_graph(tx: Transaction, graph_id: int) -> None:
    for table in ("links", "objects", "merged_keys"):
        tx.execute(f"DELETE FROM {table} WHERE graph_id = %s", [graph_id])


@dataclass
class Derivation:
    """Derives the objects and links of one graph, and writes them."""

    tx: Transaction
    graph_id: int
    collection: Collection
    scope: Scope

    @without_cycle_collection()
    def rebuild(self) -> None:
        """Derive the whole graph."""
        tx = self.tx
        tx.execute("SET LOCAL work_mem = '128MB'")
        tx.execute("SET LOCAL cursor_tuple_fraction = 1")
        drop_graph(tx, self.graph_id)
        described = self._describe(None)
        merged = self._resolve(described)
        self._write_merged(merged)
        self._write_links(claims_query(_ALL_CLAIMS, self.scope, self._visible), {"graph": self.graph_id})
        self._write_objects(described, merged, everything=True)

    def refresh(self, touched: Touched) -> None:
        """Derive again the objects and links that depend on the touched keys and pairs."""
        tx, graph = self.tx, self.graph_id
        keys = self._kin(touched.keys)
        described = self._describe(keys)
        before, after = merged_keys(tx, graph, keys), self._resolve(described)
        regrouped = {m.get(key, key) for key, _ in before.items() ^ after.items() for m in (before, after)}
        moved = id_array(key for key in keys if regrouped & {before.get(key, key), after.get(key, key)})
        key_pairs = set(touched.pairs)
        for end in ("source_key", "target_key") if regrouped else ():
            query = f"SELECT source_key, target_key FROM claims WHERE {end} = ANY(%s::bigint[])"
            key_pairs.update(tx.rows(query, [moved]))

        others = {key for pair in key_pairs for key in pair} - keys
        outside = merged_keys(tx, graph, others)
        old, new = (
            {(m.get(s, s), m.get(t, t)) for s, t in key_pairs} for m in (before | outside, after | outside)
        )
        self._delete("merged_keys", "key_id", before)
        self._write_merged(after)
        tx.execute(
            """DELETE FROM links WHERE ctid = ANY(ARRAY(
                SELECT l.ctid FROM unnest(%(sources)s::bigint[], %(targets)s::bigint[]) AS pair (s, t),
                LATERAL (SELECT ctid FROM links
                         WHERE graph_id = %(graph)s AND source_id = s AND target_id = t OFFSET 0) AS l))""",
            pair_params(graph, old | new),
        )
        self._write_links(pairs_claims_query(self.scope, self._visible), pair_params(graph, new))

        if others:  # Their own descriptions are unchanged, but their links are not.
            far = self._kin(others) - keys
            described = {**described, **self._describe(far)}
            after |= merged_keys(tx, graph, far)
            keys |= far
        self._delete("objects", "id", keys)
        self._write_objects(described, after, everything=False)

    @cached_property
    def _visible(self) -> Composable:
        return visible(self.tx, self.scope, self.collection)

    @cached_property
    def _decisions(self) -> list[Decision]:
        return decisions(self.tx, self.collection.id)

    def _resolve(self, described: Described) -> dict[int, int]:
        return resolve(described, self._decisions, partial(key_id, self.collection.name))

    def _kin(self, keys: Ids[int]) -> set[int]:
        """Return the keys with all that an alias or a verdict could make one object with them."""
        ties = [{*each.source_keys, *each.target_keys} for each in self._decisions if each.kind == "merge"]
        ties += [
            {*each.source_keys, key_id(self.collection.name, fold(each.value or ""))}
            for each in self._decisions
            if each.kind == "alias"
        ]
        kin: set[int] = set()
        while keys:
            kin.update(key for (key,) in self.tx.rows(_KIN, [id_array(keys)]))
            keys = {key for tie in ties if tie & kin for key in tie} - kin
        return kin

    def _describe(self, keys: Ids[int] | None) -> Described:
        chosen: Composable = SQL("true" if keys is None else "e.key_id = ANY(%(keys)s::bigint[])")
        if self.scope.since or self.scope.as_of:
            chosen += SQL(" AND " + _IN_DATED_CLAIM).format(dated=dated(self.scope, SQL("c.date")))
        query = SQL(_DESCRIPTIONS).format(visible=self._visible, chosen=chosen)
        described = defaultdict(list)
        for each in map(Description._make, self.tx.stream(query, {"keys": id_array(keys or ())})):
            described[each.key_id].append(each)
        return dict(described)

    def _delete(self, table: str, column: str, ids: Iterable[int]) -> None:
        statement = f"DELETE FROM {table} WHERE graph_id = %s AND {column} = ANY(%s::bigint[])"
        self.tx.execute(statement, [self.graph_id, id_array(ids)])

    def _write_merged(self, merged: Mapping[int, int]) -> None:
        rows = ((self.graph_id, key, object_id) for key, object_id in merged.items())
        self.tx.copy("merged_keys", ["graph_id", "key_id", "object_id"], rows)

    def _write_links(self, query: Composable, params: Mapping[str, Any]) -> None:
        ruled_keys = {key for each in self._decisions for key in (*each.source_keys, *each.target_keys)}
        ruled = rulings(self._decisions, merged_keys(self.tx, self.graph_id, ruled_keys))
        rows = link_rows(self.graph_id, map(PooledClaim._make, self.tx.stream(query, params)), ruled)
        # One connection cannot fetch and copy at once, so the links go in batches.
        while batch := list(islice(rows, 50_000)):
            self.tx.copy("links", LinkRow._fields, batch, binary=True)

    def _write_objects(self, described: Described, merged: Mapping[int, int], everything: bool) -> None:
        groups: dict[int, list[Description]] = defaultdict(list)
        for key, descriptions in described.items():
            groups[merged.get(key, key)] += descriptions
        ruled: dict[int, list[Decision]] = defaultdict(list)
        for decision in self._decisions:
            for object_id in {merged.get(key, key) for key in decision.source_keys}:
                ruled[object_id].append(decision)

        def totals(end: str, total: str) -> dict[int, tuple[Any, ...]]:
            chosen = "" if everything else f"AND {end} = ANY(%(ids)s::bigint[])"
            query = f"SELECT {end}, {total} FROM links WHERE graph_id = %(graph)s {chosen} GROUP BY 1"
            params = {"graph": self.graph_id, "ids": id_array(() if everything else groups)}
            return {row[0]: row[1:] for row in self.tx.stream(query, params)}

        # Summed as whole numbers, so that the order of the rows cannot change the result.
        outgoing = totals("source_id", "count(*), sum((evidence * 1e9)::integer) / 1e9::float8")
        incoming = totals("target_id", "count(*)")

        def row(id_: int) -> tuple[Any, ...]:
            (links_out, evidence), (links_in,) = outgoing.get(id_, (0, 0.0)), incoming.get(id_, (0,))
            return (
                self.graph_id,
                *object_row(id_, groups[id_], ruled.get(id_, ())),
                links_out,
                links_in,
                evidence,
            )

        self.tx.copy("objects", _OBJECT_COLUMNS, map(row, sorted(groups)), binary=True)
