"""The time that a 200-entry watchlist takes on the Beige Book, beside the same questions asked one by one.

    python -m benchmarks.watchlist DATA_FOLDER [STORE]

STORE already holds the Beige Book, and keeps the runs. Without it the reports are ingested first.
"""

import itertools
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from correlator import Correlator

CAUSES = (
    *("oil prices", "tariffs", "interest rates", "drought", "labor shortages", "the dollar", "the weather"),
    *(
        "the pandemic",
        "uncertainty",
        "foreclosures",
        "fuel costs",
        "steel prices",
        "competition",
        "hurricanes",
    ),
    *(
        "mortgage rates",
        "gasoline prices",
        "credit standards",
        "rain",
        "natural gas prices",
        "the minimum wage",
    ),
)
EFFECTS = (
    *("employment", "wages", "home sales", "consumer spending", "exports", "tourism", "construction"),
    *("profit margins", "loan demand", "food prices"),
)
QUESTIONS = [
    f"What is the effect of {cause} on {effect}?" for cause, effect in itertools.product(CAUSES, EFFECTS)
]


def main(data: Path, store: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder, Correlator(location := store or f"{folder}/store") as kb:
        if store is None:
            kb.ingest(data / "beige-book")
        watchlist = Path(folder) / f"{Path(folder).name}.toml"
        entries = (f'[[watch]]\nname = "{question}"\nquery = "{question}"\n' for question in QUESTIONS)
        watchlist.write_text("".join(entries))
        command = [Path(sys.executable).with_name("correlator"), "report", watchlist, "--store", location]
        for run in ("first run", "second run"):
            wall, cpu = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            done = subprocess.run([*command, "--format", "html"], capture_output=True)
            wall, cpu = (
                time.perf_counter() - wall,
                resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - cpu,
            )
            if done.returncode not in (0, 3):
                sys.exit(done.stderr.decode())
            report = kb.report(kb.runs(watchlist.stem)[0].id)
            statuses = dict(Counter(watch.status for watch in report.watches))
            print(
                f"{run}, whole command: {wall:.1f} s, {cpu:.1f} s CPU in Python, changed={report.changed}, {statuses}"
            )
        wall = time.perf_counter()
        for question in QUESTIONS:
            kb.find_correlations(question)
        print(f"find_correlations for each, with no page or stored run: {time.perf_counter() - wall:.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
