"""Documents as readers hand them over, and their passages."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from correlator.model.claims import Claim, SteeringObject


@dataclass(frozen=True, slots=True)
class Chunk:
    """A passage: ``document.text[start:end]``."""

    start: int
    end: int
    page: int | None = None
    place: str | None = None
    """The places that it names or stands under, written as a claim's are."""


@dataclass(frozen=True, slots=True)
class Document:
    """One file, or one record of a JSON Lines file. Names differ within one file.

    A reader fills ``text`` for prose, and ``objects`` and ``claims`` for a table or a graph.
    """

    name: str
    kind: Literal["text", "table"] = "text"
    text: str = ""
    title: str | None = None
    category: str | None = None
    language: str | None = None
    date: dt.date | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    reliability: float = 1.0
    access: tuple[str, ...] = ()
    coverage: str | None = None
    page_starts: tuple[int, ...] = ()
    """The offset in ``text`` at which each page begins."""
    chunks: Sequence[Chunk] = ()
    objects: Sequence[SteeringObject] = ()
    claims: Sequence[Claim] = ()
    reader: str | None = field(default=None, repr=False)
    """The extractor that read a text's claims. It is kept out of the repr, of which fingerprints are made."""


@dataclass(frozen=True, slots=True)
class SkippedRow:
    """A row or record that could not be read, by its number in the file."""

    row: int
    reason: str
    name: str | None = None
    """The name of the document that it would have been, where that much could be read."""


@dataclass(frozen=True, slots=True)
class FileContents:
    """All that a reader made of one file."""

    read_as: str
    """How the file was understood, in a few words: "links table (source=From, target=To)"."""
    documents: Sequence[Document]
    skipped_rows: Sequence[SkippedRow] = ()
    warnings: Sequence[str] = ()
