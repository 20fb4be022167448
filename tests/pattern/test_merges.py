import pytest

from correlator.graph.links.scoped import open_graph
from correlator.model.scope import Scope
from correlator.pattern.merges import propose_merges, same_thing
from correlator.pattern.suggest import complete


def in_graph(kb, function, *arguments):
    with kb._database.read() as tx:
        return function(open_graph(tx, Scope(kb._collection)).catalog, *arguments)


def test_likely_duplicates_are_proposed_with_a_reason_and_near_neighbours_are_not(linked):
    kept = [
        "gas prices",
        "Gazprom",
        "fertiliser plants",
        "World Health Organization",
        "home sales",
        "drought",
    ]
    doubles = ["the price of gas", "Gazprom PJSC", "fertiliser plnats", "WHO", "house sales", "susza"]
    others = [
        "oil prices",
        "Iceland",
        "Ireland",
        "Sudan",
        "South Sudan",
        "hiring",
        "layoffs",
        "Unit 1",
        "Unit 2",
    ]
    others += ["Gambia", "Zambia", "trading hours", "training hours", "wages", "waves"]
    kb = linked(*((name, "hub") for name in kept + doubles + others), *((name, "port") for name in kept))
    proposals = in_graph(kb, propose_merges, 50)
    assert {(p.keep, p.other): p.reason for p in proposals} == dict(
        zip(
            zip(kept, doubles, strict=True),
            ["word forms", "legal form", "spelling", "acronym", "synonym", "translation"],
            strict=True,
        )
    )
    assert in_graph(kb, propose_merges, 2) == proposals[:2]
    assert [p.reason for p in proposals[:2]] == ["word forms", "legal form"]


@pytest.mark.parametrize("pair", [("n12", "n13"), ("Police (Iran)", "Police (Iraq)"), ("A", "B"), ("?", "!")])
def test_names_that_differ_by_one_meaningful_letter_are_two_things(pair):
    assert not same_thing(*pair)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("oil p", ["oil prices", "crude oil prices", "non-oil prices"]),
        ("RUSSIAN fed", ["Russia"]),
        ("zywn", ["ceny żywności"]),
        ("%", []),
        ("'&|!:*", []),
    ],
)
def test_a_name_is_completed_from_the_beginnings_of_its_words(world, typed, offered):
    assert [match.name for match in in_graph(world, complete, typed, 5)] == offered
