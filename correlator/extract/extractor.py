"""What every extractor offers, and how its statements become a document's claims."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from correlator.extract.statements import Statement, to_extraction
from correlator.model.claims import Extraction
from correlator.model.documents import Document


class Extractor(Protocol):
    """A way to find the influences that texts state."""

    @property
    def name(self) -> str:
        """Changes with the extractor and its model, so that a file is then read again."""

    def statements(self, documents: Sequence[Document]) -> Iterable[Iterable[Statement]]:
        """Return the statements of each document, in the documents' order."""


def reading_language(document: Document) -> str:
    """Return the language to read a document in. A text too short to tell is read as English."""
    return document.language or "en"


def extract_claims(extractor: Extractor, documents: Sequence[Document]) -> list[Extraction]:
    """Return the objects and claims of each document."""
    return [
        to_extraction(document.text, reading_language(document), found, document.date)
        for document, found in zip(documents, extractor.statements(documents), strict=True)
    ]
