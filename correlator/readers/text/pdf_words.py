"""A PDF page's words with their places, upright whichever way the page or its text is turned."""

import math
import re
from collections.abc import Iterator
from ctypes import c_double
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import raw as pdfium

from correlator.readers.text.pdf_drawing import Box, Drawing
from correlator.readers.text.pdf_letters import with_ligatures

SMALLER = 0.87
"""Type below this share of another's size is a different size."""

_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_MAY_BE_MARK = re.compile(r"[^\W\d_].{0,2}\d|^\d{1,3}[^\W\d_]|^\d{4}[.,;]\d\d?$")
_SKEW = 10
"""Degrees. Text that slants more than a careless scan does is a watermark, or a chart's label."""
_LONGEST_MARKED_WORD = 60


class Word(NamedTuple):
    """A word, or the part of one that has one size, placed in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    follows_space: bool = False


class Characters:
    """The characters of one page."""

    def __init__(self, page: Any, characters: Any) -> None:
        self._characters = characters
        self._drawing = Drawing(page)
        self._left, self._bottom, right, top = page.get_bbox()
        self._width, self._height = right - self._left, top - self._bottom
        self._matrix, self._x, self._y = pdfium.FS_MATRIX(), c_double(), c_double()
        self._text: str = characters.get_text_range(errors="replace")
        if len(self._text) != (count := characters.count_chars()):
            codes = (pdfium.FPDFText_GetUnicode(characters, at) for at in range(count))
            self._text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        self._text = with_ligatures(self._text, characters)

    def height(self, turn: int) -> float:
        """Return the page's height once it has been turned."""
        return float(self._width if turn % 2 else self._height)

    def rules(self, turn: int) -> list[Box]:
        """Return the page's thin lines that run as its text does."""
        turned = (self._turned(rule, turn) for rule in self._drawing.rules)
        return [rule for rule in turned if rule[2] - rule[0] > rule[3] - rule[1]]

    def words(self) -> Iterator[tuple[int, Word]]:
        """Yield the words that show on the page, each with the quarter turns by which it is rotated."""
        previous = 0
        for found in _WORD.finditer(self._text):
            start, end = found.span()
            follows_space, previous = bool(self._text[previous:start].strip("\r\n")), end
            pdfium.FPDFText_GetMatrix(self._characters, start, self._matrix)
            angle = math.degrees(math.atan2(self._matrix.b, self._matrix.a))
            if not abs((angle + 45) % 90 - 45) <= _SKEW or self._drawing.hides(self._characters, start):
                continue
            turn = round(angle / 90) % 4
            pieces = self._pieces(start, end, turn, follows_space)
            width = self.height(turn + 1)
            if (
                pieces[-1].right >= 0
                and pieces[0].left <= width
                and 0 <= pieces[0].baseline <= self.height(turn)
            ):
                yield turn, pieces[0]._replace(follows_space=follows_space)
                yield from ((turn, piece) for piece in pieces[1:])

    def _pieces(self, start: int, end: int, turn: int, follows_space: bool) -> list[Word]:
        """Split a word where its size or its baseline changes."""
        text = self._text[start:end]
        first = self._letter(start, turn)
        last = self._letter(end - 1, turn) if len(text) > 1 else first
        may_be_mark = _MAY_BE_MARK.search(text) or (text[0].isdecimal() and not follows_space)
        if len(text) > _LONGEST_MARKED_WORD or not (may_be_mark or _differs(first, last)):
            return [Word(text, first.left, last.right, first.baseline, first.size)]
        letters = [self._as_drawn(at, turn) for at in range(start, end)]
        cuts = [0, *(at for at in range(1, len(text)) if _differs(letters[at - 1], letters[at])), len(text)]
        return [
            letters[cut]._replace(text=text[cut:stop], right=letters[stop - 1].right)
            for cut, stop in pairwise(cuts)
        ]

    def _letter(self, at: int, turn: int) -> Word:
        left, bottom, right, top = self._turned(self._characters.get_charbox(at, loose=True), turn)
        pdfium.FPDFText_GetMatrix(self._characters, at, self._matrix)
        pdfium.FPDFText_GetCharOrigin(self._characters, at, self._x, self._y)
        size = abs(pdfium.FPDFText_GetFontSize(self._characters, at)) * math.hypot(
            self._matrix.c, self._matrix.d
        )
        # A font that is made of drawings has a scale of its own.
        if top > bottom and not size / 8 < top - bottom < size * 4:
            size = top - bottom
        baseline = self._turned((self._x.value, self._y.value) * 2, turn)[1]
        return Word(self._text[at], left, right, baseline, size)

    def _as_drawn(self, at: int, turn: int) -> Word:
        """Good fonts have small raised figures of their own, which have the size and baseline of the line."""
        letter = self._letter(at, turn)
        if letter.text.isdigit():
            foot = self._turned(self._characters.get_charbox(at), turn)[1]
            if foot > letter.baseline + letter.size / 5:
                return letter._replace(baseline=letter.baseline + letter.size / 3, size=letter.size * 0.6)
        return letter

    def _turned(self, box: tuple[float, ...], turn: int) -> Box:
        left, bottom, right, top = (
            box[0] - self._left,
            box[1] - self._bottom,
            box[2] - self._left,
            box[3] - self._bottom,
        )
        width, height = self._width, self._height
        for _ in range(turn):
            left, bottom, right, top, width, height = bottom, width - right, top, width - left, height, width
        return left, bottom, right, top


def _differs(one: Word, other: Word) -> bool:
    larger = max(one.size, other.size)
    return min(one.size, other.size) < SMALLER * larger or abs(one.baseline - other.baseline) > 0.2 * larger
