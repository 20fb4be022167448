import pytest

from correlator import User
from correlator.model.patterns import Condition, Pattern
from correlator.pattern.syntax import print_pattern


def search(kb, key, value, **scope):
    return kb.find_correlations(print_pattern(Pattern((Condition(key, (value,)),))), **scope)


def meant(kb, phrase, **scope):
    return {match.name: match for match in search(kb, "about", phrase, **scope).sources}


def names(kb, conditions):
    found = kb.find_correlations(f"SEARCH objects[{conditions}] -> RELATION[] -> objects[]")
    return [match.name for match in found.sources]


def test_a_name_is_exact_but_for_case_spacing_and_aliases(world):
    assert names(world, 'name="OIL  Prices"') == ["oil prices"]
    assert names(world, 'name="russian federation"') == ["Russia"]
    assert names(world, 'name="oil price"') == []


def test_an_id_stands_for_a_name(world):
    poland = meant(world, "Poland")["Poland"].id
    assert names(world, f'name="{poland}"') == ["Poland"]
    assert world.find_correlations(f"How does Russia affect {poland}?").status == "direct"


def test_the_exact_name_comes_first_and_related_is_not_the_same(world):
    matches = meant(world, "oil prices")
    assert list(matches) == ["oil prices", "crude oil prices"]
    assert matches["oil prices"].match == 1 > matches["crude oil prices"].match
    assert meant(world, "gas prices") == {}


def test_narrower_concepts_match_and_wider_ones_do_not(world):
    assert meant(world, "demand")["cement demand"].reason == "narrower"
    assert meant(world, "fuel prices")["diesel prices"].reason == "narrower"
    assert "ceny energii" not in meant(world, "diesel prices")


def test_a_kind_is_a_bridge_to_the_thing_itself_where_that_exists(linked):
    kb = linked(("drought", "wheat prices"), ("wheat prices", "food prices"))
    assert kb.find_correlations("How does drought affect food prices?").status == "indirect"


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("the price of food", "food prices"),
        ("house prices", "home prices"),
        ("cen energii", "ceny energii"),
        ("rynku pracy", "rynek pracy"),
        ("ceny mieszkań", "home prices"),
        ("energy prices", "ceny energii"),
        ("Niemczech", "Germany"),
        ("Polsce", "Poland"),
    ],
)
def test_word_order_inflection_synonyms_and_translations(world, phrase, name):
    assert next(iter(meant(world, phrase))) == name


def test_the_summary_speaks_of_the_objects_and_not_of_the_words_typed(world):
    assert "od „Russia” do „Poland”" in world.find_correlations("Jak Rosja wpływa na Polskę?").summary


def test_a_group_member_that_moves_the_other_way_is_reversed(world):
    found = world.find_correlations("How do oil prices affect employment?")
    assert {match.name: match.reversed for match in found.targets} == {"hiring": False, "layoffs": True}
    path = found.paths[0]
    assert (path.objects, path.sign, path.effect) == (["oil prices", "drilling", "layoffs"], "-", "+")


def test_an_object_belongs_to_the_end_that_names_it_best(world):
    found = world.find_correlations("How do layoffs affect hiring?")
    assert ([m.name for m in found.sources], [m.name for m in found.targets]) == (["layoffs"], ["hiring"])


@pytest.mark.parametrize(
    ("phrase", "near"),
    [
        ("Sudan", "South Sudan"),
        ("sudan", "South Sudan"),
        ("Niger", "Nigeria"),
        ("Virginia", "West Virginia"),
        ("Atlantis", "Atlantic"),
        ("East Germany", "Germany"),
        ("Prussia", "Russia"),
        ("policy", "police"),
    ],
)
def test_a_named_thing_never_widens_and_near_names_are_suggested(world, phrase, near):
    found = search(world, "about", phrase)
    assert found.status == "unknown"
    assert near in [match.name for match in found.gap.suggestions]


@pytest.mark.parametrize(
    ("phrase", "name", "reason"),
    [
        ("Rusia", "Russia", "spelling"),
        ("tarifs", "tariffs", "spelling"),
        ("Polish food prices", "food prices", "broader"),
        ("Polish energy prices", "ceny energii", "broader"),
        ("diesel", "diesel prices", "aspect"),
    ],
)
def test_a_guess_is_marked_and_warned_of(world, phrase, name, reason):
    found = search(world, "about", phrase)
    assert (found.sources[0].name, found.sources[0].reason) == (name, reason)
    assert found.sources[0].match < 1
    assert any(phrase in warning and name in warning for warning in found.warnings)


def test_types_features_and_attributes(world):
    assert names(world, "type=autonomous_system") == ["Germany", "Nigeria", "Poland", "Russia"]
    assert names(world, "typ=kraj, region=europe") == ["Germany", "Poland", "Russia"]
    assert names(world, "type=country, cecha=stabilność") == ["Poland"]
    assert names(world, "typ=energetyka") == ["oil prices"]
    assert names(world, 'name="Russia"/"Nigeria", region=Africa') == ["Nigeria"]


def test_an_unknown_value_is_answered_with_the_values_in_scope(world):
    found = search(world, "region", "asia")
    assert found.status == "unknown"
    assert any("europe, africa" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    "name", ["a`b", 'say "x"', "it's", "back\\slash", "100%s", "$x", "a]b", "a/b", "{x}"]
)
def test_any_character_in_a_name_or_key_stays_text(linked, name):
    kb = linked((name, "steel"))
    assert [match.name for match in search(kb, "name", name).sources] == [name]
    assert kb.find_correlations(f"How does {name} affect steel?").status == "direct"
    assert search(kb, name, name).status == "unknown"


def test_a_phrase_is_grounded_anew_after_a_write(linked):
    assert list(meant(linked(("oil prices", "steel")), "oil prices")) == ["oil prices"]
    kb = linked(("crude oil prices", "steel"), name="more.csv")
    assert list(meant(kb, "oil prices")) == ["oil prices", "crude oil prices"]
    kb.remove("more.csv")
    assert list(meant(kb, "oil prices")) == ["oil prices"]


def test_a_hidden_document_leaks_through_no_match_or_suggestion(linked):
    linked(("oil prices", "steel"))
    kb = linked(("secret oil prices", "Project Falcon"), name="secret.csv", access=["board"])
    assert "secret oil prices" in meant(kb, "oil prices")
    assert list(meant(kb, "oil prices", user=User("guest"))) == ["oil prices"]
    for phrase in ("Project Falcon", "Project Flacon", "Falcon"):
        found = search(kb, "about", phrase, user=User("guest"))
        assert (found.sources, found.gap.suggestions) == ([], [])


def test_falling_prices_that_led_to_layoffs_move_together_with_employment(kb):
    kb.ingest(text="Falling oil prices led to layoffs.", language="en")
    found = kb.find_correlations("How do oil prices affect employment?")
    assert (found.status, found.paths[0].effect) == ("direct", "+")
    assert "move together" in found.summary
