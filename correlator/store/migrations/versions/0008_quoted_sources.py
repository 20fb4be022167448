"""A run or a pack knows the content that it quoted, and a verdict the evidence that was judged."""

from psycopg.types.json import Jsonb

from correlator.model.ids import make_id
from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)

# A pack whose passages or claims are no longer all stored quotes an unknown version of its sources.
_PACKS = """
    ALTER TABLE packs ADD COLUMN sources jsonb;
    WITH changed AS (
        SELECT trace_id FROM packs, jsonb_path_query(pack, 'strict $.** ? (exists (@.chunk_id))') AS quoted
        WHERE CASE WHEN quoted ->> 'chunk_id' IS NOT NULL
                   THEN NOT EXISTS (SELECT FROM chunks WHERE id = ('x' || substr(quoted ->> 'chunk_id', 3))::bit(64)::bigint)
                   ELSE quoted ? 'claim_id' AND NOT EXISTS (
                       SELECT FROM claims WHERE document_id = ANY (document_ids)
                                            AND id = ('x' || substr(quoted ->> 'claim_id', 3))::bit(64)::bigint) END)
    UPDATE packs SET sources = coalesce((
        SELECT jsonb_agg(jsonb_build_object(
            'document_id', wanted, 'relative_path', coalesce(d.relative_path, ''), 'name', coalesce(d.name, ''),
            'content_hash', CASE WHEN trace_id IN (TABLE changed) THEN '' ELSE coalesce(d.content_hash, '') END))
        FROM unnest(document_ids) AS wanted LEFT JOIN documents AS d ON d.id = wanted), '[]');
    ALTER TABLE packs ALTER sources SET NOT NULL, DROP COLUMN document_ids;
    ALTER TABLE report_runs ADD COLUMN sources jsonb"""

_VERDICTS = """
    ALTER TABLE verdicts
        ALTER id DROP IDENTITY, DROP CONSTRAINT verdicts_pkey, ADD PRIMARY KEY (collection_id, id),
        ADD COLUMN position integer,
        -- What its author had before them. Only who may read all those documents is shown the note.
        ADD COLUMN document_ids bigint[] NOT NULL DEFAULT '{}',
        ADD COLUMN claim_ids bigint[] NOT NULL DEFAULT '{}';
    UPDATE verdicts AS v SET position = id, document_ids = CASE WHEN kind IN ('verify', 'reject', 'sign')
        THEN ARRAY(SELECT DISTINCT document_id FROM claims
                   WHERE source_key = ANY (v.source_keys) AND target_key = ANY (v.target_keys) ORDER BY 1)
        ELSE ARRAY(SELECT DISTINCT document_id FROM descriptions
                   WHERE key_id = ANY (v.source_keys || v.target_keys) ORDER BY 1) END;
    ALTER TABLE verdicts ALTER position SET NOT NULL"""


def upgrade(tx: Transaction) -> None:
    tx.execute(_PACKS)
    for run in tx.rows("SELECT id, collection, quoted_paths, quoted_names FROM report_runs"):
        sources = []
        for path, name in zip(run.quoted_paths, run.quoted_names, strict=False):
            id_ = make_id(run.collection, path, name)
            content = tx.value("SELECT content_hash FROM documents WHERE id = %s", [id_])
            sources.append(
                {"document_id": id_, "content_hash": content or "", "relative_path": path, "name": name}
            )
        tx.execute("UPDATE report_runs SET sources = %s WHERE id = %s", [Jsonb(sources), run.id])
    tx.execute("ALTER TABLE report_runs ALTER sources SET NOT NULL, DROP quoted_paths, DROP quoted_names")
    tx.execute(_VERDICTS)
