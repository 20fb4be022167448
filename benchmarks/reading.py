"""Time and memory of reading a large links table, beside pandas, and the counts read from real files.

Run as ``python -m benchmarks.reading DATA_FOLDER``.
"""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

from correlator.readers.files import read_file
from correlator.readers.options import ReadOptions


def write_links(path: Path, rows: int) -> None:
    """Write links among a tenth as many objects. Most strengths differ, which defeats caching."""
    random = Random(1)
    relations = ("supplies", "controls", "reduces", "increases")
    with path.open("w") as file:
        file.write("source,target,relation,strength,date\n")
        for _ in range(rows):
            source, target = random.randrange(rows // 10), random.randrange(rows // 10)
            date = f"{random.randint(2015, 2025)}-{random.randint(1, 12):02}-{random.randint(1, 28):02}"
            file.write(
                f"Object {source},Object {target},{random.choice(relations)},{random.random():.6f},{date}\n"
            )


def measure(reader: str, path: Path) -> tuple[float, float]:
    """Return CPU seconds and peak megabytes. It runs in a process of its own."""
    if reader == "correlator":
        start = time.process_time()
        result = read_file(path, ReadOptions())
    else:
        import pandas

        start = time.process_time()
        result = list(pandas.read_csv(path, parse_dates=["date"]).itertuples())
    seconds = time.process_time() - start
    del result
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=1_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "links.csv"
        for rows in (arguments.rows // 10, arguments.rows):
            write_links(path, rows)
            for reader in ("correlator", "pandas"):
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    seconds, megabytes = pool.submit(measure, reader, path).result()
                print(
                    f"{rows:>10,} rows  {reader:<10} {seconds:6.2f} s of CPU  {megabytes:5.0f} MB", flush=True
                )
    # The mapping serves the one file with no header. The others are read by their own.
    options = ReadOptions(columns="source=1,target=2,strength=3,date=4")
    for path in sorted((arguments.data / "files").iterdir()):
        reading = read_file(path, options)
        [document] = reading.documents
        print(
            f"{path.name[:40]:<40} {len(document.objects):>6,} objects {len(document.claims):>7,} claims "
            f"{len(reading.skipped_rows):>2} skipped {len(document.text):>8,} characters"
        )


if __name__ == "__main__":
    main()
