"""A time budget that long work checks as it goes."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from correlator.model.errors import BudgetSpentError, CorrelatorError

T = TypeVar("T")


class Deadline:
    """The moment by which a search must stop. With no seconds given it never comes."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise CorrelatorError(f"The time budget must be a number of seconds above 0, not {seconds!r}.")
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        """Seconds left, never below 0."""
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        """Raise ``BudgetSpentError`` once the time is up."""
        if time.monotonic() >= self._end:
            raise BudgetSpentError("The time budget ran out. Give a larger budget, or narrow the search.")


def wait_for(work: Callable[[], T], seconds: float) -> T:
    """Run work in a thread of its own and return its result, or raise ``TimeoutError`` and abandon it."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)
