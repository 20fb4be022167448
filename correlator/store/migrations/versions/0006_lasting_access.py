"""Access outlives a file's row: orders are kept by place, and a document is remembered by its content."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)

_TABLES = """
    -- The groups that were given for a file, or for a folder, whose place ends in a separator.
    CREATE TABLE access_orders (
        collection_id integer NOT NULL REFERENCES collections,
        place text COLLATE "C" NOT NULL,
        access text[] NOT NULL
    );
    CREATE INDEX ON access_orders USING hash (place);

    -- What is left of a removed or replaced document. It holds digests, and none of its words.
    CREATE TABLE former_documents (
        collection_id integer NOT NULL REFERENCES collections,
        document_id bigint NOT NULL,
        content_hash text NOT NULL,
        path_digest text NOT NULL,
        name_digest text NOT NULL,
        access text[] NOT NULL,
        own_access text[] NOT NULL,
        sketch bigint[] NOT NULL,
        removed_at timestamptz NOT NULL,
        PRIMARY KEY (document_id, content_hash)
    );
    CREATE INDEX ON former_documents (path_digest);
    CREATE INDEX ON former_documents (content_hash);

    ALTER TABLE documents
        ADD COLUMN content_hash text NOT NULL DEFAULT '',
        ADD COLUMN own_access text[] NOT NULL DEFAULT '{}',
        ADD COLUMN sketch bigint[] NOT NULL DEFAULT '{}';
    ALTER TABLE files ADD COLUMN beside_store text"""

_ROWS = """
    UPDATE files SET origin = 'upload:' || content_hash || ':' || relative_path
    WHERE origin LIKE '%/correlator-upload-%/uploads/%';

    -- Where groups were given, those that the document names itself are unknown until it is read again.
    UPDATE documents AS d
    SET content_hash = coalesce(
            (SELECT encode(sha256(convert_to(text, 'UTF8')), 'hex') FROM texts WHERE document_id = d.id), f.content_hash),
        own_access = CASE WHEN f.labels -> 'access' <> '[]' THEN '{}' ELSE d.access END
    FROM files AS f WHERE f.collection_id = d.collection_id AND f.relative_path = d.relative_path;

    -- Groups that every file of a folder was given are taken to have been given for the folder too.
    INSERT INTO access_orders
    SELECT collection_id, place, ARRAY(SELECT jsonb_array_elements_text(access)) FROM (
        SELECT collection_id, origin, labels -> 'access' FROM files
        UNION ALL
        SELECT collection_id, folder, min(labels ->> 'access')::jsonb
        FROM (SELECT DISTINCT collection_id,
                     left(origin, -length(relative_path)) || split_part(relative_path, '/', 1) || '/' AS folder
              FROM files WHERE relative_path LIKE '%/%' AND origin LIKE '/%'
                           AND right(origin, length(relative_path)) = relative_path) AS folders
        JOIN files USING (collection_id) WHERE starts_with(origin, folder)
        GROUP BY 1, 2 HAVING count(DISTINCT coalesce(labels -> 'access', '[]')) = 1
    ) AS given (collection_id, place, access) WHERE access <> '[]';
    UPDATE files SET labels = labels - 'access';

    CREATE INDEX ON documents (content_hash);
    CREATE INDEX ON files (content_hash)"""


def upgrade(tx: Transaction) -> None:
    tx.execute(_TABLES)
    tx.execute(_ROWS)
