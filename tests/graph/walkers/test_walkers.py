"""The contract that every walker keeps: the brute-force oracle's answer, exactly."""

import random
import uuid

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from correlator import User
from correlator.graph.links.scoped import open_graph
from correlator.graph.walkers import memory
from correlator.graph.walkers.walk import Walk
from correlator.model.budget import Deadline
from correlator.model.claims import Claim, SteeringObject
from correlator.model.documents import Document
from correlator.pattern.ends import Grounded
from correlator.ranking.potential import FACTORS, Weights, potential
from correlator.store.documents import key_id
from tests.graph.oracle import Oracle, in_scope
from tests.graph.worlds import DATES, random_world, store


@pytest.fixture(params=["postgres", "memory", "neo4j"])
def engine(request):
    if request.param == "neo4j":
        request.getfixturevalue("neo4j")
    return request.param


def loaded(kb, engine, documents):
    kb = kb.collection(uuid.uuid4().hex)
    for document in documents:
        store(kb, document)
    if engine == "neo4j":
        kb.sync()
    return kb


def random_scope(rng):
    choices = {
        "user": User("someone", rng.choice([[], ["red"], ["blue", "green"]])),
        "filters": {"categories": ["news"]},
        "since": rng.choice(DATES[1:4]),
        "as_of": rng.choice(DATES[3:]),
        "place": rng.choice(["NG", "PL"]),
    }
    return {key: value for key, value in choices.items() if rng.random() < 0.25}


def random_question(rng, keys):
    def end():
        chosen = rng.sample(keys, min(len(keys), rng.choice([1, 1, 2, 4])))
        return (
            None
            if rng.random() < 0.25
            else {key: (rng.choice([1, 1, 0.6]), rng.choice([1, 1, -1])) for key in chosen}
        )

    def sometimes(value, otherwise):
        return value if rng.random() < 0.25 else otherwise

    return end(), end(), {
        "top": rng.choice([1, 2, 3, 10, 200]),
        "depth": rng.choice([1, 2, 3, 3, 3]),
        "per": rng.choice(["path", "path", "source", "target", "bridge"]),
        "types": sometimes((rng.choice(["supply", "ships", "control"]),), ()),
        "signs": sometimes(tuple(rng.sample("+-?", rng.randint(1, 2))), ()),
        "via": sometimes(rng.sample(keys, min(len(keys), 2)), None),
        "avoid": sometimes(rng.sample(keys, 1), ()),
        "ends_only": sometimes(rng.sample(keys, min(len(keys), 2)), ()),
    }  # fmt: skip


@given(seed=st.integers(0, 2**32))
@settings(
    max_examples=20,
    phases=[Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
def test_routes_equal_the_oracles(kb, engine, monkeypatch, seed):
    rng, documents = random.Random(seed), random_world(seed)
    # Tiny blocks make small graphs take the paths that hubs take.
    monkeypatch.setattr(memory, "_BLOCK_LINKS", rng.choice([3, 50_000]))
    monkeypatch.setattr(memory, "_FEW", rng.choice([2, 64]))
    kb = loaded(kb, engine, documents)
    for scope in ({}, random_scope(rng)):
        seen, weighed = in_scope(documents, **scope), bool(scope)
        if engine != "memory" and scope:
            # These walk the owner's graph alone, so the scope's claims get a collection of their own.
            kb, scope = (
                loaded(kb, engine, seen),
                {"as_of": scope.get("as_of")} if engine == "postgres" else {},
            )
        oracle = Oracle(seen, scope.get("as_of"))
        ids = {key: key_id(kb._collection, key) for key in oracle.objects}
        names = {id_: oracle.name(key) for key, id_ in ids.items()}
        weights = {factor: rng.choice([0, 0.5, 2]) for factor in FACTORS if weighed and rng.random() < 0.3}
        with kb._database.read() as tx:
            walker = kb._engines.walker(tx, open_graph(tx, kb._scope(**scope)), Weights(**weights), engine)
            for _ in range((3 if engine == "neo4j" else 10) if ids else 0):
                sources, targets, asked = random_question(rng, sorted(ids))
                walk = Walk(
                    *(
                        end and [Grounded(ids[k], k, m, reversed=p < 0) for k, (m, p) in end.items()]
                        for end in (sources, targets)
                    ),
                    **asked
                    | {
                        key: frozenset(ids[k] for k in asked[key])
                        for key in ("via", "avoid", "ends_only")
                        if asked[key] is not None
                    },
                    weights=Weights(**weights),
                )
                routes, complete = walker.walk(walk, Deadline(60))
                expected = oracle.best(sources, targets, **asked, weights=weights)
                assert complete
                assert [([names[i] for i in r.object_ids], list(r.relation_types)) for r in routes] == [
                    e[1:] for e in expected
                ]
                assert [r.potential for r in routes] == pytest.approx([e[0] for e in expected], rel=1e-10)


@pytest.mark.parametrize("seed", range(4))
def test_the_factors_shown_multiply_to_the_potential(kb, engine, seed):
    kb, weights = loaded(kb, engine, random_world(seed)), {"power": 2, "coherence": 0.5}
    first = (
        kb.find_correlations("SEARCH objects[] -> RELATION[] -> objects[]", engine=engine).paths[0].objects[0]
    )
    query = f'SEARCH objects[name="{first}"] -> RELATION[] -> objects[]'
    paths = kb.find_correlations(query, engine=engine, weights=weights, top=20).paths
    assert len(paths) > 1
    for path in paths:
        assert set(path.factors) == set(FACTORS)
        assert path.potential == pytest.approx(potential(path.factors, Weights(**weights)), rel=1e-9)


def test_a_clique_is_walked_exactly_with_no_object_twice(kb, engine):
    names = [f"n{number:03}" for number in range(40 if engine == "neo4j" else 200)]
    claims = [Claim(a, b, sign="+") for a in names for b in names if a != b]
    kb = loaded(
        kb, engine, [Document("all", "table", objects=[SteeringObject(n, n) for n in names], claims=claims)]
    )
    found = kb.find_correlations(
        'SEARCH objects[name="n007"] -> RELATION[] -> objects[name="n002"]', top=4, engine=engine
    )
    assert [path.objects[1:-1] for path in found.paths] == [[], ["n000"], ["n001"], ["n003"]]


def test_a_spent_budget_is_incomplete_and_never_a_gap(kb, engine):
    objects = [SteeringObject(name, name) for name in "abc"]
    kb = loaded(
        kb, engine, [Document("t", "table", objects=objects, claims=[Claim("a", "b"), Claim("b", "c")])]
    )
    found = kb.find_correlations(
        'SEARCH objects[name="a"] -> RELATION[] -> objects[name="c"]', engine=engine, budget=1e-9
    )
    assert (found.status, found.gap) == ("incomplete", None)
    assert "budget" in found.summary
