"""The rows that a document is stored as. Each field is the column of its name."""

import datetime as dt
from typing import NamedTuple

from psycopg.types.json import Jsonb


class DocumentRow(NamedTuple):
    id: int
    collection_id: int
    relative_path: str
    name: str
    kind: str
    title: str | None
    category: str | None
    language: str | None
    date: dt.date | None
    metadata: Jsonb
    reliability: float
    access: list[str]
    own_access: list[str]
    content_hash: str
    sketch: list[int]
    coverage: str | None
    fingerprint: str
    claim_count: int
    claim_dates: list[dt.date]
    reader: str | None
    places: list[str]


class ChunkRow(NamedTuple):
    id: int
    document_id: int
    ordinal: int
    start: int
    page: int | None
    text: str
    roots: list[str]
    place: str | None


class DescriptionRow(NamedTuple):
    document_id: int
    key_id: int
    name: str
    aliases: list[str]
    type: str | None
    domain: str | None
    system_class: str | None
    features: list[str]
    attributes: dict[str, str]
    power: float | None
    named: bool
    generic: bool
    declared: bool
    sense: int | None
    reversed: bool


class ClaimRow(NamedTuple):
    id: int
    document_id: int
    source_key: int
    target_key: int
    chunk_id: int | None
    confidence: float
    strength: float | None
    date: dt.date | None
    until: dt.date | None
    start: int | None
    page: int | None
    row_number: int | None
    verified: bool
    undirected: bool
    relation_type: str
    family: str
    sign: str
    stance: str
    rule: str
    context: str | None
    quote: str | None
    place: str | None
    source_place: str | None
    target_place: str | None
    forecast: bool
