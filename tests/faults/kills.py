"""Killing one process of an ingestion at a chosen moment, and checking what it leaves."""

import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from correlator import Correlator
from tests.faults.stores import assert_whole_or_absent, contents, documents, empty
from tests.real_parts import ended, wait_until

VICTIMS = ("client", "worker", "server", "backend")

_CLIENT = """
import sys
from correlator import Correlator, CorrelatorError
import correlator.ingest.pipeline
with Correlator(sys.argv[1]) as kb:
    print(flush=True)
    try:
        failed = kb.ingest(sys.argv[2], extractor=sys.argv[3]).failed
    except CorrelatorError:
        sys.exit(7)
    assert not failed, failed
"""
_SAID_WHY = 7


class Round(NamedTuple):
    struck: bool
    """False if the ingestion ended before there was such a process to kill."""
    documents_left: int


class Trial:
    """One embedded store, and what an undisturbed ingestion of the corpus puts in it."""

    def __init__(self, kb: Correlator, store, corpus, extractor):
        self._kb, self._store, self._corpus, self._extractor = kb, store, corpus, extractor
        with self._client() as client:
            began = time.monotonic()
            assert client.wait() == 0, client.stderr.read()
            self._seconds = time.monotonic() - began
        self._whole, self.documents = contents(kb.url), documents(kb.url)

    def kill(self, victim, moment):
        """Kill after this share of an undisturbed run's time, or as soon after as the victim exists."""
        empty(self._kb.url)
        with self._client() as client:
            process = psutil.Process(client.pid)
            time.sleep(moment * self._seconds)
            wait_until(lambda: client.poll() is not None or self._find(victim, process))
            workers, struck = self._find("worker", process), False
            for chosen in self._find(victim, process)[:1] if client.poll() is None else ():
                with suppress(psutil.NoSuchProcess):
                    chosen.kill()
                    struck = True
            said = client.communicate()[1]
        allowed = {"client": (0, -9), "worker": (0,)}.get(victim, (0, _SAID_WHY))
        assert client.returncode in allowed, said
        assert victim == "client" or "Traceback" not in said, said
        wait_until(lambda: all(map(ended, workers)))
        self._kb.status()  # Brings the server back.
        left = assert_whole_or_absent(self._kb.url, self.documents)
        assert not self._kb.ingest(self._corpus, extractor=self._extractor).failed
        assert contents(self._kb.url) == self._whole, "running again did not give an undisturbed run's store"
        return Round(struck, left)

    def _client(self):
        command = [sys.executable, "-c", _CLIENT, self._store, self._corpus, self._extractor]
        client = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        client.stdout.readline()
        return client

    def _find(self, victim, client):
        try:
            if victim == "client":
                return [client]
            if victim == "worker":
                return [each for each in client.children() if "LokyProcess" in " ".join(each.cmdline())]
            server = psutil.Process(
                int((self._store / "correlator.pg/data/postmaster.pid").read_text().split()[0])
            )
            if victim == "server":
                return [server]
            serving = [each for each in server.children() if "[local]" in " ".join(each.cmdline())]
            return sorted(serving, key=lambda each: -each.create_time())
        except psutil.NoSuchProcess:
            return []
