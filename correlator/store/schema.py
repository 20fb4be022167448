"""The store's schema: its revision, and the migrations that bring a store up to it."""

import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psycopg

from correlator.model.errors import CorrelatorError
from correlator.store.transaction import Transaction

NAME = "correlator"
"""The PostgreSQL schema. Ours alone, so our tables meet none of the user's and no REST layer exposes them."""

REVISION = "0001"
"""The newest migration. Stated here so that opening a current store need not import Alembic."""

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the SQL inside the package, and a checkout beside it.
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"
MIGRATIONS = Path(__file__).parent / "migrations"

_OLDEST_SERVER = 15
_OLDEST_PGVECTOR = (0, 8)
_MIGRATION_LOCK = 0x636F7272656C
# Alembic keeps the running migration's connection in module globals.
_migrating = threading.Lock()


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


def migrate(connect: Callable[[], psycopg.Connection[Any]]) -> None:
    """Create or upgrade the store, wholly or not at all."""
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
            _prepare(connection.connection.driver_connection)  # type: ignore[arg-type]
            config.attributes["connection"] = connection
            with _migrating:
                command.upgrade(config, "head")
    except DBAPIError as error:
        raise error.orig or error from None


def _prepare(connection: psycopg.Connection[Any]) -> None:
    if (major := connection.info.server_version // 10_000) < _OLDEST_SERVER:
        raise CorrelatorError(f"The server is PostgreSQL {major}. Use {_OLDEST_SERVER} or later.")
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise CorrelatorError(f"The database's encoding is {encoding}. Create one with ENCODING 'UTF8'.")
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
    connection.execute((SQL_FOLDER / "prepare.sql").read_bytes())
