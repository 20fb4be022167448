"""Reading the claims of a stream of documents, by the chosen extractor."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from correlator.extract.extractor import reading_language
from correlator.extract.learned.edition import reader_name
from correlator.extract.places.documents import with_places
from correlator.ingest.analysis import batches, checked_extractor, read_claims
from correlator.ingest.executor import Workers
from correlator.model.documents import Document
from correlator.model.errors import CorrelatorError
from correlator.runtime import progress

T = TypeVar("T")


class ClaimReader(Generic[T]):
    """Each document comes with a tag of the caller's, and goes back with it, or with the error that it met."""

    def __init__(self, extractor: str, max_tokens: int | None) -> None:
        self._extractor = checked_extractor(extractor)
        self._models: dict[str, CorrelatorError | None] = {}
        self.estimated_tokens: int | None = None
        self._unread_languages: set[str] = set()
        self._llm = None
        if extractor == "llm":
            from correlator.extract.llm import LlmExtractor

            self._llm = LlmExtractor(max_tokens)
        elif max_tokens is not None:
            raise CorrelatorError("--max-tokens caps the LLM extractor. Give --extractor llm with it.")

    @property
    def name(self) -> str:
        """Changes with the extractor and its model, so that a file is then read again."""
        if self._extractor == "learned":
            return reader_name()
        return self._llm.name if self._llm else self._extractor

    @property
    def warnings(self) -> list[str]:
        """What the user should know of the texts read so far."""
        if not self._unread_languages:
            return self._llm.warnings if self._llm else []
        return [
            f"Texts in {', '.join(sorted(self._unread_languages))} are stored for search, but claims are read only from "
            "English and Polish. Use --extractor llm, or --language if that is wrong."
        ]

    def read(
        self, documents: Iterable[tuple[T, Document]], workers: Workers, dry_run: bool = False
    ) -> Iterator[tuple[T, Document | CorrelatorError]]:
        for tag, read in self._read(documents, workers, dry_run):
            if isinstance(read, Document) and read.kind == "text":
                read = replace(read, reader=self.name)
            yield tag, read

    def _read(
        self, documents: Iterable[tuple[T, Document]], workers: Workers, dry_run: bool
    ) -> Iterator[tuple[T, Document | CorrelatorError]]:
        if self._llm:
            documents = list(documents)
            self.estimated_tokens = self._llm.estimate_tokens(
                [each for _, each in documents if each.kind == "text"]
            )
            progress.report(f"{self._llm.model} will need about {self.estimated_tokens:,} tokens", 0, 0)
        if dry_run:
            yield from documents
        elif self._extractor == "none":
            yield from ((tag, with_places(document)) for tag, document in documents)
        elif self._llm:
            yield from ((tag, self._by_llm(document)) for tag, document in documents)
        else:
            yield from self._offline(documents, workers)

    def _by_llm(self, document: Document) -> Document | CorrelatorError:
        if self._llm is None or document.kind == "table":
            return with_places(document)
        try:
            found = self._llm.extract(document)
        except CorrelatorError as error:
            return error
        return with_places(replace(document, objects=found.objects, claims=found.claims))

    def _offline(
        self, documents: Iterable[tuple[T, Document]], workers: Workers
    ) -> Iterator[tuple[T, Document | CorrelatorError]]:
        tags: list[list[T]] = []
        refused: list[tuple[T, Document | CorrelatorError]] = []

        def readable() -> Iterator[tuple[T, Document]]:
            for tag, document in documents:
                if error := self._missing_model(document):
                    refused.append((tag, error))
                else:
                    yield tag, document

        def tasks() -> Iterator[list[Document]]:
            for batch in batches(readable()):
                tags.append([tag for tag, _ in batch])
                yield [document for _, document in batch]

        read = partial(read_claims, self._extractor)
        for batch, done in workers.map(read, tasks(), here=lambda batch: batch[0].kind == "table"):
            if isinstance(done, CorrelatorError):  # Find the document at fault, and save the others.
                alone = (result for _, result in workers.map(read, ([each] for each in batch)))
                results = [each if isinstance(each, CorrelatorError) else each[0] for each in alone]
                yield from zip(tags.pop(0), results, strict=True)
            else:
                yield from zip(tags.pop(0), done, strict=True)
        yield from refused

    def _missing_model(self, document: Document) -> CorrelatorError | None:
        """Fetch what reads a language here, once and with progress, before any worker needs it."""
        if document.kind == "table":
            return None
        if (language := reading_language(document)) not in self._models:
            from correlator.extract.learned.model_files import fetch_reader
            from correlator.extract.prose import LANGUAGES
            from correlator.language.models.pipelines import fetch_pipeline

            self._models[language] = None
            try:
                if language not in LANGUAGES:
                    self._unread_languages.add(language)
                elif self._extractor == "learned":
                    fetch_reader(language)
                else:
                    fetch_pipeline(language)
            except CorrelatorError as error:
                self._models[language] = error
        return self._models[language]
