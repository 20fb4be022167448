"""Processes that answer ``find``. It is mostly Python, so threads alone would share one core.

They take requests from one queue, in order of arrival, which keeps the slowest answers near the usual ones.
"""

import asyncio
import functools
import multiprocessing
import os
import signal
import threading
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from fastapi import Response

from correlator.api.correlator import Correlator
from correlator.language.models.llm import configured_llm
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.model.scope import User
from correlator.web.answers import Format, answer

_MOST_UNASKED = 4


def usual_count() -> int:
    """One more than the cores, since each waits on the store for a part of its time.

    None with an LLM: waiting for it is then most of a request, and threads do that by the dozen.
    """
    return 0 if configured_llm() else min((os.cpu_count() or 1) + 1, _MOST_UNASKED)


class Finders:
    """Each process opens the store for itself. Call ``find`` from the event loop only."""

    def __init__(self, store: str | None, count: int) -> None:
        self._store, self._count = store, count
        self._pool = self._start()

    async def find(
        self, collection: str, user: User | None, keywords: Mapping[str, Any], format: Format
    ) -> Response:
        # A find changes nothing, so one that a dying process took with it is safe to run again.
        for _ in range(2):
            pool = self._pool
            try:
                return await asyncio.wrap_future(
                    pool.submit(_find, self._store, collection, user, keywords, format)
                )
            except BrokenExecutor:
                if pool is self._pool:
                    self._pool = self._start()
        raise UnavailableError(
            "The process that searches was ended twice. The machine may be short of memory."
        )

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _start(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _follow_parent)
        for _ in range(self._count):
            pool.submit(_warm, self._store)
        return pool


def _follow_parent() -> None:
    """Leave Ctrl+C to the server, and end with it even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@functools.cache
def _opened(store: str | None) -> Correlator:
    return Correlator(store, create=False)


def _warm(store: str | None) -> None:
    """Load the lexicons before anyone waits for them."""
    with suppress(CorrelatorError):
        for best in _opened(store).objects(top=1):
            _opened(store).find_correlations(f"What drives {best.name}?", top=1)


def _find(
    store: str | None, collection: str, user: User | None, keywords: Mapping[str, Any], format: Format
) -> Response:
    found = _opened(store).collection(collection).find_correlations(user=user, **keywords)
    return answer(found, format, keywords)
