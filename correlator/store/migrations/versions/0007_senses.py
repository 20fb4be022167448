"""A text's wording has a sense, and a key may move against its object. Earlier texts get senses when read again."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute(
        "ALTER TABLE descriptions ADD COLUMN sense bigint, ADD COLUMN reversed boolean NOT NULL DEFAULT false"
    )
    tx.execute("ALTER TABLE merged_keys ADD COLUMN reversed boolean NOT NULL DEFAULT false")
    tx.execute("CREATE INDEX ON merged_keys (graph_id) WHERE reversed")
