"""Wordings that are easily read as their opposite, from a file to the claims of the default extractor."""

import datetime as dt

import pytest


@pytest.fixture
def claims(kb, tmp_path):
    def read(*sentences):
        note = tmp_path / "note.txt"
        note.write_text("\n\n".join(["Date: 2024-02-12", *sentences]), encoding="utf-8")
        kb.ingest(note)
        return list(kb.claims())

    return read


def links(claims):
    return {(each.source, each.sign, each.target, each.stance) for each in claims}


def test_a_late_effect_is_no_smaller_cause_but_an_absent_cause_is(claims):
    found = claims(
        "The lagged impact of the fuel tax reduced car sales.",
        "The delayed effect of the frost raised apple prices.",
        "Bookings fell because there was no snow.",
        "Prices rose because there was no competition.",
    )
    assert links(found) == {
        ("fuel tax", "-", "car sales", "asserted"),
        ("frost", "+", "apple prices", "asserted"),
        ("snow", "+", "bookings", "asserted"),
        ("competition", "-", "prices", "asserted"),
    }


def test_a_refuted_claim_is_denied(claims):
    found = claims(
        "The audit disproved the claim that port fees raise fish prices.",
        "Our data reject the hypothesis that tolls reduce trade.",
    )
    assert links(found) == {("port fees", "+", "fish prices", "denied"), ("tolls", "-", "trade", "denied")}


def test_a_polish_question_is_not_asserted_as_a_statement_is(claims):
    stated = "Powódź obniżyła produkcję stali."
    found = claims("Autorzy sprawdzili, czy dopłaty zwiększają produkcję mleka.", stated)
    assert [each.quote for each in found if each.stance != "hedged"] == [stated]


def test_a_claim_keeps_its_month_and_is_found_from_then_on(kb, claims):
    [claim] = claims("In October 2023 a storm reduced ferry traffic.")
    assert claim.date == dt.date(2023, 10, 1)
    question = "How does the storm affect ferry traffic?"
    assert kb.find_correlations(question, since="2023-09-01").status == "direct"
    assert kb.find_correlations(question, since="2023-12-01").status != "direct"
