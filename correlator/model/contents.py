"""What a store holds, and what an ingestion did to it."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any

from correlator.model.claims import Stance
from correlator.model.signs import Sign
from correlator.model.values import Items, Value


@dataclass(frozen=True)
class FileNote(Value):
    """A file that was skipped or failed."""

    path: str
    reason: str


@dataclass(frozen=True)
class RowNote(Value):
    """A row or record that was skipped, by its number in the file."""

    row: int
    reason: str


@dataclass(frozen=True)
class FileRead(Value):
    """How one file was read."""

    path: str
    read_as: str
    documents: int
    objects: int
    claims: int
    skipped_rows: list[RowNote]


@dataclass(frozen=True)
class Ingestion(Value):
    """What one ingestion stored, or in a dry run would store."""

    documents: int
    claims: int
    unchanged: int
    """The files that were already stored as they are."""
    removed: int
    """The documents dropped because their file or record is gone."""
    files: list[FileRead]
    skipped: list[FileNote]
    failed: list[FileNote]
    dry_run: bool
    estimated_tokens: int | None
    """With the LLM extractor, the tokens that the texts not yet in its cache need."""
    warnings: list[str]
    opened: list[str] = field(default_factory=list)
    """The relative paths that somebody may now read who could not before."""


@dataclass(frozen=True)
class StoredDocument(Value):
    name: str
    relative_path: str
    kind: str
    title: str | None
    category: str | None
    language: str | None
    date: dt.date | None
    reliability: float
    access: list[str]
    metadata: dict[str, Any]
    claims: int


@dataclass(frozen=True)
class StoredClaim(Value):
    """A claim as it was read, with its ends named as its document names them."""

    id: str
    document: str
    source: str
    target: str
    relation_type: str
    sign: Sign
    stance: Stance
    confidence: float
    quote: str | None
    date: dt.date | None
    relative_path: str
    page: int | None
    row: int | None
    chunk_id: str | None
    strength: float | None
    until: dt.date | None
    context: str | None
    rule: str
    place: str | None = None
    forecast: bool = False


class StoredDocuments(Items[StoredDocument]):
    """Documents. The list has a type so that it has columns even when it is empty."""


class StoredClaims(Items[StoredClaim]):
    """Claims, likewise."""


@dataclass(frozen=True)
class Passage(Value):
    chunk_id: str
    document: str
    relative_path: str
    page: int | None
    date: dt.date | None
    text: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class StoreStatus(Value):
    """The counts of one scope."""

    collection: str
    documents: int
    chunks: int
    objects: int
    claims: int
    links: int
    first_date: dt.date | None
    last_date: dt.date | None
    categories: list[str]
    unfinished: list[str]
    """Files whose ingestion was cut short. Ingesting them again finishes it."""
    warnings: list[str] = field(default_factory=list)
    """Says so when an older reader read some of the texts."""
