"""Copying the graph to Neo4j."""

from correlator.api.results import Result
from correlator.api.session import Session
from correlator.model import syncs


class Synced(Result, syncs.Synced):
    """The size of Neo4j's copy of a collection, and whether it had to be made anew."""


class Syncing(Session):
    def sync(self) -> Synced:
        """Copy the collection's graph to the server at ``NEO4J_URI``, for Neo4j Browser and the ``neo4j`` engine.

        A sync that was interrupted goes on where it stopped. Only Correlator's own nodes are touched.
        """
        from correlator.graph.walkers.neo4j import sync

        with self._graph(self._scope()) as (_, graph):
            return Synced._of(sync(graph))
