"""A brief names a rise or a fall only as its quotes tell it, and keeps misreadings out of its answer."""

import pandas
import pytest

from correlator.graph.analyses.moves import move_told
from correlator.graph.analyses.names import is_no_noun
from correlator.graph.analyses.pushes import _checked
from correlator.graph.analyses.retelling import _in_the_words_of
from correlator.pattern.questions.question import End
from correlator.pattern.syntax import parse_pattern


def write(kb, *texts, year=2024):
    for at, text in enumerate(texts, 1):
        kb.ingest(text=text, name=f"note {year} {at}", date=f"{year}-{at:02}-01", extractor="rules")


def told(brief):
    return [said.text for section in brief.sections for said in section.statements]


def answer(brief):
    return [said.text for said in brief.answer]


@pytest.mark.parametrize(
    ("quote", "name", "move"),
    [
        ("Demand weakened further, causing layoffs.", "demand", -1),
        ("Inflation eased as prices of energy and metals declined.", "energy prices", -1),
        ("They fled due to violence and access restrictions.", "violence", 0),
        ("Lower oil and gas prices cut drilling.", "gas prices", -1),
        ("Oil prices rose sharply, and so did fares.", "oil prices", 1),
        ("Damage to crops spread hunger.", "crops", -1),
        ("Wages declined due to tariffs.", "tariffs", 0),
        ("Weak demand and competition held prices down.", "competition", 0),
        ("Wages and the fall in rents moved prices.", "wages", 0),
        ("Gang violence disrupting daily life spread hunger.", "gang violence", 0),
        ("Spadek cen ropy obniżył koszty.", "ceny ropy", -1),
        ("To ogranicza negatywne skutki hazardu dla społeczeństwa.", "hazard", 0),
    ],
)
def test_a_word_of_direction_counts_only_for_its_own_thing(quote, name, move):
    assert move_told(quote, name) == move


@pytest.mark.parametrize("end", [End("the dollar appreciated"), End("the dollar", "appreciated", -1)])
def test_a_verb_of_rising_overrules_the_tagger(end):
    assert _checked(end) == End("the dollar", "appreciated", 1)


def test_an_effect_of_a_fall_is_not_turned_into_one_of_a_rise(kb):
    write(
        kb,
        "Higher oil prices boosted drilling.",
        "Lower oil prices increased layoffs. The layoffs increased poverty.",
    )
    brief = kb.brief("What would happen if oil prices rose?")
    assert answer(brief) == [
        "A rise in oil prices raises drilling.",
        "Some effects are told only of the opposite case: a fall in oil prices raised layoffs.",
    ]
    assert 'about="oil prices"' in brief.scope["Pattern"]


def test_what_holds_a_thing_back_includes_the_fall_of_its_drivers(kb):
    write(
        kb,
        "Lower wages reduced consumer spending.",
        "Falling wages curbed consumer spending.",
        "Higher wages boosted consumer spending.",
        "Lower interest rates boosted consumer spending.",
        "Higher taxes reduced consumer spending.",
    )
    said = told(kb.brief("What held back consumer spending?"))
    assert [each for each in said if not each.startswith("See ")] == [
        "Reduced wages lower consumer spending.",
        "Taxes lower consumer spending.",
    ]


def test_a_fall_is_not_read_into_the_names_after_it(kb):
    write(kb, "Lower wages worsened poverty. The drought worsened poverty.")
    assert "Drought and reduced wages raise poverty." in answer(kb.brief("What drives poverty?"))


def test_actors_are_harmed_and_not_lowered(kb):
    write(kb, "Tariffs hurt manufacturers.")
    assert answer(kb.brief("How do tariffs affect manufacturers?")) == ["Tariffs weigh on manufacturers."]


def test_a_channel_pieced_from_two_documents_is_hedged(kb):
    write(kb, "The frost raised coffee prices.", "Higher coffee prices raised inflation.")
    assert told(kb.brief("How does the frost affect inflation?")) == [
        "Through coffee prices, frost may raise inflation."
    ]


def test_what_works_against_a_driver_is_not_behind_it(kb):
    write(kb, "The subsidy reduced coffee prices. Higher coffee prices raised inflation.")
    assert told(kb.brief("What drives inflation?")) == ["Higher coffee prices raise inflation."]


def test_the_opposite_side_counts_with_a_word_to_spare(kb):
    write(kb, "The drought worsened food insecurity.", "Flooding damaged the food security situation.")
    assert "Flooding" in " ".join(told(kb.brief("What drives food insecurity?"))).title()


def test_a_piece_of_a_clause_is_no_name():
    assert [is_no_noun(name) for name in ("when bidding", "buyers to act", "access to food")] == [
        True,
        True,
        False,
    ]


def test_an_empty_scope_shows_no_shift(two_years):
    scopes = {"1990": {"as_of": "1990-12-31"}, "2021": {"since": "2021-01-01", "as_of": "2021-12-31"}}
    found = two_years.compare("What drives inflation?", scopes)
    assert found.summary.endswith("There are no documents for 1990, so no change can be told.")
    assert "chance" not in found.summary
    assert found.warnings == ['The scope "1990" holds no documents, so no change can be told.']


def test_a_brief_of_no_documents_blames_the_scope_and_not_the_words(two_years):
    [said] = answer(two_years.brief("What drives inflation?", as_of="1990-12-31"))
    assert said.startswith("The scope holds no documents.")


def test_tables_that_lack_the_thing_pushed_say_what_they_have(kb):
    kb.ingest(pandas.DataFrame({"source": ["Angola"], "target": ["Chile"]}), name="trade")
    assert "such things as Angola" in answer(kb.brief("What would happen if oil prices rose?"))[1]


def test_a_channel_is_not_named_for_the_theme_of_its_own_end(kb):
    middles = ("home affordability", "home listings")
    write(
        kb,
        *(
            f"Higher interest rates reduced {each}. Lower {each} weakened the housing market."
            for each in middles
        ),
    )
    said = answer(kb.brief("How do interest rates affect the housing market?"))
    [channels] = [each.partition("passes through")[2] for each in said if "passes through" in each]
    assert "home affordability" in channels and "housing market" not in channels


def test_a_brief_does_not_widen_its_question_to_a_bare_noun(kb):
    kb.ingest(
        text="Ethanol demand raised corn prices. Higher corn prices raised prices, ranchers said of their beef."
    )
    found = kb.find_correlations("Does ethanol demand affect beef prices?")
    assert found.paths[0].objects[-1] == "prices"
    assert _in_the_words_of(found.paths[0], parse_pattern(found.pattern)).target[0].values == ("beef prices",)
