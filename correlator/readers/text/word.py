"""Word documents, as they read with tracked changes accepted."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from correlator.model.documents import FileContents
from correlator.model.text import tidy
from correlator.readers.decoding import plain_lines
from correlator.readers.limits import MAX_UNPACKED_WORD_BYTES
from correlator.readers.office import opening
from correlator.readers.options import ReadOptions
from correlator.readers.text.dating import dateline
from correlator.readers.text.prose import text_reading

_PARAGRAPH, _ROW, _TEXT = map(qn, ("w:p", "w:tr", "w:t"))
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_LEFT_OUT = {
    *map(qn, ("w:del", "w:moveFrom", "w:pPr")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}


def read_word(path: Path, options: ReadOptions) -> FileContents:
    """Read the body with its tables and text boxes, then the notes. Comments and page heads are left out."""
    with opening(path, "Word", MAX_UNPACKED_WORD_BYTES), path.open("rb") as file:
        document = docx.Document(file)
        parts = [document.element.body]
        for relationship in document.part.rels.values():
            if relationship.reltype.endswith(("/footnotes", "/endnotes")):
                parts.append(parse_xml(relationship.target_part.blob))
        text = "\n\n".join(block for part in parts for block in _blocks(part))
        title = document.core_properties.title
    fields = {"title": title, "dateline": dateline(filter(None, text[:2_000].split("\n")))}
    return text_reading(path.name, plain_lines(text), fields, options, "Word document")


def _blocks(element: Any) -> Iterator[str]:
    """Yield paragraphs, and a table's rows with bars between their cells."""
    for child in element:
        if child.tag == _PARAGRAPH:
            boxes: list[str] = []
            if text := "".join(_runs(child, boxes)).strip():
                yield text
            yield from boxes
        elif child.tag == _ROW:
            cells = [list(_blocks(cell)) for cell in child if cell.tag not in _LEFT_OUT]
            # A table that only lays out the page holds whole paragraphs.
            if any(len(cell) > 1 for cell in cells):
                yield from (block for cell in cells for block in cell)
            elif any(cells):
                yield " | ".join(tidy(cell[0]) for cell in cells if cell)
        elif child.tag not in _LEFT_OUT:
            yield from _blocks(child)


def _runs(element: Any, boxes: list[str]) -> Iterator[str]:
    for child in element:
        if child.tag == _TEXT:
            yield child.text or ""
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag == qn("w:txbxContent"):
            boxes.extend(_blocks(child))
        elif child.tag not in _LEFT_OUT:
            yield from _runs(child, boxes)
