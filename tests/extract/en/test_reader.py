import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator.extract.prose import extract


def read(text, date=None):
    return extract([text], "en", [date])[0]


def links(text):
    found = read(text)
    names = {thing.key: thing.name for thing in found.objects}
    return [f"{names[claim.source]} {claim.sign} {names[claim.target]}" for claim in found.claims]


def objects(text):
    return {thing.name: thing for thing in read(text).objects}


SIGNS = {
    "Sanctions worsened inflation.": ["sanctions + inflation"],
    "Sanctions worsened stability.": ["sanctions - stability"],
    "Aid eased poverty.": ["aid - poverty"],
    "Falling oil prices led to layoffs.": ["oil prices - layoffs"],
    "A lack of rain lowered reservoir levels.": ["rain + reservoir levels"],
    "Oil prices affect inflation.": ["oil prices ? inflation"],
    "Lifting sanctions boosted oil exports.": ["sanctions - oil exports"],
    "Firms were reluctant to invest due to uncertainty.": ["uncertainty - investment"],
    "It was difficult to raise rents because of competition.": ["competition - rents"],
    "Given high unemployment, wage pressures are contained.": ["unemployment - wages"],
    "The storm caused lower spending and tourism.": ["storm - spending", "storm - tourism"],
    "Hiring was hampered by labor availability.": ["labor availability + hiring"],
    "Tight labor markets pushed up wages.": ["tight labor market + wages"],
    "Tighter credit standards reduced lending.": ["credit standards - lending"],
    "Tourism fell, hurt by poor weather conditions.": ["bad weather - tourism"],
    "Supply disruptions contributed to lower oil inventories.": ["supply disruptions - oil inventories"],
    "Sales rose only modestly due to limited inventory.": ["inventories + sales"],
    "Sales rose only modestly because inventory was scarce.": ["inventories + sales"],
    "Prices fell only slightly because of strong demand.": ["demand + prices"],
    "Sales rose modestly due to lower prices.": ["prices - sales"],
    "Devaluation boosted exports.": ["devaluation + exports"],
}
CONSTRUCTIONS = {
    "Wage growth feeds inflation.": ["wages + inflation"],
    "Rising rents force families to move.": ["rents + relocation"],
    "Violence forced residents to leave.": ["violence + departures"],
    "The government raised subsidies to boost exports.": ["subsidies + exports"],
    "Rainfall is essential for farming.": ["rain + farming"],
    "Malaria is a disease caused by parasites.": ["parasites + malaria", "parasites + disease"],
    "Floods spread diseases such as cholera.": ["flooding + diseases", "flooding + cholera"],
    "The outage was caused by two storms.": ["storms + outage"],
    "Hundreds of people died from cholera.": ["cholera + deaths"],
    "The damage to one of the bridges in the state caused by floods was severe.": [
        "flooding + bridge damage"
    ],
    "Inflation, unemployment and corruption caused protests.": [
        "inflation + protests",
        "unemployment + protests",
        "corruption + protests",
    ],
    "Tariffs, strikes, and storms raised steel prices.": [
        "tariffs + steel prices",
        "strikes + steel prices",
        "storms + steel prices",
    ],
    "Last year, frost and hail reduced harvests.": ["frost - harvests", "hail - harvests"],
    "Smoking is responsible for lung cancer.": ["smoking + lung cancer"],
    "The impact of inflation on savings was negative.": ["inflation - savings"],
    "The reform reduced hospital waiting times.": ["reform - hospital waiting times"],
    "Debt has contributed to unrest.": ["debt + unrest"],
    "Pollution from factories is rising.": ["factories + pollution"],
    "Unrest is caused by debt.": ["debt + unrest"],
    "Unemployment fell thanks to strong exports.": ["exports - unemployment"],
    "Investment collapsed amid political instability.": ["political instability - investment"],
    "Wages rose because labor was scarce.": ["labor - wages"],
    "Mortgage rates rose, so home sales fell.": ["mortgage rates - home sales"],
    "Economists blame the recession on high interest rates.": ["interest rates + recession"],
    "Exports benefit from a weak currency.": ["currency - exports"],
    "Climate change is a major driver of migration.": ["climate change + migration"],
    "Population growth puts pressure on water supplies.": ["population - water supplies"],
    "Rising tensions sent oil prices higher.": ["tensions + oil prices"],
    "Builders passed the tariffs on to buyers through higher home prices.": ["tariffs + home prices"],
    "Lending softened, largely due to lower crop and cattle prices.": [
        "crop prices + lending",
        "cattle prices + lending",
    ],
    "The war disrupted grain exports, which pushed up bread prices.": [
        "war - grain exports",
        "grain exports - bread prices",
    ],
    "Frost damaged the orange harvest, raising juice prices.": [
        "frost - orange harvest",
        "orange harvest - juice prices",
    ],
    "Drought raises food prices and food prices cause unrest.": [
        "drought + food prices",
        "food prices + unrest",
    ],
}
MISPARSED = {
    "Poverty fuels crime, and crime deters investment.": ["poverty + crime", "crime - investment"],
    "Drought cuts yields, and low yields fuel inflation.": ["drought - yields", "yields - inflation"],
    "Tax cuts fuel inflation.": ["taxes - inflation"],
    "Price increases hurt home sales.": ["prices - home sales"],
    "Higher interest rates slow home construction.": ["interest rates - home construction"],
    "Subsidies lower energy prices.": ["subsidies - energy prices"],
    "Post-holiday discounting boosted toy sales.": ["discounting + toy sales"],
}
SOUP = [word for text in SIGNS | CONSTRUCTIONS for word in text.split()] + [
    ",",
    "'s",
    "(",
    "-",
    "this",
    "as",
    "%",
]


