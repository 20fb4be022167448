"""What an ingestion did, and the documents, claims and passages in a store."""

from collections import Counter
from collections.abc import Iterator

from correlator.model.contents import FileNote, Ingestion, Passage, StoredClaim, StoredDocument
from correlator.model.values import Items
from correlator.render import wording
from correlator.render.blocks import Block, Bullets, Fold, Heading, Paragraph, Quote, Table
from correlator.render.layout import Row, columns, layout, list_layout, rows, table
from correlator.render.plain import count, number, readable

_FILES_SHOWN, _ROWS_SHOWN = 10, 5
_FILE_COLUMNS = ("path", "outcome", "detail", "documents", "objects", "claims", "skipped_rows")
_DOCUMENT_COLUMNS = ("relative_path", "name", "date", "category", "language", "access", "claims")


@layout.register
def _ingestion_layout(done: Ingestion) -> list[Block]:
    blocks: list[Block] = [Paragraph(_summary(done), "lead")]
    if done.files:
        # A dry run is made to see how each file would be read.
        shown = done.files if done.dry_run else done.files[:_FILES_SHOWN]
        cells = [(file.path, file.read_as, file.documents, file.objects, file.claims) for file in shown]
        blocks.append(Table(("file", "read as", "documents", "objects", "claims"), cells))
        if more := len(done.files) - len(shown):
            blocks.append(Paragraph(f"... and {count(more, 'more file')}.", "note"))
    for title, lines in (
        ("Rows skipped", list(_skipped_rows(done))),
        ("Files skipped", list(_skipped_files(done.skipped))),
        ("Files that failed", _failed_files(done.failed)),
    ):
        blocks += [Heading(title), Bullets(lines)] if lines else []
    return blocks


@rows.register
def _ingestion_rows(done: Ingestion) -> list[Row]:
    read = [
        (f.path, "read", f.read_as, f.documents, f.objects, f.claims, len(f.skipped_rows)) for f in done.files
    ]
    left = [
        (note.path, outcome, note.reason, 0, 0, 0, 0)
        for outcome, notes in (("skipped", done.skipped), ("failed", done.failed))
        for note in notes
    ]
    return [dict(zip(_FILE_COLUMNS, cells, strict=True)) for cells in read + left]


@columns.register
def _ingestion_columns(done: Ingestion) -> list[str]:
    return list(_FILE_COLUMNS)


@list_layout.register(StoredDocument)
def _documents_layout(first: StoredDocument, documents: Items[StoredDocument]) -> list[Block]:
    def record(document: StoredDocument) -> Row:
        own_name = None if document.relative_path.endswith(document.name) else document.name
        return {name: document[name] for name in _DOCUMENT_COLUMNS} | {"name": own_name}

    return [table(list(map(record, documents)))]


@list_layout.register(StoredClaim)
def _claims_layout(first: StoredClaim, claims: Items[StoredClaim]) -> list[Block]:
    return [_claim(claim) for claim in claims]


@layout.register
def _passage_layout(passage: Passage) -> list[Block]:
    before, after = (
        [Paragraph(readable(text), "note")] if text else [] for text in (passage.before, passage.after)
    )
    return [*before, Quote(passage.text, wording.citation(passage)), *after]


def _claim(claim: StoredClaim) -> Block:
    facts = [claim.relation_type, claim.stance, f"confidence {number(claim.confidence, 2)}"]
    facts += [f"context: {claim.context}"] if claim.context else []
    facts += [f"place: {claim.place}"] if claim.place else []
    facts += ["forecast"] * claim.forecast
    title = f"{claim.source} {wording.arrow(claim.sign)} {claim.target} ({', '.join(facts)})"
    return Fold(title, [Quote(claim.quote, f"{wording.citation(claim)}, claim {claim.id}")])


def _summary(done: Ingestion) -> str:
    stored = f"{count(done.documents, 'document')} with {count(done.claims, 'claim')}"
    said = [
        f"A dry run: nothing was stored. It would store {stored}." if done.dry_run else f"Stored {stored}."
    ]
    for amount, noun, fate in (
        (done.unchanged, "file", "unchanged"),
        (done.removed, "document", "to remove" if done.dry_run else "removed"),
        (len(done.skipped), "file", "skipped"),
        (len(done.failed), "file", "failed"),
    ):
        said += [f"{count(amount, noun)} {fate}."] if amount else []
    if done.estimated_tokens is not None:
        said.append(f"The LLM needs about {count(done.estimated_tokens, 'token')}.")
    return " ".join(said)


def _skipped_rows(done: Ingestion) -> Iterator[str]:
    for file in done.files:
        yield from (f"{file.path}, row {note.row}: {note.reason}" for note in file.skipped_rows[:_ROWS_SHOWN])
        if (more := len(file.skipped_rows) - _ROWS_SHOWN) > 0:
            yield f"{file.path}: {count(more, 'more row')}, which --format json lists."


def _failed_files(notes: list[FileNote]) -> list[str]:
    """Name every file, but give each reason once: a missing model fails a whole folder."""
    paths: dict[str, list[str]] = {}
    for note in notes:
        paths.setdefault(note.reason, []).append(note.path)
    return [f"{', '.join(alike)}: {reason}" for reason, alike in paths.items()]


def _skipped_files(notes: list[FileNote]) -> Iterator[str]:
    """Name the first files skipped for each reason, since a folder may hold thousands of pictures."""
    seen: Counter[str] = Counter()
    for note in notes:
        seen[note.reason] += 1
        if seen[note.reason] <= _FILES_SHOWN:
            yield f"{note.path}: {note.reason}"
    if more := sum(max(0, amount - _FILES_SHOWN) for amount in seen.values()):
        yield f"{count(more, 'more file')} like these, which --format json lists."
