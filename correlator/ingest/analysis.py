"""The work that workers do: reading a source, and finding a text's passages and claims."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, TypeVar, get_args

from correlator.extract.chunks import split_chunks
from correlator.extract.extractor import extract_claims
from correlator.extract.places.documents import with_places
from correlator.extract.prose import RuleExtractor
from correlator.ingest.labels import Labels, labelled
from correlator.ingest.sources import Source
from correlator.language.words.detection import detect_language
from correlator.model.documents import Document, FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.files import read_file
from correlator.readers.options import ReadOptions

T = TypeVar("T")

Extractor = Literal["learned", "rules", "llm", "none"]
EXTRACTORS: tuple[str, ...] = get_args(Extractor)

_BATCH_CHARACTERS = 100_000


def checked_extractor(extractor: str) -> str:
    if extractor not in EXTRACTORS:
        raise CorrelatorError(
            f"There is no extractor {extractor!r}. The extractors are {', '.join(EXTRACTORS)}."
        )
    return extractor


def read(options: ReadOptions, task: tuple[Source, Labels]) -> FileContents:
    """Return a source's documents, labelled, and each text with its language and passages."""
    source, labels = task
    if source.path and source.content is not None:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, source.path.name)).write_bytes(source.content)
            return read(options, (replace(source, path=path, content=None), labels))
    reading = read_file(source.path, options) if source.path else source.reading
    assert reading is not None
    return replace(reading, documents=[_prepared(labelled(each, labels)) for each in reading.documents])


def _prepared(document: Document) -> Document:
    if document.kind == "table":
        return document
    language = document.language or detect_language(document.text)
    return replace(document, language=language, chunks=split_chunks(document.text, document.page_starts))


def read_claims(extractor: str, documents: Sequence[Document]) -> list[Document]:
    """Return the documents with what an offline extractor reads in their texts, and with their places."""
    done = list(documents)
    if chosen := [at for at, each in enumerate(done) if each.kind == "text"]:
        from correlator.extract.learned.reader import LearnedExtractor

        reader = LearnedExtractor() if extractor == "learned" else RuleExtractor()
        for at, found in zip(chosen, extract_claims(reader, [done[at] for at in chosen]), strict=True):
            done[at] = replace(done[at], objects=found.objects, claims=found.claims)
    return list(map(with_places, done))


def batches(items: Iterable[tuple[T, Document]]) -> Iterator[list[tuple[T, Document]]]:
    """Group texts into batches worth sending to a worker. A table goes alone."""
    batch: list[tuple[T, Document]] = []
    size = 0
    for item in items:
        length = len(item[1].text) + 200 if item[1].kind == "text" else _BATCH_CHARACTERS
        if batch and size + length > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += length
    if batch:
        yield batch
