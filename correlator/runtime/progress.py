"""Long work reports its progress here. A front end listens, so lower layers need not know which."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int, int | None], None]

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


def report(task: str, done: int = 0, total: int | None = None) -> None:
    """Say how far a task is. It is over when ``done`` reaches ``total``."""
    if listener := _listener.get():
        listener(task, done, total)


def is_heard() -> bool:
    """Whether someone already listens."""
    return _listener.get() is not None


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the progress of the enclosed work to ``listener``."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
