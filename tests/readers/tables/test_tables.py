import datetime as dt
import io
import subprocess
import sys
import unicodedata

import openpyxl
import pytest

from correlator.model.errors import CorrelatorError
from correlator.readers.files import companions
from correlator.readers.options import ReadOptions
from tests.readers.samples import LINKS, claims, objects, skipped, workbook

FIELDS = ("source", "target", "relation_type", "family", "sign", "strength", "confidence", "date", "quote")
READ = [
    (
        "żegluga",
        "ceny żywności",
        "supplies",
        "supply",
        "+",
        0.5,
        0.9,
        dt.date(2024, 3, 14),
        "Ships, they said, matter",
    ),
    ("susza", "żegluga", "control", "control", "-", 0.25, 0.5, dt.date(2024, 4, 5), None),
]
SAVED = {
    "plain": LINKS,
    "windows": LINKS.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": LINKS.replace("\n", "\r"),
    "utf-16": LINKS.encode("utf-16"),
    "utf-16 with no mark": LINKS.encode("utf-16-be"),
    "cp1250": LINKS.encode("cp1250"),
    "latin-2": LINKS.encode("iso8859-2"),
    "decomposed": unicodedata.normalize("NFD", LINKS),
    "polish excel": "sep=;\n" + LINKS.replace(",", ";").replace("; ", ", ").replace("0.", "0,"),
    "tabs": LINKS.replace(",", "\t").replace("\t ", ", "),
    "spaces after commas": LINKS.replace(",", ", ").replace(",  ", ", "),
    "title and empty rows": "Links, March\n,,,\n\n" + LINKS.replace("\nsusza", "\n \n,,,,,,,\nsusza"),
    "other headers": LINKS.replace("source,target,relation,sign,strength", "From , TO,Type,Polarity,Weight"),
    "polish headers": LINKS.replace("source,target,relation,sign,strength", "Źródło,Cel,Relacja,Znak,Siła"),
    "signs in words": LINKS.replace(",+,", ",Positive,").replace(",-,", ",opposite.,"),
    "code fence": f"```csv\n{LINKS}```\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_links_table_reads_the_same_however_it_is_saved(read, way):
    reading = read("links.CSV", SAVED[way])
    assert claims(reading, *FIELDS) == READ
    assert not reading.skipped_rows


def test_excels_unicode_text_is_a_table(read):
    assert claims(read("links.txt", SAVED["tabs"].encode("utf-16")), *FIELDS) == READ


def test_spellings_of_one_name_are_one_object(read):
    composed, decomposed = "Łódź", unicodedata.normalize("NFD", "Łódź")
    table = f"source,target\nGazprom,Gas Price\ngas  price,{composed}\n{decomposed},Газ\nГАЗ\0,\x1b[1mGazprom\x1b[0m\n"
    assert [item.name for item in objects(read("l.csv", table)).values()] == [
        "Gazprom",
        "gas price",
        "Łódź",
        "ГАЗ",
    ]


@pytest.mark.parametrize(
    "name", ["NA", "null", "007", "1e5", "=1+1", "'s", "a`b\\c%s$x]/", "<img src=x>", "[bold]"]
)
def test_names_stay_as_typed(read, name):
    assert read("l.csv", f"source,target\n{name},B\n").documents[0].objects[0].name == name


def test_each_skipped_row_has_its_number_and_reason(read):
    rows = ["A,B,1,2024", "A,,1", "A,a", "A,C,many", "A,D,1,soon", "A,E,0,5,2024", '"A,F', f"{'x' * 501},B"]
    reading = read(
        "l.csv",
        "\n".join(["Title", "source,target,strength,date", *rows, "source,target,strength,date", "B,G"]),
    )
    assert claims(reading, "target", "row") == [("b", 3), ("g", 12)]
    assert set(objects(reading)) == {"a", "b", "g"}
    causes = ["target is empty", "itself", "'many'", "'soon'", "5 cells", "never closed", "501", "repeats"]
    assert list(skipped(reading)) == list(range(4, 12))
    assert all(cause in reason for cause, reason in zip(causes, skipped(reading).values(), strict=True))


def test_a_cell_of_several_lines_is_one_row(read):
    reading = read("l.csv", 'source,target,quote\nA,B,"one\n\ntwo"\nB,C,\n')
    assert claims(reading, "quote", "row") == [("one\n\ntwo", 2), (None, 3)]


def test_a_table_whose_rows_all_fail_is_refused(read):
    with pytest.raises(CorrelatorError, match="Row 2: the target is empty"):
        read("l.csv", "source,target\nA,\n")


def test_strength_is_scaled_by_the_largest_and_a_negative_one_gives_the_sign(read):
    reading = read("l.csv", "source,target,weight\nA,B,4\nB,C,(10)\nC,D,\nD,D,1000\n")
    assert claims(reading, "strength", "sign") == [(0.4, "+"), (1.0, "-"), (None, "?")]


def test_a_long_column_of_different_numbers_keeps_each_on_its_row(read):
    weights = [*range(1, 22_000), 5, "many", 22_000]
    reading = read("l.csv", "source,target,weight\n" + "".join(f"A,B,{weight}\n" for weight in weights))
    assert claims(reading, "strength") == [weight / 22_000 for weight in weights if weight != "many"]
    assert list(skipped(reading)) == [22_002]


def test_percentages_levels_and_ratings(read):
    assert claims(read("l.csv", "source,target,Share (%)\nA,B,24\nB,C,6%\nC,D,weak\n"), "strength") == [
        0.24,
        0.06,
        0.2,
    ]
    assert claims(read("l.csv", "source,target,confidence\nA,B,4\nB,C,1\nC,D,3\n"), "confidence") == [
        0.8,
        0.2,
        0.6,
    ]
    assert list(skipped(read("l.csv", "source,target,confidence\nA,B,0.4\nB,C,0.5\nC,D,30\n"))) == [4]


@pytest.mark.parametrize(
    ("relation", "sign", "read_as"),
    [
        ("Supplies", "", ("supplies", "supply", "+", "asserted")),
        ("OBNIŻA", "", ("obniża", "control", "-", "asserted")),
        ("reduces", "?", ("reduces", "control", "?", "asserted")),
        ("Provide economic aid", "", ("provide economic aid", "supply", "+", "asserted")),
        ("Reduce or stop aid", "", ("reduce or stop aid", "control", "-", "asserted")),
        ("frobnicates", "-1", ("frobnicates", "control", "-", "asserted")),
        ("does not affect", "", ("does not affect", "control", "?", "denied")),
        ("--", "", ("control", "control", "+", "asserted")),
        ("-+", "", ("control", "control", "-", "asserted")),
        ("", "decreases", ("control", "control", "-", "asserted")),
    ],
)
def test_a_relation_keeps_its_word_and_gets_a_family_and_sign(read, relation, sign, read_as):
    reading = read("l.csv", f"source,target,type,sign\nA,B,{relation},{sign}\n")
    assert claims(reading, "relation_type", "family", "sign", "stance") == [read_as]


def test_a_relation_that_reads_backward_is_pointed_out(read):
    assert "'is caused by'" in read("l.csv", "source,target,relation\nA,B,is caused by\n").warnings[0]


def test_an_ambiguous_date_names_its_row_and_the_option(read):
    table = "source,target,date\nA,B,2024\nB,C,03/04/2024\n"
    with pytest.raises(CorrelatorError, match=r"Row 3.*03/04/2024.*--date-order"):
        read("l.csv", table)
    assert claims(read("l.csv", table, date_order="mdy"), "date")[1] == dt.date(2024, 3, 4)
    assert claims(read("l.csv", table + "C,D,25/04/2024\n"), "date")[1] == dt.date(2024, 4, 3)


@pytest.mark.parametrize("table", ['name,power\nA,"1,234"\n', "name;power\nA;1.234\n"])
def test_an_ambiguous_number_names_the_option(read, table):
    with pytest.raises(CorrelatorError, match="--decimal"):
        read("o.csv", table)
    assert {objects(read("o.csv", table, decimal=mark))["a"].power for mark in ".,"} == {1.234, 1234}


def test_other_numbers_settle_an_ambiguous_one(read):
    assert objects(read("o.csv", "name;power\nA;1.234\nB;0,5\n"))["a"].power == 1234
    assert objects(read("o.csv", "name,power\nA,1.234\n"))["a"].power == 1.234


@pytest.mark.parametrize("table", ["6,2,4,1289241912\n", "# a comment\n6  2 4 1289241912\n"])
def test_a_table_with_no_header_needs_numbered_columns(read, table):
    with pytest.raises(CorrelatorError, match="--columns source=1,target=2"):
        read("l.csv", table)
    reading = read("l.csv", table, columns="source=1,target=2,strength=3,date=4")
    assert claims(reading, "source", "target", "date") == [("6", "2", dt.date(2010, 11, 8))]


def test_columns_by_header_and_swapped(read):
    assert claims(
        read("l.csv", "Who,Whom\nA,B\n", columns={"source": "who", "target": "Whom"}), "source"
    ) == ["a"]
    assert claims(read("l.csv", "source,target\nA,B\n", columns="source=2,target=1"), "source") == ["b"]


def test_a_mapping_meant_for_another_file_leaves_a_clear_table_alone(read):
    mapping = "source=1,target=2,strength=3,date=4"
    assert list(objects(read("n.csv", "Id,Label\n1,War and peace in 4 parts\n", columns=mapping))) == [
        "war and peace in 4 parts"
    ]
    reading = read("l.csv", "target,source\nA,B\n", columns=mapping)
    assert claims(reading, "source") == ["b"]
    assert "was not used" in reading.warnings[0]


@pytest.mark.parametrize(
    "options",
    [
        {"columns": "sorce=1"},
        {"columns": "source=1,target=1"},
        {"encoding": "rot13"},
        {"decimal": ";"},
        {"date_order": "x"},
    ],
)
def test_a_wrong_option_names_its_flag(options):
    with pytest.raises(CorrelatorError, match="--" + next(iter(options)).replace("_", "-")):
        ReadOptions(**options)


def test_a_column_that_only_sounds_like_a_field_is_left_out(read):
    reading = read("l.csv", "source,target,Value,Data\nA,B,freedom,survey\nB,C,,census\n")
    assert claims(reading, "strength", "date") == [(None, None)] * 2
    assert ["'Value'" in reading.warnings[0], "'Data'" in reading.warnings[1]] == [True, True]


def test_gephi_tables_with_unrelated_names_join_through_their_ids(kb, tmp_path):
    (tmp_path / "ties.csv").write_text("Source,Target\n1,2\n")
    (tmp_path / "towns.csv").write_text("Id,Label\n1,Paris\n2,Rome\n")
    kb.ingest(tmp_path / "ties.csv")
    kb.ingest(tmp_path / "towns.csv")
    assert list(kb.to_networkx().edges()) == [("Paris", "Rome")]


def test_source_beside_from_and_to_is_a_citation(read):
    assert claims(read("l.csv", "Source,From,To\nReuters,A,B\n"), "source", "target") == [("a", "b")]


def test_a_coverage_note_stands_above_the_header_or_in_a_column(read):
    above = read("l.csv", "Coverage: five largest, by value\nsource,target\nA,B\n")
    column = read("l.csv", 'source,target,coverage\nA,B,"five largest, by value"\nB,C,\n')
    assert above.documents[0].coverage == column.documents[0].coverage == "five largest, by value"


def test_an_objects_table(read):
    table = (
        "Name,Type,System class,Features,Aliases,Power,Region\n"
        "United States,Country,,stability|trade,USA| U.S. |A\\|B,1 234.5,NA\n"
        "oil,commodity,narzędzie,,,n/a,\n"
        "united states,,,,America,,\n"
        "Total,,,,,1234.5,\n"
    )
    reading = read("o.csv", table)
    states, oil = objects(reading).values()
    assert (states.aliases, states.features) == (("USA", "U.S.", "A|B", "America"), ("stability", "trade"))
    assert (states.power, states.attributes, states.named, states.declared) == (
        1234.5,
        {"Region": "NA"},
        True,
        True,
    )
    assert (oil.system_class, oil.power, oil.named) == ("tool", None, False)
    assert skipped(reading) == {5: "it is a row of totals"}


def test_power_from_unit_power_quality_and_quantity(read):
    assert objects(read("o.csv", "name,unit power,quality,quantity\nA,10,0.5,4\n"))["a"].power == 20


def test_gephi_edges_take_their_labels_from_the_nodes_beside_them(read, tmp_path):
    nodes = "Id,Label\n1,Paris\n2,Paris\n3,Rome\n"
    assert objects(read("eu-nodes.csv", nodes))["rome"].aliases == ("3",)
    edges = read("eu-edges.csv", "Source,Target,Type,Id\n1,2,Directed,0\n2,3,Undirected,1\n")
    declared = objects(read("eu-nodes.csv", nodes))
    assert objects(edges).keys() == declared.keys()
    assert (len(declared), declared["rome"].aliases) == (3, ())
    assert claims(edges, "relation_type", "undirected") == [
        ("control", False),
        ("control", True),
        ("control", True),
    ]
    assert companions(tmp_path / "eu-edges.csv") == [tmp_path / "eu-nodes.csv"]


def test_a_workbook_is_one_document_of_all_its_sheets(read):
    book = workbook(
        Notes=[["Prepared for the board"]],
        Connections=[
            [],
            [None, "From", "To", "Weight", "Date"],
            [None, 7, "B", 0.125, dt.datetime(2024, 3, 4)],
            [None, "B"],
        ],
        Elements=[["ID", "Label", "Power"], [7.0, "007", 1.234], [8, "B", "2,5"]],
    )
    reading = read("map.xlsx", book)
    assert claims(reading, "source", "target", "strength", "date", "row") == [
        ("007", "b", 0.125, dt.date(2024, 3, 4), 3)
    ]
    assert [item.power for item in objects(reading).values()] == [1.234, 2.5]
    assert skipped(reading) == {4: "sheet 'Connections': the target is empty"}
    assert "'Notes'" in reading.warnings[0]


def test_merged_cells_percent_formats_and_remarks_beside_a_sheets_table(read):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (["source", "target", "share (%)"], ["A", "B", 0.24], [None, "C", 6, None, "check this"]):
        sheet.append(row)
    sheet["C2"].number_format = "0%"
    sheet.merge_cells("A2:A3")
    book.save(out := io.BytesIO())
    reading = read("l.xlsx", out.getvalue())
    assert claims(reading, "source", "target", "strength") == [("a", "b", 0.24), ("a", "c", 0.06)]


def test_reading_csv_imports_no_heavy_library(tmp_path):
    (path := tmp_path / "l.csv").write_text(LINKS, encoding="utf-8")
    script = (
        "import sys, pathlib; from correlator.readers import files, options;"
        "files.read_file(pathlib.Path(sys.argv[1]), options.ReadOptions());"
        "print(sorted({'pandas', 'openpyxl', 'yaml', 'lxml', 'networkx'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "[]\n"
