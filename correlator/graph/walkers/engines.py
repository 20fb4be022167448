"""Choosing a walker: the one asked for, or else the fastest that is ready."""

import threading
from contextlib import suppress
from typing import Literal, get_args

from correlator.graph.links.scoped import Graph, open_graph
from correlator.graph.walkers.memory import MemoryWalker
from correlator.graph.walkers.postgres import PostgresWalker
from correlator.graph.walkers.snapshot_building import ready_snapshot, snapshot_of
from correlator.graph.walkers.walk import Walker
from correlator.model.errors import CorrelatorError
from correlator.ranking.potential import Weights
from correlator.store.database import Database
from correlator.store.transaction import Transaction

Engine = Literal["postgres", "memory", "neo4j"]
ENGINES: tuple[str, ...] = get_args(Engine)

# A snapshot takes about 300 bytes a link to build. A larger graph gets one only when asked.
_MOST_LINKS_UNASKED = 3_000_000


class Engines:
    """The walkers of one store."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._wanted: list[tuple[str, Weights]] = []
        self._renewal: threading.Thread | None = None
        self._lock = threading.Lock()

    def walker(self, tx: Transaction, graph: Graph, weights: Weights, engine: str | None = None) -> Walker:
        if engine is not None and engine not in ENGINES:
            raise CorrelatorError(f"There is no engine {engine!r}. The engines are {', '.join(ENGINES)}.")
        if engine == "neo4j":
            from correlator.graph.walkers.neo4j import Neo4jWalker

            return Neo4jWalker(graph)
        if engine == "memory" or not graph.stored:  # PostgreSQL holds no links but the owner's.
            return MemoryWalker(snapshot_of(graph, weights))
        if engine is None:
            if snapshot := ready_snapshot(graph, weights):
                return MemoryWalker(snapshot)
            self._renew_if_asked_again(graph, weights)
        return PostgresWalker(tx, graph)

    def close(self) -> None:
        if self._renewal:
            self._renewal.join()

    def _renew_if_asked_again(self, graph: Graph, weights: Weights) -> None:
        """Build a snapshot in the background, unless this may be a command that asks once and exits."""
        with self._lock:
            again = (graph.stamp, weights) in self._wanted
            self._wanted = [*self._wanted[-31:], (graph.stamp, weights)]
            if (
                again
                and graph.claims <= _MOST_LINKS_UNASKED
                and not (self._renewal and self._renewal.is_alive())
            ):
                self._renewal = threading.Thread(target=self._renew, args=(graph, weights), daemon=True)
                self._renewal.start()

    def _renew(self, graph: Graph, weights: Weights) -> None:
        # If this fails, the postgres walker goes on answering and reports the fault itself.
        with suppress(CorrelatorError), self._database.read() as tx:
            current = open_graph(tx, graph.scope, graph.clock.now)
            if current.stamp == graph.stamp:
                snapshot_of(current, weights)
