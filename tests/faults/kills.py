"""Killing one process of an ingestion or an upgrade at a chosen moment, and checking what it leaves."""

import multiprocessing
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil
import psycopg

from correlator import Correlator, CorrelatorError
from correlator.ingest import pipeline, writer
from tests.faults.stores import assert_whole_or_absent, contents, documents, empty
from tests.real_parts import ended, wait_until

VICTIMS = ("client", "worker", "server", "backend")
CLIENTS = multiprocessing.get_context("forkserver")
_SAID_WHY = 7
_OLD_TABLES = (
    "alembic_version",
    "files",
    "documents",
    "texts",
    "chunks",
    "descriptions",
    "claims",
    "verdicts",
    "links",
)


class Round(NamedTuple):
    struck: bool
    """False if the work ended before there was such a process to kill."""
    done: str
    """How much of the work was stored: none, some or all."""


class Ingestions:
    """One embedded store, and what an undisturbed ingestion of the corpus puts in it."""

    def __init__(self, kb: Correlator, store, corpus, extractor):
        self._kb, self._corpus, self._extractor = _without_vectors(kb), corpus, extractor
        self._killer = _Killer(store, _ingest, store, corpus, extractor)
        self._killer.rehearse()
        self._whole, self._documents = contents(kb.url), documents(kb.url)

    def kill(self, victim, moment):
        empty(self._kb.url)
        struck = self._killer.kill(victim, moment)
        self._kb.status()  # Brings the server back.
        left = assert_whole_or_absent(self._kb.url, self._documents)
        assert not self._kb.ingest(self._corpus, extractor=self._extractor).failed
        assert contents(self._kb.url) == self._whole, "running again did not give an undisturbed run's store"
        return Round(struck, "none" if not left else "all" if left == len(self._documents) else "some")


class Upgrades:
    """Copies of the database ``old``, an earlier release's store on the server of ``kb``."""

    def __init__(self, kb: Correlator, store):
        self._kb, self._url = kb, kb.url.replace("/postgres?", "/copy?")
        self._killer = _Killer(store, _open, self._url)
        self._copy()
        self._old = contents(self._url, _OLD_TABLES)
        self._killer.rehearse()
        self._upgraded, self._whole = contents(self._url, _OLD_TABLES), contents(self._url)

    def kill(self, victim, moment):
        self._copy()
        struck = self._killer.kill(victim, moment)
        self._kb.status()
        with psycopg.connect(self._url) as connection:  # Waits for a killed client's transaction to end.
            connection.execute("LOCK correlator.collections")
        left = contents(self._url, _OLD_TABLES)
        assert left in (self._old, self._upgraded), "the store is partly upgraded"
        Correlator(self._url).close()
        assert contents(self._url) == self._whole, "opening again did not give an undisturbed upgrade's store"
        return Round(struck, "none" if left == self._old else "all")

    def _copy(self):
        with psycopg.connect(self._kb.url, autocommit=True) as connection:
            connection.execute("DROP DATABASE IF EXISTS copy WITH (FORCE)")
            connection.execute("CREATE DATABASE copy TEMPLATE old")


def _ingest(store, corpus, extractor, with_workers):
    """A small corpus stands for a large one: it is stored in many transactions, and may be read by workers."""
    writer._BATCH_DOCUMENTS = 1
    pipeline._PARALLEL_BYTES = 0 if with_workers else sys.maxsize
    with Correlator(store) as kb:
        failed = _without_vectors(kb).ingest(corpus, extractor=extractor).failed
    assert not failed, failed


def _without_vectors(kb):
    """Words are embedded once all is stored. That would take most of a run, and so draw most of the kills."""
    kb._embed_claims = lambda cluster: None
    return kb


def _open(url, _):
    Correlator(url).close()


def _client(began, work, *arguments):
    began.send(True)
    try:
        work(*arguments)
    except CorrelatorError:
        sys.exit(_SAID_WHY)


class _Killer:
    def __init__(self, store, *work):
        self._store, self._work, self._seconds = store, work, 0.0

    def rehearse(self):
        client, began = self._start(False), time.monotonic()
        client.join()
        assert client.exitcode == 0
        self._seconds = time.monotonic() - began

    def kill(self, victim, moment):
        """Kill after this share of an undisturbed run's time, or as soon after as the victim exists."""
        client, struck, workers = self._start(victim == "worker"), False, []
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(client.pid)
            time.sleep(moment * self._seconds)
            wait_until(lambda: not client.is_alive() or self._find(victim, process))
            workers = self._find("worker", process)
            for chosen in self._find(victim, process)[:1] if client.is_alive() else ():
                chosen.kill()
                struck = True
        client.join()
        assert client.exitcode in {"client": (0, -9), "worker": (0,)}.get(victim, (0, _SAID_WHY))
        wait_until(lambda: all(map(ended, workers)))
        return struck

    def _start(self, with_workers):
        heard, began = CLIENTS.Pipe(duplex=False)
        (client := CLIENTS.Process(target=_client, args=(began, *self._work, with_workers))).start()
        began.close()
        heard.recv()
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
