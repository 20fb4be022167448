"""A page's lines grouped into blocks: paragraphs, or the part of one that a column holds."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from correlator.readers.text.pdf_layout import Line, Page

Block = list[Line]

BULLET = re.compile(r"[•▪◦●■] ?|(?P<counted>\(?\d{1,2}[.)]|\([a-z]\)) (?=[A-Z])")
_SENTENCE_END = re.compile(r"[.!?:][\"”’)\]]{0,2}\d{0,3}$")
_NO_END = re.compile(r"(?:\d[.:]\d+|\b(?:[A-Za-z]\.){2}|\b(?:Mr|Mrs|Ms|Dr|St|No|vs|al)\.)$")
_NOTES_HEADING = re.compile(r"(?:Notes?|Sources?|Uwagi|Źródł[oa]):")
_FIGURE = re.compile(r"[-(]?[$€£]?\d[\d.,]*%?\)?|-")
_RECENT_LINES = 8


def ends_sentence(line: Line) -> bool:
    """Whether a line ends with a full stop or its like."""
    return bool(_SENTENCE_END.search(line.text[-8:])) and not _NO_END.search(line.text[-8:])


def starts_small(line: Line) -> bool:
    """Whether a line starts with a small letter, which no paragraph does."""
    words = line.text.lstrip('(“‘"[')
    return words[:1].islower() and words[1:2] != ")" and not line.opens_note


def same_size(one: Line, other: Line, tolerance: float = 0.04) -> bool:
    """Whether two lines may be of one paragraph, by their type."""
    return abs(one.size - other.size) <= tolerance * max(one.size, other.size)


def differ_in_pitch(one: Block, other: Block) -> bool:
    """Whether one block is a program's listing, by the even width of its letters, and the other is not."""
    faces = [{line.is_typed for line in block[-_RECENT_LINES:]} - {None} for block in (one, other)]
    return all(faces) and (False in faces[0]) != (False in faces[1])


def is_figures(line: Line) -> bool:
    """Whether a line is a row of a table."""
    last = line.text.rsplit(" ", 3)[1:]
    return len(last) == 3 and all(map(_FIGURE.fullmatch, last)) and not last[0].endswith(",")


def usual_pitch(pages: Sequence[Page]) -> float:
    """Return the commonest step from one line of a sentence to the next, in sizes of the type."""
    steps = Counter(
        round((above.bottom - line.bottom) / line.size, 1)
        for page in pages
        for above, line in pairwise(page.lines)
        if line.size > 0 and above.bottom > line.bottom and line.text[:1].islower()
    )
    return min(3.5, max(1.0, steps.most_common(1)[0][0])) if steps else 1.45


def blocks(lines: Sequence[Line], pitch: float) -> list[Block]:
    """Return a page's blocks in the order of its lines."""
    found: list[Block] = []
    edge = 0.0
    for line in lines:
        if (
            found
            and _continues(found[-1][-1], line, pitch, edge)
            and not _meets_listing(found[-1], line, edge)
        ):
            edge = max(edge, line.right)
            found[-1].append(line)
        else:
            found.append([line])
            edge = line.right
    # What has no letter at all is the scale of a chart.
    return [block for block in found if any(map(str.isalpha, "".join(line.text for line in block)))]


def _meets_listing(block: Block, line: Line, edge: float) -> bool:
    """Whether a listing starts or ends. A sentence may have a whole line of code or of an address in it."""
    if not differ_in_pitch(block, [line]):
        return False
    above = block[-1]
    opens_sentence = not line.is_typed and line.text[:1].isupper()
    return opens_sentence or ends_sentence(above) or not _is_full(above, line, edge)


def _continues(above: Line, line: Line, pitch: float, edge: float) -> bool:
    is_below = 0 < above.bottom - line.bottom < line.size * pitch * 1.25 and line.left < above.right
    # The lines that OCR lays over a scan differ in size.
    is_alike = same_size(above, line, 0.15 if starts_small(line) or not ends_sentence(above) else 0.08)
    if not (is_below and is_alike) or line.opens_note or is_figures(above) or is_figures(line):
        return False
    if _NOTES_HEADING.fullmatch(line.text):
        return False
    # A centred caption or heading may stand close above a column's first line.
    if line.left < above.left - 5 * line.size and line.right > above.right + 5 * line.size:
        return False
    if bullet := BULLET.match(line.text):
        # "14." may end a sentence about the 14th.
        return bool(bullet["counted"]) and not ends_sentence(above) and _is_full(above, line, edge)
    if not any(map(str.isalpha, above.text)):
        return False
    if starts_small(line) or not (line.text[:1].isupper() or ends_sentence(above)):
        return True
    indented = line.left > above.left + line.size * 0.7 and ends_sentence(above)
    return _is_full(above, line, edge) and not indented


def _is_full(above: Line, line: Line, edge: float) -> bool:
    """A line that had room for the next word was ended on purpose."""
    word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 4) / max(1, len(line.text))
    edge = max(edge, line.right)
    is_unfinished = above.text[-1:].islower() or above.text.endswith(",")
    return above.right + word > edge or (
        is_unfinished and above.right - above.left > 0.75 * (edge - above.left)
    )
