"""The usual ways to find the ten best paths of up to three links: list them all, then rank.

Each peer takes a source id and a target id or None, and says whether it finished in time. All get the
links with their weights worked out beforehand, and none of them pays for specificity or coherence.
"""

import heapq
import math
import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterable
from itertools import pairwise

import networkx
import psycopg
import rustworkx

from correlator.graph.walkers.snapshot import Snapshot

Peer = Callable[[int, int | None], bool]
LIMIT_SECONDS = 10

_PLAIN_CTE = """
    WITH RECURSIVE walk (id, path, potential) AS (
        SELECT target_id, ARRAY[source_id, target_id], weight FROM plain_links WHERE source_id = %(source)s
        UNION ALL
        SELECT l.target_id, w.path || l.target_id, w.potential * l.weight
        FROM walk AS w JOIN plain_links AS l ON l.source_id = w.id
        WHERE cardinality(w.path) < 4 AND l.target_id <> ALL (w.path))
    SELECT path, potential FROM walk WHERE %(target)s::bigint IS NULL OR id = %(target)s
    ORDER BY potential DESC LIMIT 10"""


def _weighted(snapshot: Snapshot) -> Iterable[tuple[int, int, float]]:
    ids, links = snapshot.objects.id, snapshot.links
    return zip(ids[links.source].tolist(), ids[links.target].tolist(), links.weight.tolist(), strict=True)


def plain_cte(connection: psycopg.Connection, snapshot: Snapshot) -> Peer:
    connection.execute("SET temp_buffers = '512MB'")
    connection.execute(
        "CREATE TEMPORARY TABLE plain_links (source_id bigint, target_id bigint, weight float8)"
    )
    with connection.cursor().copy("COPY plain_links FROM STDIN") as copy:
        for row in _weighted(snapshot):
            copy.write_row(row)
    connection.execute("CREATE INDEX ON plain_links (source_id); ANALYZE plain_links")
    connection.execute(f"SET statement_timeout = '{LIMIT_SECONDS}s'")

    def run(source: int, target: int | None) -> bool:
        try:
            connection.execute(_PLAIN_CTE, {"source": source, "target": target}).fetchall()
        except psycopg.errors.QueryCanceled:
            return False
        return True

    return run


def with_networkx(snapshot: Snapshot) -> Peer:
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(_weighted(snapshot))

    def run(source: int, target: int | None) -> None:
        paths = networkx.all_simple_paths(
            graph, source, set(graph) - {source} if target is None else target, 3
        )
        heapq.nlargest(
            10, paths, key=lambda path: math.prod(graph[a][b]["weight"] for a, b in pairwise(path))
        )

    return _limited(run)


def with_rustworkx(snapshot: Snapshot) -> Peer:
    graph, links = rustworkx.PyDiGraph(), snapshot.links
    graph.add_nodes_from(snapshot.objects.id.tolist())
    graph.add_edges_from(
        list(zip(links.source.tolist(), links.target.tolist(), links.weight.tolist(), strict=True))
    )

    def run(source: int, target: int | None) -> None:
        start = int(snapshot.objects.positions([source])[0])
        ends = (
            [n for n in graph.node_indices() if n != start]
            if target is None
            else int(snapshot.objects.positions([target])[0])
        )
        paths = rustworkx.all_simple_paths(graph, start, ends, cutoff=4)  # Its cutoff counts objects.
        heapq.nlargest(
            10, paths, key=lambda path: math.prod(graph.get_edge_data(a, b) for a, b in pairwise(path))
        )

    return _limited(run)


def _limited(run: Callable[[int, int | None], None]) -> Peer:
    """Neither library can be interrupted, so a forked process answers, and is replaced when it is late."""
    forking, worker = multiprocessing.get_context("fork"), []

    def serve(pipe: "multiprocessing.connection.Connection") -> None:
        while True:
            pipe.send(run(*pipe.recv()))

    def limited(source: int, target: int | None) -> bool:
        if not worker:
            ours, theirs = forking.Pipe()
            worker[:] = ours, forking.Process(target=serve, args=(theirs,), daemon=True)
            worker[1].start()
        worker[0].send((source, target))
        if worker[0].poll(LIMIT_SECONDS):
            worker[0].recv()
            return True
        worker.pop().kill()
        worker.clear()
        return False

    return limited


def median_ms(peer: Peer, cases: list[tuple[int, int | None]]) -> float:
    """Return the median time. A case not finished in time counts as infinite, and most of them settle it."""
    times: list[float] = []
    for case in cases:
        start = time.perf_counter()
        finished = peer(*case)
        times.append(1000 * (time.perf_counter() - start) if finished else math.inf)
        if times.count(math.inf) > len(cases) // 2:
            return math.inf
    return statistics.median(times)
