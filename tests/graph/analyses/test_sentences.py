"""How a brief reads: its names, its directions, tables, and Polish."""

import re
import tomllib
from importlib.resources import files

import pandas
import pytest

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
        "Drought (1 document) raises inflation.",
        "Tariffs (1 document) may raise inflation.",
    ]


def test_a_drivers_own_causes_are_named(kb):
    write(kb, "The frost raised coffee prices. Higher coffee prices raised inflation.")
    assert "Behind coffee prices, the same sources name frost." in told(kb.brief("What drives inflation?"))


def test_a_fall_turns_every_effect_around(two_years):
    brief = two_years.brief("What would happen if the frost decreased?")
    assert told(brief) == [
        "A fall in frost lowers coffee prices (1 document).",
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
    assert "Chile: -0.3, of which -0.1 comes by the direct link." in told(
        trade.brief("What if Angola falls?")
    )


def test_a_suppliers_exports_are_the_supplier_but_exports_to_it_are_not(trade):
    found = trade.what_if({"exports from Angola": "-"})
    assert [each.name for each in found] == ["Norway", "Chile"]
    assert "was taken for Angola" in found.warnings[0]
    assert not trade.what_if({"exports to Angola": "-"}).items


def test_a_polish_question_gets_a_polish_brief(kb):
    write(kb, "Susza spowodowała wzrost cen żywności.", "Wzrost cen żywności zwiększa inflację.")
    brief = kb.brief("Co wpływa na ceny żywności?")
    assert told(brief) == ["Dodatni wpływ na „ceny żywności”: susza (1 dokument)."]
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
        if not key.startswith("past_"):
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
