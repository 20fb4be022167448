"""Putting documents in, taking them out, and seeing what is there."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from correlator.api.docstrings import scoped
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
        A category, metadata, reliability, language or coverage that was given before holds until another is.

        Args:
            paths: Files, folders, DataFrames and graphs. A string that is no path, and ends like a sentence or
                spans lines, is a text.
            text: A text, or several, to read as documents.
            name: A name for one text, DataFrame or graph, so that a later one of that name replaces it.
            category: The documents' one main category, to filter by.
            metadata: JSON values to keep with each document, to filter by.
            access: The groups that may read the documents. ``[]`` lifts all but those that a document names
                itself. By default, what held before still holds.
            date: The documents' date, in place of any that they state.
            reliability: From 0 to 1: how much their claims count.
            language: "en" or "pl", in place of the detected language.
            coverage: A note on what these sources leave out. Gaps and briefs repeat it.
            columns: Which of a table's columns is which, by header or by number, as in ``{"source": "From",
                "target": 2}``.
            date_order: "dmy" or "mdy", for dates such as 03/04/2024.
            encoding: The files' encoding, in place of the detected one.
            decimal: "." or ",", for numbers such as 1,234.
            extractor: What reads prose into claims: "learned", "rules" (faster, and finds fewer), "llm",
                or "none" to keep it for search alone.
            max_tokens: The most tokens that the "llm" extractor may spend.
            replace: Replace a different file that has the same relative path, which is otherwise refused.
            prune: Drop the documents of files that were deleted from the given folders.
            dry_run: Say how each file would be read, and store nothing.
            cluster: The address of a Dask scheduler whose workers do the work.
            embed: Also embed the passages, which is otherwise left to the first search.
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
            pipeline = Pipeline(self._database, self._collection, request, ClaimReader(extractor, max_tokens))
            done = pipeline.run()
        if pipeline.has_text:  # A table should not wait for the texts of an upgraded store.
            self._embed_claims(None if dry_run else cluster)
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
        pipeline = Pipeline(self._database, self._collection, request, ClaimReader("learned", None))
        done = pipeline.run()
        if pipeline.has_text:
            self._embed_claims()
        return Ingestion._of(done)

    def reextract(self, *, extractor: str = "learned", max_tokens: int | None = None) -> Ingestion:
        """Read the claims of every stored text again, as after an upgrade. The files are not needed.

        Args:
            extractor: What reads prose into claims: "learned", "rules" (faster, and finds fewer), "llm",
                or "none" to keep it for search alone.
            max_tokens: The most tokens that the "llm" extractor may spend.
        """
        from correlator.ingest.extraction import ClaimReader
        from correlator.ingest.rereading import reextract

        with showing_progress():
            done = reextract(self._database, self._collection, ClaimReader(extractor, max_tokens))
        self._embed_claims()
        return Ingestion._of(done)

    def remove(
        self, document: str, *, erase: bool = False, user: User | None = None
    ) -> Items[StoredDocument]:
        """Remove a document with its claims.

        Args:
            document: Its relative path, or a name that only it has.
            erase: Also take its words out of stored runs, packs, verdicts and caches, even if it was removed
                before.
            user: Who removes it. They can remove only what they may see.
        """
        from correlator.ingest.removal import remove

        with showing_progress():
            removed = remove(self._database, self._scope(user), document, erase)
        if erase:  # It drops the vectors of all words, and the next question should not wait for the others.
            self._embed_claims()
        return displayable(removed)

    @scoped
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

    @scoped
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
        """List the claims in scope, or those of one document, as they were read.

        Args:
            document: A relative path, or a name that only one document has.
        """
        scope = self._scope(user, filters, since, as_of, place)
        with self._database.read() as tx:
            return displayable(contents.StoredClaims(stored.list_claims(tx, scope, document)))

    @scoped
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
        """Return the passage that a quote or a hit comes from.

        Args:
            chunk_id: The ``chunk_id`` of the quote or hit.
        """
        with self._database.read() as tx:
            return Passage._of(
                stored.find_passage(tx, self._scope(user, filters, since, as_of, place), chunk_id)
            )

    @scoped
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
