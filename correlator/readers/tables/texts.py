"""Tables with one text a row, such as a survey's answers, read as a document for each row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from correlator.model.documents import FileContents, SkippedRow
from correlator.readers.fields import is_field
from correlator.readers.options import ReadOptions
from correlator.readers.records import Record, read_records
from correlator.readers.tables.headers import Header, match_titles
from correlator.readers.tables.table import Row, Table
from correlator.readers.words import keyword

_SENTENCE_WORDS = 4
_DESCRIPTIONS = ("description", "opis", "bio")


def read_texts(name: str, table: Table, options: ReadOptions) -> FileContents:
    """Read each row as a JSON record with the same keys is read."""
    skipped: list[SkippedRow] = []
    table = table.sampled()
    reading = read_records(name, _records(table, skipped), options, table.header.described(), skipped)
    warnings = [*filter(None, [table.header.warning]), *unread_sentences(table), *reading.warnings]
    coverage = " ".join(table.coverage) or None
    documents = [replace(each, coverage=each.coverage or coverage) for each in reading.documents]
    return replace(reading, documents=documents, warnings=warnings)


def unread_sentences(table: Table) -> Iterator[str]:
    """Yield a warning for each column of prose that no field uses."""
    for title, column in table.header.others().items():
        if (
            _are_sentences(table.sample_of(column), title)
            and keyword(title) not in _DESCRIPTIONS
            and not is_field(title)
        ):
            yield (
                f"The column {title!r} holds sentences, and no claims were read from it. "
                f"To read each as a document, give --columns text={title}."
            )


def header_over_sentences(head: Sequence[Row], options: ReadOptions) -> Header | None:
    """Take a table whose titles are all unknown for one of texts, if a column holds sentences."""
    widths = [sum(1 for cell in row if cell.strip()) for row in head]
    if options.columns or max(widths, default=0) < 2:
        return None
    at = widths.index(max(widths))
    titles, below = head[at], head[at + 1 :]
    columns = {
        column: cells
        for column, title in enumerate(titles)
        if title.strip() and not title.rstrip().endswith(".")
        if _are_sentences(
            cells := [row[column] for row in below if column < len(row) and row[column].strip()], title
        )
    }
    if not columns:
        return None
    longest = max(columns, key=lambda column: sum(map(len, columns[column])))
    warning = (
        f"The column {titles[longest].strip()[:80]!r} holds sentences, and each was read as a document. "
        "If the rows are links, name their ends with --columns source=Who,target=Whom."
    )
    header = match_titles(titles, {"text": longest + 1}, "texts")
    return header and replace(header, first_row=at + 1, warning=warning)


def _are_sentences(cells: Sequence[str], title: str) -> bool:
    """Those who answer a question often leave the stop out, but unlike those who tick a box they differ."""
    are_answers = "?" in title and len(set(cells)) > 0.8 * len(cells)
    prose = sum(
        len(cell.split()) >= _SENTENCE_WORDS and (are_answers or cell.rstrip()[-1] in ".!?") for cell in cells
    )
    return prose * 2 > len(cells)


def _records(table: Table, skipped: list[SkippedRow]) -> Iterator[Record]:
    header, width = table.header, len(table.header.titles)
    fields = {at: field for field, at in header.fields.items()}
    # A column that lost its field to another must not win it back by its title, and no title is dropped.
    keys = [
        fields.get(at) or (f"{title} ({at + 1})" if keyword(title) in header.fields else title)
        for at, title in enumerate(header.titles)
    ]
    for number, row in enumerate(table.rows, header.first_row + 1):
        if not "".join(row).strip():
            continue
        if width == 1:
            row = [", ".join(cell.strip() for cell in row)]
        filled = [(key, cell) for key, cell in zip(keys, row, strict=False) if key and cell.strip()]
        if "".join(row[width:]).strip():
            reason = f"it has {len(row)} cells and the header has {width}: put quotes around its text"
        elif [cell.strip() for cell in row] == list(header.titles):
            reason = "it repeats the header"
        elif sum(keyword(key) == "access" for key, _ in filled) > 1:
            reason = "access is given twice"
        else:
            yield number, {key: cell.split("|") if keyword(key) == "access" else cell for key, cell in filled}
            continue
        skipped.append(SkippedRow(number, reason))
