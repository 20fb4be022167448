"""Chunks read back with their documents."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from correlator.model.hits import Hit
from correlator.model.ids import CHUNK, show_id
from correlator.store.transaction import Transaction, id_array

_LONGEST_TITLE = 300


@dataclass(frozen=True, slots=True)
class Passage:
    """A chunk with all that is known of its document."""

    id: int
    text: str
    page: int | None
    document_id: int
    document: str
    relative_path: str
    title: str | None
    language: str | None
    date: dt.date | None
    category: str | None
    metadata: dict[str, Any]
    reliability: float
    access: list[str]
    fingerprint: str

    @property
    def titled(self) -> str:
        """What the models read. The title says who "she" or "the company" is."""
        return f"{self.title[:_LONGEST_TITLE]}\n{self.text}" if self.title else self.text

    def hit(self, score: float) -> Hit:
        """Return the passage as users see it."""
        place = (self.document, self.relative_path, show_id(CHUNK, self.id))
        return Hit(
            *place,
            self.text,
            round(float(score), 6),
            self.page,
            self.language,
            self.title,
            self.date,
            self.category,
        )


def read_passages(tx: Transaction, chunk_ids: Iterable[int]) -> list[Passage]:
    """Return those of the chunks that exist, in the order given. The caller answers for their scope."""
    rows = tx.rows(
        "SELECT c.id, c.text, c.page, c.document_id, d.name, d.relative_path, d.title, d.language, d.date, "
        "d.category, d.metadata, d.reliability, d.access, d.fingerprint "
        "FROM unnest(%s::bigint[]) WITH ORDINALITY AS wanted (id, place) JOIN chunks AS c USING (id) "
        "JOIN documents AS d ON d.id = c.document_id ORDER BY wanted.place",
        [id_array(chunk_ids)],
    )
    return [Passage(*row) for row in rows]


def read_neighbours(tx: Transaction, chunk_ids: Iterable[int]) -> dict[int, tuple[str, str]]:
    """Return the text before and after each chunk. It is empty at either end of a document."""
    rows = tx.rows(
        "SELECT c.id, before.text AS before, after.text AS after FROM chunks AS c "
        "LEFT JOIN chunks AS before ON before.document_id = c.document_id AND before.ordinal = c.ordinal - 1 "
        "LEFT JOIN chunks AS after ON after.document_id = c.document_id AND after.ordinal = c.ordinal + 1 "
        "WHERE c.id = ANY (%s::bigint[])",
        [id_array(chunk_ids)],
    )
    return {row.id: (row.before or "", row.after or "") for row in rows}
