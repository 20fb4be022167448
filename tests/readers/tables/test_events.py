import datetime as dt

import pytest

from tests.readers.samples import ACLED, claims, gdelt, skipped

FIELDS = ("source", "target", "relation_type", "sign", "date", "quote")


def test_an_acled_export(read):
    reading = read("acled.csv", ACLED)
    assert claims(reading, *FIELDS) == [
        (
            "army of ruritania",
            "hill militia",
            "armed clash",
            "-",
            dt.date(2023, 7, 9),
            "They fought at the pass.",
        )
    ]
    assert skipped(reading) == {3: "the target is empty"}


@pytest.mark.parametrize("width", [57, 58, 61])
def test_gdelts_files_have_no_header(read, width):
    reading = read("20230709.export.CSV", gdelt(width))
    link = "https://example.org/a" if width > 57 else None
    assert claims(reading, *FIELDS) == [
        ("ruritania", "farmer", "provide aid", "+", dt.date(2023, 7, 9), link),
        ("police", "farmer", "make public statement", "?", dt.date(2023, 7, 9), link),
    ]


def test_gdelt_under_a_title_and_with_a_trailing_separator(read):
    assert claims(read("e.tsv", "July\n\n" + gdelt(58).replace("\n", "\t\n")), "row", "quote") == [
        (row, "https://example.org/a") for row in (3, 4)
    ]


def test_gdelt_through_a_spreadsheet(read):
    table = "Day,Year,Actor1Name,Actor2Name,EventCode,AvgTone\n20230709,2023,A,B,71,50\n20230710,2023,B,A,190,40\n"
    assert claims(read("e.csv", table), "relation_type", "family", "sign", "date") == [
        ("provide aid", "supply", "+", dt.date(2023, 7, 9)),
        ("fight", "control", "-", dt.date(2023, 7, 10)),
    ]


@pytest.mark.parametrize(
    ("titles", "cells", "date"),
    [
        ("Year,Reported on", "2023,9 July 2023", dt.date(2023, 7, 9)),
        ("Year,Edited on", "2023,9 July 2025", dt.date(2023, 1, 1)),
        ("Day,Month,Year", "9,7,2023", dt.date(2023, 7, 9)),
        ("Year,Month", "2023,July", dt.date(2023, 7, 1)),
        ("Year,Month,Day", "2023,0,0", dt.date(2023, 1, 1)),
    ],
)
def test_a_row_has_its_finest_date(read, titles, cells, date):
    assert claims(read("e.csv", f"side_a,side_b,{titles}\nA,B,{cells}\n"), "date") == [date]


def test_an_abduction_harms_and_a_peaceful_handover_does_not(read):
    events = "A,B,Abduction/forced disappearance\nA,C,Non-violent transfer of territory\n"
    assert claims(read("e.csv", "actor1,actor2,sub_event_type\n" + events), "sign") == ["-", "?"]


def test_gdelt_is_read_by_its_header_though_another_row_stands_under_it(read):
    titles = dict(enumerate(["id", "SQLDATE"])) | {6: "Actor1Name", 16: "Actor2Name", 31: "GoldsteinScale"}
    rows = [line.split("\t") for line in gdelt(61).splitlines()[:1]]
    rows = [
        [titles.get(at, f"c{at}") for at in range(62)],
        ["(number)"],
        *([*row[:30], "4", "-9", *row[31:]] for row in rows),
    ]
    assert claims(read("e.tsv", "\n".join(map("\t".join, rows))), "sign") == ["-"]
