"""The first schema: every file in ``sql/schema``. Those files never change; later revisions alter them."""

from correlator.store.functions import SQL_FOLDER
from correlator.store.schema import numbered
from correlator.store.transaction import Transaction

revision, down_revision = numbered(__file__)


def upgrade(tx: Transaction) -> None:
    for path in sorted((SQL_FOLDER / "schema").glob("*.sql")):
        tx.execute(path.read_text(encoding="utf-8"))
