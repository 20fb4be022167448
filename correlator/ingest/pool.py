"""A pool of processes on this machine's cores, renewed whenever one of them dies."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any

# loky, unlike multiprocessing, needs no main guard in the user's script.
from loky import ProcessPoolExecutor, cpu_count

# The workers fill the cores, so each library in them keeps to one thread.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky would take the loading of a model for a leak, and restart the worker.
_ROOM_FOR_MODELS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "3e9"}


class Pool:
    """Its processes start with the first task."""

    def __init__(self) -> None:
        self.size: int = cpu_count()
        self._processes: Any = None

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        self._processes = self._processes or ProcessPoolExecutor(
            self.size, env=_ONE_THREAD | _ROOM_FOR_MODELS, initializer=_end_with, initargs=(os.getpid(),)
        )
        try:
            future: Future[Any] = self._processes.submit(call)
        except BrokenExecutor:
            self.stop()
            return self.submit(call)
        return future

    def result(self, future: Future[Any]) -> Any:
        return future.result()

    def stop(self) -> None:
        if self._processes:
            self._processes.shutdown(kill_workers=True)
            self._processes = None


def _end_with(parent: int) -> None:
    """A killed parent cannot stop its workers, which would wait for work for ever with their models loaded."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
