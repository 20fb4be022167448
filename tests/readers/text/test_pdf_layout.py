"""Sentences come out of a PDF whole, whatever its layout puts in their way."""

import datetime as dt
import re

import pytest

from correlator import CorrelatorError
from tests.readers.samples import column, pdf

OPENING = (
    "The auditors went through the books of the port",
    "and found no sign that the new fees charged by",
)
ENDING = ("the harbour board raised the price of fish in any", "of the towns along the coast.")
WHOLE = " ".join(OPENING + ENDING)
NOTE = ("^1^The books of the two smallest harbours were lost in", "the flood and could not be seen.")


def paragraphs(read, *pages, **keys):
    return read("a.pdf", pdf(*pages, **keys)).documents[0].text.split("\n\n")


@pytest.mark.parametrize(
    "aside",
    [
        column(72, *NOTE, top=200, size=8),
        column(72, *NOTE, top=200),
        [(72, 200, "1 The books of two small harbours were lost in the flood")],
        column(72, "Source: the harbour board and the staff of the", "auditors", top=200, size=8),
        [(72, 300, "Figure 2. Fees charged by the ports of the north"), (90, 250, "index level")],
        ["q 0.7 0.7 -0.7 0.7 200 300 cm", (0, 0, "not for release", 50), "Q"],
        ["q 0 1 -1 0 30 300 cm", (0, 0, "downloaded from the archive of the board"), "Q"],
    ],
)
@pytest.mark.parametrize("overleaf", [False, True])
def test_a_sentence_goes_on_past_what_stands_under_its_column(read, aside, overleaf):
    left, right = column(72, *OPENING) + aside, column(330, *ENDING, top=650)
    assert WHOLE in paragraphs(read, *([left, right] if overleaf else [left + right]))


def test_a_sentence_goes_on_into_a_name_past_a_page_of_figures(read):
    ending = ("Baltic harbours raised the price of fish in any", ENDING[1])
    table = column(72, "Fees 10 20 30", "Fish 1 2 3")
    [document] = read("a.pdf", pdf(column(72, *OPENING), table, column(72, *ending))).documents
    assert " ".join(OPENING + ending) in document.text


def test_a_heading_or_a_finished_paragraph_is_not_joined_to_the_next_page(read):
    pages = (
        [*column(72, *OPENING, *ENDING), (72, 200, "Fees and prices")],
        column(72, "Fees rose in the ports of the north."),
    )
    assert paragraphs(read, *pages) == [WHOLE, "Fees and prices", "Fees rose in the ports of the north."]


def test_the_body_and_a_note_may_both_go_on_overleaf(read):
    first = column(72, *OPENING) + column(72, NOTE[0], top=200, size=8)
    second = column(72, *ENDING) + column(72, NOTE[1], "^2^So the clerk said.", top=200, size=8)
    [document] = read("a.pdf", pdf(first, second)).documents
    assert document.text.split("\n\n") == [f"1 {' '.join(NOTE)[3:]}", WHOLE, "2 So the clerk said."]
    assert document.text[document.page_starts[1] :].startswith(ENDING[0])


@pytest.mark.parametrize(
    ("drawn", "text"),
    [
        (
            "Fees raised the price of fish^12^ in 2020.^3,4^ Rents^*^ rose^a^.",
            "Fees raised the price of fish in 2020. Rents rose.",
        ),
        ("On the 4^th^ the flood covered 5 km^2^ of land.", "On the 4th the flood covered 5 km2 of land."),
    ],
)
def test_the_mark_of_a_note_is_no_part_of_a_name(read, drawn, text):
    assert paragraphs(read, [(72, 600, drawn)]) == [text]


@pytest.mark.parametrize(
    ("matrix", "rotate"),
    [
        ("0 1 -1 0 612 0", 90),
        ("0 1 -1 0 612 0", 0),
        ("-1 0 0 -1 612 792", 180),
        ("0 -1 1 0 0 792", 270),
        ("1 0 0 1 0 0", 90),
    ],
)
def test_a_turned_page_is_read_upright(read, matrix, rotate):
    page = [f"{matrix} cm", *column(72, *OPENING, *ENDING, top=400)]
    assert paragraphs(read, page, page_keys=f"/Rotate {rotate}") == [WHOLE]


