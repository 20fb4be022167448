"""How often a question's ends and years are read as its labels have them: by the tagger, or by the configured LLM.

The files hold one question a line, with ``question``, ``source``, ``target`` and perhaps ``since`` and ``until``. The
labels are paraphrases, so an end is right if its meaning is nearer to its own label than to the other, and near enough.
"""

import argparse
import json
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from correlator.language.models.embedder import load_name_embedder
from correlator.language.models.llm import configured_llm
from correlator.model.errors import UnavailableError
from correlator.pattern.llm_step import question_by_llm
from correlator.pattern.questions.periods import hull
from correlator.pattern.questions.question import Question
from correlator.pattern.questions.reader import read_question
from correlator.pattern.second_reading import joined

NEAR_ENOUGH = 0.3


def has_shape(read: Question, label: dict[str, Any]) -> bool:
    """Whether the same ends are named and the same left open."""
    named = (bool(read.sources), bool(read.targets)) == (bool(label["source"]), bool(label["target"]))
    return named and read.kind not in ("topic", "other")


def has_ends(read: Question, label: dict[str, Any]) -> bool:
    if not has_shape(read, label):
        return False
    found = [
        " ".join(" ".join((end.words, end.move, *end.reworded)) for end in side)
        for side in (read.sources, read.targets)
        if side
    ]
    vectors = load_name_embedder().embed([*found, *filter(None, (label["source"], label["target"]))])
    likeness = vectors[: len(found)] @ vectors[len(found) :].T
    return bool(likeness.diagonal().min() >= NEAR_ENOUGH and likeness.trace() >= likeness[::-1].trace())


def has_years(read: Question, label: dict[str, Any]) -> bool:
    since = hull(read.periods)[0]
    return since is not None and str(since.year) == label["since"][:4]


def checked_by_llm(by_llm: Callable[[str], Question], text: str) -> Question:
    """Read as `find` does with an LLM."""
    try:
        return joined(by_llm(text), read_question(text))
    except UnavailableError:
        return read_question(text)


def measure(name: str, reader: Callable[[str], Question], labels: list[dict[str, Any]]) -> None:
    started, pairs = time.process_time(), []
    for label in labels:
        try:
            pairs.append((reader(label["question"]), label))
        except UnavailableError:
            pairs.append((Question(label["question"], "en", "other"), label))
    each = (time.process_time() - started) / len(labels)
    dated = [pair for pair in pairs if (pair[1].get("since") or "none")[:4] in pair[1]["question"]]
    shapes, ends = (sum(test(*pair) for pair in pairs) for test in (has_shape, has_ends))
    years = f"{sum(has_years(*pair) for pair in dated)} of {len(dated)}"
    print(f"| {name} | {len(labels)} | {shapes} | {ends} | {years} | {each * 1000:.0f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    labels = [
        json.loads(line)
        for file in parser.parse_args().files
        for line in file.read_text("utf-8").splitlines()
    ]
    read_question("What loads the models in Poland?")
    print("| reader | questions | right ends left open | ends right | first year right | CPU a question |")
    measure("the tagger", read_question, labels)
    measure("the tagger, by spelling alone", partial(read_question, with_model=False), labels)
    if llm := configured_llm():
        no_classes: dict[str, list[str]] = {"type": [], "feature": []}
        by_llm = cache(partial(question_by_llm, llm, classes=no_classes, deadline=None))
        measure(f"{llm.model}, alone", by_llm, labels)
        measure(f"{llm.model}, with the tagger", partial(checked_by_llm, by_llm), labels)


if __name__ == "__main__":
    main()
