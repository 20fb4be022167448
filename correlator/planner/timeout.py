"""A timeout for work that cannot be interrupted, such as loading a model."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from correlator.model.errors import UnavailableError

T = TypeVar("T")


def with_timeout(work: Callable[[], T], seconds: float) -> T:
    """Return what the work gives, or raise ``UnavailableError``. Late work goes on, to serve the next call."""
    pool = ThreadPoolExecutor(1)
    try:
        if seconds > 0:
            return pool.submit(copy_context().run, work).result(seconds)
    except TimeoutError:
        pass
    finally:
        pool.shutdown(wait=False)
    raise UnavailableError("Time ran short.")
