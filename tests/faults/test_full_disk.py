import shutil

from tests.faults.full_disk import on_a_small_disk
from tests.faults.stores import write_corpus
from tests.real_parts import unavailable


def test_a_full_disk_is_named_loses_nothing_and_a_second_run_finishes(tmp_path):
    if not shutil.which("unshare"):
        unavailable("a small disk needs Linux's unshare")
    (tmp_path / "disk").mkdir()
    corpus = write_corpus(tmp_path / "corpus", tables=4, rows=1800, texts=2)
    done = on_a_small_disk(tmp_path / "disk", corpus, [1.5])
    if done.stderr.startswith(("unshare:", "mount:")):
        unavailable(f"no small disk can be mounted: {done.stderr}")
    assert done.returncode == 0, done.stderr
    assert "is full" in done.stdout