@pytest.mark.parametrize(("text", "expected"), (SIGNS | CONSTRUCTIONS | MISPARSED).items())
def test_links_are_read_with_their_signs(text, expected):
    assert links(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Unrest spread to ports.",
        "Firms raised prices.",
        "Farmers feed cattle with corn.",
        "Cattle feed prices rose.",
        "Did tariffs raise prices?",
        "Contacts said that several factors caused some problems.",
        "Sales rose after falling in May.",
        "Prices also were generally increasing year-over-year.",
        "Hello.",
        "...",
        "",
    ],
)
def test_no_link_is_read_where_none_is_stated(text):
    assert links(text) == []


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Tariffs reduced imports.", "asserted"),
        ("Tariffs may reduce imports.", "hedged"),
        ("Tariffs are expected to reduce imports.", "hedged"),
        ("Tariffs did not reduce imports.", "denied"),
        ("Tariffs failed to reduce imports.", "denied"),
        ("Tariffs had no effect on employment.", "denied"),
        ("There is no evidence that vaccines cause autism.", "denied"),
        ("The measures aim to lower energy prices.", "intended"),
        ("The government raised taxes in order to reduce the deficit.", "intended"),
        ("The government raised subsidies to boost exports.", "intended"),
    ],
)
def test_stance(text, stance):
    assert [claim.stance for claim in read(text).claims] == [stance]


@pytest.mark.parametrize(
    ("text", "link", "family"),
    [
        ("Russia supplies gas to Germany.", "Russia + Germany", "supply"),
        ("Germany imports gas from Norway.", "Norway + Germany", "supply"),
        ("Poland depends on Russia for oil.", "Russia + Poland", "supply"),
        ("China is Pakistan's largest supplier of arms.", "China + Pakistan", "supply"),
        ("The U.S. imposed sanctions on South Sudan.", "United States - South Sudan", "control"),
        ("Gazprom controls Moldovagaz.", "Gazprom ? Moldovagaz", "control"),
    ],
)
def test_named_actors_supply_and_control(text, link, family):
    found = read(text)
    assert links(text) == [link]
    assert found.claims[0].family == family
    assert all(thing.named for thing in found.objects)


