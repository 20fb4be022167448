"""Read claims from prose, by the rules of its language."""

import datetime as dt
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Protocol

from correlator.extract.sentences import Sentence, split_sentences
from correlator.extract.statements import Statement, to_extraction
from correlator.model.claims import Extraction

LANGUAGES = ("en", "pl")


class Reader(Protocol):
    """The function ``read`` in ``extract/<language>/reader.py``."""

    def __call__(
        self, texts: Sequence[Sequence[Sentence]], dates: Sequence[dt.date | None]
    ) -> Iterable[Iterable[Statement]]:
        """Return the statements of each text, given all its sentences and its document's date."""


def extract(texts: Sequence[str], language: str, dates: Sequence[dt.date | None]) -> list[Extraction]:
    """Return the objects and claims of each text. A language with no rules gives none."""
    if language not in LANGUAGES:
        return [Extraction() for _ in texts]
    # Imported here because a reader loads spaCy, which commands that only query never need.
    read: Reader = import_module(f"correlator.extract.{language}.reader").read
    statements = read([split_sentences(text, language) for text in texts], dates)
    return [to_extraction(text, language, found) for text, found in zip(texts, statements, strict=True)]
