"""The connection to a store: a PostgreSQL URL, or a folder served by the embedded server."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from pgvector.psycopg import register_vector
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from correlator.model.errors import CorrelatorError, NotFoundError, UnavailableError
from correlator.runtime.config import cache_folder
from correlator.store import schema
from correlator.store.cache import Cache
from correlator.store.connections import MOST_IDLE, Connection, Connections
from correlator.store.embedded import EmbeddedServer, holds_store
from correlator.store.faults import explained
from correlator.store.transaction import SETTINGS, Transaction

_URL = re.compile(r"([a-z][a-z0-9]+)(?:\+\w+)?://", re.IGNORECASE)


class Database:
    """A pool of connections to one store, migrated to this release's schema. Safe across threads."""

    def __init__(
        self, location: str | os.PathLike[str], create: bool = True, derive: schema.Step | None = None
    ) -> None:
        """Open the store. Upgrading an older one needs ``derive``, which makes its graphs anew."""
        self._server: EmbeddedServer | None = None
        self._closed = False
        self.cache = Cache()
        self.folder: Path | None = None
        """The store's folder, if it lies in one."""
        if url := _URL.match(os.fspath(location)):
            self._conninfo = _checked_url(url)
            parts = conninfo_to_dict(self._conninfo)
            self.name = f"{parts.get('dbname', 'the database')} on {parts.get('host', 'this machine')}"
            """Names the store in messages. It never holds a password."""
            caches = cache_folder() / "stores"
        else:
            self.folder = folder = Path(location).expanduser().absolute()
            self.name = str(folder)
            if not create and not holds_store(folder):
                raise self._absent()
            self._server = EmbeddedServer(folder)
            caches = folder / "correlator.cache"
        self._pools: dict[int, Connections] = {}
        try:
            self.id, self._search_path = self._open(create, derive)
        except BaseException:
            self.close()
            raise
        self.cache_folder = self.cache.folder = caches / self.id
        """Where copies of this store's data that can be built again are kept."""

    @property
    def url(self) -> str:
        """What psql or another client connects to."""
        return self._server.url if self._server else self._conninfo

    def read(self) -> AbstractContextManager[Transaction]:
        """Begin a transaction that sees the store as it is at one moment."""
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ")

    def write(self) -> AbstractContextManager[Transaction]:
        """Begin a transaction that sees each write committed before its statements."""
        return self._transaction("BEGIN ISOLATION LEVEL READ COMMITTED")

    def read_only(self) -> bool:
        """Whether the server refuses writes just now. A standby may be promoted."""
        with self.read() as tx:
            return tx.read_only

    def vacuum(self, tables: Sequence[str]) -> None:
        """Renew the planner's statistics after a large write. The embedded server may stop before autovacuum runs."""
        names = sql.SQL(", ").join(sql.Identifier(schema.NAME, table) for table in tables)
        # The write is committed by now, and a host that limits a statement's time has autovacuum.
        with explained(self.name), self._connect() as connection, suppress(psycopg.errors.QueryCanceled):
            connection.execute(sql.SQL("VACUUM (ANALYZE, SKIP_LOCKED) {}").format(names))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.cache.clear()
            self._pool.close()
            if self._server:
                self._server.close()

    @property
    def _pool(self) -> Connections:
        """Each process has its own. A forked child that used or closed its parent's would cross their rows."""
        return self._pools.get(os.getpid()) or self._pools.setdefault(os.getpid(), Connections(self._connect))

    def _absent(self) -> NotFoundError:
        return NotFoundError(
            f"There is no store at {self.name}. Make one with `correlator ingest PATH`, "
            "or name another with --store."
        )

    def _connect(self) -> Connection:
        if self._server:
            try:
                return psycopg.connect(self._server.url, autocommit=True, prepare_threshold=1)
            except psycopg.OperationalError:
                self._server.ensure_running()
                return psycopg.connect(self._server.url, autocommit=True, prepare_threshold=1)
        options: dict[str, Any] = {"connect_timeout": 10, **conninfo_to_dict(self._conninfo)}
        options["client_encoding"] = "UTF8"
        # A transaction pooler hands each transaction another backend, which lacks prepared statements.
        return psycopg.connect(autocommit=True, prepare_threshold=None, **options)

    def _open(self, create: bool, derive: schema.Step | None) -> tuple[str, str]:
        self.id, self._search_path = "", schema.NAME
        with self.read() as tx:
            if not create and schema.revision(tx) is None:
                raise self._absent()
            schema.check_vectors_usable(tx)
            current = schema.is_current(tx)
        self.upgraded = not current
        """Whether opening the store made or upgraded it."""
        if not current:
            with explained(self.name):
                schema.migrate(self._connect, derive)
        with self.read() as tx:
            store_id, vectors = tx.row(
                "SELECT id::text, (SELECT nspname FROM pg_extension JOIN pg_namespace AS n "
                "ON n.oid = extnamespace WHERE extname = 'vector') FROM store"
            )
        return store_id, sql.SQL(", ").join(map(sql.Identifier, [schema.NAME, vectors])).as_string()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        with explained(self.name):
            # Settings are local to the transaction, so that they hold behind a pooler and leak to no one.
            pool = self._pool
            connection = self._begin(
                pool, f"{begin}; SET LOCAL search_path = {self._search_path}; {SETTINGS}"
            )
            try:
                if self.id and connection.adapters.types.get("vector") is None:
                    register_vector(connection)
                yield Transaction(connection, self.id, self.cache)
                connection.commit()
            finally:
                try:
                    with suppress(psycopg.Error):
                        connection.rollback()
                finally:
                    pool.give_back(connection)

    def _begin(self, pool: Connections, statements: str) -> Connection:
        if self._closed:
            raise CorrelatorError("This Correlator is closed. Open the store again.")
        # After a restart of the server every pooled connection is dead, and one more is a new one.
        for tries_left in range(MOST_IDLE + 1, -1, -1):
            if (connection := pool.take()) is None:
                break
            try:
                connection.execute(statements.encode(), prepare=False)
            except BaseException as error:
                connection.close()
                pool.give_back(connection)
                if not (tries_left and isinstance(error, psycopg.OperationalError)):
                    raise
            else:
                return connection
        raise UnavailableError(f"Every connection to the store {self.name} is busy. Try again shortly.")


def _checked_url(url: re.Match[str]) -> str:
    if url[1].lower() not in ("postgres", "postgresql"):
        raise CorrelatorError(f"A store is a folder or a postgresql:// URL, not a {url[1]}:// one.")
    conninfo = "postgresql://" + url.string[url.end() :]
    try:
        conninfo_to_dict(conninfo)
    except psycopg.ProgrammingError:
        # libpq's own message would repeat the password.
        raise CorrelatorError(
            "The store's URL cannot be read. Write it as postgresql://user:password@host:5432/database, "
            "with special characters percent-encoded."
        ) from None
    return conninfo
