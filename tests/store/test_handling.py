"""A store survives ordinary handling: zipped, copied, forked, hosted and shared with other writers."""

import multiprocessing
import socket
import threading
import time
import uuid
import zipfile

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from correlator import Correlator, CorrelatorError
from correlator.graph.walkers.neo4j.server import Server
from correlator.model.budget import Deadline
from correlator.runtime.progress import listening
from correlator.store.scope import lock_collection
from tests.retrieval.shelves import WordCounts


def test_a_store_that_was_zipped_starts_and_is_searched_beside_its_original(tmp_path, monkeypatch):
    with Correlator(tmp_path / "original") as kb:
        kb.ingest(text="The herons have left the lake.", name="birds", extractor="none")
    with zipfile.ZipFile(tmp_path / "store.zip", "w") as archive:
        for path in filter(lambda path: path.is_file(), (tmp_path / "original").rglob("*")):
            archive.write(path, path.relative_to(tmp_path / "original"))
    with zipfile.ZipFile(tmp_path / "store.zip") as archive:
        archive.extractall(tmp_path / "copy")
    with (
        WordCounts() as server,
        Correlator(tmp_path / "original") as kb,
        Correlator(tmp_path / "copy") as copy,
    ):
        monkeypatch.setenv("CORRELATOR_EMBEDDER", "openai:first")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        found = [
            each.search_with_options("herons", {"return_with_factored_fields": True}) for each in (kb, copy)
        ]
        server.shutdown()
    assert found[0].hits[0].vector_score is not None
    assert found[0] == found[1]
    assert (tmp_path / "copy" / "correlator.pg").stat().st_mode & 0o777 == 0o700


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_children_have_connections_of_their_own(kb):
    def backend():
        with kb._database.read() as tx:
            return tx.value("SELECT pg_backend_pid()")

    def child():
        answers.put(backend())
        kb.close()

    fork, parents = multiprocessing.get_context("fork"), backend()
    answers = fork.SimpleQueue()
    for process in [fork.Process(target=child) for _ in range(2)]:
        process.start()
        process.join()
        assert process.exitcode == 0
    assert len({parents, answers.get(), answers.get()}) == 3
    assert backend() == parents


def test_a_writer_that_must_wait_says_so(kb):
    kb.ingest(text="First.", extractor="none")
    waiting = threading.Event()

    def write():
        with listening(lambda task, *_: "Waiting for another writer" in task and waiting.set()):
            kb.ingest(text="Second.", extractor="none")

    with kb._database.write() as tx:
        lock_collection(tx, kb._collection)
        (writer := threading.Thread(target=write)).start()
        said = waiting.wait(60)
    writer.join()
    assert (said, kb.status().documents) == (True, 2)


@pytest.mark.parametrize("key", ["categories", "metadata_filters", "date_from", "use_and_operator"])
def test_a_filter_nested_without_end_is_refused(kb, key):
    value = []
    for _ in range(5000):
        value = [value]
    for call in (lambda given: kb.documents(filters=given), lambda given: kb.search_with_options("x", given)):
        with pytest.raises(CorrelatorError, match="nests deeper"):
            call({key: value})


def test_pgvector_in_a_schema_that_the_role_may_not_use_is_named(store_url):
    role = f"analyst_{uuid.uuid4().hex}"
    with psycopg.connect(store_url, autocommit=True) as admin:
        admin.execute(f"""
            CREATE ROLE {role} LOGIN; GRANT CREATE ON DATABASE {conninfo_to_dict(store_url)["dbname"]} TO {role};
            CREATE SCHEMA extensions; CREATE EXTENSION vector SCHEMA extensions""")
    with pytest.raises(CorrelatorError, match=f"GRANT USAGE ON SCHEMA extensions TO {role}"):
        Correlator(store_url.replace("correlator@", f"{role}@"))


def test_a_host_does_not_take_the_wait_for_a_model_for_idling(store_url):
    Correlator(store_url).close()
    with psycopg.connect(store_url, autocommit=True) as admin:
        name = conninfo_to_dict(store_url)["dbname"]
        admin.execute(f"ALTER DATABASE {name} SET idle_in_transaction_session_timeout = 50")
    with Correlator(store_url) as kb, kb._database.read() as tx:
        time.sleep(0.2)
        assert tx.value("SELECT 1") == 1


def test_a_neo4j_cluster_gets_time_to_choose_a_leader_but_a_wrong_address_is_not_retried(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = Server(f"neo4j://127.0.0.1:{closed.getsockname()[1]}", "neo4j", "", None)
        assert server._driver._default_workspace_config.max_transaction_retry_time == 30
        monkeypatch.setattr(server._driver, "execute_query", None)
        with pytest.raises(CorrelatorError, match="cannot be reached"):
            server.read("RETURN 1", Deadline(600))
