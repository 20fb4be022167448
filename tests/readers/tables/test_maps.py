"""Causal maps as analysts keep them in tables."""

from itertools import pairwise

import pandas
import pytest

from correlator.model.errors import CorrelatorError
from correlator.readers.options import ReadOptions
from correlator.readers.values import read_value
from tests.readers.samples import MATRIX, claims, objects, skipped, workbook

FIELDS = ("source", "target", "sign", "strength")
LINKS = [("frost", "fruit", "-", 0.7), ("fruit", "exports", "+", 0.4), ("exports", "fruit", "+", 0.1)]
MATRICES = {
    "an empty corner": MATRIX,
    "a corner that sounds like objects": "Name" + MATRIX,
    "a corner that explains": "From \\ To" + MATRIX,
    "no corner": MATRIX[1:],
    "a title": "Orchard map,,,\n\n" + MATRIX,
    "polish excel": MATRIX.replace(",", ";").replace(".", ","),
    "blanks": MATRIX.replace(",0,", ",,").replace(",0\n", ",-\n"),
    "a diagonal": MATRIX.replace("Frost,0,", "Frost,1,"),
    "another order": "x,exports,FROST,Fruit,Total\nFrost,0,0,-0.7,-0.7\nFruit,0.4,0,0,0.4\nExports,0,0,0.1,0.1\nSum,1,0,1,2\n",
    "numbered rows and remarks": "No,Factor,Frost,Fruit,Exports,Notes\n1,Frost,0,-0.7,0,cold\n"
    "2,Fruit,0,0,0.4,\n3,Exports,0,0.1,0,by sea\n",
    "a row of units": MATRIX.replace("\nFrost", "\n,(weight),(weight),(weight)\nFrost"),
    "no row labels": "Frost,Fruit,Exports\n0,-0.7,0\n0,0,0.4\n0,0.1,0\n",
}


@pytest.mark.parametrize("way", MATRICES)
def test_a_matrix_links_each_row_to_each_column(read, way):
    reading = read("m.csv", MATRICES[way])
    assert claims(reading, *FIELDS) == LINKS
    assert ("matrix" in reading.read_as, reading.skipped_rows, reading.warnings) == (True, [], [])


def test_a_matrix_in_a_workbook_a_text_file_and_a_dataframe(read):
    names, cells = ["Frost", "Fruit", "Exports"], [[0, -0.7, 0], [0, 0, 0.4], [0, 0.1, None]]
    rows = [[], [None, None, *names], *([None, name, *row] for name, row in zip(names, cells, strict=True))]
    assert claims(read("m.xlsx", workbook(Map=rows)), *FIELDS, "row") == [
        (*link, row) for row, link in enumerate(LINKS, 3)
    ]
    assert claims(read("m.txt", MATRIX.replace(",", "\t").encode("utf-16")), *FIELDS) == LINKS
    assert claims(read_value(pandas.DataFrame(cells, names, names), "m", ReadOptions()), *FIELDS) == LINKS


def test_a_matrix_longer_than_the_search_for_a_header(read):
    names = [f"n{number}" for number in range(80)]
    rows = [[name, *("1" if to == at + 1 else "0" for to in range(80))] for at, name in enumerate(names)]
    reading = read("m.csv", "\n".join(map(",".join, [["", *names], *rows])))
    assert claims(reading, "source", "target") == list(pairwise(names))


def test_a_matrix_of_signs_needs_no_shared_names(read):
    reading = read("m.csv", ",Yield,Cost\nFrost,--,+\nRain,++,0\nSubsidy,,-\n")
    assert claims(reading, *FIELDS) == [
        ("frost", "yield", "-", 1.0),
        ("frost", "cost", "+", 0.5),
        ("rain", "yield", "+", 1.0),
        ("subsidy", "cost", "-", 0.5),
    ]


def test_a_symmetric_matrix_shows_no_feedback_and_a_bad_cell_is_listed(read):
    assert set(claims(read("m.csv", ",A,B,C\nA,0,1,1\nB,1,0,0\nC,1,0,0\n"), "undirected")) == {True}
    assert "'much'" in skipped(read("m.csv", MATRIX.replace("0.4", "much")))[3]


def test_a_table_of_figures_is_no_matrix(read):
    with pytest.raises(CorrelatorError, match="no matrix"):
        read("m.csv", ",2023,2024\nPoland,1,2\nChile,3,4\n")
    assert list(objects(read("o.csv", "Name,Area,People\nPoland,1,2\nChile,3,4\n"))) == ["poland", "chile"]


@pytest.mark.parametrize(
    ("title", "signs", "read_as", "warned"),
    [
        ("Polarity", ["−−", "+", "+ + +", "---"], "-++-", False),
        ("Type", ["--", "+++"], "-+", False),
        ("Weight", ["--", "+", "-"], "-+-", True),
        ("Sign", ["--", "++"], "-+", True),
        ("Sign", ["--", "+-"], "+-", False),
        ("Type", ["--", "++"], "++", True),
    ],
)
def test_two_minuses_are_strong_or_kumus_by_their_company(read, title, signs, read_as, warned):
    reading = read("l.csv", f"From,To,{title}\n" + "".join(f"A,B,{sign}\n" for sign in signs))
    assert ("".join(claims(reading, "sign")), bool(reading.warnings)) == (read_as, warned)


