"""A PDF page's words gathered into lines, without struck words or the marks that point at notes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from statistics import median_high
from typing import Any

from correlator.model.text import clean
from correlator.readers.text.marks import is_note_mark
from correlator.readers.text.pdf_drawing import Box
from correlator.readers.text.pdf_layout import Line, Page
from correlator.readers.text.pdf_letters import with_accents
from correlator.readers.text.pdf_words import SMALLER, Characters, Word

_PLAIN = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | {"\uf0b7": "•", "\uf0a7": "•"}
)
_STRUCK_BETWEEN = (0.15, 0.5)
"""How far above the baseline, in sizes of the type, a line goes through a word and not under it."""
_FEWEST_LETTERS = 12
_TOUCHING = 0.1
"""A gap below this share of the type's size is no space. One of the whole size parts columns or cells."""


def upright_pages(page: Any, text_page: Any) -> list[Page]:
    """Return a page's lines once for each way that its text runs, the commonest way first."""
    characters = Characters(page, text_page)
    by_turn = _by_turn(characters)
    if by_turn and (usual := next(iter(by_turn)) * 90) != page.get_rotation():
        # PDFium orders the text as the page is shown, so show it upright.
        page.set_rotation(usual)
        with closing(page.get_textpage()) as upright:
            by_turn = _by_turn(Characters(page, upright))
    pages = [
        Page(list(map(_line, _unstruck(_runs(words), characters.rules(turn)))), characters.height(turn))
        for turn, words in by_turn.items()
    ]
    return pages or [Page([], 0)]


def _by_turn(characters: Characters) -> dict[int, list[Word]]:
    by_turn: dict[int, list[Word]] = defaultdict(list)
    for turn, word in characters.words():
        by_turn[turn].append(word)
    return dict(sorted(by_turn.items(), key=lambda item: -sum(len(word.text) for word in item[1])))


def _runs(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Yield the words that share a baseline and have no wide gap, in the order they are drawn."""
    run: list[Word] = []
    for word in words:
        if run and not _goes_on(run[-1], word):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _unstruck(runs: Iterable[list[Word]], rules: Sequence[Box]) -> Iterator[list[Word]]:
    """Leave out the words that have a line through them. A chart's or a table's line runs on past its words."""
    levels = sorted(((bottom + top) / 2, left, right) for left, bottom, right, top in rules)
    for run in runs:
        main = max(run, key=lambda word: len(word.text))
        low, high = (bisect_left(levels, (main.baseline + share * main.size,)) for share in _STRUCK_BETWEEN)
        strikes = [
            (left, right)
            for _, left, right in levels[low:high]
            if run[0].left - main.size < left and right < run[-1].right + main.size
        ]
        kept = [
            word
            for word in run
            if not any(left < (word.left + word.right) / 2 < right for left, right in strikes)
        ]
        if kept:
            # The line keeps its extent, by which its paragraph is known.
            kept[0] = kept[0]._replace(left=run[0].left)
            kept[-1] = kept[-1]._replace(right=run[-1].right)
            yield kept


def _goes_on(last: Word, word: Word) -> bool:
    reach = max(last.size, word.size)
    # An initial stands on the baseline of a later line.
    is_initial = (
        len(last.text) == 1 and last.text.isupper() and 0 <= word.baseline - last.baseline < last.size
    )
    is_level = is_initial or abs(word.baseline - last.baseline) < 0.6 * reach
    return is_level and -reach < word.left - last.right < reach


def _line(run: Sequence[Word]) -> Line:
    """A bullet, a note's mark or an initial is set otherwise than its line, so most of the letters decide."""
    size, baseline = median_high((word.size, word.baseline) for word in run for _ in word.text[:20])

    def is_mark(word: Word, before: str) -> bool:
        is_raised = word.size < size * SMALLER and word.baseline > baseline + size * 0.15
        return is_raised and (word.text == "," or is_note_mark(word.text.rstrip(","), before))

    opens_note = is_mark(run[0], "")
    parts = [run[0].text]
    after_mark = opens_note
    for before, word in pairwise(run):
        if is_mark(word, "".join(parts[-2:])):
            after_mark = True
            continue
        touches = not word.follows_space and word.left - before.right < _TOUCHING * size
        is_joined = word.text[0] in ".,;:)" if after_mark else touches
        parts.append(word.text if is_joined else " " + word.text)
        after_mark = False
    text = clean(with_accents("".join(parts).translate(_PLAIN)))
    # Some fonts give every hyphen as a soft one.
    return Line(
        text.replace("\xad", "-"), run[0].left, run[-1].right, baseline, size, opens_note, _is_typed(run)
    )


def _is_typed(run: Sequence[Word]) -> bool | None:
    """Figures have one width in any font, so only words with letters count."""
    words = {
        word.text: word for word in run if word.text.isascii() and word.text.lower() != word.text.upper()
    }
    widths = [(word.right - word.left) / len(text) for text, word in words.items()]
    if len(widths) < 2 or sum(map(len, words)) < _FEWEST_LETTERS:
        return None
    usual = median_high(widths)
    alike = sum(abs(width - usual) <= 0.005 * usual for width in widths)
    return True if alike == len(widths) else False if alike * 2 <= len(widths) > 2 else None
