"""What a question asks, whoever read it."""

import datetime as dt
import math
import re
from dataclasses import dataclass
from typing import Literal

from correlator.language.words.concepts import load_concepts
from correlator.language.words.stems import split_words
from correlator.model.patterns import Condition
from correlator.model.signs import Sign
from correlator.pattern.questions.periods import Period

Kind = Literal[
    "between", "drivers", "effects", "what_if", "comparison", "rivals", "responses", "loop", "topic", "other"
]
"""``comparison`` is of periods or places, ``rivals`` asks which source mattered more, and ``responses`` what
is being done about the target. ``topic`` is bare keywords, and ``other`` was not understood."""

UNSURE_WAY = -2.5
"""Log-odds that a question runs the other way, above which it may."""

_ARTICLE = re.compile(r"^(?:the|an?)\s+(?=\S)", re.IGNORECASE)
_FIRST_WORD = re.compile(r"(\S+)\s+(?:(?:in|of)\s+)?(\S.*)", re.DOTALL)


@dataclass(frozen=True)
class End:
    """One thing that a question names."""

    words: str
    """As written, with any article and any adjective of direction."""
    move: str = ""
    """What is said apart from the words of its rising or falling: "go up", "dearer"."""
    direction: int = 1
    """-1 if the move is a fall."""
    quoted: bool = False
    reworded: tuple[str, ...] = ()
    """What an LLM called it. These are searched for too."""


@dataclass(frozen=True)
class Question:
    """A question as it was read. An end with nothing in it is open."""

    text: str
    language: str
    kind: Kind
    sources: tuple[End, ...] = ()
    targets: tuple[End, ...] = ()
    via: tuple[End, ...] = ()
    sign: int = 0
    """1 if it asks only what raises or is raised, -1 if only what lowers or is lowered."""
    supply: bool = False
    """It asks about flows of goods."""
    directly: bool = False
    periods: tuple[Period, ...] = ()
    event_ended: dt.date | None = None
    """If a dated cause gave the period, as "the 2012 drought" does, its last day."""
    places: tuple[str, ...] = ()
    """Every place that it names, if it says where the effect is. A place that is only an end is no such."""
    areas: tuple[str, ...] = ()
    """Those places as they were named, if some are states or provinces. ``places`` has only their countries."""
    where: str = ""
    """The words that said so, if they are in no end: "in Kenya"."""
    backwards: float = -math.inf
    """The log-odds that the sources are what is steered, and the targets what steers."""
    source_class: tuple[Condition, ...] = ()
    target_class: tuple[Condition, ...] = ()
    """A type or feature that an end must have. Only the LLM gives these."""

    @property
    def changes(self) -> dict[str, Sign]:
        """The sources as a what-if takes them: each thing, and whether it goes up or down."""
        changes: dict[str, Sign] = {}
        for end in self.sources:
            words, direction = end.words, end.direction
            while not end.quoted and (shorter := without_lead(words)):
                words, direction = shorter[0], direction * shorter[1]
            changes[words] = "+" if direction > 0 else "-"
        return changes


def without_lead(words: str) -> tuple[str, int] | None:
    """Take off an article, or a plain word of movement, with its direction. None if there is neither.

    >>> without_lead("a fall in hiring"), without_lead("fall in hiring"), without_lead("hiring")
    (('fall in hiring', 1), ('hiring', -1), None)
    """
    if _ARTICLE.match(words):
        return _ARTICLE.sub("", words), 1
    concepts, parts = load_concepts(), _FIRST_WORD.fullmatch(words)
    first = split_words(parts[1]) if parts else []
    if not parts or len(first) != 1 or not (direction := concepts.direction(first[0])):
        return None
    if words.istitle() or any(first[0] in term.words for term in concepts.read(words).terms):
        return None
    return parts[2], direction