def test_grades_give_strengths(read):
    assert claims(read("l.csv", "From,To,Sign\nA,B,-\nA,C,++++\nA,D,?\n"), "strength") == [0.25, 1.0, None]


@pytest.mark.parametrize(
    "cells", [("0.3", "-0.6"), ("Positive", "negative"), ("+", "-"), ("increases", "decreases")]
)
def test_a_column_of_signs_is_used_or_pointed_out(read, cells):
    rows = "A,B,{}\nB,C,{}\n".format(*cells)
    assert claims(read("l.csv", "From,To,Impact\n" + rows), "sign") == ["+", "-"]
    [warning] = read("l.csv", "From,To,Tendency\n" + rows).warnings
    option = warning.rpartition("--columns ")[2].rstrip(".")
    reading = read("l.csv", "From,To,Tendency\n" + rows, columns=option)
    assert (claims(reading, "sign"), reading.warnings) == (["+", "-"], [])


def test_other_columns_earn_no_warning(read):
    assert read("l.csv", "From,To,lat,Change,Colour\nA,B,-3.5,-250,red\nB,C,2,10,-\n").warnings == []


def test_a_strength_of_zero_is_no_link(read):
    reading = read("l.csv", "From,To,Value,Stance\nA,B,2,\nB,A,0.0,\nA,C,0%,\nB,C,0,denied\n")
    assert claims(reading, "source", "target", "stance") == [("a", "b", "asserted"), ("b", "c", "denied")]
    assert reading.warnings == ["2 row(s) have a strength of 0 and are no links, first row 3."]


@pytest.mark.parametrize("title", ["factor_id", "Code", "No."])
def test_links_find_the_ids_whatever_their_title(read, title):
    factors = [["label", "size", title], ["Frost", 1, 11], ["Fruit", 1, 12], ["Exports", 2, 13]]
    statements = [["statement_id", "text"], [1, "The frost killed the fruit."]]
    book = workbook(factors=factors, links=[["from", "to"], [11, 12], [12, "13.0"]], statements=statements)
    reading = read("m.xlsx", book)
    assert claims(reading, "source", "target") == [("frost", "fruit"), ("fruit", "exports")]
    assert "'statements'" in reading.warnings[0]
    read("m-factors.csv", f"label,{title}\nFrost,11\nFruit,12\n")
    assert claims(read("m-links.csv", "from,to\n11,12\n"), "source", "target") == [("frost", "fruit")]


def test_labels_beside_ids_name_the_ends(read):
    table = "from,to,from_label,to_label,source_id,quote\n1,2,Frost,Fruit,R1,It froze\n"
    assert claims(read("l.csv", table), "source", "target", "quote") == [("frost", "fruit", "It froze")]


@pytest.mark.parametrize(("nodes", "edges"), [("7.0", "7"), ("7", "7.0"), ("7.0", "7.0")])
def test_an_id_is_the_same_with_a_decimal_point(read, nodes, edges):
    read("m-nodes.csv", f"Id,Label\n{nodes},Frost\n7.1,Fruit\n")
    assert claims(read("m-edges.csv", f"Source,Target\n{edges},7.1\n"), "source", "target") == [
        ("frost", "fruit")
    ]


def test_kumus_several_targets_share_their_row(read):
    reading = read("l.csv", "From,To\nFrost,Fruit | Roads|\nRoads,\nFruit,Exports\n")
    assert claims(reading, "target", "row") == [("fruit", 2), ("roads", 2), ("exports", 4)]
    assert list(skipped(reading)) == [3]
    assert claims(read("l.csv", "source,target\nFrost,A|B\n"), "target") == ["a|b"]
    book = workbook(Elements=[["Label"], ["A|B"]], Connections=[["From", "To"], ["Frost", "A|B"]])
    assert claims(read("k.xlsx", book), "target") == ["a|b"]


def test_kumus_sheets_may_be_ignored_or_hold_two_tables(read):
    both = [["Label", "Type"], ["Frost", "weather"], [], [], ["From", "To"], ["Frost", "Fruit"]]
    reading = read("k.xlsx", workbook(**{"Map": both, "2019 (Ignore)": [["From", "To"], ["A", "B"]]}))
    assert claims(reading, "source", "target", "row") == [("frost", "fruit", 6)]
    assert objects(reading)["frost"].type == "weather"
    assert "'2019 (Ignore)'" in reading.warnings[0]


def test_a_matrix_whose_column_names_r_has_rewritten(read):
    matrix = '"","Crop.yield","Food.prices"\n"Crop yield",0,-0.6\n"Food prices",NA,0\n'
    assert claims(read("m.csv", matrix), "source", "target", "sign") == [("crop yield", "food prices", "-")]


def test_a_row_that_repeats_a_name_is_not_the_head_of_a_matrix(read):
    table = "id,source,from country,target,to country,weight\n1,Police,X,X,X,1\n2,X,,Y,,1\n"
    assert claims(read("m.csv", table), "source", "target") == [("police", "x"), ("x", "y")]


def test_kumus_word_for_a_minus_runs_forward(read):
    reading = read("k.csv", "From,To,Type\nDeaths,Population,subtracts from\n")
    assert (claims(reading, "source", "sign"), list(reading.warnings)) == ([("deaths", "-")], [])
