"""Time and memory of gaps, loops and leverage over a million links, beside the plain sparse product.

    python -m benchmarks.gaps_scale [STORE]

STORE already holds the graph of benchmarks/synthetic.py. Without it the graph is ingested first.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from benchmarks import synthetic
from correlator import Correlator

LINKS = 1_000_000
CALLS = {
    "gaps": lambda kb: kb.find_gaps(),
    "gaps around the largest hub": lambda kb: kb.find_gaps(around=synthetic.object_name(0)),
    "loops": lambda kb: kb.find_loops(),
    "leverage over the largest hub": lambda kb: kb.find_leverage(synthetic.object_name(0)),
}
PEER = "scipy: all two-step counts in blocks, unranked"


def count_two_steps() -> int:
    sources, targets = synthetic.draw_links(LINKS)
    size = LINKS // synthetic.LINKS_AN_OBJECT
    steps = csr_array(
        (np.ones(len(sources)), (sources.astype(np.int32), targets.astype(np.int32))), shape=(size, size)
    )
    return sum((steps[first : first + 200] @ steps).nnz for first in range(0, size, 200))


def measure(store: str, name: str) -> str:
    """Run in a process of its own, so that the peak memory is this call's."""
    with Correlator(store) as kb:
        wall, cpu = time.perf_counter(), time.process_time()
        if name == PEER:
            outcome = f"{count_two_steps():,} pairs"
        else:
            found = CALLS[name](kb)
            outcome = f"{len(found)} items, complete={found.complete}"
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{name:48} {wall:6.1f} s {cpu:6.1f} s CPU {megabytes:6} MB  {outcome}"


def main(store: str | None) -> None:
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder, Correlator(location := store or f"{folder}/store"):
        if store is None:
            pool.submit(ingest, location, Path(folder) / "links.csv").result()
        for name in (*CALLS, PEER):
            print(pool.submit(measure, location, name).result(), flush=True)


def ingest(store: str, path: Path) -> None:
    with Correlator(store) as kb:
        kb.ingest(synthetic.write_csv(path, LINKS))


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else None)
