"""Nearest passages by meaning, from pgvector. A filter never costs hits."""

import math

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector
from psycopg import sql

from correlator.model.errors import CorrelatorError
from correlator.retrieval.bm25 import Rows
from correlator.retrieval.corpus import Selection
from correlator.store.transaction import Transaction, id_array

EXACT_UP_TO = 5_000
"""A selection of at most this many passages is quicker to scan than to pick out of the index."""
_MOST_INDEXED_DIMENSIONS = 4_000
_LEAST_BREADTH, _MOST_BREADTH = 300, 1_000

Vector = NDArray[np.float32]


def check_model(tx: Transaction, collection_id: int, name: str, dimensions: int | None = None) -> bool:
    """Refuse a model other than the one whose vectors are stored. Return whether any is on record."""
    stored = tx.row("SELECT name, dimensions FROM embedders WHERE collection_id = %s", [collection_id])
    if stored and (stored.name != name or dimensions not in (None, stored.dimensions)):
        sizes = (
            (f" ({stored.dimensions} dimensions)", f" ({dimensions})") if stored.name == name else ("", "")
        )
        raise CorrelatorError(
            f"The passages were embedded with {stored.name}{sizes[0]}, but the embedder now set is "
            f"{name}{sizes[1]}. Set the first again, or embed them anew with `correlator embed --rebuild`."
        )
    return stored is not None


def unembedded(selection: Selection) -> Rows:
    """Return the rows in scope that have no vector yet."""
    corpus = selection.corpus
    if len(doubtful := np.flatnonzero(selection.rows & ~corpus.embedded)):
        found = selection.tx.value(
            "SELECT string_agg(int8send(chunk_id), '') FROM embeddings "
            "JOIN unnest(%s::bigint[]) AS wanted (chunk_id) USING (chunk_id)",
            [id_array(corpus.chunk_ids[doubtful].tolist())],
        )
        corpus.embedded[corpus.rows_of(np.frombuffer(found or b"", ">i8"))] = True
    return np.flatnonzero(selection.rows & ~corpus.embedded)


def nearest(selection: Selection, vector: Vector, count: int) -> Rows:
    """Return the rows in scope nearest to a unit vector, nearest first.

    What the index finds depends on every vector in it, hidden ones too, so a user's passages are scanned.
    """
    if (
        selection.size > EXACT_UP_TO
        and not selection.for_user
        and _has_index(selection.tx, selection.corpus.collection.id)
    ):
        # The index knows nothing of scopes, so ask it for enough that a fair share survives the filter.
        share = selection.size / len(selection.rows)
        wanted = count if share == 1 else math.ceil(1.5 * count / share)
        if wanted < selection.size / 4 and len(rows := _from_index(selection, vector, wanted)) >= count:
            return rows[:count]
    rows, _ = similarities(selection, vector, np.flatnonzero(selection.rows), count)
    return rows


def similarities(selection: Selection, vector: Vector, rows: Rows, count: int) -> tuple[Rows, list[float]]:
    """Return the nearest of some rows in scope, with their exact cosines. Ties go to the earlier row."""
    found = selection.tx.rows(
        "SELECT chunk_id, embedding <#> %s::halfvec AS distance FROM unnest(%s::bigint[]) WITH ORDINALITY "
        "AS wanted (chunk_id, place) JOIN embeddings USING (chunk_id) ORDER BY distance, place LIMIT %s",
        [HalfVector(vector), id_array(selection.corpus.chunk_ids[rows].tolist()), count],
    )
    return selection.rows_of(row.chunk_id for row in found), [-row.distance for row in found]


def _from_index(selection: Selection, vector: Vector, count: int) -> Rows:
    breadth = min(max(count, _LEAST_BREADTH), _MOST_BREADTH)
    selection.tx.execute("SELECT set_config('hnsw.ef_search', %s, true)", [str(breadth)])
    selection.tx.execute("SET LOCAL hnsw.iterative_scan = relaxed_order")
    query = sql.SQL(
        "SELECT string_agg(int8send(chunk_id), '' ORDER BY distance) AS ids, count(*) - count(DISTINCT distance) AS ties "
        "FROM (SELECT chunk_id, "
        "embedding::halfvec({size}) <#> %s::halfvec({size}) AS distance FROM embeddings "
        "WHERE collection_id = {collection} ORDER BY distance LIMIT {count}) AS nearest"
    ).format(size=len(vector), collection=selection.corpus.collection.id, count=count)
    found = selection.tx.row(query, [HalfVector(vector)])
    # The index can be caught in a crowd of equal vectors, as of boilerplate, and miss nearer ones. Give none then.
    return selection.rows_of(np.frombuffer(found.ids if found.ids and 4 * found.ties < count else b"", ">i8"))


def lacks_index(selection: Selection) -> bool:
    """Whether the selection is large enough to need an index, and has none."""
    return (
        selection.size > EXACT_UP_TO
        and not selection.for_user
        and not _has_index(selection.tx, selection.corpus.collection.id)
    )


def create_index(tx: Transaction, collection_id: int) -> None:
    """Index a collection's vectors. One build at the end is far quicker than keeping it up meanwhile."""
    size = tx.value("SELECT dimensions FROM embedders WHERE collection_id = %s FOR UPDATE", [collection_id])
    if size and size <= _MOST_INDEXED_DIMENSIONS:
        tx.execute("ANALYZE embeddings")
        # A build that outgrows its memory is many times slower. Parallel workers would need as much
        # shared memory, which containers lack.
        tx.execute("SET LOCAL maintenance_work_mem = '1GB'")
        tx.execute("SET LOCAL max_parallel_maintenance_workers = 0")
        tx.execute(
            sql.SQL(
                "CREATE INDEX IF NOT EXISTS {} ON embeddings "
                "USING hnsw ((embedding::halfvec({})) halfvec_ip_ops) WHERE collection_id = {}"
            ).format(sql.Identifier(_index_name(collection_id)), size, collection_id)
        )


def drop_vectors(tx: Transaction, collection_id: int) -> None:
    """Forget a collection's model, index and vectors."""
    tx.execute("DELETE FROM embedders WHERE collection_id = %s", [collection_id])
    tx.execute(sql.SQL("DROP INDEX IF EXISTS {}").format(sql.Identifier(_index_name(collection_id))))
    tx.execute("DELETE FROM embeddings WHERE collection_id = %s", [collection_id])


def _has_index(tx: Transaction, collection_id: int) -> bool:
    return bool(tx.value("SELECT to_regclass(%s) IS NOT NULL", [_index_name(collection_id)]))


def _index_name(collection_id: int) -> str:
    return f"embeddings_hnsw_{collection_id}"
