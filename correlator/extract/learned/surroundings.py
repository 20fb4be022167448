"""What the network does not tell of a link, and the words around it do. Each language has its own module for it."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Protocol

from correlator.extract.sentences import Sentence
from correlator.extract.subject import Subject


class Surroundings(Protocol):
    """The module ``extract/<language>/surroundings.py``."""

    POINTS_BACK: re.Pattern[str]
    """Matches a sentence that opens by pointing at the one before it: "this", "as a result"."""
    GOES_ON: re.Pattern[str]
    """Matches words that give the cause of what their heading names: "due to floods"."""
    DELIVERY: re.Pattern[str]
    """Is found where one actor helps another by delivering energy, goods or money."""

    def context_of(self, sentences: Sequence[Sentence], at: int, cause: str, subject: Subject) -> str | None:
        """Return the sector and the place that a sentence is about."""


@cache
def surroundings_in(language: str) -> Surroundings:
    found: Surroundings = import_module(f"correlator.extract.{language}.surroundings")
    return found
