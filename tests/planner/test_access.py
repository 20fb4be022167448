"""To an asker, a store with hidden documents is the store without them."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator import CorrelatorError, User
from tests.planner.library import fill
from tests.retrieval.shelves import shelve

ANN, BO = User("ann", ["sales"]), User("bo", ["board"])
HIDDEN = [
    {"id": "zq-1", "title": "Ilse Varnek", "text": "Ilse Varnek was born in Zqburg, and spied for Zqland."},
    {
        "id": "zq-2",
        "title": "Zqland",
        "category": "zqdesk",
        "text": "The drought caused sabotage. Sabotage fueled protests.",
    },
    {
        "id": "zq-3",
        "date": "2026-01-01",
        "text": "To restore a backup, call Zqburg. Invoices must be paid within 99 days of delivery.",
    },
    {"id": "zq-4", "language": "pl", "text": "Homeostat w Zqburgu jest tajny, a susza wywołała protesty."},
]
QUESTIONS = [
    "Where was the director of Amber Harbour born?",
    "How does drought affect protests?",
    "What causes sabotage?",
    "How do I restore a backup?",
    "Who spied for a foreign country?",
    "When must invoices be paid in 2026?",
    "What is in the category secret?",
]


@pytest.fixture(scope="module")
def guarded(library, tmp_path_factory):
    kb, folder = library.collection("guarded"), tmp_path_factory.mktemp("guarded")
    fill(kb, folder)
    records = [{"language": "en", "category": "secret", **each, "access": ["board"]} for each in HIDDEN]
    shelve(kb, folder, records, "zq.jsonl", extractor="rules")
    kb.embed()
    return kb


def comparable(pack):
    """Ids and the time differ between any two collections."""
    text = json.dumps(pack.to_dict()).replace(pack.trace_id, "").replace(pack.access_policy.collection, "")
    return json.loads(re.sub(r"\b[ocp]-[0-9a-f]{16}|\d\d:\d\d:\d\d", "", text))


@settings(max_examples=12)
@given(
    st.sampled_from(QUESTIONS),
    st.sampled_from([None, "vector_first", "graph_first", "hybrid", "iterative"]),
    st.sampled_from([None, "union", "intersection", "constraint", "weighted"]),
)
def test_no_text_name_count_or_score_of_a_hidden_document_reaches_a_pack(
    library, guarded, question, strategy, fusion
):
    options = {"strategy": strategy, "fusion": fusion}
    guarded.ask(
        question, user=BO, filters={"documents": ["zq-1", "zq-2", "zq-3"]}, **options
    )  # Warms every cache.
    seen = guarded.ask(question, user=ANN, **options)
    assert comparable(seen) == comparable(library.ask(question, user=ANN, **options))
    assert "zq" not in json.dumps([seen.to_dict(), guarded.escalations(user=ANN).to_dict()]).lower()


def test_a_pack_is_fetched_only_by_someone_who_may_read_all_of_it(guarded):
    question = "Who spied for Zqland?"
    pack, owners = guarded.ask(question, user=BO), guarded.ask(question)
    assert "Zqburg" in pack.answer
    assert (
        guarded.pack(pack.trace_id) == guarded.pack(pack.trace_id, user=User("cy", ["board", "it"])) == pack
    )

    def refusal(trace_id, user):
        with pytest.raises(CorrelatorError) as caught:
            guarded.pack(trace_id, user=user)
        return str(caught.value).replace(trace_id, "")

    absent = refusal("no such id", ANN)
    assert (
        refusal(pack.trace_id, ANN)
        == refusal(pack.trace_id, User("bo"))
        == refusal(owners.trace_id, BO)
        == absent
    )


def test_a_pack_closes_when_its_source_does(kb):
    text = "A homeostat is the organ that keeps a system in equilibrium."
    kb.ingest(text=text, name="note", extractor="none")
    pack = kb.ask("What is a homeostat?", user=ANN)
    assert kb.pack(pack.trace_id, user=ANN) == pack
    kb.ingest(text=text, name="note", access=["board"], extractor="none")
    with pytest.raises(CorrelatorError, match="no pack"):
        kb.pack(pack.trace_id, user=ANN)
