"""How often `ask` refuses questions that a corpus answers, and those on other subjects.

STORE and the files are those of ``benchmarks.questions``, whose traps are left out. An answer is weak if it comes with
that warning. A pack has the evidence if its chunks meet all of a question's needs, or half of those of an open end.
With ``--data``, each collection is also asked a different share of the questions of HotpotQA, SciFact and PoQuAD, and of
the off-topic ones in ``beige_questions.toml``.
"""

import argparse
import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.question_sets import print_header, print_row
from benchmarks.questions import OPEN, needs_met, read_questions
from correlator import Correlator
from correlator.model.packs import EvidencePack
from correlator.planner.gathering import WEAK
from correlator.planner.plan import STRATEGY_NAMES

COLUMNS = ("questions", "refused", "weak", "with the evidence")
OF_EACH_SET = 10


def has_evidence(question: dict, pack: EvidencePack) -> bool:
    met = (needs_met(question, hit.text, hit.date, hit.document) for hit in pack.chunks)
    share = len(set().union(*filter(None, met))) / len(question["needs"])
    return share >= (0.5 if question["kind"] in OPEN else 1)


def off_topic(data: Path) -> Iterator[str]:
    yield from tomllib.loads(Path(__file__).with_name("beige_questions.toml").read_text("utf-8"))["off topic"]
    for name in ("hotpotqa", "scifact", "poquad"):
        lines = (data / "retrieval" / name / "questions.jsonl").read_text("utf-8").splitlines()
        yield from (json.loads(line)["question"] for line in lines[1::2][:OF_EACH_SET])


def counted(pack: EvidencePack, question: dict | None = None) -> Counter[str]:
    evidence = bool(question and has_evidence(question, pack))
    return Counter(dict(zip(COLUMNS, (1, pack.answer is None, WEAK in pack.warnings, evidence), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="{} in it stands for the collection, where each has a store of its own")
    parser.add_argument("files", nargs="+")
    parser.add_argument("--data", type=Path, help="the folder that holds retrieval/")
    parser.add_argument("--strategy", choices=STRATEGY_NAMES, help="in place of the question's own")
    options = parser.parse_args()
    questions = [each for each in read_questions(options.files) if each["kind"] != "trap"]
    names = sorted({each["collection"] for each in questions})
    foreign = list(off_topic(options.data)) if options.data else []
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for place, name in enumerate(names):
        with Correlator(options.store.replace("{}", name), collection=name) as kb:
            for question in (each for each in questions if each["collection"] == name):
                counts = counted(kb.ask(question["question"], strategy=options.strategy), question)
                for row in ("answerable", f"answerable, in {name}", f"answerable, {question['kind']}"):
                    rows[row] += counts
            for text in foreign[place :: len(names)]:
                rows["off topic"] += counted(kb.ask(text, strategy=options.strategy))
    print_header("", *COLUMNS)
    for name, counts in sorted(rows.items()):
        print_row(name, *(counts[column] for column in COLUMNS))


if __name__ == "__main__":
    main()
