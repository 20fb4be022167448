"""Lists of references. A title such as "Effects of drought on prices" is cited, and the text does not assert it."""

import re
from collections.abc import Iterator

_HEADING = re.compile(
    r"^[#*\d. ]{0,12}(?:references(?: cited)?|(?:selected )?bibliography|(?:works|literature) cited"
    r"|bibliografia|literatura|piśmiennictwo)[*: \r]*$",
    re.IGNORECASE | re.MULTILINE,
)
_LINE = re.compile(r"\S[^\n]*")
_IMPRINT = re.compile(
    r"\(\d{4}[a-z]?\)|[.,] \d{4}[a-z]?[.,;]|\b\d{4}[,;] ?\d|\d[–-]\d+\.|\bdoi\b|arXiv|https?://"
)
_MOST_LINES_BETWEEN = 5
_LONGEST_BETWEEN = 400


def reference_lists(text: str) -> Iterator[range]:
    """Yield the offsets of each list, from its heading to its last entry. A chapter or an annex may follow it."""
    end = 0
    for heading in _HEADING.finditer(text):
        if heading.start() < end:
            continue
        end, between = heading.end(), 0
        for line in _LINE.finditer(text, end):
            if _is_entry(line[0]):
                end, between = line.end(), 0
            elif (between := between + 1) > _MOST_LINES_BETWEEN or _ends_list(line[0]):
                break
        yield range(heading.end(), end)


def _is_entry(line: str) -> bool:
    """An entry has a year, pages or an address, and is full of names and figures from its start."""
    named = [not word.lstrip('“"([')[:1].islower() for word in line.split()]
    return (
        bool(_IMPRINT.search(line)) and sum(named[:4]) >= min(3, len(named)) and sum(named) * 3 >= len(named)
    )


def _ends_list(line: str) -> bool:
    is_heading = line.startswith(("#", "Appendix", "Annex", "Chapter", "Aneks", "Załącznik", "Rozdział"))
    return is_heading or len(line) > _LONGEST_BETWEEN
