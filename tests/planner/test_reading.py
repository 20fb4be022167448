"""What is read from a question before anything is looked up."""

import tomllib
from pathlib import Path

import pytest

from correlator.language.words.detection import detect_language
from correlator.planner.classifier import classify_by_rules
from correlator.planner.constraints import read_constraints

LABELLED = tomllib.loads((Path(__file__).parents[2] / "benchmarks/question_types.toml").read_text("utf-8"))


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_rules_are_right_nine_times_in_ten(language):
    right = [
        classify_by_rules(question, detect_language(question)).type == kind
        for kind, questions in LABELLED[language].items()
        for question in questions
    ]
    assert sum(right) >= 0.9 * len(right) == 45


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("What happened between 2008 and March 2010?", {"date_from": "2008-01-01", "date_to": "2010-03-31"}),
        ("Wages after 2015 and before 2019", {"date_from": "2016-01-01", "date_to": "2018-12-31"}),
        ("Compare hiring in 2008 and 2020.", {"date_from": "2008-01-01", "date_to": "2020-12-31"}),
        ("Ile kosztował gaz w lutym 2024 roku?", {"date_from": "2024-02-01", "date_to": "2024-02-29"}),
        (
            "Ceny od 2022 roku, z wyjątkiem węgla i gazu",
            {"date_from": "2022-01-01", "exclusions": ["węgla", "gazu"]},
        ),
        ("Co zmienia wersja 15.2?", {"versions": ["15.2"]}),
        ("Rules of the human resources department", {"categories": ["Human Resources"]}),
        ("What do 2000 human resources cost on May 5?", {}),
    ],
)
def test_constraints(question, wanted):
    found = read_constraints(question, detect_language(question), ["Human Resources", "legal"]).to_dict()
    assert {key: value for key, value in found.items() if value} == wanted


def test_the_domain_is_the_taxonomys():
    assert classify_by_rules("Co powoduje wzrost cen gazu?", "pl").domain == "energy"
    assert classify_by_rules("Who is she?", "en").domain is None
