import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from correlator.language.models.llm import configured_llm
from correlator.language.models.llm_replies import UnusableReplyError, read_reply
from correlator.model.budget import Deadline
from correlator.model.errors import CorrelatorError, UnavailableError
from tests.real_parts import free_port
from tests.scripted_llm import hang, raw, reply, status, trickle


class Answer(BaseModel):
    cause: str = Field(max_length=20)


GOOD = '{"cause": "drought"}'


def ask(**options):
    return configured_llm().parse("Name the cause.", "Drought cut yields.", Answer, max_tokens=60, **options)


def completion(content):
    return json.dumps({"choices": [{"message": {"content": content}}]})


def test_a_real_server_answers_in_the_schema_without_a_key(llama_url, monkeypatch):
    monkeypatch.setenv("CORRELATOR_LLM_MODEL", "smollm2")
    monkeypatch.setenv("OPENAI_BASE_URL", llama_url)
    assert 0 < len(ask().cause) <= 20
    assert configured_llm().warnings == []


def test_a_key_alone_names_no_model(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert configured_llm() is None


def test_the_settings_file_names_a_model_and_the_variable_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "correlator.toml").write_text('[llm]\nmodel = "from-file"')
    assert configured_llm().model == "from-file"
    monkeypatch.setenv("CORRELATOR_LLM_MODEL", "from-variable")
    assert configured_llm().model == "from-variable"


@pytest.mark.parametrize("timeout", ["0", "nan", "inf", '"long"'])
def test_a_senseless_timeout_is_refused(timeout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "correlator.toml").write_text(f"[llm]\ntimeout = {timeout}")
    with pytest.raises(CorrelatorError, match="timeout"):
        configured_llm()


def test_a_model_with_no_endpoint_says_what_to_set(monkeypatch):
    monkeypatch.setenv("CORRELATOR_LLM_MODEL", "any")
    monkeypatch.setattr("correlator.language.models.llm.Llm._talk", None)
    with pytest.raises(UnavailableError, match="OPENAI_API_KEY, or OPENAI_BASE_URL"):
        ask()


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{GOOD}\n```",
        f"Sure! Here {{it}} is: {GOOD}. Anything else?",
        f'<think>Maybe {{"cause": "rain"}}</think>{GOOD}',
        f'The shape is {{"cause": ...}}, so {GOOD}',
        '{"cause": "drou\\u0000ght\\ud800"}',
        [{"type": "text", "text": GOOD}],
    ],
)
def test_json_is_found_in_fences_and_prose(content):
    assert read_reply(completion(content), Answer).cause == "drought"


def test_a_piece_of_a_cut_off_reply_is_not_taken_for_an_answer():
    class Claims(BaseModel):
        claims: list[Answer] = []

    with pytest.raises(UnusableReplyError):
        read_reply(completion(f'{{"claims": [{GOOD}, {{"cause": "a", "x": {{}}, "y": "{{}}'), Claims)


@given(st.text('{}[]":, cause\\n0'))
def test_any_reply_is_read_or_refused(content):
    try:
        assert isinstance(read_reply(completion(content), Answer), Answer)
    except UnusableReplyError as error:
        assert "reply" in str(error)


@pytest.mark.parametrize(
    "fault", [reply('{"cause": "dro', "length"), reply(""), reply("I think so."), status(429), status(503)]
)
def test_a_passing_fault_is_retried(scripted_llm, fault):
    scripted_llm.script(fault, GOOD)
    assert ask().cause == "drought"
    assert len(scripted_llm.requests) == 2


@pytest.mark.parametrize(
    ("fault", "said", "requests"),
    [
        (reply('{"cause": "dro', "length"), "cut off", 2),
        (reply(None), "empty", 2),
        (reply({"effect": 1}), "not JSON of the shape", 2),
        (reply('{"cause":' * 100_000), "not JSON of the shape", 2),
        (reply(None, refusal="No."), "refused", 1),
        (raw("<html>Sign in</html>"), "other than a chat completion", 1),
        (status(429), "429.*quota", 3),
        (status(404), "404.*model's name", 1),
        (status(400, "context too long"), "context too long", 1),
    ],
)
def test_a_lasting_fault_is_named(scripted_llm, fault, said, requests):
    scripted_llm.script(fault)
    with pytest.raises(UnavailableError, match=said):
        ask()
    assert len(scripted_llm.requests) == requests


def test_the_key_is_never_repeated_in_a_message(scripted_llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    scripted_llm.script(status(401, "Bad key sk-secret\x1b[2J"))
    with pytest.raises(UnavailableError, match="Check OPENAI_API_KEY") as caught:
        ask()
    assert "sk-secret" not in str(caught.value)
    assert "\x1b" not in str(caught.value)


def test_a_server_without_json_schemas_is_asked_plainly_from_then_on(scripted_llm):
    unsupported = status(400, "response_format is not supported")
    scripted_llm.script(unsupported, unsupported, f"Here: {GOOD}")
    assert ask().cause == ask().cause == "drought"
    formats = [request.get("response_format", {}).get("type") for request in scripted_llm.requests]
    assert formats == ["json_schema", "json_object", None, None]
    assert "does not support JSON schemas" in configured_llm().warnings[0]


def test_options_that_a_reasoning_model_refuses_are_left_out(scripted_llm):
    scripted_llm.script(
        status(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        status(400, "Unsupported value: 'temperature' does not support 0 with this model."),
        GOOD,
    )
    assert ask().cause == "drought"
    assert set(scripted_llm.requests[-1]) & {"max_tokens", "temperature"} == set()
    assert scripted_llm.requests[-1]["max_completion_tokens"] == 60


def test_the_deadline_holds_against_a_silent_server(scripted_llm):
    scripted_llm.script(hang())
    with pytest.raises(UnavailableError, match="did not answer within"):
        ask(deadline=Deadline(0.3))


def test_a_trickling_server_is_hung_up_on(scripted_llm):
    scripted_llm.script(GOOD, trickle())
    ask()
    with pytest.raises(UnavailableError, match="did not answer within"):
        ask(deadline=Deadline(1))
    assert len(scripted_llm.requests) == 1 or scripted_llm.hung_up.wait(60)


def test_a_dead_server_is_named(monkeypatch):
    monkeypatch.setenv("CORRELATOR_LLM_MODEL", "any")
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{free_port()}/v1")
    with pytest.raises(UnavailableError, match=r"cannot be reached.*OPENAI_BASE_URL"):
        ask()


def test_it_works_inside_a_running_event_loop(scripted_llm):
    scripted_llm.script(GOOD)

    async def caller():
        return ask()

    assert asyncio.run(caller()).cause == "drought"


def test_an_error_that_only_mentions_the_schema_does_not_end_its_use(scripted_llm):
    too_long = status(400, "Too many tokens: 9000, including 300 in the response_format schemas.")
    scripted_llm.script(too_long, too_long, too_long, GOOD)
    with pytest.raises(UnavailableError, match="Too many tokens"):
        ask()
    assert ask().cause == "drought"
    assert scripted_llm.requests[-1]["response_format"]["type"] == "json_schema"
    assert configured_llm().warnings == []
