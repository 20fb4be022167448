"""Sources that are Python values: a string, a pandas DataFrame or a networkx graph."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.decoding import plain_lines
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.limits import MAX_FILE_BYTES
from correlator.readers.options import ReadOptions
from correlator.readers.records import read_records
from correlator.readers.tables.cells import cell_text
from correlator.readers.tables.headers import HEADER_DEPTH, find_header
from correlator.readers.tables.matrix import find_matrix, matrix_table
from correlator.readers.tables.network import Network
from correlator.readers.tables.reading import add_tables, check_width, no_header
from correlator.readers.tables.table import Table
from correlator.readers.tables.texts import read_texts
from correlator.readers.text.prose import read_prose
from correlator.readers.words import keyword

_BLOCK = 50_000


def read_value(value: object, name: str, options: ReadOptions) -> FileContents:
    """Return the documents in a value, as the same content in a file called ``name`` would give them."""
    if isinstance(value, str):
        if len(value) > MAX_FILE_BYTES:
            raise CorrelatorError(f"The text is longer than {MAX_FILE_BYTES:,} characters. Split it.")
        return read_prose(name, plain_lines(value.lstrip("\ufeff")), options)
    # Whoever holds such a value has imported its library, so we need not.
    if "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame):
        return _read_frame(value, name, options)
    if "networkx" in sys.modules and isinstance(value, sys.modules["networkx"].Graph):
        return _read_networkx(value, name, options)
    raise CorrelatorError(
        f"A {type(value).__name__} cannot be ingested. Give a path, a text, a DataFrame or a networkx graph."
    )


def _read_frame(frame: Any, name: str, options: ReadOptions) -> FileContents:
    is_square = len(frame) > 1 and frame.index.dtype.kind == "O" and set(frame.index) == set(frame.columns)
    if is_square or any(level is not None and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    titles = [str(title) for title in frame.columns]
    check_width(len(titles))
    header = find_header([titles], options)
    if (
        "text" in map(keyword, titles)
        and "text" not in dict(options.columns)
        and not (header and header.kind == "links")
    ):
        records = (dict(zip(titles, map(_plain, row), strict=True)) for row in frame.itertuples(index=False))
        return read_records(name, enumerate(records, 1), options, "DataFrame of documents", [])
    if matrix := find_matrix(head := [titles, *_rows(frame.head(HEADER_DEPTH))]):
        table = matrix_table(matrix, head, _rows(frame.iloc[HEADER_DEPTH:]))
    elif header:
        table = Table(replace(header, first_row=0), _rows(frame))
    else:
        raise no_header([titles], options)
    if table.header.kind == "texts":
        return read_texts(name, table, options)
    network = Network()
    add_tables(network, [table], options)
    return network.reading(name, f"DataFrame, {table.header.described()}")


def _rows(frame: Any) -> Iterator[Sequence[str]]:
    for start in range(0, len(frame), _BLOCK):
        block = frame.iloc[start : start + _BLOCK].astype(object)
        for row in block.where(block.notna(), None).to_numpy().tolist():
            yield [cell if type(cell) is str else cell_text(_plain(cell)) for cell in row]


def _plain(value: Any) -> Any:
    """Return a pandas or numpy value as Python's own, and any kind of missing value as None."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return None if type(value).__name__ in ("NAType", "NaTType") or value != value else value


def _read_networkx(source: Any, name: str, options: ReadOptions) -> FileContents:
    graph = GraphFile(coverage=cell_text(source.graph.get("coverage")))
    graph.nodes = [Node(_node_id(node), _attributes(data)) for node, data in source.nodes(data=True)]
    direction = "directed" if source.is_directed() else "undirected"
    # A directed graph holds an undirected edge as two marked halves. The first stands for both.
    mirrors: Counter[tuple[object, object, str]] = Counter()
    for start, end, data in source.edges(data=True):
        if source.is_directed() and str(data.get("direction")) == "undirected":
            relation = str(data.get("relation_type", data.get("relation")))
            if mirrors[start, end, relation]:
                mirrors[start, end, relation] -= 1
                continue
            mirrors[end, start, relation] += 1
        graph.edges.append(Edge(_node_id(start), _node_id(end), _attributes(data), direction))
    return read_graph(name, "networkx graph", graph, options)


def _node_id(node: object) -> object:
    return str(node) if isinstance(node, tuple) else _plain(node)


def _attributes(data: dict[Any, Any]) -> dict[Any, Any]:
    return {key: _plain(value) for key, value in data.items()}
