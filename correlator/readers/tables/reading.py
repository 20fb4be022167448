"""Tables of links and objects, whatever file they come from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from correlator.model.errors import CorrelatorError
from correlator.model.text import tidy
from correlator.readers.limits import MAX_COLUMNS
from correlator.readers.options import ReadOptions
from correlator.readers.tables.columns import Columns
from correlator.readers.tables.headers import HEADER_DEPTH, Header, find_header, match_titles
from correlator.readers.tables.link_rows import add_links, end_keys
from correlator.readers.tables.network import Network
from correlator.readers.tables.object_rows import add_objects, descriptions
from correlator.readers.words import keyword

_COVERAGE = re.compile(
    r"[#%\s]*(?:coverage(?: note)?|zakres(?: danych)?)\s*[:=,][\s,]*(.*)", re.I | re.DOTALL
)


@dataclass(frozen=True)
class Table:
    """A header and the rows below it."""

    header: Header
    rows: Iterable[Sequence[str]]
    place: str = ""
    """The sheet or list, where the file has several."""
    usual_decimal: str | None = "."
    coverage: Sequence[str] = ()


def open_table(rows: Iterator[Sequence[str]], options: ReadOptions) -> Table | list[Sequence[str]]:
    """Find the header among the first rows. Where there is none, return those rows."""
    head = list(islice(rows, HEADER_DEPTH))
    check_width(max(map(len, head), default=0))
    if (header := find_header(head, options)) is None:
        return head
    above = [row for row in head[: header.first_row] if list(map(tidy, row)) != header.titles]
    lines = (", ".join(cell.strip() for cell in row if cell.strip()) for row in above)
    coverage = [found[1] for line in lines if (found := _COVERAGE.fullmatch(line))]
    return Table(header, chain(head[header.first_row :], rows), coverage=coverage)


def check_width(columns: int) -> None:
    """Refuse a table with too many columns."""
    if columns > MAX_COLUMNS:
        raise CorrelatorError(f"It has {columns:,} columns and the limit is {MAX_COLUMNS:,}. Remove some.")


def no_header(head: Sequence[Sequence[str]], options: ReadOptions) -> CorrelatorError:
    """Return the error for a table that is neither of links nor of objects."""
    widest = max(([cell.strip()[:30] for cell in row if cell.strip()] for row in head), key=len, default=[])
    if not widest:
        return CorrelatorError("It is empty. Save it again with its content.")
    given = ",".join(f"{field}={column}" for field, column in options.columns)
    return CorrelatorError(
        (f"--columns {given} does not fit it. " if given else "")
        + f"No row has the headers source and target, or name; the first full row is {widest[:8]}. "
        "Name the columns with --columns source=Who,target=Whom (name=Country for objects) or, where there is no header, "
        "number them: --columns source=1,target=2,strength=3,date=4."
    )


def add_tables(
    network: Network, tables: Sequence[Table], options: ReadOptions, ids_as_aliases: bool = False
) -> None:
    """Add the tables of one file. Objects go first, because links may use their ids."""
    several = sum(table.header.kind == "links" for table in tables) > 1
    for table in sorted(tables, key=lambda table: table.header.kind == "links"):
        header = table.header
        network.coverage.extend(table.coverage)
        if header.warning:
            network.warnings.append(header.warning)
        if "access" in map(keyword, header.others()):
            network.warnings.append(
                "The access column restricts nothing, because a table is one document. Give --access."
            )
        if header.kind == "objects":
            columns = Columns(header, table.rows, range(len(header.titles)), table.place, table.usual_decimal)
            add_objects(network, columns, options, ids_as_aliases)
            continue
        ends = _end_columns(header)
        wanted = [*header.fields.values(), *chain.from_iterable(ends.values())]
        columns = Columns(header, table.rows, wanted, table.place, table.usual_decimal)
        if ends:
            _describe_ends(network, columns, ends, options)
        add_links(network, columns, options, table.place if several else None)
        network.warnings.extend(columns.warnings)


def _end_columns(header: Header) -> dict[str, tuple[int, int]]:
    """Return the pairs of columns, such as source_type and target_type, that describe a link's ends."""
    others = {re.sub(r"^(source|target) ", r"\1_", title.lower()): i for title, i in header.others().items()}
    return {
        title[7:]: (index, others["target_" + title[7:]])
        for title, index in others.items()
        if title.startswith("source_") and title[7:] and "target_" + title[7:] in others
    }


def _describe_ends(
    network: Network, links: Columns, ends: dict[str, tuple[int, int]], options: ReadOptions
) -> None:
    first_rows: dict[str, tuple[int, int]] = {}
    for side, keys in enumerate(end_keys(network, links)):
        for index, key in enumerate(keys):
            if key and index not in links.faults:
                first_rows.setdefault(key, (side, index))
    sides = [[links.at(pair[side]) for pair in ends.values()] for side in (0, 1)]
    rows = [["?", *(cells[index] for cells in sides[side])] for side, index in first_rows.values()]
    header = match_titles(["name", *ends], {}, "objects")
    assert header is not None
    table = Columns(header, rows, range(len(header.titles)), usual_decimal=links.usual_decimal)
    described = list(descriptions(table, options))
    for number, (key, (_, index)) in enumerate(first_rows.items()):
        if number in table.faults:
            links.faults.setdefault(index, table.faults[number])
        else:
            network.describe(replace(described[number], key=key))
