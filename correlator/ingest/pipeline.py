"""One ingestion: find what changed, read it, extract its claims and store it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from json import dumps

from correlator.graph.links.pools import save_ledger
from correlator.ingest.analysis import read
from correlator.ingest.executor import Workers
from correlator.ingest.extraction import ClaimReader
from correlator.ingest.labels import Labels
from correlator.ingest.removal import remove_files
from correlator.ingest.sources import Source, Sources, is_gone, packed
from correlator.ingest.writer import Job, Writer
from correlator.model.contents import FileNote, FileRead, Ingestion, RowNote
from correlator.model.documents import Document
from correlator.model.errors import CorrelatorError
from correlator.readers.options import ReadOptions
from correlator.runtime import progress
from correlator.store.database import Database
from correlator.store.files import StoredFile, document_fingerprints, files_under, refuse_clash, stored_files
from correlator.store.scope import collection_or_empty

# Below this, starting workers and loading a pipeline in each costs more than it saves.
_PARALLEL_BYTES = 300_000
# A large table is quicker to read than to send between processes.
_READ_HERE = (".csv", ".tsv", ".tab")
_LARGE_INGESTION = 5_000


@dataclass(frozen=True)
class Request:
    sources: Sources
    labels: Labels
    options: ReadOptions
    replace: bool = False
    prune: bool = False
    dry_run: bool = False
    cluster: str | None = None


class Pipeline:
    def __init__(
        self, database: Database, collection: str, request: Request, claim_reader: ClaimReader[Job]
    ) -> None:
        self._database, self._collection = database, collection
        self._request, self._claim_reader = request, claim_reader
        self._writer = Writer(database, collection, request.replace)
        self._failed = list(request.sources.failed)
        self._files: dict[str, StoredFile] = {}
        self._stored_before: set[str] = set()
        self._jobs: list[Job] = []
        self._unchanged = 0

    def run(self) -> Ingestion:
        request, tasks = self._request, self._changed()
        parallel = sum(source.size for source, _ in tasks if not _is_table(source)) > _PARALLEL_BYTES
        sizes = {source.relative_path: source.size + 1 for source, _ in tasks}
        total, done = sum(sizes.values()) + 1, 0.0
        title = f"Reading {len(tasks):,} file{'s' * (len(tasks) != 1)}"
        with Workers(parallel, request.cluster) as workers:
            progress.report(title, 0, total)
            for job, document in self._claim_reader.read(
                self._documents(tasks, workers), workers, request.dry_run
            ):
                done += sizes[job.file.relative_path] / (job.documents + len(job.waiting))
                progress.report(title, min(int(done), total - 1), total)
                if isinstance(document, CorrelatorError):
                    job.errors.append(str(document))
                elif request.dry_run:
                    job.count(document)
                else:
                    self._writer.add(job, document)
            self._writer.flush()
            progress.report(title, total, total)
        removed = self._writer.removed + (self._prune() if request.prune else 0)
        if (
            not request.dry_run
            and sum(job.claims + 5 * job.documents for job in self._jobs) > _LARGE_INGESTION
        ):
            self._database.vacuum(
                ["documents", "chunks", "descriptions", "aliases", "claims", "objects", "links"]
            )
            with self._database.read() as tx:
                save_ledger(tx, collection_or_empty(tx, self._collection))
        return self._outcome(removed)

    def _changed(self) -> list[tuple[Source, Labels]]:
        """Return the sources that are not yet stored as they are, each with all its labels."""
        found, tasks = self._request.sources.found, []
        with self._database.read() as tx:
            stored = stored_files(
                tx, self._collection, [s.relative_path for s in found], [s.origin for s in found]
            )
        by_path = {file.relative_path: file for file in stored}
        by_origin = {file.origin: file for file in stored}
        self._stored_before = set(by_path)
        for source in found:
            # A file reached by another road, alone or through its folder, is still the same file.
            known = by_origin.get(source.origin) or by_path.get(source.relative_path)
            try:
                file = self._file(source, known)
            except CorrelatorError as error:
                self._failed.append(FileNote(source.relative_path, str(error)))
                continue
            if file == known:
                self._unchanged += 1
            else:
                by_path[file.relative_path] = by_origin[file.origin] = self._files[file.relative_path] = file
                tasks.append((replace(source, relative_path=file.relative_path), file.labels))
        return tasks

    def _file(self, source: Source, known: StoredFile | None) -> StoredFile:
        path, origin, labels = source.relative_path, source.origin, self._request.labels
        if known:
            if not self._request.replace or known.relative_path in self._files:
                refuse_clash(known, source.origin, source.content_hash)
            same = known.content_hash == source.content_hash
            path = known.relative_path
            origin = known.origin if same and not is_gone(known.origin) else origin
            # Labels hold until others are given, so that a second ingestion never opens a closed document.
            labels = {key: value for key, value in known.labels.items() if same or key != "date"} | labels
        state = (
            source.content_hash,
            dumps(labels, sort_keys=True),
            self._request.options,
            self._claim_reader.name,
        )
        return StoredFile(path, origin, source.content_hash, labels, _digest(state))

    def _documents(
        self, tasks: Sequence[tuple[Source, Labels]], workers: Workers
    ) -> Iterator[tuple[Job, Document]]:
        remote = self._request.cluster is not None

        def here(task: tuple[Source, Labels]) -> bool:
            return _is_table(task[0]) or (remote and task[0].content is None)

        sent = ((packed(each) if remote and not _is_table(each) else each, labels) for each, labels in tasks)
        readings = workers.map(partial(read, self._request.options), sent, here)
        for (source, _), reading in readings:
            if isinstance(reading, CorrelatorError):
                self._failed.append(FileNote(source.relative_path, str(reading)))
                continue
            file, stored = self._files[source.relative_path], {}
            if file.relative_path in self._stored_before:
                with self._database.read() as tx:
                    stored = document_fingerprints(tx, self._collection, file.relative_path)
            prints = {each.name: self._fingerprint(each, file) for each in reading.documents}
            waiting = {
                name: fingerprint for name, fingerprint in prints.items() if stored.get(name) != fingerprint
            }
            # A record that can no longer be read may be any of the stored ones, so then none is dropped.
            gone = [] if reading.skipped_rows and len(stored) > 1 else sorted(stored.keys() - prints.keys())
            job = Job(file, replace(reading, documents=()), waiting, gone)
            self._jobs.append(job)
            if not waiting and not self._request.dry_run:
                self._writer.add(job, None)
            yield from [(job, each) for each in reading.documents if each.name in waiting]

    def _fingerprint(self, document: Document, file: StoredFile) -> str:
        return _digest((document, self._claim_reader.name) if document.kind == "text" else file.fingerprint)

    def _prune(self) -> int:
        with self._database.read() as tx:
            folders = [os.path.join(os.path.realpath(folder), "") for folder in self._request.sources.folders]
            files = [file for folder in folders for file in files_under(tx, self._collection, folder)]
        paths = [file.relative_path for file in files if is_gone(file.origin)]
        return remove_files(self._database, self._collection, paths, self._request.dry_run) if paths else 0

    def _outcome(self, removed: int) -> Ingestion:
        files, warnings = [], []
        for job in self._jobs:
            path = job.file.relative_path
            self._failed += [FileNote(path, reason) for reason in dict.fromkeys(job.errors)]
            warnings += [f"{path}: {warning}" for warning in job.reading.warnings]
            if job.documents or not job.errors:
                rows = [RowNote(each.row, each.reason) for each in job.reading.skipped_rows]
                files.append(
                    FileRead(path, job.reading.read_as, job.documents, len(job.objects), job.claims, rows)
                )
        if unread := self._claim_reader.unread_languages:
            warnings.append(
                f"Texts in {', '.join(sorted(unread))} are stored for search, but claims are read only from English "
                "and Polish. Use --extractor llm, or --language if that is wrong."
            )
        return Ingestion(
            sum(file.documents for file in files), sum(file.claims for file in files), self._unchanged, removed, files,
            self._request.sources.skipped, self._failed, self._request.dry_run, self._claim_reader.estimated_tokens, warnings,
        )  # fmt: skip


def _is_table(source: Source) -> bool:
    if source.path:
        return source.path.suffix.lower() in _READ_HERE
    return source.size == 0


def _digest(state: object) -> str:
    return sha256(repr(state).encode()).hexdigest()[:32]
