"""What passage search returns."""

import datetime as dt
from dataclasses import dataclass

from correlator.model.values import Value


@dataclass(frozen=True)
class Hit(Value):
    """A passage that was found. The fields after ``category`` are null unless they were asked for."""

    document: str
    relative_path: str
    chunk_id: str
    text: str
    score: float
    page: int | None
    language: str | None
    title: str | None
    date: dt.date | None
    category: str | None
    bm25_score: float | None = None
    vector_score: float | None = None
    fused_score: float | None = None
    rerank_score: float | None = None
    text_before: str | None = None
    text_after: str | None = None


@dataclass(frozen=True)
class DocumentStats(Value):
    """The hits in one document. Its score is that of its best hit."""

    document: str
    relative_path: str
    hits: int
    pages: list[int]
    score: float


@dataclass(frozen=True)
class SearchResult(Value):
    """The passages for one question, best first."""

    question: str
    language: str | None
    """The language that the search was narrowed to."""
    hits: list[Hit]
    stats: list[DocumentStats]
    no_answer: bool
    reason: str | None
    """Why there is no answer."""
    warnings: list[str]


@dataclass(frozen=True)
class Embedded(Value):
    """What ``embed`` did."""

    model: str
    embedded: int
    passages: int
