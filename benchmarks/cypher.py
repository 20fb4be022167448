"""The neo4j walker beside a plain variable-length Cypher query, on one real Neo4j and one copy of the graph.

    python -m benchmarks.cypher [LINKS]

It starts its own Neo4j, unless NEO4J_URI names one. The plain query multiplies stored weights and leaves
out specificity and coherence, so it has less to do than the walker.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.synthetic import object_name, write_csv
from correlator import Correlator
from correlator.graph.neo4j import Neo4jWalker
from correlator.graph.neo4j.copying import current_copy
from correlator.graph.neo4j.server import configured_server
from correlator.graph.scoped import Graph
from correlator.graph.walk import Walk
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError, UnavailableError
from correlator.pattern.ends import Grounded
from correlator.store.transaction import Transaction
from tests.neo4j_server import neo4j_server

PATIENCE_SECONDS = 20
TYPICAL_QUERIES = 15
WARM_UP_WALKS = 200  # Java compiles its server as it runs, for both contenders.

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


def plain_cypher(tx: Transaction, graph: Graph) -> Callable[[int, int | None], bool]:
    """Return the peer for a synced graph. It takes two objects' ids, and says whether it finished in time."""
    server = configured_server()
    prefix = current_copy(server, tx, graph, Deadline()).id

    def query(source: int, target: int | None) -> bool:
        cypher = _PLAIN.format(target="" if target is None else "b:CorrelatorNode {key: $target}")
        try:
            server.read(
                cypher, Deadline(PATIENCE_SECONDS), source=f"{prefix}{source}", target=f"{prefix}{target}"
            )
        except (BudgetSpentError, UnavailableError):  # Out of time, or out of memory.
            return False
        return True

    return query


def _walk(tx: Transaction, graph: Graph, source: int, target: int | None) -> bool:
    targets = None if target is None else [Grounded(target, "")]
    walk = Walk([Grounded(source, "")], targets, per="path" if targets else "target")
    return Neo4jWalker(tx, graph).walk(walk, Deadline(PATIENCE_SECONDS)).complete


def _median(run: Callable[[int, int | None], bool], ends: list[tuple[int, int | None]]) -> str:
    """Return the median of each query's second run, in milliseconds."""
    times = []
    for source, target in ends:
        finished, began = run(source, target), time.perf_counter()
        times.append(
            (time.perf_counter() - began) * 1000 if finished and run(source, target) else float("inf")
        )
    median = statistics.median(times)
    return f"over {PATIENCE_SECONDS} s" if median == float("inf") else f"{median:,.0f}"


def compare(kb: Correlator) -> None:
    with kb._graph(kb._scope()) as (tx, graph):
        ids = dict(tx.rows("SELECT name, id FROM objects WHERE links_out > 0 AND links_in > 0 ORDER BY id"))
        chance, hubs = random.Random(0), [ids[object_name(rank)] for rank in range(2)]
        pairs = [chance.sample(list(ids.values()), 2) for _ in range(TYPICAL_QUERIES)]
        rows = {
            "A to B, typical": [(a, b) for a, b in pairs],
            "open end, typical": [(a, None) for a, _ in pairs[:5]],
            "A to B, two hubs": [(hubs[0], hubs[1])],
            "open end, hub": [(hubs[0], None)],
        }
        for _ in range(WARM_UP_WALKS):
            _walk(tx, graph, *chance.sample(list(ids.values()), 2))
        print("| median ms | neo4j walker | plain Cypher |\n| --- | --- | --- |")
        for name, ends in rows.items():
            ours = _median(partial(_walk, tx, graph), ends)
            print(f"| {name} | {ours} | {_median(plain_cypher(tx, graph), ends)} |", flush=True)


def main() -> None:
    links = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    with tempfile.TemporaryDirectory() as folder, some_neo4j(), Correlator(Path(folder, "store")) as kb:
        kb.ingest(write_csv(Path(folder, "links.csv"), links))
        began = time.perf_counter()
        synced = kb.sync()
        print(f"Synced {synced.links:,} links in {time.perf_counter() - began:.0f} s.")
        compare(kb)


if __name__ == "__main__":
    main()
