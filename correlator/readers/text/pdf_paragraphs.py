"""The text of a PDF, in whole paragraphs, with the place where each page starts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from correlator.readers.text.pdf_blocks import BULLET, blocks, usual_pitch
from correlator.readers.text.pdf_flow import Placed, sequels
from correlator.readers.text.pdf_hyphens import Hyphens
from correlator.readers.text.pdf_layout import Page

_LEADER = re.compile(r"(?: ?\.){5,}")
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])")
_BREAK = "\n\n"

Paragraph = list[tuple[int, str]]
"""The index of each page that it stands on, with its text there."""


def joined(pages: Sequence[Sequence[Page]]) -> tuple[str, list[int]]:
    """Return the text, with an empty line between paragraphs, and the offset at which each page starts.

    Each page is given once for each way that its text runs. A page's notes come before the paragraph that goes
    on overleaf. Only one paragraph can do that, so a note that does too stands whole on the page where it starts.
    """
    starting: dict[int, list[Paragraph]] = defaultdict(list)
    for paragraph in _paragraphs(pages):
        starting[paragraph[0][0]].append(paragraph)
    texts: list[str] = []
    carried: Paragraph = []
    waiting: list[Paragraph] = []
    for page in range(len(pages)):
        waiting += starting[page]
        head = carried.pop(0)[1] if carried and carried[0][0] == page else ""
        if not carried:
            carried = next(
                (each for each in waiting if each[0][0] == page and each[1:] and each[1][0] == page + 1), []
            )
            others, waiting = [each for each in waiting if each is not carried], []
            tail = carried.pop(0)[1] if carried else ""
            texts.append((head and head + _BREAK) + _whole(others) + tail)
        elif waiting and len(halves := _BETWEEN_SENTENCES.split(head, 1)) > 1:
            texts.append(halves[0] + _BREAK + _whole(waiting) + halves[1])
            waiting = []
        else:
            texts.append(head)
    text = "".join(texts).rstrip()
    return text, [min(start, len(text)) for start in accumulate(map(len, texts[:-1]), initial=0)]


def _whole(paragraphs: Sequence[Paragraph]) -> str:
    return "".join("".join(text for _, text in paragraph) + _BREAK for paragraph in paragraphs)


def _paragraphs(pages: Sequence[Sequence[Page]]) -> list[Paragraph]:
    pitch = usual_pitch([ways[0] for ways in pages])
    placed = [
        Placed(index, block, way > 0)
        for index, ways in enumerate(pages)
        for way, page in enumerate(ways)
        for block in blocks(page.lines, pitch)
    ]
    following = sequels(placed)
    hyphens = Hyphens([line.text for block in placed for line in block.lines])
    paragraphs = []
    for start in sorted(set(range(len(placed))) - set(following.values())):
        lines: list[tuple[int, str]] = []
        at: int | None = start
        while at is not None:
            page, block, _ = placed[at]
            texts = [_LEADER.sub(" ", line.text) for line in block]
            if lines and (bullet := BULLET.match(texts[0])) and not bullet["counted"]:
                texts[0] = texts[0][bullet.end() :]
            lines += [(page, text) for text in texts]
            at = following.get(at)
        ended = [(page, hyphens.end(text, after)) for (page, text), (_, after) in pairwise(lines)]
        by_page = groupby([*ended, lines[-1]], key=lambda line: line[0])
        paragraphs.append([(page, "".join(text for _, text in group)) for page, group in by_page])
    return paragraphs
