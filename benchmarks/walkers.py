"""The three walkers beside their peers on a large graph with hubs, and what loading that graph costs.

Times are warm medians over 31 typical pairs, 5 typical objects and 3 cases of hubs. In the graph of a million
links the median out-degree is 4, and the largest 13,900.
"""

import argparse
import math
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psycopg

from benchmarks import peers
from benchmarks.measure import command, measured, seconds, warm_median_ms
from benchmarks.synthetic import LINKS_AN_OBJECT, object_name, write_csv
from correlator import Correlator
from correlator.graph.links.scoped import open_graph
from correlator.graph.walkers.snapshot_building import snapshot_of
from correlator.graph.walkers.walk import Walk, Walker
from correlator.model.budget import Deadline
from correlator.pattern.ends import Grounded
from correlator.pattern.grounding import named
from correlator.ranking.potential import Weights

Cases = dict[str, list[tuple[int, int | None]]]
PEERS = ("cte", "networkx", "rustworkx", "neo4j")


def choose_cases(kb: Correlator, links: int) -> tuple[Cases, list[tuple[str]]]:
    """Return pairs of object ids for each row, and the typical pairs as patterns."""
    rng = random.Random(7)
    with kb._graph(kb._scope()) as (_, graph):
        ranks = [0, 1, 2, *rng.sample(range(links // LINKS_AN_OBJECT), 80)]
        found = [each for rank in ranks for each in named(graph.catalog, object_name(rank))]
    (first, second, third), typical = (
        (each.id for each in found[:3]),
        list(zip(found[3:34], found[34:65], strict=True)),
    )
    cases: Cases = {
        "typical pair": [(a.id, b.id) for a, b in typical],
        "hub pair": [(first, second), (second, third), (third, first)],
        "typical, open end": [(a.id, None) for a, _ in typical[:5]],
        "hub, open end": [(first, None), (second, None), (third, None)],
    }
    return cases, [
        (f'SEARCH objects[name="{a.name}"] -> RELATION[] -> objects[name="{b.name}"]',) for a, b in typical
    ]


def walk(walker: Walker, source: int, target: int | None) -> None:
    ends = [Grounded(source, "")], None if target is None else [Grounded(target, "")]
    if not walker.walk(Walk(*ends, per="target" if target is None else "path"), Deadline(60)).complete:
        raise SystemExit("A walk did not finish in a minute.")


def row(name: str, cases: Cases, median: Callable[..., float]) -> float:
    times = [median(each) for each in cases.values()]
    cells = (
        f"over {peers.LIMIT_SECONDS} s" if math.isinf(ms) else f"{ms:,.3g}" if ms < 100 else f"{ms:,.0f}"
        for ms in times
    )
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return times[0]


def compare(kb: Correlator, cases: Cases, chosen: list[str]) -> dict[str, float]:
    """Print the table of walks, and return each row's time on a typical pair."""
    print(f"\n| median ms | {' | '.join(cases)} |\n{'| --- ' * (len(cases) + 1)}|")
    typical = {}
    with kb._graph(kb._scope()) as (tx, graph):
        snapshot = snapshot_of(graph, Weights())
        for engine in ("memory", "postgres"):
            walker = kb._engines.walker(tx, graph, Weights(), engine)
            typical[engine] = row(engine, cases, partial(warm_median_ms, partial(walk, walker)))
    if "cte" in chosen:
        with psycopg.connect(kb.url, autocommit=True) as connection:
            typical["cte"] = row(
                "plain CTE", cases, partial(peers.median_ms, peers.plain_cte(connection, snapshot))
            )
    for name, make in (("networkx", peers.with_networkx), ("rustworkx", peers.with_rustworkx)):
        if name in chosen:
            row(name, cases, partial(peers.median_ms, make(snapshot)))
    if "neo4j" in chosen:
        from benchmarks.cypher import plain_cypher, some_neo4j

        with some_neo4j():
            syncing = seconds(kb.sync)
            with kb._graph(kb._scope()) as (tx, graph):
                walker = kb._engines.walker(tx, graph, Weights(), "neo4j")
                row("neo4j", cases, partial(warm_median_ms, partial(walk, walker)))
                row("plain Cypher", cases, partial(peers.median_ms, plain_cypher(graph)))
        print(f"\nsync to Neo4j: {syncing:.0f} s")
    return typical


def whole_queries(kb: Correlator, patterns: list[tuple[str]], typical: dict[str, float]) -> None:
    print()
    for engine in ("memory", "postgres"):
        whole = warm_median_ms(partial(kb.find_correlations, engine=engine), patterns)
        against = ""
        if plain := typical.get("cte"):
            against = f"; against the plain CTE, {plain / whole:,.0f}x, and the walk alone {plain / typical[engine]:,.0f}x"
        print(f"all of find_correlations, {engine}: {whole:.1f} ms{against}", flush=True)


def small_writes(kb: Correlator, folder: Path) -> None:
    closed = folder / "closed.csv"
    closed.write_text(
        "source,target\n" + "".join(f"{object_name(n)},{object_name(n * 7 + 1)}\n" for n in range(100, 200))
    )
    print(f"\nadding a table of 100 links: {seconds(kb.ingest, closed, access=['board']) * 1000:.0f} ms")
    print(f"removing that table: {seconds(kb.remove, closed.name) * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--links", type=int, default=1_000_000)
    parser.add_argument("--store", type=Path, help="keep the store here, and use it if it exists")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        store = str((given.store or folder / "store").absolute())
        if not Path(store).exists():
            table = write_csv(folder / "links.csv", given.links)
            with measured(store) as cost:
                command("ingest", str(table), "--store", store)
            print(f"ingesting {given.links:,} links: {cost}", flush=True)
        with Correlator(store) as kb:
            cases, patterns = choose_cases(kb, given.links)
            print(
                f"first query, postgres: {seconds(kb.find_correlations, *patterns[0], engine='postgres'):.2f} s"
            )
            with measured() as cost, kb._database.read() as tx:
                snapshot_of(open_graph(tx, kb._scope()), Weights())
            print(f"making the snapshot ready: {cost}", flush=True)
            whole_queries(kb, patterns, compare(kb, cases, given.peers))
            small_writes(kb, folder)


if __name__ == "__main__":
    main()
