import select
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from alembic.script import ScriptDirectory

from correlator import Correlator, CorrelatorError
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.store import schema
from tests.conftest import _database
from tests.real_parts import free_port


def test_the_revisions_are_numbered_in_one_line():
    numbers = sorted(int(path.name[:4]) for path in (schema.MIGRATIONS / "versions").glob("*.py"))
    assert numbers == list(range(1, len(numbers) + 1))
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_current_head() == schema.REVISION


def test_a_store_from_a_newer_release_is_refused_untouched(store_url):
    Correlator(store_url).close()
    with psycopg.connect(store_url, autocommit=True) as connection:
        connection.execute("UPDATE correlator.alembic_version SET version_num = '9999'")
        with pytest.raises(CorrelatorError, match="newer release"):
            Correlator(store_url)
        assert connection.execute("TABLE correlator.alembic_version").fetchall() == [("9999",)]


def test_a_users_own_tables_of_the_same_names_are_left_alone(store_url):
    with psycopg.connect(store_url, autocommit=True) as connection:
        connection.execute(
            "CREATE TABLE public.documents AS SELECT 1; CREATE TABLE public.correlations AS SELECT 2"
        )
        with Correlator(store_url) as kb:
            assert kb.ingest(text="Hello.", extractor="none").documents == 1
        assert connection.execute("SELECT * FROM public.documents, public.correlations").fetchall() == [
            (1, 2)
        ]


def test_opening_an_absent_store_to_read_creates_nothing(store_url, tmp_path):
    for location in (store_url, tmp_path / "absent"):
        with pytest.raises(CorrelatorError, match="There is no store"):
            Correlator(location, create=False)
    with psycopg.connect(store_url) as connection:
        assert connection.execute("SELECT to_regnamespace('correlator')").fetchone() == (None,)
    assert not (tmp_path / "absent").exists()


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgresql://me:secret@127.0.0.1:{port}/db", "cannot be reached"),
        ("postgresql://me:secret@[::1/db", "cannot be read"),
        ("mysql://me:secret@127.0.0.1:{port}/db", "not a mysql"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(url, message):
    with pytest.raises(CorrelatorError, match=message) as caught:
        Correlator(url.format(port=free_port()))
    assert "secret" not in str(caught.value)


def test_a_dropped_connection_is_replaced(kb):
    with kb._database.read() as tx:
        backend = tx.value("SELECT pg_backend_pid()")
    with psycopg.connect(kb.url) as connection:
        assert connection.execute("SELECT pg_terminate_backend(%s, 5000)", [backend]).fetchone() == (True,)
    assert kb.status().documents == 0


def test_a_statement_is_stopped_at_the_deadline_and_the_transaction_goes_on(kb):
    with kb._database.read() as tx:
        with pytest.raises(BudgetSpentError), tx.within(Deadline(0.05)):
            tx.execute("SELECT pg_sleep(600)")
        assert tx.value("SELECT 1 FROM pg_sleep(0.2)") == 1


def test_a_closed_correlator_says_so(shared_url):
    with Correlator(shared_url) as kb:
        pass
    with pytest.raises(CorrelatorError, match="closed"):
        kb.status()


def test_an_old_pgvector_is_named_with_its_remedy(store_url):
    with psycopg.connect(store_url) as admin:
        admin.execute("CREATE EXTENSION vector")
        admin.execute("UPDATE pg_extension SET extversion = '0.7.4' WHERE extname = 'vector'")
    with pytest.raises(CorrelatorError, match=r"pgvector 0\.7\.4.*ALTER EXTENSION vector UPDATE"):
        Correlator(store_url)


def test_threads_can_create_different_stores_at_once(store_url, server_url):
    with _database(server_url) as other_url, ThreadPoolExecutor() as threads:
        for opened in threads.map(Correlator, [store_url, other_url]):
            with opened:
                assert opened.status().documents == 0


@pytest.mark.parametrize("limit", ["statement_timeout", "idle_in_transaction_session_timeout"])
def test_a_hosts_time_limit_is_named_and_the_store_goes_on(kb, limit):
    with (
        pytest.raises(CorrelatorError, match=r"stopped the work.*timeout.*ALTER ROLE"),
        kb._database.read() as tx,
    ):
        tx.execute(f"SET LOCAL {limit} = 20")
        if limit.startswith("idle"):
            select.select([tx.connection], [], [])  # Until the server hangs up.
        tx.execute("SELECT pg_sleep(600)")
    assert kb.status().documents == 0
