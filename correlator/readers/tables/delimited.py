"""CSV and TSV files, with any common separator and encoding."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from correlator.model.cells import unguard_cell
from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.decoding import detect_encoding
from correlator.readers.limits import MAX_COLUMNS, MAX_ROWS_FILE_BYTES, MB, check_size
from correlator.readers.options import ReadOptions
from correlator.readers.tables.events import gdelt_header
from correlator.readers.tables.headers import HEADER_DEPTH, find_header
from correlator.readers.tables.ids import sampled_ends, with_id_column
from correlator.readers.tables.matrix import find_matrix
from correlator.readers.tables.network import Network
from correlator.readers.tables.reading import add_tables, no_header, open_table
from correlator.readers.tables.table import Table
from correlator.readers.tables.texts import read_texts

_SEPARATORS = (",", ";", "\t", "|")
_LONGEST_LINE = MB
_BLOCK = 1 << 16
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_NODE_WORDS = ("nodes", "node", "vertices", "elements", "objects", "factors")
_EDGE_WORDS = ("edges", "edge", "links", "connections")
_LIST_WORD = re.compile("|".join(_NODE_WORDS + _EDGE_WORDS), re.IGNORECASE)


def read_delimited(path: Path, options: ReadOptions) -> FileContents:
    """Read a table of links, objects or texts. Links that use the ids of a table beside them get its labels."""
    network = Network()
    table = _open(path, options, network)
    if table.header.kind == "texts":
        texts = read_texts(path.name, table, options)
        skipped = sorted([*network.skipped, *texts.skipped_rows], key=lambda skipped: skipped.row)
        return replace(texts, skipped_rows=skipped, warnings=[*network.warnings, *texts.warnings])
    beside = partners(path)
    read_as = table.header.described()
    if table.header.kind == "links":
        table = table.sampled()
        for partner in beside:
            if nodes := _ids_of(partner, sampled_ends([table]), options):
                network.borrow_ids(nodes)
                read_as += f", with the labels in {partner.name}"
    add_tables(network, [table], options, ids_as_aliases=not beside)
    network.skipped.sort(key=lambda skipped: skipped.row)
    return network.reading(path.name, read_as)


def partners(path: Path) -> list[Path]:
    """Return the nodes table beside an edges table, or the other way: the names differ in that word alone."""
    if not (words := list(_LIST_WORD.finditer(path.name))):
        return []
    word = words[-1]
    others = _EDGE_WORDS if word[0].lower() in _NODE_WORDS else _NODE_WORDS
    case = str.upper if word[0].isupper() else str.title if word[0].istitle() else str.lower
    names = (path.name[: word.start()] + case(other) + path.name[word.end() :] for other in others)
    return [path.with_name(name) for name in names if path.with_name(name).is_file()]


def is_tabbed_table(text: str) -> bool:
    """Whether a text starts with a tab-separated header or matrix, as Excel's "Unicode Text" does."""
    rows = [line.split("\t") for line in text[:_BLOCK].split("\n", HEADER_DEPTH)[:-1] or [text[:2_000]]]
    if len(rows[0]) < 2:
        return False
    header = find_header(rows[:1], ReadOptions())
    return (header is not None and len(header.fields) > 1) or bool(gdelt_header(rows) or find_matrix(rows))


def _ids_of(path: Path, ends: set[str], options: ReadOptions) -> Network | None:
    """A nodes table that cannot be read is reported when its own turn comes."""
    with suppress(CorrelatorError):
        check_size(path, MAX_ROWS_FILE_BYTES)
        nodes = Network()
        table = _open(path, options, nodes)
        if table.header.kind == "objects" and "id" in (table := with_id_column(table, ends)).header.fields:
            add_tables(nodes, [table], options)
            return nodes
    return None


def _open(path: Path, options: ReadOptions, network: Network) -> Table:
    raw = path.read_bytes()
    encoding, warnings = detect_encoding(raw, options.encoding)
    network.warnings.extend(warnings)
    head = list(islice(_lines(raw, encoding), HEADER_DEPTH))
    separator = _separator(head, options)
    rows = _rows(_lines(raw, encoding), separator, network.skip)
    if b"'" in raw:
        rows = ([unguard_cell(cell) if cell[:1] == "'" else cell for cell in row] for row in rows)
    table = open_table(rows, options)
    if not isinstance(table, Table):
        raise no_header(table, options)
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    return replace(table, usual_decimal=None if separator == ";" else ".")


def _lines(raw: bytes, encoding: str) -> Iterator[str]:
    """Yield the lines without their ends. The fence of a table copied from a chat counts as empty."""

    def blocks() -> Iterator[list[str]]:
        with io.TextIOWrapper(io.BytesIO(raw), encoding, "replace") as file:
            while block := file.read(_BLOCK):
                block += (rest := file.readline(_LONGEST_LINE))
                if len(rest) == _LONGEST_LINE:
                    raise CorrelatorError(
                        f"A line is longer than {_LONGEST_LINE:,} characters. Is it a table?"
                    )
                block = _FENCE.sub("", block) if "```" in block else block
                yield block.lstrip("\ufeff").removesuffix("\n").split("\n")

    return chain.from_iterable(blocks())


def _separator(head: Sequence[str], options: ReadOptions) -> str:
    """Return the separator that reveals the most fields in a header, else that splits most rows alike."""
    named = ReadOptions(columns={field: title for field, title in options.columns if isinstance(title, str)})
    fits = {}
    for separator in _SEPARATORS:
        rows = [row[:MAX_COLUMNS] for row in _rows(iter(head), separator, lambda row, reason: None)]
        header = gdelt_header(rows) or find_header(rows, named)
        alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        fits[separator] = len(header.fields) if header else 0, alike
    best = max(fits, key=fits.__getitem__)
    # Spaces separate only numbered columns: any sentence with "from" and "to" would pass for a header.
    return " " if options.columns != named.columns and fits[best] < (0, len(head) / 2) else best


def _rows(lines: Iterator[str], separator: str, skip: Callable[[int, str], None]) -> Iterator[Sequence[str]]:
    """Yield the records. A stray quote costs its own row, and does not swallow those after it."""
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line + "\n"

    records = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader = records(feed(), strict=True)
    number = reread = 0
    while (line := again.popleft() if again else next(lines, None)) is not None:
        number += 1
        if '"' not in line:
            yield line.split(None if separator == " " else separator)
            continue
        again.appendleft(line)
        taken.clear()
        try:
            yield next(reader)
            continue
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            reader = records(feed(), strict=True)
        if (reread := reread + len(taken)) > 100_000 + 10 * number:
            raise CorrelatorError(f"From row {number} on, its quotes do not pair up. Save it again as CSV.")
        if line.count('"') % 2:
            skip(number, "a quote is opened and never closed")
            yield []
        elif len(line) > csv.field_size_limit():
            skip(number, f"a cell has more than {csv.field_size_limit():,} characters")
            yield []
        else:
            yield next(records([line]))
