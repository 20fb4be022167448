import json

import pytest

from correlator import CorrelatorError
from correlator.graph.analyses.rewording import says_the_same
from tests.graph.analyses.test_brief import statements
from tests.scripted_llm import status

PATTERN = 'SEARCH objects[about="frost"] -> RELATION[] -> objects[]'
COUNTED = "Drought (3 documents) and tariff (1) may raise food prices."


@pytest.mark.parametrize(
    "offered",
    [
        "Droughts (3 documents) and tariffs (1) could push up food prices.",
        "According to the sources, the drought (3 reports) as well as a tariff (1 report) might increase food prices.",
    ],
)
def test_a_sentence_that_says_the_same_is_kept(offered):
    assert says_the_same(COUNTED, offered)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("raise", "lower"),
        ("may raise", "raise"),
        ("may raise", "may not raise"),
        ("may raise", "may sharply raise"),
        ("may raise", "may be raised by"),
        ("may raise", "may rise with"),
        ("(3 documents)", "(30 documents)"),
        (" and tariff (1)", ""),
        ("food prices", "food prices and wages"),
        ("food prices", "prices"),
        ("food prices", "food prices by 5%"),
        (COUNTED, "Food prices may raise drought (3 documents) and tariff (1)."),
        (COUNTED, ""),
    ],
)
def test_any_other_is_refused(old, new):
    assert not says_the_same(COUNTED, COUNTED.replace(old, new))


def test_a_size_keeps_its_sign():
    assert not says_the_same("Chile: -0.3.", "Chile: 0.3.")


def test_polish_names_may_be_inflected():
    counted = "Wzrost (ceny paliw) zwiększa: inflacja."
    assert says_the_same(counted, "Wzrost cen paliw podnosi inflację.", "pl")
    assert not says_the_same(counted, "Wzrost cen paliw nie podnosi inflacji.", "pl")


def test_a_false_sentence_is_put_back_and_a_true_one_keeps_its_citations(two_years, scripted_llm):
    counted = two_years.brief(PATTERN)
    assert not scripted_llm.requests
    texts = [each.text for each in statements(counted)]
    offered = [texts[0].replace("little", "much"), "The frost pushes up coffee prices [7]."]
    scripted_llm.script({"sentences": offered})
    brief = two_years.brief(PATTERN, reword=True)
    assert [each.text for each in statements(brief)] == [
        texts[0],
        *["The frost pushes up coffee prices."] * 2,
    ]
    assert [each.citations for each in statements(brief)] == [each.citations for each in statements(counted)]
    assert brief.scope["Wording"].startswith("scripted reworded 1 of 2 sentences. 1 of")
    assert brief.citations[0].quote not in json.dumps(scripted_llm.requests)


def test_a_failing_llm_leaves_the_brief_as_it_was(two_years, scripted_llm):
    scripted_llm.script(status(401))
    brief = two_years.brief(PATTERN, reword=True)
    assert statements(brief) == statements(two_years.brief(PATTERN))
    assert "2 sentences were not reworded" in brief.warnings[0]


def test_rewording_needs_an_llm(two_years):
    with pytest.raises(CorrelatorError, match="needs an LLM"):
        two_years.brief(PATTERN, reword=True)


def test_a_real_model_cannot_change_what_a_brief_says(two_years, llama_url, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "correlator.toml").write_text("[llm]\ntimeout = 300", "utf-8")
    monkeypatch.setenv("CORRELATOR_LLM_MODEL", "smollm2")
    monkeypatch.setenv("OPENAI_BASE_URL", llama_url)
    counted, brief = two_years.brief(PATTERN), two_years.brief(PATTERN, reword=True)
    assert brief.scope["Wording"].startswith("smollm2 reworded"), brief.warnings
    for old, new in zip(statements(counted), statements(brief), strict=True):
        assert new.citations == old.citations
        for name in ("frost", "coffee price"):
            assert (name in new.text.lower()) == (name in old.text.lower())
    assert sum("frost" in each.text.lower() for each in statements(brief)) == 2
