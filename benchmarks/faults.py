"""Kill a process at a random moment of an ingestion, many times over, and fill the disk under it.

    python -m benchmarks.faults [KILLS]

After each fault every document must be whole or absent, the links must equal those derived afresh, and a
second run must give the store of an undisturbed one. Any other outcome stops this with an error.
The corpus is generated. Its texts are stored without reading claims, which would only make a round longer.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from correlator import Correlator
from tests.faults.full_disk import on_a_small_disk
from tests.faults.kills import VICTIMS, Trial
from tests.faults.stores import write_corpus

FREE_MEGABYTES = (0, 0.5, 1, 2, 3)


def kills(folder: Path, corpus: Path, wanted: int) -> None:
    chance, outcomes = random.Random(0), Counter[tuple[str, str]]()
    with Correlator(folder / "store") as kb:
        trial = Trial(kb, folder / "store", corpus, "none")
        for _ in range(3 * wanted):
            if outcomes.total() == wanted:
                break
            victim = VICTIMS[outcomes.total() % len(VICTIMS)]
            struck, left = trial.kill(victim, chance.random())
            if struck:
                outcomes[
                    victim, "none" if not left else "all" if left == len(trial.documents) else "some"
                ] += 1
    print(
        "| killed | kills | no document was stored | some were | all were |\n| --- | --- | --- | --- | --- |"
    )
    for victim in VICTIMS:
        counts = [outcomes[victim, stored] for stored in ("none", "some", "all")]
        print(f"| {victim} | {sum(counts)} | {' | '.join(map(str, counts))} |")


def full_disks(folder: Path, corpus: Path) -> None:
    (folder / "disk").mkdir()
    done = on_a_small_disk(folder / "disk", corpus, FREE_MEGABYTES)
    if done.returncode:
        sys.exit(done.stderr)
    for free, said in zip(FREE_MEGABYTES, done.stdout.splitlines(), strict=True):
        print(f"{free} MB free: {said}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        corpus = write_corpus(Path(name, "corpus"), tables=4, rows=2600, texts=22)
        kills(Path(name), corpus, int(sys.argv[1]) if len(sys.argv) > 1 else 50)
        full_disks(Path(name), corpus)


if __name__ == "__main__":
    main()
