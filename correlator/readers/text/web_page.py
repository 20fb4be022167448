"""Saved web pages: the main text, without menus, scripts and comments. Nothing is fetched."""

import re
import warnings
from pathlib import Path

from lxml.etree import ParserError
from lxml.html import HTMLParser, document_fromstring

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.decoding import declared_encoding, decode, plain_lines
from correlator.readers.limits import MAX_PAGE_BYTES, MAX_PAGE_NESTING, check_size
from correlator.readers.options import ReadOptions
from correlator.readers.text.html_blocks import paragraphs
from correlator.readers.text.prose import text_reading

# trafilatura's downloader, which we do not use, warns on import about a missing proxy library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_CLOSING = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read_web_page(path: Path, options: ReadOptions) -> FileContents:
    """Read a page, with the title and date that its markup gives."""
    check_size(path, MAX_PAGE_BYTES)
    raw = path.read_bytes()
    html, guessed = decode(raw, options.encoding or declared_encoding(raw))
    if not (text := page_text(html)):
        raise CorrelatorError("It holds no text. If scripts fill the page, print it to PDF and ingest that.")
    # The extensive search would date a page by its copyright line.
    about = trafilatura.extract_metadata(
        html if "<html" in html[:10_000].lower() else f"<html>{html}</html>", extensive=False
    )
    return text_reading(
        path.name, text, {"title": about.title, "date": about.date}, options, "web page", guessed
    )


def page_text(html: str) -> str:
    """Return the text of a page or of a piece of one, with an empty line between paragraphs."""
    if len(html) > MAX_PAGE_BYTES:
        raise CorrelatorError(f"Its HTML is longer than {MAX_PAGE_BYTES:,} characters. Split it.")
    # Browsers show what follows these tags, and the parser would drop it.
    html = _CLOSING.sub("", html)
    try:
        tree = document_fromstring(html.encode(), HTMLParser(encoding="utf-8", remove_comments=True))
    except ParserError:
        return ""
    if tree.xpath("/*" * MAX_PAGE_NESTING):
        raise CorrelatorError(f"It is nested more than {MAX_PAGE_NESTING} levels deep. Print it to PDF.")
    return plain_lines("\n\n".join(paragraphs(tree)))
