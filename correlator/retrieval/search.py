"""Passage search: choose documents, retrieve by words and meaning, rerank, or say there is no answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from psycopg.types.json import Jsonb

from correlator.language.words.detection import detect_language
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.model.filters import plain_json
from correlator.model.hits import DocumentStats, Hit, SearchResult
from correlator.model.scope import Scope
from correlator.model.text import clean
from correlator.retrieval import vectors
from correlator.retrieval.candidates import (
    LEAST_POOL,
    Candidate,
    probability,
    question_vector,
    rerank,
    retrieve,
)
from correlator.retrieval.corpus import Selection, select_passages
from correlator.retrieval.indexing import embed_passages, record_words
from correlator.retrieval.params import SearchParams
from correlator.retrieval.passages import read_neighbours
from correlator.store.database import Database

_UNCERTAIN = "The question's language is uncertain"
_ONLY_NEAREST = (
    "Nothing in scope holds a word of the question yet, so the hits are only the nearest passages in meaning. "
    "Rerank (--rerank, rerank_results) to keep those that answer it."
)


def search(
    database: Database,
    scope: Scope,
    question: str,
    params: SearchParams,
    *,
    any_language: bool,
    neighbours: bool,
) -> SearchResult:
    """Search a scope, narrowed by the filters in ``params``."""
    warnings: list[str] = []
    if params.wait and not database.read_only():
        try:
            embed_passages(database, scope, also=params.filters)
        except UnavailableError as error:
            warnings.append(str(error))
    else:
        record_words(database, scope.collection)
    language = detect_language(question)
    with database.read() as tx:
        selection = select_passages(tx, scope, also=params.filters)
        selection, narrowed_to = (
            (selection, None) if any_language else _in_language(selection, language, warnings)
        )
        vector = _vector(selection, question, warnings)
        pool = retrieve(selection, question, language, vector, max(params.max_results, LEAST_POOL))
        if params.rerank:
            pool = rerank(question, language, pool)
        elif pool and not any(each.bm25 for each in pool):
            warnings.append(_ONLY_NEAREST)
        passing = [each for each in pool if not params.rerank or each.score >= params.threshold]
        shown = pool if params.factored else passing[: params.max_results]
        hits = (
            _factored(selection, vector, shown)
            if params.factored
            else [c.passage.hit(c.score) for c in shown]
        )
        if neighbours:
            around = read_neighbours(tx, (each.passage.id for each in shown))
            texts = (around[each.passage.id] for each in shown)
            hits = [
                replace(hit, text_before=a, text_after=b) for hit, (a, b) in zip(hits, texts, strict=True)
            ]
        reason = (
            None
            if passing
            else "No passage in scope is about that place."
            if scope.place is not None and not selection.size
            else _reason(selection, pool, params, filtered=bool(params.filters or scope.filters))
        )
    return SearchResult(question, narrowed_to, hits, _stats(hits), not passing, reason, warnings)


def log_search(
    database: Database,
    scope: Scope,
    result: SearchResult,
    params: Mapping[str, Any] | None,
    reference: object,
) -> None:
    """Keep a search in the table ``searches``. A store that cannot be written to still answers."""
    with suppress(CorrelatorError), database.write() as tx:
        tx.execute("SET LOCAL synchronous_commit = off")
        tx.execute(
            "INSERT INTO searches (collection, user_name, question, search_params, user_query, hits) "
            "VALUES (%s, %s, %s, %s, %s, %s)",
            [
                scope.collection,
                scope.user and scope.user.name,
                result.question,
                Jsonb(plain_json(params or {})),
                None if reference is None else clean(str(reference)),
                len(result.hits),
            ],
        )


def _in_language(
    selection: Selection, language: str | None, warnings: list[str]
) -> tuple[Selection, str | None]:
    if language and language in selection.languages:
        return selection.in_language(language), language
    if selection.size:
        cause = f"No document in scope is in the question's language ({language})"
        warnings.append(f"{cause if language else _UNCERTAIN}, so documents in every language were searched.")
    return selection, None


def _vector(selection: Selection, question: str, warnings: list[str]) -> vectors.Vector | None:
    if missing := len(vectors.unembedded(selection)):
        warnings.append(
            f"{missing:,} of {selection.size:,} passages are not embedded yet, and were searched by their words "
            "alone. Run `correlator embed` to finish."
        )
    try:
        return question_vector(selection, question)
    except UnavailableError as error:
        warnings.append(f"Passages were searched by their words alone. {error}")
        return None


def _factored(selection: Selection, vector: vectors.Vector | None, pool: Sequence[Candidate]) -> list[Hit]:
    cosines: dict[int, float] = {}
    if vector is not None:
        rows, values = vectors.similarities(
            selection, vector, np.array([c.row for c in pool], np.int64), len(pool)
        )
        cosines = {row: round(value, 6) for row, value in zip(rows.tolist(), values, strict=True)}
    return [
        replace(
            each.passage.hit(each.score),
            bm25_score=round(each.bm25, 6),
            vector_score=cosines.get(each.row),
            fused_score=round(each.fused, 6),
            rerank_score=None if each.logit is None else round(probability(each.logit), 6),
        )
        for each in pool
    ]


def _reason(selection: Selection, pool: Sequence[Candidate], params: SearchParams, *, filtered: bool) -> str:
    if pool:
        return (
            f"No passage answers the question: the best of {len(pool)} scored {pool[0].score:.2f}, "
            f"under the threshold of {params.threshold:g}."
        )
    if selection.size:
        return "No passage holds any word of the question."
    if filtered:
        return (
            "No text document in scope matches the filters. Letter case counts, and an empty list matches nothing. "
            "`correlator status` lists the categories."
        )
    return "There are no passages in scope yet. Add texts with `correlator ingest PATH`."


def _stats(hits: Sequence[Hit]) -> list[DocumentStats]:
    by_document: dict[tuple[str, str], list[Hit]] = {}
    for hit in hits:
        by_document.setdefault((hit.document, hit.relative_path), []).append(hit)
    return [
        DocumentStats(
            *place, len(found), sorted({h.page for h in found if h.page is not None}), found[0].score
        )
        for place, found in by_document.items()
    ]
