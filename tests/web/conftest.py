import uuid

import psycopg
import pytest
from psycopg import sql

from correlator import Correlator


@pytest.fixture(scope="package")
def tokens_url(server_url):
    """A database for tests that make tokens, since one token closes a whole store's server to the owner."""
    name = f"tokens_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
    return server_url.replace("/postgres?", f"/{name}?")


@pytest.fixture
def guarded(tokens_url, tmp_path):
    """A fresh collection with an open table, and one that only the board may see."""
    (tmp_path / "open.csv").write_text(
        "source,target,sign,date,quote\n"
        "drought,food prices,+,2024-01-01,The drought pushed up food prices.\n"
        "food prices,unrest,+,2024-06-01,Dear bread fed the unrest.\n"
        "unrest,food prices,+,2024-07-01,Unrest raised food prices.\n"
    )
    (tmp_path / "secret.csv").write_text(
        "source,target,sign\ndrought,takeover plan,+\ntakeover plan,unrest,-\n"
    )
    with Correlator(tokens_url, collection=f"test-{uuid.uuid4().hex}") as kb:
        kb.ingest(tmp_path / "open.csv", category="news")
        kb.ingest(tmp_path / "secret.csv", category="takeovers", access=["board"])
        yield kb
