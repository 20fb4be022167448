"""The lines of a PDF's pages: their reading order, and which of them are running heads, stamps or line numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from statistics import median
from typing import NamedTuple

_MARGIN = 0.12
_FEWEST_ROWS = 3
_MOST_COLUMNS = 5
_MOST_STAMPS = 20
_NARROWEST_FIGURE = 6
"""In sizes of the type. A gutter is narrower."""
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|strona|str\.?) )?#(?: ?(?:of|z|/) ?#)?\W*")


class Line(NamedTuple):
    """A run of words, placed in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    opens_note: bool = False
    """It starts with a raised mark, as a footnote does."""
    is_typed: bool | None = None
    """All its letters have one width, as in a program's listing. None if it has too few words to tell."""


class Page(NamedTuple):
    """A page's lines."""

    lines: list[Line]
    height: float


def in_reading_order(page: Page) -> Page:
    """Return whole lines, a column at a time.

    Most programs draw a column at a time, and that order is kept. Some draw across the page.
    """
    rows: list[list[Line]] = []
    for line in _by_column(_without_line_numbers(_without_stamps(page.lines)), _MOST_COLUMNS):
        if rows and _follows(rows[-1][-1], line) and not _opens_cell(rows[-1][-1], line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return Page(list(map(_merged, rows)), page.height)


def _merged(row: Sequence[Line]) -> Line:
    main, first = max(row, key=lambda line: len(line.text)), row[0]
    is_mark = first.text.isdecimal() and first.size < 0.87 * main.size and first.bottom > main.bottom
    text = " ".join(line.text for line in row)
    return main._replace(
        text=text, left=first.left, right=row[-1].right, opens_note=first.opens_note or is_mark
    )


def _without_stamps(lines: list[Line]) -> list[Line]:
    """Drop a few large words that are printed across the text. A single large letter is an initial."""
    usual = median(line.size for line in lines) if lines else 0

    def is_stamp(large: Line) -> bool:
        return (
            len(large.text) > 2
            and large.text.count(" ") < 4
            and any(
                line.size < large.size / 2
                and line.left < large.right
                and large.left < line.right
                and large.bottom < line.bottom < large.bottom + large.size * 0.5
                for line in lines
            )
        )

    stamps = set(filter(is_stamp, [line for line in lines if line.size > 2.5 * usual][:_MOST_STAMPS]))
    return [line for line in lines if line not in stamps]


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Drop the numbers that count a draft's lines, in the margin left of all its text."""
    margin = min((line.left for line in lines if _is_prose(line)), default=0)
    numbers = [line for line in lines if line.right < margin and line.text.isdecimal() and len(line.text) < 6]
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(numbers))
    counted = set(numbers) if max(steps[1], steps[5]) >= max(_FEWEST_ROWS, 0.8 * len(numbers) - 1) else set()
    return [line for line in lines if line not in counted]


def without_running_heads(pages: Sequence[Page]) -> list[Page]:
    """Drop page numbers, and lines that recur at one height in the top or bottom margin."""
    seen = Counter(key for page in pages for key in {_head_key(line, page) for line in page.lines} if key)
    often = 2 if len(pages) < 6 else 3

    def is_running(line: Line, page: Page) -> bool:
        if not (key := _head_key(line, page)):
            return False
        wording, height = key
        return (
            bool(_PAGE_NUMBER.fullmatch(wording))
            or sum(seen[wording, height + near] for near in (-1, 0, 1)) >= often
        )

    def body(page: Page) -> list[Line]:
        inside = {line for pair in pairwise(page.lines) if _are_one_sentence(*pair) for line in pair}
        return [line for line in page.lines if line in inside or not is_running(line, page)]

    return [_foot_last(body(page), page.height) for page in pages]


def _are_one_sentence(above: Line, line: Line) -> bool:
    """Pages of one pattern, a year to each, may open their text with the same words."""
    is_close = (
        0 < above.bottom - line.bottom < 1.6 * line.size and abs(above.size - line.size) < 0.04 * line.size
    )
    return (
        is_close
        and _is_prose(above)
        and line.text.partition(" ")[0].rstrip(".,").isalpha()
        and line.text[0].islower()
    )


def _foot_last(lines: list[Line], height: float) -> Page:
    """What stands at a page's foot is often drawn before its body."""
    foot = list(takewhile(lambda line: line.bottom < height * _MARGIN, lines))
    return Page(lines[len(foot) :] + foot, height)


def _head_key(line: Line, page: Page) -> tuple[str, int] | None:
    # With narrow margins the body reaches this far, but a running head is not a sentence.
    if page.height * _MARGIN < line.bottom < page.height * (1 - _MARGIN) or re.search(
        r"[a-z]{3}\.$", line.text
    ):
        return None
    return re.sub(r"\d+", "#", line.text.lower()), round(line.bottom / 4)


def _follows(before: Line, line: Line) -> bool:
    return abs(line.bottom - before.bottom) <= max(line.size, before.size) * 0.6 and line.left >= before.left


def _opens_cell(before: Line, line: Line) -> bool:
    """Whether a sentence starts far to the right of some words, which are then no part of it. A date may be.

    Neither is a figure that stands far after a sentence's stop.
    """
    is_far = line.left - before.right > 1.4 * line.size
    if is_far and _is_prose(before) and re.search(r"[a-z]{3}\.$", before.text):
        return not _is_prose(line) or line.text[0].isupper()
    return (
        is_far
        and line.text[0].isupper()
        and _is_prose(line)
        and before.text[-3:].rstrip(".").isalpha()
        and len(before.text) > 3
    )


def _is_prose(line: Line) -> bool:
    return line.text.count(" ") >= 2 and sum(map(str.isalpha, line.text)) * 1.5 > len(line.text)


def _by_column(lines: list[Line], columns: int) -> list[Line]:
    across = [(a, b) for a, b in pairwise(lines) if _follows(a, b) and _is_prose(a) and _is_prose(b)]
    starts = Counter(round(right.left) for _, right in across)
    if columns == 1 or not (common := [start for start, rows in starts.items() if rows >= _FEWEST_ROWS]):
        return lines
    gutter = min(common) - 1
    ordered: list[Line] = []
    # A line that crosses the gutter, such as a title, closes the columns above it.
    bands = [
        (crosses, list(band))
        for crosses, band in groupby(lines, lambda line: line.left < gutter < line.right)
    ]
    for at, (crosses, band) in enumerate(bands):
        above = bands[at - 1][1][-1] if at else None
        below = bands[at + 1][1][0] if at + 1 < len(bands) else None
        if crosses or _flows_around_figure(above, band, below, gutter):
            ordered += band
        else:
            ordered += [line for line in band if line.left < gutter]
            ordered += _by_column([line for line in band if line.left >= gutter], columns - 1)
    return ordered


def _flows_around_figure(above: Line | None, band: list[Line], below: Line | None, gutter: float) -> bool:
    """Whether lines are parted by a figure and not by a gutter: the gap is wide, and a sentence runs on in a whole line."""
    parted = [(a, b) for a, b in pairwise(band) if _follows(a, b) and a.left < gutter <= b.left]
    if (
        not parted
        or min(right.left - left.right for left, right in parted) < _NARROWEST_FIGURE * band[0].size
    ):
        return False

    def runs_on(upper: Line, lower: Line) -> bool:
        is_next = 0 < upper.bottom - lower.bottom < 1.6 * lower.size
        return is_next and abs(upper.size - lower.size) < 0.04 * lower.size

    return bool(above and runs_on(above, band[0]) and not above.text.endswith((".", ":"))) or bool(
        below and runs_on(band[-1], below)
    )
