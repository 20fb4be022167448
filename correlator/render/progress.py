"""Progress on standard error: one line that rewrites itself on a terminal, and a line now and then elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from correlator.render.plain import line
from correlator.runtime import progress

_QUIET_SECONDS = 0.5
_BAR_WIDTH = 24


class _Meter:
    def __init__(self) -> None:
        self._started: dict[str, float] = {}
        self._shown: set[str] = set()
        self._last = 0.0
        self._width = 0

    def __call__(self, task: str, done: int, total: int | None) -> None:
        now, live = time.monotonic(), sys.stderr.isatty() or "ipykernel" in sys.modules
        elapsed = now - self._started.setdefault(task, now)
        if not total:  # An announcement, or work of unknown length.
            if task not in self._shown:
                self._shown.add(task)
                self.clear()
                print(line(task), file=sys.stderr, flush=True)
        elif done >= total:
            self.clear()
        elif elapsed > _QUIET_SECONDS and now - self._last > (0.2 if live else 10):
            self._last = now
            text = f"{line(task)}: {done / total:.0%}"
            if live:
                left = f", {elapsed * (total - done) / done:.0f} s left" if done / total > 0.05 else ""
                text = f"[{'#' * (_BAR_WIDTH * done // total):-<{_BAR_WIDTH}}] {text}{left}"
                print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)
                self._width = len(text)
            else:
                print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the progress of the enclosed work, unless someone already listens to it."""
    if progress.is_heard():
        yield
        return
    meter = _Meter()
    try:
        with progress.listening(meter):
            yield
    finally:
        meter.clear()
