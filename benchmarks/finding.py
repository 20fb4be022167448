"""How long loading a table of events and asking a question take, beside what is the least that they could.

    python -m benchmarks.finding DATA [STORE]

STORE holds the Beige Book already, as the collection `beige-book`. Without STORE it is ingested first.
"""

import statistics
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from benchmarks.measure import command, measured, seconds
from correlator import Correlator

COLLECTION = "beige-book"
PATTERN = 'SEARCH objects[name="oil prices"] -> RELATION[] -> objects[name="hiring"]'
QUESTION = "How do oil prices affect hiring?"
_BARE_COPY = """import sys, psycopg
with psycopg.connect(sys.argv[1]) as connection:
    connection.execute("CREATE TABLE public.events (source text, relation text, target text, date date)")
    with connection.cursor().copy("COPY public.events FROM STDIN (FORMAT csv, HEADER)") as copy:
        copy.write(open(sys.argv[2], "rb").read())"""


def questions() -> list[str]:
    sets = tomllib.loads(Path(__file__).with_name("chain_questions.toml").read_text(encoding="utf-8"))
    return sets["reported"]


def main() -> None:
    data = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        events, table = f"{folder}/events", data / "icews14" / "events.csv"
        with measured(events) as cost:
            command("ingest", str(table), "--store", events)
        with Correlator(events) as kb:
            bare = seconds(subprocess.run, [sys.executable, "-c", _BARE_COPY, kb.url, table], check=True)
        print(f"icews14 into a new store: {cost}; a bare COPY into a running server: {bare:.1f} s")

        store = sys.argv[2] if len(sys.argv) > 2 else f"{folder}/beige"
        there = "--store", store, "--collection", COLLECTION
        if len(sys.argv) == 2:
            command("ingest", str(data / COLLECTION), *there)
        for name, query in (("a pattern of names", PATTERN), ("a question", QUESTION)):
            times = [seconds(command, "find", query, *there) for _ in range(5)]
            print(
                f"a whole find command with {name}, server start included: {statistics.median(times):.2f} s"
            )
        print(f"correlator --version: {seconds(command, '--version'):.2f} s")
        with Correlator(store, COLLECTION) as kb:
            if not kb.find_correlations("What drives inflation?").paths:
                sys.exit(f"The collection {COLLECTION} is empty, so these times mean nothing.")
            times = sorted(1000 * seconds(kb.find_correlations, each) for each in questions())
            print(
                f"{len(times)} new questions, warm: median {statistics.median(times):.0f} ms, slowest {times[-1]:.0f} ms"
            )


if __name__ == "__main__":
    main()
