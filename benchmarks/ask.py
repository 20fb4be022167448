"""``ask`` with no LLM: recall by strategy, its time, the classifier, and refusals off the topic.

Run as ``python -m benchmarks.ask DATA --store FOLDER``. The questions are those of ``benchmarks.search``, and
no claims are read. A refusal counts as a recall of 0. The time is the median of each set's first ten
(``--quick --limit 10``).
"""

import json
import statistics
import time
import tomllib
from pathlib import Path

from benchmarks import question_sets as sets
from benchmarks.question_sets import QuestionSet, print_header, print_row
from correlator import Correlator
from correlator.language.words.detection import detect_language
from correlator.planner.classifier import classify_by_rules
from correlator.planner.plan import STRATEGY_NAMES

OFF_TOPIC = 40


def recall(questions: QuestionSet, *, quick: bool) -> None:
    kb, asked = questions.kb, [q["question"] for q in questions.questions]
    kb.ask(asked[0])  # Loads the models.
    packs, seconds = [], []
    for question in asked:
        started = time.perf_counter()
        packs.append(kb.ask(question))
        seconds.append(time.perf_counter() - started)
    found = [[pack.chunks for pack in packs]]
    if not quick:
        found += [[kb.ask(question, strategy=name).chunks for question in asked] for name in STRATEGY_NAMES]
        found.append([kb.search_with_options(question, {"rerank_results": True}).hits for question in asked])
    rankings = [[[hit.document for hit in hits] for hits in each] for each in found]
    scores = [questions.mean(sets.recall_at_5, each) for each in (sets.bm25s_rankings(questions), *rankings)]
    refused = sum(pack.answer is None for pack in packs)
    print_row(questions.name, len(asked), refused, f"{statistics.median(seconds):.2f} s", *scores)


def classifier() -> None:
    labelled = tomllib.loads(Path(__file__).with_name("question_types.toml").read_text("utf-8"))
    print_header("language", "classified right")
    for language, kinds in labelled.items():
        right = [
            classify_by_rules(q, detect_language(q)).type == kind
            for kind, asked in kinds.items()
            for q in asked
        ]
        print_row(language, f"{sum(right)} of {len(right)}")


def off_topic(kb: Correlator, data: Path, pattern: str) -> None:
    """Put other people's questions on other subjects to the Beige Book, and some that it does answer."""
    kb.ingest(*sorted((data / "beige-book").rglob(pattern)))
    asked = tomllib.loads(Path(__file__).with_name("beige_questions.toml").read_text("utf-8"))
    for name in ("hotpotqa", "scifact"):
        lines = (data / "retrieval" / name / "questions.jsonl").read_text("utf-8").splitlines()
        asked[f"from {name}"] = [json.loads(line)["question"] for line in lines[1::2][: OFF_TOPIC // 2]]
    print_header(f"questions to {len(kb.documents()):,} Beige Book reports", "failed closed", "answered")
    for kind, questions in asked.items():
        answered = [question for question in questions if kb.ask(question).answer is not None]
        listed = "; ".join(answered) if kind != "on topic" else len(answered)
        print_row(kind, f"{len(questions) - len(answered)} of {len(questions)}", listed)


def main() -> None:
    parser = sets.parser(__doc__)
    parser.add_argument("--quick", action="store_true", help="only the default strategy and its time")
    parser.add_argument(
        "--beige", default="2019-*", help="which Beige Book files to ask off-topic questions of"
    )
    options = parser.parse_args()
    with sets.opened(options.store) as store:
        loaded = [sets.load(store, name, options) for name in options.sets]
        others = () if options.quick else (*STRATEGY_NAMES, "reranked search")
        print_header("set", "questions", "failed closed", "median time", "bm25s", "ask", *others)
        for questions in loaded:
            recall(questions, quick=options.quick)
        if not options.quick:
            classifier()
            off_topic(store.collection("beige-book"), options.data, options.beige)


if __name__ == "__main__":
    main()
