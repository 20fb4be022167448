"""The guard behind the mending of layout: how far to trust a sentence that may be part of a longer one.

The lost start of "No evidence that / road tolls raised bread prices" turns a denial into an assertion.

A sentence gives no claim if it starts with a small letter below a line that broke off, is an item under a
doubting lead-in, or is a label. One that only starts with a small letter, or stops at a word such as "of",
keeps ``DOUBTFUL`` of its confidence.
"""

import re
from bisect import bisect_right
from itertools import pairwise, takewhile

from correlator.extract.citations import reference_lists
from correlator.extract.layout import Layout
from correlator.extract.line_breaks import dangles, is_finished, starts_small
from correlator.extract.mending import ITEM
from correlator.extract.notation import is_notation, is_numbered_heading, is_row
from correlator.language.words.influence import is_bare_influence

DOUBTFUL = 0.4
"""The wholeness of a sentence that looks like a fragment, though nothing shows where its other part is."""

_LOOK_BACK = 2_000
_FEWEST_WORDS = 4
_AROUND = 500
_LONGEST_LABEL = 200
_FEWEST_LABELS = 4
_LONGEST_HEADING = 5
_OPENS_CAPITAL = re.compile(r"[.!?]\s+[A-ZĆŁŚŹŻ]")
_LAST_SENTENCE = re.compile(r".*[.!?] (?=[A-ZĆŁŚŹŻ])", re.DOTALL)
_NOTE_LETTER = re.compile(r"\([a-z]\) ")
_NEXT_PARAGRAPH = re.compile(r" *\r?\n\s*\n([^\n<|]{1,500})$", re.MULTILINE)
_WORD = re.compile(r"\w+")


class Fragments:
    """Judges the sentences of one text."""

    def __init__(self, text: str, layout: Layout) -> None:
        self._text, self._layout = text, layout
        self._has_capitals = bool(_OPENS_CAPITAL.search(text))
        self._references = list(reference_lists(text))

    def wholeness(self, words: str, start: int, end: int, opens_paragraph: bool) -> float:
        """Return 1 for a whole sentence, 0 for what is none or has lost a part, and ``DOUBTFUL`` between them."""
        if is_notation(words) or self._is_cited(start) or self._runs_into_formula(words, end):
            return 0.0
        ending = DOUBTFUL if dangles(words, self._layout) or words.endswith(",") else 1.0
        if not opens_paragraph:
            return DOUBTFUL if starts_small(words) else ending
        *above, before = self._text[max(0, start - _LOOK_BACK) : start].split("\n")
        if ITEM.match(before.lstrip("> ")):
            # "(d) Losses from refining" explains a row of a table, and states nothing.
            is_gloss = _NOTE_LETTER.match(before) and words[0].isupper() and self._is_phrase(words)
            return 0.0 if is_gloss or self._under_doubt(above) else 1.0
        if is_row(words) or is_numbered_heading(words) or self._is_label(words, start):
            return 0.0
        if not starts_small(words) or self._after_greeting(above):
            return ending
        section = list(takewhile(lambda line: not line.startswith("#"), reversed(above)))
        if any(map(self._is_cut, section)) or is_notation(next(filter(str.strip, section), "")):
            return 0.0
        # No sentence runs through a marked heading, and some people write without capitals.
        under_heading = len(section) < len(above) and not "".join(section).strip()
        return DOUBTFUL if self._has_capitals and not under_heading else ending

    def _is_cited(self, start: int) -> bool:
        at = bisect_right(self._references, start, key=lambda each: each.start)
        return bool(at) and start in self._references[at - 1]

    def _runs_into_formula(self, words: str, end: int) -> bool:
        following = None if is_finished(words) else _NEXT_PARAGRAPH.match(self._text, end)
        return following is not None and is_notation(following[1])

    def _is_phrase(self, words: str) -> bool:
        """Whether some words have no stop, and no verb or other word of influence."""
        if len(words) > _LONGEST_LABEL or is_finished(words):
            return False
        said = _WORD.findall(words.lower())
        verbs = (word for before, word in pairwise(["", *said]) if before not in self._layout.before_nouns)
        return self._layout.linking.isdisjoint(said) and not any(map(is_bare_influence, verbs))

    def _is_label(self, words: str, start: int) -> bool:
        """Whether some words are a heading, a chart's label or a table's row."""
        if not self._is_phrase(words):
            return False
        if words.count(" ") < _LONGEST_HEADING and self._has_capitals:
            return True
        around = self._text[max(0, start - _AROUND) : start + _AROUND].split("\n")
        lines = [line.strip() for line in around if line.strip()]
        labels = sum(not (is_finished(line) or ITEM.match(line)) for line in lines)
        return labels >= max(_FEWEST_LABELS, len(lines) / 2)

    def _after_greeting(self, above: list[str]) -> bool:
        """A letter's first sentence may go on from "Dear Sir,"."""
        line = next(filter(None, map(str.strip, reversed(above))), "")
        return line.endswith(",") and bool(self._layout.boilerplate.search(line))

    def _is_cut(self, line: str) -> bool:
        words = line.split()
        is_prose = len(words) >= _FEWEST_WORDS and words[-1].islower() and words[-1].rstrip(",-").isalpha()
        return is_prose and not ITEM.match(line)

    def _under_doubt(self, above: list[str]) -> bool:
        """Whether an item completes a lead-in such as "We found no evidence that:"."""
        for line in reversed(above):
            if (line := line.lstrip(">")).strip() and not ITEM.match(line) and not line.startswith("  "):
                lead_in = _LAST_SENTENCE.sub("", line, 1).lower().rstrip(": *")
                if is_finished(lead_in) or not dangles(lead_in, self._layout):
                    return False
                return not self._layout.doubting.isdisjoint(_WORD.findall(lead_in.replace("n't", " not")))
        return False
