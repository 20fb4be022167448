"""Which passages hold a word's root. Each root is read from the store once for a version of the collection."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from psycopg.sql import SQL

from correlator.graph.arrays import Flags, Ints, places_in, row_starts
from correlator.graph.links.scoped import Graph
from correlator.store.scope import PATH_ORDER, Collection
from correlator.store.transaction import Transaction

_KEPT_COLLECTIONS, _KEPT_SCOPES, _KEPT_LISTS, _KEPT_PASSAGES = 8, 256, 20_000, 5_000_000
_TEXTS = f"""
    SELECT string_agg(int8send(id) || int8send(size), '' ORDER BY d.date DESC NULLS LAST, {PATH_ORDER})
    FROM documents AS d, LATERAL (SELECT coalesce(max(ordinal) + 1, 0) FROM chunks WHERE document_id = d.id) AS c (size)
    WHERE collection_id = %s AND kind = 'text'"""
_SHOWN = "SELECT string_agg(int8send(id), '') FROM documents AS d WHERE kind = 'text' AND {}"
_LISTS = """
    SELECT term, (SELECT string_agg(int8send(document_id) || int8send(ordinal), '') FROM chunks WHERE {}) AS packed
    FROM unnest(%s::text[]) AS term"""
_HOLDING = _LISTS.format("roots @> ARRAY[term]")
_PLACED = _LISTS.format("term = ANY(string_to_array(place, ' '))")


class PassageRoots:
    """One version of a collection. Its passages are numbered by document, the newest first. Safe across threads."""

    def __init__(self, tx: Transaction, collection: Collection) -> None:
        self.collection = collection
        self._document_ids, sizes = _numbers(tx.value(_TEXTS, [collection.id])).reshape(-1, 2).T
        self._starts = row_starts(sizes)
        self._lists: dict[tuple[str, str], Ints] = {}
        self._listed = 0
        self._shown: dict[str, Flags] = {}

    def holding(self, graph: Graph, ends: Sequence[Iterable[str]]) -> tuple[Ints, Callable[[str], Flags]]:
        """Return the passages in scope that hold a root of each end, and what tells which of them hold a given one."""
        lists = self._read(graph.tx, _HOLDING, {root for end in ends for root in end})
        wanted = [self._flags(lists[root] for root in end) for end in ends]
        if graph.scope.place is not None:
            wanted.append(self._flags(self._read(graph.tx, _PLACED, set(graph.scope.place)).values()))
        found: Ints = np.flatnonzero(np.logical_and.reduce(wanted))
        if not graph.stored:
            found = found[self._documents_shown(graph).take(self._documents_of(found))]
        return found, lambda root: self._flags([lists[root]]).take(found)

    def never_together(self, roots: Iterable[str]) -> bool:
        """Whether the lists read so far show that no passage holds all these roots."""
        known = self._lists
        lists = [self._flags([known[_HOLDING, root]]) for root in roots if (_HOLDING, root) in known]
        return bool(lists) and not np.logical_and.reduce(lists).any()

    def located(self, passages: Ints) -> tuple[list[int], list[int]]:
        """Return the ids of some passages' documents, and their ordinals there."""
        documents = self._documents_of(passages)
        return self._document_ids[documents].tolist(), (passages - self._starts[documents]).tolist()

    def _documents_of(self, passages: Ints) -> Ints:
        return self._starts.searchsorted(passages, "right") - 1

    def _flags(self, lists: Iterable[Ints]) -> Flags:
        flags = np.zeros(self._starts[-1], bool)
        for each in lists:
            flags[each] = True
        return flags

    def _documents_shown(self, graph: Graph) -> Flags:
        if (shown := self._shown.get(graph.scope_hash)) is None:
            shown = np.isin(self._document_ids, _numbers(graph.tx.value(SQL(_SHOWN).format(graph.visible))))
            if len(self._shown) >= _KEPT_SCOPES:
                self._shown = {}
            self._shown[graph.scope_hash] = shown
        return shown

    def _read(self, tx: Transaction, query: str, terms: set[str]) -> dict[str, Ints]:
        known = self._lists
        found = {term: known[query, term] for term in terms if (query, term) in known}
        if missing := sorted(terms - found.keys()):
            if len(known) > _KEPT_LISTS or self._listed > _KEPT_PASSAGES:
                self._lists, self._listed = {}, 0
            for row in tx.rows(query, [missing]):
                ids, ordinals = _numbers(row.packed).reshape(-1, 2).T
                documents = places_in(self._document_ids, ids)  # -1 for those of another collection
                own = (self._starts[documents] + ordinals)[documents >= 0].astype(np.int32)
                found[row.term] = self._lists[query, row.term] = own
                self._listed += len(own)
        return found


class _Kept:
    def __init__(self) -> None:
        self.by_collection: OrderedDict[int, PassageRoots] = OrderedDict()
        self.lock = threading.Lock()


def passage_roots(graph: Graph) -> PassageRoots:
    """Return those of the graph's version of its collection."""
    kept, collection = graph.tx.cache.held(_Kept), graph.collection
    roots = kept.by_collection.get(collection.id)
    if roots is None or roots.collection != collection:
        roots = PassageRoots(graph.tx, collection)
        with kept.lock:
            kept.by_collection[collection.id] = roots
            while len(kept.by_collection) > _KEPT_COLLECTIONS:
                kept.by_collection.popitem(last=False)
    return roots


def never_together(graph: Graph, roots: Iterable[str]) -> bool:
    """Whether it is known, without asking the store, that no passage holds all these roots."""
    known = graph.tx.cache.held(_Kept).by_collection.get(graph.collection.id)
    return known is not None and known.collection == graph.collection and known.never_together(roots)


def _numbers(packed: bytes | None) -> Ints:
    return np.frombuffer(packed or b"", ">i8").astype(np.int64)
