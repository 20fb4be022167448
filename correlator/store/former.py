"""Documents past and present, so that neither a removal nor a new name makes the store forget who may read one."""

from collections.abc import Iterable, Sequence
from hashlib import md5
from typing import NamedTuple

from correlator.model.errors import CorrelatorError
from correlator.store.orders import Groups
from correlator.store.transaction import Transaction, id_array


class Version(NamedTuple):
    """A document with one content, stored now or once."""

    document_id: int
    content_hash: str
    path_digest: str
    name_digest: str
    access: Groups
    own_access: Groups
    """The groups that the document names itself."""
    stored: bool


_VERSIONS = """
    SELECT document_id, content_hash, path_digest, name_digest, access, own_access, stored FROM (
        SELECT id AS document_id, content_hash, md5(relative_path) AS path_digest, md5(name) AS name_digest,
               access, own_access, true AS stored, 'infinity'::timestamptz AS removed_at
        FROM documents WHERE collection_id = %(collection)s AND {stored}
        UNION ALL
        SELECT document_id, content_hash, path_digest, name_digest, access, own_access, false, removed_at
        FROM former_documents WHERE collection_id = %(collection)s AND {former}
    ) AS versions ORDER BY removed_at DESC, document_id"""


def readable(document_id: str, content_hash: str | None = None) -> str:
    """Return the SQL condition that ``%(groups)s`` may read a document's last version, or its last with some content.

    The arguments are SQL. Of a document that was never noted nobody may read anything.
    """
    content = f"WHERE content_hash = {content_hash}" if content_hash else ""
    return f"""coalesce((
        SELECT access = '{{}}' OR access && %(groups)s::text[] FROM (
            SELECT content_hash, access, 'infinity'::timestamptz AS removed_at FROM documents WHERE id = {document_id}
            UNION ALL SELECT content_hash, access, removed_at FROM former_documents WHERE document_id = {document_id}
        ) AS versions {content} ORDER BY removed_at DESC LIMIT 1), false)"""


def content_readable(content_hash: str) -> str:
    """Return the SQL condition that ``%(groups)s`` may read a stored copy of some content, or else the last one removed."""
    return f"""coalesce((
        SELECT access = '{{}}' OR access && %(groups)s::text[] FROM (
            SELECT collection_id, content_hash, access, 'infinity'::timestamptz AS removed_at FROM documents
            UNION ALL SELECT collection_id, content_hash, access, removed_at FROM former_documents) AS versions
        WHERE content_hash = {content_hash} AND collection_id = (SELECT id FROM collections WHERE name = %(collection)s)
        ORDER BY removed_at DESC, 1 DESC LIMIT 1), false)"""


def removed_named(tx: Transaction, collection_id: int, given: str, or_name: bool) -> list[int]:
    """Return the ids of the removed documents that had this relative path, or else of the one with this name."""
    query = """SELECT DISTINCT document_id, path_digest FROM former_documents AS f WHERE collection_id = %s AND {} = md5(%s)
               AND NOT EXISTS (SELECT FROM documents WHERE id = f.document_id)"""
    rows = tx.rows(query.format("path_digest"), [collection_id, given])
    if or_name and not rows:
        rows = tx.rows(query.format("name_digest"), [collection_id, given])
    if len({row.path_digest for row in rows}) > 1:
        raise CorrelatorError(f"Several removed documents were named {given!r}. Give a relative path.")
    return [row.document_id for row in rows]


def digest(text: str) -> str:
    """Return what SQL's ``md5`` gives. It stands for a name, and guards nothing."""
    return md5(text.encode(), usedforsecurity=False).hexdigest()


def remember(tx: Transaction, ids: Sequence[int]) -> None:
    """Note the documents that are about to be removed or replaced."""
    tx.execute(
        """INSERT INTO former_documents
           SELECT collection_id, id, content_hash, md5(relative_path), md5(name), access, own_access, sketch,
                  clock_timestamp()
           FROM documents WHERE id = ANY(%s::bigint[])
           ON CONFLICT (document_id, content_hash) DO UPDATE
           SET (access, own_access, sketch, removed_at)
             = (excluded.access, excluded.own_access, excluded.sketch, excluded.removed_at)""",
        [id_array(ids)],
    )


def forget_stored(tx: Transaction, ids: Sequence[int]) -> None:
    """Drop the notes on versions that are stored again."""
    tx.execute(
        """DELETE FROM former_documents AS f USING documents AS d
           WHERE f.document_id = ANY(%s::bigint[]) AND d.id = f.document_id AND d.content_hash = f.content_hash""",
        [id_array(ids)],
    )


def versions_named(
    tx: Transaction, collection_id: int, paths: Iterable[str], names: Iterable[str]
) -> list[Version]:
    """Return the versions with one of the paths and one of the names, the latest first, as do the next two."""
    paths, names = list(set(paths)), list(set(names))
    return _versions(
        tx,
        collection_id,
        "relative_path = ANY(%(paths)s) AND name = ANY(%(names)s)",
        "path_digest = ANY(%(path_digests)s) AND name_digest = ANY(%(name_digests)s)",
        paths=paths,
        names=names,
        path_digests=list(map(digest, paths)),
        name_digests=list(map(digest, names)),
    )


def versions_of(tx: Transaction, collection_id: int, ids: Iterable[int]) -> list[Version]:
    among = " = ANY(%(ids)s::bigint[])"
    return _versions(tx, collection_id, "id" + among, "document_id" + among, ids=id_array(ids))


def versions_holding(tx: Transaction, collection_id: int, content_hashes: Iterable[str]) -> list[Version]:
    among = "content_hash = ANY(%(hashes)s)"
    return _versions(tx, collection_id, among, among, hashes=list(set(content_hashes)))


def _versions(
    tx: Transaction, collection_id: int, stored: str, former: str, **params: object
) -> list[Version]:
    rows = tx.rows(_VERSIONS.format(stored=stored, former=former), {"collection": collection_id, **params})
    return [
        Version(*row._replace(access=tuple(row.access), own_access=tuple(row.own_access))) for row in rows
    ]
