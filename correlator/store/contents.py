"""Listing what a scope holds: documents, claims, passages and counts."""

from psycopg.sql import SQL

from correlator.language.words.places import place_label
from correlator.model.contents import Passage, StoredClaim, StoredDocument, StoreStatus
from correlator.model.errors import CorrelatorError, NotFoundError
from correlator.model.ids import CHUNK, CLAIM, read_id, show_id
from correlator.model.scope import Scope
from correlator.model.text import clean
from correlator.store.scope import PATH_ORDER, claim_in_scope, dated, placed, visible
from correlator.store.transaction import Transaction, id_array


def find_documents(tx: Transaction, scope: Scope, document: str) -> list[int]:
    """Return the ids of the documents at a relative path, or of the one document with that name."""
    given = clean(str(document))
    query = SQL(
        f"SELECT id, relative_path FROM documents AS d WHERE {{}} AND {{}} = %s ORDER BY {PATH_ORDER}"
    )
    if rows := tx.rows(query.format(visible(tx, scope), SQL("relative_path")), [given]):
        return [row.id for row in rows]
    rows = tx.rows(query.format(visible(tx, scope), SQL("name")), [given])
    if not rows:
        raise NotFoundError(f"No document has the path or name {given!r}. `correlator documents` lists them.")
    if len(rows) > 1:
        paths = ", ".join(row.relative_path for row in rows[:5])
        raise CorrelatorError(f"{len(rows)} documents are named {given!r}. Give a relative path: {paths}.")
    return [rows[0].id]


def list_documents(tx: Transaction, scope: Scope, ids: list[int] | None = None) -> list[StoredDocument]:
    query = SQL(
        f"""SELECT name, relative_path, kind, title, category, language, date, reliability, access, metadata, claim_count
            FROM documents AS d WHERE {{}} AND (%(all)s OR id = ANY(%(ids)s::bigint[])) ORDER BY {PATH_ORDER}"""
    )
    rows = tx.rows(query.format(visible(tx, scope)), {"all": ids is None, "ids": id_array(ids or ())})
    return [StoredDocument(*row) for row in rows]


def list_claims(tx: Transaction, scope: Scope, document: str | None) -> list[StoredClaim]:
    ids = () if document is None else find_documents(tx, scope, document)
    query = SQL(
        f"""SELECT c.id, d.name AS document,
                   (SELECT name FROM descriptions WHERE document_id = d.id AND key_id = c.source_key) AS source,
                   (SELECT name FROM descriptions WHERE document_id = d.id AND key_id = c.target_key) AS target,
                   c.relation_type, c.sign, c.stance, c.confidence, c.quote, c.date, d.relative_path, c.page,
                   c.row_number AS row, c.chunk_id, c.strength, c.until, c.context, c.rule, c.place, c.forecast
            FROM documents AS d JOIN claims AS c ON c.document_id = d.id
            WHERE {{}} AND {{}} AND (%(all)s OR d.id = ANY(%(ids)s::bigint[]))
            ORDER BY {PATH_ORDER}, c.start, c.row_number, source, target, c.id"""
    ).format(visible(tx, scope), claim_in_scope(scope))
    claims = []
    for row in tx.rows(query, {"all": document is None, "ids": id_array(ids)}):
        shown = {"id": show_id(CLAIM, row.id), "chunk_id": row.chunk_id and show_id(CHUNK, row.chunk_id)}
        claims.append(StoredClaim(**row._asdict() | shown | {"place": place_label(row.place)}))
    return claims


def find_passage(tx: Transaction, scope: Scope, chunk_id: str) -> Passage:
    query = SQL(
        """SELECT d.name, d.relative_path, c.page, d.date, c.text,
                  (SELECT text FROM chunks WHERE document_id = d.id AND ordinal = c.ordinal - 1) AS before,
                  (SELECT text FROM chunks WHERE document_id = d.id AND ordinal = c.ordinal + 1) AS after
           FROM chunks AS c JOIN documents AS d ON d.id = c.document_id WHERE {} AND c.id = %s"""
    )
    if row := tx.row(query.format(visible(tx, scope)), [read_id(CHUNK, str(chunk_id))]):
        return Passage(chunk_id.strip(), *row)
    raise NotFoundError(
        f"There is no passage {clean(str(chunk_id))[:40]!r} in scope. Its document may have changed."
    )


def status(tx: Transaction, scope: Scope, objects: int, links: int) -> StoreStatus:
    query = SQL(
        """WITH shown AS (SELECT * FROM documents AS d WHERE {visible})
           SELECT (SELECT count(*) FROM shown) AS documents,
                  (SELECT count(*) FROM chunks WHERE document_id IN (SELECT id FROM shown) AND {placed}) AS chunks,
                  %(objects)s AS objects,
                  (SELECT count(*) FROM claims AS c WHERE document_id IN (SELECT id FROM shown) AND {claim}) AS claims,
                  %(links)s AS links,
                  min(c.date) AS first_date, max(c.date) AS last_date,
                  ARRAY(SELECT DISTINCT category COLLATE "C" FROM shown WHERE category IS NOT NULL ORDER BY 1) AS categories,
                  ARRAY(SELECT relative_path FROM files WHERE %(owner)s AND fingerprint IS NULL
                        AND collection_id = (SELECT id FROM collections WHERE name = %(name)s) ORDER BY 1) AS unfinished
           FROM shown, unnest(shown.claim_dates || shown.date) AS c (date) WHERE {dated}"""
    ).format(
        visible=visible(tx, scope),
        dated=dated(scope, SQL("c.date")),
        claim=claim_in_scope(scope),
        placed=placed(scope, SQL("place")),
    )
    params = {"objects": objects, "links": links, "owner": scope.user is None, "name": scope.collection}
    return StoreStatus(scope.collection, *tx.row(query, params))
