import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator import CorrelatorError
from correlator.extract.naming import defined_acronyms, name_phrase
from correlator.extract.prose import RuleExtractor, extract
from correlator.extract.sentences import split_sentences
from correlator.language.words.senses import with_sense
from correlator.model.documents import Document

ODD_WORDS = """of the in and , ( ) 12 % - ² 's Russia's U.S. cheaper tight policy growth prices fell was not increase weather
    w na i się nie wzrost cen ograniczyć tańszy Rosji ich wysokich działania promujące (art. 5) OZE zginęło „""".split()  # noqa: SIM905


def named(phrase, language="en", sentence="", **more):
    found = name_phrase(phrase, language, sentence, **more)
    return found and (found.object.name, found.direction)


@pytest.mark.parametrize(
    ("phrase", "name", "direction"),
    [
        ("the price of gas", "gas prices", "+"),
        ("a sharp decline in copper exports", "copper exports", "-"),
        ("Weaker demand for skilled labor", "skilled labor demand", "-"),
        ("long summer drought", "drought", "+"),
        ("winter wheat", "winter wheat", "+"),
        ("worse inflation", "inflation", "+"),
        ("cheaper oil", "oil prices", "-"),
        ("tariff increases", "tariffs", "+"),
        ("changes in interest rates", "interest rates", "?"),
        ("inflation expectations", "inflation expectations", "+"),
        ("expectations of inflation", "inflation expectations", "+"),
        ("sanctions on Iran", "sanctions on Iran", "+"),
        ("real wages", "real wages", "+"),
        ("large banks", "large banks", "+"),
        ("Peru's growth", "Peru's growth", "+"),
        ("jobs and wages", "jobs and wages", "+"),
        ("exports have fallen", "exports", "-"),
        ("nurses emigrated", "nurse emigration", "+"),
        ("cut their budgets", "budgets", "-"),
        ("deported", "deportation", "+"),
        ("susceptible", "susceptibility", "+"),
        ("flood-related", "flooding", "+"),
        ("methane emissions54", "methane emissions", "+"),
        ("PM10", "PM10", "+"),
    ],
)
def test_an_english_phrase_keeps_what_names_the_thing(phrase, name, direction):
    assert named(phrase) == (name, direction)


@pytest.mark.parametrize(
    ("phrase", "sentence", "name"),
    [
        ("concerns", "Deep concerns about the harvest raised prices.", "concerns about the harvest"),
        ("Shipments", "Shipments of cement fell with the rains.", "cement shipments"),
        ("restrictions", "New restrictions on fishing, it said, cut incomes.", "fishing restrictions"),
        ("opening", "The opening of the canal has cut freight costs.", "opening of the canal"),
        ("concerns", "Deep concerns about the local and global economy cut hiring.", "concerns"),
        ("sales", "They blamed weak sales on the weather.", "sales"),
        ("funding", "It gave funding of $9 million.", "funding"),
        ("drought", "The drought of the century cut yields.", "drought"),
    ],
)
def test_a_bare_noun_takes_the_words_that_say_of_what(phrase, sentence, name):
    assert named(phrase, sentence=sentence)[0] == name


@pytest.mark.parametrize(
    ("phrase", "sentence", "name", "direction"),
    [
        ("cen gazu", "To skutek wzrostu cen gazu.", "ceny gazu", "+"),
        ("gospodarki", "Susza to problem gospodarki.", "gospodarka", "+"),
        ("ceny", "Susza wpływa na ceny.", "ceny", "+"),
        ("spadkiem produkcji stali", "", "produkcja stali", "-"),
        ("podatkiem akcyzowym", "", "podatek akcyzowy", "+"),
        ("współpracy z Niemcami", "", "współpraca z Niemcami", "+"),
        ("pomocy obywatelom Ukrainy", "", "pomoc obywatelom Ukrainy", "+"),
        ("budowy i eksploatacji tamy", "Koszt budowy i eksploatacji tamy", "budowa tamy", "+"),
        ("morską i lądową energetyką", "", "morska i lądowa energetyka", "+"),
        ("wytycznych", "", "wytyczne", "+"),
        ("wysychaniem", "", "wysychanie", "+"),
        ("ograniczyć import", "", "import", "-"),
    ],
)
def test_a_polish_phrase_is_put_in_the_nominative(phrase, sentence, name, direction):
    assert named(phrase, "pl", sentence) == (name, direction)


@pytest.mark.parametrize(
    ("phrase", "language"),
    [
        *((word, "en") for word in ("these factors", "stance", "the narrowing", "increase", "12%", "", "of")),
        *((word, "pl") for word in ("czynników", "działania", "w", "2024")),
    ],
)
def test_an_empty_phrase_names_nothing(phrase, language):
    assert name_phrase(phrase, language) is None


def test_a_move_counts_once():
    assert named("rain", move="-") == named("lack of rain", move="-") == ("rain", "-")
    assert named("lack of rain", move="?") == ("rain", "?")