def test_stamps_line_numbers_and_text_off_the_page_are_left_out(read):
    lines = column(72, *OPENING, *ENDING)
    numbered = [each for number, line in enumerate(lines, 7) for each in ((40, line[1], str(number)), line)]
    page = [*numbered[:4], (80, 570, "DRAFT", 60), *numbered[4:], (700, 400, "Fees cut rents.")]
    assert paragraphs(read, page) == [WHOLE]


def test_struck_and_invisible_words_are_left_out(read):
    page = [
        *[(72, 600, "Fees"), (97, 600, "cut"), (113, 600, "raised rents."), "96 603 m 111 603 l S"],
        *["72 598 m 160 598 l S", (72, 500, "Tolls cut trade."), "20 503 m 500 503 l S"],
        *[(72, 400, "A reviewer struck this."), "q 1 g", (72, 300, "White on white."), "Q"],
        *["q 3 Tr", (72, 250, "No ink."), "Q 60 190 200 30 re f 1 g", (72, 200, "White on black.")],
    ]
    strike = "/Annots[<</Subtype/StrikeOut/Rect[72 398 175 408]/QuadPoints[72 408 175 408 72 398 175 398]>>]"
    assert paragraphs(read, page, page_keys=strike) == [
        "Fees raised rents.",
        "Tolls cut trade.",
        "White on black.",
    ]


def test_the_text_that_ocr_laid_over_a_scan_is_read(read):
    scan = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q 3 Tr"
    uneven = [(x, y, text, 10 + at % 2) for at, (x, y, text, _) in enumerate(column(72, *OPENING, *ENDING))]
    assert paragraphs(read, [scan, *uneven]) == [WHOLE]


def test_a_sentence_in_a_cell_stands_apart_from_the_cell_beside_it(read):
    assert paragraphs(read, [(72, 600, "Frost"), (200, 600, "Tolls raised prices.")]) == [
        "Frost",
        "Tolls raised prices.",
    ]


def test_lines_that_flow_on_both_sides_of_a_figure_are_read_across(read):
    parted = [
        ("The auditors went through", "the books of the port and"),
        ("found no sign that", "the new fees charged"),
    ]
    parted.append(("by the harbour board", "raised the price of"))
    drawn = [
        (x, 600 - 12 * row, words)
        for row, pair in enumerate(parted)
        for x, words in zip((72, 330), pair, strict=True)
    ]
    last = "fish in any of the towns along the coast, or in any of those that lie further inland."
    assert paragraphs(read, [*drawn, (72, 564, last)]) == [" ".join([*(words for *_, words in drawn), last])]


def test_a_lettered_note_is_no_sequel(read):
    notes = ["n = no figure was given", "(b) Fees are those of May."]
    assert paragraphs(read, [(72, 600, notes[0]), (72, 500, notes[1])]) == notes


def test_pages_that_open_alike_keep_their_first_lines(read):
    pages = [
        column(72, f"In {year} the auditors found no sign that", "fees raised prices.", top=760)
        for year in (2020, 2021)
    ]
    assert paragraphs(read, *pages) == [" ".join(line[2] for line in page) for page in pages]


def test_a_few_words_at_the_foot_of_a_page_go_on_past_its_note(read):
    first = [(72, 300, "We doubt that"), *column(72, *NOTE, top=200, size=8)]
    assert (
        paragraphs(read, first, [(72, 600, "fees raised prices.")])[-1] == "We doubt that fees raised prices."
    )


def test_an_initial_belongs_to_its_word(read):
    page = [(72, 588, "T", 28), *column(90, OPENING[0][1:], OPENING[1]), *column(72, *ENDING, top=576)]
    assert paragraphs(read, page) == [WHOLE]


def test_a_bullet_that_is_drawn_again_overleaf_starts_no_item(read):
    first, second = column(72, "\\267 " + OPENING[0], OPENING[1]), column(72, "\\267 " + ENDING[0], ENDING[1])
    assert paragraphs(read, first, second) == [f"• {WHOLE}"]


def test_each_lost_page_is_named(read):
    strips = [f"q 612 0 0 99 0 {99 * at} cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q" for at in range(8)]
    outlines = [f"{at} 400 1 5 re f" for at in range(400)]
    slanted = ["0.8 0.6 -0.6 0.8 200 0 cm", *column(72, *OPENING, top=300)]
    reading = read("a.pdf", pdf(column(72, "Oil rose."), strips, [], outlines, slanted))
    assert [warning.rpartition(": ")[2] for warning in reading.warnings] == ["2, 4.", "5."]


