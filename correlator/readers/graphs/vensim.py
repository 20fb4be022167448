"""Vensim models: the arrows and pipes of the sketch, with their polarity."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.model.text import fold
from correlator.readers.decoding import decode
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.options import ReadOptions

_SKETCH = "\\\\\\---///"
_SKETCH_END = "///---\\\\\\"
_ARROW, _VARIABLE, _VALVE = "1", "10", "11"
_PIPE_THICKNESS = 20
# Polarity is stored as a character code. S and O stand for "same" and "opposite".
_POLARITY = {"43": "+", "45": "-", "83": "+", "115": "+", "79": "-", "111": "-"}
_OUT_OF_STOCK = "100"
_CLOCK = {"time", "time step", "initial time", "final time", "saveper"}
_ESCAPE = re.compile(r"\\.")
_RECORD = re.compile(r"\d{1,2},\d")


def read_vensim(path: Path, options: ReadOptions) -> FileContents:
    """Read every view. A flow fills one stock (``+``) and drains another (``-``). Equations are not read."""
    text, warnings = decode(path.read_bytes(), options.encoding)
    views = text.partition(_SKETCH_END)[0].split(_SKETCH)[1:]
    if not views:
        raise CorrelatorError("It has no Vensim sketch. Draw the diagram in Vensim and save it as .mdl.")
    names: dict[str, str] = {}
    edges: dict[tuple[str, str, str], Edge] = {}
    for view in views:
        records = list(_records(view))
        variables = _variables(records)
        names |= {_key(name): name for name in variables.values() if _key(name) not in names}
        for edge in _edges(records, {id: _key(name) for id, name in variables.items()}):
            # An arrow may be drawn again in another view.
            edges.setdefault((str(edge.source), str(edge.target), edge.attributes["relation"]), edge)
    nodes = [Node(key, {"name": name}) for key, name in names.items()]
    graph = GraphFile(nodes, list(edges.values()), warnings=warnings)
    return read_graph(path.name, "Vensim diagram", graph, options)


def _key(name: str) -> str:
    """Vensim takes an underscore for a space."""
    return fold(name.replace("_", " "))


def _records(view: str) -> Iterator[list[str]]:
    for line in view.split("\n"):
        if _RECORD.match(line):
            try:
                record = next(csv.reader([_ESCAPE.sub(_unbroken, line)], escapechar="\\"))
            except csv.Error:
                raise CorrelatorError(f"The sketch line {line[:40]!r} is damaged. Save it again.") from None
            yield record + [""] * (8 - len(record))


def _unbroken(escape: re.Match[str]) -> str:
    return " " if escape[0] == "\\n" else escape[0]


def _variables(records: list[list[str]]) -> dict[str, str]:
    """Return the names by id. A valve has the name of the variable that follows it."""
    variables = {}
    for before, record in zip([[""], *records], records, strict=False):
        if record[0] == _VARIABLE and _key(record[2]) not in _CLOCK:
            variables[record[1]] = record[2]
            if before[0] == _VALVE:
                variables[before[1]] = record[2]
    return variables


def _edges(records: list[list[str]], keys: dict[str, str]) -> Iterator[Edge]:
    valves = {record[1] for record in records if record[0] == _VALVE}
    for kind, _, start, end, shape, _, polarity, thickness, *_ in records:
        if kind != _ARROW or start not in keys or end not in keys:
            continue
        if start in valves and thickness[:3].isdecimal() and int(thickness[:3]) >= _PIPE_THICKNESS:
            relation = "outflow" if shape == _OUT_OF_STOCK else "inflow"
            yield Edge(keys[start], keys[end], {"relation": relation})
        else:
            yield Edge(keys[start], keys[end], {"relation": "control", "sign": _POLARITY.get(polarity)})
