"""Fixtures for every test: real servers, and none of the developer's own settings."""

import os
import uuid
from contextlib import contextmanager

import psycopg
import pytest
from hypothesis import settings
from psycopg import sql

from correlator.store.embedded import EmbeddedServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_SETTINGS = ("CORRELATOR_", "OPENAI_", "NEO4J_", "PG", "DASK_")
# These say only where the machine keeps programs and models.
_PLACES = ("CORRELATOR_CACHE", "CORRELATOR_POSTGRES", "CORRELATOR_SPACY_")


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    """Run in an empty folder, so with no correlator.toml and no store, and without their variables."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in list(os.environ.items()):
            if name.startswith(_PLACES) and value:
                patch.setenv(name, os.path.abspath(os.path.expanduser(value)))
            elif name.startswith(_SETTINGS):
                patch.delenv(name)
        patch.chdir(tmp_path_factory.mktemp("working"))
        yield


@pytest.fixture(scope="session")
def server_url(tmp_path_factory):
    """One real PostgreSQL for the run, or for each worker under pytest-xdist."""
    server = EmbeddedServer(tmp_path_factory.mktemp("server"))
    with psycopg.connect(server.url, autocommit=True) as connection:
        # Tests of durability start servers of their own.
        connection.execute("ALTER SYSTEM SET fsync = off")
        connection.execute("SELECT pg_reload_conf()")
    yield server.url
    server.close()


@contextmanager
def _database(server_url):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
    yield server_url.replace("/postgres?", f"/{name}?")
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(sql.SQL("DROP DATABASE {} WITH (FORCE)").format(sql.Identifier(name)))


@pytest.fixture
def store_url(server_url):
    """A fresh, empty database."""
    with _database(server_url) as url:
        yield url


@pytest.fixture(scope="session")
def shared_url(server_url):
    """One database for all tests that keep to a collection of their own."""
    with _database(server_url) as url:
        yield url


@pytest.fixture
def kb(shared_url):
    """A Correlator on a fresh collection."""
    from correlator import Correlator

    with Correlator(shared_url, collection=f"test-{uuid.uuid4().hex}") as correlator:
        yield correlator


@pytest.fixture(scope="session")
def llama_url(tmp_path_factory):
    """The base URL of a real llama.cpp server. Its tiny model shows the protocol, not quality."""
    from tests.llama import llama_server

    with llama_server(tmp_path_factory.mktemp("llama")) as url:
        yield url


@pytest.fixture
def scripted_llm(monkeypatch):
    """An OpenAI-compatible server that gives the replies queued on it, set as the LLM."""
    from tests.scripted_llm import ScriptedLlm

    with ScriptedLlm() as server:
        monkeypatch.setenv("CORRELATOR_LLM_MODEL", "scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server


@pytest.fixture(scope="session")
def neo4j_settings(tmp_path_factory):
    from tests.neo4j_server import neo4j_server

    with neo4j_server(tmp_path_factory.mktemp("neo4j")) as variables:
        yield variables


@pytest.fixture
def neo4j(neo4j_settings, monkeypatch):
    """A real Neo4j, named in the environment."""
    for name, value in neo4j_settings.items():
        monkeypatch.setenv(name, value)
