"""The lines of a PDF joined into paragraphs, across columns and pages, with broken words mended."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from correlator.readers.text.pdf_layout import Line, Page

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BULLET = re.compile(r"[•▪◦●■] ?|\(?\d{1,2}[.)] [A-Z]")
_SENTENCE_END = re.compile(r"[.!?:][\"”’)\]]{0,2}\d{0,3}$")
_LEADER = re.compile(r"(?: ?\.){5,}")
_FIGURE = re.compile(r"[-(]?[$€£]?\d[\d.,]*%?\)?|-")
_ASIDE_LINES = 15
"""How many lines of notes or small print may interrupt a sentence that goes on overleaf."""


def joined(pages: Sequence[Page]) -> tuple[str, list[int]]:
    """Return the text, with an empty line between paragraphs, and the offset at which each page starts."""
    pitch = _usual_pitch(pages)
    by_page = [_paragraphs(page.lines, pitch) for page in pages]
    for paragraphs, overleaf in pairwise(by_page):
        if paragraphs and overleaf:
            _put_unfinished_last(paragraphs, overleaf[0][0])
    hyphens = _Hyphens([line.text for page in pages for line in page.lines])
    parts: list[str] = []
    starts: list[int] = []
    length, last = 0, None
    for paragraphs in by_page:
        for index, paragraph in enumerate(paragraphs):
            for position, line in enumerate(paragraph):
                if last:
                    goes_on = position > 0 or (index == 0 and _runs_on(last, line))
                    ended = hyphens.end(parts[-1], line.text) if goes_on else parts[-1] + "\n\n"
                    length += len(ended) - len(parts[-1])
                    parts[-1] = ended
                if index == position == 0:
                    starts.append(length)
                parts.append(_LEADER.sub(" ", line.text))
                length += len(parts[-1])
                last = line
        if not paragraphs:
            starts.append(length)
    return "".join(parts), starts


class _Hyphens:
    """Decides, from the document's own spelling, whether a hyphen at a line's end is part of the word."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._words: set[str] = set()
        breaks = []
        for before, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower())
            if halves := self._halves(before, line):
                breaks.append(halves)
            self._words.update(words[bool(halves) : -1 if line.endswith("-") else None])
        whole = sum(head + tail in self._words for head, tail in breaks)
        self._breaks_words = whole >= sum(f"{head}-{tail}" in self._words for head, tail in breaks)

    def end(self, line: str, following: str) -> str:
        """Return a line with the ending that joins it to the next."""
        if not (halves := self._halves(line, following)):
            return line if re.search(r"\S[-–—/]$", line) else line + " "
        head, tail = halves
        if head + tail in self._words:
            return line[:-1]
        if tail in ("and", "or", "i", "lub"):
            return line + " "
        compound = f"{head}-{tail}" in self._words or "-" in head + tail or {head, tail} <= self._words
        return line if compound or following[0].isupper() or not self._breaks_words else line[:-1]

    @staticmethod
    def _halves(line: str, following: str) -> tuple[str, str] | None:
        if line.endswith("-") and line[-2:-1].isalpha() and (tail := _WORD.match(following)):
            return (_WORD.findall(line[-60:]) or [""])[-1].lower(), tail[0].lower()
        return None


def _usual_pitch(pages: Sequence[Page]) -> float:
    """Return the commonest step from one line of a sentence to the next, in line heights."""
    steps = Counter(
        round((above.bottom - line.bottom) / line.size, 1)
        for page in pages
        for above, line in pairwise(page.lines)
        if line.size > 0 and above.bottom > line.bottom and line.text[:1].islower()
    )
    return min(3.0, max(1.0, steps.most_common(1)[0][0])) if steps else 1.3


def _paragraphs(lines: Sequence[Line], pitch: float) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    edge = 0.0
    for line in lines:
        if paragraphs and _continues(paragraphs[-1][-1], line, pitch, edge):
            edge = max(edge, line.right) if line.bottom < paragraphs[-1][-1].bottom else line.right
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
            edge = line.right
    # What has no letter at all is the scale of a chart.
    return [lines for lines in paragraphs if any(map(str.isalpha, "".join(line.text for line in lines)))]


def _continues(above: Line, line: Line, pitch: float, edge: float) -> bool:
    step = above.bottom - line.bottom
    if not 0 < step < line.size * pitch * 1.25:
        return _runs_on(above, line) and (line.text[:1].islower() or step < 0)
    if not _alike(above, line):
        return False
    if not line.text[:1].isupper() and any(map(str.isalpha, above.text)):
        return True
    # A line that had room for the next word was ended on purpose.
    word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 4) / max(1, len(line.text))
    indented = line.left > above.left + line.size * 0.7 and bool(_SENTENCE_END.search(above.text))
    return above.right + word > max(edge, line.right) and not indented


def _alike(above: Line, line: Line) -> bool:
    same_size = abs(above.size - line.size) <= 0.15 * max(above.size, line.size)
    return same_size and not (_BULLET.match(line.text) or _is_figures(above) or _is_figures(line))


def _runs_on(above: Line, line: Line) -> bool:
    """Whether a sentence goes on from one column or page to the next."""
    return _alike(above, line) and not _SENTENCE_END.search(above.text) and above.text.count(" ") >= 3


def _is_figures(line: Line) -> bool:
    last = line.text.rsplit(" ", 3)[1:]
    return len(last) == 3 and all(map(_FIGURE.fullmatch, last))


def _put_unfinished_last(paragraphs: list[list[Line]], overleaf: Line) -> None:
    """Move a page's notes above the paragraph that they interrupt. Both stay on their page."""
    passed = 0
    for index in reversed(range(len(paragraphs))):
        if len(paragraphs[index]) > 1 and _runs_on(paragraphs[index][-1], overleaf):
            if overleaf.text[:1].islower():
                paragraphs.append(paragraphs.pop(index))
            return
        if (passed := passed + len(paragraphs[index])) > _ASIDE_LINES:
            return
