"""Split a text into sentences without a parser, so that only those with a cue need be parsed."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from correlator.extract.fragments import Fragments
from correlator.extract.layout import Layout, load_layout
from correlator.extract.mending import GAP, HEADING, mend, readable

MAX_SENTENCE_LENGTH = 1_000
_LONGEST_HEADING = 8

_PARAGRAPH = re.compile(r"[^\n]+")
_STOP = re.compile(r"[.!?…]{1,3}[\"”’')\]\x00]*(?= [ \x00]*[\"“„‘'(\[]?\x00*(\w))")
_LAST_WORD = re.compile(r"[\w.]*$")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_WORD = re.compile(r"[^ ]+")
_HIDDEN_FIRST = re.compile(r"[ \x00]* ")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, mended for parsing, with its place in the original text."""

    text: str
    start: int
    end: int
    section: str | None = None
    """The heading that it stands under."""
    opens_paragraph: bool = False
    wholeness: float = 1.0
    """Multiplies the confidence of its claims. It is 0, which leaves none, for a label or a lost start."""


def split_sentences(text: str, language: str) -> list[Sentence]:
    """Return the sentences of a text in order, without its headings and boilerplate.

    >>> [(s.section, s.text) for s in split_sentences("Real Estate Home sales rose. Rents fell.", "en")]
    [('Real Estate', 'Home sales rose.'), ('Real Estate', 'Rents fell.')]
    """
    layout = load_layout(language)
    mended = mend(text, layout)
    sentences = []
    section = None
    fragments = Fragments(text, layout)
    for paragraph in _PARAGRAPH.finditer(mended):
        words = readable(paragraph[0])
        if words.startswith(HEADING + " ") or (_is_heading(words) and len(words) < len(text.strip())):
            section = words.removeprefix(HEADING + " ")
            continue
        opens = True
        for start, end in _spans(mended, paragraph.start(), paragraph.end(), layout):
            if body := _after_heading(mended, start, end, layout):
                section, start, opens = readable(mended[start:body]).rstrip(":"), body, True
            if words := readable(mended[start:end]):
                start = end - len(mended[start:end].lstrip(" "))
                if hidden := _HIDDEN_FIRST.match(mended, start, end):
                    start = hidden.end()
                start = end - len(text[start:end].lstrip())
                end = start + len(text[start:end].rstrip())
                wholeness = fragments.wholeness(words, start, end, opens)
                sentences.append(Sentence(words, start, end, section, opens, wholeness))
                opens = False
    return sentences


def wholeness_within(sentences: Sequence[Sentence], position: int, seen_from: int) -> float:
    """Return the wholeness of the sentence at a position, for a reader that saw no text before ``seen_from``."""
    index = bisect_right(sentences, position, key=lambda sentence: sentence.start) - 1
    if index < 0 or position >= sentences[index].end:
        return 1.0
    return sentences[index].wholeness if sentences[index].start >= seen_from else 0.0


def _is_heading(line: str) -> bool:
    words = line.split()
    if not words or not line[0].isupper() or line.rstrip("\"”')")[-1:] in ".!?;,:":
        return False
    long_words = [word for word in words if len(word) > 4]
    return len(words) <= 2 or (len(words) <= 2 * _LONGEST_HEADING and all(w[0].isupper() for w in long_words))


def _spans(mended: str, start: int, end: int, layout: Layout) -> Iterator[tuple[int, int]]:
    for stop in _STOP.finditer(mended, start, end):
        if _ends_sentence(mended, stop, layout):
            yield from _bounded(mended, start, stop.end())
            start = stop.end()
    yield from _bounded(mended, start, end)


def _ends_sentence(mended: str, stop: re.Match[str], layout: Layout) -> bool:
    if stop[1].islower():
        return False
    before = _LAST_WORD.search(mended[max(0, stop.start() - 20) : stop.start()].replace(GAP, ""))
    word = before[0] if before else ""
    if stop[0][0] != "." or not (word.lower() in layout.abbreviations or _INITIALS.fullmatch(word)):
        return True
    following = readable(mended[stop.start(1) : stop.start(1) + 20]).partition(" ")[0]
    return following.rstrip(",").lower() in layout.openers


def _bounded(mended: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut text that never ends a sentence, at a semicolon or a space, to bound the parser's memory."""
    while end - start > MAX_SENTENCE_LENGTH:
        limit = start + MAX_SENTENCE_LENGTH
        while (short := MAX_SENTENCE_LENGTH - (limit - start - mended.count(GAP, start, limit))) > 100:
            limit += short
        if limit >= end:
            break
        cut = mended.rfind(";", start, limit) + 1 or mended.rfind(" ", start + 1, limit) + 1 or limit
        yield start, cut
        start = cut
    yield start, end


def _after_heading(mended: str, start: int, end: int, layout: Layout) -> int | None:
    """Return where a sentence really begins, if a heading has run into it."""
    body = None
    words = list(islice(_WORD.finditer(mended, start, end), _LONGEST_HEADING + 1))
    known = titled = True
    for word, following in pairwise(words):
        bare, opener = word[0].strip(",:" + GAP), following[0].strip(',"“' + GAP)
        known = known and bare.lower() in layout.heading_words
        titled = titled and bare.isalpha() and (bare[0].isupper() or bare.lower() in layout.heading_words)
        if not (known or titled) or (word is words[0] and not bare[:1].isupper()):
            break
        if not opener[:1].isupper() or word[0].endswith(",") or (bare.islower() and len(bare) <= 3):
            continue
        if known and opener.lower() not in layout.name_words:
            body = following.start()
        elif len(opener) > 1 and opener.istitle() and opener.lower() in layout.openers:
            return following.start()
    return body
