"""How often `find` pushes what a what-if question changes, and the right way.

    python -m benchmarks.what_if_reading QUESTIONS.jsonl [--errors]

Each line has a `question` and its `pushes`: a `thing`, a `key` that any name for it must hold, and a `direction`.
The questions are asked of the demo. A name may say a thing from the other side, as "tax cuts" does of taxes, and the
word lists decide that.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.questions import read_questions
from correlator import Correlator
from correlator.graph.meaning.polarity import polarity
from correlator.model.signs import SIGN_NUMBERS
from correlator.model.what_ifs import Push


def verdict(pushes: list[Push], labels: list[dict[str, Any]]) -> str:
    """Return a reading's worst fault, or "right"."""
    if not pushes:
        return "not taken for a what-if"
    pairs = [(push, label) for push in pushes for label in labels if label["key"] in push.name.lower()]
    if any(
        SIGN_NUMBERS[push.direction] * polarity(push.name, label["thing"]) != SIGN_NUMBERS[label["direction"]]
        for push, label in pairs
    ):
        return "pushed the wrong way"
    if len({label["key"] for _, label in pairs}) < len({label["key"] for label in labels}):
        return "a change left out"
    return "something else pushed too" if len({push.name for push, _ in pairs}) < len(pushes) else "right"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions")
    parser.add_argument("--errors", action="store_true")
    options, counts = parser.parse_args(), Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as folder, Correlator(Path(folder) / "store") as kb:
        kb.load_demo()
        for each in read_questions([options.questions]):
            found = kb.find_correlations(each["question"]).what_if
            pushes = [] if found is None else found.changes
            counts[each["language"], said := verdict(pushes, each["pushes"])] += 1
            if options.errors and said != "right":
                print(said, each["question"], {push.name: push.direction for push in pushes}, sep=" | ")
    for (language, said), count in sorted(counts.items()):
        print(f"{language}  {count:3}  {said}")


if __name__ == "__main__":
    main()
