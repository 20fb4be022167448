"""Any supported file, read by the reader for its extension."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.model.text import clean
from correlator.readers.dates import AmbiguousDateError, date_in_name
from correlator.readers.decoding import decode
from correlator.readers.limits import MAX_FILE_BYTES, MAX_ROWS_FILE_BYTES, check_size
from correlator.readers.options import ReadOptions
from correlator.readers.tables.delimited import is_tabbed_table, partners, read_delimited
from correlator.readers.text.prose import read_prose
from correlator.readers.text.ris import holds_references, read_ris

Reader = Callable[[Path, ReadOptions], FileContents]

_DELIMITED = (".csv", ".tsv", ".tab")
_JSON_LINES = (".jsonl", ".ndjson", ".ijson", ".ftm")
_SAVE_AS = {
    ".doc": ".docx",
    ".odt": ".docx",
    ".rtf": ".docx",
    ".xls": ".xlsx",
    ".ods": ".xlsx",
    ".xlsb": ".xlsx",
    ".ppt": ".pptx",
    ".odp": ".pptx",
    ".key": ".pptx",
    ".msg": ".eml",
    ".stm": ".stmx",
}


def _read_text(path: Path, options: ReadOptions) -> FileContents:
    text, warnings = decode(path.read_bytes(), options.encoding)
    if path.suffix.lower() == ".txt" and is_tabbed_table(text):
        return read_delimited(path, options)
    if path.suffix.lower() == ".txt" and holds_references(text):
        return read_ris(path, options)
    reading = read_prose(path.name, text, options, "text" if path.suffix.lower() == ".txt" else "Markdown")
    return replace(reading, warnings=[*warnings, *reading.warnings])


def _late(module: str, function: str) -> Reader:
    """Return a reader whose libraries are imported only when a file needs them."""

    def read(path: Path, options: ReadOptions) -> FileContents:
        reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
        return reader(path, options)

    return read


_READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".md", ".markdown"), _read_text),
    **dict.fromkeys(_DELIMITED, read_delimited),
    **dict.fromkeys((".json", *_JSON_LINES), _late("json_files", "read_json")),
    **dict.fromkeys((".xlsx", ".xlsm"), _late("tables.workbook", "read_workbook")),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _late("text.web_page", "read_web_page")),
    ".pdf": _late("text.pdf", "read_pdf"),
    ".docx": _late("text.word", "read_word"),
    ".pptx": _late("text.slides", "read_slides"),
    ".eml": _late("text.mail", "read_mail"),
    ".mbox": _late("text.mail", "read_mailbox"),
    **dict.fromkeys((".ris", ".nbib"), read_ris),
    ".graphml": _late("graphs.graphml", "read_graphml"),
    ".gexf": _late("graphs.gexf", "read_gexf"),
    **dict.fromkeys((".xmile", ".stmx", ".itmx"), _late("graphs.xmile", "read_xmile")),
    ".mmp": _late("json_files", "read_mental_modeler"),
    ".mdl": _late("graphs.vensim", "read_vensim"),
}


def is_supported(path: Path) -> bool:
    """Whether there is a reader for a file of this name. Office's lock files (``~$``) have none."""
    return path.suffix.lower() in _READERS and not path.name.startswith("~$")


def why_unsupported(path: Path) -> str:
    """Return what to do with a file that has no reader."""
    if path.name.startswith("~$"):
        return "It is the lock file of an open Office document."
    if path.suffix.lower() in (".zip", ".gz"):
        return "It is an archive. Unpack it."
    if better := _SAVE_AS.get(path.suffix.lower()):
        return f"{path.suffix} files cannot be read. Save it as {better}."
    return f"There is no reader for {path.suffix or 'its type'}. Save it as one of {' '.join(_READERS)}."


def companions(path: Path) -> list[Path]:
    """Return the other files on which the reading of this one depends."""
    return partners(path) if path.suffix.lower() in _DELIMITED else []


def refuse_oversize(path: Path) -> None:
    """Refuse a file that is past the limit for its format, without reading it."""
    check_size(
        path, MAX_ROWS_FILE_BYTES if path.suffix.lower() in _DELIMITED + _JSON_LINES else MAX_FILE_BYTES
    )


def read_file(path: Path, options: ReadOptions) -> FileContents:
    """Return a file's documents, or raise a ``CorrelatorError`` that says what to do about it."""
    if not is_supported(path):
        raise CorrelatorError(why_unsupported(path))
    try:
        refuse_oversize(path)
        reading = _READERS[path.suffix.lower()](path, options)
    except OSError as error:
        raise CorrelatorError(f"It cannot be read: {error.strerror or error}. Check the file.") from None
    return _with_file_name(reading, path, options)


def _with_file_name(reading: FileContents, path: Path, options: ReadOptions) -> FileContents:
    """Clean the names that come from the file's, and date by it the documents that have no date."""
    date, warnings = None, reading.warnings
    if any(document.date is None for document in reading.documents):
        try:
            date = date_in_name(path.stem, options.date_order)
        except AmbiguousDateError as error:
            warnings = [*warnings, f"{error} The date in the file's name was not used."]
    documents = [replace(item, name=clean(item.name), date=item.date or date) for item in reading.documents]
    return replace(reading, documents=documents, warnings=warnings)
