"""A what-if pushes the thing that its question changes, and in that direction."""

import re

import pytest

from correlator import Correlator


@pytest.fixture(scope="module")
def told(shared_url):
    with Correlator(shared_url, collection="pushes") as kb:
        kb.ingest(text="Higher interest rates reduced home sales. Tariffs raised steel prices.", name="a")
        kb.ingest(text="Accommodative monetary policy boosted hiring. Higher hiring raised wages.", name="b")
        yield kb


@pytest.mark.parametrize(
    ("question", "pushed"),
    [
        ("What if the Fed cuts interest rates?", {"interest rates": "-"}),
        ("What happens if the Fed raises interest rates?", {"interest rates": "+"}),
        ("What if the Fed lifts interest rates?", {"interest rates": "+"}),
        ("What if Washington lifts tariffs?", {"tariffs": "-"}),
        ("What if Japan scales back its bond purchases?", {"bond purchases": "-"}),
        ("What if Russia and Saudi Arabia cut oil production?", {"oil production": "-"}),
        ("What if Congress ended the tax credit?", {"tax credit": "-"}),
        ("What if Kyiv manages to curb corruption?", {"corruption": "-"}),
        ("Imagine global temperatures go up by another degree.", {"global temperatures": "+"}),
        (
            "What if swine fever wipes out a quarter of China's pig herd?",
            {"quarter of China's pig herd": "-"},
        ),
        (
            "What if export controls on semiconductors are tightened?",
            {"export controls on semiconductors": "+"},
        ),
        (
            "What if export quotas are removed and shipping costs go down?",
            {"export quotas": "-", "shipping costs": "-"},
        ),
        ("What if wages fell and rents rose?", {"wages": "-", "rents": "+"}),
        ("Co się stanie, jeśli rząd obniży podatki?", {"podatki": "-"}),
        ("What if the Fed loosens monetary policy?", {"tight monetary policy": "-"}),
        ("Co jeśli NBP zaostrzy politykę pieniężną?", {"zacieśnienie polityki pieniężnej": "+"}),
    ],
)
def test_what_is_acted_on_is_pushed_and_not_who_acts(told, question, pushed):
    assert {push.name: push.direction for push in told.what_if(question).changes} == pushed


@pytest.mark.parametrize(
    "question", ["What if the Fed cuts interest rates?", "Effects of declining interest rates"]
)
def test_a_cut_has_the_effects_of_a_fall(told, question):
    summary = told.find_correlations(question).summary
    assert summary == "By the sources, a fall in interest rates leads directly to a rise in home sales."


@pytest.mark.parametrize(
    ("question", "move"),
    [
        ("What if monetary policy tightens?", "-"),
        ("What if the Fed eases monetary policy?", "+"),
        ("Co jeśli NBP zaostrzy politykę pieniężną?", "-"),
    ],
)
def test_a_policy_goes_tighter_or_looser(told, question, move):
    assert {each.name: each.direction for each in told.what_if(question)}["hiring"] == move


def test_no_answer_says_that_more_policy_does_something(told):
    question = "How does monetary policy affect wages?"
    assert told.find_correlations(question).summary.startswith("Accommodative monetary policy raised wages")
    assert re.search("(tight|accommodative) monetary policy", told.brief(question).answer[0].text.lower())


def test_a_policy_in_a_table_keeps_its_name(kb, tmp_path):
    (tmp_path / "map.csv").write_text("source,target,sign\nmonetary policy,credibility,+\n")
    kb.ingest(tmp_path / "map.csv")
    kb.ingest(text="The drought raised food prices.")
    assert [push.name for push in kb.what_if({"monetary policy": "+"}).changes] == ["monetary policy"]
