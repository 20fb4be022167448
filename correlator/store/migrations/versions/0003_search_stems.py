"""Passages whose stems have changed are indexed again by the next search.

Those are the ones in a language other than English and Polish, and those with an irregular English plural.
"""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute(
        r"""DELETE FROM chunk_words AS w USING chunks AS c JOIN documents AS d ON d.id = c.document_id
        WHERE c.id = w.chunk_id AND (d.language NOT IN ('en', 'pl') OR concat(d.title, ' ', c.text)
            ~* '\m(analyses|buses|children|crises|criteria|gases|indices|matrices|men|women)\M')"""
    )
