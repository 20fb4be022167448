"""How a brief reads: its names, its directions, tables, and Polish."""

import re
import tomllib
from importlib.resources import files

import pandas
import pytest

from correlator import User
from correlator.graph.analyses.phrases import Phrases
from correlator.language.words.languages import LANGUAGES
from correlator.render import formats


def write(kb, *texts):
    for at, text in enumerate(texts, 1):
        kb.ingest(text=text, name=f"note {at}", date=f"2024-{at:02}-01", extractor="rules")


def told(brief):
    return [said.text for section in brief.sections for said in section.statements]


def test_a_pair_of_prices_counts_for_each(kb):
    write(kb, "Higher energy prices raised inflation.", "Higher food and energy prices raised inflation.")
    found = kb.compare("What drives inflation?", {"a": {}, "b": {}})
    assert {each.name: each.by_scope["a"].documents for each in found} == {
        "energy prices": 2,
        "food prices": 1,
    }


def test_a_hedge_does_not_dispute_what_is_asserted(kb):
    write(
        kb,
        "The drought raised inflation.",
        "The drought may reduce inflation.",
        "Tariffs may raise inflation.",
    )
    brief = kb.brief("What drives inflation?")
    assert brief.disagreements == []
    assert sorted(told(brief)) == [
        "Drought raises inflation.",
        "Tariffs may raise inflation.",
    ]


def test_a_drivers_own_causes_are_named(kb):
    write(kb, "The frost raised coffee prices. Higher coffee prices raised inflation.")
    assert "Behind coffee prices, the same sources name frost." in told(kb.brief("What drives inflation?"))


def test_a_fall_turns_every_effect_around(two_years):
    brief = two_years.brief("What would happen if the frost decreased?")
    assert told(brief) == [
        "A fall in frost lowers coffee prices.",
        "A fall in coffee prices leads to a fall in inflation.",
    ]


@pytest.fixture
def trade(kb):
    rows = [("Angola", "Chile", 0.1), ("Norway", "Chile", 0.4), ("Angola", "Norway", 0.5)]
    table = pandas.DataFrame(rows, columns=["source", "target", "strength"]).assign(relation="supply")
    kb.ingest(table, name="trade")
    return kb


def test_a_table_is_told_by_its_relations_and_strengths(trade):
    assert told(trade.brief("What drives Chile?")) == [
        "Norway supplies Chile (strength 0.4).",
        "Angola supplies Chile (strength 0.1).",
    ]
    assert (
        told(trade.brief("How does Angola affect Chile?"))[1]
        == "Through Norway: 0.5 and then 0.4, which makes 0.2."
    )
    assert told(trade.brief("What if Angola falls?")) == [
        "Norway: 50%, all from Angola.",
        "Chile: 30% (10% from Angola and 20% through others).",
    ]


@pytest.mark.parametrize(
    ("names", "relation"), [("Angola Chile Norway", "raises"), ("ore cars steel", "supply")]
)
def test_strengths_that_are_no_shares_of_trade_give_plain_sizes(kb, names, relation):
    first, last, middle = names.split()
    rows = [(first, last, 0.1), (middle, last, 0.4), (first, middle, 0.5)]
    table = pandas.DataFrame(rows, columns=["source", "target", "strength"])
    kb.ingest(table.assign(relation=relation), name="table")
    assert f"{last.title()}: -0.3, of which -0.1 comes by the direct link." in told(
        kb.brief(f"What if {first} falls?")
    )


@pytest.mark.parametrize(
    "question",
    [
        "What would happen if exports from Angola and Norway fell?",
        "What if Angola and Norway cut their oil exports?",
        "Co się stanie, jeśli spadnie eksport z Angoli i Norwegii?",
    ],
)
def test_several_suppliers_are_pushed_one_way(trade, question):
    found = trade.what_if(question)
    assert [(push.matches[0].name, push.direction) for push in found.changes] == [
        ("Angola", "-"),
        ("Norway", "-"),
    ]
    assert trade.brief(question).warnings == []


def test_an_indirect_share_is_told_by_the_route_that_carries_most(trade):
    rows = [("Chile", "Cuba", 0.9), ("Norway", "Cuba", 0.1)]
    table = pandas.DataFrame(rows, columns=["source", "target", "strength"])
    trade.ingest(table.assign(relation="supply"), name="more")
    assert "Cuba: 32%, chiefly through Chile." in told(trade.brief("What if exports from Angola fell?"))


def test_tables_of_trade_say_what_to_ask_in_place_of_a_price(trade):
    brief = trade.brief("What would happen if oil prices rose?")
    assert "cannot answer" in brief.answer[0].text
    [instead] = re.findall(r'"(What would[^"]+)"', brief.answer[-1].text)
    assert (
        trade.brief(instead)
        .answer[0]
        .text.startswith("The most exposed to a fall in supplies from Angola and Norway is Chile")
    )


