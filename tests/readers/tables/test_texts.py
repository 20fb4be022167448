import datetime as dt

import pandas
import pytest

from correlator.model.errors import CorrelatorError
from correlator.readers.options import ReadOptions
from correlator.readers.values import read_value
from tests.readers.samples import TEXTS, objects, skipped, workbook

FIRST, SECOND = "Frost cut the harvest, badly.", "Tolls raised prices."


def texts(reading):
    return [document.text for document in reading.documents]


@pytest.mark.parametrize("title", ["Text", "Response", "TREŚĆ", "transcript"])
def test_each_row_is_a_document_with_its_fields(read, title):
    first, second = read("a.csv", "Survey of growers\n\n" + TEXTS.replace("Text", title)).documents
    assert (first.name, first.text, first.date) == ("a.csv#4", FIRST, dt.date(2024, 3, 14))
    assert (first.metadata, first.access) == ({"Name": "Grower 1"}, ())
    assert (second.date, second.access) == (dt.date(2024, 4, 5), ("board", "finance"))


def test_a_row_that_is_unclear_is_skipped_and_never_opened(read):
    rows = ["Rain fell, and so on,board", "Tolls raised prices.,board", ",board", "text,access"]
    reading = read("a.csv", "\n".join(["text,access", *rows]))
    assert (texts(reading), list(skipped(reading))) == ([SECOND], [2, 4, 5])
    assert list(skipped(read("a.csv", "text,access,access\nOne.,a,b\nTwo.,,\n"))) == [2]


def test_one_column_of_texts_needs_no_quotes(read):
    assert texts(read("a.csv", f"text\n{FIRST}\n{SECOND}\n")) == [FIRST, SECOND]


def test_any_column_can_be_named_and_an_unread_one_is_pointed_out(read):
    table = (
        "Name,What changed?\nGrower 1,Frost cut our whole harvest.\nGrower 2,Tolls raised all our prices.\n"
    )
    reading = read("a.csv", table)
    assert list(objects(reading)) == ["grower 1", "grower 2"]
    assert "--columns text=What changed?" in reading.warnings[0]
    assert len(read("a.csv", table, columns="text=What changed?").documents) == 2
    assert texts(read("a.csv", f"7,{SECOND}\n", columns="id=1,text=2")) == [SECOND]
    with pytest.raises(CorrelatorError, match="text="):
        read("a.csv", table.replace("Name", "Who").replace(".", "").replace("?", ""))


def test_links_and_objects_with_remarks_stay_what_they_are(read):
    for table in ("From,To,Text\nA,B,{}\n", "Name,Power,Text\nA,3,{}\n", "Name,Notes\nA,{}\n"):
        assert read("a.csv", table.format(SECOND)).documents[0].kind == "table"


def test_texts_on_several_sheets_and_in_a_dataframe(read):
    north, south = (
        [["id", "Answer", "Date"], [1, text, dt.datetime(2024, 3, 4)]] for text in (FIRST, SECOND)
    )
    reading = read("a.xlsx", workbook(North=north, South=south, Empty=[["text"]]))
    assert [(each.name, each.text) for each in reading.documents] == [("1", FIRST), ("South#1", SECOND)]
    assert "'Empty'" in reading.warnings[0]
    assert texts(read_value(pandas.DataFrame({"Answer": [FIRST]}), "a", ReadOptions())) == [FIRST]


def test_sentences_under_an_unknown_title_are_the_texts_and_a_warning_says_so(read):
    reading = read(
        "a.csv", f'url,headline,Why did you leave?\nhttp://a,Frost,"{FIRST}"\nhttp://b,Tolls,"{FIRST}"\n'
    )
    assert (texts(reading), reading.documents[0].title) == ([FIRST, FIRST], "Frost")
    assert "'Why did you leave?'" in reading.warnings[0] and "source=Who" in reading.warnings[0]
    with pytest.raises(CorrelatorError, match="No row has the headers"):
        read("a.csv", f'frost,harvest,"{FIRST}"\ntolls,prices,"{FIRST}"\n')


def test_the_answers_to_a_question_need_no_stops(read):
    answers = ["the drought cut our harvest", "New roads brought more traders"]
    rows = "".join(f"I do not know yet,{each}\n" for each in answers)
    reading = read("form.csv", "Will you stay?,What changed?\n" + rows)
    assert [each.text for each in reading.documents] == answers
    assert not any("Will you stay" in warning for warning in reading.warnings)


@pytest.mark.parametrize("title", ["Abstract", "Abstract Note"])
def test_a_reference_with_no_abstract_is_no_document(read, title):
    reading = read("refs.csv", f"Title,{title}\nA,Floods raised rice prices.\nB,[No abstract available]\n")
    assert [each.title for each in reading.documents] == ["A"]
    assert ([row.reason for row in reading.skipped_rows], reading.warnings) == (["it has no abstract"], [])
