"""Reading what the documents in a scope say about some keys, and the objects that follow from it."""

from collections import defaultdict
from collections.abc import Collection as Ids
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from psycopg.sql import SQL, Composable

from correlator.graph.links.resolution import (
    Described,
    Description,
    ObjectRow,
    Resolution,
    object_row,
    resolve,
)
from correlator.model.scope import Scope
from correlator.model.text import fold
from correlator.store.catalog import StoredCatalog
from correlator.store.documents import key_id
from correlator.store.scope import Collection, claim_in_scope, filters_claims, visible
from correlator.store.transaction import Transaction, id_array
from correlator.store.verdicts import Decision, decisions

_COUNTED = {"uses": "count(*)", "date": "max(d.date) FILTER (WHERE e.declared)"}
DESCRIPTION_FIELDS = {name: f"e.{name}" for name in Description._fields if name not in _COUNTED} | {
    "imported": "d.kind = 'table'"
}
"""What one document's description says, from ``descriptions AS e`` and ``documents AS d``."""

_DESCRIPTIONS = f"""
    SELECT {", ".join((DESCRIPTION_FIELDS | _COUNTED)[name] for name in Description._fields)}
    FROM descriptions AS e JOIN documents AS d ON d.id = e.document_id
    WHERE {{visible}} AND {{chosen}}
    GROUP BY {", ".join(DESCRIPTION_FIELDS.values())}"""
_IN_A_CLAIM = """(e.declared OR EXISTS (
    SELECT FROM claims AS c WHERE c.document_id = e.document_id AND c.source_key = e.key_id AND {kept}
    UNION ALL
    SELECT FROM claims AS c WHERE c.document_id = e.document_id AND c.target_key = e.key_id AND {kept}))"""
_KIN = """
    WITH RECURSIVE kin (key_id) AS (
        SELECT unnest(%s::bigint[])
        UNION
        SELECT other FROM kin, LATERAL (
            SELECT alias_id FROM aliases WHERE aliases.key_id = kin.key_id
            UNION SELECT aliases.key_id FROM aliases WHERE alias_id = kin.key_id) AS others (other))
    SELECT key_id FROM kin"""


def verdict_ties(made: Iterable[Decision], collection: str) -> Iterator[set[int]]:
    """Yield the sets of keys that a verdict may make one object."""
    for each in made:
        if each.kind == "merge":
            yield {*each.source_keys, *each.target_keys}
        elif each.kind == "alias":
            yield {*each.source_keys, key_id(collection, fold(each.value or ""))}


def object_rows(
    described: Described, merged: Mapping[int, int], made: Sequence[Decision]
) -> Iterator[ObjectRow]:
    """Yield the objects of the described keys, by id. ``merged`` is what ``resolve`` gave for them."""
    groups: dict[int, list[Description]] = defaultdict(list)
    for key, descriptions in described.items():
        groups[merged.get(key, key)] += descriptions
    ruled: dict[int, list[Decision]] = defaultdict(list)
    for decision in made:
        for object_id in {merged.get(key, key) for key in decision.source_keys}:
            ruled[object_id].append(decision)
    return (object_row(id_, groups[id_], ruled.get(id_, ())) for id_ in sorted(groups))


@dataclass
class Describer:
    """Resolves a few keys in one scope, at a cost that does not grow with the collection."""

    tx: Transaction
    collection: Collection
    scope: Scope

    @cached_property
    def visible(self) -> Composable:
        return visible(self.tx, self.scope, self.collection)

    @cached_property
    def decisions(self) -> list[Decision]:
        return decisions(self.tx, self.collection.id)

    def kin(self, keys: Ids[int]) -> set[int]:
        """Return the keys with all that an alias, a sense or a verdict could make one object with them."""
        ties = list(verdict_ties(self.decisions, self.collection.name))
        kin: set[int] = set()
        while keys:
            kin.update(key for (key,) in self.tx.rows(_KIN, [id_array(keys)]))
            keys = {key for tie in ties if tie & kin for key in tie} - kin
        return kin

    def describe(self, keys: Ids[int] | None) -> Described:
        """Return the descriptions in scope of some keys, or of all."""
        chosen: Composable = SQL("true" if keys is None else "e.key_id = ANY(%(keys)s::bigint[])")
        if filters_claims(self.scope):
            chosen += SQL(" AND " + _IN_A_CLAIM).format(kept=claim_in_scope(self.scope))
        query = SQL(_DESCRIPTIONS).format(visible=self.visible, chosen=chosen)
        read = self.tx.stream if keys is None else self.tx.rows
        described = defaultdict(list)
        for each in map(Description._make, read(query, {"keys": id_array(keys or ())})):
            described[each.key_id].append(each)
        return dict(described)

    def resolve(self, described: Described) -> Resolution:
        return resolve(described, self.decisions, partial(key_id, self.collection.name))

    def by_keys(self, keys: Ids[int]) -> list[ObjectRow]:
        """Return the objects in scope to which any of the keys resolves."""
        return [row for row in self._around(keys) if any(key in keys for key in row.key_ids)]

    def by_names(self, folded: Ids[str]) -> list[ObjectRow]:
        """Return the objects in scope that bear any of the names."""
        # Whatever a key is called in any scope is among the names of its object in the owner's graph.
        owners = StoredCatalog(self.tx, self.collection.id).by_names(list(folded))
        return [
            row
            for row in self._around([each.id for each in owners])
            if any(name in folded for name in row.names)
        ]

    def known_names(self, folded: set[str]) -> set[str]:
        """Return those of the names that an object in scope bears."""
        return {name for row in self.by_names(folded) for name in row.names} & folded

    def _around(self, keys: Ids[int]) -> Iterator[ObjectRow]:
        described = self.describe(self.kin(keys))
        return object_rows(described, self.resolve(described).merged, self.decisions)
