"""The walker over a copy of the graph in Neo4j, and the sync that makes the copy."""

from correlator.graph.walkers.neo4j.copying import sync
from correlator.graph.walkers.neo4j.walker import Neo4jWalker

__all__ = ["Neo4jWalker", "sync"]
