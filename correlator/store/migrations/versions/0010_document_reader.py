"""A text notes which extractor read it. Release 1.0 did not, so it is told from the claims."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute("ALTER TABLE documents ADD COLUMN reader text")
    tx.execute(
        """UPDATE documents AS d SET reader = coalesce(
               (SELECT min(rule) FROM claims WHERE document_id = d.id AND starts_with(rule, 'llm ')), 'rules 1.0')
           WHERE kind = 'text'"""
    )
