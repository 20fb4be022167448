"""Nodes and edges with named attributes, read as a table of objects and a table of links."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from correlator.model.documents import FileContents, SkippedRow
from correlator.readers.options import ReadOptions
from correlator.readers.records import Record
from correlator.readers.tables.cells import cell_text
from correlator.readers.tables.headers import Header, Kind, match_titles
from correlator.readers.tables.network import Network
from correlator.readers.tables.reading import add_tables, check_width
from correlator.readers.tables.table import Table
from correlator.readers.words import data_file, keyword

_OPAQUE_ID = re.compile(r"n?\d+")
# Titles that no attribute can have, for what a graph's structure says.
_ID, _SOURCE, _TARGET = "<id>", "<source>", "<target>"


class Node(NamedTuple):
    """A node as its file has it."""

    id: object
    attributes: Mapping[Any, Any]


class Edge(NamedTuple):
    """An edge between two ids, or two names."""

    source: object
    target: object
    attributes: Mapping[Any, Any]
    direction: str = "directed"


@dataclass
class GraphFile:
    """What a graph format's reader collects."""

    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    coverage: str = ""
    warnings: list[str] = field(default_factory=list)


def read_graph(name: str, read_as: str, graph: GraphFile, options: ReadOptions) -> FileContents:
    """Return a graph as one document. Rows are the numbers of its nodes and edges."""
    network = Network()
    network.coverage.append(graph.coverage)
    network.warnings.extend(graph.warnings)
    mapping: dict[str, str | int] = {key: title for key, title in options.columns if isinstance(title, str)}
    nodes = _table(_node_records(graph, mapping, network), mapping | {"id": _ID}, "objects")
    edges = _table(map(_edge_record, graph.edges), mapping | {"source": _SOURCE, "target": _TARGET}, "links")
    tables = [replace(table, place=place) for table, place in ((nodes, "nodes"), (edges, "edges")) if table]
    add_tables(network, tables, options)
    return network.reading(name, f"{read_as} ({len(graph.nodes):,} nodes, {len(graph.edges):,} edges)")


def read_listed(
    name: str, records: Sequence[Record], options: ReadOptions, skipped: list[SkippedRow]
) -> FileContents | None:
    """Read JSON records as rows of links, or of objects that have more than a name. Else return None."""
    by_number = dict(records)
    rows = [by_number.get(number, {}) for number in range(1, max(by_number, default=0) + 1)]
    table = _table(rows, dict(options.columns), "links") or _table(rows, dict(options.columns), "objects")
    if table is None or (table.header.kind == "objects" and table.header.fields.keys() <= {"name", "id"}):
        return None
    network = Network()
    network.skipped.extend(skipped)
    add_tables(network, [table], options)
    return network.reading(name, f"JSON {table.header.described()}")


def _node_records(graph: GraphFile, mapping: Mapping[str, object], network: Network) -> list[dict[Any, Any]]:
    records = [{**node.attributes, _ID: node.id} for node in graph.nodes]
    titles = {keyword(str(title)) for title in {title for record in records for title in record}}
    if records and not titles & {*data_file("headers")["objects"]["name"], keyword(str(mapping.get("name")))}:
        records[0]["name"] = ""
        if len(titles) > 1 and all(_OPAQUE_ID.fullmatch(cell_text(node.id)) for node in graph.nodes):
            network.warnings.append(
                "Its nodes have no labels and are named by their ids, which other files may use too. "
                f"Name them with --columns name= and one of {', '.join(sorted(titles - {_ID}))}."
            )
    return records


def _edge_record(edge: Edge) -> dict[Any, Any]:
    record = {**edge.attributes, _SOURCE: edge.source, _TARGET: edge.target}
    if edge.direction != "directed" and not record.get("direction"):
        record["direction"] = edge.direction
    return record


def _table(records: Iterable[Mapping[Any, Any]], mapping: dict[str, str | int], kind: Kind) -> Table | None:
    listed = list(records)
    keys = list(dict.fromkeys(key for record in listed for key in record))
    check_width(len(keys))
    header: Header | None = match_titles(list(map(str, keys)), mapping, kind)
    if header is None:
        return None
    return Table(header, ([cell_text(record.get(key)) for key in keys] for record in listed))
