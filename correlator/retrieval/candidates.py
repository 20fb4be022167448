"""The pool of candidates for a question: words and meaning fused by rank, and then reranked.

The models and BM25 read a passage with its document's title. The pool has as many passages as hits were asked
for, and at least 30. If the question names a version, a passage that names only other versions keeps a tenth
of its score.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from correlator.language.models.embedder import load_embedder
from correlator.language.models.reranker import load_reranker
from correlator.retrieval import vectors
from correlator.retrieval.bm25 import Rows, Scores, best_rows
from correlator.retrieval.corpus import Selection
from correlator.retrieval.passages import Passage
from correlator.retrieval.terms import question_terms
from correlator.retrieval.versions import asked_versions, is_other_version

LEAST_POOL, MOST_POOL = 30, 100
THRESHOLD = 0.4

_RANK_OFFSET = 5
_PASSAGE_WEIGHT, _SECTION_WEIGHT, _VECTOR_WEIGHT = 0.25, 0.25, 0.5
_AGREEMENT_WEIGHT, _AGREEMENT_NEUTRAL = 3.0, 0.7
_OTHER_VERSION = 0.1


@dataclass(frozen=True)
class Candidate:
    """A passage with its score from 0 to 1, and what the score was made of."""

    row: int
    passage: Passage
    score: float
    fused: float = 0.0
    bm25: float = 0.0
    logit: float | None = None


def question_vector(selection: Selection, question: str) -> vectors.Vector | None:
    """Embed a question, unless there is nothing to compare it with."""
    embedder, collection_id = load_embedder(), selection.corpus.collection.id
    vectors.check_model(selection.tx, collection_id, embedder.name)
    if len(vectors.unembedded(selection)) == selection.size:
        return None
    vector: vectors.Vector = embedder.embed([question], questions=True)[0]
    vectors.check_model(selection.tx, collection_id, embedder.name, len(vector))
    return vector


def retrieve(
    selection: Selection, question: str, language: str | None, vector: vectors.Vector | None, count: int
) -> list[Candidate]:
    """Return the best passages by reciprocal rank: ``sum(weight * (5 + 1) / (5 + rank))``, at most 1.

    The three rankings are the passage's BM25, the BM25 of its section, and the cosine of its vector.
    """
    depth = max(count, MOST_POOL)
    terms = question_terms(question, language, selection.languages)
    by_passage, by_section = selection.corpus.postings.scores(terms, selection.rows)
    worded = best_rows(by_passage, depth)
    near = worded[:0] if vector is None else vectors.nearest(selection, vector, depth)
    pooled = np.union1d(worded, near)
    pooled = pooled[by_section[pooled] > 0]

    fused = np.zeros(len(selection.rows))
    fused[worded] += _PASSAGE_WEIGHT * _reciprocal(_places(by_passage[worded]))
    fused[pooled] += _SECTION_WEIGHT * _reciprocal(_places(by_section[pooled]))
    fused[near] += _VECTOR_WEIGHT * _reciprocal(np.arange(len(near)))
    if vector is None:
        fused /= 1 - _VECTOR_WEIGHT
    rows = best_rows(fused, count).tolist()
    found = [
        Candidate(row, passage, float(fused[row]), float(fused[row]), float(by_passage[row]))
        for row, passage in zip(rows, selection.passages(rows), strict=True)
    ]
    return _ranked(question, found)


def rerank(question: str, language: str | None, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Score candidates with the cross-encoder that suits their language."""
    if not candidates:
        return []
    reranker = load_reranker([language, *(each.passage.language for each in candidates)])
    logits = reranker.logits(question, [each.passage.titled for each in candidates])
    return rescored(question, candidates, logits.tolist())


def rescored(question: str, candidates: Sequence[Candidate], logits: Sequence[float]) -> list[Candidate]:
    """Score candidates as ``sigmoid(logit + 3 ln(fused / 0.7))``, best first.

    The cross-encoder decides, but it was trained on web questions. Far from those, the agreement of words
    and meaning corrects it.
    """
    scored = [
        replace(each, logit=logit, score=probability(logit + _agreement(each.fused)))
        for each, logit in zip(candidates, logits, strict=True)
    ]
    return _ranked(question, scored)


def probability(logit: float) -> float:
    """Return log-odds as a number from 0 to 1."""
    return 1 / (1 + math.exp(-max(logit, -50)))


def _agreement(fused: float) -> float:
    return _AGREEMENT_WEIGHT * math.log(max(fused, 0.1) / _AGREEMENT_NEUTRAL)


def _ranked(question: str, candidates: Sequence[Candidate]) -> list[Candidate]:
    asked = asked_versions(question)
    checked = [
        replace(each, score=each.score * _OTHER_VERSION)
        if is_other_version(each.passage.titled, asked)
        else each
        for each in candidates
    ]
    return sorted(checked, key=lambda each: (-each.score, each.row))


def _places(scores: Scores) -> Rows:
    """Return each score's place from 0. Equal scores share one, so copies do not push the rest down."""
    return np.unique(-scores, return_inverse=True)[1]


def _reciprocal(places: Rows) -> Scores:
    return (_RANK_OFFSET + 1) / (_RANK_OFFSET + 1 + places)
