"""Making a data folder and launching the server on it."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.store.embedded.account import Account, server_account
from correlator.store.embedded.programs import find_programs

ROLE = "correlator"
PORT = 5432  # It only names the socket's file.

# For bulk loads and analytic reads. fsync, full_page_writes and synchronous_commit stay on.
_SETTINGS = {
    "listen_addresses": "",
    "port": PORT,
    "max_connections": 200,
    "shared_buffers": "256MB",
    "work_mem": "64MB",
    "maintenance_work_mem": "512MB",
    "temp_buffers": "64MB",
    "wal_level": "minimal",
    "max_wal_senders": 0,
    "max_wal_size": "2GB",
    "min_wal_size": "32MB",
    "checkpoint_timeout": "15min",
    "max_logical_replication_workers": 0,
    "random_page_cost": 1.1,
    "jit": "off",
    # Containers give /dev/shm 64 MB, which one parallel join can fill.
    "dynamic_shared_memory_type": "mmap",
    # The query of a killed client would otherwise run on, and keep its locks.
    "client_connection_check_interval": "1s",
    "timezone": "UTC",
    "log_timezone": "UTC",
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",
}
_MAY_BE_EMPTY = """
    pg_commit_ts pg_dynshmem pg_logical pg_logical/mappings pg_logical/snapshots pg_notify pg_replslot pg_serial
    pg_snapshots pg_stat pg_stat_tmp pg_tblspc pg_twophase pg_wal/archive_status pg_wal/summaries"""


def launch(home: Path, sockets: Path, server_lock: int) -> None:
    """Start the server without waiting for it. All its processes inherit ``server_lock``."""
    data = home / "data"
    programs = find_programs(_major_version(data))
    account = server_account(data)
    if not data.exists():
        _create(data, programs, account, server_lock)
    _mend(data, account)
    # The lock shows that no server is alive. The number in this file may be another process's by now.
    (data / "postmaster.pid").unlink(missing_ok=True)
    _make_private(sockets)
    settings = {**_SETTINGS, "unix_socket_directories": f'"{sockets}"'}
    server = [*account.launcher, str(programs / "postgres"), "-D", str(data)]
    server += [f"--{name}={value}" for name, value in settings.items()]
    keeper = [sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py"))]
    with (home / "server.log").open("wb") as log:
        subprocess.run(
            [*keeper, str(home / "users.lock"), str(sockets), *server],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd="/",
            env=_environment(),
            pass_fds=[server_lock],
            start_new_session=True,
        )


def _major_version(data: Path) -> int | None:
    if not data.exists():
        return None
    try:
        return int((data / "PG_VERSION").read_bytes())
    except (FileNotFoundError, ValueError):
        raise CorrelatorError(
            f"{data} is damaged: its PG_VERSION file is missing or unreadable. "
            "Restore a backup into a new store."
        ) from None


def _create(data: Path, programs: Path, account: Account, server_lock: int) -> None:
    """Make the data folder under another name, so that it is whole or absent."""
    draft = data.with_name("data.new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    os.chown(draft, account.uid, -1)
    # Trust is safe: the only way in is a socket in a folder that no other user can enter.
    options = [f"--username={ROLE}", "--auth-local=trust", "--auth-host=reject", "--encoding=UTF8"]
    done = subprocess.run(
        [*account.launcher, str(programs / "initdb"), f"--pgdata={draft}", "--locale=C", *options],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        cwd="/",
        env=_environment(),
        pass_fds=[server_lock],
    )
    if done.returncode:
        shutil.rmtree(draft, ignore_errors=True)
        said = " ".join(done.stderr.decode(errors="replace").split())[:400]
        raise UnavailableError(
            f"PostgreSQL could not make a store in {data.parent}. Choose a folder on a local disk with "
            f"100 MB free. It said: {said}"
        )
    draft.rename(data)


def _mend(data: Path, account: Account) -> None:
    """Give back what a zip file, a sync tool or a plain copy loses: the empty folders, and privacy."""
    for folder in (data.parent, data):
        if folder.stat().st_mode & 0o7777 != 0o700:
            folder.chmod(0o700)
    for folder in (data / name for name in _MAY_BE_EMPTY.split()):
        if not folder.exists() and folder.parent.exists():
            folder.mkdir(mode=0o700)
            os.chown(folder, account.uid, -1)


def _make_private(sockets: Path) -> None:
    sockets.mkdir(mode=0o700, exist_ok=True)
    check_private(sockets)
    for stale in sockets.iterdir():
        stale.unlink()


def check_private(sockets: Path) -> None:
    """Refuse a socket folder that another user made or can enter, since its name can be foreseen."""
    found = sockets.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise UnavailableError(
            f"{sockets} should be a private folder for the store's socket, but is not. Remove it."
        )


def _environment() -> dict[str, str]:
    """Leave out the user's PG variables and secrets, which are not meant for this server."""
    kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    return {**kept, "LC_ALL": "C", "TZ": "UTC"}
