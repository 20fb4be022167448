"""Stories: one to three claims that lead from one end of a question to the other, with a fitted score."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from correlator.graph.arrays import Floats, Ints
from correlator.graph.meaning.fit import EndFit, Fitted
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.joints import joint_signals
from correlator.graph.meaning.phrase_fit import share
from correlator.graph.meaning.told import Told
from correlator.graph.meaning.vectors import unit
from correlator.graph.meaning.weights import Signals, weighed

_COMPARED, _SPREAD, _NO_ANSWER = 80, 1.5, -1


@dataclass(frozen=True)
class Stories:
    """Candidates, in no order."""

    rows: Ints
    """Each story's claims, filled up with -1."""
    ends: tuple[Fitted, Fitted]
    signals: Signals
    """Those of a story's joints, summed, those of its claims, averaged, and those of the whole."""
    holds: Scores
    """The chance that all of a story's joints hold."""
    wordings: Ints
    """As ``rows``, but equal for claims of one sentence."""
    links: Ints
    """As ``rows``, but equal for claims of one link."""

    def scores(self) -> Floats:
        """Return the log-odds that each story answers the question."""
        scores = weighed("story", self.signals).astype(np.float64)
        for end in self.ends:
            scores += (
                -np.logaddexp(0, -weighed("end", end.signals))
                if end.signals
                else np.log(end.match.clip(1e-6))
            )
        return scores.round(4)

    def trust_signals(self, scores: Floats) -> Signals:
        """Return what tells whether an analyst would accept a story as the answer."""
        matches = np.log(np.sort([end.match for end in self.ends], axis=0).clip(0.01))
        return {
            "weaker_end": matches[0],
            "stronger_end": matches[1],
            **{
                name: np.min([end.signals.get(name, end.match) for end in self.ends], axis=0)
                for name in ("head", "name_filled", "passage_weakest", "sentence_cosine")
            },
            "replaced": np.max([end.signals.get("replaced", 0 * end.match) for end in self.ends], axis=0),
            "score": scores.clip(-8, 4),
            "backed": self._backed(scores),
            **{
                name: self.signals[name]
                for name in ("joints", "holds", "confidence", "hedged", "one_document")
            },
        }

    def _backed(self, scores: Floats) -> Floats:
        """Return the share of each story that the answer is expected to hold, whichever story it is.

        One link told in many sentences is not many rivals.
        """
        best, backed = np.argsort(-scores, kind="stable")[:_COMPARED], np.zeros(len(scores))
        own, filled = np.array([self.wordings[best], self.links[best]]), self.rows[best] >= 0
        equal = (own[:, :, None, :, None] == own[:, None, :, None, :]).any(axis=0) & filled[None, :, None, :]
        within = (equal.any(axis=3) & filled[:, None]).sum(axis=2) / filled.sum(axis=1)[:, None]
        odds = np.exp(scores[best] / _SPREAD)
        backed[best] = within @ odds / (odds.sum() + np.exp(_NO_ANSWER / _SPREAD))
        return backed.round(3)


def stories_of(source: EndFit, target: EndFit, rows: Ints) -> Stories:
    """Return what is known of some candidates."""
    told, lengths = source.told, (rows >= 0).sum(axis=1)
    signals = {
        name: (values * (rows >= 0)).sum(axis=1) / lengths for name, values in _of_claims(told, rows).items()
    }
    signals |= {"joints": lengths - 1.0, **_of_the_whole((source, target), rows)}
    holds = np.ones(len(rows), np.float32)
    for first, second in pairwise(rows.T):
        at = np.flatnonzero(second >= 0)
        own = joint_signals(told, first[at], second[at])
        holds[at] *= own["holds"]
        own["holds"] = np.log(own["holds"].clip(1e-3))
        for name, values in own.items():
            signals.setdefault(name, np.zeros(len(rows)))[at] += values
    ends = source.fitted(rows[:, 0]), target.fitted(rows[np.arange(len(rows)), lengths - 1])
    return Stories(rows, ends, signals, holds, told.claims.wording[rows], told.link[rows])


def usual_bridges(told: Told, rows: Ints, scores: Floats) -> Floats:
    """Return how far each of the best chains shares its middle with the others, from 0 to 1.

    A bridge that many fitting sentences name is likelier to be the real one than one that a stray sentence gives.
    """
    best = np.argsort(-scores, kind="stable")[:_COMPARED]
    chains, usual = best[rows[best, 1] >= 0], np.zeros(len(rows))
    if len(chains):
        first, last = rows[chains, 0], rows[chains, (rows[chains] >= 0).sum(axis=1) - 1]
        vectors, (causes, effects) = told.index.text_vectors, told.name_rows
        middles = unit(vectors[effects[first]] + vectors[causes[last]])
        shares = np.exp((scores[chains] - scores[chains].max()) / _SPREAD)
        usual[chains] = (middles @ middles.T).clip(0) ** 2 @ shares / shares.sum()
    return usual.round(3)


def _of_claims(told: Told, rows: Ints) -> dict[str, Floats]:
    return {
        "confidence": told.claims.confidence[rows],
        "hedged": 1.0 * told.hedged[rows],
        "signed": 1.0 * (told.claims.sign[rows] != 0),
        "repeats": np.log(told.repeats[rows]) / 3,
        "length": told.index.lengths[told.sentence[rows]].clip(max=40) / 40,
    }


def _of_the_whole(fits: Sequence[EndFit], rows: Ints) -> dict[str, Floats]:
    """Return how much of both ends a story speaks of anywhere. That survives a question cut in the wrong place."""
    rows = np.where(rows >= 0, rows, rows[:, :1])
    sentences, passages, cosines = np.zeros((3, len(rows)))
    for phrases in filter(None, (fit.phrases for fit in fits)):
        sentences += np.max(
            [share(p.asked.weights, p.sentence[:, rows].max(axis=2)) for p in phrases], axis=0
        )
        passages += np.max([share(p.asked.weights, p.passage[:, rows].max(axis=2)) for p in phrases], axis=0)
        cosines += np.max([p.sentence_cosine[rows].mean(axis=1) for p in phrases], axis=0)
    return {"in_sentences": sentences, "in_passages": passages, "mean_cosine": cosines}
