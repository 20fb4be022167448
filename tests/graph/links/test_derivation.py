"""Claims are the truth: however a store got its documents, the same links follow from them."""

import random
import uuid
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from correlator import CorrelatorError, User
from correlator.graph.links.derivation import Derivation
from correlator.model.claims import SteeringObject
from correlator.model.documents import Document
from correlator.store.scope import find_collection
from tests.graph.oracle import in_scope
from tests.graph.worlds import DATES, random_world, store

quick = settings(
    max_examples=10, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def world_with_aliases(seed):
    rng, documents = random.Random(seed), random_world(seed)
    names = sorted({each.name for document in documents for each in document.objects})
    senses = {
        name: {"sense": rng.choice([None, None, *"ab"]), "reversed": rng.random() < 0.5} for name in names
    }
    documents = [
        replace(each, objects=[replace(found, **senses[found.name]) for found in each.objects])
        if each.kind == "text"
        else each
        for each in documents
    ]
    for number in range(2):
        name, *aliases = rng.sample(names, min(len(names), 3))
        described = SteeringObject(name.casefold(), name, tuple(aliases), declared=True)
        documents.append(
            Document(f"aliases{number}", "table", objects=[described], access=rng.choice([(), ("red",)]))
        )
    rng.shuffle(documents)
    return rng, documents, names


def derived(tx, graph_id):
    query = "SELECT t::text FROM {} AS t WHERE graph_id = %s ORDER BY 1"
    return [tx.rows(query.format(table), [graph_id]) for table in ("objects", "merged_keys", "links")]


@given(seed=st.integers(0, 2**32))
@quick
def test_following_each_write_equals_deriving_anew(kb, monkeypatch, seed):
    monkeypatch.setattr("correlator.graph.links.claim_columns._CLAIMS_A_QUERY", 10)
    kb = kb.collection(uuid.uuid4().hex)
    rng, documents, names = world_with_aliases(seed)
    for document in documents:
        store(kb, document)
    link = kb.claims()[0]
    changes = [
        lambda: kb.merge(*rng.sample(names, 2)),
        lambda: kb.separate(*rng.sample(names, 2)),
        lambda: kb.add_alias(*rng.sample(names, 2)),
        lambda: kb.set_power(rng.choice(names), 7),
        lambda: kb.verify(link.source, link.target),
        lambda: kb.set_sign(link.source, link.target, "-"),
        lambda: kb.reject(claim=link.id),
        lambda: kb.undo(rng.choice([each.id for each in kb.verdicts()] or [2**30])),
        lambda: kb.remove(rng.choice(documents).name),
        lambda: store(kb, replace(rng.choice(documents), reliability=0.3)),
    ]
    for change in rng.choices(changes, k=6):
        try:
            change()
        except CorrelatorError:
            continue
        with kb._database.write() as tx:
            collection = find_collection(tx, kb._collection)
            followed = derived(tx, collection.id)
            Derivation(tx, collection).rebuild()
            assert followed == derived(tx, collection.id)


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(item) for key, item in value.items() if not key.endswith(("id", "ids"))}
    return [without_ids(item) for item in value] if isinstance(value, list) else value


@given(seed=st.integers(0, 2**32))
@quick
def test_a_scope_gives_what_a_store_of_only_its_claims_gives(kb, seed):
    whole, part = kb.collection(uuid.uuid4().hex), kb.collection(uuid.uuid4().hex)
    rng, documents, names = world_with_aliases(seed)
    as_of = rng.choice([None, *DATES[3:]])
    scope = {"user": User("someone", ["blue"]), "since": rng.choice(DATES[:3]), "as_of": as_of}
    scope["place"] = rng.choice([None, None, "PL"])
    store(whole, *documents)
    store(part)
    for document in in_scope(documents, **scope):
        store(part, document)
    for source, target in (rng.sample([*(f'name="{name}"' for name in names), ""], 2) for _ in range(4)):
        query = f"SEARCH objects[{source}] -> RELATION[] -> objects[{target}]"
        assert without_ids(whole.find_correlations(query, **scope).to_dict()) == without_ids(
            part.find_correlations(query, as_of=as_of).to_dict()
        )


def test_a_dated_tables_aliases_power_and_coverage_share_its_date(kb, tmp_path):
    (tmp_path / "links.csv").write_text("source,target,date\nAcme,Mill,2019-01-01")
    (tmp_path / "actors.csv").write_text("name,power,aliases\nAcme,9,Apex\nMill,1,")
    query = 'SEARCH objects[name="{}"] -> RELATION[] -> objects[]'.format
    kb.ingest(tmp_path / "links.csv", date="2025-01-01")
    before = [kb.find_correlations(query(name), as_of="2020").to_dict() for name in ("Acme", "Apex", "Mill")]
    kb.ingest(tmp_path / "actors.csv", date="2024-01-01", coverage="large firms only")
    after = [kb.find_correlations(query(name), as_of="2020").to_dict() for name in ("Acme", "Apex", "Mill")]
    assert after == before
    assert [found["status"] for found in after] == ["direct", "unknown", "none"]
    assert [each.name for each in kb.documents(as_of="2020")] == ["links.csv"]
    assert kb.find_correlations(query("Apex"), as_of="2024").status == "direct"


def test_the_walkers_agree_on_minute_powers(kb, tmp_path):
    (tmp_path / "links.csv").write_text("source,target\nA,B\nB,C")
    (tmp_path / "actors.csv").write_text("name,power\nA,1e-17\nB,3e-13\nC,2e-12")
    kb.ingest(tmp_path)
    query = 'SEARCH objects[name="A"] -> RELATION[] -> objects[]'
    assert (
        kb.find_correlations(query, engine="postgres").paths
        == kb.find_correlations(query, engine="memory").paths
    )
    with pytest.raises(CorrelatorError, match="Power is a number"):
        kb.set_power("A", 10**400)
