"""Writing and removing documents with all that they hold."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from psycopg.types.json import Jsonb

from correlator.model.claims import SteeringObject
from correlator.model.documents import Document
from correlator.model.ids import make_id
from correlator.model.text import fold
from correlator.store import former
from correlator.store.judged import judged_claims, restore_judged
from correlator.store.passages import word_roots
from correlator.store.renamed import mentions, note_renamed
from correlator.store.rows import ChunkRow, ClaimRow, DescriptionRow, DocumentRow
from correlator.store.scope import Collection
from correlator.store.transaction import Transaction, id_array


@dataclass(frozen=True)
class Entry:
    """A document with its place in the collection."""

    relative_path: str
    document: Document
    fingerprint: str
    id: int | None = None
    """None for the hash of its path and name."""
    content_hash: str = ""
    own_access: Sequence[str] = ()
    """The groups that it names itself. ``document.access`` holds those that apply."""
    sketch: Sequence[int] = ()


@dataclass
class Touched:
    """The keys, and the ends of the claims, that a write added or removed."""

    keys: set[int] = field(default_factory=set)
    pairs: list[tuple[int, int]] = field(default_factory=list)
    by_merge: bool = False
    """Whether it gave or undid a merge or a separation."""


def document_id(collection: str, relative_path: str, name: str) -> int:
    return make_id(collection, relative_path, name)


def key_id(collection: str, key: str) -> int:
    return make_id(collection, key)


def remove_documents(tx: Transaction, ids: Sequence[int], touched: Touched) -> None:
    """Remove documents, and note in ``touched`` what the graph must look at again."""
    former.remember(tx, ids)
    _remove_claims(tx, ids, touched)
    tx.execute("DELETE FROM documents WHERE id = ANY(%s::bigint[])", [id_array(ids)])


def write_documents(
    tx: Transaction, collection: Collection, entries: Sequence[Entry], touched: Touched
) -> None:
    """Store documents in place of any with the same path and name."""
    documents = {e.id or document_id(collection.name, e.relative_path, e.document.name): e for e in entries}
    texts = {id_: entry.document for id_, entry in documents.items() if entry.document.kind == "text"}
    judged, earlier = judged_claims(tx, collection, list(texts)), mentions(tx, list(texts))
    remove_documents(tx, list(documents), touched)
    tx.copy(
        "documents", DocumentRow._fields, [_document_row(collection, *each) for each in documents.items()]
    )
    former.forget_stored(tx, list(documents))
    rows = [(id_, document.text, list(document.page_starts)) for id_, document in texts.items()]
    tx.copy("texts", ["document_id", "text", "page_starts"], rows)
    chunks = [row for id_, document in texts.items() for row in _chunk_rows(id_, document)]
    tx.copy("chunks", ChunkRow._fields, chunks, binary=True)
    _write_claims(tx, collection, {id_: entry.document for id_, entry in documents.items()}, touched)
    restore_judged(tx, judged, texts)
    note_renamed(tx, earlier, texts)


def replace_claims(
    tx: Transaction, collection: Collection, documents: dict[int, Document], touched: Touched
) -> None:
    """Give stored documents new objects and claims. Their passages and embeddings stay."""
    judged, earlier = judged_claims(tx, collection, list(documents)), mentions(tx, list(documents))
    _remove_claims(tx, list(documents), touched)
    _write_claims(tx, collection, documents, touched)
    for id_, document in documents.items():
        tx.execute(
            "UPDATE documents SET claim_count = %s, claim_dates = %s, places = %s, reader = %s WHERE id = %s",
            [len(document.claims), _claim_dates(document), places_of(document), document.reader, id_],
        )
        write_passage_places(tx, id_, document)
    restore_judged(tx, judged, documents)
    note_renamed(tx, earlier, documents)


def write_passage_places(tx: Transaction, id_: int, document: Document) -> None:
    """Give a stored document's passages the places that they now have."""
    tx.execute(
        """UPDATE chunks SET place = (%(places)s::text[])[ordinal + 1]
           WHERE document_id = %(id)s AND place IS DISTINCT FROM (%(places)s::text[])[ordinal + 1]""",
        {"id": id_, "places": [chunk.place for chunk in document.chunks]},
    )


def _remove_claims(tx: Transaction, ids: Sequence[int], touched: Touched) -> None:
    def removed(table: str, columns: str) -> list[Any]:
        statement = f"DELETE FROM {table} WHERE document_id = ANY(%s::bigint[]) RETURNING {columns}"
        return tx.connection.execute(statement.encode(), [id_array(ids)], prepare=False).fetchall()

    touched.pairs += removed("claims", "source_key, target_key")
    touched.keys.update(key for (key,) in removed("descriptions", "key_id") + removed("aliases", "alias_id"))


