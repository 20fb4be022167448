"""Word documents, as they read with tracked changes accepted and without struck or hidden text."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from correlator.model.documents import FileContents
from correlator.model.text import tidy
from correlator.readers.decoding import plain_lines
from correlator.readers.limits import MAX_UNPACKED_WORD_BYTES
from correlator.readers.office import opening
from correlator.readers.options import ReadOptions
from correlator.readers.text.dating import dateline
from correlator.readers.text.marks import is_note_mark
from correlator.readers.text.package import Element, Package, attribute, tag
from correlator.readers.text.prose import text_reading
from correlator.readers.text.word_styles import Styles

_CHARACTERS = {"w:tab": " ", "w:ptab": " ", "w:br": "\n", "w:cr": "\n", "w:noBreakHyphen": "-"}
_LEFT_OUT = {"w:del", "w:moveFrom", "w:pPr", "w:rPr", "w:trPr", "w:rt", "mc:Fallback"}
_NOTES = {"w:footnoteReference": "w:footnote", "w:endnoteReference": "w:endnote"}


def read_word(path: Path, options: ReadOptions) -> FileContents:
    """Read the body with its tables and text boxes, then the notes. Comments and page heads are left out."""
    with opening(path, "Word", MAX_UNPACKED_WORD_BYTES), ZipFile(path) as archive:
        package = Package(archive)
        main, document = package.main("w:document")
        reader = _Reader(Styles(map(package.part, package.related(main, "styles").values())))
        blocks = list(reader.blocks(document))
        for kind in ("footnotes", "endnotes"):
            for part in package.related(main, kind).values():
                # The note of a deleted or hidden sentence goes with it.
                cited = [
                    note for note in package.part(part) if (tag(note), attribute(note, "id")) in reader.notes
                ]
                blocks += [block for note in cited for block in reader.blocks(note)]
        title = package.title()
    text = plain_lines("\n\n".join(blocks))
    fields = {"title": title, "dateline": dateline(filter(None, text[:2_000].split("\n")))}
    warnings = [f"{reader.unseen:,} struck or hidden word(s) were left out."] if reader.unseen else []
    return text_reading(path.name, text, fields, options, "Word document", warnings)


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self.unseen = 0
        self.notes: set[tuple[str, str | None]] = set()

    def blocks(self, element: Element) -> Iterator[str]:
        """Yield paragraphs, and a table's rows with bars between their cells."""
        parts: list[str] = []
        boxes: list[str] = []
        for child in _contents(element):
            if tag(child) == "w:p":
                self._add_runs(child, child.find("{*}pPr"), parts, boxes)
                if self._has_lost_its_mark(child):
                    continue
            if text := "".join(parts).strip():
                yield f"- {text}" if self._styles.is_item(child.find("{*}pPr")) else text
            yield from boxes
            parts, boxes = [], []
            if tag(child) == "w:tr" and child.find("{*}trPr/{*}del") is None:
                yield from self._row(child)
        yield from filter(None, ["".join(parts).strip(), *boxes])

    def _has_lost_its_mark(self, paragraph: Element) -> bool:
        """A paragraph whose end was deleted is one with the next."""
        mark = paragraph.find("{*}pPr/{*}rPr")
        return mark is not None and any(tag(change) in ("w:del", "w:moveFrom") for change in mark)

    def _row(self, row: Element) -> Iterator[str]:
        cells = [list(self.blocks(cell)) for cell in row if tag(cell) not in _LEFT_OUT]
        # A table that only lays out the page holds whole paragraphs.
        if any(len(cell) > 1 for cell in cells):
            yield from (block for cell in cells for block in cell)
        elif any(cells):
            yield " | ".join(tidy(cell[0]) for cell in cells if cell)

    def _add_runs(self, element: Element, paragraph: Element, parts: list[str], boxes: list[str]) -> None:
        for child in element:
            name = tag(child)
            if name == "w:t":
                parts.append(child.text or "")
            elif name in _CHARACTERS:
                parts.append(_CHARACTERS[name])
            elif name in _NOTES:
                self.notes.add((_NOTES[name], attribute(child, "id")))
            elif name == "w:txbxContent":
                boxes.extend(self.blocks(child))
            elif name not in _LEFT_OUT and not (name == "w:r" and self._passes_over(child, paragraph, parts)):
                self._add_runs(child, paragraph, parts, boxes)

    def _passes_over(self, run: Element, paragraph: Element, before: list[str]) -> bool:
        looks = self._styles.looks(run.find("{*}rPr"), paragraph)
        words = "".join(text.text or "" for text in run.iterfind("{*}t")) if looks else ""
        if looks - {"superscript"}:
            self.unseen += len(words.split())
            return True
        return bool(words) and is_note_mark(words, "".join(before[-2:]))


def _contents(element: Element) -> Iterator[Element]:
    """Yield the paragraphs and rows in an element, whatever controls or insertions wrap them."""
    for child in element:
        if tag(child) in ("w:p", "w:tr"):
            yield child
        elif tag(child) not in _LEFT_OUT:
            yield from _contents(child)
