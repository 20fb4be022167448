"""Writing and removing documents with all that they hold."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from psycopg.types.json import Jsonb

from correlator.model.documents import Document
from correlator.model.ids import make_id
from correlator.model.text import fold
from correlator.store.passages import word_roots
from correlator.store.scope import Collection
from correlator.store.transaction import Transaction, id_array

_CLAIM_COLUMNS = (
    "id document_id source_key target_key chunk_id confidence strength date until start page row_number "
    "verified undirected relation_type family sign stance rule context quote"
)
_DESCRIPTION_COLUMNS = "document_id key_id name aliases type domain system_class features attributes power named generic declared"
_DOCUMENT_COLUMNS = (
    "id collection_id relative_path name kind title category language date metadata reliability access "
    "coverage fingerprint claim_count claim_dates"
)


@dataclass(frozen=True)
class Entry:
    """A document with its place in the collection."""

    relative_path: str
    document: Document
    fingerprint: str


@dataclass
class Touched:
    """The keys, and the ends of the claims, that a write added or removed."""

    keys: set[int] = field(default_factory=set)
    pairs: list[tuple[int, int]] = field(default_factory=list)


def document_id(collection: str, relative_path: str, name: str) -> int:
    return make_id(collection, relative_path, name)


def key_id(collection: str, key: str) -> int:
    return make_id(collection, key)


def remove_documents(tx: Transaction, ids: Sequence[int], touched: Touched) -> None:
    """Remove documents, and note in ``touched`` what the graph must look at again."""
    _remove_claims(tx, ids, touched)
    tx.execute("DELETE FROM documents WHERE id = ANY(%s::bigint[])", [id_array(ids)])


def write_documents(
    tx: Transaction, collection: Collection, entries: Sequence[Entry], touched: Touched
) -> None:
    """Store documents in place of any with the same path and name."""
    documents = {document_id(collection.name, e.relative_path, e.document.name): e for e in entries}
    remove_documents(tx, list(documents), touched)
    rows = [_document_row(collection, id_, entry) for id_, entry in documents.items()]
    tx.copy("documents", _DOCUMENT_COLUMNS.split(), rows)
    texts = {id_: entry.document for id_, entry in documents.items() if entry.document.kind == "text"}
    rows = [(id_, document.text, list(document.page_starts)) for id_, document in texts.items()]
    tx.copy("texts", ["document_id", "text", "page_starts"], rows)
    rows = [row for id_, document in texts.items() for row in _chunk_rows(id_, document)]
    tx.copy("chunks", ["id", "document_id", "ordinal", "start", "page", "text", "roots"], rows, binary=True)
    _write_claims(tx, collection, {id_: entry.document for id_, entry in documents.items()}, touched)


def replace_claims(
    tx: Transaction, collection: Collection, documents: dict[int, Document], touched: Touched
) -> None:
    """Give stored documents new objects and claims. Their passages and embeddings stay."""
    _remove_claims(tx, list(documents), touched)
    _write_claims(tx, collection, documents, touched)
    for id_, document in documents.items():
        tx.execute(
            "UPDATE documents SET claim_count = %s, claim_dates = %s WHERE id = %s",
            [len(document.claims), _claim_dates(document), id_],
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
    descriptions: list[tuple[Any, ...]] = []
    aliases: set[tuple[int, int, int]] = set()
    claims: list[tuple[Any, ...]] = []
    for id_, document in documents.items():
        keys = {each.key: key_id(collection.name, each.key) for each in document.objects}
        for each in {each.key: each for each in document.objects}.values():
            described = (each.name, list(each.aliases), each.type, each.domain, each.system_class)
            traits = (list(each.features), dict(each.attributes), each.power)
            descriptions.append(
                (id_, keys[each.key], *described, *traits, each.named, each.generic, each.declared)
            )
            names = (*each.aliases, each.name) if document.kind == "text" else each.aliases
            others = {fold(name) for name in names} - {each.key}
            aliases.update((id_, keys[each.key], key_id(collection.name, other)) for other in others)
        touched.keys.update(keys.values())
        claims += _claim_rows(id_, document, keys)
    # In key order the indexes fill page by page, and an object's claims lie together.
    descriptions.sort(key=itemgetter(1))
    claims.sort(key=itemgetter(2))
    tx.copy("descriptions", _DESCRIPTION_COLUMNS.split(), descriptions, binary=True)
    tx.copy("aliases", ["document_id", "key_id", "alias_id"], aliases)
    tx.copy("claims", _CLAIM_COLUMNS.split(), claims, binary=True)
    touched.pairs += map(itemgetter(2, 3), claims)


def _document_row(collection: Collection, id_: int, entry: Entry) -> tuple[Any, ...]:
    d = entry.document
    labels = (d.title, d.category, d.language, d.date, Jsonb(dict(d.metadata)), d.reliability, list(d.access))
    claims = (len(d.claims), _claim_dates(d))
    return (
        id_,
        collection.id,
        entry.relative_path,
        d.name,
        d.kind,
        *labels,
        d.coverage,
        entry.fingerprint,
        *claims,
    )


def _claim_dates(document: Document) -> list[Any]:
    return sorted(filter(None, {claim.date or document.date for claim in document.claims}))


def _chunk_id(document_id: int, document: Document, ordinal: int) -> int:
    # The text is part of the id, so that a citation never points at a passage that has since changed.
    chunk = document.chunks[ordinal]
    return make_id(document_id, ordinal, document.text[chunk.start : chunk.end])


def _chunk_rows(id_: int, document: Document) -> Iterator[tuple[Any, ...]]:
    for ordinal, chunk in enumerate(document.chunks):
        text = document.text[chunk.start : chunk.end]
        roots = sorted(set(word_roots(text)))
        yield _chunk_id(id_, document, ordinal), id_, ordinal, chunk.start, chunk.page, text, roots


def _claim_rows(id_: int, document: Document, keys: dict[str, int]) -> Iterator[tuple[Any, ...]]:
    chunk_starts = [chunk.start for chunk in document.chunks]
    repeats: dict[int, int] = {}
    for claim in document.claims:
        (source, target, relation, family, sign, stance, confidence, strength) = claim[:8]
        (date, until, context, rule, quote, start, row, verified, undirected) = claim[8:]
        chunk_id = page = None
        if start is None:
            claim_id = make_id(f"{id_} {source}\0{target}\0{relation}\0{sign}{date}{quote}")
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
        yield (
            claim_id, id_, keys[source], keys[target], chunk_id, confidence, strength, date or document.date, until,
            start, page, row, verified, undirected, relation, family, sign, stance, rule, context, quote,
        )  # fmt: skip
