"""The work on one question: its budget, its trace, and the models that it can still use."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TypeVar

from correlator.graph.walkers.engines import Engines
from correlator.language.models.embedder import load_embedder
from correlator.language.models.reranker import Reranker, load_reranker
from correlator.language.words.languages import language_of
from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError
from correlator.model.findings import Path
from correlator.model.packs import Budget, Constraints, Step
from correlator.model.scope import Scope
from correlator.pattern.interpret import LlmReading
from correlator.planner.evidence import Found
from correlator.planner.timeout import with_timeout
from correlator.retrieval import vectors
from correlator.retrieval.bm25 import Scores, rarity
from correlator.retrieval.candidates import Candidate, rescored, retrieve
from correlator.retrieval.corpus import Selection
from correlator.retrieval.terms import question_terms, stems, term

T = TypeVar("T")

_BATCH = 8
_RESERVE = 2.0
"""Seconds kept back from the models, in which words alone can still find and quote evidence."""
_EVEN_COVERAGE, _COVERAGE_SLOPE = 0.5, 12


@dataclass
class Record:
    """What the pack will say about how it was made."""

    trace: list[Step] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    document_ids: set[int] = field(default_factory=set)
    """Every document that was read."""
    passages_read: int = 0

    def note(self, action: str, detail: str) -> None:
        self.trace.append(Step(action, detail))

    def drop(self, what: str) -> None:
        """Say once what was left undone. It makes the pack degraded."""
        if what not in self.dropped:
            self.dropped.append(what)
            self.note("degrade", what)


@dataclass
class Inquiry:
    """The state of one `ask`: its question, the passages that it may search, and what has been computed."""

    selection: Selection
    provable: Selection
    """The selection before it was narrowed to one language. A path's proof may be in any."""
    engines: Engines
    engine: str | None
    scope: Scope
    constraints: Constraints
    question: str
    language: str | None
    influence: bool
    top: int
    budget: Budget
    deadline: Deadline
    record: Record
    by_llm: LlmReading | None = None
    paths: list[Path] = field(default_factory=list)
    _lost: set[str] = field(default_factory=set)
    _logits: dict[str, float] = field(default_factory=dict)

    @property
    def passages_left(self) -> int:
        return self.budget.passages - self.record.passages_read

    @property
    def hurried(self) -> bool:
        """Whether to give up extra hops and steps: a model is down, or most of the time is spent."""
        return bool(self._lost) or self.deadline.remaining < self.budget.seconds / 4

    @property
    def reranker(self) -> Reranker | None:
        """The model that judges passages, or None once it is lost."""
        return None if "reranker" in self._lost else load_reranker([self.language, *self.selection.languages])

    @property
    def best_logit(self) -> float:
        """The highest log-odds of any text that was read for this question."""
        return max(self._logits.values(), default=-math.inf)

    def about(self, question: str) -> "Inquiry":
        """Return an inquiry into another question, under the same budget and record."""
        return replace(self, question=question, _logits={})

    @cached_property
    def word_scores(self) -> Scores:
        """The BM25 of each row for the question."""
        return self.selection.corpus.postings.scores(self._terms(self.question), self.selection.rows)[0]

    def candidates(self, query: str, count: int) -> list[Candidate]:
        """Return passages by words and meaning, or by words alone when the embedder is lost."""
        if count < 1 or not self.selection.size:
            return []
        vector = None
        if "embedder" not in self._lost and len(vectors.unembedded(self.selection)) < self.selection.size:
            embedder = load_embedder()
            vector = self._in_time(
                "embedder", "Search by meaning", lambda: embedder.embed([query], questions=True)[0]
            )
            if vector is not None:
                vectors.check_model(
                    self.selection.tx, self.selection.corpus.collection.id, embedder.name, len(vector)
                )
        return retrieve(self.selection, query, self.language, vector, count)

    def judged(self, candidates: Sequence[Candidate]) -> list[Found]:
        """Score as many of the candidates against the question as the budget allows, best first."""
        logits = self.read([(each.passage.document_id, each.passage.titled) for each in candidates])
        scored = rescored(self.question, candidates[: len(logits)], logits)
        return [Found(each.row, each.passage, each.score) for each in scored]

    def read(self, texts: Sequence[tuple[int, str]]) -> list[float]:
        """Return the log-odds for the first texts that the budget covers, each given with its document."""
        taken: list[str] = []
        for document_id, text in texts:
            if text not in self._logits and text not in taken:
                if self.passages_left < 1:
                    break
                self.record.passages_read += 1
            self.record.document_ids.add(document_id)
            taken.append(text)
        return self.logits(taken)

    def logits(self, texts: Sequence[str]) -> list[float]:
        """Return the log-odds that each text answers the question, by the reranker while it can be had."""
        unread = [text for text in dict.fromkeys(texts) if text not in self._logits]
        for start in range(0, len(unread), _BATCH):
            batch, logits = unread[start : start + _BATCH], None
            if reranker := self.reranker:
                logits = self._in_time(
                    "reranker", "Reranking", partial(reranker.logits, self.question, batch)
                )
            values = map(self._by_words, batch) if logits is None else logits.tolist()
            self._logits.update(zip(batch, values, strict=True))
        return [self._logits[text] for text in texts]

    def coverage(self, text: str) -> float:
        """Return the share of the question's words that a text holds, the rare ones counting most."""
        total = sum(weight for _, weight in self._weights)
        return sum(self.words_held(text)) / total if total else 0.0

    def words_held(self, text: str) -> list[float]:
        """Return the rarity of each of the question's words that a text holds."""
        held = {term(each) for language in self._analyses for each in stems(text, language)}
        return [weight for terms, weight in self._weights if terms & held]

    @cached_property
    def _analyses(self) -> set[str]:
        return {language_of(each).code for each in self.selection.languages}

    @cached_property
    def _weights(self) -> list[tuple[set[int], float]]:
        postings, selection = self.selection.corpus.postings, self.selection
        counts = [(terms, postings.count(terms, selection.rows)) for terms in self._terms(self.question)]
        # In a selection of a few passages, a word that none holds would outweigh all the others.
        return [(terms, rarity(max(count, 1), selection.size + 10)) for terms, count in counts]

    def _terms(self, query: str) -> list[set[int]]:
        return question_terms(query, self.language, self.selection.languages)

    def _by_words(self, text: str) -> float:
        return _COVERAGE_SLOPE * (self.coverage(text) - _EVEN_COVERAGE)

    def _in_time(self, model: str, task: str, work: Callable[[], T]) -> T | None:
        """Run a model, or lose it for this question. It may first have to load, or even be fetched."""
        try:
            return with_timeout(work, self.deadline.remaining - min(self.budget.seconds / 4, _RESERVE))
        except UnavailableError as error:
            self._lost.add(model)
            self.record.drop(f"{task} was dropped, and words were matched instead. {error}")
            return None
