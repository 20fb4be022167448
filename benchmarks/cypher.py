"""The peer of the neo4j walker: a plain variable-length Cypher query on the same copy of the graph.

It multiplies stored weights and leaves out specificity and coherence, so it has less to do than the walker.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.peers import LIMIT_SECONDS
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.neo4j.copying import current_copy
from correlator.graph.walkers.neo4j.server import configured_server
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError, UnavailableError
from tests.neo4j_server import neo4j_server

_PLAIN = """
    MATCH path = (a:CorrelatorNode {{key: $source}})-[*1..3]->({target})
    WHERE all(n IN nodes(path) WHERE single(m IN nodes(path) WHERE m = n))
    WITH path, reduce(product = 1.0, r IN relationships(path) | product * r.weight) AS potential
    ORDER BY potential DESC LIMIT 10
    RETURN [n IN nodes(path) | n.name], potential"""


@contextmanager
def some_neo4j() -> Iterator[None]:
    """Name a Neo4j in the environment: the one already named, or one started for this block."""
    if os.environ.get("NEO4J_URI"):
        yield
        return
    with tempfile.TemporaryDirectory() as folder, neo4j_server(Path(folder), ["-Xmx4g"]) as variables:
        os.environ.update(variables)
        yield


def plain_cypher(graph: Graph) -> Callable[[int, int | None], bool]:
    """Return the peer for a synced graph. It takes two objects' ids, and says whether it finished in time."""
    server = configured_server()
    prefix = current_copy(server, graph, Deadline()).id

    def query(source: int, target: int | None) -> bool:
        cypher = _PLAIN.format(target="" if target is None else "b:CorrelatorNode {key: $target}")
        try:
            server.read(
                cypher, Deadline(LIMIT_SECONDS), source=f"{prefix}{source}", target=f"{prefix}{target}"
            )
        except (BudgetSpentError, UnavailableError):  # Out of time, or out of memory.
            return False
        return True

    return query
