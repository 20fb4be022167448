"""The upkeep of the index. Vectors come from a stand-in endpoint, so that faults can be injected."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from correlator import CorrelatorError, User
from correlator.retrieval import vectors
from tests.retrieval.shelves import WordCounts, names, shelve

NO_WAIT = {"wait_for_embeddings": False}


@pytest.fixture
def endpoint(monkeypatch):
    with WordCounts() as server:
        monkeypatch.setenv("CORRELATOR_EMBEDDER", "openai:first")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server
        server.shutdown()


def notes(count, **fields):
    return [{"id": f"n{n}", "text": f"The oil price was {n} on day {n % 7}.", **fields} for n in range(count)]


def test_embedding_resumes_after_a_failure_and_search_uses_what_there_is(kb, endpoint, tmp_path):
    shelve(kb, tmp_path, notes(70))
    endpoint.replies_left = 1
    with pytest.raises(CorrelatorError, match="gave no embeddings"):
        kb.embed()
    found = kb.search_with_options("When was the price 69?", NO_WAIT)
    assert found.hits[0].document == "n69"
    assert "38 of 70 passages are not embedded" in found.warnings[0] and "words alone" in found.warnings[1]
    endpoint.replies_left = 99
    assert (kb.embed().embedded, kb.embed().embedded) == (38, 0)
    assert kb.search_with_options("When was the price 69?", NO_WAIT).warnings == []


@pytest.mark.parametrize(
    ("model", "size", "message"), [("second", 16, "first.*second"), ("first", 8, r"16 dim.*\(8\)")]
)
def test_another_model_is_refused_until_the_passages_are_embedded_anew(
    kb, endpoint, tmp_path, monkeypatch, model, size, message
):
    shelve(kb, tmp_path, notes(3))
    kb.embed()
    monkeypatch.setenv("CORRELATOR_EMBEDDER", f"openai:{model}")
    endpoint.replies_left = 0
    with pytest.raises(CorrelatorError, match="gave no embeddings"):
        kb.embed(rebuild=True)
    endpoint.replies_left, endpoint.size = 99, size
    for call in (kb.search_with_options, kb.ask):
        with pytest.raises(CorrelatorError, match=f"{message}.*correlator embed --rebuild"):
            call("What was the price?")
    assert kb.embed(rebuild=True).embedded == 3
    assert len(kb.search_with_options("What was the price?").hits) == 3


def test_a_filter_far_from_the_question_costs_no_hits(kb, endpoint, tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "EXACT_UP_TO", 50)
    far = [{"id": f"f{n}", "category": "far", "text": f"Herons nest beside lake {n}."} for n in range(20)]
    half = [{"id": f"h{n}", "category": "half", "text": f"Swans glide across pond {n}."} for n in range(900)]
    shelve(kb, tmp_path, notes(600) + far + half)
    for category in ("far", "half"):
        assert (
            len(kb.search_with_options("oil price", {"categories": [category], "max_results": 10}).hits) == 10
        )
    kb.embed()
    with psycopg.connect(kb.url) as connection:
        assert connection.execute("SELECT FROM pg_indexes WHERE indexdef LIKE '%USING hnsw%'").fetchall()
    assert len(kb.search_with_options("oil price", {"categories": ["half"], "max_results": 100}).hits) == 100
    params = {"max_results": 100, "return_with_factored_fields": True}

    def cosines():
        return [hit.vector_score for hit in kb.search_with_options("unheard words", params).hits]

    indexed = cosines()
    monkeypatch.setattr(vectors, "EXACT_UP_TO", 10_000)
    assert (len(indexed), indexed) == (100, cosines())


def test_a_users_search_never_asks_the_index_that_hidden_passages_shape(kb, endpoint, tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "EXACT_UP_TO", 50)
    shelve(kb, tmp_path, [*notes(900), {"id": "closed", "text": "The oil price.", "access": ["board"]}])
    kb.embed()
    asked, from_index = [], vectors._from_index
    monkeypatch.setattr(vectors, "_from_index", lambda *given: asked.append(1) or from_index(*given))
    assert (bool(kb.search_with_options("oil price", user=User("ann")).hits), asked) == (True, [])
    assert (bool(kb.search_with_options("oil price").hits), asked) == (True, [1])


def test_a_user_waits_only_for_their_own_passages(kb, endpoint, tmp_path):
    shelve(kb, tmp_path, [*notes(5, access=["board"]), {"id": "open", "text": "The oil price is public."}])
    assert kb.search_with_options("What is the price?", user=User("ann")).warnings == []
    assert kb.embed().embedded == 5


def test_a_rewritten_or_removed_document_leaves_nothing_behind(kb, endpoint):
    kb.ingest(text="The herons have left.", name="birds", extractor="none")
    assert names(kb.search_with_options("herons").hits) == ["birds"]
    kb.ingest(text="The swans have come.", name="birds", extractor="none")
    assert [hit.text for hit in kb.search_with_options("herons").hits] == ["The swans have come."]
    kb.remove("birds")
    assert kb.search_with_options("swans").no_answer


def test_searches_run_beside_each_other_and_beside_ingestion(kb, endpoint, tmp_path):
    shelve(kb, tmp_path, notes(40))

    def rewrite():
        for n in range(6):
            kb.ingest(text=f"The oil price is {n}.\n\nThe gas price is {n}.", name="live", extractor="none")

    def read():
        for _ in range(6):
            hits = kb.search_with_options("the price", {"max_results": 100}).hits
            assert len(hits) in (40, 42)
            assert len({hit.text[-2] for hit in hits if hit.document == "live"}) <= 1

    with ThreadPoolExecutor(4) as pool:
        for done in [pool.submit(work) for work in (rewrite, read, read, read)]:
            done.result()
    assert kb.search_with_options("the price").warnings == []


def test_ingestion_embeds_only_when_asked(kb, endpoint):
    kb.ingest(text="The herons have left.", extractor="none")
    assert "1 of 1 passages" in kb.search_with_options("Have the herons left?", NO_WAIT).warnings[0]
    kb.ingest(text="The swans have come.", extractor="none", embed=True)
    assert kb.embed().embedded == 0
