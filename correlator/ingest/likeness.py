"""Knowing a closed document again after it was both renamed and edited.

A sketch is the few smallest checksums of a document's runs of five words, or of its links. They are a fair
sample of it, so a document that holds half of them holds about half of it.
"""

from collections import Counter, defaultdict
from heapq import nsmallest
from zlib import crc32

from correlator.ingest.access import Held
from correlator.ingest.sources import is_gone
from correlator.model.documents import Document
from correlator.store.transaction import Transaction

_RUN, _SKETCH = 5, 16

_CLOSED = """
    SELECT f.origin, d.sketch, d.access, d.own_access FROM documents AS d JOIN files AS f USING (collection_id, relative_path)
    WHERE collection_id = %(collection)s AND d.sketch <> '{}'
    UNION ALL
    SELECT NULL, sketch, access, own_access FROM former_documents AS f
    WHERE collection_id = %(collection)s AND sketch <> '{}' AND NOT EXISTS (SELECT FROM documents WHERE id = f.document_id)"""


def sketch(document: Document) -> list[int]:
    return nsmallest(_SKETCH, _checksums(document))


class Vanished:
    """The closed documents that were removed, or whose files are gone."""

    def __init__(self, tx: Transaction, collection_id: int) -> None:
        rows = tx.rows(_CLOSED, {"collection": collection_id})
        gone = {origin for origin in {row.origin for row in rows} if origin is None or is_gone(origin)}
        self._rows = [row for row in rows if row.origin in gone]
        self._holders: dict[int, list[int]] = defaultdict(list)
        for at, row in enumerate(self._rows):
            for checksum in row.sketch:
                self._holders[checksum].append(at)

    def held_in(self, document: Document) -> list[Held]:
        """Return the access of those of which the document holds half or more."""
        if not self._rows:
            return []
        shared = Counter(at for each in _checksums(document) for at in self._holders.get(each, ()))
        rows = [self._rows[at] for at in sorted(shared) if 2 * shared[at] >= len(self._rows[at].sketch)]
        return [Held(tuple(row.access), tuple(row.own_access)) for row in rows]


def _checksums(document: Document) -> set[int]:
    if document.kind == "table":
        parts = [f"{claim.source}\0{claim.target}" for claim in document.claims]
        parts += [each.key for each in document.objects if each.declared]
    else:
        words = document.text.split()
        parts = [" ".join(words[at : at + _RUN]) for at in range(max(1, len(words) - _RUN + 1))]
    return {crc32(part.encode("utf-8", "replace")) for part in parts}
