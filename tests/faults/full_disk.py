"""Fill a small disk during an ingestion. Run in a mount namespace: ``full_disk DISK CORPUS FREE_MB...``."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from correlator import Correlator, CorrelatorError
from tests.faults.stores import assert_whole_or_absent, contents, documents, empty


def fill(disk, megabytes_left):
    with open(disk / "filler", "wb") as filler:
        os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(disk).free - int(megabytes_left * 2**20))


def main(disk, corpus, margins):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", disk], check=True)
    with Correlator(disk / "store") as kb:
        kb.ingest(corpus, extractor="none")
        whole, undisturbed = contents(kb.url), documents(kb.url)
    for margin in margins:
        with Correlator(disk / "store") as kb:
            empty(kb.url)
        with Correlator(disk / "store") as kb:
            fill(disk, margin)
            try:
                kb.ingest(corpus, extractor="none")
                print("There was room.")
            except CorrelatorError as error:
                print(error)
        (disk / "filler").unlink()
        with Correlator(disk / "store") as kb:
            assert_whole_or_absent(kb.url, undisturbed)
            assert not kb.ingest(corpus, extractor="none").failed
            assert contents(kb.url) == whole


def on_a_small_disk(disk, corpus, margins):
    """Run this module where a mount needs no right, is seen by no other process, and ends by itself."""
    namespace = ["unshare", "--user", "--map-root-user", "--mount"]
    command = [*namespace, sys.executable, "-m", "tests.faults.full_disk", disk, corpus, *map(str, margins)]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), map(float, sys.argv[3:]))
