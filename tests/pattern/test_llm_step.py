import json

import psycopg
import pytest

from correlator import User
from correlator.language.models.embedder import load_embedder
from tests.scripted_llm import hang, raw, reply, status

QUESTION = "How does drought affect unrest?"


def form(source=(), target=(), **more):
    return {"cause": list(source), "effect": list(target), **more}


def test_the_llm_reads_the_question_and_sees_only_types_and_features(world, scripted_llm):
    scripted_llm.script(form(["type=country"], ["Germany"]))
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
        form(["a", "b", "c", "d"]),
        form(["type=planet"], ["drought"]),
        form(["unrest"], ["drought"]),
    ],
)
def test_the_rules_answer_when_the_llm_fails_and_say_so(world, scripted_llm, answer):
    scripted_llm.script(answer)
    found = world.find_correlations(QUESTION)
    assert (found.interpreted_by, found.status) == ("rules", "indirect")
    assert any("The rules read the question" in warning for warning in found.warnings)


def test_the_llms_wording_finds_what_the_questions_own_does_not(world, scripted_llm, monkeypatch):
    question = "How does the big dry affect unrest?"
    scripted_llm.script(form(["drought"], ["unrest"]))
    found = world.find_correlations(question)
    assert (found.interpreted_by, found.paths[0].objects[0]) == ("llm", "drought")
    monkeypatch.delenv("CORRELATOR_LLM_MODEL")
    assert not world.find_correlations(question).paths


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (QUESTION, form(["Atlantis"], ["unrest"])),
        ("How does drought affect food prices?", form(["drought"], ["prices"])),
        ("What drives unrest?", form(["tariffs"], ["unrest"])),
        ("What drives unrest?", form(["tariffs", "drought"])),
    ],
    ids=["a wrong name", "a lost qualifier", "an answer for the open end", "an answer alone"],
)
def test_a_careless_reading_costs_no_path(world, scripted_llm, monkeypatch, question, answer):
    scripted_llm.script(answer)
    with_llm = world.find_correlations(question)
    monkeypatch.delenv("CORRELATOR_LLM_MODEL")
    without = world.find_correlations(question)
    assert len(scripted_llm.requests) == 1
    assert [path.objects for path in with_llm.paths] == [path.objects for path in without.paths] != []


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
    outcomes = (
        "pattern matches nothing: SEARCH",
        "named neither end",
        "instead of reading it",
        "for the effect",
    )
    assert found.interpreted_by == "llm" or any(said in " ".join(found.warnings) for said in outcomes), (
        found.warnings
    )
    assert found.status != "unknown"


def test_a_sign_with_both_ends_named_hides_nothing(world, scripted_llm):
    scripted_llm.script(form(["drought"], ["food prices"], only="lowering"))
    found = world.find_correlations("Does drought lower food prices?")
    assert (found.interpreted_by, found.status, found.paths[0].sign) == ("llm", "direct", "+")


def test_a_falling_source_turns_the_sign(world, scripted_llm):
    scripted_llm.script(form(["falling tariffs"], only="lowering"))
    found = world.find_correlations("What do falling tariffs reduce?")
    assert (found.interpreted_by, "sign=+" in found.pattern) == ("llm", True)


def test_the_route_and_the_period_are_kept(world, scripted_llm):
    scripted_llm.script(form(["oil prices"], ["hiring in 2015"], via=["drilling"]))
    found = world.find_correlations("How did oil prices affect hiring in 2015 through drilling?")
    assert found.interpreted_by == "llm"
    assert found.pattern.endswith('via="drilling", since=2015, until=2015] -> objects[about="hiring"]')


def test_no_transaction_waits_for_the_llm(world, scripted_llm):
    waiting = []

    def answer(handler):
        with psycopg.connect(world.url) as connection:
            query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state = %s"
            waiting.append(connection.execute(query, ["idle in transaction"]).fetchone()[0])
        reply(form(["drought"], ["unrest"]))(handler)

    world.find_correlations("SEARCH objects[name=Russia] -> RELATION[] -> objects[]", engine="memory")
    scripted_llm.script(answer)
    assert world.find_correlations(QUESTION).interpreted_by == "llm"
    assert waiting == [0]


def test_a_model_that_reasons_gets_room_for_it_from_then_on(world, scripted_llm):
    def answer(handler):
        has_room = scripted_llm.requests[-1]["max_tokens"] > 2000
        (reply(form(["drought"], ["unrest"])) if has_room else reply("", "length"))(handler)

    scripted_llm.script(answer)
    assert [world.find_correlations(QUESTION).interpreted_by for _ in range(2)] == ["llm", "llm"]
    assert [each.get("reasoning_effort") for each in scripted_llm.requests] == [None, "low", "low"]


def test_the_cap_and_the_effort_are_settings(world, scripted_llm, monkeypatch, tmp_path):
    (tmp_path / "correlator.toml").write_text('[llm]\nmax_tokens = 5000\nreasoning_effort = "high"')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "correlator.toml"))
    scripted_llm.script(status(400, "Unknown parameter: reasoning_effort"), form(["drought"], ["unrest"]))
    assert world.find_correlations(QUESTION).interpreted_by == "llm"
    sent = [(each["max_tokens"], each.get("reasoning_effort")) for each in scripted_llm.requests]
    assert sent == [(5000, "high"), (5000, None)]


def test_a_long_wait_is_reported_as_the_rate_limit_that_it_is(world, scripted_llm):
    scripted_llm.script(raw('{"error": {"message": "slow down"}}', 429, {"Retry-After": "45"}))
    warnings = " ".join(world.find_correlations(QUESTION, budget=30).warnings)
    assert "429: slow down" in warnings and "45 seconds" in warnings
    assert len(scripted_llm.requests) == 1


def test_an_error_sent_as_a_success_is_retried_and_keeps_its_message(world, scripted_llm):
    overloaded = raw('{"error": {"message": "upstream overloaded"}}', 200, {"Retry-After-Ms": "1"})
    scripted_llm.script(overloaded, form(["drought"], ["unrest"]))
    assert world.find_correlations(QUESTION).interpreted_by == "llm"
    scripted_llm.script(overloaded)
    assert "upstream overloaded" in " ".join(world.find_correlations(QUESTION).warnings)


def test_embeddings_may_lack_an_index_of_zero(scripted_llm):
    scripted_llm.script(raw('{"data": [{"index": 1, "embedding": [0, 1]}, {"embedding": [1, 0]}]}'))
    assert load_embedder("openai:any").embed(["a", "b"]).tolist() == [[1, 0], [0, 1]]
