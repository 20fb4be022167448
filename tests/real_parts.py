"""What the tests do when a real server or program cannot be had."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest


def unavailable(reason):
    """Skip with the reason, except in CI, where every real part must be there."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"CI must run this test, but {reason}", pytrace=False)
    pytest.skip(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    """Return the condition's first true value. The limit only keeps a broken test from hanging."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, f"still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return value


def ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, log, ready, **options):
    """Run a server for the length of the block, from the moment that ``ready()`` is true."""
    with open(log, "wb") as output:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output, **options)
    with process:
        try:
            wait_until(lambda: process.poll() is not None or ready(), seconds=600)
            assert process.poll() is None, log.read_text(errors="replace")[-3000:]
            yield process
        finally:
            process.kill()
