"""Storing documents a few at a time. Each is whole or absent, and the graph follows in the same transaction."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import psycopg

from correlator.graph.links.derivation import follow_write
from correlator.ingest.access import AccessNotes, Order
from correlator.ingest.likeness import Vanished
from correlator.ingest.placing import Arrival, Placer
from correlator.model.bulk import without_cycle_collection
from correlator.model.documents import Document, FileContents
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.model.scope import User
from correlator.runtime import progress
from correlator.store.database import Database
from correlator.store.documents import Touched, remove_documents, write_documents
from correlator.store.files import StoredFile, save_file
from correlator.store.scope import lock_collection

_BATCH_SECONDS = 3
_BATCH_CLAIMS = 5_000
_BATCH_DOCUMENTS = 1_000


@dataclass(eq=False)
class Job:
    """One file on its way into the store."""

    file: StoredFile
    reading: FileContents
    """Without its documents, which are let go as they are stored."""
    waiting: dict[str, str]
    """The fingerprints of the documents not yet stored, by name."""
    gone: list[int]
    """The ids of stored documents that the file no longer holds."""
    order: Order | None
    uploader: User | None
    size: int
    documents: int = 0
    claims: int = 0
    words: int = 0
    objects: set[str] = field(default_factory=set)
    errors: list[str] = field(default_factory=list)

    def count(self, document: Document) -> None:
        del self.waiting[document.name]
        self.documents += 1
        self.claims += len(document.claims)
        self.words += len(document.text.split())
        self.objects.update(each.key for each in document.objects)


class Writer:
    def __init__(self, database: Database, collection: str, replace: bool, vanished: Vanished) -> None:
        self._database, self._collection, self._replace = database, collection, replace
        self._batch: list[tuple[Job, Document | None]] = []
        self._claims = 0
        self._since = time.monotonic()
        self._vanished = vanished
        self.removed = 0
        self.notes = AccessNotes()

    def add(self, job: Job, document: Document | None) -> None:
        """Queue one of a job's documents, or None for a job that has none to store."""
        self._batch.append((job, document))
        self._claims += len(document.claims) if document else 0
        late = time.monotonic() - self._since > _BATCH_SECONDS
        if late or self._claims > _BATCH_CLAIMS or len(self._batch) >= _BATCH_DOCUMENTS:
            self.flush()

    def flush(self) -> None:
        batch, self._batch, self._claims = self._batch, [], 0
        if batch:
            self._store(batch)
        self._since = time.monotonic()

    def _store(self, batch: Sequence[tuple[Job, Document | None]]) -> None:
        try:
            self._write(batch)
        except UnavailableError:
            raise
        except (CorrelatorError, psycopg.DataError, psycopg.IntegrityError) as error:
            if len(batch) == 1:
                batch[0][0].errors.append(str(error).partition("\n")[0])
            else:  # Halve the batch until the document at fault is alone.
                self._store(batch[: len(batch) // 2])
                self._store(batch[len(batch) // 2 :])

    @without_cycle_collection()
    def _write(self, batch: Sequence[tuple[Job, Document | None]]) -> None:
        documents = [(job, document) for job, document in batch if document]
        written: dict[Job, int] = {job: 0 for job, _ in batch}
        for job, _ in documents:
            written[job] += 1
        whole = [job for job, count in written.items() if count == len(job.waiting)]
        gone = [id_ for job in whole for id_ in job.gone]
        large = (claims := sum(len(document.claims) for _, document in documents)) > 10 * _BATCH_CLAIMS
        with self._database.write() as tx:
            collection, touched = lock_collection(tx, self._collection), Touched()
            for job in written:
                file = job.file if job in whole else job.file._replace(fingerprint=None)
                saved = save_file(tx, collection, file, self._replace)
                job.file = job.file._replace(relative_path=saved.relative_path)
            if large:
                progress.report(f"Storing {claims:,} claims", 0, 2)
            remove_documents(tx, gone, touched)
            arrivals = [
                Arrival(job.file, each, job.waiting[each.name], job.order, job.uploader)
                for job, each in documents
            ]
            placer = Placer(tx, collection, arrivals, self._vanished)
            write_documents(tx, collection, placer.entries(), touched)
            if large:
                progress.report(f"Storing {claims:,} claims", 1, 2)
            follow_write(tx, collection, touched)
        if large:
            progress.report(f"Storing {claims:,} claims", 2, 2)
        self.removed += len(gone)
        self.notes.add(placer.notes)
        for job, document in documents:
            job.count(document)
