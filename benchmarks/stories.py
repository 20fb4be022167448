"""Tell random histories of a collection, and check after every step who can read what.

    python -m benchmarks.stories [STEPS [FIRST_SEED]]

Each history has 100 steps and begins with an empty store. ``tests/faults/story.py`` holds the steps and the model.
A word that is read against the model, or one that is lost, stops this with the history that led there.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from correlator import Correlator
from tests.faults.readings import tell
from tests.faults.stores import empty

STEPS = 100


def main() -> None:
    wanted, first = (int(each) for each in [*sys.argv[1:], *["10000", "0"][len(sys.argv) - 1 :]])
    taken, answered = Counter[str](), Counter[object]()
    with tempfile.TemporaryDirectory() as name, Correlator(Path(name, "store")) as kb:
        for seed in range(first, first + wanted // STEPS):
            empty(kb.url)
            (folder := Path(name, str(seed))).mkdir()
            story, readings = tell(kb, folder, seed, STEPS, ways_per_step=1)
            taken.update(step for step, _ in story.log)
            answered.update(readings.answered)
            print(f"Seed {seed} held.", flush=True)
    print(
        f"{taken.total():,} steps: " + ", ".join(f"{step} {count:,}" for step, count in taken.most_common())
    )
    print(f"{sum(map(bool, answered.values()))} of {len(answered)} methods and routes gave an answer.")


if __name__ == "__main__":
    main()
