"""The server's parent process. It stops the server when the last user has gone, however that user ended.

Run as a script, so that it starts in milliseconds: ``keeper.py USERS_LOCK SOCKETS COMMAND...``.
"""

import contextlib
import fcntl
import os
import signal
import sys
import threading


def keep(users_lock: str, sockets: str, command: list[str]) -> None:
    """Run the server until it ends by itself or nobody holds the users' lock."""
    users = os.open(users_lock, os.O_RDWR)
    # A shell's background job ignores SIGINT. Were that inherited, a very early stop would be lost.
    server = os.posix_spawnp(command[0], command, os.environ, setsigdef=[signal.SIGINT], setsigmask=[])

    def stop(*_: object) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(server, signal.SIGINT)

    def stop_when_unused() -> None:
        fcntl.flock(users, fcntl.LOCK_EX)
        stop()

    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=stop_when_unused, daemon=True).start()
    os.waitpid(server, 0)
    # A killed server leaves its socket, which tells the next user to wait for its last processes.
    with contextlib.suppress(OSError):
        os.rmdir(sockets)


# The fork leaves the starting process no child to wait for.
if __name__ == "__main__" and os.fork() == 0:
    keep(sys.argv[1], sys.argv[2], sys.argv[3:])
    os._exit(0)