def test_a_page_whose_font_names_no_letters_is_named_and_gives_no_text(read):
    unnamed = " ".join(["\\001\\003\\004\\005\\006"] * 12)
    reading = read("a.pdf", pdf(column(72, "Oil rose."), column(72, unnamed)))
    assert reading.documents[0].text == "Oil rose."
    assert re.fullmatch(r"1 page\(s\) have fonts that do not say which letters .*: 2\.", *reading.warnings)
    with pytest.raises(CorrelatorError, match="needs OCR"):
        read("b.pdf", pdf(column(72, unnamed)))


def test_a_damaged_page_is_named_and_the_others_keep_their_numbers(read):
    whole = pdf(column(72, "Oil rose."), column(72, "Gas fell."), column(72, "Coal held."))
    reading = read("a.pdf", whole.replace(b" 7 0 R ", b" 70 0 R "))
    [document] = reading.documents
    assert reading.warnings == ["1 page(s) are damaged and were not read: 2."]
    assert document.text[document.page_starts[2] :] == "Coal held."
    with pytest.raises(CorrelatorError, match="pages are damaged"):
        read("b.pdf", pdf(column(72, "Oil rose.")).replace(b"[5 0 R]", b"[50 0 R]"))


def test_a_name_with_an_unclear_date_does_not_hide_the_date_on_the_page(read):
    content = pdf(column(72, "9 May 2023"), column(72, "Oil rose."))
    reading = read("03-04-2023.pdf", content)
    assert (reading.documents[0].date, reading.warnings) == (dt.date(2023, 5, 9), [])
    assert read("03-04-2023.pdf", content, date_order="dmy").documents[0].date == dt.date(2023, 4, 3)


def typed(top, *lines):
    return [f"BT 72 {top - 12 * at} Td /G 10 Tf ({line}) Tj ET" for at, line in enumerate(lines)]


def test_a_programs_listing_is_no_part_of_the_prose_around_it(read):
    listing = ("read the fees into table", "plot fees against prices with lines")
    page = [(72, 612, "The clerk then wrote"), *typed(600, *listing), *column(72, *OPENING, *ENDING, top=576)]
    assert paragraphs(read, page) == ["The clerk then wrote", " ".join(listing), WHOLE]


def test_a_typewritten_page_keeps_its_paragraphs(read):
    assert paragraphs(read, typed(600, *OPENING), typed(600, *ENDING)) == [WHOLE]


@pytest.mark.parametrize("codes", [(0o33, 0o34, 0o35, 0o36), (0o13, 0o14, 0o15, 0o16)])
def test_the_ligatures_of_a_bitmap_font_are_letters(read, codes):
    names = "/g" * 128
    font = (
        "/Subtype/Type3/FontBBox[0 0 500 700]/FontMatrix[.001 0 0 .001 0 0]/CharProcs<</g 4 0 R>>"
        f"/Encoding<</Differences[0{names}]>>/FirstChar 0/LastChar 127/Widths[{'500 ' * 128}]"
    )
    glyph = ["500 0 0 0 450 700 d1 0 0 450 700 re f"]
    words = "The e\\{:03o}ect of \\{:03o}sh fees on in\\{:03o}ation is di\\{:03o}cult to see.".format(*codes)
    assert paragraphs(read, glyph, typed(600, words), font=font) == [
        "The effect of fish fees on inflation is difficult to see."
    ]


def test_a_long_heading_does_not_go_on_in_the_next(read):
    headings = ["Fees in the ports of the north rose", "Prices in the towns of the south fell"]
    pages = [[(72, 630, each, 14), *column(72, *OPENING, *ENDING)] for each in headings]
    assert paragraphs(read, *pages) == [headings[0], WHOLE, headings[1], WHOLE]


def test_a_sentence_in_a_table_takes_in_no_other_cell(read):
    row = [(72, 600, "North"), (114, 600, "Fees raised the price of fish."), (300, 600, "4.5")]
    assert paragraphs(read, row) == ["North", "Fees raised the price of fish."]