def test_one_object_across_inflection_and_word_order():
    found = read("Higher gas prices fueled inflation. The price of gas caused protests.")
    assert [claim.source for claim in found.claims] == ["gas price", "gas price"]
    assert found.objects[0].name == "gas prices"


def test_an_acronym_resolves_to_its_long_form():
    found = objects("The European Central Bank (ECB) met. The ECB reduced inflation.")
    assert found["European Central Bank"].aliases == ("ECB",)


def test_what_belongs_to_different_countries_stays_apart():
    assert links("Sanctions hurt Iran's economy. Tariffs hurt Mexico's economy.") == [
        "sanctions - Iran's economy",
        "tariffs - Mexico's economy",
    ]


def test_a_bare_noun_is_qualified_by_its_sentence_but_by_no_guessed_sector():
    assert links("Cement makers said cheaper oil dampened demand.") == ["oil prices + cement demand"]
    assert links("Retail Trade Warm weather boosted sales in Texas.") == ["warm weather + sales"]


def test_the_chosen_subject_qualifies_a_bare_noun_by_its_sector(us_economy):
    assert links("Price increases hurt home sales.") == ["home prices - home sales"]
    assert links("A surge in demand at grocers led to more hiring.") == ["grocery demand + hiring"]
    found = read("Retail Trade Warm weather boosted sales in Texas.")
    assert (found.claims[0].target, found.claims[0].context) == ("retail sale", "retail, Texas")


def test_a_bare_noun_that_nothing_qualifies_is_generic():
    found = objects("The drought dampened demand.")
    assert (found["drought"].generic, found["demand"].generic) == (False, True)


@pytest.mark.parametrize(
    "second", ["This hurt chemical production.", "As a result, chemical production fell."]
)
def test_a_pointer_quotes_both_sentences(second):
    [claim] = read(f"It was May. Gas prices rose. {second}").claims
    assert (claim.source, claim.sign, claim.quote) == ("gas price", "-", f"Gas prices rose. {second}")


def test_a_pointer_does_not_reach_into_another_paragraph():
    assert links("Gas prices rose.\n\nThis hurt chemical production.") == []


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("In 2008, the financial crisis caused a recession.", dt.date(2008, 1, 1)),
        ("Two years ago, drought raised food prices.", dt.date(2018, 1, 1)),
        ("Drought raised food prices in 2020.", None),
        ("Food prices were higher than last year due to drought.", None),
        ("Drought has raised food prices since 2008.", None),
    ],
)
def test_a_sentence_with_its_own_earlier_time_is_not_news(text, date):
    assert [claim.date for claim in read(text, dt.date(2020, 6, 1)).claims] == [date]


def test_quotes_are_verbatim_whatever_was_mended():
    quote = "The [drought](https://a.b/c) **raised** in-\nflation."
    text = f"# Report\n\nIt was dry. {quote} The end."
    [claim] = read(text).claims
    assert claim.quote == quote == text[claim.start : claim.start + len(quote)]
    assert (claim.source, claim.target) == ("drought", "inflation")


def test_a_million_characters_with_no_line_break_are_read():
    text = "The weather was ordinary that week. " * 31_000 + "Drought raised food prices."
    assert links(text) == ["drought + food prices"]


def test_a_text_reads_the_same_alone_and_among_others():
    texts = ["Gas prices rose.", "This hurt exports. Rain helped crops.", "Debt caused unrest."]
    assert extract(texts, "en", [None] * 3) == [read(text) for text in texts]


def test_a_language_with_no_rules_gives_nothing():
    assert extract(["Drought raised food prices."], "de", [None])[0].claims == ()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(SOUP), max_size=25).map(" ".join))
def test_any_string_of_cue_words_gives_verbatim_quotes_and_known_objects(text):
    found = read(text)
    for claim in found.claims:
        assert text[claim.start :].startswith(claim.quote)
        assert {claim.source, claim.target} <= {thing.key for thing in found.objects}


def test_a_deep_nest_of_phrases_is_read_from_its_start():
    assert links("Drought raised food prices" + " of a rise" * 90 + ".") == ["drought + food prices"]
