"""The blocks of a brief as a Word document."""

import io
import re
from collections.abc import Sequence

import docx
import resvg_py
from docx.document import Document
from docx.shared import Inches, Pt, RGBColor

from correlator.render.blocks import Block, Fields, Figure, Heading, Paragraph, Quote, Table
from correlator.render.plain import cell, line, readable

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_MUTED = RGBColor(0x66, 0x72, 0x81)
_WIDEST, _TALLEST, _PIXELS_AN_INCH, _ZOOM = 6.5, 8.0, 110, 2
_LONGEST_TITLE = 255


def write(title: str, blocks: Sequence[Block]) -> bytes:
    """Return the file's bytes. It uses Word's own styles, so that a house template restyles it."""
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = line(title)[:_LONGEST_TITLE], "", ""
    document.styles["Normal"].font.name = "Calibri"
    document.sections[0].left_margin = document.sections[0].right_margin = Inches(1)
    for block in blocks:
        _add(document, block)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def _add(document: Document, block: Block) -> None:
    match block:
        case Heading(text, level):
            document.add_heading(line(text), level - 1)
        case Paragraph(text, tone, cites):
            paragraph = document.add_paragraph()
            run = paragraph.add_run(line(text))
            run.bold, run.italic = tone in ("lead", "warning"), tone == "note"
            if cites:
                paragraph.add_run(" " + "".join(f"[{number}]" for number in cites)).font.color.rgb = _MUTED
        case Fields(pairs):
            for label, value in pairs:
                paragraph = document.add_paragraph(style="List Bullet")
                paragraph.add_run(f"{line(label)}: ").bold = True
                paragraph.add_run(cell(value))
        case Quote(words, source, label, number):
            lead = f"[{number}] " * bool(number) + f"{line(label)}: " * bool(label)
            paragraph = document.add_paragraph(lead + (f"“{readable(words)}” " if words else ""))
            paragraph.add_run(line(source)).font.color.rgb = _MUTED
            for run in paragraph.runs:
                run.font.size = Pt(9.5)
        case Table(columns, rows):
            table = document.add_table(0, len(columns), "Light List Accent 1")
            for row in (columns, *rows):
                for box, item in zip(table.add_row().cells, row, strict=True):
                    box.text = cell(item)
            document.add_paragraph()
        case Figure(svg):
            _add_picture(document, svg)
        case _:
            raise TypeError(f"Word has no form for a {type(block).__name__}.")


def _add_picture(document: Document, svg: str) -> None:
    # Linux seldom has the fonts that a browser would stand in for.
    svg = svg.replace("Helvetica,Arial,", "Helvetica,Arial,Liberation Sans,DejaVu Sans,", 1)
    width, height = map(float, re.findall(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg)[0])
    picture = io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=_ZOOM, dpi=96)))
    document.add_picture(picture, Inches(min(width / _PIXELS_AN_INCH, _WIDEST, _TALLEST * width / height)))
