"""Saved web pages: the main text, without menus, scripts and comments. Nothing is fetched."""

import warnings
from pathlib import Path

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.decoding import declared_encoding, decode, plain_lines
from correlator.readers.limits import MAX_PAGE_BYTES, MAX_PAGE_NESTING, check_size
from correlator.readers.options import ReadOptions
from correlator.readers.text.prose import text_reading

# trafilatura's downloader, which we do not use, warns on import about a missing proxy library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura


def read_web_page(path: Path, options: ReadOptions) -> FileContents:
    """Read a page, with the title and date that its markup gives."""
    check_size(path, MAX_PAGE_BYTES)
    raw = path.read_bytes()
    html, guessed = decode(raw, options.encoding or declared_encoding(raw))
    if "<html" not in html[:10_000].lower():
        html = f"<html><body>{html}</body></html>"
    tree = trafilatura.load_html(html)
    if tree is not None and tree.xpath("/*" * MAX_PAGE_NESTING):
        raise CorrelatorError(f"It is nested more than {MAX_PAGE_NESTING} levels deep. Print it to PDF.")
    # The extensive search would date a page by its copyright line.
    about = trafilatura.extract_metadata(html, extensive=False)
    main = trafilatura.extract(html, include_comments=False, favor_recall=True) or ""
    if not main.strip():
        raise CorrelatorError("It holds no text. If scripts fill the page, print it to PDF and ingest that.")
    text = "\n\n".join(line.strip() for line in plain_lines(main).split("\n") if line.strip())
    return text_reading(
        path.name, text, {"title": about.title, "date": about.date}, options, "web page", guessed
    )
