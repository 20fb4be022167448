"""Kill a process at a random moment of an ingestion or an upgrade, many times over, and fill the disk under it.

    python -m benchmarks.faults TEXTS OLD_RELEASE [--kills 200] [--seed 0] [--minutes N] [--only kills]

TEXTS is a folder of English .txt reports, of which a few are read by the rules. OLD_RELEASE is a checkout of 1.0.
After each fault every document must be whole or absent, the links must equal those derived afresh, and a second
run must give the store of an undisturbed one. An upgrade must be wholly done or not at all. Any other outcome
stops this with an error.

The process is the client, a worker, the server or one of its connections. The disk is left with 0 to 3 MB. No
run has yet filled it just as PostgreSQL made a new log segment.
"""

import argparse
import math
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psycopg

from correlator import Correlator
from tests.faults.full_disk import on_a_small_disk
from tests.faults.kills import CLIENTS, Ingestions, Upgrades
from tests.faults.stores import write_corpus

FREE_MEGABYTES = (0, 0.5, 1, 2, 3)
REPORTS = 4
# Workers take long to start, so they are killed least often.
TURNS = [
    *[
        (work, victim)
        for victim in ("client", "server", "backend")
        for work in ("ingestion", "upgrade", "ingestion")
    ]
    * 2,
    ("ingestion", "client"),
    ("ingestion", "worker"),
]


def kills(folder: Path, texts: Path, old_release: Path, wanted: int, seed: int, minutes: float) -> None:
    end = time.monotonic() + 60 * minutes
    chance, outcomes = random.Random(seed), Counter[tuple[str, str, str]]()
    (corpus := folder / "reports").mkdir()
    for path in chance.sample(sorted(texts.glob("*.txt")), REPORTS):
        shutil.copy(path, corpus)
    CLIENTS.set_forkserver_preload(["tests.faults.kills", "tests.faults.warm"])
    with Correlator(folder / "store") as kb:
        with psycopg.connect(kb.url, autocommit=True) as connection:
            connection.execute("CREATE DATABASE old")
        ingest = [
            sys.executable,
            "-m",
            "correlator",
            "ingest",
            corpus,
            "--store",
            kb.url.replace("/postgres?", "/old?"),
        ]
        subprocess.run(
            ingest, cwd=old_release, env=os.environ | {"PYTHONPATH": ""}, check=True, capture_output=True
        )
        trials = {
            "ingestion": Ingestions(kb, folder / "store", corpus, "rules"),
            "upgrade": Upgrades(kb, folder / "store"),
        }
        for _ in range(3 * wanted):
            if outcomes.total() < wanted and time.monotonic() < end:
                work, victim = TURNS[outcomes.total() % len(TURNS)]
                struck, done = trials[work].kill(victim, chance.random())
                outcomes[work, victim, done] += struck
    print("| during | killed | kills | nothing was stored | some was | all was |\n" + "| --- " * 6 + "|")
    for work, victim in sorted(set(TURNS)):
        counts = [outcomes[work, victim, done] for done in ("none", "some", "all")]
        print(f"| {work} | {victim} | {sum(counts)} | {' | '.join(map(str, counts))} |")


def full_disks(folder: Path, corpus: Path) -> None:
    (folder / "disk").mkdir()
    done = on_a_small_disk(folder / "disk", corpus, FREE_MEGABYTES)
    if done.returncode:
        sys.exit(done.stderr)
    for free, said in zip(FREE_MEGABYTES, done.stdout.splitlines(), strict=True):
        print(f"{free} MB free: {said}")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("texts", type=Path)
    parser.add_argument("old_release", type=Path)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--minutes", type=float, default=math.inf, help="Begin no kill after so long.")
    parser.add_argument("--only", choices=["kills", "disks"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if given.only != "disks":
            kills(Path(name), given.texts, given.old_release, given.kills, given.seed, given.minutes)
        if given.only != "kills":
            full_disks(Path(name), write_corpus(Path(name, "corpus"), tables=4, rows=2600, texts=22))


if __name__ == "__main__":
    main()
