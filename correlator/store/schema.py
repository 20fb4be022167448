"""The store's schema: its revision, and the migrations that bring a store up to it."""

import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psycopg
from pgvector.psycopg import register_vector

from correlator.model.errors import CorrelatorError
from correlator.store import functions
from correlator.store.transaction import SETTINGS, Transaction

NAME = "correlator"
"""The PostgreSQL schema. Ours alone, so our tables meet none of the user's and no REST layer exposes them."""

MIGRATIONS = Path(__file__).parent / "migrations"

REVISION = max(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
"""The newest revision. It is read from the files' names, so opening a current store need not import Alembic."""

Step = Callable[[Transaction], None]

_OLDEST_SERVER = 15
_OLDEST_PGVECTOR = (0, 8)
_MIGRATION_LOCK = 0x636F7272656C
# Alembic keeps the running migration's connection in module globals.
_migrating = threading.Lock()


def numbered(path: str) -> tuple[str, str | None]:
    """Return the revision that a migration's file is named for, and the one before it.

    >>> numbered("versions/0010_places.py"), numbered("0001_first_schema.py")
    (('0010', '0009'), ('0001', None))
    """
    number = int(Path(path).name[:4])
    return f"{number:04}", f"{number - 1:04}" if number > 1 else None


def steps(after: str = "0000", until: str = "9999") -> list[Step]:
    """Return the upgrades that lead from one revision to another, in order."""
    if after == REVISION:
        return []
    from alembic.script import ScriptDirectory

    scripts = sorted(ScriptDirectory(str(MIGRATIONS)).walk_revisions(), key=lambda script: script.revision)
    return [script.module.upgrade for script in scripts if after < script.revision <= until]


def revision(tx: Transaction) -> str | None:
    """Return the store's revision, or None where the database holds no store."""
    if not tx.value("SELECT to_regclass('correlator.alembic_version')"):
        return None
    found: str = tx.value("SELECT version_num FROM alembic_version")
    if found > REVISION:
        raise CorrelatorError(
            f"This store was written by a newer release of Correlator (its schema is {found}, and this "
            f"release knows {REVISION}). Upgrade Correlator to open it. Nothing was changed."
        )
    return found


def check_vectors_usable(tx: Transaction) -> None:
    """The server passes over a schema that the role may not use in silence, and then knows no vectors."""
    query = """SELECT extnamespace::regnamespace::text AS name, quote_ident(current_user) AS role FROM pg_extension
               WHERE extname = 'vector' AND NOT has_schema_privilege(extnamespace, 'USAGE')"""
    if closed := tx.row(query):
        raise CorrelatorError(
            f"pgvector is in the schema {closed.name}, which this role may not use. "
            f"Have an administrator run GRANT USAGE ON SCHEMA {closed.name} TO {closed.role}."
        )


def is_current(tx: Transaction) -> bool:
    return revision(tx) == REVISION and functions.are_current(tx)


def migrate(connect: Callable[[], psycopg.Connection[Any]], derive: Step | None) -> None:
    """Create or upgrade the store, wholly or not at all. ``derive`` makes the graphs anew from changed tables."""
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import NullPool, create_engine
    from sqlalchemy.exc import DBAPIError

    def transactional() -> psycopg.Connection[Any]:
        connection = connect()
        connection.autocommit = False
        return connection

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    engine = create_engine("postgresql+psycopg://", creator=transactional, poolclass=NullPool)
    try:
        with engine.begin() as connection:
            tx = Transaction(connection.connection.driver_connection, "")  # type: ignore[arg-type]
            _prepare(tx.connection)
            if is_current(tx):  # Another process did it while this one waited for the lock.
                return
            before = revision(tx)
            if before:  # Writers finish first, and then wait: they take this table's lock before any other.
                tx.execute("LOCK collections IN EXCLUSIVE MODE")
            functions.drop(tx)
            config.attributes.update(connection=connection, tx=tx)
            with _migrating:
                command.upgrade(config, "head")
            functions.create(tx)
            tx.execute("UPDATE collections SET version = DEFAULT")
            if before not in (None, REVISION):
                if derive is None:
                    raise CorrelatorError("This store needs an upgrade. Open it with Correlator first.")
                register_vector(tx.connection)
                derive(tx)
    except DBAPIError as error:
        raise error.orig or error from None


def _prepare(connection: psycopg.Connection[Any]) -> None:
    if (major := connection.info.server_version // 10_000) < _OLDEST_SERVER:
        raise CorrelatorError(f"The server is PostgreSQL {major}. Use {_OLDEST_SERVER} or later.")
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise CorrelatorError(f"The database's encoding is {encoding}. Create one with ENCODING 'UTF8'.")
    # Whoever waited for the lock must see what its holder did, however long that took.
    connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    connection.execute("SET LOCAL statement_timeout = 0")
    connection.execute(SETTINGS)
    connection.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
    try:
        connection.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except (psycopg.ProgrammingError, psycopg.NotSupportedError, psycopg.errors.UndefinedFile) as error:
        raise CorrelatorError(
            f"The database has no pgvector ({error.diag.message_primary}). "
            "Install pgvector on the server and have an administrator run CREATE EXTENSION vector."
        ) from None
    [(version,)] = connection.execute("SELECT extversion FROM pg_extension WHERE extname = 'vector'")
    if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_PGVECTOR:
        raise CorrelatorError(
            f"The database has pgvector {version}. Install 0.8 or later on the server, and have an "
            "administrator run ALTER EXTENSION vector UPDATE."
        )
    connection.execute((functions.SQL_FOLDER / "prepare.sql").read_bytes())
