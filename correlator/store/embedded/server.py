"""Joining, starting and leaving the server of a store.

Three file locks order the processes. The kernel frees them when a holder dies, so none is ever stale.

- ``users.lock``: every user shares it. Whoever gets it alone is the last, and stops the server.
- ``server.lock``: held by the server's own processes, for as long as any of them lives.
- ``start.lock``: lets one user at a time start the server.
"""

import os
import signal
import socket
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from io import FileIO
from pathlib import Path
from urllib.parse import quote

from psycopg import pq

from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.runtime.progress import report
from correlator.store.embedded.launch import PORT, ROLE, check_private, launch

if sys.platform != "win32":
    import fcntl

_HOME = "correlator.pg"
_SOCKET = f".s.PGSQL.{PORT}"
_PATIENCE = 600  # Seconds. Recovery after a kill may replay gigabytes of log.
_GRACE = 3
_RECOVERING = "Waiting for the store's server"


def holds_store(folder: Path) -> bool:
    """Whether a store was ever made in this folder. Nothing is created."""
    try:
        return (folder / _HOME / "data").exists()
    except OSError as error:
        raise _unusable(folder, error) from None


class EmbeddedServer:
    """One user's hold on the server of a folder. All its files lie in one sub-folder, ``correlator.pg``."""

    def __init__(self, folder: Path) -> None:
        if sys.platform == "win32":
            raise UnavailableError(
                "A store in a folder needs Linux or macOS. On Windows, use WSL or give a postgresql:// URL."
            )
        self._home = Path(os.path.realpath(folder)) / _HOME
        try:
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._home.stat().st_uid != os.geteuid():
                # Not even for root: the owner's configuration would run with root's rights.
                raise CorrelatorError(
                    f"The store {folder} belongs to another user. Run as that user, or share a "
                    "PostgreSQL server and give its postgresql:// URL."
                )
            self._sockets = _socket_folder(self._home)
            users = _open_lock(self._home / "users.lock")
            fcntl.flock(users, fcntl.LOCK_SH)
        except OSError as error:
            raise _unusable(folder, error) from None
        self._leave = weakref.finalize(self, _leave, self._home, users, os.getpid())
        # The empty values keep PGHOSTADDR and PGOPTIONS, meant for other servers, from applying.
        host = quote(str(self._sockets))
        self.url = f"postgresql://{ROLE}@/postgres?host={host}&port={PORT}&hostaddr=&options="
        try:
            self.ensure_running()
        except BaseException:
            self.close()
            raise

    def ensure_running(self) -> None:
        """Return once the server takes connections, starting it if it is down. The URL never changes."""
        if not self._leave.alive:
            raise CorrelatorError("The store is closed. Open it again.")
        try:
            with _open_lock(self._home / "start.lock") as turn:
                fcntl.flock(turn, fcntl.LOCK_EX)
                try:
                    self._await_server()
                finally:
                    fcntl.flock(turn, fcntl.LOCK_UN)  # A process forked meanwhile would keep it.
        except OSError as error:
            raise _unusable(self._home.parent, error) from None

    def close(self) -> None:
        """Leave. If no other user is left, the server has stopped when this returns."""
        self._leave()

    def _await_server(self) -> None:
        launched, began, announced = False, time.monotonic(), False
        while not self._answers():
            with _open_lock(self._home / "server.lock") as lock:
                if _try_alone(lock):
                    if launched:
                        raise self._failure("stopped as it started")
                    launch(self._home, self._sockets, lock.fileno())
                    launched, began = True, time.monotonic()
            waited = time.monotonic() - began
            if waited > _GRACE and self._is_out_of_reach():
                raise UnavailableError(
                    f"The server of the store {self._home.parent} runs, but its socket in {self._sockets} was "
                    "deleted, or lies in another container's /tmp. Close the store everywhere and open it again."
                )
            if waited > _PATIENCE:
                raise self._failure(f"has not answered for {_PATIENCE} seconds")
            if waited > _GRACE and not announced:
                announced = True
                report(_RECOVERING, 0, 1)
            time.sleep(min(0.005 + waited / 20, 0.25))
        if announced:
            report(_RECOVERING, 1, 1)

    def _answers(self) -> bool:
        try:
            check_private(self._sockets)
        except FileNotFoundError:
            return False
        return pq.PGconn.ping(f"{self.url}&connect_timeout=10".encode()) == pq.Ping.OK

    def _is_out_of_reach(self) -> bool:
        """Whether the server calls itself ready though it has no socket, so that waiting is of no use."""
        try:
            state = (self._home / "data" / "postmaster.pid").read_bytes().split()
        except FileNotFoundError:
            return False
        return state[-1:] == [b"ready"] and not (self._sockets / _SOCKET).exists()

    def _failure(self, what: str) -> UnavailableError:
        log = self._home / "server.log"
        lines = log.read_text(encoding="utf-8", errors="replace").splitlines() if log.exists() else []
        grave = [line for line in lines if ("FATAL" in line or "PANIC" in line) and "system is" not in line]
        said = " ".join((grave or lines or ["nothing"])[-1].split())
        return UnavailableError(
            f"The server of the store {self._home.parent} {what}. It said: {said}. See {log}. "
            "Free some space if the disk is full; if the files are damaged, restore a backup."
        )


def _socket_folder(home: Path) -> Path:
    """Name a short path, as a socket needs, that every process derives alike whatever its TMPDIR."""
    found = home.stat()
    base = "/tmp" if os.access("/tmp", os.W_OK) else tempfile.gettempdir()
    return Path(base, f"correlator-{found.st_uid}-{found.st_dev:x}-{found.st_ino:x}")


def _leave(home: Path, users: FileIO, joined_as: int) -> None:
    with users:
        if os.getpid() != joined_as:  # A forked child shares its parent's hold, and must not end it.
            return
        # Should the store have been moved or lost its socket meanwhile, the keeper stops its server.
        with suppress(OSError, ValueError):
            if _try_alone(users) and os.path.samestat(os.fstat(users.fileno()), (home / "users.lock").stat()):
                _stop(home)
        fcntl.flock(users, fcntl.LOCK_UN)


def _stop(home: Path) -> None:
    # Only a server that answers proves the number in its file to be its own, and not by now a stranger's.
    with socket.socket(socket.AF_UNIX) as probe:
        probe.connect(str(_socket_folder(home) / _SOCKET))
    os.kill(int((home / "data" / "postmaster.pid").read_bytes().partition(b"\n")[0]), signal.SIGINT)
    with _open_lock(home / "server.lock") as lock:
        end = time.monotonic() + _PATIENCE
        while not _try_alone(lock) and time.monotonic() < end:
            time.sleep(0.003)


def _open_lock(path: Path) -> FileIO:
    return FileIO(path, "a")


def _try_alone(lock: FileIO) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _unusable(folder: Path, error: OSError) -> CorrelatorError:
    return CorrelatorError(
        f"{folder} cannot be used as a store: {error.strerror or error}. "
        "Give a folder that you own and can write to, on a disk with free space."
    )
