"""The places of claims, from hand-made claims, so that no extractor's reading is involved."""

import pytest

from correlator.extract.chunks import split_chunks
from correlator.extract.places.documents import with_places
from correlator.model.claims import Claim, SteeringObject
from correlator.model.documents import Document


def placed(sentence, source, target, before="", name="note.txt", **fields):
    text = before + sentence
    objects = [SteeringObject(each, each, named=each.istitle()) for each in (source, target)]
    claim = Claim(source, target, quote=sentence, start=len(before))
    document = Document(
        name, text=text, objects=objects, claims=[claim], chunks=split_chunks(text, ()), **fields
    )
    return with_places(document)


def ends(*given, **fields):
    [claim] = placed(*given, **fields).claims
    return claim.source_place, claim.target_place


@pytest.mark.parametrize(
    ("sentence", "source", "target", "expected"),
    [
        ("Drought raised food prices.", "drought", "food prices", ("UG", "UG")),
        ("Fighting in South Sudan raised food prices.", "fighting", "food prices", ("SS", "UG")),
        ("Drought raised food prices in Kenya and Somalia.", "drought", "food prices", ("KE SO", "KE SO")),
        ("In Kenya, drought raised food prices.", "drought", "food prices", ("KE", "KE")),
        ("China's slowing economy cut exports.", "economy", "exports", ("CN", "UG")),
        ("Drought cut exports to China.", "drought", "exports", ("UG", "UG")),
        ("Falling oil prices hurt the economy.", "oil prices", "economy", ("world", "UG")),
        ("Weak global demand hurt the economy.", "demand", "economy", ("world", "UG")),
        ("Moscow cut wheat supplies.", "Moscow", "wheat supplies", ("RU", "UG")),
        ("Gazprom cut gas supplies.", "Gazprom", "gas supplies", (None, "UG")),
        ("Parliament raised taxes.", "Parliament", "taxes", ("UG", "UG")),
        ("The world's worst drought cut harvests.", "drought", "harvests", ("UG", "UG")),
        ("War in neighbouring countries cut trade.", "war", "trade", ("CD KE RW SS TZ", "UG")),
    ],
)
def test_an_end_is_where_its_phrase_says_or_else_its_document(sentence, source, target, expected):
    assert ends(sentence, source, target, title="Uganda") == expected


@pytest.mark.parametrize(
    ("sentence", "source", "target", "expected"),
    [
        ("Drought raised food prices.", "drought", "food prices", (None, None)),
        ("Drought in Niger raised food prices.", "drought", "food prices", ("NE", "NE")),
        ("The war in Ukraine raised food prices.", "war", "food prices", ("UA", None)),
        ("Russia cut gas supplies.", "Russia", "gas supplies", ("RU", None)),
        ("Zimbabwe saw land reform cut harvests.", "land reform", "harvests", ("ZW", "ZW")),
    ],
)
def test_a_text_on_no_one_place_has_only_its_sentences_to_go_by(sentence, source, target, expected):
    assert ends(sentence, source, target) == expected


@pytest.mark.parametrize(
    ("sentence", "source", "target", "expected"),
    [
        ("Susza w Niemczech podniosła ceny zbóż.", "susza", "ceny zbóż", ("DE", "PL")),
        ("Brak rosyjskiego gazu obniżył produkcję.", "gaz", "produkcja", ("RU", "PL")),
        ("Sankcje osłabiły gospodarkę Białorusi.", "sankcje", "gospodarka", ("BY", "BY")),
        ("Ceny ropy podniosły inflację.", "ceny ropy", "inflacja", ("world", "PL")),
    ],
)
def test_polish_names_are_read_in_their_cases(sentence, source, target, expected):
    assert ends(sentence, source, target, "Warszawa, 3 maja\n\n", language="pl") == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"name": "2024-05-south-sudan_floods.md"}, "SS"),
        ({"title": "Syrian refugees in Egypt"}, "EG"),
        ({"title": "Kenya", "metadata": {"Country": "Chad"}}, "TD"),
        ({"metadata": {"region": "the Sahel"}}, "sahel"),
        ({"metadata": {"region": "sales", "place": 7}}, None),
        ({"before": "Peru's mines grew. Growth in Peru was quick. Lima kept rates low.\n\n"}, "PE"),
        ({"before": "Sales rose in Ohio. Exports to China and trade with China fell.\n\n"}, "US"),
        ({"before": "Mines grew in Peru. Farms grew in Chad. Ports grew in Iran.\n\n"}, None),
        ({"before": "# Outlook\n\n## Mali\n\nIt rained.\n\n## Niger\n\n### Markets\n\n"}, "NE"),
        ({"before": "# Outlook\n\n## Mali\n\nIt rained.\n\n## Markets\n\n"}, None),
        ({"title": "Kenya", "before": "# Kenya\n\n## The crisis in East Africa\n\n"}, "KE"),
        ({"title": "Kenya", "before": "In Chad, the rains failed. "}, "TD"),
        ({"title": "Kenya", "before": "In Chad, the rains failed.\n\n"}, "KE"),
        ({"before": "Sales rose in Georgia, Alabama and Florida.\n\n"}, "US"),
    ],
)
def test_a_sentence_is_set_by_its_paragraph_section_or_document(fields, expected):
    assert ends("Drought raised food prices.", "drought", "food prices", **fields) == (expected, expected)


def test_a_claim_is_about_both_its_ends_and_their_other_sides_and_so_is_its_passage():
    document = placed("Fighting in Sudan cut exports to Egypt.", "fighting", "exports", title="Chad")
    assert document.claims[0].place == document.chunks[0].place == "EG SD TD"


def test_a_row_is_where_its_names_attributes_or_context_say():
    objects = [
        SteeringObject("army", "Military (Russia)"),
        SteeringObject("firm", "Acme", attributes={"country": "de"}),
        SteeringObject("person", "Michael Jordan", named=True),
        SteeringObject("rain", "rain"),
    ]
    claims = [
        Claim("army", "firm"),
        Claim("rain", "person", context="Niger"),
        Claim("person", "rain", context="retail"),
    ]
    table = with_places(Document("links.csv", "table", objects=objects, claims=claims))
    assert [(each.place, each.source_place, each.target_place, each.forecast) for each in table.claims] == [
        ("DE RU", "RU", "DE", False),
        ("NE", "NE", None, False),
        (None, None, None, False),
    ]
