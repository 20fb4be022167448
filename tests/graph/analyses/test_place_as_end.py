"""A country as one end of a question stands for the many things that happen in it."""

import pytest

from correlator import Correlator

PROFILES = {
    "Gabon": "Low oil prices reduced government revenue. Low oil prices raised unemployment.",
    "Oman": "Low oil prices reduced government revenue. Low oil prices reduced exports.",
    "Peru": "Corruption raised transport costs. Unemployment increased emigration.",
    "Haiti": "Corruption raised transport costs. Unemployment increased emigration. The sanctions hurt Haiti.",
}


@pytest.fixture(scope="module")
def profiles(shared_url):
    with Correlator(shared_url, collection="place-as-end") as kb:
        for name, text in PROFILES.items():
            kb.ingest(text=text, name=name, date="2021-06-01", metadata={"place": name})
        yield kb


def test_things_that_move_opposite_ways_in_a_country_are_no_mixed_effect(profiles):
    summary = profiles.find_correlations("How do oil prices affect Gabon?").summary
    assert "Lower oil prices lowered government revenue." in summary
    assert "Lower oil prices raised unemployment." in summary
    assert "mixed" not in summary


def test_a_polish_summary_names_what_moves_in_the_country(profiles):
    summary = profiles.find_correlations("Jak ceny ropy wpływają na Gabon?").summary
    assert "na „unemployment” jest ujemny" in summary and "niejednoznaczny" not in summary


@pytest.mark.parametrize(
    ("country", "expected"),
    [
        ("Gabon", {"government revenue": "-", "unemployment": "+"}),
        ("Oman", {"government revenue": "-", "exports": "-"}),
        ("Peru", {}),
    ],
)
def test_a_what_if_that_watches_a_country_lists_what_moves_there(profiles, country, expected):
    question = f"What happens to {country} if oil prices collapse?"
    assert {each.name: each.direction for each in profiles.what_if(question)} == expected
    brief = profiles.brief(question)
    assert {each.document for each in brief.citations} == ({country} if expected else set())
    assert all(name in brief.answer[0].text for name in expected)


def test_a_change_may_begin_outside_the_country_that_is_watched(kb):
    kb.ingest(
        text="In Russia, the drought reduced wheat exports. Lower wheat exports raised inflation in Egypt."
    )
    found = kb.what_if('SEARCH objects[about="drought"] -> RELATION[] -> objects[about="Egypt"]')
    assert {each.name: (each.direction, each.order) for each in found} == {"inflation": ("+", 2)}


def test_a_country_itself_is_harmed_and_does_not_fall(profiles):
    summary = profiles.what_if({"sanctions": "+"}).summary
    assert summary.endswith("leads directly to harm to Haiti.")


@pytest.mark.parametrize(
    ("question", "country"),
    [
        ("How does corruption affect Peru?", "Peru"),
        ("How do oil prices affect Gabon?", "Gabon"),
        ("How does Peru affect emigration?", "Peru"),
    ],
)
def test_a_brief_on_one_country_cites_no_other(profiles, question, country):
    brief = profiles.brief(question)
    assert brief.paths
    assert {each.document for each in brief.citations} == {country}
