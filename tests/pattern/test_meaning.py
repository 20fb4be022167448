import psycopg
import pytest

from correlator import Correlator
from correlator.runtime.progress import listening

NAMES = [
    ("heat pumps", "health insurance"),
    ("water pumps", "life insurance"),
    ("ticket sales", "oil prices"),
]


def matched(kb, question):
    return [(match.name, match.reason) for match in kb.find_correlations(question, budget=600).sources]


def test_a_phrase_finds_its_translation_and_nothing_merely_related(linked):
    kb = linked(*NAMES)
    assert matched(kb, "Na co wpływają pompy ciepła?") == [("heat pumps", "meaning")]
    assert matched(kb, "Na co wpływają ceny biletów?") == []
    assert matched(kb, "Na co wpływają ceny gazu?") == []


def test_the_names_of_texts_are_not_embedded_whole_while_a_question_waits(kb):
    kb.ingest(text="Gas demand fell because of heat pumps.", extractor="rules")
    tasks = []
    with listening(lambda task, done, total: tasks.append(task)):
        found = kb.find_correlations("Na co wpływają pompy ciepła?")
    assert found.paths[0].objects[0] == "heat pumps"
    assert "Comparing names across languages" not in tasks


def test_a_read_only_server_still_answers(store_url, tmp_path):
    (tmp_path / "links.csv").write_text("source,target\nheat pumps,noise\n")
    with Correlator(store_url) as kb:
        kb.ingest(tmp_path / "links.csv")
    with psycopg.connect(store_url, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET default_transaction_read_only = on")
    with Correlator(store_url) as kb:
        assert matched(kb, "Na co wpływają pompy ciepła?") == [("heat pumps", "meaning")]


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    (tmp_path / "correlator.toml").write_text('[models]\nname_embedder = "empty"')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "correlator.toml"))


def test_without_the_model_the_search_goes_on_and_says_so(linked, no_model):
    found = linked(*NAMES).find_correlations("Na co wpływają pompy ciepła?")
    assert found.status == "unknown"
    assert any("not compared by meaning" in warning for warning in found.warnings)


def test_no_model_is_needed_within_one_language(linked, no_model):
    found = linked(*NAMES).find_correlations("What do unicorns influence?")
    assert (found.status, found.warnings) == ("unknown", [])
