"""Fits ``graph/meaning/weights.json``, and says how each part does on corpora that it was not fitted to.

    python -m training.answers.fit STORE QUESTIONS.jsonl... [--write]

The arguments are as for ``benchmarks.questions``.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Collection
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.questions import OPEN, read_questions
from correlator import Correlator
from correlator.graph.meaning.weights import Signals
from training.answers.examples import Example, examples, judged

# Signals that count against. All others may only count for, so that odd weights cannot harm an unusual corpus.
AGAINST = {"other_end", "other_end_cosine", "taken", "better_name", "lacks_name", "is_rival", "behind_best"}
AGAINST |= {"years_apart", "generic", "named", "causes_cosine", "effects_cosine", "circular", "hedged"}
AGAINST |= {"lacks_word", "strange_word", "replaced", "unasked"}
EITHER_WAY = {"bias", "brevity", "joints", "one_sentence", "length"}
NOT_OF_A_MATCH = {"match", "behind_best"}
"""A match is of one claim, and does not depend on what else is in scope."""
NOT_OF_A_JOINT = {"confidence", "hedged", "signed", "repeats", "length", "joints", "holds"}
NOT_OF_A_JOINT |= {"in_sentences", "in_passages", "mean_cosine"}
SHRINKING, SWAPPED, RIGHT = 0.3, 0.3, ("same", "opposite")

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""A loss and its gradient, at some weights."""


class Judged(NamedTuple):
    corpus: str
    signals: dict[str, float]
    right: bool


