import os
import signal
import sys
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path

import pytest

from correlator import Correlator, CorrelatorError
from correlator.ingest.executor import Workers
from correlator.runtime import progress
from correlator.store.tables import KEPT
from tests.faults.stores import GRAPH, contents, empty, write_corpus
from tests.real_parts import free_port, listens, running, wait_until


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler and two workers. The module's tests kill the processes one by one."""
    folder, port = tmp_path_factory.mktemp("cluster"), free_port()
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        command = [*dask, "scheduler", "--port", str(port), *local]
        processes = [stack.enter_context(running(command, folder / "scheduler", lambda: listens(port)))]
        for name in ("first", "second"):
            command = [
                *dask,
                "worker",
                address,
                "--no-nanny",
                "--nthreads",
                "1",
                "--local-directory",
                folder,
                *local,
            ]
            processes.append(stack.enter_context(running(command, folder / name, lambda: True)))
        wait_until(
            lambda: all("Registered to" in (folder / name).read_text() for name in ("first", "second"))
        )
        yield address, *processes


def test_a_cluster_stores_what_one_machine_does_though_a_worker_is_killed(cluster, store_url, tmp_path):
    address, _, doomed, _ = cluster
    corpus = write_corpus(tmp_path / "corpus", tables=2, rows=10, texts=14)

    def kill_midway(task, done, total):
        if task.startswith("Reading") and total / 10 < done < total / 2:
            doomed.kill()

    with Correlator(store_url) as kb:
        kb.ingest(corpus, extractor="none")
        alone = contents(store_url)
        empty(store_url)
        with progress.listening(kill_midway):
            assert not kb.ingest(corpus, extractor="none", cluster=address).failed
    assert doomed.wait(60) == -signal.SIGKILL
    assert contents(store_url) == alone


def test_workers_read_claims_from_files_that_only_the_client_has(cluster, kb, tmp_path, monkeypatch):
    note = tmp_path / "2024-03-01.txt"
    note.write_text("The drought pushed up food prices.")
    read_bytes = Path.read_bytes

    def read_and_delete(path):
        content = read_bytes(path)
        if path == note:
            note.unlink()
        return content

    monkeypatch.setattr(Path, "read_bytes", read_and_delete)
    kb.ingest(note, cluster=cluster[0])
    assert not note.exists()
    assert [(c.source, c.target, str(c.date)) for c in kb.claims()] == [
        ("drought", "food prices", "2024-03-01")
    ]


def test_the_whole_pipeline_with_its_models_gives_the_store_of_one_machine(cluster, store_url, monkeypatch):
    tables = (*KEPT[1:], *GRAPH, "chunk_words", "embeddings", "claim_words")
    corpus = files("correlator.api") / "demo_corpus"

    def stored(**where):
        with Correlator(store_url) as kb:
            assert not kb.ingest(str(corpus), **where).failed
            kb.embed(**where)
        return contents(store_url, tables)

    alone = stored()
    empty(store_url)
    # Now only the workers can embed claims.
    monkeypatch.setattr("correlator.graph.meaning.recording.packed", None)
    assert stored(cluster=cluster[0]) == alone
    assert all(alone[table] for table in ("claims", "links", "embeddings", "claim_words"))


def test_workers_embed_passages(cluster, kb):
    kb.ingest(text=["The harvest failed.", "Shares rallied."], extractor="none")
    assert kb.embed(cluster=cluster[0]).embedded == 2
    assert kb.embed().embedded == 0


def test_a_scheduler_that_dies_is_named(cluster, monkeypatch):
    address, scheduler, *_ = cluster
    monkeypatch.setattr("correlator.ingest.cluster._CONNECT_SECONDS", 0.5)
    with Workers(False, address) as workers:
        assert list(workers.results(abs, [-1, -2])) == [1, 2]
        scheduler.kill()
        scheduler.wait()
        with pytest.raises(CorrelatorError, match=r"scheduler at .* cannot be reached"):
            list(workers.results(abs, [-1]))
    with pytest.raises(CorrelatorError, match=r"scheduler at .* cannot be reached"):
        Workers(False, address)


def test_an_empty_address_starts_no_cluster():
    with pytest.raises(CorrelatorError, match="tcp://host:8786"):
        Workers(False, "")


def test_an_item_that_always_kills_its_process_fails_alone(monkeypatch):
    monkeypatch.setattr("correlator.ingest.pool.cpu_count", lambda: 2)

    def halve(number):
        return os._exit(1) if number == 4 else 8 // number

    with Workers(True) as workers:
        results = [result for _, result in workers.map(halve, [1, 4, 0, 2])]
    assert (results[0], results[3]) == (8, 4)
    assert "died three times" in str(results[1])
    assert "ZeroDivisionError" in str(results[2])
