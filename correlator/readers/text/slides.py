"""PowerPoint decks: each slide is a page, with its speaker's notes."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from zipfile import ZipFile

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.model.text import tidy
from correlator.readers.limits import MAX_PAGES, MAX_UNPACKED_WORD_BYTES
from correlator.readers.office import opening
from correlator.readers.options import ReadOptions
from correlator.readers.text.dating import dateline
from correlator.readers.text.lost_pages import listed
from correlator.readers.text.marks import is_note_mark
from correlator.readers.text.package import Element, Package, attribute, tag
from correlator.readers.text.prose import text_reading

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("dt", "ftr", "hdr", "sldNum", "sldImg")
_BULLETED = ("body", "obj")
_TRUE, _FALSE = ("1", "true"), ("0", "false")


def read_slides(path: Path, options: ReadOptions) -> FileContents:
    """Read titles, shapes, tables, diagrams and notes. Hidden slides, footers and struck text are left out."""
    pages: list[list[str]] = []
    hidden, pictures = [], []
    with opening(path, "PowerPoint", MAX_UNPACKED_WORD_BYTES), ZipFile(path) as archive:
        package = Package(archive)
        for number, part in enumerate(_slides(package), 1):
            slide = package.part(part)
            if slide.get("show") in _FALSE:
                hidden.append(number)
            pages.append([] if number in hidden[-1:] else list(_slide(package, part, slide)))
            if not pages[-1] and number not in hidden[-1:] and slide.find(".//{*}pic") is not None:
                pictures.append(number)
        title = package.title()
    first = pages[0] if pages else []
    # PowerPoint gives every deck a title of its own, and few people change it.
    title = first[0][2:] if first and first[0].startswith("# ") else title
    texts = ["".join(f"{_as_item_if_sentence(block)}\n\n" for block in blocks) for blocks in pages]
    text = "".join(texts).rstrip()
    starts = [min(start, len(text)) for start in accumulate(map(len, texts[:-1]), initial=0)]
    warnings = [
        f"{len(numbers)} slide(s) {reason}: {listed(numbers)}."
        for numbers, reason in (
            (hidden, "are hidden and were not read"),
            (pictures, "are pictures with no text"),
        )
        if numbers
    ]
    fields = {"title": title, "dateline": dateline(block.lstrip("#- ") for block in first)}
    return text_reading(path.name, text, fields, options, f"slides ({len(pages):,})", warnings, starts)


def _as_item_if_sentence(block: str) -> str:
    """Many titles state their slide's finding, and no claim is read from a heading."""
    is_sentence = block.startswith("# ") and sum(word.islower() for word in block.split()) >= 2
    return f"- {block[2:]}" if is_sentence else block


def _slides(package: Package) -> list[str]:
    main, deck = package.main("p:presentation")
    parts = package.related(main, "slide")
    # A slide that was listed over and over would multiply the unpacked size.
    slides = list(
        dict.fromkeys(parts[attribute(each, "id") or ""] for each in deck.iterfind("{*}sldIdLst/{*}sldId"))
    )
    if len(slides) > MAX_PAGES:
        raise CorrelatorError(f"It has {len(slides):,} slides and the limit is {MAX_PAGES:,}. Split it.")
    return slides


def _slide(package: Package, part: str, slide: Element) -> Iterator[str]:
    yield from sorted(_shapes(slide, is_slide=True), key=lambda block: not block.startswith("# "))
    for diagram in package.related(part, "diagramData").values():
        yield from (f"- {text}" for each in package.part(diagram).iter("{*}p") if (text := _paragraph(each)))
    for notes in package.related(part, "notesSlide").values():
        yield from _shapes(package.part(notes), is_slide=False)


def _shapes(element: Element, is_slide: bool) -> Iterator[str]:
    for child in element:
        properties = child.find("*/{*}cNvPr")
        if tag(child) == "mc:Fallback" or attribute(properties, "hidden") in _TRUE:
            continue
        if tag(child) == "p:sp":
            yield from _shape(child, is_slide)
        elif tag(child) == "a:tr":
            cells = (" ".join(map(_paragraph, cell.iter("{*}p"))).strip() for cell in child.iterfind("{*}tc"))
            yield from filter(None, [" | ".join(filter(None, cells))])
        else:
            yield from _shapes(child, is_slide)


def _shape(shape: Element, is_slide: bool) -> Iterator[str]:
    """Mark titles and bullets as Markdown does, since neither ends in a full stop."""
    placeholder = shape.find("*/*/{*}ph")
    role = None if placeholder is None else placeholder.get("type", "obj")
    paragraphs = [(each, text) for each in shape.iterfind("{*}txBody/{*}p") if (text := _paragraph(each))]
    if role in _TITLES and paragraphs:
        yield "# " + " ".join(text for _, text in paragraphs)
    elif role not in _FURNITURE:
        for paragraph, text in paragraphs:
            bullets = {tag(each) for each in paragraph.iterfind("{*}pPr/*")}
            inherits = is_slide and role in _BULLETED and "a:buNone" not in bullets
            yield f"- {text}" if inherits or bullets & {"a:buChar", "a:buAutoNum", "a:buBlip"} else text


def _paragraph(paragraph: Element) -> str:
    text = ""
    for run in paragraph:
        words, looks = run.findtext("{*}t", ""), run.find("{*}rPr")
        is_raised = (attribute(looks, "baseline") or "0")[0] in "123456789"
        if tag(run) == "a:br":
            text += " "
        elif attribute(looks, "strike") in (None, "noStrike") and not (
            is_raised and is_note_mark(words, text)
        ):
            text += words
    return tidy(text)
