import datetime as dt
import json

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from correlator.model.errors import CorrelatorError
from tests.readers.samples import MARKDOWN, column, json_lines, pdf, skipped, word


def test_a_text_is_the_files_own(read):
    [document] = read("2019-10-da.txt", "# Oil\0 *rose*.\r\n\r\n  Jobs fell.\r").documents
    assert (document.name, document.text) == ("2019-10-da.txt", "# Oil *rose*.\n\n  Jobs fell.\n")
    assert document.date == dt.date(2019, 10, 1)


def test_front_matter_gives_fields_and_metadata(read):
    [document] = read("2019-10.md", MARKDOWN.encode("utf-16")).documents
    assert document.text == "# Shipping\n\nOil **drives** jobs.\n"
    assert (document.title, document.date, document.language) == ("Żegluga", dt.date(2024, 3, 14), "pl")
    assert (document.access, document.reliability) == (("finance",), 0.5)
    assert document.metadata == {"desk": {"name": "north", "since": "2020-01-31"}}


@pytest.mark.parametrize(
    "block",
    [
        "access: [finance\n---",
        "access: no\n---",
        "access: {a: b}\n---",
        "access: [a]\naccess: []\n---",
        "access: ''\n---",
        "access: [a]",
    ],
)
def test_unclear_access_in_front_matter_refuses_the_file(read, block):
    with pytest.raises(CorrelatorError, match=r"(?i)access"):
        read("a.md", f"---\n{block}\nSecret.\n")


def test_other_broken_front_matter_costs_a_warning(read):
    reading = read("a.md", "---\ntitle: Oil: a history\n---\nText.\n")
    assert reading.documents[0].text.startswith("---")
    assert "front matter" in reading.warnings[0]


@pytest.mark.parametrize(
    ("body", "options", "date"),
    [
        ("", {"date_order": "mdy"}, dt.date(2026, 4, 5)),
        ("Oil and TariffsApril 5, 2026 (R1)", {}, dt.date(2026, 4, 5)),
        ("As of 25/03/2026, prices rose.", {}, dt.date(2026, 5, 4)),
    ],
)
def test_an_ambiguous_header_date_is_settled_by_the_option_or_the_text(read, body, options, date):
    reading = read("2020-01.md", f"# Oil\n**Publication Date:** 04/05/2026\n\n{body}", **options)
    assert (reading.documents[0].date, reading.warnings) == (date, [])


def test_an_unsettled_header_date_is_not_guessed_and_the_report_is_kept(read):
    reading = read("a.md", "**Publication Date:** 04/05/2026\n\nOil rose.")
    assert reading.documents[0].date is None
    assert "--date-order" in reading.warnings[0]


def test_records_have_unique_names_and_clean_fields(read):
    lines = json_lines(
        {"id": 7, "Text": "a\0\ud800", "date": "25/03/2024", "metadata": {"k\0": float("nan")}, "desk": "x"},
        {"text": "b", "date": "01/04/2024", "access": "finance"},
        {"id": "7", "text": "c", "date": "soon"},
        {"id": "empty", "text": " "},
    )
    reading = read("d.jsonl", lines + "\n{broken\n[1]\n")
    first, second, _ = reading.documents
    assert [document.name for document in reading.documents] == ["7", "d.jsonl#2", "7#3"]
    assert (first.text, first.metadata) == ("a", {"desk": "x", "k": None})
    assert (second.date, second.access) == (dt.date(2024, 4, 1), ("finance",))
    assert list(skipped(reading)) == [4, 6, 7]
    assert len(reading.warnings) == 2


