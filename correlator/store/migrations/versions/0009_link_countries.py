"""A link says in which countries its two ends are. Null is anywhere."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute("ALTER TABLE links ADD source_countries text[], ADD target_countries text[]")
