"""Words that a line's end has broken."""

import re
from collections.abc import Sequence
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Hyphens:
    """Decides, from the document's own spelling, whether a hyphen at a line's end is part of the word."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._words: set[str] = set()
        breaks = []
        for before, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower())
            if halves := self._halves(before, line):
                breaks.append(halves)
            self._words.update(words[bool(halves) : -1 if line.endswith("-") else None])
        whole = sum(head + tail in self._words for head, tail in breaks)
        self._breaks_words = whole >= sum(f"{head}-{tail}" in self._words for head, tail in breaks)

    def end(self, line: str, following: str) -> str:
        """Return a line with the ending that joins it to the next."""
        if not (halves := self._halves(line, following)):
            return line if re.search(r"\S[-–—/]$", line) else line + " "
        head, tail = halves
        if head + tail in self._words:
            return line[:-1]
        if tail in ("and", "or", "i", "lub"):
            return line + " "
        compound = f"{head}-{tail}" in self._words or "-" in head + tail or {head, tail} <= self._words
        return line if compound or following[0].isupper() or not self._breaks_words else line[:-1]

    @staticmethod
    def _halves(line: str, following: str) -> tuple[str, str] | None:
        if line.endswith("-") and line[-2:-1].isalpha() and (tail := _WORD.match(following)):
            return (_WORD.findall(line[-60:]) or [""])[-1].lower(), tail[0].lower()
        return None
