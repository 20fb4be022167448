"""Fit the weights by which stories are ranked, and say how they do on corpora that they were not fitted to.

    python -m benchmarks.fit_questions STORE QUESTIONS.jsonl... [--ends] [--write]

The arguments are as for `benchmarks.questions`. A story is right if its claims' sentences meet the question's
needs. For a trap, and for a one-link question with its ends swapped, no story is. `--write` saves the weights.
"""

import json
import sys
from importlib.resources import files
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.questions import OPEN, ask, needs_met, read_questions
from correlator import Correlator
from correlator.graph.meaning.fit import END_SIGNALS
from correlator.graph.meaning.joints import JOINT_SIGNALS
from correlator.graph.meaning.search import ChainSearch
from correlator.graph.meaning.stories import CLAIM_SIGNALS, Model, Stories
from correlator.store.transaction import id_array

PARTS = {"end": END_SIGNALS, "joint": JOINT_SIGNALS, "claim": CLAIM_SIGNALS}
SHRINKING, SWAPPED = 0.3, 0.3
# The labels are of sentences and cannot see a wrong story, so a sign of fit is never let count against one.
MAY_BE_NEGATIVE = (
    "other_end",
    "best_in_scope",
    "brevity",
    "joint",
    "one_sentence",
    "generic",
    "hedged",
    "length",
)
_QUOTES = """SELECT c.id, c.quote, c.date, d.name FROM claims AS c JOIN documents AS d ON d.id = c.document_id
             WHERE c.id = ANY(%s::bigint[])"""


class Example(NamedTuple):
    question: dict
    stories: Stories
    right: np.ndarray


def example(store: Correlator, question: dict, by_ends: bool) -> Example | None:
    """Ask a question, and label the stories that the search scores."""
    seen, candidates = [], ChainSearch.candidates

    def watched(search, routes):
        seen.append((candidates(search, routes), search._told.claims))
        return seen[-1][0]

    with patch.object(ChainSearch, "candidates", watched):
        ask(store, question, by_ends)
    if not seen or not len(seen[0][0].rows):
        return None
    (stories, claims), signed = seen[0], bool(question.get("sign"))
    ids = claims.id
    with store._database.read() as tx:
        rows = tx.rows(_QUOTES, [id_array(set(ids[stories.rows].ravel().tolist()))])
    met = {id_: needs_met(question, *cited) or set() for id_, *cited in rows}
    right, kind = [], question["kind"]
    for story in stories.rows:
        own = set().union(*(met[id_] for id_ in ids[story[story >= 0]].tolist()))
        enough = bool(own) if kind in OPEN else len(own) == len(question.get("needs") or [None])
        enough &= not signed or claims.sign[story[story >= 0]].all()
        right.append(enough and (kind == "chain" or story[1] < 0))
    return Example(question, stories, np.array(right))


def model_of(weights: np.ndarray) -> Model:
    end, joint, claim, biases = np.split(weights, np.cumsum([len(names) for names in PARTS.values()]))
    return Model(end, joint, claim, *biases.tolist())


def slopes(model: Model, stories: Stories) -> np.ndarray:
    """Return how each story's score moves with each weight."""
    end, end_bias = np.zeros((len(stories.rows), len(END_SIGNALS))), np.zeros(len(stories.rows))
    for fitted, worded in zip(stories.ends, stories.worded, strict=True):
        room = worded / (1 + np.exp(fitted.signals @ model.end + model.end_bias))
        end, end_bias = end + room[:, None] * fitted.signals, end_bias + room
    return np.column_stack([end, stories.joints, stories.claims, end_bias, np.ones(len(end))])


def fit(examples: list[Example]) -> Model:
    """Maximise the chance of choosing a right story, or none where none is, by damped Newton steps."""
    usable = [each for each in examples if each.right.any() or not each.question.get("needs")]
    weights = np.r_[np.full(len(END_SIGNALS), 0.7), np.zeros(len(JOINT_SIGNALS) + len(CLAIM_SIGNALS)), -8, 2]
    shrinking = np.r_[np.full(len(weights) - 2, 2 * SHRINKING), 0.01, 0.01]
    bounded = np.array(
        [*(name not in MAY_BE_NEGATIVE for names in PARTS.values() for name in names), False, False]
    )
    for _ in range(20):
        model, gradient, curvature = model_of(weights), shrinking * weights, np.diag(shrinking + 0.3)
        for question, stories, right in usable:
            odds, slope = np.exp(stories.scores(model)), slopes(model, stories)
            chances = odds / (odds.sum() + (question["kind"] not in OPEN))
            mean, weight = chances @ slope, SWAPPED if question["kind"] == "swapped" else 1
            gradient += weight * (
                mean - (odds[right] @ slope[right] / odds[right].sum() if right.any() else 0)
            )
            curvature += weight * ((slope.T * chances) @ slope - np.outer(mean, mean))
        free = ~(bounded & (weights <= 0) & (gradient > 0))
        step = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        weights[free] -= step / max(1, np.abs(step).max())
        weights[bounded] = weights[bounded].clip(0)
    return model_of(weights)


def report(examples: list[Example]) -> None:
    """Print how often a right story is among the first three, with each corpus left out of the fit in turn."""
    hits: dict[str, list[bool]] = {}
    for corpus in sorted({each.question["collection"] for each in examples}):
        model = fit([each for each in examples if each.question["collection"] != corpus])
        for question, stories, right in examples:
            if question["collection"] == corpus and question.get("needs"):
                hits.setdefault(question["kind"], []).append(
                    right[np.argsort(-stories.scores(model))[:3]].any()
                )
                hits.setdefault(f"{question['kind']}, among all candidates", []).append(right.any())
    for kind, each in sorted(hits.items()):
        print(f"{kind}: {sum(each)} of {len(each)}")


def write(model: Model) -> None:
    saved = {
        part: dict(zip(names, getattr(model, part).round(2).tolist(), strict=True))
        for part, names in PARTS.items()
    }
    biases = {"end_bias": round(model.end_bias, 2), "bias": round(model.bias, 2)}
    files("correlator.graph.meaning").joinpath("weights.json").write_text(
        json.dumps(saved | biases, indent=2) + "\n"
    )


def main() -> None:
    location, *names = (each for each in sys.argv[1:] if not each.startswith("--"))
    questions = read_questions(names)
    swapped = [
        each | {"kind": "swapped", "source": each["target"], "target": each["source"], "needs": []}
        for each in questions
        if each["kind"] == "link"
    ]
    with Correlator(location) as store:
        found = [example(store, each, "--ends" in sys.argv) for each in questions]
        found += [example(store, each, by_ends=True) for each in swapped]
    examples = [each for each in found if each]
    report(examples)
    if "--write" in sys.argv:
        write(fit(examples))


if __name__ == "__main__":
    main()
