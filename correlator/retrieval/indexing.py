"""Build what search needs from chunks, in batches that each commit, so that an interrupted run resumes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from pgvector import HalfVector

from correlator.language.models.embedder import Embedder, Vectors, load_embedder
from correlator.model.budget import Deadline
from correlator.model.hits import Embedded
from correlator.model.scope import Scope
from correlator.retrieval import vectors
from correlator.retrieval.corpus import is_loaded, select_passages
from correlator.retrieval.mentions import mention_keys
from correlator.retrieval.passages import Passage, read_passages
from correlator.retrieval.terms import packed_terms
from correlator.runtime.progress import report
from correlator.store.database import Database
from correlator.store.scope import bump_version, find_collection, lock_collection
from correlator.store.transaction import Transaction, id_array

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like ``map``. It may run the calls in other processes, and yield their results in any order."""

_WORDS_BATCH = 2_000
_VECTORS_BATCH = 32
_WORDS, _EMBEDDING = "Indexing words", "Embedding passages"


def record_words(database: Database, collection_name: str) -> None:
    """Record the terms and mentions of every chunk that lacks them, unless the store is read-only."""
    with database.read() as tx:
        collection = find_collection(tx, collection_name)
        if collection is None or tx.read_only or is_loaded(tx, collection):
            return
        missing = tx.rows(
            "SELECT c.id FROM documents AS d JOIN chunks AS c ON c.document_id = d.id "
            "WHERE d.collection_id = %s AND NOT EXISTS (SELECT FROM chunk_words WHERE chunk_id = c.id)",
            [collection.id],
        )
    for start in range(0, len(missing), _WORDS_BATCH):
        report(_WORDS, 100 * start // len(missing), 100)  # A count would include hidden documents.
        with database.read() as tx:
            batch = read_passages(tx, (row.id for row in missing[start : start + _WORDS_BATCH]))
        words = [
            (packed_terms(p.titled, p.language), mention_keys(p.title, p.text, p.language)) for p in batch
        ]
        with database.write() as tx:
            kept = _unchanged(tx, batch)
            tx.execute(
                "INSERT INTO chunk_words SELECT id, terms, string_to_array(mentions, '|') "
                "FROM unnest(%b::bigint[], %b::bytea[], %b::text[]) AS new (id, terms, mentions) "
                "ORDER BY id ON CONFLICT DO NOTHING",
                [
                    [batch[i].id for i in kept],
                    [words[i][0] for i in kept],
                    ["|".join(words[i][1]) for i in kept],
                ],
            )
    if missing:
        report(_WORDS, 100, 100)


def embed_passages(
    database: Database,
    scope: Scope,
    *,
    also: Mapping[str, Any] | None = None,
    mapper: Mapper = map,
    deadline: Deadline | None = None,
) -> Embedded:
    """Embed the passages in scope that have no vector, or as many as the deadline allows."""
    embedder = load_embedder()
    record_words(database, scope.collection)
    with database.read() as tx:
        selection = select_passages(tx, scope, also)
        collection_id = selection.corpus.collection.id
        vectors.check_model(tx, collection_id, embedder.name)
        missing = selection.corpus.chunk_ids[vectors.unembedded(selection)].tolist()
        index_wanted = deadline is None and vectors.lacks_index(selection)
    done = 0
    try:
        if missing:
            report(_EMBEDDING, 0, len(missing))
        for batch, embedded in mapper(partial(_embedded, embedder), _batches(database, missing, deadline)):
            with database.write() as tx:
                _store_vectors(tx, collection_id, embedder.name, batch, embedded)
            report(_EMBEDDING, done := done + len(batch), len(missing))
    finally:
        if done < len(missing):
            report(_EMBEDDING, done, done)
    if index_wanted:
        report("Building the vector index. This happens once.")
        with database.write() as tx:
            vectors.create_index(tx, collection_id)
    return Embedded(embedder.name, done, selection.size)


def forget_vectors(database: Database, collection_name: str) -> None:
    """Drop a collection's vectors, once the embedder now set has shown that it can make new ones."""
    load_embedder().embed(["test"])
    with database.write() as tx:
        collection = lock_collection(tx, collection_name)
        vectors.drop_vectors(tx, collection.id)
        bump_version(tx, collection)


def _batches(
    database: Database, chunk_ids: Sequence[int], deadline: Deadline | None
) -> Iterator[list[Passage]]:
    size = _VECTORS_BATCH if deadline is None else _VECTORS_BATCH // 4
    for start in range(0, len(chunk_ids), size):
        if deadline and not deadline.remaining:
            return
        with database.read() as tx:
            # Another search may be at the same work.
            still_missing = tx.rows(
                "SELECT id FROM unnest(%s::bigint[]) AS id "
                "WHERE NOT EXISTS (SELECT FROM embeddings WHERE chunk_id = id)",
                [id_array(chunk_ids[start : start + size])],
            )
            batch = read_passages(tx, (row.id for row in still_missing))
        if batch:
            yield batch


def _embedded(embedder: Embedder, batch: list[Passage]) -> tuple[list[Passage], Vectors]:
    return batch, embedder.embed([passage.titled for passage in batch])


def _store_vectors(
    tx: Transaction, collection_id: int, model: str, batch: Sequence[Passage], embedded: Vectors
) -> None:
    dimensions = embedded.shape[1]
    tx.execute(
        "INSERT INTO embedders VALUES (%s, %s, %s) ON CONFLICT DO NOTHING", [collection_id, model, dimensions]
    )
    tx.execute("SELECT FROM embedders WHERE collection_id = %s FOR SHARE", [collection_id])
    if vectors.check_model(tx, collection_id, model, dimensions):
        # Waiting for an index build while holding chunks would keep their writer waiting too.
        tx.execute("LOCK embeddings IN ROW EXCLUSIVE MODE")
        kept = _unchanged(tx, batch)
        tx.execute(
            "INSERT INTO embeddings SELECT id, %s, embedding "
            "FROM unnest(%b::bigint[], %b::halfvec[]) AS new (id, embedding) ORDER BY id ON CONFLICT DO NOTHING",
            [collection_id, [batch[i].id for i in kept], [HalfVector(embedded[i]) for i in kept]],
        )


def _unchanged(tx: Transaction, batch: Sequence[Passage]) -> list[int]:
    """Return the places of the passages that are still as they were read, and hold them until the commit.

    A chunk keeps its id when its document gets another title or language. One that a writer holds is skipped, so
    that a search never waits for ingestion.
    """
    rows = tx.rows(
        "SELECT c.id, c.text, d.fingerprint FROM chunks AS c JOIN documents AS d ON d.id = c.document_id "
        "WHERE c.id = ANY (%s::bigint[]) FOR KEY SHARE OF c SKIP LOCKED",
        [id_array(passage.id for passage in batch)],
    )
    current = set(rows)
    return [place for place, p in enumerate(batch) if (p.id, p.text, p.fingerprint) in current]
