"""A store set up as hosted services do it: no superuser, pgvector in its own schema, a transaction pooler."""

import os
import shutil
import uuid

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from correlator import Correlator, CorrelatorError, User
from correlator.store.embedded.account import server_account
from tests.real_parts import free_port, listens, running, unavailable

LINKS = """source,target,sign,strength,date
drought,food prices,+,0.123456789012345678,2024-03-01
food prices,unrest,+,0.7,2024-05-01
aid,unrest,-,0.3,2023-01-02
"""
QUESTION = 'SEARCH objects[name="drought"] -> RELATION[] -> objects[name="unrest"]'


@pytest.fixture
def pooled_url(store_url, tmp_path):
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        unavailable("pgbouncer is not installed")
    server, role, port = conninfo_to_dict(store_url), f"analyst_{uuid.uuid4().hex}", free_port()
    with psycopg.connect(store_url, autocommit=True) as admin:
        admin.execute(f"""
            CREATE ROLE {role} LOGIN;
            GRANT CREATE ON DATABASE {server["dbname"]} TO {role};
            CREATE SCHEMA extensions;
            GRANT USAGE ON SCHEMA extensions TO {role};
            ALTER ROLE {role} SET extra_float_digits = 0;
            ALTER ROLE {role} SET timezone = 'Pacific/Auckland'""")
    (tmp_path / "users").write_text(f'"{role}" "secret"')
    # Each transaction gets the next server connection, wiped of all that the last one left in it.
    (tmp_path / "pgbouncer.ini").write_text(f"""
[databases]
hosted = host={server["host"]} port={server["port"]} dbname={server["dbname"]}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = {tmp_path / "users"}
pool_mode = transaction
server_round_robin = 1
server_reset_query_always = 1
""")
    command = [*server_account(tmp_path / "none").launcher, program, tmp_path / "pgbouncer.ini"]
    with running(command, tmp_path / "log", lambda: listens(port)):
        yield f"postgresql://{role}:secret@127.0.0.1:{port}/hosted"


def test_a_plain_role_behind_a_pooler_gets_the_embedded_stores_answers(pooled_url, store_url, kb, tmp_path):
    with pytest.raises(CorrelatorError, match="administrator run CREATE EXTENSION vector"):
        Correlator(pooled_url)
    with psycopg.connect(store_url) as admin:
        admin.execute("CREATE EXTENSION vector SCHEMA extensions")
    (tmp_path / "links.csv").write_text(LINKS)
    (tmp_path / "closed.csv").write_text("source,target\ndrought,unrest")

    def work(store):
        store.ingest(tmp_path / "links.csv")
        store.ingest(tmp_path / "closed.csv", access=["staff"])
        store.ingest(text="The harvest failed after a dry summer.", name="note", extractor="none")
        store.verify("drought", "food prices")
        return answers(store), [hit.text for hit in store.search_with_options("crop failure", {}).hits]

    def answers(store):
        scopes = [{}, {"user": User("ann")}, {"as_of": "2024-04-01"}]
        return [
            store.find_correlations(QUESTION, engine=engine, **scope).to_dict()
            for engine in ("postgres", "memory")
            for scope in scopes
        ]

    with Correlator(pooled_url, collection=kb.status().collection) as hosted:
        expected = work(kb)
        assert [found["status"] for found in expected[0][:2]] == ["direct", "indirect"]
        assert work(hosted) == expected
        hosted.backup(tmp_path / "backup.zip")
        hosted.remove("links.csv")
        hosted.restore(tmp_path / "backup.zip", replace=True)
        assert answers(hosted) == expected[0]


def test_a_wrong_password_is_named_and_not_repeated(pooled_url):
    with pytest.raises(CorrelatorError, match="password") as caught:
        Correlator(pooled_url.replace("secret", "guess-123"))
    assert "guess-123" not in str(caught.value)
