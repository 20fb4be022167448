"""Half a sentence is never read as a whole one: it is mended, or else it gives no confident claim."""

import pytest

from correlator.extract.fragments import DOUBTFUL
from correlator.extract.lists import with_items
from correlator.extract.sentences import split_sentences, wholeness_within
from correlator.extract.statements import Statement, to_extraction
from correlator.model.claims import SteeringObject

WHOLE = "The auditors found no sign that port fees raised the price of fish."
START, END = "The auditors found no sign that", "port fees raised the price of fish."


def read(text, language="en"):
    return [(sentence.text, sentence.wholeness) for sentence in split_sentences(text, language)]


@pytest.mark.parametrize(
    "text",
    [
        f"{START}\n\n{END}",
        f"{START} \r\n \r\n\r\n{END}",
        f"{START}\n\nPage 3 of 9\n\f\n{END}",
        f"{START}<br>{END}",
        f"{START}\\\n{END}",
        f"> {START}\n> {END}",
        f">> {START}\n>>\n>> {END}",
        f"> > {START}\n{END}",
        f"- {START}\n  {END}",
        "The auditors found no sign that port\n\nfees raised the price of fish.",
        "The auditors found no sign that port fees rai-\n\nsed the price of fish.",
        "> The auditors found no sign that port fees rai-\n> sed the price of fish.",
        "The auditors found no sign that port fees³ raised the price of fish.<sup>4</sup>",
        "The auditors found no sign that port fees ~~cut~~ raised <!-- or\ncut? --> the price of fish.",
    ],
)
def test_a_broken_sentence_is_mended(text):
    assert read(text) == [(WHOLE, 1)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_sentence_goes_on_into_a_name(gap):
    assert read(f"We doubt that{gap}Baltic fees matter.") == [("We doubt that Baltic fees matter.", 1)]
    assert len(read(f"Nie ma dowodów, że{gap}Rosja podniosła ceny.", "pl")) == 1


def test_in_a_double_spaced_text_an_empty_line_ends_nothing():
    lines = [
        "The auditors went through the books of the harbour and",
        "found no sign that the fees which were charged by several",
        "Baltic ports raised the price of fish in the towns along",
        "the coast.",
    ]
    assert read("\n\n".join(lines)) == [(" ".join(lines), 1)]


def test_the_labels_of_a_chart_make_no_sentence():
    labels = ["Change in the price of fish", "fees rents other costs net change", "forecast"]
    assert [text for text, _ in read("\n\n".join(labels))] == labels


def test_a_label_among_labels_gives_no_claim_but_a_line_that_says_something_does():
    lines = [
        "Cost of fuel for fishing boats",
        "Share of fees in prices 1 2 3",
        "Price of salted fish by harbour",
        "Fees raised the price",
    ]
    assert [wholeness for _, wholeness in read("\n\n".join(lines))] == [0, 0, 0, 1]
    assert {wholeness for _, wholeness in read("\n".join(f"- {line}" for line in lines))} == {1}


def test_paragraphs_headings_and_replies_stay_apart():
    text = "# Fees in the northern ports\n\nfees rose.\n\n> Did the fees of the port rise?\nNo, they fell."
    assert read(text) == [("fees rose.", 1), ("Did the fees of the port rise?", 1), ("No, they fell.", 1)]


@pytest.mark.parametrize(
    ("text", "wholeness"),
    [
        (f"{START}\n\n| a | b |\n\n{END}", 0),
        (f"The harbour was busy all year\n\nNote: {START}\n{END}", 0),
        (f"The auditors found no sign that new\n\n1. See the annex for more.\n\n{END}", 0),
        (f"{START}:\n\n- rents rose;\n- {END}", 0),
        (f"It is not cheap. The auditors found that:\n\n- {END}", 1),
        (f"The port was busy. Trade grew.\n\n{END}", DOUBTFUL),
        ("Port fees raised the price of", DOUBTFUL),
        ("Port fees raised the price of fish,", DOUBTFUL),
        ("- Port fees raised the price of fish,", 1),
        ("(c) Losses from the salting of fish", 0),
        ("(c) Fees raised prices", 1),
        (f"Dear Sir,\n\n{END}", 1),
        (f"trade grew.\n\n{END}", 1),
        ("Trade grew. It was fine.\n\neBay fees raised prices.", 1),
        ("Port fees raise the price of fish", 1),
    ],
)
def test_what_cannot_be_mended_is_marked(text, wholeness):
    assert read(text)[-1][1] == wholeness


def test_a_fragment_gives_a_weaker_claim_or_none_whatever_read_it():
    text = f"Trade grew. Fees rose.\n\nrents rose too.\n\n{START}\n\n| a | b |\n\n{END}"
    ends = SteeringObject("a", "a"), SteeringObject("b", "b")
    statements = [Statement(*ends, "+", "any", 0.5, sentence) for sentence in split_sentences(text, "en")[1:]]
    found = {claim.quote: claim.confidence for claim in to_extraction(text, "en", statements).claims}
    assert found == {"Fees rose.": 0.5, "rents rose too.": 0.5 * DOUBTFUL, START: 0.5 * DOUBTFUL}


def test_a_reader_that_saw_only_the_end_of_a_sentence_saw_a_fragment():
    sentences, position = split_sentences(WHOLE, "en"), WHOLE.index("port")
    assert [wholeness_within(sentences, position, seen_from) for seen_from in (0, position)] == [1, 0]


@pytest.mark.parametrize(
    "form",
    [
        "{} © 2019 Northern Press Ltd. All rights reserved.",
        "{} (C) 2019 The Authors. Published by Northern Press.",
        "© 2016 Northern Press B.V. All rights reserved. {}",
        "© 2016, The Author(s).{}",
    ],
)
def test_a_publishers_notice_does_not_take_its_abstract_with_it(form):
    assert read(form.format(" ".join([WHOLE] * 4))) == [(WHOLE, 1.0)] * 4
    assert read("© 2019 Northern Press. Copying leads to prosecution. All rights reserved.") == []


@pytest.mark.parametrize(
    "line",
    [
        "F = 41.2 on 3 df, p=0.002 N= 88, ports= 12 (4 rows dropped due to gaps)",
        'fit <- lm(price ~ fees, data=ports) plot(fit, main="Fees raise prices")',
        "May 3, 2019 Gdynia, Poland Pier 4 Storm damaged 12 boats",
        "2.4.1 March 2019: Storm damaged the port",
    ],
)
def test_what_is_no_prose_gives_no_claim_and_joins_no_sentence(line):
    assert read(f"{WHOLE}\n\n{line}\n\n{WHOLE}") == [(WHOLE, 1), (line, 0), (WHOLE, 1)]


@pytest.mark.parametrize(
    "line",
    [
        "Fees raised prices (b = 0.31, p < 0.01, n = 88).",
        "Fees raised prices by 3.1% in 2019, 4.2% in 2020 and 5.0% in 2021",
        "2.4 Fees raised prices.",
        "2.4 million people left because of the floods",
        "Higher fees = dearer fish, because boats stay in port",
    ],
)
def test_a_sentence_may_have_figures_and_signs(line):
    assert read(f"{WHOLE}\n\n{line}\n\n{WHOLE}")[1] == (line, 1)


def test_a_sentence_that_a_formula_cuts_gives_no_claim():
    text = f"{WHOLE} Fees raise prices only when\n\nf(x) = 2 p > 1\n\nand rents fall because of it."
    assert [wholeness for _, wholeness in read(text)] == [1, 0, 0, 0]


@pytest.mark.parametrize("heading", ["References", "## Bibliography", "7. REFERENCES"])
@pytest.mark.parametrize(
    "entry",
    [
        "[3] A. Nowak, B. Berg, Fees raise the price of fish, Port Stud. 12 (2015) 156–162.",
        "Nowak, A., and B. Berg. 2015. “Fees Raise Prices.” Port Studies 12: 156–62.",
        "Nowak A, Berg B. Fees raise the price of fish.\n\nPort Studies 2015; 12: 156.",
    ],
)
def test_a_cited_title_is_not_asserted_but_what_follows_the_list_is(heading, entry):
    after = "Nowak (2015) finds that fees raised the price of fish."
    found = read(f"{WHOLE}\n\n{heading}\n\n{entry}\n\n{entry}\n\nThe Ports of the South\n\n{after}")
    assert [text for text, wholeness in found if wholeness] == [WHOLE, after]


@pytest.mark.parametrize(
    ("below", "joins"), [("month", False), ("price = fee + rent", False), ("- rents\n- wages", True)]
)
def test_a_colon_takes_in_its_items_but_no_formula_or_label(below, joins):
    lead_in = "Fees raised these:"
    sentences = with_items(split_sentences(f"{WHOLE} {WHOLE} {lead_in}\n\n{below}", "en"))
    assert (sentences[2].text != lead_in) == joins
