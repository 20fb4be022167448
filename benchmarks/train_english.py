"""Train the English reader's two small models: python -m benchmarks.train_english DATA_FOLDER

They are written to correlator/extract/en/eventfulness.toml and confidence.toml.

The confidence is fitted to about 1,100 model-labelled proposals from the Beige Book and policy reports, and
to half of SemEval. In five-fold cross-validation, those kept are right about 0.8 of the time: from 0.49 at a
confidence under 0.6, to 0.90 above 0.9.
"""

import csv
import sys
import textwrap
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.semeval import read_semeval
from benchmarks.signed_links import fit_of, read_signed_links
from correlator.extract import en
from correlator.extract.en.candidates import Candidate
from correlator.extract.en.eventfulness import noun_vector
from correlator.extract.en.reader import proposals
from correlator.extract.en.scorer import LEAST_CONFIDENCE, features_of
from correlator.extract.en.vocabulary import NOUNS, VARIABLES, singular
from correlator.extract.sentences import split_sentences
from correlator.extract.statements import Statement

FOLDER = Path(en.__file__).parent
HEADER = "# Written by `python -m benchmarks.train_english`.\n"
PENALTY = 2.0
LEAST_EXAMPLES = 4

Example = tuple[int, Candidate, bool]
"""The number of a sentence, a link proposed for it, and whether that is right."""


def fit(rows: np.ndarray, labels: np.ndarray, penalty: float) -> np.ndarray:
    """Return the weights of a logistic regression."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        value = np.sum(np.logaddexp(0, scores) - labels * scores) + penalty * weights @ weights / 2
        return value, rows.T @ (expit(scores) - labels) + penalty * weights

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x


def train_eventfulness(data: Path) -> None:
    """Learn to tell the nouns of Cause-Effect pairs, and our own variables, from all other nouns."""
    causal, other = Counter(), Counter()
    for sentence in read_semeval(data, held_out=False):
        nouns = [singular(nominal.lower().split()[-1]) for nominal in sentence.nominals]
        (other if sentence.cause is None else causal).update(nouns)
    labels = {noun: 3 * causal[noun] >= other[noun] for noun in causal + other}
    labels |= dict.fromkeys(NOUNS["actors"] | NOUNS["times"], False)
    labels |= dict.fromkeys(VARIABLES | NOUNS["experiences"], True)
    # The eventful nouns are the fewer, so they count twice.
    nouns = sorted(labels) + sorted(noun for noun in labels if labels[noun])
    weights = fit(np.array([noun_vector(noun) for noun in nouns]), np.array([labels[n] for n in nouns]), 0.5)
    numbers = textwrap.fill(", ".join(f"{weight:.2f}" for weight in weights), 116)
    (FOLDER / "eventfulness.toml").write_text(
        f"{HEADER}# Learned in part from SemEval-2010 Task 8 (Hendrickx et al., CC BY 3.0).\n"
        f"weights = [\n{numbers}\n]\n"
    )


def judged_proposals(data: Path) -> Iterator[Example]:
    """Yield the proposals that english_labels.csv judges. It is model-labelled, and holds offsets, not text."""
    verdicts = defaultdict(dict)
    with Path(__file__).with_name("english_labels.csv").open() as labels:
        for row in csv.DictReader(labels):
            verdicts[row["file"], int(row["start"])][row["source"], row["target"]] = row["right"] == "1"
    sentences_of = cache(lambda file: split_sentences((data / file).read_text("utf-8"), "en"))
    places = list(verdicts)
    passages = [[s for s in sentences_of(file) if s.start <= start][-3:] for file, start in places]
    for number, candidate, statement in proposals(passages):
        right = verdicts[places[number]].get((candidate.source.noun, candidate.target.noun))
        if right is not None and statement.sentence is passages[number][-1]:
            yield number, candidate, right


def tuning_proposals(data: Path) -> Iterator[Example]:
    """Yield the proposals for the tuning half of signed-links."""
    sentences = read_signed_links(data, "en", held_out=False)
    for number, candidate, statement in _proposals([sentence["text"] for sentence in sentences]):
        names = {"source": statement.source.name, "target": statement.target.name}
        yield number, candidate, any(fit_of(names, label) for label in sentences[number]["links"])


def semeval_proposals(data: Path) -> Iterator[Example]:
    """Yield the proposals that join the two marked nominals of a tuning sentence."""
    sentences = read_semeval(data, held_out=False)
    for number, candidate, statement in _proposals([sentence.text for sentence in sentences]):
        cause = sentences[number].cause_in(statement.source.name, statement.target.name)
        if cause is not None:
            yield number, candidate, cause == sentences[number].cause


def plain_proposals() -> Iterator[Example]:
    """Yield the proposals for short sentences on war, trade and health, which the corpora lack."""
    plain = tomllib.loads(Path(__file__).with_name("plain_sentences.toml").read_text("utf-8"))
    for kind, right in (("links", True), ("no_links", False)):
        yield from ((number, candidate, right) for number, candidate, _ in _proposals(plain[kind]))


def _proposals(texts: list[str]) -> Iterator[tuple[int, Candidate, Statement]]:
    return proposals([split_sentences(text, "en") for text in texts])


def train_confidence(data: Path) -> None:
    """Fit the scorer, and print how it does on sentences left out of each of five fits."""
    sets = {
        "judged": judged_proposals(data),
        "signed-links": tuning_proposals(data),
        "semeval": semeval_proposals(data),
        "plain": plain_proposals(),
    }
    examples = [(name, *example) for name, found in sets.items() for example in found]
    origins, numbers, candidates, labels = (np.array(column) for column in zip(*examples, strict=True))
    features = [features_of(candidate) for candidate in candidates]
    counts = Counter(name for row in features for name in row)
    names = sorted(name for name in counts if counts[name] >= LEAST_EXAMPLES)
    rows = np.array([[row.get(name, 0) for name in names] for row in features])
    chances = np.zeros(len(rows))
    for fold in range(5):
        left_out = numbers % 5 == fold
        chances[left_out] = expit(rows[left_out] @ fit(rows[~left_out], labels[~left_out], PENALTY))
    for origin in sets:
        right, kept = labels[origins == origin], chances[origins == origin] >= LEAST_CONFIDENCE
        print(
            f"{origin}: {len(right)} proposals, {right.mean():.2f} right; "
            f"{right[kept].mean():.2f} of those kept, which are {kept[right].mean():.2f} of the right ones"
        )
    for low in (0.5, 0.6, 0.7, 0.8, 0.9):
        band = (origins == "judged") & (chances >= low) & (chances < low + 0.1)
        print(
            f"confidence {low:.1f} to {low + 0.1:.1f}: {labels[band].mean():.2f} of {band.sum()} judged are right"
        )
    weights = zip(names, fit(rows, labels, PENALTY), strict=True)
    lines = "".join(f'"{name}" = {weight:.2f}\n' for name, weight in weights)
    (FOLDER / "confidence.toml").write_text(f"{HEADER}[weights]\n{lines}")


if __name__ == "__main__":
    train_eventfulness(Path(sys.argv[1]))
    train_confidence(Path(sys.argv[1]))
