"""Many clients ask `correlator serve` varied questions at once, each sending its next as soon as it is answered.

    python -m benchmarks.serving DATA_FOLDER [--store FOLDER] [--seconds 60] [--clients 100]

The questions are made from the store's own objects, and no question is asked twice. In the last round each
client has a period of its own. Beside them, the same clients call the health route,
which shows what the HTTP stack alone costs on this machine.

Clients, server and PostgreSQL share the machine. Names recur among the questions, and a name's grounding is
cached. ``--scopes-only`` runs the last round alone.
"""

import argparse
import asyncio
import datetime as dt
import itertools
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

from correlator import Correlator

FORMS = ("How does {0} affect {1}?", "Is {0} linked to {1}?", "What is the effect of {0} on {1}?")
OPEN_FORMS = ("What drives {}?", "What does {} influence?", "What reduces {}?", "What affects {}?")
Call = Callable[[httpx.AsyncClient, int], Awaitable[httpx.Response]]
"""Sends one request, given the client and its number."""


def questions(names: list[str]) -> Iterator[str]:
    """Yield two questions with both ends named for each with one. The best-linked objects come up most."""
    chance, asked = random.Random(0), set()
    weights = list(itertools.accumulate(1 / rank**0.8 for rank in range(1, len(names) + 1)))
    while True:
        source, target = chance.choices(names, cum_weights=weights, k=2)
        form = chance.choice(OPEN_FORMS if chance.random() < 1 / 3 else FORMS)
        if source != target and (question := form.format(source, target)) not in asked:
            asked.add(question)
            yield question


@contextmanager
def server(store: str, collection: str) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        str(Path(sys.executable).with_name("correlator")),
        "serve",
        "--store",
        store,
        "--collection",
        collection,
        "--port",
        str(port),
    ]
    with subprocess.Popen(command) as process:
        try:
            while process.poll() is None and not _answers(port):
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)
        finally:
            process.terminate()


def _answers(port: int) -> bool:
    try:
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def serving_processes(process: psutil.Process) -> list[psutil.Process]:
    return [each for each in (process, *process.children(recursive=True)) if "postgres" not in each.name()]


def megabytes(process: psutil.Process) -> int:
    """Return the proportional set size, so that the pages of a model that processes share count once."""
    return round(sum(each.memory_full_info().pss for each in serving_processes(process)) / 1e6)


def cpu_seconds(process: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in serving_processes(process))


async def load(url: str, call: Call, clients: int, seconds: float, process: psutil.Process) -> str:
    times: list[float] = []
    outcomes: Counter[str] = Counter()
    memory: list[int] = []
    sessions = [httpx.AsyncClient(base_url=url, timeout=300, trust_env=False) for _ in range(clients)]
    spent, end = cpu_seconds(process), time.perf_counter() + seconds

    async def client(session: httpx.AsyncClient, number: int) -> None:
        async with session:
            while (start := time.perf_counter()) < end:
                try:
                    response = await call(session, number)
                    outcomes[response.json()["status"] if response.is_success else "error"] += 1
                except httpx.TransportError:
                    outcomes["error"] += 1
                times.append(1000 * (time.perf_counter() - start))

    async def watch_memory() -> None:
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            memory.append(megabytes(process))

    await asyncio.gather(watch_memory(), *map(client, sessions, itertools.count()))
    cuts = statistics.quantiles(times, n=100)
    return (
        f"{len(times)} requests, {outcomes.pop('error', 0)} errors; median {cuts[49]:.0f} ms, "
        f"95th percentile {cuts[94]:.0f} ms, slowest {max(times):.0f} ms; "
        f"{1000 * (cpu_seconds(process) - spent) / len(times):.1f} ms of the server's CPU each\n"
        f"  statuses {dict(outcomes)}; server memory in MB, by sixths: {memory}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that holds beige-book/")
    parser.add_argument("--store", help="a store that already holds the Beige Book")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=100)
    parser.add_argument("--collection", default="default", help="the collection that holds it")
    parser.add_argument(
        "--scopes-only", action="store_true", help="after warming up, run only the last round"
    )
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Correlator(options.store or scratch, options.collection) as kb,
    ):
        if not options.store:
            kb.ingest(options.data / "beige-book")
        last = kb.status().last_date
        asking = questions([found.name for found in kb.objects(top=1000)])

        def find(session: httpx.AsyncClient, _: int) -> Awaitable[httpx.Response]:
            return session.post("/api/find", json={"query": next(asking)})

        def find_in_period(session: httpx.AsyncClient, number: int) -> Awaitable[httpx.Response]:
            period = {
                "since": f"{2007 + number % 5}-01-01",
                "as_of": str(last - dt.timedelta(31 * (number // 5))),
            }
            return session.post("/api/find", json={"query": next(asking), **period})

        with server(options.store or scratch, options.collection) as (url, process):
            rounds = (
                ("warming up", find, options.clients, 10),
                ("find, 1 client", find, 1, 5),
                (
                    f"health, {options.clients} clients",
                    lambda session, _: session.get("/health"),
                    options.clients,
                    3,
                ),
                (f"find, {options.clients} clients", find, options.clients, options.seconds),
                (
                    f"find, {options.clients} clients and scopes",
                    find_in_period,
                    options.clients,
                    options.seconds,
                ),
            )
            for label, call, clients, seconds in (rounds[0], rounds[-1]) if options.scopes_only else rounds:
                print(f"{label}: {asyncio.run(load(url, call, clients, seconds, process))}", flush=True)


if __name__ == "__main__":
    main()
