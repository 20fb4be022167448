"""The SQL that holds no data: the functions, types and views of ``sql/functions``.

It is edited in place. A store notes the digest of the text that it has, and gets the new text when they differ.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path

from correlator.store.transaction import Transaction

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the SQL inside the package, and a checkout beside it.
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"

# What an index or a user's own view depends on stays, and is written with CREATE OR REPLACE.
_DROPS = """
    SELECT format('DROP FUNCTION %s', oid::regprocedure) FROM pg_proc AS p
    WHERE pronamespace = 'correlator'::regnamespace
      AND NOT EXISTS (SELECT FROM pg_depend WHERE refclassid = 'pg_proc'::regclass AND refobjid = p.oid)
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e')
    UNION ALL
    SELECT format('DROP TYPE %s', reltype::regtype) FROM pg_class
    WHERE relnamespace = 'correlator'::regnamespace AND relkind = 'c'"""


@cache
def text() -> str:
    paths = sorted((SQL_FOLDER / "functions").glob("*.sql"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def digest() -> str:
    return sha256(text().encode()).hexdigest()[:32]


def are_current(tx: Transaction) -> bool:
    return bool(tx.value("SELECT functions_digest FROM store") == digest())


def drop(tx: Transaction) -> None:
    """Drop the functions and types, so that neither a revision nor a new signature clashes with them."""
    for (statement,) in tx.rows(_DROPS):
        tx.execute(statement)


def create(tx: Transaction) -> None:
    tx.execute(text())
    tx.execute("UPDATE store SET functions_digest = %s", [digest()])
