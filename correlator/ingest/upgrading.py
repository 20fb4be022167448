"""Deriving every collection's graph again, once an upgrade has changed the tables."""

from correlator.graph.links.derivation import Derivation
from correlator.ingest.unplaced import place_stored
from correlator.runtime.progress import report
from correlator.store.scope import Collection, bump_version, lock_collection
from correlator.store.transaction import Transaction


def derive_collections(tx: Transaction) -> None:
    names = [row.name for row in tx.rows("SELECT name FROM collections ORDER BY name")]
    for done, name in enumerate(names):
        report("Upgrading the store", done, len(names))
        derive_collection(tx, lock_collection(tx, name))
        report("Upgrading the store", done + 1, len(names))


def derive_collection(tx: Transaction, collection: Collection) -> None:
    place_stored(tx, collection)
    Derivation(tx, collection).rebuild()
    bump_version(tx, collection)