def test_a_lists_verb_moves_all_its_things(kb):
    write(kb, "Tariffs raised inflation.", "Higher wages raised inflation.")
    assert {push.direction for push in kb.what_if("What if tariffs, wages and rents fell?").changes} == {"-"}
    assert [push.direction for push in kb.what_if("What if tariffs rise and wages fall?").changes] == [
        "+",
        "-",
    ]


def test_a_garbled_quote_loses_to_a_clean_one(kb):
    write(
        kb, "The drought raised inflation, the office said.", "The drought raised inflation, Figure 2 Centre."
    )
    assert "office" in kb.brief("What drives inflation?").citations[0].quote


def test_a_polish_briefs_warnings_are_polish(kb):
    write(kb, "Susza spowodowała wzrost cen żywności.")
    warnings = kb.brief("Co ostatnio wpływało na ceny żywności?").warnings
    warnings += kb.brief("Co wpływało na ceny żywności w 2024 w porównaniu z 2020?").warnings
    assert len(warnings) > 1
    assert not any(re.search(r"\b(?:the|was)\b", each) for each in warnings)


def test_a_region_lists_its_countries_and_one_without_an_answer_points_elsewhere(kb):
    said = [("Kenya", "the drought"), ("Uganda", "the drought"), ("Uganda", "violence"), ("Peru", "poverty")]
    write(
        kb,
        *(f"In {country}, {cause} worsened hunger." for country, cause in said),
        "In Mali, rain raised yields.",
    )
    assert told(kb.brief("What drives hunger in East Africa?"))[-2:] == [
        "Uganda: drought and violence.",
        "Kenya: drought.",
    ]
    assert (
        "above all for Uganda (2 documents)" in kb.brief("What drives hunger in the Sahel?").answer[-1].text
    )
    assert "Uganda" not in str(kb.brief("What drives hunger?", place="the Sahel").to_dict())


def test_a_suppliers_exports_are_the_supplier_but_exports_to_it_are_not(trade):
    found = trade.what_if({"exports from Angola": "-"})
    assert [each.name for each in found] == ["Norway", "Chile"]
    assert "was taken for Angola" in found.warnings[0]
    assert not trade.what_if({"exports to Angola": "-"}).items


