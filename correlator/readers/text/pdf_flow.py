"""Which block goes on in which, past the notes, captions and boxes that stand between them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from correlator.readers.text.pdf_blocks import (
    BULLET,
    Block,
    differ_in_pitch,
    ends_sentence,
    is_figures,
    same_size,
    starts_small,
)
from correlator.readers.text.pdf_layout import Line

_MOST_BLOCKS_BETWEEN = 150
_MOST_PAGES_BETWEEN = 2
"""Whole pages of tables or figures."""
_FEWEST_WORDS = 6
_NUMBER_LENGTH = 8
_NUMBERED_NOTE = re.compile(r"(?:\d{1,2}|\*) ?[A-ZĆŁŚŹŻ](?:[a-ząćęłńóśźż]| )")
_CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Chart|Box|Exhibit|Rysunek|Tabela|Wykres) [A-Z]?[\d.-]+(?:[.:]| [A-Z]|$)"
    r"|(?:Data s|S)ources?:|Notes?:|Źródło:"
)


class Placed(NamedTuple):
    """A block with the index of its page."""

    page: int
    lines: Block
    is_sideways: bool = False
    """It runs another way than most of its page."""


def sequels(placed: Sequence[Placed]) -> dict[int, int]:
    """Return, by their indexes, the block in which each unfinished one goes on."""
    prose = [_is_prose(block.lines) for block in placed]
    body = _usual_size(placed)
    found: dict[int, int] = {}
    taken: set[int] = set()
    for index, block in enumerate(placed):
        last = block.lines[-1]
        if ends_sentence(last) or is_figures(last):
            continue
        is_paragraph = (prose[index] or index in taken or _breaks_off(last)) and not _CAPTION.match(
            block.lines[0].text
        )
        sequel = _sequel(placed, index, prose, taken) if is_paragraph else None
        if (
            sequel is not None
            and _is_heading(block.lines, body)
            and not starts_small(placed[sequel].lines[0])
        ):
            sequel = None
        if sequel is None and index + 1 < len(placed) and index + 1 not in taken:
            sequel = index + 1 if _is_loosely_set(block, placed[index + 1]) else None
        if sequel is not None:
            found[index] = sequel
            taken.add(sequel)
    return found


def _usual_size(placed: Sequence[Placed]) -> float:
    """Return the size of the type in which most prose is set. Tables may have more letters."""
    sizes: Counter[float] = Counter()
    for block in placed:
        if ends_sentence(block.lines[-1]):
            sizes[round(block.lines[-1].size, 1)] += sum(len(line.text) for line in block.lines)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def _is_heading(lines: Block, body: float) -> bool:
    """A long heading has no stop either, and the next block in its type is the next heading."""
    has_stop = any(". " in line.text[_NUMBER_LENGTH:] for line in lines)
    return len(lines) <= 2 and lines[0].size > 1.15 * body > 0 and not has_stop


def _breaks_off(line: Line) -> bool:
    return line.text.count(" ") >= 2 and line.text.rpartition(" ")[2].islower()


def _is_prose(lines: Block) -> bool:
    """Whether a block is running text, and no heading, legend or cell."""
    words = " ".join(line.text for line in lines).split()
    is_long = len(words) >= _FEWEST_WORDS * (1 if len(words) >= 4 * len(lines) else 3)
    small = sum(word.islower() for word in words)
    return ends_sentence(lines[-1]) or (is_long and small * 3 > len(words) and not is_figures(lines[-1]))


def _sequel(placed: Sequence[Placed], index: int, prose: Sequence[bool], taken: set[int]) -> int | None:
    """Look among the prose in the same type: a small letter opens the sequel, or else the next column does."""
    page, lines, _ = placed[index]
    capital, columns = None, 0
    before = placed[index]
    for at in _in_same_type(placed, index):
        other = placed[at]
        first = other.lines[0]
        if first.opens_note and lines[0].opens_note:
            break
        if at in taken or not prose[at] or first.opens_note or _CAPTION.match(first.text):
            continue
        # A note in the body's own type shows only by its number, and by standing further down the same page.
        if _NUMBERED_NOTE.match(first.text) and not _opens_column(before, other):
            continue
        if (starts_small(first) and _is_as_wide(lines, other.lines)) or _has_stray_bullet(lines, other, page):
            return at
        if _opens_column(before, other):
            columns += 1
            if columns == 1 and before is placed[index] and _fits(lines, other.lines):
                capital = at
        # Any small letter further on belongs to this block.
        if columns > 1 or (not ends_sentence(other.lines[-1]) and _is_as_wide(lines, other.lines)):
            break
        before = other
    return capital


def _in_same_type(placed: Sequence[Placed], index: int) -> Iterator[int]:
    page, lines, is_sideways = placed[index]
    for at in range(index + 1, min(len(placed), index + _MOST_BLOCKS_BETWEEN)):
        if placed[at].page > page + 1 + _MOST_PAGES_BETWEEN:
            return
        other = placed[at].lines
        is_alike = same_size(lines[-1], other[0]) and not differ_in_pitch(lines, other)
        if placed[at].is_sideways == is_sideways and is_alike:
            yield at


def _opens_column(before: Placed, block: Placed) -> bool:
    last, first = before.lines[-1], block.lines[0]
    return block.page > before.page or first.bottom > last.bottom or first.left > last.right


def _is_as_wide(lines: Block, other: Block) -> bool:
    """A chart's legend is narrower than the column, and ends no sentence."""
    return ends_sentence(other[-1]) or max(map(_width, other)) > 0.4 * max(map(_width, lines))


def _is_loosely_set(block: Placed, following: Placed) -> bool:
    """Whether a block goes on in the very next, though the two are short, far apart or unevenly recognised."""
    last, first = block.lines[-1], following.lines[0]
    has_stop = any(". " in line.text or ends_sentence(line) for line in following.lines)
    is_near = following.page <= block.page + 1 and following.is_sideways == block.is_sideways
    is_near = is_near and same_size(last, first, 0.15) and not differ_in_pitch(block.lines, following.lines)
    return is_near and " " in last.text and starts_small(first) and (has_stop or _is_prose(following.lines))


def _has_stray_bullet(lines: Block, other: Placed, page: int) -> bool:
    """Word draws an item's bullet again where the item goes on overleaf."""
    own, again = BULLET.match(lines[0].text), BULLET.match(other.lines[0].text)
    if not (own and again and other.page > page and _is_prose(lines)):
        return False
    return lines[0].text[own.end() :][:1].isupper() and other.lines[0].text[again.end() :][:1].islower()


def _fits(lines: Block, following: Block) -> bool:
    """Whether a block that opens with a name or a figure can be the rest of one that fills its last line."""
    first = following[0]
    is_indented = len(following) > 1 and first.left > following[1].left + 0.7 * first.size
    is_full = _width(lines[-1]) > 0.65 * max(map(_width, lines if len(lines) > 1 else following))
    return is_full and not is_indented and not BULLET.match(first.text)


def _width(line: Line) -> float:
    return line.right - line.left
