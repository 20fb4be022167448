from itertools import product

import pytest
from scipy.stats import fisher_exact

from correlator import CorrelatorError, User
from correlator.ranking.significance import CHANCE, differ

DRIVERS = 'SEARCH objects[] -> RELATION[] -> objects[about="inflation"]'
YEARS = {year: {"since": f"{year}-01-01", "as_of": f"{year}-12-31"} for year in ("2021", "2023")}


def changes(found):
    return {each.name: each.change for each in found}


def test_a_change_is_called_only_where_the_counts_bear_it(two_years):
    assert changes(two_years.compare(DRIVERS, YEARS)) == {
        "exchange rates": "flipped",
        "port congestion": "gone",
        "rents": "new",
        "wages": "same",
        "drought": "same",
    }


def test_twice_the_documents_is_the_same_share_of_twice_the_reports(two_years):
    found = two_years.compare(DRIVERS, YEARS)
    [wages] = [each.by_scope for each in found if each.name == "wages"]
    assert found.documents == {"2021": 6, "2023": 12}
    assert [(each.documents, each.share, each.sign) for each in wages.values()] == [
        (3, 0.5, "+"),
        (6, 0.5, "+"),
    ]
    assert [each.evidence[0].date.year for each in wages.values()] == [2021, 2023]


def test_the_change_runs_from_the_first_scope_to_the_last(two_years):
    scopes = {"late": YEARS["2023"], "between": {"since": "2022-01-01", "as_of": "2022-12-31"}, "all": {}}
    assert changes(two_years.compare(DRIVERS, scopes))["rents"] == "fell"
    assert changes(two_years.compare(DRIVERS, dict(reversed(scopes.items()))))["rents"] == "rose"


def test_sources_are_compared_by_filters(two_years):
    scopes = {half: {"filters": {"categories": [half]}} for half in ("half 0", "half 1")}
    assert changes(two_years.compare(DRIVERS, scopes))["wages"] == "new"


def test_a_question_names_its_own_periods(two_years):
    found = two_years.compare("How did the drivers of inflation change between 2021 and 2023?")
    assert found.items == two_years.compare(DRIVERS, YEARS).items


def test_a_scope_cannot_widen_what_its_caller_sees(two_years):
    scopes = {"board": {"user": User("bob", ["board"])}, "all": {}}
    assert "cartel" in changes(two_years.compare(DRIVERS, scopes))
    assert "cartel" not in str(two_years.compare(DRIVERS, scopes, user=User("ann")).to_dict())


def test_places_are_compared_by_what_the_claims_are_about(kb):
    for n, (country, cause) in product(range(4), [("Kenya", "drought"), ("Haiti", "violence")]):
        kb.ingest(
            text=f"In {country}, {cause} increased hunger. Note {n}.", name=f"{cause}{n}", extractor="rules"
        )
    kb.ingest(text="Kenya has a coast. In Peru, frost increased hunger.", name="mention", extractor="rules")
    found = kb.compare("What drives hunger?", {name: {"place": name} for name in ("Kenya", "Haiti")})
    assert found.documents == {"Kenya": 4, "Haiti": 4}
    assert changes(found) == {"drought": "gone", "violence": "new"}


def test_two_ends_give_their_channels(two_years):
    pattern = 'SEARCH objects[about="frost"] -> RELATION[] -> objects[about="inflation"]'
    [channel] = two_years.compare(pattern, {"2021": YEARS["2021"], "all": {}})
    assert (channel.name, len(channel.by_scope["all"].evidence)) == ("coffee prices", 2)


def test_forecasts_do_not_outvote_what_has_happened(kb):
    texts = ["Higher wages raised inflation."] * 2 + ["Higher wages could reduce inflation next year."] * 3
    kb.ingest(text=[f"This is report {n}. {text}" for n, text in enumerate(texts)], extractor="rules")
    [wages] = kb.compare(DRIVERS, {"all": {}, "again": {}})
    assert (wages.by_scope["all"].documents, wages.by_scope["all"].sign) == (5, "+")


def test_an_empty_scope_shows_no_change(two_years):
    found = two_years.compare(DRIVERS, {"none": {"as_of": "1990"}, "all": {}})
    assert set(changes(found).values()) == {"same"}
    assert 'The scope "none" holds no documents' in found.warnings[0]


@pytest.mark.parametrize(
    "scopes", [None, {}, {"a": {}}, ["a", "b"], {"a": {}, "b": "2021"}, {"a": {}, "b": {"year": 1}}]
)
def test_bad_scopes_are_refused(two_years, scopes):
    with pytest.raises(CorrelatorError, match="scope"):
        two_years.compare(DRIVERS, scopes)


def test_the_test_agrees_with_scipys():
    for first, second in product(range(8), range(0, 21, 2)):
        table = [[first, 7 - first], [second, 20 - second]]
        chance = min(fisher_exact(table, side).pvalue for side in ("less", "greater"))
        assert differ(first, 7, second, 20) == (chance <= CHANCE)