def test_a_polish_question_gets_a_polish_brief(kb):
    write(kb, "Susza spowodowała wzrost cen żywności.", "Wzrost cen żywności zwiększa inflację.")
    brief = kb.brief("Co wpływa na ceny żywności?")
    assert told(brief) == ["Czynnik, który zwiększa „ceny żywności”: susza."]
    page = formats.write(brief, "html")
    assert '<html lang="pl">' in page
    assert not re.search(
        r"\b(the|Sources|documents?|together|about)\b",
        re.sub("<title>.*?</title>|<.*?>", " ", page).replace("about=", ""),
    )
    assert kb.find_correlations("Co się stanie, jeśli ceny żywności wzrosną?").summary.startswith(
        "Według źródeł"
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_sentence_with_the_same_blanks(language):
    english, own = Phrases().table("sentences"), Phrases(language).table("sentences")
    for key, sentence in english.items():
        if not key.startswith(("past_", "body_")):
            assert set(re.findall("{.*?}", own[key])) == set(re.findall("{.*?}", sentence)), key


def test_each_theme_has_a_polish_name():
    themes = tomllib.loads(files("correlator.language.words").joinpath("themes.toml").read_text("utf-8"))
    titles = tomllib.loads(
        files("correlator.language.words").joinpath("theme_titles.toml").read_text("utf-8")
    )
    assert set(titles["pl"]) == set(themes["themes"])


def test_a_part_of_the_name_counts_only_where_its_sentence_has_the_rest(kb):
    write(kb, "The drought worsened food insecurity. Food is scarce, and armed gangs have increased insecurity.",
          "Markets for food are shut. Kidnappings have increased insecurity.")  # fmt: skip
    assert "kidnap" not in " ".join(told(kb.brief("What drives food insecurity?"))).lower()


def test_a_polish_comparison_has_uninflected_labels_and_polish_places(kb):
    write(
        kb, "W Niemczech susza spowodowała wzrost cen żywności.", "W Niemczech wojna podniosła ceny żywności."
    )
    brief = kb.brief("Co wpływało na ceny żywności w styczniu 2024 w porównaniu z lutym 2024?")
    assert list(brief.comparison.documents) == ["2024-01", "2024-02"]
    assert "miejsce: Niemcy" in formats.write(brief, "markdown")


def test_a_lack_is_told_as_its_quote_tells_it(kb):
    write(kb, "Lower wages worsened poverty.", "Remittances reduced poverty.")
    assert sorted(told(kb.brief("What drives poverty?"))) == [
        "Reduced wages raise poverty.",
        "Remittances lower poverty.",
    ]


def test_a_period_of_falling_prices_is_not_told_as_one_of_rising_prices(kb):
    for year, text in (
        (2021, "Higher oil prices raised inflation."),
        (2023, "Lower oil prices reduced inflation."),
    ):
        kb.ingest(text=text, name=str(year), date=f"{year}-05-01", extractor="rules")
    assert told(kb.brief("What drove inflation in 2021 compared with 2023?")) == [
        "In 2021, higher oil prices raised inflation.",
        "In 2023, reduced oil prices lowered inflation.",
    ]


def test_a_sector_is_harmed_and_not_lowered(kb):
    write(kb, "The drought hurt the steel industry.")
    assert told(kb.brief("What happens when the drought increases?")) == [
        "A rise in drought weighs on the steel industry."
    ]


def test_a_lone_opposite_sign_is_set_apart_from_a_dispute(kb):
    write(
        kb,
        *(f"The drought raised inflation in week {week}." for week in range(3)),
        "The drought reduced inflation.",
    )
    [said] = kb.brief("What drives inflation?").disagreements
    assert said.text.startswith("For drought, a stray quote was read with the opposite sign.")


def test_a_kind_counts_under_its_better_told_thing(kb):
    write(
        kb,
        "Oil prices increased drilling.",
        "Oil prices boosted drilling.",
        "Oil prices boosted offshore drilling.",
    )
    found = kb.compare("What do oil prices affect?", {"a": {}, "b": {}})
    assert {each.name: each.by_scope["a"].documents for each in found} == {"drilling": 3}


def test_a_regions_brief_says_which_countries_it_can_speak_for(kb):
    write(
        kb,
        "In Mali, the drought worsened food insecurity.",
        "In Niger, poverty increased malnutrition.",
        "Food insecurity is widespread in Chad.",
        "Food insecurity is widespread in Peru.",
    )
    brief = kb.brief("What drives food insecurity?", place="the Sahel")
    assert [each.text for each in brief.answer[-3:]] == [
        "The evidence is about Mali.",
        "The sources tell more of closely related things:",
        "In Niger, poverty raises malnutrition.",
    ]
    missing = [each.text for each in brief.missing]
    assert "The sources speak of Niger, but no answer was read for it." in missing
    assert any(text.endswith("about Burkina Faso, Chad, Gambia, Mauritania and Senegal.") for text in missing)
    related, unread = (each.statements for each in brief.sections[-2:])
    assert [each.text for each in related] == ["In Niger, poverty raises malnutrition."]
    assert [brief.citations[each.citations[0] - 1].quote for each in unread] == [
        "Food insecurity is widespread in Chad."
    ]


def test_further_reading_keeps_to_the_scope(kb):
    write(kb, "The drought worsened hunger.")
    kb.ingest(text="Hunger is worst in the camps.", name="closed", access=["board"], extractor="rules")
    assert "camps" in str(kb.brief("What drives hunger?").to_dict())
    assert "camps" not in str(kb.brief("What drives hunger?", user=User("ann")).to_dict())


def test_a_brief_on_what_is_being_done_is_about_the_measures(two_years):
    brief = two_years.brief("What is being done about inflation?")
    assert brief.heading == "Measures"
    assert re.fullmatch(r"Subsid\w+ (is|are) meant to lower inflation\.", told(brief)[0])


def test_a_suppliers_exports_are_pushed_in_texts_too_and_the_largest_sizes_are_kept(trade):
    write(trade, "Exports from Angola raised port traffic.")
    rows = [("Angola", "Albania", 0.01, "supply"), ("Angola", "Zambia", 0.9, "supply")]
    trade.ingest(pandas.DataFrame(rows, columns=["source", "target", "strength", "relation"]), name="more")
    found = trade.what_if({"exports from Angola": "-"}, top=3)
    assert [each.name for each in found] == ["port traffic", "Zambia", "Norway"]
    assert found.summary.endswith("is felt most by Zambia (-0.9) and Norway (-0.5).")


def test_a_country_is_no_driver_of_its_own_affairs(kb):
    write(kb, "Chile reduced poverty in Chile.", "In Chile, reforms reduced poverty.")
    assert told(kb.brief("What drives poverty?")) == ["Reforms lower poverty.", "See note 1."]


def test_a_regions_short_answer_names_what_one_country_alone_reports(kb):
    said = [("Kenya", "drought"), ("Uganda", "drought"), ("Uganda", "violence"), ("Somalia", "violence")]
    write(
        kb, *(f"In {country}, {cause} worsened hunger." for country, cause in [*said, ("Rwanda", "poverty")])
    )
    answer = [each.text for each in kb.brief("What drives hunger in East Africa?").answer]
    assert "One document each also names poverty." in answer


def test_a_map_says_where_it_names_the_opposite_of_what_was_asked(kb):
    write(kb, "The drought reduced food security.")
    pages = [
        formats.write(kb.brief(f"What drives food {each}?"), "markdown")
        for each in ("insecurity", "security")
    ]
    assert ["the opposite of what was asked" in page for page in pages] == [True, False]
