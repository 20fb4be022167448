"""The four sets of questions with gold passages, loaded into a store, and their measures."""

import argparse
import json
import math
import statistics
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from correlator import Correlator

SETS = ("scifact", "poquad", "2wiki", "hotpotqa")


@dataclass(frozen=True)
class QuestionSet:
    name: str
    kb: Correlator
    passages: list[dict]
    questions: list[dict]

    def mean(self, measure, rankings: Sequence[Iterable[str]]) -> float:
        """Average a measure over the questions. A ranking lists documents, each counted once."""
        pairs = zip(rankings, self.questions, strict=True)
        return statistics.mean(measure(list(dict.fromkeys(found)), set(q["gold"])) for found, q in pairs)


def recall_at_5(found: list[str], gold: set[str]) -> float:
    return recall(found[:5], gold)


def recall(found: list[str], gold: set[str]) -> float:
    return len(gold.intersection(found)) / len(gold)


def ndcg_at_10(found: list[str], gold: set[str]) -> float:
    ideal = sum(1 / math.log2(place + 2) for place in range(min(len(gold), 10)))
    return sum(1 / math.log2(place + 2) for place, each in enumerate(found[:10]) if each in gold) / ideal


def parser(description: str) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("data", type=Path, help="the folder that holds retrieval/")
    options.add_argument("--store", help="a store to keep, so that a second run need not embed again")
    options.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    options.add_argument(
        "--part",
        choices=("reported", "tuning"),
        default="reported",
        help="constants were tuned on the 1st, 3rd, 5th... questions, and the others are reported",
    )
    options.add_argument("--limit", type=int, help="use only the first questions of the part")
    return options


@contextmanager
def opened(store: str | None) -> Iterator[Correlator]:
    with tempfile.TemporaryDirectory() as scratch, Correlator(store or scratch) as kb:
        yield kb


def load(store: Correlator, name: str, options: argparse.Namespace) -> QuestionSet:
    """Ingest and embed one set as a collection of its own."""
    folder, kb = options.data / "retrieval" / name, store.collection(name)
    passages, questions = (
        [json.loads(line) for line in (folder / file).read_text("utf-8").split("\n") if line]
        for file in ("passages.jsonl", "questions.jsonl")
    )
    kb.ingest(folder / "passages.jsonl", extractor="none")
    kb.embed()
    return QuestionSet(name, kb, passages, questions[options.part == "reported" :: 2][: options.limit])


def bm25s_rankings(questions: QuestionSet) -> list[list[str]]:
    """Rank whole passages with the peer, with English stems and stop words where the text is English."""
    import bm25s
    import Stemmer

    english = questions.name != "poquad"
    settings = {
        "stopwords": "en" if english else None,
        "stemmer": Stemmer.Stemmer("english") if english else None,
    }
    peer = bm25s.BM25()
    texts = [f"{passage['title']} {passage['text']}" for passage in questions.passages]
    peer.index(bm25s.tokenize(texts, show_progress=False, **settings), show_progress=False)
    asked = bm25s.tokenize([q["question"] for q in questions.questions], show_progress=False, **settings)
    places, _ = peer.retrieve(asked, k=10, show_progress=False)
    return [[questions.passages[place]["id"] for place in row] for row in places]


def print_row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print_row(*["---"] * len(names))
