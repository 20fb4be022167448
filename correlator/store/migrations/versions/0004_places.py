"""Claims and passages have places, and a claim may be a forecast.

A document whose ``places`` is null has not been read for them yet. That is done before its graph is derived.
"""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute("ALTER TABLE documents ADD places text[]")
    tx.execute("ALTER TABLE chunks ADD place text")
    tx.execute(
        """ALTER TABLE claims ADD place text, ADD source_place text, ADD target_place text,
                              ADD forecast boolean NOT NULL DEFAULT false"""
    )
