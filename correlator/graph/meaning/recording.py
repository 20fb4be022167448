"""Filling the table ``claim_words``. It is done in batches, so a run that stops resumes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from correlator.graph.meaning.claim_texts import Recorded, packed, vectors_for, vectors_in
from correlator.graph.meaning.text_vectors import Codes, TextVectors
from correlator.graph.meaning.vectors import WordVectors, if_writable
from correlator.graph.meaning.words import Word
from correlator.language.models.embedder import load_name_embedder
from correlator.model.budget import Deadline
from correlator.runtime.progress import report
from correlator.store.database import Database
from correlator.store.scope import find_collection
from correlator.store.transaction import Transaction, id_array

Item = TypeVar("Item")

_CLAIMS_A_BATCH, _WORDS_A_BATCH = 400, 200
_READING, _EMBEDDING = "Embedding claims", "Embedding their words"
# xmin changes whenever the document's row is written, as it is when its claims change.
_STAMP = "hashtextextended(d.xmin::text || d.fingerprint, d.claim_count)"
_TEXTS = f"""
    documents AS d LEFT JOIN claim_words AS w ON w.document_id = d.id AND w.stamp = {_STAMP} AND w.model = %s
    WHERE d.collection_id = %s AND d.kind = 'text' AND d.claim_count > 0"""
_CLAIMS = f"""
    SELECT d.id AS document_id, {_STAMP} AS stamp, d.language, d.title, d.name, c.id,
           s.name AS source, t.name AS target, c.quote, k.text AS passage
    FROM documents AS d JOIN claims AS c ON c.document_id = d.id
    JOIN descriptions AS s ON s.document_id = d.id AND s.key_id = c.source_key
    JOIN descriptions AS t ON t.document_id = d.id AND t.key_id = c.target_key
    LEFT JOIN chunks AS k ON k.id = c.chunk_id
    WHERE d.id = ANY(%s::bigint[]) ORDER BY d.id, c.id"""
_FORMER = "SELECT text_ids, vectors FROM claim_words WHERE document_id = ANY(%s::bigint[])"
_COLUMNS = Recorded._fields[:-1]
# A document that a writer holds is skipped, so that a question never waits for ingestion.
_KEEP = f"""
    INSERT INTO claim_words (document_id, {", ".join(_COLUMNS)})
    SELECT id, {", ".join(["%b"] * len(_COLUMNS))} FROM documents WHERE id = %b FOR KEY SHARE SKIP LOCKED
    ON CONFLICT (document_id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _COLUMNS)}"""


class _Batch(NamedTuple):
    """Some documents' claims, and the vectors that those documents had before they were last written."""

    claims: list[Any]
    """Plain values, which can be sent to a worker."""
    known: dict[int, Codes]

    def rows(self, vectors: TextVectors) -> list[Recorded]:
        found = vectors_for(self.claims, vectors, self.known)
        documents = groupby(self.claims, attrgetter("document_id"))
        return [packed(list(own), vectors.model, found) for _, own in documents]


def record_claim_words(
    database: Database, collection_name: str, mapper: Callable[..., Iterable[list[Recorded]]] = map
) -> bool:
    """Record the words and vectors of every text that lacks them, and return whether there is any. Each batch commits.

    ``mapper`` stands in for ``map``, so that other machines can do the work.
    """
    vectors = TextVectors()
    with database.read() as tx:
        collection = find_collection(tx, collection_name)
        if collection is None or tx.read_only:
            return False
        waiting = _unrecorded(tx, collection.id, vectors.model)

    def batch(ids: Sequence[int]) -> _Batch:
        with database.read() as tx:
            return _read(tx, ids)

    for rows in mapper(partial(_Batch.rows, vectors=vectors), map(batch, _reported(_READING, waiting))):
        with database.write() as tx:
            _keep(tx, rows)
    with database.read() as tx:
        lists = tx.rows(
            f"SELECT w.words FROM {_TEXTS} AND w.words IS NOT NULL", [vectors.model, collection.id]
        )
        missing = WordVectors(tx).missing(_lemmas([row.words for row in lists])) if lists else []
    for words in _word_batches(missing):
        with database.write() as tx:
            WordVectors(tx).make(words)
    return bool(lists)


def load_models() -> None:
    """Load the two models by which a question is matched, and fetch them if need be."""
    TextVectors().codes(["word"])
    load_name_embedder().embed(["word"])


def read_claim_words(tx: Transaction, collection_id: int, deadline: Deadline) -> list[Recorded]:
    """Return the rows of all a collection's texts. What is missing is made now, and kept even if time runs out."""
    vectors, columns = TextVectors(), ", ".join("w." + name for name in Recorded._fields)
    query = f"SELECT {columns} FROM {_TEXTS} AND w.words IS NOT NULL".encode()
    found = list(
        map(Recorded._make, tx.connection.execute(query, [vectors.model, collection_id], binary=True))
    )
    known = {each.document_id for each in found}
    for ids in _reported(_READING, _unrecorded(tx, collection_id, vectors.model)):
        deadline.check()
        rows = _read(tx, [id_ for id_ in ids if id_ not in known]).rows(vectors)
        _keep(tx, rows)
        found += rows
    return found


def embed_missing(vectors: WordVectors, lemmas: Sequence[str], deadline: Deadline) -> None:
    """Make the vectors that some words lack, for as long as the deadline allows."""
    for words in _word_batches(vectors.missing(lemmas)):
        deadline.check()
        vectors.make(words)


def _lemmas(lists: Sequence[str]) -> list[str]:
    words = {Word._make(each.split(":")) for each in set(" ".join(lists).split())}
    return [word.lemma for word in words if word.has_vector]


def _unrecorded(tx: Transaction, collection_id: int, model: str) -> list[list[int]]:
    """Return the documents that have no row, in batches."""
    query = f"SELECT d.id, d.claim_count FROM {_TEXTS} AND w.stamp IS NULL ORDER BY 1"
    batches: list[list[int]] = []
    room = 0
    for id_, claims in tx.rows(query, [model, collection_id]):
        if room <= 0:
            batches.append([])
            room = _CLAIMS_A_BATCH
        batches[-1].append(id_)
        room -= claims
    return batches


def _word_batches(words: Sequence[str]) -> Iterator[Sequence[str]]:
    starts = range(0, len(words), _WORDS_A_BATCH)
    return _reported(_EMBEDDING, [words[start : start + _WORDS_A_BATCH] for start in starts])


def _reported(task: str, batches: Sequence[Item]) -> Iterator[Item]:
    """Progress is in percent, since a count would include hidden documents."""
    if len(batches) <= 1:
        yield from batches
        return
    try:
        for done, batch in enumerate(batches):
            report(task, 100 * done // len(batches), 100)
            yield batch
    finally:
        report(task, 100, 100)


def _read(tx: Transaction, document_ids: Sequence[int]) -> _Batch:
    known: dict[int, Codes] = {}
    for row in tx.rows(_FORMER, [id_array(document_ids)]):
        ids, codes = vectors_in(*row)
        known |= zip(ids.tolist(), codes, strict=True)
    return _Batch(
        [SimpleNamespace(**row._asdict()) for row in tx.rows(_CLAIMS, [id_array(document_ids)])], known
    )


def _keep(tx: Transaction, rows: Sequence[Recorded]) -> None:
    with if_writable(tx), tx.connection.cursor() as cursor:
        cursor.executemany(_KEEP, rows)
