"""A fault for each mode."""

import socket

import pytest

from correlator import CorrelatorError, User
from tests.retrieval.shelves import names
from tests.scripted_llm import ScriptedLlm, hang, raw, status

HOMEOSTAT = "What is a homeostat?"
OFF_TOPIC = "Who painted the Sistine Chapel?"
DEFINITIONAL = {"type": "definitional", "influence": False}


def test_the_llm_sees_only_the_chosen_chunks_and_its_uncited_sentences_are_removed(library, scripted_llm):
    sentences = [("It keeps a balance.", [1]), ("It is blue.", []), ("It is old.", [1, 9])]
    scripted_llm.script(
        DEFINITIONAL, {"sentences": [{"text": text, "passages": cited} for text, cited in sentences]}
    )
    pack = library.ask(HOMEOSTAT, budget=600)
    assert (pack.mode, pack.answered_by, pack.answer) == ("normal", "llm", "It keeps a balance. [1]")
    assert pack.claims[0].chunk_ids == [pack.chunks[0].chunk_id]
    shown = scripted_llm.requests[-1]["messages"][-1]["content"]
    assert "functional equilibrium" in shown and "Invoices" not in shown


def test_the_llm_classifies_when_it_is_set(library, scripted_llm):
    scripted_llm.script({"type": "comparative", "influence": False}, {"sentences": []})
    pack = library.ask(HOMEOSTAT)
    assert (pack.strategy, pack.mode, pack.answered_by) == ("hybrid", "degraded", "quotes")
    assert "no sentence with a valid citation" in pack.dropped[0]


@pytest.mark.parametrize("fault", [hang(), status(401)])
def test_quotes_answer_when_the_llm_hangs_or_fails(library, scripted_llm, fault):
    scripted_llm.script(fault)
    pack = library.ask(HOMEOSTAT, budget=2)
    assert (pack.mode, pack.answered_by, names(pack.chunks)[0]) == ("degraded", "quotes", "homeostat")
    assert "rules classified" in pack.dropped[0] and "made of quotes" in pack.dropped[-1]


def test_words_judge_the_evidence_when_the_reranker_is_down(library, tmp_path, monkeypatch):
    monkeypatch.setenv("CORRELATOR_RERANKER", str(tmp_path))
    pack = library.ask("How do I restore a backup quickly?")
    assert (pack.mode, names(pack.chunks)[0]) == ("degraded", "backup-new")
    assert "Reranking was dropped" in pack.dropped[0] and "Iteration stopped" in pack.dropped[1]
    assert library.ask(OFF_TOPIC).mode == "fail_closed"


def test_words_find_the_evidence_when_the_embedder_is_down(kb, tmp_path, monkeypatch):
    monkeypatch.setenv("CORRELATOR_EMBEDDER", str(tmp_path))
    kb.ingest(text="A homeostat is the organ that keeps a system in equilibrium.", extractor="none")
    pack = kb.ask(HOMEOSTAT)
    assert pack.mode == "degraded" and "equilibrium" in pack.answer
    assert "not embedded" in pack.dropped[0] and "not available" in pack.warnings[0]


def test_postgres_walks_when_neo4j_is_down(library, monkeypatch):
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{unanswering.getsockname()[1]}")
        pack = library.ask("How does drought affect protests?", engine="neo4j")
    assert pack.mode == "degraded" and "Neo4j was dropped" in pack.dropped[0]
    assert pack.paths[0].objects == ["drought", "food prices", "protests"]


def test_too_little_time_cuts_the_search_and_says_so(library):
    pack = library.ask(HOMEOSTAT, budget=1e-6)
    assert (pack.mode, names(pack.chunks)[0]) == ("degraded", "homeostat")
    assert "no iteration" in pack.dropped[0]


def test_with_no_evidence_it_fails_closed_and_the_llm_writes_nothing(library, scripted_llm):
    scripted_llm.script(DEFINITIONAL)
    ann = User("ann")
    pack = library.ask(OFF_TOPIC, user=ann)
    assert (pack.mode, pack.answer, pack.chunks, pack.claims) == ("fail_closed", None, [], [])
    assert len(scripted_llm.requests) == 1
    assert library.escalations(user=ann)[0] == library.escalations()[0] == pack.escalation
    assert list(library.escalations(user=User("someone else"))) == []


def test_an_empty_store_says_that_there_is_nothing_yet(kb):
    assert "no evidence in scope yet" in kb.ask("What drives prices?").reason
    kb.ingest(text="Hello.")
    assert kb.ask("What drives prices?").answer is None


def test_an_escalation_reaches_the_webhook_or_waits_for_it(kb, monkeypatch):
    with pytest.raises(CorrelatorError, match="No webhook is set"):
        kb.escalations(send=True)
    with ScriptedLlm() as hook:
        monkeypatch.setenv("CORRELATOR_ESCALATION_WEBHOOK", hook.url)
        hook.script(raw("{}"), status(503), hang(), raw("{}"))
        first, refused, hung = kb.ask("<!channel>"), kb.ask("Second?"), kb.ask("Third?", budget=0.5)
        assert first.escalation.delivered and "<" not in hook.requests[0]["text"]
        assert not refused.escalation.delivered and not hung.escalation.delivered
        assert "503" in refused.warnings[0] and hook.url not in refused.warnings[0]
        assert [each.delivered for each in kb.escalations(send=True)] == [True] * 3
        assert [body["question"] for body in hook.requests[3:]] == ["Second?", "Third?"]
    assert kb.pack(refused.trace_id).escalation.delivered
