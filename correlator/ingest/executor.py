"""Where reading and embedding run: in this process, in a pool on all cores, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any, Protocol, Self, TypeVar

from correlator.model.errors import CorrelatorError

T = TypeVar("T")
R = TypeVar("R")

_TRIES = 3


class _Place(Protocol):
    size: int

    def submit(self, call: Callable[[], Any]) -> Any: ...

    def result(self, future: Any) -> Any:
        """Raise ``BrokenExecutor`` if the process died."""

    def stop(self) -> None: ...


class Workers:
    """Runs importable functions on picklable items. With neither option they run in this process."""

    def __init__(self, parallel: bool, cluster: str | None = None) -> None:
        self._place: _Place | None = None
        if cluster is not None:
            from correlator.ingest.cluster import Cluster

            self._place = Cluster(cluster)
        elif parallel:
            from correlator.ingest.pool import Pool

            self._place = pool if (pool := Pool()).size > 1 else None

    def map(
        self, function: Callable[[T], R], items: Iterable[T], here: Callable[[T], bool] = lambda item: False
    ) -> Iterator[tuple[T, R | CorrelatorError]]:
        """Yield each item with its result or its error, in order, working a few items ahead.

        Items for which ``here`` is true run in this process.
        """
        place = self._place
        ahead = 2 * place.size if place else 0
        pending: deque[tuple[T, Any]] = deque()
        for item in items:
            future = place.submit(partial(_guarded, function, item)) if place and not here(item) else None
            pending.append((item, future))
            while pending and (pending[0][1] is None or len(pending) > ahead):
                yield self._finish(function, *pending.popleft())
        while pending:
            yield self._finish(function, *pending.popleft())

    def results(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Yield the results in order, and raise the first error."""
        for _, result in self.map(function, items):
            if isinstance(result, CorrelatorError):
                raise result
            yield result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._place:
            self._place.stop()

    def _finish(self, function: Callable[[T], R], item: T, future: Any) -> tuple[T, R | CorrelatorError]:
        if future is None or self._place is None:
            return item, _guarded(function, item)
        # A dying worker may take other items with it, so each gets more tries.
        for tries_left in reversed(range(_TRIES)):
            try:
                return item, self._place.result(future)
            except BrokenExecutor:
                if tries_left:
                    future = self._place.submit(partial(_guarded, function, item))
        return item, CorrelatorError(
            "The process reading it died three times, perhaps for lack of memory. Split it."
        )


def _guarded(function: Callable[[T], R], item: T) -> R | CorrelatorError:
    """One bad item must not stop the others, whatever a library raises on it."""
    try:
        return function(item)
    except CorrelatorError as error:
        return error
    except Exception as error:
        return CorrelatorError(f"It could not be processed ({type(error).__name__}: {error}).")
