"""Which line breaks the writer meant, and which a page's width, a page's end or a mail program made."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from correlator.extract.layout import Layout
from correlator.extract.notation import is_notation, is_numbered_heading

_LONGEST_WRAPPED_LINE = 200
_SHORTEST_WRAPPED_LINE = 45
_FEWEST_WORDS = 4
_MOST_SKIPPED = 20
"""Empty lines, page numbers and letterheads that may stand inside a sentence."""
_FINISHED = re.compile(r"[.!?…:][\"”’')\]]{0,3}$")
_STOP = re.compile(r"[^\W\d_]{2}[.!?]|[.!?:][\"”’)]?$")
_SMALL_START = re.compile(r"[\"“„‘'(]?([^\W\d_]+)(?![\w)])")


class Line(NamedTuple):
    """A line of a text, without its markup."""

    words: str
    is_boilerplate: bool = False
    is_heading: bool = False
    starts_item: bool = False
    quoting: int = 0
    """How many ``>`` stood before it."""


def is_finished(words: str) -> bool:
    """Whether some words end as a sentence or the lead-in of a list does."""
    return bool(_FINISHED.search(words[-5:]))


def dangles(words: str, layout: Layout) -> bool:
    """Whether some words stop where no sentence or heading can: at "that", "of" or "the"."""
    return words.rpartition(" ")[2] in layout.dangling


def starts_small(words: str) -> bool:
    """Whether the first word is in lower case.

    >>> [starts_small(words) for words in ("road tolls", "eBay sales", "Road tolls", "5 tolls")]
    [True, False, False, False]
    """
    first = _SMALL_START.match(words)
    return first is not None and first[1].islower() and words[1:2] != "."


def continuations(lines: Sequence[Line], layout: Layout) -> dict[int, int]:
    """Return, for each line whose sentence goes on, the number of the line on which it does."""
    pairs = [pair for pair in _neighbours(lines, layout) if not _is_displayed(lines, *pair)]
    apart = [(above, below) for above, below in pairs if below > above + 1]
    broken = sum(_breaks_off(lines[above], lines[below], layout) for above, below in apart)
    # Text copied from a PDF often has an empty line after every line, and then that says nothing.
    double_spaced = broken >= max(2, len(pairs) / 4)
    found: dict[int, int] = {}
    reaches_stop: set[int] = set()
    for above, below in reversed(pairs):
        line, following = lines[above], lines[below]
        near = below == above + 1 and line.quoting == following.quoting
        # The labels of a chart are short of a stop too, but never come to one.
        ends = below in reaches_stop or bool(_STOP.search(following.words))
        is_tied = near or (double_spaced and ends and not is_finished(line.words))
        breaks_off = _breaks_off(line, following, layout) and (near or ends or dangles(line.words, layout))
        if breaks_off or (is_tied and _wraps(line.words, following.words, near)):
            found[above] = below
            if ends:
                reaches_stop.add(above)
    return dict(reversed(found.items()))


def _neighbours(lines: Sequence[Line], layout: Layout) -> Iterator[tuple[int, int]]:
    """Yield each line of prose with the next, unless markup parts them."""
    above = None
    for number, line in enumerate(lines):
        if line.is_boilerplate:
            # What follows "Note: there is no evidence that" is the note's, and not the paragraph's above.
            above = None if dangles(line.words, layout) or line.words.startswith("|") else above
        elif line.words:
            if above is not None and number - above <= _MOST_SKIPPED and not line.starts_item:
                yield above, number
            above = None if line.is_heading else number


def _is_displayed(lines: Sequence[Line], above: int, below: int) -> bool:
    """Whether one of two lines is a formula or a listing, set off by an empty line."""
    return below > above + 1 and (is_notation(lines[above].words) or is_notation(lines[below].words))


def _breaks_off(line: Line, following: Line, layout: Layout) -> bool:
    """Whether the words alone show that a sentence goes on, whatever stands between the lines."""
    if is_finished(line.words):
        return False
    if dangles(line.words, layout):
        return True
    return starts_small(following.words) and line.words.count(" ") >= _FEWEST_WORDS - 1


def _wraps(line: str, following: str, near: bool) -> bool:
    if following[0].islower() or line.endswith(","):
        return True
    if len(line) > _LONGEST_WRAPPED_LINE:
        return False
    if len(line) >= _SHORTEST_WRAPPED_LINE:
        return True
    last_word = line.rpartition(" ")[2]
    return near and last_word.islower() and len(last_word) <= 3 and not is_numbered_heading(line)
