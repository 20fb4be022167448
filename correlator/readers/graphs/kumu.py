"""Graphs in JSON: Kumu's blueprints and backups, and the node-link form of networkx and D3."""

from collections.abc import Mapping
from typing import Any

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.options import ReadOptions
from correlator.readers.tables.cells import cell_text

_KUMU_STRUCTURE = ("_id", "id", "from", "to", "reversed", "delayed")


def read_kumu(name: str, project: Mapping[str, Any], options: ReadOptions) -> FileContents:
    """Read a Kumu project. Its connections name elements by id or by label."""
    graph = GraphFile(coverage=cell_text(project.get("coverage")))
    for element in _items(project, "elements"):
        graph.nodes.append(Node(element.get("_id", element.get("id")), _without(element, _KUMU_STRUCTURE)))
    for connection in _items(project, "connections"):
        if connection.get("reversed") is True:
            graph.warnings.append('Connections marked "reversed" were read from "from" to "to". Check one.')
        ends = connection.get("from"), connection.get("to")
        graph.edges.append(Edge(*ends, _without(connection, _KUMU_STRUCTURE)))
    return read_graph(name, "Kumu project", graph, options)


def read_node_link(name: str, data: Mapping[str, Any], options: ReadOptions) -> FileContents:
    """Read ``{"nodes": [...], "links": [...]}``. Where nodes have no ids, links give their positions."""
    graph = GraphFile()
    for position, node in enumerate(_items(data, "nodes")):
        graph.nodes.append(Node(node.get("id", node.get("key", position)), _without(node, ("id", "key"))))
    direction = "undirected" if data.get("directed") is False else "directed"
    for link in _items(data, "links") + _items(data, "edges"):
        ends = link.get("source", link.get("from")), link.get("target", link.get("to"))
        graph.edges.append(Edge(*ends, _without(link, ("source", "target", "from", "to")), direction))
    return read_graph(name, "node-link JSON", graph, options)


def _items(project: Mapping[str, Any], section: str) -> list[dict[str, Any]]:
    """Return a list's items with keys in lower case, and with nested ``attributes`` brought up."""
    items = next((value for key, value in project.items() if key.lower() == section), None) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise CorrelatorError(f'"{section}" must be a list of JSON objects. Export the project again.')
    flat = []
    for item in items:
        nested = item.get("attributes")
        merged = {**nested, **_without(item, ("attributes",))} if isinstance(nested, dict) else item
        flat.append({key.lower(): value for key, value in merged.items()})
    return flat


def _without(item: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in item.items() if key not in keys}
