"""Putting documents in, taking them out, and seeing what is there."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from correlator.api.embedding import Embedding
from correlator.api.results import Items, Result, displayable
from correlator.api.session import Filters, Places
from correlator.model import contents
from correlator.model.contents import StoredClaim, StoredDocument
from correlator.model.dates import DateLike
from correlator.model.scope import User, group_names
from correlator.render.progress import showing_progress
from correlator.store import contents as stored


class Ingestion(Result, contents.Ingestion):
    """What one ingestion stored, and each file that was skipped or failed."""


class StoreStatus(Result, contents.StoreStatus):
    """The counts of one scope."""


class Passage(Result, contents.Passage):
    """One passage with its neighbours."""


class Documents(Embedding):
    def ingest(
        self,
        *paths: Any,
        text: str | Sequence[str] = (),
        name: str | None = None,
        category: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        access: Iterable[str] | None = None,
        date: DateLike | None = None,
        reliability: float | None = None,
        language: str | None = None,
        coverage: str | None = None,
        columns: Mapping[str, str | int] | Iterable[str] | None = None,
        date_order: str | None = None,
        encoding: str | None = None,
        decimal: str | None = None,
        extractor: str = "learned",
        max_tokens: int | None = None,
        replace: bool = False,
        prune: bool = False,
        dry_run: bool = False,
        cluster: str | None = None,
        embed: bool = False,
    ) -> Ingestion:
        """Read files, folders, DataFrames, networkx graphs and texts into the store.

        Only what changed is read again. A file that fails is listed in the result and stops no other.
        ``name`` names a text, DataFrame or graph, so that a later one of that name replaces it.
        ``prune`` drops the documents of files deleted from the given folders.
        ``cluster`` is the address of a Dask scheduler whose workers do the reading.
        ``embed`` also embeds the passages, which is otherwise left to the first search.
        """
        from correlator.ingest.extraction import ClaimReader
        from correlator.ingest.labels import checked_labels
        from correlator.ingest.pipeline import Pipeline
        from correlator.ingest.planning import Request
        from correlator.ingest.sources import gather, seen_from
        from correlator.readers.options import ReadOptions

        labels = checked_labels(
            category=category, metadata=metadata, date=date,
            reliability=reliability, language=language, coverage=coverage,
        )  # fmt: skip
        groups = None if access is None else group_names(access)
        options = ReadOptions(columns=columns, date_order=date_order, encoding=encoding, decimal=decimal)
        with showing_progress():
            sources = gather(paths, [text] if isinstance(text, str) else text, name, options)
            request = Request(
                seen_from(self._database.folder, sources),
                labels,
                options,
                groups,
                replace,
                prune,
                dry_run,
                cluster,
            )
            done = Pipeline(
                self._database, self._collection, request, ClaimReader(extractor, max_tokens)
            ).run()
        if not dry_run:
            self._embed_claims()
        if embed and not dry_run:
            self.embed(cluster=cluster)
        return Ingestion._of(done)

    def _ingest_upload(
        self,
        folder: Path,
        uploader: User | None,
        access: tuple[str, ...] | None,
        replace: bool,
        options: Mapping[str, Any],
        **labels: Any,
    ) -> Ingestion:
        from correlator.ingest.extraction import ClaimReader
        from correlator.ingest.labels import checked_labels
        from correlator.ingest.pipeline import Pipeline
        from correlator.ingest.planning import Request
        from correlator.ingest.sources import uploaded
        from correlator.readers.options import ReadOptions

        reading = ReadOptions(**options)
        request = Request(
            uploaded(folder), checked_labels(**labels), reading, access, replace, uploader=uploader
        )
        done = Pipeline(self._database, self._collection, request, ClaimReader("learned", None)).run()
        self._embed_claims()
        return Ingestion._of(done)

    def reextract(self, *, extractor: str = "learned", max_tokens: int | None = None) -> Ingestion:
        """Read the claims of every stored text again, as after an upgrade. The files are not needed."""
        from correlator.ingest.extraction import ClaimReader
        from correlator.ingest.rereading import reextract

        with showing_progress():
            done = reextract(self._database, self._collection, ClaimReader(extractor, max_tokens))
        self._embed_claims()
        return Ingestion._of(done)

    def remove(
        self, document: str, *, erase: bool = False, user: User | None = None
    ) -> Items[StoredDocument]:
        """Remove a document with its claims, by relative path or by a name that only it has.

        ``erase`` also takes its words out of stored runs, packs, verdicts and caches, even if it was removed before.
        """
        from correlator.ingest.removal import remove

        with showing_progress():
            removed = remove(self._database, self._scope(user), document, erase)
        if erase:  # It drops the vectors of all words, and the next question should not wait for the others.
            self._embed_claims()
        return displayable(removed)

    def documents(
        self,
        *,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Items[StoredDocument]:
        """List the documents in scope."""
        with self._database.read() as tx:
            return displayable(
                contents.StoredDocuments(
                    stored.list_documents(tx, self._scope(user, filters, since, as_of, place))
                )
            )

    def claims(
        self,
        document: str | None = None,
        *,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Items[StoredClaim]:
        """List the claims in scope, or those of one document, as they were read."""
        scope = self._scope(user, filters, since, as_of, place)
        with self._database.read() as tx:
            return displayable(contents.StoredClaims(stored.list_claims(tx, scope, document)))

    def passage(
        self,
        chunk_id: str,
        *,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Passage:
        """Return the passage that a quote or a hit comes from."""
        with self._database.read() as tx:
            return Passage._of(
                stored.find_passage(tx, self._scope(user, filters, since, as_of, place), chunk_id)
            )

    def status(
        self,
        *,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> StoreStatus:
        """Count the documents, passages, objects, claims and links in scope."""
        from correlator.ingest.outdated import with_reader_warning

        with self._graph(self._scope(user, filters, since, as_of, place)) as (tx, graph):
            counted = stored.status(tx, graph.scope, graph.catalog.size(), graph.links.size())
            return StoreStatus._of(with_reader_warning(counted, tx, graph.scope))
