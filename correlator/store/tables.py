"""What each table of the store is to a backup. A new table belongs in one of these lists."""

KEPT = (
    "collections",
    "access_orders",
    "files",
    "former_documents",
    "documents",
    "texts",
    "chunks",
    "descriptions",
    "aliases",
    "claims",
    "verdicts",
    "templates",
    "searches",
    "packs",
    "report_runs",
    "watch_baselines",
)
"""Users' work, each table after those that it refers to. A row has a ``collection_id``, a ``collection``
or a ``document_id``."""

DERIVED = (
    "objects",
    "merged_keys",
    "links",
    "chunk_words",
    "claim_words",
    "embedders",
    "embeddings",
    "name_vectors",
)
"""The tables that a store makes again by itself."""

LOCAL = ("alembic_version", "store", "tokens")
"""The tables that stay with their store. A restore must not bring back a revoked token, or plant one."""

UNTRACED = ("name_vectors",)
"""The derived tables whose rows do not go with their document. Erasing a document empties them."""
