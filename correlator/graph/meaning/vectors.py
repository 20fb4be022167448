"""The vectors of single words. A corpus has far fewer words than sentences, so these cost little to make."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import psycopg
from numpy.typing import NDArray
from pgvector import Vector

from correlator.graph.arrays import places_in
from correlator.language.models.embedder import Embedder, Vectors, load_name_embedder
from correlator.model.ids import make_id
from correlator.store.transaction import Transaction, id_array

LENGTH = 127
"""Vectors are rounded to whole numbers at this length, so that their products are exact in any order."""

# What all words of a language have in common is taken from these, and not from a corpus: a small one has
# no typical word, and a hidden document must not move a vector.
TYPICAL_WORDS = (
    """price weather government school river factory disease loan family war road contract growth harvest law
    machine village report risk metal holiday engineer court ship music forest salary election medicine oil
    quickly several recent difficult northern public increase explain remain building month quality customer
    animal software border pressure committee""",
    """sprawa zakres pogoda szkoła rzeka choroba kredyt rodzina droga umowa ustawa maszyna wieś ryzyko sąd muzyka
    las wybory szybko kilka trudny północny publiczny zwiększyć wyjaśnić pozostawać budynek miesiąc jakość klient
    zwierzę granica komisja podobny działanie wskazać""",
)
ANCHORS = " ".join(TYPICAL_WORDS).split()
_REMEMBERED = 20_000
_STORED = """SELECT string_agg(int8send(id) || vector_send(embedding), '') AS packed, max(vector_dims(embedding)) AS size
             FROM name_vectors WHERE id = ANY(%s::bigint[])"""
_MISSING = (
    "SELECT unnest(%(ids)s::bigint[]) EXCEPT SELECT id FROM name_vectors WHERE id = ANY(%(ids)s::bigint[])"
)
_KEEP = """INSERT INTO name_vectors SELECT * FROM unnest(%s::bigint[], %b::vector[]) AS new (id, embedding)
           ORDER BY id ON CONFLICT DO NOTHING"""

_recent: dict[tuple[str, str], Vectors] = {}


class WordVectors:
    """Reads the store's vectors, and makes those that it lacks. The model is loaded only then."""

    def __init__(self, tx: Transaction) -> None:
        self._tx, self._embedder = tx, load_name_embedder()
        self.model = self._embedder.name

    def missing(self, words: Sequence[str]) -> list[str]:
        """Return the words that have no stored vector, in order."""
        ids = {make_id(self.model, word): word for word in (*ANCHORS, *words)}
        return sorted(ids[id_] for (id_,) in self._tx.rows(_MISSING, {"ids": id_array(ids)}))

    def make(self, words: Sequence[str]) -> None:
        """Embed words, and keep them if the store can be written to."""
        vectors = [Vector(each) for each in embedded(self._embedder, words)]
        with if_writable(self._tx):
            self._tx.execute(_KEEP, (id_array(make_id(self.model, word) for word in words), vectors))

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return centred vectors of the length ``LENGTH``. A word that is not stored is embedded, and not kept."""
        wanted = [*ANCHORS, *words]
        ids = np.array([make_id(self.model, word) for word in wanted], np.int64)
        cursor = self._tx.connection.execute(_STORED.encode(), [id_array(ids.tolist())], binary=True)
        packed, size = cursor.fetchone() or (None, None)
        stored = np.frombuffer(
            packed or b"", [("id", ">i8"), ("head", "V4"), ("vector", ">f4", (size or 1,))]
        )
        at = places_in(stored["id"].astype(np.int64), ids)
        new = embedded(self._embedder, [wanted[row] for row in np.flatnonzero(at < 0)])
        vectors = np.empty((len(ids), size or len(new[0])), np.float32)
        vectors[at >= 0] = stored["vector"][at[at >= 0]]
        if new:
            vectors[at < 0] = new
        return centred(vectors)


def centred(vectors: Vectors) -> Vectors:
    """Return the vectors that follow those of ``ANCHORS``, without what these have in common."""
    *typical, own = np.split(vectors, np.cumsum([len(each.split()) for each in TYPICAL_WORDS]))
    common = np.array([each.mean(axis=0) for each in typical])
    return np.rint(unit(without_common(own, common)) * LENGTH)


def without_common(vectors: Vectors, common: Vectors) -> Vectors:
    """Take some directions out of vectors, each by itself, so that none depends on the others."""
    for direction in np.linalg.qr(common.T)[0].T:
        vectors = vectors - (vectors * direction).sum(axis=1, keepdims=True) * direction
    return vectors


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return vectors at length 1. One of no length stays so."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


@contextmanager
def if_writable(tx: Transaction) -> Iterator[None]:
    """Let a write fail where the answer does not depend on it: on a standby, or in a race with another."""
    try:
        with tx.connection.transaction():
            yield
    except (
        psycopg.errors.ReadOnlySqlTransaction,
        psycopg.errors.InsufficientPrivilege,
        psycopg.errors.SerializationFailure,
        psycopg.errors.DeadlockDetected,
    ):
        pass


def embedded(embedder: Embedder, words: Sequence[str]) -> list[Vectors]:
    """Return a vector for each word or text. Recent ones are not made again."""
    known = {word: _recent.get((embedder.name, word)) for word in words}
    new = [word for word, vector in known.items() if vector is None]
    found = {word: vector for word, vector in known.items() if vector is not None}
    if new:
        found |= zip(new, embedder.embed(new), strict=True)
        if len(_recent) > _REMEMBERED:
            _recent.clear()
        _recent.update({(embedder.name, word): found[word] for word in new})
    return [found[word] for word in words]
