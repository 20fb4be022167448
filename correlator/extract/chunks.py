"""Cut a text into passages of a few sentences. No model is needed, and the time is linear in the text."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from correlator.model.documents import Chunk

Span = tuple[int, int]

PASSAGE_LENGTH = 600
"""Characters. About 150 tokens, and short enough to be about one thing."""
LONGEST_SENTENCE = 900

_CLOSERS = "\"'”’»)]*_"
_LINE_BREAKS = re.compile(r"\n\s*")
_FULL_STOP = re.compile(rf"[.!?…][{re.escape(_CLOSERS)}]{{0,3}}(?:\[\d{{1,3}}\])?\s+(?=\S)")
_BLOCK_END = re.compile(r"\n[ \t]*\n|(^#.*$)", re.MULTILINE)
_LAST_WORD = re.compile(r"[\w.]*$")
_ABBREVIATION = re.compile(
    r"(?:\w\.)*[^\W\d]"  # an initial, or U.S.
    r"|mr|mrs|ms|dr|prof|st|jr|sr|gen|gov|sen|rep|rev|lt|col|mt|ft|no|nos|vs|fig|vol|pp|al|inc|co|corp"
    r"|jan|feb|aug|sept?|oct|nov|dec|approx|art|ust|pkt|poz|nr|np|tj|tzw|ul|im|ok|św|ks|dz|ds|m\.in|ww|wg",
    re.IGNORECASE,
)


def split_chunks(text: str, page_starts: Sequence[int] = ()) -> list[Chunk]:
    r"""Return passages that hold all of the text but white space. None crosses a page or a paragraph.

    A heading or list item, having no full stop, stays with what follows it.

    >>> text = "Energy\n\nOil fell. Gas rose.\n\nHiring slowed."
    >>> [text[chunk.start : chunk.end] for chunk in split_chunks(text)]
    ['Energy\n\nOil fell. Gas rose.', 'Hiring slowed.']
    """
    bounds = [0, *(min(start, len(text)) for start in page_starts[1:]), len(text)]
    return [
        Chunk(start, end, page if page_starts else None)
        for page, page_span in enumerate(pairwise(bounds), 1)
        for paragraph in _paragraphs(text, *page_span)
        for start, end in _packed(list(_sentences(text, *paragraph)))
    ]


def split_sentences(text: str) -> list[str]:
    """Return the sentences of a passage, as they stand in it. A heading is one.

    >>> split_sentences("Dr. Lee left the U.S. in May. Prices rose 2.5 percent.")
    ['Dr. Lee left the U.S. in May.', 'Prices rose 2.5 percent.']
    """
    blocks = _BLOCK_END.split(text)
    return [block[start:end] for block in blocks if block for start, end in _sentences(block, 0, len(block))]


def _paragraphs(text: str, start: int, end: int) -> Iterator[Span]:
    for found in _LINE_BREAKS.finditer(text, start, end):
        before = text[max(start, found.start() - 20) : found.start()].rstrip().rstrip(_CLOSERS)
        blank_line = found[0].count("\n") > 1
        heading_follows = text.startswith("#", found.end(), end) and found.start() - start > 100
        if heading_follows or (
            before.endswith((".", "!", "?", "…"))
            and (blank_line or _ends_sentence(before[:-1], text[found.end() : found.end() + 1]))
        ):
            yield start, found.start()
            start = found.end()
    yield start, end


def _ends_sentence(before: str, following: str) -> bool:
    word = _LAST_WORD.search(before)
    return not following.islower() and not (word and _ABBREVIATION.fullmatch(word[0]))


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for found in _FULL_STOP.finditer(text, start, end):
        before = text[max(start, found.start() - 12) : found.start()]
        if found[0][0] != "." or _ends_sentence(before, text[found.end()]):
            yield from _pieces(text, start, found.end())
            start = found.end()
    yield from _pieces(text, start, end)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Yield a sentence without its margins, cut at the best breaks if it is too long for a passage."""
    while end > start and text[end - 1].isspace():
        end -= 1
    while start < end:
        if text[start].isspace():
            start += 1
            continue
        cut = end
        if end - start > LONGEST_SENTENCE:
            limit = start + PASSAGE_LENGTH
            breaks = (text.rfind(mark, start + 200, limit) for mark in ("\n\n", "; ", "\n", ", ", " "))
            cut = next((place + 1 for place in breaks if place >= 0), limit)
        yield start, start + len(text[start:cut].rstrip())
        start = cut


def _packed(sentences: list[Span]) -> Iterator[Span]:
    """Join a paragraph's sentences into passages of about equal length, so that none is a stray remainder."""
    if not sentences:
        return
    (start, end), last = sentences[0], sentences[-1][1]
    for next_start, next_end in sentences[1:]:
        even = (last - start) / math.ceil((last - start) / PASSAGE_LENGTH)
        if next_end - start > PASSAGE_LENGTH or (next_start + next_end) / 2 - start > even:
            yield start, end
            start = next_start
        end = next_end
    yield start, end
