import io
import os
import zipfile
import zlib

import pytest

from correlator.model.errors import CorrelatorError
from correlator.readers.files import read_file
from correlator.readers.limits import MB
from correlator.readers.options import ReadOptions
from tests.readers.samples import deck, json_lines, pdf, skipped, strict_word, workbook, zipped

ENTITIES = '<!DOCTYPE g [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><graphml><node id="&b;"/></graphml>'
REFUSED = {
    "deep.json": ("[" * 100_000, "nested"),
    "deep.gexf": ("<gexf>" + "<a>" * 100_000, "nested"),
    "deep.md": ("---\na: " + "[" * 10_000 + "\n---\nText.", "nested"),
    "deep.html": ("<div>Oil rose. " * 300, "nested"),
    "wide.graphml": ("<graphml>" + "".join(f'<key id="{n}"/>' for n in range(3_000)), "columns"),
    "entities.graphml": (ENTITIES, "entities"),
    "wide.csv": ("source,target" + ",x" * 3_000, "columns"),
    "one line.csv": ("x" * 3 * MB, "line is longer"),
    "quotes.csv": ("source,target\n" + 'a","b\n' * 3_000, "quotes do not pair up"),
    "really a workbook.csv": (workbook(A=[]), "proper extension"),
    "really a pdf.txt": (pdf([]), "PDF"),
    "noise.txt": (bytes(range(256)) * 10, "not text"),
    "empty.txt": ("", "no text"),
    "empty.csv": ("\n", "empty"),
    "broken.pdf": ("%PDF-1.4 and no more", "damaged"),
    "broken.docx": ("PK", "damaged"),
    "locked.xlsx": (b"\xd0\xcf\x11\xe0 and so on", "password"),
    "broken.json": ('{\n"elements": [\n}', "line 3"),
    "old.ppt": ("", "Save it as .pptx"),
    "outlook.msg": ("", "Save it as .eml"),
    "events.zip": ("", "Unpack it"),
    "locked.pptx": (b"\xd0\xcf\x11\xe0 and so on", "password"),
    "really a word file.pptx": (zipped(strict_word("")), "another kind"),
    "deep.docx": (zipped(strict_word("<w:sdt>" * 5_000 + "</w:sdt>" * 5_000)), "damaged"),
    "entities.docx": (zipped(strict_word("") | {"word/document.xml": ENTITIES}), "entities"),
    "entities.stmx": (ENTITIES.replace("graphml", "xmile"), "entities"),
    "deep.mmp": ("<mentalModeler>" + "<a>" * 100, "nested"),
    "empty.pptx": (zipped(deck("")), "no text"),
    "deep.eml": ("Content-Type: message/rfc822\n\n" * 60 + "Text.", "nested"),
    "deeper.eml": ("Content-Type: message/rfc822\n\n" * 2_000 + "Text.", "nested"),
    "headless.eml": ("Oil rose.", "headers"),
    "really a pdf.eml": (pdf([]), "PDF"),
    "empty.mbox": ("", "no message"),
    "empty.ris": ("Oil rose.", "no reference"),
    "titles.ris": ("TY  - JOUR\nTI  - Oil\nER  - ", "with their abstracts"),
    "old.xls": ("", "Save it as .xlsx"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(CorrelatorError, match=cause):
        read(name, content)


def test_a_huge_file_and_a_pipe_are_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(300 * MB)
    os.mkfifo(tmp_path / "pipe.txt")
    for name, cause in (
        ("huge.txt", "limit is 256 MB"),
        ("pipe.txt", "regular"),
        ("gone.txt", "cannot be read"),
    ):
        with pytest.raises(CorrelatorError, match=cause):
            read_file(tmp_path / name, ReadOptions())


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.pptx"])
def test_an_archive_that_unpacks_to_too_much_is_refused(read, name):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(20 * MB))
    with pytest.raises(CorrelatorError, match="unpacks to more than 16 MB"):
        read(name, out.getvalue())


def test_a_pdf_that_unpacks_to_too_much_is_refused(read):
    stream = b"9 0 obj\n<</Filter/FlateDecode>>\nstream\n" + zlib.compress(bytes(20 * MB)) + b"\nendstream\n"
    with pytest.raises(CorrelatorError, match="unpacks to more than 16 MB"):
        read("a.pdf", pdf([(72, 600, "Oil rose.")]) + stream)


def test_yaml_aliases_are_not_expanded(read):
    reading = read("a.md", "---\na: &a [x, x]\nb: [*a, *a]\n---\nText.")
    assert reading.documents[0].metadata == {}
    assert "alias" in reading.warnings[0]


def test_one_record_past_a_limit_does_not_stop_the_others(read):
    deep = '{"text": "a", "metadata": ' + '{"a":' * 60 + "1" + "}" * 61 + "\n"
    reading = read("d.jsonl", deep + json_lines({"id": "x" * 501, "text": "b"}, {"text": "c"}))
    assert [document.text for document in reading.documents] == ["c"]
    assert "nested" in skipped(reading)[1]
    assert "501" in skipped(reading)[2]


def test_a_million_characters_with_no_line_break_are_read(read):
    assert len(read("a.txt", "Oil rose. " * 110_000).documents[0].text) == 1_100_000
