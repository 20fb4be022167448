"""A snapshot is a cache: never stale, and built again when damaged."""

import pandas
import pytest

from correlator import Correlator, CorrelatorError
from correlator.graph.walkers.memory import MemoryWalker
from correlator.graph.walkers.postgres import PostgresWalker
from correlator.ranking.potential import Weights

QUERY = 'SEARCH objects[name="a"] -> RELATION[] -> objects[]'


def add(kb, target):
    kb.ingest(pandas.DataFrame({"source": ["a"], "target": [target]}), name=target)


def reached(kb):
    return [path.objects[-1] for path in kb.find_correlations(QUERY, engine="memory").paths]


def files(kb):
    with kb._graph(kb._scope()) as (_, graph):
        return list((kb._database.cache_folder / "snapshots").glob(f"{graph.collection.id}[.-]*"))


def test_a_write_renews_the_snapshot_and_drops_the_old_one(kb):
    add(kb, "b")
    assert reached(kb) == ["b"]
    add(kb, "c")
    kb.reject("a", "b")
    assert reached(kb) == ["c"]
    assert len(files(kb)) == 1


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:9] + bytes([b[9] ^ 1]) + b[10:]]
)
def test_a_damaged_snapshot_is_built_again(kb, shared_url, damage):
    add(kb, "b")
    reached(kb)
    [file] = files(kb)
    whole = file.read_bytes()
    file.unlink()
    file.write_bytes(damage(whole))
    with Correlator(shared_url, kb._collection) as other:
        assert reached(other) == ["b"]
    assert file.read_bytes() == whole


def test_with_no_engine_named_the_fastest_that_is_ready_answers(kb):
    def chosen():
        with kb._graph(kb._scope()) as (tx, graph):
            walker = kb._engines.walker(tx, graph, Weights())
        kb._engines.close()  # Waits for a renewal.
        return type(walker)

    add(kb, "b")
    assert [chosen(), chosen(), chosen()] == [PostgresWalker, PostgresWalker, MemoryWalker]
    add(kb, "c")
    assert chosen() is PostgresWalker


def test_an_unknown_engine_is_named_with_the_known_ones(kb):
    with pytest.raises(CorrelatorError, match=r"'quantum'.*postgres, memory, neo4j"):
        kb.find_correlations(QUERY, engine="quantum")
