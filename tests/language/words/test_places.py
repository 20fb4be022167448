import pytest

from correlator.language.words.gazetteer import gazetteer
from correlator.language.words.place_mentions import places_in
from correlator.language.words.places import (
    APART,
    OPEN,
    SAME,
    agreement,
    codes_named,
    place_scope,
    scope_names,
)
from correlator.model.errors import CorrelatorError


@pytest.mark.parametrize(
    ("language", "text", "codes"),
    [
        ("en", "Sudan, South Sudan and the South Sudanese", "SD SS SS"),
        ("en", "Niger, Nigeria, Nigerien, Nigerians, the Niger Delta", "NE NG NE NG NG"),
        ("en", "Guinea, Guinea-Bissau, Equatorial Guinea, Papua New Guinea", "GN GW GQ PG"),
        ("en", "Moscow warned Kyiv, Beijing and Brussels.", "RU UA CN EU"),
        ("en", "The U.S. told us that US and UK firms left.", "US US GB"),
        ("en", "Mexico, New Mexico and the Gulf of Mexico", "MX US-NewMexico"),
        ("en", "Latin American and South African banks", "latin-america ZA"),
        ("en", "The Paris Agreement, the World Bank, turkey and polish", ""),
        ("en", "NEW CAR SALES and refugees from CAR", "CF"),
        ("en", "Cote d'Ivoire and Côte d’Ivoire", "CI CI"),
        ("pl", "w Nigrze, w Nigerii, w Sudanie i w Sudanie Południowym", "NE NG SD SS"),
        ("pl", "na Węgrzech, we Włoszech, z Chin, w Stanach Zjednoczonych", "HU IT CN US"),
        ("pl", "ukraińskiego zboża, unijnych ceł, w Moskwie i Kijowie", "UA EU RU UA"),
        ("pl", "na Bliskim Wschodzie i w Wielkiej Brytanii", "middle-east GB"),
        ("pl", "o gazie, czadzie i daniach", ""),
    ],
)
def test_the_longest_name_is_found_in_any_of_its_forms(language, text, codes):
    assert [each.code for each in places_in(text, language)] == codes.split()


def test_a_question_may_be_typed_without_capitals():
    question = "what do turkey prices tell us about inflation in turkey, the us and south sudan?"
    found = places_in(question, any_case=True)
    assert [question[each.start : each.end] for each in found] == ["turkey", "us", "south sudan"]
    assert found[0].start > question.index("inflation")


def test_every_shown_name_gives_its_place_back():
    assert [place.name for code, place in gazetteer().items() if codes_named(place.name) != [code]] == []


def test_every_group_is_made_of_known_countries():
    countries = {code for code, place in gazetteer().items() if place.kind == "country"}
    assert all(place.countries and place.countries <= countries for place in gazetteer().values())


def test_a_scope_holds_its_parts_and_never_its_wholes():
    assert {"PL", "EU", "EZ", "baltics", "PL-Silesia"} <= set(place_scope("Europe"))
    assert place_scope("niger") == ("NE",) and place_scope("Texas") == ("US-Texas",)
    assert scope_names(place_scope("Mali, the Sahel and Rosja")) == ["Russia", "Sahel"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("Nigeira", "Did you mean 'Nigeria'"),
        ("Mali'; DROP TABLE claims", "There is no place"),
        ("x" * 100_000, "There is no place"),
        ([], "must be a name"),
        (" ", "must be a name"),
        (7, "must be a name"),
        (["Mali", None], "must be a name"),
    ],
    ids=range(7),
)
def test_what_is_no_place_is_refused(given, message):
    with pytest.raises(CorrelatorError, match=message):
        place_scope(given)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("SD", "SS", APART),
        ("sahel", "EU", APART),
        ("sahel", "ML", OPEN),
        ("world", "world", OPEN),
        (None, None, OPEN),
        ("US-Texas", "US-Ohio", OPEN),
        ("US-Texas", "US", SAME),
        ("RU UA", "UA", SAME),
    ],
)
def test_two_places_agree_as_far_as_they_overlap(first, second, expected):
    assert agreement(first, second) == agreement(second, first) == expected
