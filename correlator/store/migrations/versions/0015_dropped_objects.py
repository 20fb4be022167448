"""A text notes the objects that an earlier reader found in it, and the present one does not."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute("ALTER TABLE documents ADD COLUMN dropped jsonb")
    tx.execute("CREATE INDEX ON documents USING gin (dropped jsonb_path_ops) WHERE dropped IS NOT NULL")
