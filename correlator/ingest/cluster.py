"""A Dask cluster as the place where work runs. Its workers need neither the files nor the store."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from correlator.model.errors import CorrelatorError, UnavailableError

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60

# PDFium and spaCy are not safe across threads, whatever number of them a worker was given.
_one_at_a_time = threading.Lock()


class Cluster:
    """A connection to a scheduler."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise UnavailableError(
                "--cluster needs Dask. Install Correlator's `cluster` extra (pip install distributed)."
            ) from None
        # Given no address, Dask would start a cluster of its own.
        if not isinstance(address, str) or not address.strip():
            raise CorrelatorError(f"cluster must be an address such as tcp://host:8786, not {address!r}.")
        self._address = address
        try:
            self._client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:
            raise self._unreachable() from error
        try:
            self.size = self._await_workers()
            self._check_releases()
        except BaseException:
            self.stop()
            raise

    def submit(self, call: Callable[[], Any]) -> Any:
        try:
            return self._client.submit(_alone, call, pure=False)
        except Exception as error:
            raise self._unreachable() from error

    def result(self, future: Any) -> Any:
        """Wait for a result. The scheduler itself gives a dead worker's tasks to the others."""
        from distributed import KilledWorker

        while True:
            try:
                return future.result(timeout=5)
            except TimeoutError:
                self._await_workers()
            except KilledWorker as error:
                raise BrokenExecutor from error
            except Exception as error:
                raise self._unreachable() from error

    def stop(self) -> None:
        self._client.close(timeout=_CONNECT_SECONDS)

    def _await_workers(self) -> int:
        end = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        while not (workers := self._ask(self._client.nthreads)):
            if time.monotonic() > end:
                raise UnavailableError(
                    f"The cluster at {self._address} has no workers. Start some with "
                    f"`dask worker {self._address} --nthreads 1` and run this again; what was stored is kept."
                )
            time.sleep(0.2)
        return len(workers)

    def _check_releases(self) -> None:
        def release() -> str | None:  # Nested, so that it is sent whole to a worker that lacks this module.
            try:
                return version("correlator")
            except PackageNotFoundError:
                return None

        for worker, theirs in self._ask(lambda: self._client.run(release, on_error="ignore")).items():
            if theirs != release():
                has = f"Correlator {theirs}" if theirs else "no Correlator"
                raise UnavailableError(f"The worker {worker} has {has}. Install {release()} on every worker.")

    def _ask(self, question: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        try:
            return question()
        except Exception as error:
            raise self._unreachable() from error

    def _unreachable(self) -> UnavailableError:
        return UnavailableError(
            f"The Dask scheduler at {self._address} cannot be reached. Check the address and that it runs, "
            "then run this again; what was stored is kept."
        )


def _alone(call: Callable[[], Any]) -> Any:
    with _one_at_a_time:
        return call()
