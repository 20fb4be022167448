import datetime as dt

from correlator.model.packs import Constraints
from correlator.planner import fusion
from correlator.planner.evidence import Found
from correlator.retrieval.passages import Passage


def found(row, score, text="Text.", year=None, category=None, reliability=1.0, access=()):
    date = year and dt.date(year, 1, 1)
    return Found(
        row,
        Passage(
            row, text, None, row, "d", "d", None, "en", date, category, {}, reliability, list(access), ""
        ),
        score,
    )


def order(fused):
    return [each.row for each in fused]


def test_union_and_intersection_take_each_passages_best_score():
    searched, walked = [found(1, 0.9), found(2, 0.5)], [found(2, 0.95), found(3, 0.6)]
    assert order(fusion.union(searched, walked)) == [2, 1, 3]
    assert [(each.row, each.score) for each in fusion.intersection(searched, walked)] == [(2, 0.95)]


def test_the_constraint_join_holds_dates_categories_and_versions():
    passages = [
        found(1, 0.9, "Release 12 is out.", 2020, "it"),
        found(2, 0.8, "Release 15 is out.", 2020, "it"),
        found(3, 0.7, "It was late.", 2023, "it"),
        found(4, 0.6, "It was late in 2020.", 2023, "it"),
        found(5, 0.5, "It is undated.", None, "law"),
    ]
    in_2020 = Constraints(dt.date(2020, 1, 1), dt.date(2020, 12, 31))
    assert order(fusion.constraint(passages, [], in_2020)) == [1, 2, 4, 5]
    assert order(fusion.constraint([], passages, Constraints(versions=["15"], categories=["it"]))) == [
        2,
        3,
        4,
    ]


def test_an_exclusion_yields_when_only_passages_that_name_it_are_evidence():
    both, other = found(1, 0.9, "Gdansk and Gdynia are ports."), found(2, 0.5, "Szczecin is a port.")
    wanted = Constraints(exclusions=["Gdansk"])
    assert order(fusion.constraint([both, other], [], wanted)) == [2]
    assert order(fusion.constraint([both], [], wanted)) == [1]


def test_each_weight_reorders_but_never_lifts_a_passage_that_is_no_evidence():
    assert order(fusion.weighted([found(1, 0.9, year=2015), found(2, 0.8, year=2024)], [], ())) == [2, 1]
    assert order(fusion.weighted([found(1, 0.9, reliability=0.5), found(2, 0.8)], [], ())) == [2, 1]
    assert order(fusion.weighted([found(1, 0.9), found(2, 0.88, access=["it"])], [], ["it"])) == [2, 1]
    assert order(fusion.weighted([found(1, 0.5, reliability=0.1), found(2, 0.3)], [], ())) == [1, 2]
