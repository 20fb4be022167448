"""Before it refuses, `ask` takes what `find` has for a question that is put in other words than the text's."""

import pytest

from tests.retrieval.shelves import shelve

SAID = "Remittances boosted foreign exchange reserves."
QUESTION = "To what extent does money sent home by migrants prop up the FX reserves?"


@pytest.fixture
def filled(kb, tmp_path):
    texts = [SAID, "Poaching reduced the number of cats."]
    shelve(
        kb, tmp_path, [{"id": text[:5], "text": text, "language": "en"} for text in texts], extractor="rules"
    )
    return kb


def test_a_path_answers_where_no_passage_passes(filled):
    pack = filled.ask(QUESTION)
    assert SAID in pack.answer and pack.paths[0].objects[0] == "remittances"
    assert "find leads" in [step.action for step in pack.trace]
    assert any("evidence is weak" in warning for warning in pack.warnings)
    for options in ({"strategy": "vector_first"}, {"max_hops": 0}, {"fusion": "intersection"}):
        assert filled.ask(QUESTION, **options).mode == "fail_closed"


def test_a_lead_on_another_subject_is_no_answer(filled):
    question = "Why do cats purr?"
    assert filled.find_correlations(question).paths
    assert filled.ask(question).mode == "fail_closed"


def test_a_tentative_lead_between_two_ends_is_a_weak_answer(filled):
    """Two wordings are asked, since a borderline match differs between processors."""
    asked = "Does money from abroad top up the FX buffer?", "Does money sent home fill the FX war chest?"
    led = [pack for pack in map(filled.ask, asked) if pack.paths and pack.paths[0].grade == "tentative"]
    assert led and SAID in led[0].answer
    assert any("evidence is weak" in warning for warning in led[0].warnings)
    assert filled.ask("Does caffeine disturb deep sleep?").mode == "fail_closed"
