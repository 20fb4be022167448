import json

import pytest

from correlator import User
from tests.scripted_llm import hang, status

QUESTION = "How does drought affect unrest?"


def form(source=(), target=(), type="any"):
    return {
        "source": {"about": list(source), "type": type, "feature": "any"},
        "target": {"about": list(target), "type": "any", "feature": "any"},
        "relation": "any",
        "sign": "any",
    }


def test_the_llm_reads_the_question_and_sees_only_types_and_features(world, scripted_llm):
    scripted_llm.script(form(type="country", target=["Germany"]))
    found = world.find_correlations("Which states have a hold over the Germans?")
    assert (found.interpreted_by, found.status) == ("llm", "direct")
    assert found.pattern.startswith("SEARCH objects[type=country]")
    sent = json.dumps(scripted_llm.requests[0]["messages"])
    assert all(word in sent for word in ("country", "energy", "stability", "maxItems", "maxLength"))
    assert "Nigeria" not in sent


def test_the_llm_is_not_shown_what_the_scope_hides(kb, scripted_llm, tmp_path):
    (tmp_path / "open.csv").write_text("name,type\nmill,plant\n")
    (tmp_path / "secret.csv").write_text("name,type\nFalcon,takeover\n")
    kb.ingest(tmp_path / "open.csv")
    kb.ingest(tmp_path / "secret.csv", access=["board"])
    scripted_llm.script(form(["mill"]))
    kb.find_correlations("What does the mill affect?", user=User("guest"))
    sent = json.dumps(scripted_llm.requests)
    assert "plant" in sent
    assert "takeover" not in sent


@pytest.mark.parametrize(
    "answer",
    [
        status(500),
        "no JSON here",
        form(),
        form(["Atlantis"], ["unrest"]),
        form(["a", "b", "c", "d"]),
        form(type="planet"),
    ],
)
def test_the_rules_answer_when_the_llm_fails_and_say_so(world, scripted_llm, answer):
    scripted_llm.script(answer)
    found = world.find_correlations(QUESTION)
    assert (found.interpreted_by, found.status) == ("rules", "indirect")
    assert any("The rules read the question" in warning for warning in found.warnings)


def test_a_silent_llm_leaves_time_for_the_rules(world, scripted_llm):
    scripted_llm.script(hang())
    found = world.find_correlations(QUESTION, budget=3)
    assert found.interpreted_by == "rules"
    assert any("did not answer" in warning for warning in found.warnings)


def test_a_pattern_is_never_sent_to_the_llm(world, scripted_llm):
    found = world.find_correlations('SEARCH objects[name="Russia"] -> RELATION[] -> objects[]')
    assert (found.interpreted_by, scripted_llm.requests) == ("pattern", [])


def test_a_real_server_fills_in_the_form(world, llama_url, monkeypatch, tmp_path):
    """The tiny model's content is junk, so its pattern is either used or shown as matching nothing."""
    (tmp_path / "correlator.toml").write_text("[llm]\ntimeout = 600")
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "correlator.toml"))
    monkeypatch.setenv("CORRELATOR_LLM_MODEL", "tiny")
    monkeypatch.setenv("OPENAI_BASE_URL", llama_url)
    found = world.find_correlations(QUESTION, budget=1200)
    outcomes = ("pattern matches nothing: SEARCH", "named neither end")
    assert found.interpreted_by == "llm" or any(said in " ".join(found.warnings) for said in outcomes), (
        found.warnings
    )
    assert found.status != "unknown"