@pytest.mark.parametrize(
    "access", ["5", "false", '""', "{}", '{"a": 1}', '[""]', "[null]", '[["a"]]', '["a"], "access": []']
)
def test_a_record_with_malformed_access_is_skipped_not_opened(read, access):
    reading = read("d.jsonl", '{"id": "open", "text": "a"}\n{"text": "secret", "access": ' + access + "}\n")
    assert [document.name for document in reading.documents] == ["open"]
    assert "access" in skipped(reading)[2].lower()


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"text": "a, ]"}, {"text": "b"}], indent=2),
        '// notes\r{"text": "a, ]",},\r{"text": "b"}',
        '{\n"text": "a, ]"\n}\n{\n"text": "b",\n}',
    ],
)
def test_json_as_people_type_it(read, content):
    assert [document.text for document in read("d.jsonl", content).documents] == ["a, ]", "b"]


def test_a_pdf_keeps_its_pages_and_loses_its_running_heads(read):
    def page(number, lines):
        return [(72, 760, "Energy Outlook"), (300, 30, f"Page {number}"), *lines]

    first = [
        (72, 650, "March 4, 2024"),
        *column(72, "The long drought in the south raised infla-", "tion and the prices that are paid for"),
    ]
    note = (72, 200, "1 A note in small print.", 7)
    second = column(72, "food. Inflation hurt low-income and low-", "income households alike.")
    [document] = read("a.pdf", pdf(page(1, [*first, note]), page(2, second))).documents
    assert document.text == (
        "March 4, 2024\n\n1 A note in small print.\n\nThe long drought in the south raised inflation and the "
        "prices that are paid for food. Inflation hurt low-income and low-income households alike."
    )
    assert document.page_starts == (0, document.text.index("food"))
    assert document.date == dt.date(2024, 3, 4)


@pytest.mark.parametrize("across", [False, True])
def test_pdf_columns_are_read_one_after_the_other(read, across):
    left = column(72, "Higher prices of oil", "led the drillers to", "hire more crews, and")
    right = column(320, "the new wages in turn", "raised the rents of", "homes in the basin.")
    lines = sorted(left + right, key=lambda line: -line[1]) if across else left + right
    assert read("a.pdf", pdf(lines)).documents[0].text == " ".join(line[2] for line in left + right)


def test_a_scan_needs_ocr(read):
    with pytest.raises(CorrelatorError, match="OCR"):
        read("a.pdf", pdf(None, None))
    reading = read("a.pdf", pdf(None, column(72, "Oil rose.")))
    assert reading.warnings[0].endswith("need OCR to be read: 1.")
    assert reading.documents[0].page_starts == (0, 0)


def test_word_is_read_with_tracked_changes_accepted(read):
    def fill(document):
        document.add_heading("Outlook")
        paragraph = document.add_paragraph("Tariffs ")
        for change, tag, text in (("del", "delText", "cut"), ("ins", "t", "raised prices.")):
            paragraph._p.append(
                parse_xml(f"<w:{change} {nsdecls('w')}><w:r><w:{tag}>{text}</w:{tag}></w:r></w:{change}>")
            )
        for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Date:", "14.03.2024"), strict=True):
            cell.text = text

    [document] = read("a.docx", word(fill)).documents
    assert document.text == "Outlook\n\nTariffs raised prices.\n\nDate: | 14.03.2024"
    assert document.date == dt.date(2024, 3, 14)


def test_a_web_page_gives_its_main_text(read):
    body = (
        "Żegluga fell sharply this spring, because the long drought left the rivers too low for barges. " * 3
    )
    page = (
        '<html><head><meta charset="iso-8859-2"><title>Rivers</title><script>var x = 1;</script>'
        '<meta property="article:published_time" content="2024-03-14"></head><body>'
        f'<nav><a href="/">Home</a></nav><article><p>{body}</p><p>Freight &amp; fuel rose.</p></article>'
        "<footer>Copyright 2019</footer></body></html>"
    )
    [document] = read("a.html", page.encode("iso8859-2")).documents
    assert document.text == f"{body.strip()}\n\nFreight & fuel rose."
    assert (document.title, document.date) == ("Rivers", dt.date(2024, 3, 14))
