"""A store notes which text of ``sql/functions`` it has."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute("ALTER TABLE store ADD COLUMN functions_digest text")
