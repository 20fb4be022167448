"""Read claims from prose, by the rules of its language."""

import datetime as dt
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Protocol

from correlator.extract.extractor import extract_claims, reading_language
from correlator.extract.sentences import Sentence, split_sentences
from correlator.extract.statements import Statement
from correlator.model.claims import Extraction
from correlator.model.documents import Document

LANGUAGES = ("en", "pl")


class Reader(Protocol):
    """The function ``read`` in ``extract/<language>/reader.py``."""

    def __call__(self, texts: Sequence[Sequence[Sentence]]) -> Iterable[Iterable[Statement]]:
        """Return the statements of each text, given all its sentences."""


class RuleExtractor:
    """The hand-written rules of each language, as an ``Extractor``. A language with no rules gives nothing."""

    name = "rules"

    def statements(self, documents: Sequence[Document]) -> list[Iterable[Statement]]:
        """Return the statements of each document. Those of one language are parsed together, which is quicker."""
        found: list[Iterable[Statement]] = [() for _ in documents]
        for language in LANGUAGES:
            chosen = {at: each for at, each in enumerate(documents) if reading_language(each) == language}
            if not chosen:
                continue
            # Imported here because a reader loads spaCy, which commands that only query never need.
            read: Reader = import_module(f"correlator.extract.{language}.reader").read
            texts = [split_sentences(each.text, language) for each in chosen.values()]
            for at, stated in zip(chosen, read(texts), strict=True):
                found[at] = stated
        return found


def extract(texts: Sequence[str], language: str, dates: Sequence[dt.date | None]) -> list[Extraction]:
    """Return the objects and claims that the rules read in each text."""
    documents = [
        Document("", text=text, language=language, date=date) for text, date in zip(texts, dates, strict=True)
    ]
    return extract_claims(RuleExtractor(), documents)
