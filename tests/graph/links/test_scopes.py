"""A scope is pooled in memory from the ledger. It must equal what the tables hold for the same claims."""

import random
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pandas
import pytest

from correlator import Correlator, CorrelatorError, User
from correlator.graph import blocks
from correlator.graph.arrays import order_by
from correlator.graph.links import claim_columns, ledger, pools
from correlator.graph.links.lookup import PooledLookup, StoredLookup
from correlator.graph.links.pooled_catalog import PooledCatalog
from correlator.graph.links.scoped import open_graph
from correlator.graph.walkers.snapshot_building import snapshot_of
from correlator.model.claims import SteeringObject
from correlator.model.documents import Document
from correlator.pattern.lookup import all_of, any_of, starting
from correlator.ranking.potential import Weights
from correlator.store.catalog import StoredCatalog, Trait
from tests.graph.links.test_derivation import without_ids, world_with_aliases
from tests.graph.oracle import in_scope
from tests.graph.worlds import DATES, store

QUERY = 'SEARCH objects[name="a"] -> RELATION[] -> objects[]'
TRAITS = [
    Trait("type", ["energy"], class_types=["firm"]),
    Trait("feature", ["stability"]),
    Trait("attribute", ["europe"], "region"),
]


def described_objects(rng, names):
    kinds = {
        "type": "Firm",
        "domain": "energy",
        "features": ("stability",),
        "attributes": {"Region": "Europe"},
    }
    objects = [
        SteeringObject(name.casefold(), name, declared=True, **dict(rng.sample(list(kinds.items()), 2)))
        for name in [*rng.sample(names, 3), "Łódź-Kaliska (rail)"]
    ]
    return Document("described", "table", objects=objects, access=rng.choice([(), ("red",)]))


def random_changes(kb, rng, documents, names):
    claim = rng.choice(kb.claims())
    changes = [
        lambda: kb.merge(*rng.sample(names, 2)),
        lambda: kb.separate(*rng.sample(names, 2)),
        lambda: kb.add_alias(rng.choice(names), rng.choice([*names, "another name"])),
        lambda: kb.set_power(rng.choice(names), 7),
        lambda: kb.verify(claim.source, claim.target),
        lambda: kb.set_sign(claim.source, claim.target, rng.choice("+-")),
        lambda: kb.reject(claim=claim.id),
        lambda: kb.undo(rng.choice([each.id for each in kb.verdicts()] or [2**30])),
        lambda: kb.remove(rng.choice(documents).name),
        lambda: store(kb, replace(rng.choice(documents), reliability=0.3)),
        lambda: store(kb, replace(rng.choice(documents), name=f"copy {rng.random()}")),
    ]
    for change in rng.choices(changes, k=8):
        with suppress(CorrelatorError):
            change()
        yield


def catalog_answers(catalog, names):
    everything = catalog.best_linked(1000)
    words = [any_of([starting("1"), all_of([starting("lod"), starting("rai")])]), "'kaliska'", "'kalis'"]
    return [
        catalog.size(),
        everything,
        catalog.by_ids([each.id for each in everything] + [1]),
        [sorted(catalog.by_names([name.casefold()])) for name in [*names, "another name", "a"]],
        [catalog.by_words(query, 5) for query in words],
        [(list(map(tuple, catalog.having([trait]))), catalog.values(trait, 5)) for trait in TRAITS],
    ]


def link_answers(lookup, ids):
    def comparable(value):
        if isinstance(value, float):
            return pytest.approx(value, rel=1e-12)
        return sorted(value or ()) if isinstance(value, list | frozenset | None) else value

    pairs = list(product(ids, ids))
    links = sorted(lookup.between(pairs), key=lambda link: link.key)
    contested = list(map(tuple, lookup.contested(3)))
    return lookup.size(), [list(map(comparable, link)) for link in links], lookup.claims(pairs), contested


@pytest.mark.parametrize("seed", range(6))
def test_the_ledger_follows_each_write_and_gives_the_stored_graph(kb, monkeypatch, seed):
    monkeypatch.setattr(claim_columns, "_CLAIMS_A_QUERY", [10, 250_000][seed % 2])
    rng, documents, names = world_with_aliases(seed)
    store(kb, *documents, described_objects(rng, names))
    for _ in random_changes(kb, rng, documents, names):
        with kb._graph(kb._scope()) as (tx, graph):
            stored = StoredCatalog(tx, graph.collection.id)
            assert catalog_answers(PooledCatalog(tx, graph.pooled, graph.visible), names) == catalog_answers(
                stored, names
            )
            ids, rest = graph.pooled.objects.id.tolist(), (graph.clock, graph.in_scope)
            assert link_answers(PooledLookup(tx, graph.pooled, *rest), ids) == link_answers(
                StoredLookup(tx, graph.collection.id, *rest), ids
            )


@pytest.mark.parametrize("seed", range(8))
def test_every_listing_under_a_scope_is_that_of_a_store_of_only_its_claims(kb, seed):
    part = kb.collection(uuid.uuid4().hex)
    rng, documents, names = world_with_aliases(seed)
    documents.append(described_objects(rng, names))
    clock = {"as_of": rng.choice([None, *DATES[3:]])}
    scope = {"user": User("someone", ["blue"]), "place": rng.choice([None, None, "NG"]), **clock}
    store(kb, *documents)
    store(part, *in_scope(documents, **scope))
    for name in ("objects", "find_gaps", "find_loops"):
        whole, alone = getattr(kb, name)(**scope), getattr(part, name)(**clock)
        assert without_ids(whole.to_dict()) == without_ids(alone.to_dict())
    whole, alone = kb.to_networkx(**scope), part.to_networkx(**clock)
    assert list(whole.edges(data=True)) == list(alone.edges(data=True))


