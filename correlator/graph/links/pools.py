"""What a process keeps of a store between queries: its collections' ledgers, and the graphs of recent scopes."""

import threading
from collections import OrderedDict, deque
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from psycopg.sql import SQL, Composable

from correlator.graph.links.ledger import Ledger, current_ledger
from correlator.graph.links.ledger_file import ledger_path, read_ledger, write_ledger
from correlator.graph.links.pooled import PooledGraph
from correlator.graph.links.resolver import Resolver
from correlator.model.bulk import without_cycle_collection
from correlator.model.scope import Scope
from correlator.store.database import Database
from correlator.store.scope import Collection, collection_or_empty
from correlator.store.transaction import Transaction
from correlator.store.verdicts import Decision, decisions

_KEPT_COLLECTIONS = 8
# Graphs are kept up to this number, and up to this many claims in all. The two newest always are.
_KEPT_GRAPHS, _KEPT_CLAIMS = 8, 1_000_000
# Most scopes are asked once, and only the last two of those are kept. One that comes back soon after it was dropped
# is a regular, and stays until it has gone unused while so many other graphs were built.
_KEPT_NEWCOMERS, _DROPS_REMEMBERED, _PATIENCE = 2, 8, 16
# The file is written again once this share of the ledger has changed.
_MOST_DRIFT = 0.02
_LEAST_CLAIMS_SAVED = 5_000
_LARGE = """
    SELECT name FROM collections AS c WHERE name = coalesce(%(only)s, name)
    AND (SELECT sum(claim_count) FROM documents WHERE collection_id = c.id) >= %(least)s"""
_SHOWN = "SELECT string_agg(int8send(id), '') FROM documents AS d WHERE {}"


@dataclass
class _Version:
    """A collection at one version."""

    collection: Collection
    ledger: Ledger
    drift: float
    """The share of the ledger that differs from its file."""
    decisions: list[Decision]
    resolver: Resolver


@dataclass
class _Kept:
    graph: PooledGraph
    regular: bool
    used: int
    """How many graphs had been built when it was last used."""


class Pools:
    """Safe across threads. One builds at a time, so queries that want the same graph share one."""

    def __init__(self) -> None:
        self._versions: dict[int, _Version] = {}
        self._graphs: OrderedDict[tuple[Collection, str], _Kept] = OrderedDict()
        self._dropped: deque[tuple[int, str]] = deque(maxlen=_DROPS_REMEMBERED)
        self._built = 0
        self._building, self._listing = threading.Lock(), threading.Lock()

    def ready(self, collection: Collection, scope_hash: str) -> PooledGraph | None:
        with self._listing:
            if (kept := self._graphs.get((collection, scope_hash))) is None:
                return None
            self._graphs.move_to_end((collection, scope_hash))
            kept.used = self._built
            return kept.graph

    def graph(
        self, tx: Transaction, collection: Collection, scope: Scope, visible: Composable, scope_hash: str
    ) -> PooledGraph:
        """Return a scope's graph, pooled now unless it is ready."""
        if graph := self.ready(collection, scope_hash):
            return graph
        shown = np.frombuffer(tx.value(SQL(_SHOWN).format(visible)) or b"", ">i8").astype(np.int64)
        with self._building, without_cycle_collection():
            if graph := self.ready(collection, scope_hash):
                return graph
            regular = (collection.id, scope_hash) in self._dropped
            self._make_room(collection, regular)
            now = self._version(tx, collection)
            graph = PooledGraph(
                now.ledger, now.resolver, now.decisions, np.isin(now.ledger.documents.id, shown), scope
            )
            with self._listing:
                self._built += 1
                self._graphs[collection, scope_hash] = _Kept(graph, regular, self._built)
            return graph

    def _make_room(self, collection: Collection, for_regular: bool) -> None:
        """Drop the graphs of the collection's other versions, and then those unused for longest."""
        with self._listing:
            graphs = self._graphs
            for (other, scope_hash), kept in list(graphs.items()):
                if (
                    other.id == collection.id and other != collection
                ) or self._built - kept.used >= _PATIENCE:
                    del graphs[other, scope_hash]
            newcomers = [key for key, each in graphs.items() if not each.regular]
            if len(newcomers) >= _KEPT_NEWCOMERS and not for_regular:
                del graphs[newcomers[0]]
                self._dropped.append((newcomers[0][0].id, newcomers[0][1]))
            while len(graphs) >= _KEPT_GRAPHS or (
                len(graphs) > 1 and sum(len(each.graph.supported) for each in graphs.values()) > _KEPT_CLAIMS
            ):
                graphs.popitem(last=False)

    def _version(self, tx: Transaction, collection: Collection) -> _Version:
        known = self._versions.get(collection.id)
        if known is None or known.collection != collection:
            ledger, drift = _saved_ledger(tx, collection, known)
            made = decisions(tx, collection.id)
            resolver = Resolver(ledger, made, collection.name, known.resolver if known else None)
            known = _Version(collection, ledger, drift, made, resolver)
        others = [item for item in self._versions.items() if item[0] != collection.id]
        self._versions = dict([*others[1 - _KEPT_COLLECTIONS :], (collection.id, known)])
        return known


def save_ledgers(database: Database, only: str | None = None) -> None:
    """After a large write, bring the files of large collections up to date, so that no query has to."""
    with database.read() as tx:
        for (name,) in tx.rows(_LARGE, {"only": only, "least": _LEAST_CLAIMS_SAVED}):
            _saved_ledger(tx, collection_or_empty(tx, name), None)


def _saved_ledger(tx: Transaction, collection: Collection, known: _Version | None) -> tuple[Ledger, float]:
    path = ledger_path(tx.cache.folder, collection.id) if tx.cache.folder and collection.id else None
    ledger, drift = current_ledger(
        tx, collection.id, known.ledger if known else read_ledger(path) if path else None
    )
    drift += known.drift if known else 0
    if drift > _MOST_DRIFT and path:
        # With no room on disk the ledger still serves this process.
        with suppress(OSError):
            write_ledger(path, ledger)
        drift = 0
    return ledger, drift
