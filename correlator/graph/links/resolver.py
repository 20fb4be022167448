"""The objects of any scope, from the ledger's descriptions.

Keys that an alias, a sense or a verdict could join are kin. Where a scope holds one description of a kin, the object is
known beforehand. Only the other kins go through ``resolve``, and its answers are remembered.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise

import numpy as np

from correlator.graph.arrays import Flags, Ints, changes, distinct, hashed, order_by, places_in
from correlator.graph.links.claim_rows import KeyedObject
from correlator.graph.links.described import object_rows, verdict_ties
from correlator.graph.links.ledger import Ledger, read_description
from correlator.graph.links.object_columns import ObjectColumns, ObjectFacts
from correlator.graph.links.resolution import Resolution, resolve
from correlator.model.ids import make_id
from correlator.store.documents import key_id
from correlator.store.verdicts import Decision

_ON_OBJECTS = ("merge", "separate", "alias", "power")
_REMEMBERED = 20_000

Resolved = list[tuple[ObjectFacts, list[int], list[int]]]
"""The objects of one kin, each with its keys and with those of them that move against it."""


@dataclass(frozen=True)
class ScopeObjects:
    """One scope's objects, in the order of their names and then of their ids."""

    columns: ObjectColumns
    name_rank: Ints
    """Equal for namesakes."""
    keys: Ints
    """All keys of the collection, in order."""
    of_key: Ints
    """The position of each key's object, or -1."""
    reversed: frozenset[int]
    """The keys that move against their object."""

    def positions(self, keys: Sequence[int] | Ints) -> Ints:
        """Return the positions of the objects with these keys or ids, or -1."""
        wanted = np.asarray(keys, np.int64)
        if not len(self.keys):
            return np.full(len(wanted), -1)
        at = self.keys.searchsorted(wanted)
        return np.where(self.keys.take(at, mode="clip") == wanted, self.of_key.take(at, mode="clip"), -1)

    def keyed(self, position: int) -> KeyedObject:
        id_ = self.columns.id.item(position)
        return KeyedObject(id_, self._merged.get(position) or [id_])

    @cached_property
    def _merged(self) -> dict[int, list[int]]:
        shared = np.flatnonzero((self.of_key >= 0) & (np.bincount(self.of_key + 1) > 1).take(self.of_key + 1))
        found = defaultdict(list)
        for position, key in zip(self.of_key[shared].tolist(), self.keys[shared].tolist(), strict=True):
            found[position].append(key)
        return dict(found)