def add(kb, target, **labels):
    kb.ingest(pandas.DataFrame({"source": ["a"], "target": [target]}), name=target, **labels)


def reached(kb, **scope):
    return sorted(path.objects[-1] for path in kb.find_correlations(QUERY, **scope).paths)


def test_a_small_write_is_all_that_is_read_again_even_by_another_process(kb, shared_url, monkeypatch):
    for target in "bcd":
        add(kb, target, access=["staff"] if target == "d" else [])
    assert reached(kb, user=User("ann")) == ["b", "c"]
    read, counts = ledger.read_claims, []

    def counting(*arguments):
        claims, labels = read(*arguments)
        counts.append(len(claims))
        return claims, labels

    monkeypatch.setattr(ledger, "read_claims", counting)
    add(kb, "e")
    kb.remove("b")
    with Correlator(shared_url, kb._collection) as other:
        assert reached(other, user=User("ann")) == reached(kb, user=User("ann")) == ["c", "e"]
    kb.reject("a", "c")
    assert reached(kb, user=User("ann")) == ["e"]
    assert counts == [1, 1]


def test_a_transaction_keeps_its_moment_while_others_see_a_later_write(kb):
    add(kb, "b")
    add(kb, "c", access=["staff"])
    with kb._database.read() as tx:
        tx.value("SELECT count(*) FROM documents")
        add(kb, "d")
        assert reached(kb, user=User("ann")) == ["b", "d"]
        assert open_graph(tx, kb._scope(User("ann"))).pooled.objects.name.tolist() == ["a", "b"]
    assert reached(kb, user=User("ann")) == ["b", "d"]


def test_six_queries_at_once_share_one_graph_and_few_graphs_are_kept(kb, monkeypatch):
    for target in "bcd":
        add(kb, target, access=[target])
    built, make = [], pools.PooledGraph
    monkeypatch.setattr(pools, "PooledGraph", lambda *given: built.append(1) or make(*given))
    monkeypatch.setattr(pools, "_KEPT_GRAPHS", 2)
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda name: reached(kb, user=User(name, ["b"])), "uvwxyz")) == [["b"]] * 6
    assert len(built) == 1
    assert [reached(kb, user=User("ann", [group])) for group in "cdb"] == [["c"], ["d"], ["b"]]
    assert len(built) == 4


def test_scopes_that_come_back_keep_their_graphs_and_others_do_not(kb, monkeypatch):
    for target in "bcdefgh":
        add(kb, target, access=[target])
    built, make = [], pools.PooledGraph
    monkeypatch.setattr(pools, "PooledGraph", lambda *given: built.append(1) or make(*given))
    for group in "bcdefgh":
        assert reached(kb, user=User("ann", [group])) == [group]
    assert len(kb._database.cache.held(pools.Pools)._graphs) == 2
    for group in "bcdebcdebcde":
        assert reached(kb, user=User("ann", [group])) == [group]
    assert len(built) == 7 + 4
    monkeypatch.setattr(pools, "_PATIENCE", 2)
    for groups in ("bc", "bd", "be"):
        assert reached(kb, user=User("ann", list(groups))) == list(groups)
    assert len(kb._database.cache.held(pools.Pools)._graphs) == 2


@pytest.mark.parametrize("seed", range(4))
def test_a_graph_pooled_in_blocks_is_the_one_pooled_at_once(kb, monkeypatch, seed):
    rng, documents, names = world_with_aliases(seed)
    store(kb, *documents)
    list(random_changes(kb, rng, documents, names))

    def columns(rows):
        monkeypatch.setattr(blocks, "ROWS", rows)
        kb._database.cache.clear()
        for scope in (kb._scope(), kb._scope(User("ann", ["red"]), as_of=DATES[-2])):
            with kb._database.read() as tx:
                graph = open_graph(tx, scope)
                pooled, snapshot = graph.pooled, snapshot_of(graph, Weights())
            yield pooled.supported, pooled.power, pooled.dates
            yield from (
                vars(each).values() for each in (snapshot.links, snapshot.outgoing, snapshot.incoming)
            )
            yield vars(pooled.links).values()

    whole, parted = ([list(column) for each in columns(rows) for column in each] for rows in (blocks.ROWS, 3))
    assert parted == whole and len(whole[0]) > 9


def test_a_restricted_verdict_pools_no_graph_and_hints_at_no_hidden_name(kb, monkeypatch):
    add(kb, "barley")
    add(kb, "barley futures", access=["staff"])
    with pytest.raises(CorrelatorError, match=r"Did you mean barley\?"):
        kb.verify("a", "barley futures", user=User("ann"))
    add(kb, "oats")
    monkeypatch.delattr(pools, "PooledGraph")
    assert kb.verify("a", "barley", user=User("ann")).target == "barley"


def test_rows_are_ordered_as_by_lexsort():
    rng = np.random.default_rng(1)
    keys = [
        rng.integers(3, size=2000).astype(np.int8),
        rng.integers(2**40, size=5)[rng.integers(5, size=2000)],
        rng.random(4)[rng.integers(4, size=2000)],
        rng.integers(-(2**63), 2**63 - 1, size=3)[rng.integers(3, size=2000)],
        rng.integers(2**30, size=4)[rng.integers(4, size=2000)],
        np.zeros(2000, int),
    ]
    for seed in range(10):
        chosen = random.Random(seed).sample(keys, seed % 6 + 1)
        assert order_by(*chosen).tolist() == np.lexsort(chosen[::-1]).tolist()
