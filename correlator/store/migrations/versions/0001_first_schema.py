"""The first schema: every file in ``sql/schema``. Those files never change; later revisions alter them."""

from alembic import op

from correlator.store.schema import SQL_FOLDER

revision = "0001"
down_revision = None


def upgrade() -> None:
    for path in sorted((SQL_FOLDER / "schema").glob("*.sql")):
        op.get_bind().connection.cursor().execute(path.read_text(encoding="utf-8"))
