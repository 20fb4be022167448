"""The pool lends each connection to one user at a time, and loses no turn to a fault."""

import psycopg
import pytest

from correlator.store import connections
from correlator.store.connections import Connections


@pytest.fixture
def pool(shared_url, monkeypatch):
    monkeypatch.setattr(connections, "_MOST_OPEN", 2)
    monkeypatch.setattr(connections, "_PATIENCE_SECONDS", 0.01)
    made = Connections(lambda: psycopg.connect(shared_url, autocommit=True))
    yield made
    made.close()


def test_a_full_pool_refuses_until_one_comes_back(pool):
    first, second = pool.take(), pool.take()
    assert first is not second and pool.take() is None
    pool.give_back(first)
    assert pool.take() is first
    pool.close()
    for each in (first, second):
        pool.give_back(each)
    assert first.closed and second.closed


def test_a_connection_left_in_a_transaction_is_not_lent_again(pool):
    (left := pool.take()).execute("BEGIN")
    pool.give_back(left)
    pool.give_back(other := pool.take())
    assert left.closed and not other.closed


def test_failing_to_connect_costs_no_turn(pool, monkeypatch):
    def refuse(*_, **__):
        raise psycopg.OperationalError

    monkeypatch.setattr(psycopg, "connect", refuse)
    for _ in range(3):
        with pytest.raises(psycopg.OperationalError):
            pool.take()
