"""PDF files: their text in reading order, with the place where each page starts."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.model.text import clean
from correlator.readers.limits import MAX_FILE_BYTES, MAX_PAGES, check_pdf_streams
from correlator.readers.options import ReadOptions
from correlator.readers.text.dating import dateline
from correlator.readers.text.pdf_layout import Line, Page, in_reading_order, without_running_heads
from correlator.readers.text.pdf_paragraphs import joined
from correlator.readers.text.prose import text_reading

# PDFium may be used by one thread at a time, and the web server has several.
_PDFIUM = threading.Lock()
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_PLAIN = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "\xad": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | {"\uf0b7": "•", "\uf0a7": "•"}
)
_GUTTER = 0.9
"""A gap of this many line heights between two words parts columns or cells."""
_SCAN_LETTERS = 40
"""A scanned page may bear a stamp or a page number, but no more text than this."""


def read_pdf(path: Path, options: ReadOptions) -> FileContents:
    """Read a PDF that has text. A scan is refused, and scanned pages among others are named."""
    pages, scanned, title = _load(path)
    if len(scanned) == len(pages) or not any(page.lines for page in pages):
        raise CorrelatorError("It has no text and needs OCR. Run it through a tool such as ocrmypdf first.")
    warnings = []
    if scanned:
        numbers = ", ".join(map(str, scanned[:10])) + (", ..." if len(scanned) > 10 else "")
        warnings.append(
            f"{len(scanned)} page(s) are pictures with no text, and need OCR to be read: {numbers}."
        )
    pages = [in_reading_order(page) for page in pages]
    text, starts = joined(without_running_heads(pages))
    fields = {"title": title, "dateline": dateline(line.text for line in pages[0].lines)}
    return text_reading(path.name, text, fields, options, f"PDF ({len(pages):,} pages)", warnings, starts)


def _load(path: Path) -> tuple[list[Page], list[int], str]:
    check_pdf_streams(raw := path.read_bytes())
    pages, scanned, size = [], [], 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(raw)) as document:
            if len(document) > MAX_PAGES:
                raise CorrelatorError(
                    f"It has {len(document):,} pages and the limit is {MAX_PAGES:,}. Split it."
                )
            for number in range(len(document)):
                with closing(document[number]) as page, closing(page.get_textpage()) as text:
                    if (size := size + text.count_chars()) > MAX_FILE_BYTES:
                        raise CorrelatorError(
                            f"Its text is longer than {MAX_FILE_BYTES:,} characters. Split it."
                        )
                    pages.append(Page(list(_lines(text)), page.get_height()))
                    if text.count_chars() < _SCAN_LETTERS and _is_picture(page):
                        scanned.append(number + 1)
            return pages, scanned, document.get_metadata_value("Title")
    except (pdfium.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower():
            raise CorrelatorError("It has a password. Save a copy without one.") from None
        raise CorrelatorError("It is damaged or is not a PDF. Download or save it again.") from None


def _is_picture(page: Any) -> bool:
    for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        if (right - left) * (top - bottom) * 3 > page.get_width() * page.get_height():
            return True
    return False


def _lines(page: Any) -> Iterator[Line]:
    """Yield the runs of words that share a baseline and have no wide gap, in the order they are drawn."""
    text = page.get_text_range(errors="replace")
    if len(text) != page.count_chars():
        codes = (pdfium.raw.FPDFText_GetUnicode(page, index) for index in range(page.count_chars()))
        text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    words: list[str] = []
    left = right = bottom = size = 0.0
    for word in _WORD.finditer(text):
        start, low, _, high = page.get_charbox(word.start(), loose=True)
        end = page.get_charbox(word.end() - 1, loose=True)[2]
        reach = max(size, high - low)
        if words and (abs(low - bottom) > reach * 0.6 or not -reach < start - right < reach * _GUTTER):
            yield Line(clean(" ".join(words).translate(_PLAIN)), left, right, bottom, size)
            words = []
        if not words:
            left = start
        # A bullet or a note's mark is set in another font than its line.
        if not words or (len(words) == 1 and len(words[0]) < 3):
            bottom, size = low, high - low
        words.append(word[0])
        right = end
    if words:
        yield Line(clean(" ".join(words).translate(_PLAIN)), left, right, bottom, size)
