import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator.extract.layout import load_layout
from correlator.extract.mending import mend
from correlator.extract.sentences import MAX_SENTENCE_LENGTH, split_sentences


def texts(text):
    return [sentence.text for sentence in split_sentences(text, "en")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Prices rose. Sales fell.", ["Prices rose.", "Sales fell."]),
        (
            "Mr. Lee of the U.S. Treasury spoke in St. Louis.",
            ["Mr. Lee of the U.S. Treasury spoke in St. Louis."],
        ),
        ("Sales fell in the U.S. The dollar rose.", ["Sales fell in the U.S.", "The dollar rose."]),
        ("Gas cost $3.65. Oil fell.", ["Gas cost $3.65.", "Oil fell."]),
        (
            "The drought raised in-\nflation and hurt\r\nfarmers.",
            ["The drought raised inflation and hurt farmers."],
        ),
        (
            "**Tariffs** raised [steel prices](https://a.b/c_(d)).12 Next.",
            ["Tariffs raised steel prices.", "Next."],
        ),
        ("- Rain helped crops\n- frost hurt fruit", ["Rain helped crops", "frost hurt fruit"]),
        ("Home > Reports > Energy\n\n| a | b |\n\nPage 3 of 9\n\nOil fell.", ["Oil fell."]),
        ("```\nrain = causes(flood)\n```\nOil fell.", ["Oil fell."]),
        ("Energy Department officials spoke.", ["Energy Department officials spoke."]),
        ("New York City hotels did well.", ["New York City hotels did well."]),
    ],
)
def test_text_is_mended_and_split(text, expected):
    assert texts(text) == expected


def test_a_character_reference_is_read_as_its_character():
    text = "El Ni&ntilde;o cut&nbsp;R&amp;D &#8212; and M&A; too&#10;&#xE9;t&shy;&#233;&#0;."
    assert texts(text) == ["El Niño cut R&D — and M&A; too été\ufffd."]


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("Oil fell. Employment and Wages Hiring rose.", "Employment and Wages"),
        ("Oil fell. Consumer spending Hiring rose.", "Consumer spending"),
        ("Oil fell.\n\n## Jobs in the north\nHiring rose.", "Jobs in the north"),
        ("Oil fell.\n\nLabour Market Outlook\n\nHiring rose.", "Labour Market Outlook"),
    ],
)
def test_a_heading_becomes_the_section_of_what_follows(text, section):
    last = split_sentences(text, "en")[-1]
    assert (last.section, text[last.start : last.end]) == (section, "Hiring rose.")


@pytest.mark.parametrize("filler", ["word ", "x", "a, ", "[", "- ", "A ", ". "])
def test_text_that_never_ends_a_sentence_is_cut(filler):
    sentences = texts("Start " + filler * 20_000 + " end.")
    assert sentences[-1].endswith(".")
    assert max(map(len, sentences)) <= MAX_SENTENCE_LENGTH


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"\n\r .-*#|`_[]()\t", "Oil", "rose", "Energy", "http://a.b", "Ż", "1.", "&nGt;"])
    )
)
def test_mending_moves_nothing_and_sentences_keep_their_order(parts):
    text = "".join(parts)
    assert len(mend(text, load_layout("en"))) == len(text)
    bounds = [bound for sentence in split_sentences(text, "en") for bound in (sentence.start, sentence.end)]
    assert [0, *bounds, len(text)] == sorted([0, *bounds, len(text)])
