import datetime as dt
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.signed_links import match
from correlator import CorrelatorError
from correlator.extract.extractor import extract_claims
from correlator.extract.learned.reader import LearnedExtractor
from correlator.language.words.detection import detect_language
from correlator.model.documents import Document
from training.examples import HERE, as_label, written

GUARD = list(written(Path(__file__).with_name("sentences.txt")))


def read(text, language="en", date=None):
    return extract_claims(LearnedExtractor(), [Document("", text=text, language=language, date=date)])[0]


def claims(text, language="en"):
    found = read(text, language)
    names = {thing.key: thing.name for thing in found.objects}
    return [each._replace(source=names[each.source], target=names[each.target]) for each in found.claims]


def links(text, language="en"):
    return [
        f"{each.source} {each.sign} {each.target}"
        for each in claims(text, language)
        if each.stance == "asserted"
    ]


def test_it_reads_sentences_that_it_was_not_trained_on():
    trained = {row["text"] for file in HERE.glob("written/*.txt") for row in written(file)}
    assert trained.isdisjoint(row["text"] for row in GUARD)
    proposed, wanted, pairs = 0, 0, []
    for row in GUARD:
        found = [each._asdict() for each in claims(row["text"], detect_language(row["text"]) or "en")]
        labels = [as_label(row["text"], link) for link in row["links"]]
        pairs += [(found[ours], labels[theirs]) for ours, theirs in match(found, labels).items()]
        proposed, wanted = proposed + len(found), wanted + sum(not each["optional"] for each in labels)
    assert len(pairs) / proposed >= 0.85
    assert sum(not labelled["optional"] for _, labelled in pairs) / wanted >= 0.85
    for field in ("sign", "stance"):
        assert sum(found[field] == labelled[field] for found, labelled in pairs) / len(pairs) >= 0.88, field


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Unemployment rose because of the lagged effects of higher interest rates.",
            ["interest rates + unemployment"],
        ),
        ("The delayed impact of the tariffs raised steel prices.", ["tariffs + steel prices"]),
        ("Yields fell because there was no rain.", ["rain + yields"]),
        ("Output fell because there was little demand.", ["demand + output"]),
        ("Sanctions worsened inflation.", ["sanctions + inflation"]),
        ("Sanctions worsened stability.", ["sanctions - stability"]),
        ("Aid eased poverty.", ["aid - poverty"]),
        ("Debt has contributed to unrest.", ["debt + unrest"]),
        ("Unrest is caused by debt.", ["debt + unrest"]),
        ("Unrest spread to ports.", []),
        ("Falling oil prices led to layoffs.", ["oil prices - layoffs"]),
        ("Drought raised wheat prices.", ["drought + wheat prices"]),
        ("Tighter lending standards reduced home sales.", ["lending standards - home sales"]),
        ("The earthquake killed at least 60 people.", ["earthquake + deaths"]),
        ("Cement makers said cheaper oil dampened demand.", ["oil prices + cement demand"]),
    ],
)
def test_signs(text, expected):
    assert links(text) == expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("It is a myth that immigration increases crime.", "en"),
        ("The study refuted the claim that microcredit reduces poverty.", "en"),
        ("We reject the hypothesis that subsidies raise yields.", "en"),
        ("We tested whether tariffs reduce imports.", "en"),
        ("The measures aim to lower energy prices.", "en"),
        ("W pracy zbadano, czy cła ograniczają import.", "pl"),
        ("We saw no sign that the\n\n1 See the annex.\n\ntolls raised bread prices.", "en"),
    ],
)
def test_what_a_text_refutes_asks_or_only_begins_is_not_asserted(text, language):
    assert links(text, language) == []


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Germany imports gas from Norway.", "en", ("Norway", "Germany", "supply", "+")),
        ("Gazprom controls Moldovagaz.", "en", ("Gazprom", "Moldovagaz", "control", "?")),
        ("Canada imposed sanctions on Belarus.", "en", ("Canada", "Belarus", "control", "-")),
        ("Rosja dostarcza gaz do Niemiec.", "pl", ("Rosja", "Niemcy", "supply", "+")),
    ],
)
def test_what_actors_do_to_each_other(text, language, expected):
    assert [(each.source, each.target, each.family, each.sign) for each in claims(text, language)] == [
        expected
    ]