@pytest.mark.parametrize(
    ("language", "phrase", "sentence", "name"),
    [
        ("en", "oil", "Cheaper oil dampened drilling.", "oil prices"),
        ("en", "imports", "Cheap imports hurt mills.", "import prices"),
        ("pl", "gaz", "Tańszy gaz pomógł hutom.", "ceny gazu"),
    ],
)
def test_a_cheaper_thing_is_a_lower_price(language, phrase, sentence, name):
    assert named(phrase, language, sentence) == named(phrase, language, sentence, move="-") == (name, "-")


@pytest.mark.parametrize(
    ("language", "vague", "definite"), [("en", "resilience", "obesity"), ("pl", "przepustowości", "otyłości")]
)
def test_a_quality_of_nothing_named_is_generic(language, vague, definite):
    assert [name_phrase(each, language).object.generic for each in (vague, definite)] == [True, False]


@pytest.mark.parametrize("language", ["en", "pl"])
@given(words=st.lists(st.sampled_from(ODD_WORDS), max_size=6), start=st.integers(0, 3))
@settings(max_examples=300, derandomize=True, deadline=None)
def test_any_words_give_a_name_or_nothing(language, words, start):
    found = name_phrase(" ".join(words[start:]), language, " ".join(words))
    assert found is None or (found.object.key.strip() and with_sense(found.object, language).name.strip())


def test_a_list_shares_its_head():
    assert named("steel", sentence="Tariffs raised steel and lumber prices.") == ("steel prices", "+")
    assert named("wages", sentence="Tariffs raised wages and lumber prices.") == ("wages", "+")


@pytest.mark.parametrize("move", ["+", "-"])
@pytest.mark.parametrize(
    ("sentence", "direction"),
    [
        ("Tighter monetary policy slowed hiring.", "+"),
        ("An easing of monetary policy lifted hiring.", "-"),
        ("Less accommodative monetary policy slowed hiring.", "+"),
        ("As monetary policy was eased, hiring rose.", "-"),
    ],
)
def test_a_policy_moves_by_the_words_around_it_whatever_the_model_said(sentence, direction, move):
    assert named("monetary policy", sentence=sentence, move=move) == ("tight monetary policy", direction)


def test_a_policy_of_no_stated_tightness_has_no_sign():
    texts = ["Monetary policy raised inflation.", "Easier monetary policy raised inflation."]
    claims = [found.claims[0] for found in extract(texts, "en", [None, None])]
    assert [(c.source, c.sign) for c in claims] == [("monetary policy", "?"), ("tight monetary policy", "-")]


def test_a_bare_noun_takes_its_speakers_ware_but_no_guessed_sector():
    assert named("demand", sentence="Tire dealers said that snow lifted demand.") == ("tire demand", "+")
    assert name_phrase("demand", "en", "At hotels, snow lifted demand.").object.generic


def test_the_chosen_subject_adds_sectors_and_set_phrases(us_economy):
    assert named("demand", sentence="At hotels, snow lifted demand.") == ("tourism demand", "+")
    assert named("cash for clunkers sales growth") == ("cash for clunkers sales", "+")


def test_an_unknown_subject_is_refused(tmp_path, monkeypatch):
    (tmp_path / "own.toml").write_text('[vocabulary]\nsubject = "../en/nouns"')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "own.toml"))
    with pytest.raises(CorrelatorError, match="There is: us-economy"):
        name_phrase("demand", "en")


def test_only_a_name_keeps_its_capital():
    assert named("Drought", sentence="Drought hurt Kenya.") == ("drought", "+")
    assert name_phrase("Kenya", "en", "Kenya suffered.").object.named
    assert not name_phrase("GDP", "en", "It cut GDP.").object.named


def test_an_acronym_is_spelled_out():
    acronyms = defined_acronyms(split_sentences("They ship liquefied natural gas (LNG).", "en"), "en")
    found = name_phrase("LNG", "en", acronyms=acronyms).object
    assert (found.name, found.aliases) == ("liquefied natural gas", ("LNG",))


@pytest.mark.parametrize(
    ("language", "text", "spans"),
    [
        ("en", "The rising price of gas hurt bakery profits.", ("price of gas", "bakery profits")),
        ("pl", "Susza powoduje wzrost cen żywności.", ("Susza", "cen żywności")),
    ],
)
def test_the_rules_give_spans_that_name_their_own_objects(language, text, spans):
    ((statement,),) = RuleExtractor().statements([Document("a", text=text, language=language)])
    assert (text[slice(*statement.source_span)], text[slice(*statement.target_span)]) == spans
    (by_rules,) = extract([text], language, [None])
    assert [name_phrase(span, language, text).object.key for span in spans] == [
        o.key for o in by_rules.objects
    ]


def test_a_plus_sign_stays_on_its_name():
    assert named("OPEC", sentence="Cuts by OPEC+ lifted prices.", acronyms={"OPEC": "Oil Cartel"}) == (
        "OPEC+",
        "+",
    )
