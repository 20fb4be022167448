"""The words of each text's claims, by which questions are matched. The next ingestion or question fills it."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute(
        """CREATE TABLE claim_words (
            document_id bigint PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            stamp bigint NOT NULL,
            language text,
            words text NOT NULL,
            lengths bytea NOT NULL,
            tokens bytea NOT NULL,
            claims bytea NOT NULL
        )"""
    )