class Resolver:
    """Serves one version of a collection. ``earlier`` lends what it remembers, which holds for any version."""

    def __init__(
        self, ledger: Ledger, made: Sequence[Decision], collection: str, earlier: "Resolver | None"
    ) -> None:
        self._ledger, self._key_id = ledger, cache(partial(key_id, collection))
        self._remembered: dict[int, Resolved] = earlier._remembered if earlier else {}
        self._keys, self.key_of_description = np.unique(ledger.descriptions.key, return_inverse=True)
        made = [each for each in made if each.kind in _ON_OBJECTS]
        ties = [*verdict_ties(made, collection), *({*each.source_keys} for each in made)]
        tied = np.array([(min(tie), key) for tie in ties for key in tie], np.int64).reshape(-1, 2)
        aliases = ledger.aliases
        nodes, kin = _connected(self._keys, np.r_[aliases.key, tied[:, 0]], np.r_[aliases.alias, tied[:, 1]])
        self._kin = kin.take(self.key_of_description)
        self._decisions: dict[int, list[Decision]] = defaultdict(list)
        for each, node in zip(
            made, places_in(nodes, np.array([d.source_keys[0] for d in made])), strict=True
        ):
            self._decisions[int(kin[node])].append(each)
        self._verdict_hash = np.zeros(len(kin), np.int64)
        for number, own in self._decisions.items():
            self._verdict_hash[number] = make_id(own)

    def objects(self, mentioned: Flags) -> ScopeObjects:
        """Return the objects that follow from some of the ledger's mentions."""
        ledger = self._ledger
        mentions = ledger.mentions.take(np.flatnonzero(mentioned))
        uses = np.bincount(mentions.description, minlength=len(ledger.descriptions))
        declaring = mentions.take(np.flatnonzero(ledger.descriptions.declared.take(mentions.description)))
        days = np.zeros(len(uses), np.int64)
        np.maximum.at(days, declaring.description, ledger.documents.day.take(declaring.document))
        given = np.flatnonzero(uses)
        kin = self._kin.take(given)
        is_lone = (np.bincount(kin).take(kin) == 1) & (self._verdict_hash.take(kin) == 0)
        lone, others = given[is_lone], given[~is_lone]
        resolved = self._resolved(others.take(order_by(self._kin.take(others))), uses, days)

        columns = ledger.lone.take(lone)
        if resolved:
            columns = ObjectColumns.joined([columns, ObjectColumns.of([each for each, _, _ in resolved])])
        by_name = np.array(sorted(range(len(columns)), key=columns.name.tolist().__getitem__), np.int64)
        rank = changes(columns.name.take(by_name)).cumsum(dtype=np.int32)
        order = (
            by_name if len(rank) and rank[-1] == len(rank) else by_name[order_by(rank, columns.id[by_name])]
        )
        position = np.empty(len(order), np.int32)
        position[order] = np.arange(len(order))
        of_key = np.full(len(self._keys), -1, np.int32)
        of_key[self.key_of_description.take(lone)] = position[: len(lone)]
        keys = np.array([key for _, own, _ in resolved for key in own], np.int64)
        of_key[self._keys.searchsorted(keys)] = position[len(lone) :].repeat(
            [len(own) for _, own, _ in resolved]
        )
        turned = frozenset(key for _, _, own in resolved for key in own)
        return ScopeObjects(columns.take(order), rank, self._keys, of_key, turned)

    def _resolved(self, chosen: Ints, uses: Ints, days: Ints) -> Resolved:
        """Return the objects of descriptions that come grouped by kin."""
        kin, uses, days = self._kin.take(chosen), uses.take(chosen), days.take(chosen)
        starts = np.flatnonzero(changes(kin))
        states = np.add.reduceat(hashed(self._ledger.descriptions.hash.take(chosen), uses, days), starts)
        states += self._verdict_hash.take(kin.take(starts))
        rows = list(zip(chosen.tolist(), uses.tolist(), days.tolist(), strict=True))
        found: Resolved = []
        for state, (start, end) in zip(states.tolist(), pairwise([*starts.tolist(), len(rows)]), strict=True):
            # Taken out and put back, so that the first entries are those unused for longest.
            objects = self._remembered.pop(state, None) or self._resolve(int(kin[start]), rows[start:end])
            self._remembered[state] = objects
            found += objects
        for state in list(self._remembered)[: -max(_REMEMBERED, 2 * len(states))]:
            del self._remembered[state]
        return found

    def _resolve(self, kin: int, rows: Sequence[tuple[int, int, int]]) -> Resolved:
        described, said = defaultdict(list), self._ledger.descriptions.said
        for at, uses, day in rows:
            each = read_description(said[at], uses, dt.date.fromordinal(day) if day else None)
            described[each.key_id].append(each)
        made = self._decisions.get(kin, ())
        merged, turned = resolve(described, made, self._key_id) if len(described) > 1 else Resolution({})
        return [
            (ObjectFacts.of(row), row.key_ids, [key for key in row.key_ids if key in turned])
            for row in object_rows(described, merged, made)
        ]


def _connected(keys: Ints, firsts: Ints, seconds: Ints) -> tuple[Ints, Ints]:
    """Return the keys followed by all others that the pairs name, and for each a number that its kin share.

    >>> _connected(np.array([5, 6, 7]), np.array([5, 7]), np.array([9, 9]))[1].tolist()
    [0, 1, 0, 0]
    """
    named = distinct(np.r_[firsts, seconds])
    nodes = np.r_[keys, named[places_in(keys, named) < 0]]
    first, second = places_in(nodes, np.r_[firsts, seconds]).reshape(2, -1)
    kin = np.arange(len(nodes))
    while (kin[first] != kin[second]).any():
        np.minimum.at(kin, np.maximum(kin[first], kin[second]), np.minimum(kin[first], kin[second]))
        while (kin != kin[kin]).any():
            kin = kin[kin]
    return nodes, kin
