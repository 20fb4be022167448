"""Giving places to what an earlier release stored without them. No claim is read again, so all ids stay."""

from collections.abc import Iterator
from typing import Any

from correlator.extract.places.documents import with_places
from correlator.extract.spans import locate
from correlator.extract.times import is_forecast
from correlator.model.claims import Claim, SteeringObject
from correlator.model.documents import Chunk, Document
from correlator.runtime.progress import report
from correlator.store.documents import places_of, write_passage_places
from correlator.store.scope import Collection
from correlator.store.transaction import Transaction

_DOCUMENT = """
    SELECT d.name, d.kind, d.title, d.language, d.date, d.metadata, coalesce(t.text, '') AS text
    FROM documents AS d LEFT JOIN texts AS t ON t.document_id = d.id WHERE d.id = %s"""
_CHUNKS = "SELECT start, start + length(text) AS stop FROM chunks WHERE document_id = %s ORDER BY ordinal"
_OBJECTS = "SELECT key_id::text, name, aliases, attributes, named FROM descriptions WHERE document_id = %s"
_CLAIMS = (
    "SELECT id, source_key::text, target_key::text, context, quote, start FROM claims WHERE document_id = %s"
)
_COLUMNS = ("document_id", "id", "place", "source_place", "target_place", "forecast")


def place_stored(tx: Transaction, collection: Collection) -> None:
    """Find the places of the documents that have not been read for them, and which claims are forecasts."""
    waiting = tx.rows("SELECT id FROM documents WHERE collection_id = %s AND places IS NULL", [collection.id])
    if not waiting:
        return
    tx.execute(
        """CREATE TEMPORARY TABLE placed_claims AS
           SELECT document_id, id, place, source_place, target_place, forecast FROM claims LIMIT 0"""
    )
    for done, (id_,) in enumerate(waiting):
        report("Finding places", done, len(waiting))
        stored, claim_ids = _stored(tx, id_)
        document = with_places(stored)
        tx.copy("placed_claims", _COLUMNS, list(_rows(id_, document, claim_ids)))
        write_passage_places(tx, id_, document)
        tx.execute("UPDATE documents SET places = %s WHERE id = %s", [places_of(document), id_])
    tx.execute(
        """UPDATE claims AS c
           SET (place, source_place, target_place, forecast) = (p.place, p.source_place, p.target_place, p.forecast)
           FROM placed_claims AS p WHERE (c.document_id, c.id) = (p.document_id, p.id)"""
    )
    tx.execute("DROP TABLE placed_claims")
    report("Finding places", len(waiting), len(waiting))


def _stored(tx: Transaction, id_: int) -> tuple[Document, list[int]]:
    """Return as much of a document as its places depend on, and the ids of its claims."""
    objects = {
        key: SteeringObject(key, name, tuple(aliases), attributes=attributes, named=named)
        for key, name, aliases, attributes, named in tx.rows(_OBJECTS, [id_])
    }
    rows = [row for row in tx.rows(_CLAIMS, [id_]) if row.source_key in objects and row.target_key in objects]
    document = Document(
        **tx.row(_DOCUMENT, [id_])._asdict(),
        chunks=[Chunk(*row) for row in tx.rows(_CHUNKS, [id_])],
        objects=list(objects.values()),
        claims=[
            Claim(row.source_key, row.target_key, context=row.context, quote=row.quote, start=row.start)
            for row in rows
        ],
    )
    return document, [row.id for row in rows]


def _rows(id_: int, document: Document, claim_ids: list[int]) -> Iterator[tuple[Any, ...]]:
    names = {each.key: each.name for each in document.objects}
    for claim_id, claim in zip(claim_ids, document.claims, strict=True):
        quote = " ".join((claim.quote or "").split()) if document.kind == "text" else ""
        effect = locate(names[claim.target], quote) if quote else None
        forecast = bool(quote) and is_forecast(quote, effect, document.language or "en", document.date)
        if claim.place or forecast:
            yield id_, claim_id, claim.place, claim.source_place, claim.target_place, forecast
