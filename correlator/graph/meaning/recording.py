"""The table ``claim_words``: each text's claims as words. It is filled in batches, so a run that stops resumes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from correlator.graph.meaning.vectors import WordVectors, if_writable
from correlator.graph.meaning.words import Word, words_of
from correlator.model.budget import Deadline
from correlator.runtime.progress import report
from correlator.store.database import Database
from correlator.store.scope import find_collection
from correlator.store.transaction import Transaction, id_array

PARTS = ("source", "target", "sentence", "passage", "title")
"""The texts of a claim."""
CLAIM = np.dtype([("id", "<i8"), ("texts", "<i4", (len(PARTS),))])
NUMBER = np.dtype("<i4")

_DOCUMENTS_A_BATCH, _WORDS_A_BATCH = 100, 200
_READING, _EMBEDDING = "Indexing claims", "Embedding their words"
_EXTENSION = re.compile(r"\.\w+$")
# xmin changes whenever the document's row is written, as it is when its claims change.
_STAMP = "hashtextextended(d.xmin::text || d.fingerprint, d.claim_count)"
_TEXTS = f"""documents AS d LEFT JOIN claim_words AS w ON w.document_id = d.id AND w.stamp = {_STAMP}
             WHERE d.collection_id = %s AND d.kind = 'text' AND d.claim_count > 0"""
_CLAIMS = f"""
    SELECT d.id AS document_id, {_STAMP} AS stamp, d.language, d.title, d.name, c.id,
           s.name AS source, t.name AS target, c.quote, k.text AS passage
    FROM documents AS d JOIN claims AS c ON c.document_id = d.id
    JOIN descriptions AS s ON s.document_id = d.id AND s.key_id = c.source_key
    JOIN descriptions AS t ON t.document_id = d.id AND t.key_id = c.target_key
    LEFT JOIN chunks AS k ON k.id = c.chunk_id
    WHERE d.id = ANY(%s::bigint[]) ORDER BY d.id"""
# A document that a writer holds is skipped, so that a question never waits for ingestion.
_KEEP = """
    INSERT INTO claim_words SELECT id, %b, %b, %b, %b, %b, %b FROM documents WHERE id = %b FOR KEY SHARE SKIP LOCKED
    ON CONFLICT (document_id) DO UPDATE SET (stamp, language, words, lengths, tokens, claims) =
        (excluded.stamp, excluded.language, excluded.words, excluded.lengths, excluded.tokens, excluded.claims)"""


class Recorded(NamedTuple):
    """One document's row."""

    stamp: int
    language: str | None
    words: str
    """Its distinct words as ``lemma:stem``, with spaces between."""
    lengths: bytes
    """How many words each of its texts has."""
    tokens: bytes
    """The texts, one after another, as positions in ``words``."""
    claims: bytes
    """``CLAIM`` records, which name texts by position."""
    document_id: int


def record_claim_words(database: Database, collection_name: str) -> None:
    """Record the words of every text that lacks them, and embed the new ones. Each batch commits."""
    with database.read() as tx:
        collection = find_collection(tx, collection_name)
        if collection is None or tx.read_only:
            return
        waiting = _unrecorded(tx, collection.id)
    for ids in _batches(_READING, waiting, _DOCUMENTS_A_BATCH):
        with database.write() as tx:
            _record(tx, ids)
    with database.read() as tx:
        rows = tx.rows(f"SELECT w.words FROM {_TEXTS} AND w.words IS NOT NULL", [collection.id])
        missing = WordVectors(tx).missing(_lemmas([row.words for row in rows])) if rows else []
    for words in _batches(_EMBEDDING, missing, _WORDS_A_BATCH):
        with database.write() as tx:
            WordVectors(tx).make(words)


def read_claim_words(tx: Transaction, collection_id: int, deadline: Deadline) -> list[Recorded]:
    """Return the rows of all a collection's texts. What is missing is made now, and kept even if time runs out."""
    query = (
        f"SELECT {', '.join('w.' + name for name in Recorded._fields)} FROM {_TEXTS} AND w.words IS NOT NULL"
    )
    found = list(map(Recorded._make, tx.connection.execute(query.encode(), [collection_id], binary=True)))
    known = {each.document_id for each in found}
    waiting = [id_ for id_ in _unrecorded(tx, collection_id) if id_ not in known]
    for ids in _batches(_READING, waiting, _DOCUMENTS_A_BATCH):
        deadline.check()
        found += _record(tx, ids)
    return found


def embed_missing(vectors: WordVectors, lemmas: Sequence[str], deadline: Deadline) -> None:
    """Make the vectors that some words lack, for as long as the deadline allows."""
    for words in _batches(_EMBEDDING, vectors.missing(lemmas), _WORDS_A_BATCH):
        deadline.check()
        vectors.make(words)


def _lemmas(lists: Sequence[str]) -> list[str]:
    words = {Word._make(each.split(":")) for each in set(" ".join(lists).split())}
    return [word.lemma for word in words if word.has_vector]


def _unrecorded(tx: Transaction, collection_id: int) -> list[int]:
    return [
        row.id
        for row in tx.rows(f"SELECT d.id FROM {_TEXTS} AND w.stamp IS NULL ORDER BY 1", [collection_id])
    ]


def _batches(task: str, items: Sequence[Any], size: int) -> Iterator[Sequence[Any]]:
    """Progress is in percent, since a count would include hidden documents."""
    if len(items) <= size:
        yield from [items] if items else []
        return
    try:
        for start in range(0, len(items), size):
            report(task, 100 * start // len(items), 100)
            yield items[start : start + size]
    finally:
        report(task, 100, 100)


def _record(tx: Transaction, document_ids: Sequence[int]) -> list[Recorded]:
    claims = tx.rows(_CLAIMS, [id_array(document_ids)])
    rows = [_packed(list(own)) for _, own in groupby(claims, attrgetter("document_id"))]
    with if_writable(tx), tx.connection.cursor() as cursor:
        cursor.executemany(_KEEP, rows)
    return rows


def _packed(claims: Sequence[Any]) -> Recorded:
    document = claims[0]
    title = (document.title or _EXTENSION.sub("", document.name).replace("_", " "))[:300]
    texts: dict[str, int] = {}

    def numbered(*own: str | None) -> list[int]:
        return [texts.setdefault(text or "", len(texts)) for text in own]

    records = [(c.id, numbered(c.source, c.target, c.quote, c.passage, title)) for c in claims]
    words: dict[Word, int] = {}
    tokens = [
        [words.setdefault(word, len(words)) for word in words_of(text, document.language)] for text in texts
    ]
    return Recorded(
        stamp=document.stamp,
        language=document.language,
        words=" ".join(map(":".join, words)),
        lengths=np.array(list(map(len, tokens)), NUMBER).tobytes(),
        tokens=np.array([token for text in tokens for token in text], NUMBER).tobytes(),
        claims=np.array(records, CLAIM).tobytes(),
        document_id=document.document_id,
    )
