import datetime as dt

import pytest

from correlator import CorrelatorError
from correlator.pattern.questions.periods import hull
from correlator.pattern.questions.reader import read_question
from correlator.pattern.syntax import parse_pattern, print_pattern


def ends(asked):
    return tuple("/".join(end.words for end in side) for side in (asked.sources, asked.targets, asked.via))


@pytest.mark.parametrize(
    ("question", "kind", "wanted"),
    [
        ("Did frost eat into cherry harvests?", "between", ("frost", "cherry harvests", "")),
        ("I'm drafting a note. Are port delays down to customs checks?", "between", ("customs checks", "port delays", "")),
        ("Through which channels did sanctions hit car output?", "between", ("sanctions", "car output", "")),
        ("drought -> feed costs -> milk prices", "between", ("drought", "milk prices", "feed costs")),
        ("Czy korki to wina remontów?", "between", ("remontów", "korki", "")),
        ("Ferry cancellations: what's behind them?", "drivers", ("", "Ferry cancellations", "")),
        ("Knock-on effects of rent controls?", "effects", ("rent controls", "", "")),
        ("Which mattered more for inflation, wages or oil prices?", "rivals", ("wages/oil prices", "inflation", "")),
        ("What is being done about smog?", "responses", ("", "smog", "")),
        ("Co rząd robi w sprawie suszy?", "responses", ("", "suszy", "")),
        ("Do wages and prices feed each other?", "loop", ("wages", "prices", "")),
        ("What is the capital of Peru?", "other", ("", "", "")),
    ],
)  # fmt: skip
def test_the_kind_and_the_ends(question, kind, wanted):
    asked = read_question(question)
    assert (asked.kind, ends(asked)) == (kind, wanted)


@pytest.mark.parametrize(
    ("question", "changes"),
    [
        ("What if tariffs rise and oil prices fall?", {"tariffs": "+", "oil prices": "-"}),
        ("Suppose we cut subsidies. What then?", {"subsidies": "-"}),
        ("Co się stanie, jeśli spadną ceny gazu?", {"ceny gazu": "-"}),
    ],
)
def test_a_what_if_gives_each_changes_direction(question, changes):
    asked = read_question(question)
    assert (asked.kind, asked.changes) == ("what_if", changes)


def test_a_comparison_keeps_its_periods_or_places_apart():
    asked = read_question("How did the drivers of inflation change between 2019 and 2023?")
    assert (asked.kind, [each.label for each in asked.periods]) == ("comparison", ["2019", "2023"])
    asked = read_question("Compare the causes of hunger in Mali and Niger.")
    assert (asked.kind, asked.places, ends(asked)[1]) == ("comparison", ("Mali", "Niger"), "hunger")


@pytest.mark.parametrize(
    ("question", "since", "until"),
    [
        ("What drove inflation in 2021-23?", "2021-01-01", "2023-12-31"),
        ("What drove inflation in 2023-09?", "2023-09-01", "2023-09-30"),
        ("What drove inflation between 2019 and 2021?", "2019-01-01", "2021-12-31"),
        ("What drove inflation since March 2020?", "2020-03-01", "None"),
        ("What drove inflation from 2020 onward?", "2020-01-01", "None"),
        ("What drove inflation before 2008?", "None", "2007-12-31"),
        ("What drove inflation in the 1990s?", "1990-01-01", "1999-12-31"),
        ("Co napędzało inflację w latach 2008–2010?", "2008-01-01", "2010-12-31"),
        ("Did the 2012 drought raise inflation?", "2012-01-01", "None"),
        ('Does "Agenda in 2010" affect inflation?', "None", "None"),
    ],
)
def test_the_period_is_read_and_is_no_part_of_an_end(question, since, until):
    asked = read_question(question)
    assert tuple(map(str, hull(asked.periods))) == (since, until)
    assert ends(asked)[1] in ("inflation", "inflację")


@pytest.mark.parametrize(
    ("question", "places"),
    [
        ("Does drought raise food prices in Kenya?", ("Kenya",)),
        ("Did Russia's blockade raise bread prices in Egypt?", ("Russia", "Egypt")),
        ("Did Russia's blockade raise bread prices?", ()),
        ("How does Russia affect Poland?", ()),
    ],
)
def test_a_place_narrows_only_if_the_effect_is_there(question, places):
    assert read_question(question).places == places


@pytest.fixture
def years(kb, tmp_path):
    (tmp_path / "links.csv").write_text(
        "source,target,sign,date\ndrought,inflation,+,2021-05-01\nwar,inflation,+,2022-12-31\ntariffs,inflation,+,2025-02-01\n"
    )
    kb.ingest(tmp_path / "links.csv")
    return kb


def drivers(found):
    return sorted(path.objects[0] for path in found.paths)


def test_a_period_narrows_the_scope_and_never_widens_it(years):
    found = years.find_correlations("What drove inflation in 2021-22?")
    assert "since=2021, until=2022" in found.pattern
    assert drivers(found) == drivers(years.find_correlations(found.pattern)) == ["drought", "war"]
    assert drivers(years.find_correlations(found.pattern, since="2022-01-01")) == ["war"]
    outside = years.find_correlations(found.pattern, since="2024-01-01")
    assert (outside.status, outside.paths) == ("unknown", [])
    assert any("period and place" in warning for warning in outside.warnings)


def test_a_place_narrows_the_scope_and_never_widens_it(kb, tmp_path):
    (tmp_path / "a.txt").write_text("In Kenya, drought raised food prices.")
    (tmp_path / "b.txt").write_text("In Peru, floods raised food prices.")
    kb.ingest(tmp_path / "a.txt", tmp_path / "b.txt", extractor="rules")
    found = kb.find_correlations("What drives food prices in Kenya?")
    assert ('place="Kenya"' in found.pattern, drivers(found)) == (True, ["drought"])
    assert kb.find_correlations(found.pattern, place="Peru").paths == []


def test_a_question_that_was_not_understood_says_so(years):
    found = years.find_correlations("Who wrote the national anthem?")
    assert (found.status, "not understood" in found.summary) == ("unknown", True)


def test_dates_and_places_in_a_pattern():
    pattern = parse_pattern("obiekty[] -> RELACJA[od=2021-03, do=2024-02, miejsce=Mali/Niger] -> obiekty[]")
    relation = pattern.relation
    assert (relation.since, relation.until) == (dt.date(2021, 3, 1), dt.date(2024, 2, 29))
    assert relation.place == ("Mali", "Niger")
    assert parse_pattern(print_pattern(pattern)) == pattern


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ("since=soon", "since must be a date"),
        ("until=2023-13", "until must be a date"),
        ("since=2024, until=2023", "is before since"),
        ("place=Atlantis", "no place 'Atlantis'"),
    ],
)
def test_a_wrong_date_or_place_is_named(years, inside, message):
    with pytest.raises(CorrelatorError, match=message):
        years.find_correlations(f"SEARCH objects[] -> RELATION[{inside}] -> objects[]")


def test_a_route_in_words_that_no_path_takes_is_dropped_with_a_warning(kb):
    kb.ingest(text="Drought raised food prices. Tariffs reduced exports.", extractor="rules")
    found = kb.find_correlations("How does drought affect food prices through exports?")
    assert (found.status, "via=" in found.pattern) == ("direct", False)
    assert any('passes "exports"' in warning for warning in found.warnings)
