"""A verdict may dismiss a gap."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute(
        """ALTER TABLE verdicts DROP CONSTRAINT verdicts_kind_check,
           ADD CONSTRAINT verdicts_kind_check
           CHECK (kind IN ('verify', 'reject', 'sign', 'merge', 'separate', 'alias', 'power', 'dismiss'))"""
    )
