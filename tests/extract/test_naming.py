import pytest

from correlator.extract.naming import defined_acronyms, name_phrase
from correlator.extract.prose import RuleExtractor, extract
from correlator.extract.sentences import split_sentences
from correlator.model.documents import Document


def named(phrase, language="en", sentence="", **more):
    found = name_phrase(phrase, language, sentence, **more)
    return found and (found.object.name, found.direction)


@pytest.mark.parametrize(
    ("phrase", "name", "direction"),
    [
        ("the price of gas", "gas prices", "+"),
        ("a sharp decline in copper exports", "copper exports", "-"),
        ("Weaker demand for skilled labor", "skilled labor demand", "-"),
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
    ],
)
def test_an_english_phrase_keeps_what_names_the_thing(phrase, name, direction):
    assert named(phrase) == (name, direction)


@pytest.mark.parametrize(
    ("phrase", "sentence", "name", "direction"),
    [
        ("cen gazu", "To skutek wzrostu cen gazu.", "ceny gazu", "+"),
        ("gospodarki", "Susza to problem gospodarki.", "gospodarka", "+"),
        ("ceny", "Susza wpływa na ceny.", "ceny", "+"),
        ("spadkiem produkcji stali", "", "produkcja stali", "-"),
        ("podatkiem akcyzowym", "", "podatek akcyzowy", "+"),
        ("współpracy z Niemcami", "", "współpraca z Niemcami", "+"),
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


def test_a_list_shares_its_head():
    assert named("steel", sentence="Tariffs raised steel and lumber prices.") == ("steel prices", "+")
    assert named("wages", sentence="Tariffs raised wages and lumber prices.") == ("wages", "+")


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
