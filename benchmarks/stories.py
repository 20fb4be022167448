"""Tell random histories of a collection, and check after every step who can read what.

    python -m benchmarks.stories [--steps 10000] [--seed 0] [--minutes N]

Each history has 100 steps and begins with an empty store. ``tests/faults/story.py`` holds the steps and the model.
A word that is read against the model, or one that is lost, is shown with the history that led there.

After each step every user's documents, claims, verdicts, runs and packs are checked, with one more method or
route in turn.
"""

import argparse
import gc
import math
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from correlator import Correlator
from tests.faults.readings import tell
from tests.faults.stores import empty

STEPS = 100


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="That of the first history.")
    parser.add_argument("--minutes", type=float, default=math.inf, help="Begin no history after so long.")
    given, began = parser.parse_args(), time.monotonic()
    taken, answered, broken = Counter[str](), Counter[object](), 0
    with tempfile.TemporaryDirectory() as name, Correlator(Path(name, "store")) as kb:
        for seed in range(given.seed, given.seed + given.steps // STEPS):
            if time.monotonic() - began > 60 * given.minutes:
                break
            gc.freeze()  # Else every full collection walks the loaded models.
            empty(kb.url)
            (folder := Path(name, str(seed))).mkdir()
            try:
                story, readings = tell(kb, folder, seed, STEPS, ways_per_step=1)
            except Exception:
                broken += 1
                traceback.print_exc()
            else:
                taken.update(step for step, _ in story.log)
                answered.update(readings.answered)
                print(f"Seed {seed} held.", file=sys.stderr, flush=True)
    print(
        f"{taken.total():,} steps held: "
        + ", ".join(f"{step} {count:,}" for step, count in taken.most_common())
    )
    silent = [way for way, count in answered.items() if not count]
    print(f"{len(answered)} methods and routes were called. These only ever refused: {silent}.")
    sys.exit(f"{broken} histories broke the model." if broken else 0)


if __name__ == "__main__":
    main()
