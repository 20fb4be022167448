"""Only the owner's graph is stored. Any other scope's is pooled when it is read."""

from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    tx.execute("DROP TABLE scoped_graphs")
    tx.execute("DROP SEQUENCE scoped_graph_ids")
    # This frees the scopes' rows at once. The owners' graphs are derived again after every revision.
    tx.execute("TRUNCATE objects, merged_keys, links")
