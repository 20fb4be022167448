"""Documents as records: the lines of a JSON Lines file, or the rows of a DataFrame."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Any

from correlator.model.documents import Document, FileContents, SkippedRow
from correlator.model.errors import CorrelatorError
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.readers.dates import AmbiguousDateError, date_order, read_date
from correlator.readers.decoding import plain_lines
from correlator.readers.fields import described, field_text, split_fields
from correlator.readers.options import ReadOptions
from correlator.readers.words import is_blank

Record = tuple[int, Mapping[Any, Any]]
"""A record with its number in the file."""

_NO_ABSTRACT = "[No abstract available]"
"""What Scopus writes in place of one."""


def read_records(
    name: str, records: Iterable[Record], options: ReadOptions, read_as: str, skipped: list[SkippedRow]
) -> FileContents:
    """Return one document for each record, named by its id, else by the file and the record's number."""
    split: list[tuple[int, dict[str, Any], str]] = []
    for number, record in records:
        try:
            fields = split_fields(record)
            split.append((number, fields, field_text(fields, "date") or ""))
        except CorrelatorError as error:
            skipped.append(SkippedRow(number, str(error)))
    order = date_order({written for _, _, written in split}, options.date_order)
    dates: dict[str, dt.date | None] = {}
    documents: dict[str, Document] = {}
    undated, renamed = [], []
    for number, fields, written in split:
        try:
            if written not in dates:
                dates[written] = None if is_blank(written) else read_date(written, order)
        except AmbiguousDateError as error:
            raise CorrelatorError(f"Record {number}: {error}") from None
        except ValueError:
            undated.append(f"{written[:40]!r} in record {number}")
        own = None
        try:
            own = unique = _own_name(fields) or f"{name}#{number}"
            while unique in documents:
                unique += f"#{number}"
            documents[unique] = described(unique, _text(fields), fields, dates.get(written))
            if unique != own:
                renamed.append(unique)
        except CorrelatorError as error:
            skipped.append(SkippedRow(number, str(error), own))
    skipped.sort(key=lambda row: row.row)
    if not documents:
        first = f" Record {skipped[0].row}: {skipped[0].reason}" if skipped else ""
        raise CorrelatorError(f'It holds no document such as {{"id": "a", "text": "..."}}.{first}')
    warnings = []
    if undated:
        warnings.append(f"{len(undated):,} date(s) could not be read and were not used, first {undated[0]}.")
    if renamed:
        warnings.append(f"{len(renamed):,} record(s) repeat an id and were renamed, first to {renamed[0]!r}.")
    return FileContents(read_as, list(documents.values()), skipped, warnings)


def _own_name(fields: Mapping[str, Any]) -> str | None:
    name = field_text(fields, "id")
    if name and len(name) > MAX_NAME_LENGTH:
        raise CorrelatorError(f"id has {len(name):,} characters and the limit is {MAX_NAME_LENGTH}.")
    return name


def _text(fields: Mapping[str, Any]) -> str:
    text = fields.get("text")
    if not isinstance(text, str) or not (text := plain_lines(text)).strip():
        raise CorrelatorError("text is missing, empty or not a string.")
    if text.strip() == _NO_ABSTRACT:
        raise CorrelatorError("it has no abstract")
    return text
