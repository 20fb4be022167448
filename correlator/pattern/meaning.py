"""Meaning across languages, for a phrase that the concept groups cannot translate."""

from collections.abc import Sequence

import psycopg
from pgvector import Vector

from correlator.language.words.concepts import Concepts, Phrase
from correlator.language.words.polish import readings
from correlator.model.budget import Deadline
from correlator.model.ids import make_id
from correlator.pattern.ends import Grounded, best_first
from correlator.pattern.spelling import is_english_word
from correlator.runtime.progress import report
from correlator.store.catalog import Candidate, Catalog
from correlator.store.transaction import Transaction, id_array

MEANING = 0.7
_LEAST_SIMILARITY = 0.85
_BEHIND_THE_BEST = 0.03
_SAMPLE = 200
_MOST_NAMES = 2_000
_BATCH = 100

_MISSING = (
    "SELECT unnest(%(ids)s::bigint[]) EXCEPT SELECT id FROM name_vectors WHERE id = ANY(%(ids)s::bigint[])"
)
_KEEP = """
    INSERT INTO name_vectors
    SELECT id, embedding FROM unnest(%s::bigint[], %s::vector[]) AS new (id, embedding)
    ORDER BY id ON CONFLICT DO NOTHING
"""
_SIMILARITIES = """
    SELECT id, 1 - (embedding <=> %(asked)s::vector) FROM (
        SELECT id, embedding FROM name_vectors WHERE id = ANY(%(ids)s::bigint[])
        UNION ALL
        SELECT id, embedding FROM unnest(%(new_ids)s::bigint[], %(new)s::vector[]) AS new (id, embedding)
    ) AS names
"""


def by_meaning(catalog: Catalog, text: str, concepts: Concepts, deadline: Deadline) -> list[Grounded]:
    """Return the concepts named in the other language that mean the same as the text.

    Only the best-linked objects are compared, which bounds the wait and depends on the scope alone.
    No model is loaded where most names are in the text's language. One that cannot be had is an
    ``UnavailableError``.
    """
    asked = concepts.read(text)
    polish = _is_polish(asked)
    sample = [found for found in catalog.best_linked(_SAMPLE) if not found.named]
    if sum(concepts.read(found.name).polish != polish for found in sample) * 3 <= len(sample):
        return []
    candidates = [
        found
        for found in catalog.best_linked(_MOST_NAMES)
        if not found.named
        and (name := concepts.read(found.name)).polish != polish
        and _may_agree(asked, name)
    ]
    if not candidates:
        return []
    similarities = _similarities(catalog.tx, text, candidates, deadline)
    least = max(_LEAST_SIMILARITY, max(similarities) - _BEHIND_THE_BEST)
    return best_first(
        Grounded(found.id, found.name, round(MEANING * similarity, 2), "meaning")
        for found, similarity in zip(candidates, similarities, strict=True)
        if similarity >= least
    )


def _is_polish(phrase: Phrase) -> bool:
    words = [term.words[0] for term in phrase.terms if term.group is None]
    if phrase.polish or len(words) < len(phrase.terms):
        return phrase.polish
    return all(map(readings, words)) and not all(map(is_english_word, words))


def _may_agree(asked: Phrase, name: Phrase) -> bool:
    """Embeddings put related things close together, so the names must not differ in listed concepts."""
    ours, theirs = ({(term.group, term.reversed) for term in p.terms if term.group} for p in (asked, name))
    if asked.falling != name.falling or (ours - theirs and theirs - ours):
        return False
    # Whatever one side says beyond the shared concepts, the other needs an unlisted word to say it with.
    ours_unlisted, theirs_unlisted = (any(term.group is None for term in p.terms) for p in (asked, name))
    if ours == theirs:
        return ours_unlisted and theirs_unlisted
    return theirs_unlisted if ours - theirs else ours_unlisted


def _similarities(
    tx: Transaction, text: str, candidates: Sequence[Candidate], deadline: Deadline
) -> list[float]:
    from correlator.language.models.embedder import load_name_embedder

    embedder = load_name_embedder()
    ids = [make_id(embedder.name, found.name) for found in candidates]
    names = dict(zip(ids, (found.name for found in candidates), strict=True))
    missing = sorted(row[0] for row in tx.rows(_MISSING, {"ids": id_array(names)}))

    task = "Comparing names across languages"
    report(task, 0, len(missing) + 1)
    asked = Vector(embedder.embed([text])[0])
    new: list[Vector] = []
    for start in range(0, len(missing), _BATCH):
        deadline.check()
        report(task, start + 1, len(missing) + 1)
        new += map(Vector, embedder.embed([names[key] for key in missing[start : start + _BATCH]]))
    report(task, len(missing) + 1, len(missing) + 1)

    found = dict(
        tx.rows(
            _SIMILARITIES, {"asked": asked, "ids": id_array(names), "new_ids": id_array(missing), "new": new}
        )
    )
    if missing:
        _keep(tx, missing, new)
    return [found[key] for key in ids]


def _keep(tx: Transaction, ids: list[int], embeddings: list[Vector]) -> None:
    try:
        with tx.connection.transaction():
            tx.execute(_KEEP, (id_array(ids), embeddings))
    except (
        psycopg.errors.ReadOnlySqlTransaction,
        psycopg.errors.InsufficientPrivilege,
        psycopg.errors.SerializationFailure,
        psycopg.errors.DeadlockDetected,
    ):
        pass  # The answer does not depend on keeping them.
