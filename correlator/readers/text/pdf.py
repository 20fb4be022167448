"""PDF files: their text in reading order, with the place where each page starts."""

import threading
import unicodedata
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.limits import MAX_FILE_BYTES, MAX_PAGES, check_pdf_streams
from correlator.readers.options import ReadOptions
from correlator.readers.text.dating import dateline
from correlator.readers.text.lost_pages import listed
from correlator.readers.text.pdf_layout import Page, in_reading_order, without_running_heads
from correlator.readers.text.pdf_lines import upright_pages
from correlator.readers.text.pdf_paragraphs import joined
from correlator.readers.text.prose import text_reading

# PDFium may be used by one thread at a time, and the web server has several.
_PDFIUM = threading.Lock()
_SCAN_LETTERS = 40
"""A scanned page may bear a stamp beside its running heads, but no more text than this."""
_HEAD_LETTERS = 300
_OUTLINED_LETTERS = 300
"""So many shapes on a page with no text are letters that were turned into outlines."""

_PICTURES = "are pictures with no text, and need OCR to be read"
_GARBLED = "have fonts that do not say which letters they draw, and need OCR to be read"
_DAMAGED = "are damaged and were not read"
_SLANTED = "have only slanted, struck or hidden text, which was not read"


class _Loaded(NamedTuple):
    ways: list[Page]
    """The page once for each way that its text runs."""
    loss: str | None = None
    """What is wrong with the page, if it turns out to have no text."""


def read_pdf(path: Path, options: ReadOptions) -> FileContents:
    """Read a PDF that has text. A scan is refused, and any other page that gives no text is named."""
    loaded, title = _load(path)
    ordered = [list(map(in_reading_order, each.ways)) for each in loaded]
    bodies = without_running_heads([ways[0] for ways in ordered])
    pages = [[body, *ways[1:]] for body, ways in zip(bodies, ordered, strict=True)]
    lost: dict[str, list[int]] = {}
    for number, (each, ways) in enumerate(zip(loaded, pages, strict=True), 1):
        if each.loss and sum(len(line.text) for page in ways for line in page.lines) < _SCAN_LETTERS:
            lost.setdefault(each.loss, []).append(number)
    if len(lost.get(_DAMAGED, ())) == len(pages):
        raise CorrelatorError("Its pages are damaged. Download or save it again.")
    text, starts = joined(pages)
    if sum(map(len, lost.values())) == len(pages) or not text:
        raise CorrelatorError("It has no text and needs OCR. Run it through a tool such as ocrmypdf first.")
    warnings = [f"{len(numbers)} page(s) {loss}: {listed(numbers)}." for loss, numbers in lost.items()]
    fields = {"title": title, "dateline": dateline(line.text for line in ordered[0][0].lines)}
    return text_reading(path.name, text, fields, options, f"PDF ({len(pages):,} pages)", warnings, starts)


def _load(path: Path) -> tuple[list[_Loaded], str]:
    check_pdf_streams(raw := path.read_bytes())
    loaded, size = [], 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(raw)) as document:
            if len(document) > MAX_PAGES:
                raise CorrelatorError(
                    f"It has {len(document):,} pages and the limit is {MAX_PAGES:,}. Split it."
                )
            for number in range(len(document)):
                try:
                    with closing(document[number]) as page, closing(page.get_textpage()) as characters:
                        if (size := size + characters.count_chars()) > MAX_FILE_BYTES:
                            raise CorrelatorError(
                                f"Its text is longer than {MAX_FILE_BYTES:,} characters. Split it."
                            )
                        loaded.append(_page(page, characters))
                except pdfium.PdfiumError:
                    loaded.append(_Loaded([Page([], 0)], _DAMAGED))
            return loaded, document.get_metadata_value("Title")
    except (pdfium.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower():
            raise CorrelatorError("It has a password. Save a copy without one.") from None
        raise CorrelatorError("It is damaged or is not a PDF. Download or save it again.") from None


def _page(page: Any, characters: Any) -> _Loaded:
    ways = upright_pages(page, characters)
    text = "".join(line.text for way in ways for line in way.lines).replace(" ", "")
    if _is_garbled(text):
        return _Loaded([Page([], 0)], _GARBLED)
    if len(text) < _HEAD_LETTERS and _is_picture(page):
        return _Loaded(ways, _PICTURES)
    is_slanted = len(text) < _SCAN_LETTERS and characters.count_chars() > 2 * len(text) + _SCAN_LETTERS
    return _Loaded(
        ways, _SLANTED if is_slanted and characters.get_text_range(errors="replace").split() else None
    )


def _is_garbled(text: str) -> bool:
    sample = text[:2_000]
    unknown = sum(unicodedata.category(each) in ("Cc", "Co", "Cn") or each == "\ufffd" for each in sample)
    return len(sample) >= _SCAN_LETTERS and unknown * 3 > len(sample)


def _is_picture(page: Any) -> bool:
    """A scanner may store a page in strips."""
    area, shapes = 0.0, 0
    for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE, pdfium.raw.FPDF_PAGEOBJ_PATH]):
        if each.type == pdfium.raw.FPDF_PAGEOBJ_PATH:
            shapes += 1
        else:
            left, bottom, right, top = each.get_bounds()
            area += (right - left) * (top - bottom)
    return shapes > _OUTLINED_LETTERS or bool(area * 3 > page.get_width() * page.get_height())
