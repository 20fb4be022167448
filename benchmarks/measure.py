"""Time and memory, measured the same way in every benchmark."""

import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass
class Cost:
    seconds: float = 0.0
    peak_bytes: int = 0

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_bytes / 1e9:.2f} GB"


@contextmanager
def measured(store: str | None = None) -> Iterator[Cost]:
    """Measure wall time, and the peak memory of this process, its children and the store's server.

    Memory is proportional set size, so pages that processes share are counted once.
    """
    cost, done = Cost(), threading.Event()

    def watch() -> None:
        while not done.wait(0.5):
            roots = [psutil.Process()]
            roots += [
                p
                for p in psutil.process_iter(["cmdline"])
                if store and store in " ".join(p.info["cmdline"] or ())
            ]
            total = 0
            with suppress(psutil.Error):
                for process in {each for root in roots for each in (root, *root.children(recursive=True))}:
                    with suppress(psutil.Error):
                        total += process.memory_full_info().pss
            cost.peak_bytes = max(cost.peak_bytes, total)

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - start
        done.set()


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def warm_median_ms(work: Callable[..., object], cases: Iterable[tuple[object, ...]]) -> float:
    """Run every case once to warm up and once more timed, and return the median."""
    cases = list(cases)
    for case in cases:
        work(*case)
    return 1000 * statistics.median(seconds(work, *case) for case in cases)


def command(*arguments: str) -> None:
    """Run the command line in a new process, as a user would."""
    subprocess.run([sys.executable, "-m", "correlator", *arguments], check=True, capture_output=True)