def minimised(names: list[str], loss: Loss, start: np.ndarray) -> np.ndarray:
    """Return the weights of least loss, each on its own side of 0."""
    bounds = [
        (None, None) if name in EITHER_WAY else (None, 0) if name in AGAINST else (0, None) for name in names
    ]
    shrinking = np.array([0.01 if name == "bias" else SHRINKING for name in names])

    def shrunk(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(weights)
        return value + shrinking @ weights**2 / 2, gradient + shrinking * weights

    return minimize(shrunk, start, jac=True, bounds=bounds, options={"maxcor": 40, "ftol": 1e-6}).x


def _row(signals: Signals, at: int, without: Collection[str] = ()) -> dict[str, float]:
    return {name: values[at] for name, values in signals.items() if name not in without}


def judged_ends(found: list[Example]) -> list[Judged]:
    labels, kept = judged("ends.jsonl"), []
    for question, stories, _, claims, phrases in found:
        outer = claims[:, 0], claims[np.arange(len(claims)), (claims != "").sum(axis=1) - 1]
        for side, (end, phrase) in enumerate(zip(stories.ends, phrases, strict=True)):
            for at, key in enumerate(outer[side].tolist()):
                if end.signals and (label := labels.pop((phrase, side, key), None)):
                    signals = _row(end.signals, at, without=NOT_OF_A_MATCH)
                    kept.append(Judged(question["collection"], signals, label in RIGHT))
    return kept


def judged_joints(found: list[Example]) -> list[Judged]:
    labels, kept = judged("joints.jsonl"), []
    for question, stories, _, claims, _ in found:
        for at, (first, second, third) in enumerate(claims.tolist()):
            if not third and (label := labels.pop((first, second), None)):
                signals = _row(stories.signals, at, without=NOT_OF_A_JOINT)
                kept.append(Judged(question["collection"], signals, label in RIGHT))
    return kept


def judged_answers(found: list[Example]) -> list[Judged]:
    labels, kept = judged("answers.jsonl"), []
    for question, stories, _, claims, _ in found:
        if not question["by_ends"] and all(end.signals for end in stories.ends):
            signals = stories.trust_signals(stories.scores())
            for at, keys in enumerate(claims.tolist()):
                if label := labels.pop((question["id"], *keys), None):
                    kept.append(Judged(question["collection"], _row(signals, at), label == "right"))
    return kept


def logistic(part: str, cases: list[Judged]) -> dict[str, float]:
    """Fit the chance that a case is right, and print how it does with each corpus left out in turn."""
    names = [*cases[0].signals, "bias"]
    signals = np.array([[*each.signals.values(), 1] for each in cases])
    right, corpora = np.array([each.right for each in cases]), np.array([each.corpus for each in cases])

    def fitted(rows: np.ndarray) -> np.ndarray:
        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds = signals[rows] @ weights
            value = np.logaddexp(0, np.where(right[rows], -odds, odds)).sum()
            return value, (expit(odds) - right[rows]) @ signals[rows]

        return minimised(names, loss, np.zeros(len(names)))

    odds = np.zeros(len(cases))
    for corpus in set(corpora):
        odds[corpora == corpus] = signals[corpora == corpus] @ fitted(corpora != corpus)
    area = (odds[right][:, None] > odds[~right]).mean()
    print(f"{part}: {len(cases)} cases, {right.mean():.0%} right, area under the curve {area:.3f}")
    return dict(zip(names, fitted(corpora != ""), strict=True))


class Ranking:
    """The weights by which ``Stories.scores`` most often picks a right story, or none where there is none."""

    def __init__(self, found: list[Example]) -> None:
        ends = next(end.signals for each in found for end in each.stories.ends if end.signals)
        self.end, self.story = [*ends, "bias"], [*found[0].stories.signals, "bias"]
        self._cases = [(each, *self._matrices(each)) for each in found]

    def fitted(self, left_out: str = "") -> np.ndarray:
        cases = [
            case
            for case in self._cases
            if case[0].question["collection"] != left_out
            and (case[0].right.any() or not case[0].question["needs"])
        ]

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient = 0.0, np.zeros(len(weights))
            for (question, _, right, *_), *matrices in cases:
                scores, slope = self._scores(weights, *matrices)
                odds = np.exp(scores)
                total, of_right = odds.sum() + (question["kind"] not in OPEN), odds[right].sum() or 1
                share = SWAPPED if question["kind"] == "swapped" else 1
                value += share * np.log(total / of_right)
                gradient += share * ((odds / total - odds * right / of_right).astype(np.float32) @ slope)
            return value, gradient

        start = np.r_[np.full(len(self.end) - 1, 0.5), -7, np.zeros(len(self.story))]
        start[[name in AGAINST for name in self.end + self.story]] = 0
        return minimised(self.end + self.story, loss, start)

    def report(self) -> None:
        """Print how often a right story is among the first three, with each corpus left out in turn."""
        hits = defaultdict(list)
        for corpus in sorted({case[0].question["collection"] for case in self._cases}):
            weights = self.fitted(corpus)
            for (question, _, right, *_), *matrices in self._cases:
                if question["collection"] == corpus and question["needs"]:
                    best = np.argsort(-self._scores(weights, *matrices)[0])[:3]
                    asked = "by its ends" if question["by_ends"] else "as typed"
                    hits[f"{question['kind']}, {asked}"].append((right[best].any(), right.any()))
        for kind, each in sorted(hits.items()):
            first, found = np.sum(each, axis=0)
            print(f"{kind}: {first} of {len(each)}, and {found} among all candidates")

    def _matrices(self, example: Example) -> tuple[np.ndarray, list[np.ndarray], np.ndarray]:
        stories, ones = example.stories, np.ones(len(example.right))

        def matrix(signals: dict, names: list[str]) -> np.ndarray:
            return np.column_stack([*(signals[name] for name in names[:-1]), ones]).astype(np.float32)

        fixed = sum(np.log(end.match.clip(1e-6)) for end in stories.ends if not end.signals) * ones
        ends = [matrix(end.signals, self.end) for end in stories.ends if end.signals]
        return matrix(stories.signals, self.story), ends, fixed

    def _scores(
        self, weights: np.ndarray, story: np.ndarray, ends: list[np.ndarray], fixed: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the scores, and how they move with each weight."""
        of_end, of_story = np.split(weights.astype(np.float32), [len(self.end)])
        scores, slope = story @ of_story + fixed, np.zeros((len(story), len(self.end)), np.float32)
        for end in ends:
            own = (end @ of_end).clip(-60, 60)
            scores -= np.logaddexp(0, -own)
            slope += end / (1 + np.exp(own))[:, None]
        return scores, np.hstack([slope, story])


def fit(found: list[Example], *, report: bool = True) -> dict[str, dict[str, float]]:
    """Each part is told what the others gave when the examples were made, so fit twice after a large change."""
    ranking = Ranking(found)
    if report:
        ranking.report()
    end, story = np.split(ranking.fitted(), [len(ranking.end)])
    parts = {
        "match": logistic("match", judged_ends(found)),
        "holds": logistic("holds", judged_joints(found)),
        "trust": logistic("trust", judged_answers(found)),
        "end": dict(zip(ranking.end, end, strict=True)),
        "story": dict(zip(ranking.story, story, strict=True)),
    }
    return {
        part: {name: round(float(weight), 2) for name, weight in weights.items() if abs(weight) >= 0.05}
        for part, weights in parts.items()
    }


def write(weights: dict[str, dict[str, float]]) -> None:
    files("correlator.graph.meaning").joinpath("weights.json").write_text(
        json.dumps(weights, indent=2) + "\n"
    )


def main() -> None:
    location, *names = (each for each in sys.argv[1:] if not each.startswith("--"))
    with Correlator(location) as store:
        questions = read_questions(names)
        weights = fit(list(examples(store, questions, questions)))
    if "--write" in sys.argv:
        write(weights)


if __name__ == "__main__":
    main()