def _write_claims(
    tx: Transaction, collection: Collection, documents: dict[int, Document], touched: Touched
) -> None:
    descriptions: list[DescriptionRow] = []
    aliases: set[tuple[int, int, int]] = set()
    claims: list[ClaimRow] = []
    for id_, document in documents.items():
        keys = {each.key: key_id(collection.name, each.key) for each in document.objects}
        for each in {each.key: each for each in document.objects}.values():
            # No key holds a tab, so a sense is never taken for one.
            sense = key_id(collection.name, f"\t{each.sense}") if each.sense else None
            descriptions.append(_description_row(id_, keys[each.key], sense, each))
            if sense is not None:
                aliases.add((id_, keys[each.key], sense))
            names = (*each.aliases, each.name) if document.kind == "text" else each.aliases
            others = {fold(name) for name in names} - {each.key}
            aliases.update((id_, keys[each.key], key_id(collection.name, other)) for other in others)
        touched.keys.update(keys.values())
        claims += _claim_rows(id_, document, keys)
    # In key order the indexes fill page by page, and an object's claims lie together.
    descriptions.sort(key=attrgetter("key_id"))
    claims.sort(key=attrgetter("source_key"))
    tx.copy("descriptions", DescriptionRow._fields, descriptions, binary=True)
    tx.copy("aliases", ["document_id", "key_id", "alias_id"], aliases)
    tx.copy("claims", ClaimRow._fields, claims, binary=True)
    touched.pairs += map(attrgetter("source_key", "target_key"), claims)


def _document_row(collection: Collection, id_: int, entry: Entry) -> DocumentRow:
    document = entry.document
    return DocumentRow(
        id=id_,
        collection_id=collection.id,
        relative_path=entry.relative_path,
        name=document.name,
        kind=document.kind,
        title=document.title,
        category=document.category,
        language=document.language,
        date=document.date,
        metadata=Jsonb(dict(document.metadata)),
        reliability=document.reliability,
        access=list(document.access),
        own_access=list(entry.own_access),
        content_hash=entry.content_hash,
        sketch=list(entry.sketch),
        coverage=document.coverage,
        fingerprint=entry.fingerprint,
        claim_count=len(document.claims),
        claim_dates=_claim_dates(document),
        reader=document.reader,
        places=places_of(document),
    )


def _description_row(
    document_id: int, key_id: int, sense: int | None, described: SteeringObject
) -> DescriptionRow:
    return DescriptionRow(
        document_id=document_id,
        key_id=key_id,
        name=described.name,
        aliases=list(described.aliases),
        type=described.type,
        domain=described.domain,
        system_class=described.system_class,
        features=list(described.features),
        attributes=dict(described.attributes),
        power=described.power,
        named=described.named,
        generic=described.generic,
        declared=described.declared,
        sense=sense,
        reversed=described.reversed,
    )


def _claim_dates(document: Document) -> list[Any]:
    return sorted(filter(None, {claim.date or document.date for claim in document.claims}))


def places_of(document: Document) -> list[str]:
    """Return the code of every place that a document's claims and passages have."""
    written = {claim.place for claim in document.claims} | {chunk.place for chunk in document.chunks}
    return sorted({code for place in written if place for code in place.split()})


def _chunk_id(document_id: int, document: Document, ordinal: int) -> int:
    # The text is part of the id, so that a citation never points at a passage that has since changed.
    chunk = document.chunks[ordinal]
    return make_id(document_id, ordinal, document.text[chunk.start : chunk.end])


def _chunk_rows(id_: int, document: Document) -> Iterator[ChunkRow]:
    for ordinal, chunk in enumerate(document.chunks):
        text = document.text[chunk.start : chunk.end]
        roots = sorted(set(word_roots(text)))
        chunk_id = _chunk_id(id_, document, ordinal)
        yield ChunkRow(chunk_id, id_, ordinal, chunk.start, chunk.page, text, roots, chunk.place)


def _claim_rows(id_: int, document: Document, keys: dict[str, int]) -> Iterator[ClaimRow]:
    chunk_starts = [chunk.start for chunk in document.chunks]
    repeats: dict[int, int] = {}
    for claim in document.claims:
        source, target, relation = claim.source, claim.target, claim.relation_type
        quote, start = claim.quote, claim.start
        chunk_id = page = None
        if start is None:
            claim_id = make_id(f"{id_} {source}\0{target}\0{relation}\0{claim.sign}{claim.date}{quote}")
        else:
            # Only the wording counts, so a verdict on the claim survives edits elsewhere in the text.
            claim_id = make_id(id_, source, target, relation, quote)
            # A quote of two sentences belongs to the passage of the second, which makes the claim.
            last = start + len(quote or " ") - 1
            chunk_id = _chunk_id(id_, document, max(0, bisect_right(chunk_starts, last) - 1))
            page = bisect_right(document.page_starts, start) or None
        repeats[claim_id] = seen = repeats.get(claim_id, -1) + 1
        if seen:
            claim_id = make_id(claim_id, seen)
        yield ClaimRow(
            id=claim_id,
            document_id=id_,
            source_key=keys[source],
            target_key=keys[target],
            chunk_id=chunk_id,
            confidence=claim.confidence,
            strength=claim.strength,
            date=claim.date or document.date,
            until=claim.until,
            start=start,
            page=page,
            row_number=claim.row,
            verified=claim.verified,
            undirected=claim.undirected,
            relation_type=relation,
            family=claim.family,
            sign=claim.sign,
            stance=claim.stance,
            rule=claim.rule,
            context=claim.context,
            quote=quote,
            place=claim.place,
            source_place=claim.source_place,
            target_place=claim.target_place,
            forecast=claim.forecast,
        )