def test_a_link_across_two_sentences_quotes_both():
    text = "It was a hot year. The wheat harvest failed.  As a result, *food prices* soared."
    [claim] = read(text).claims
    assert (
        claim.quote == text[claim.start :] == "The wheat harvest failed.  As a result, *food prices* soared."
    )


def test_a_claim_keeps_its_acronym_context_and_time():
    text = "Ports ship liquefied natural gas (LNG). In 2008, storms hurt tourism in Florida. LNG reduced coal use."
    found = read(text, date=dt.date(2020, 1, 1))
    storms, _ = found.claims
    assert (storms.date.year, "Florida" in storms.context) == (2008, True)
    assert "LNG" in next(each for each in found.objects if each.name == "liquefied natural gas").aliases


def test_each_text_of_a_batch_is_read_in_its_own_language():
    texts = {"en": "Drought raised wheat prices.", "pl": "Susza podniosła ceny pszenicy.", "de": "Es regnet."}
    documents = [Document("", text=text, language=language) for language, text in texts.items()]
    found = extract_claims(LearnedExtractor(), documents)
    assert [[claim.rule for claim in each.claims] for each in found] == [["en learned"], ["pl learned"], []]


def test_a_text_gives_the_same_claims_whatever_is_read_with_it():
    documents = [Document("", text=row["text"], language="en") for row in GUARD[:8]]
    together = extract_claims(LearnedExtractor(), documents)
    assert together == [extract_claims(LearnedExtractor(), [each])[0] for each in documents]
    assert all(found.claims for found in together[:2])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["Drought", "raised", "prices", ".", "\n", "</s>", "油", "\u200d", "-", "This", "ﬁ"])
        | st.text(max_size=4)
    )
)
def test_any_text_gives_only_verbatim_quotes(words):
    text = "Floods cut exports " + " ".join(words).replace("\0", "")
    assert all(text.startswith(claim.quote, claim.start) for claim in read(text).claims)


def test_a_sentence_of_more_tokens_than_the_network_takes_is_read():
    text = "Drought raised wheat prices " + "油 " * 480
    assert {claim.quote for claim in read(text).claims} <= {text.strip()}


@pytest.mark.parametrize(("language", "setting"), [("en", "ENGLISH_READER_BASE"), ("pl", "READER_BASE")])
def test_a_base_model_that_is_another_is_refused(tmp_path, monkeypatch, language, setting):
    (base := tmp_path / "base").mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (base / name).write_text("{}")
    monkeypatch.setenv(f"CORRELATOR_{setting}", str(base))
    monkeypatch.setenv("CORRELATOR_CACHE", str(tmp_path / "cache"))
    with pytest.raises(CorrelatorError, match="It needs the files of cross-encoder"):
        read("Drought raised wheat prices.", language)


def test_a_heading_is_the_effect_of_a_cause_that_goes_on_from_it():
    text = "# Mali\n\n## Crop losses\n\ndue to locusts and drought - many farmers left their villages\n"
    found = claims(text)
    assert {(each.source, each.sign, each.target) for each in found} >= {("drought", "+", "crop losses")}
    assert all(text[each.start :].startswith(each.quote) for each in found)
    assert found[0].quote.startswith("Crop losses")


def test_a_heading_is_no_effect_of_a_later_or_a_whole_sentence():
    assert links("## Outlook\n\nDue to the drought, wheat prices rose.\n") == ["drought + wheat prices"]
    later = "## Crop losses\n\nMany farmers left.\n\ndue to drought - wells ran dry\n"
    assert not any(each.target == "crop losses" for each in claims(later))


def test_notes_between_semicolons_are_read_apart():
    notes = (
        "air pollution; greenhouse gas emissions; overgrazing has led to soil erosion; loss of biodiversity"
    )
    assert links(notes) == ["overgrazing + soil erosion"]


def test_a_list_with_semicolons_is_read_whole():
    found = links("Inflation rose because of higher rents; higher wages; and the drought.")
    assert sorted(found) == ["drought + inflation", "rents + inflation", "wages + inflation"]
