"""A pool of connections. SQLAlchemy has one, but importing it would add a sixth of a second to every command."""

import threading
from collections.abc import Callable
from typing import Any

import psycopg

Connection = psycopg.Connection[Any]

MOST_IDLE, _MOST_OPEN = 8, 40
_PATIENCE_SECONDS = 30


class Connections:
    """Connects only when none is idle, and lends the last used first. Safe across threads."""

    def __init__(self, connect: Callable[[], Connection]) -> None:
        self._connect = connect
        self._idle: list[Connection] = []
        self._room = MOST_IDLE
        self._lock, self._turns = threading.Lock(), threading.Semaphore(_MOST_OPEN)

    def take(self) -> Connection | None:
        """Return a connection to give back, or None if all stay busy for too long."""
        if not self._turns.acquire(timeout=_PATIENCE_SECONDS):
            return None
        try:
            with self._lock:
                if self._idle:
                    return self._idle.pop()
            return self._connect()
        except BaseException:
            self._turns.release()
            raise

    def give_back(self, connection: Connection) -> None:
        """One that is broken or still in a transaction is closed."""
        usable = connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE
        with self._lock:
            if kept := usable and len(self._idle) < self._room:
                self._idle.append(connection)
        if not kept:
            connection.close()
        self._turns.release()

    def close(self) -> None:
        """Close the idle connections now, and the others as they come back."""
        with self._lock:
            idle, self._idle, self._room = self._idle, [], 0
        for connection in idle:
            connection.close()
