"""GraphML, as Gephi, yEd, igraph and networkx write it."""

import re
from html import unescape
from pathlib import Path
from xml.etree.ElementTree import Element

from correlator.model.documents import FileContents
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.options import ReadOptions
from correlator.readers.tables.reading import check_width
from correlator.readers.xml_elements import elements

_TAGS = ("key", "node", "edge", "hyperedge", "graph")
_BREAK = re.compile(r"<(?:br|/p|/div|/li)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"<[^<>]*>")


def read_graphml(path: Path, options: ReadOptions) -> FileContents:
    """Read nodes and edges with their data. Nested graphs are flattened."""
    graph = GraphFile()
    titles: dict[str, str] = {}
    defaults: dict[str, dict[str, str]] = {tag: {} for tag in (*_TAGS, "all")}
    for element, parent in elements(path, options, "graphml", _TAGS, graph.warnings):
        if element.tag == "key":
            id = element.get("id", "")
            titles[id] = element.get("attr.name", id)
            check_width(len(titles))
            if default := element.findtext("default"):
                defaults.setdefault(element.get("for", "all"), {})[titles[id]] = default
            continue
        data = defaults["all"] | defaults[element.tag] | _data(element, titles)
        if element.tag == "node":
            graph.nodes.append(Node(element.get("id"), data))
        elif element.tag == "edge":
            usual = "false" if parent.get("edgedefault") == "undirected" else "true"
            direction = "undirected" if element.get("directed", usual) in ("false", "0") else "directed"
            edge = Edge(element.get("source"), element.get("target"), data, direction)
            graph.edges.append(_as_drawn(edge, element.find("data//Arrows")))
        elif element.tag == "graph":
            graph.coverage = data.get("coverage", graph.coverage)
        else:
            graph.warnings.append("Its hyperedges were left out: a link has one source and one target.")
    return read_graph(path.name, "GraphML", graph, options)


def _as_drawn(edge: Edge, arrows: Element | None) -> Edge:
    """yEd shows direction by arrowheads, which may stand at either end, at both or at none."""
    if arrows is None:
        return edge
    at_source, at_target = (arrows.get(end, "none") != "none" for end in ("source", "target"))
    if at_source == at_target:
        return edge._replace(direction="mutual" if at_source else "undirected")
    ends = (edge.target, edge.source) if at_source else (edge.source, edge.target)
    return Edge(*ends, edge.attributes)


def _data(element: Element, titles: dict[str, str]) -> dict[str, str]:
    data = {}
    for item in element.iterfind("data"):
        if len(item) == 0:
            data[titles.get(key := item.get("key", ""), key)] = (item.text or "").strip()
        # yEd keeps the label among the drawing's details.
        elif label := next(filter(str.strip, _labels(item, element.tag)), None):
            data.setdefault("label", label)
    return data


def _labels(drawing: Element, tag: str) -> list[str]:
    """yEd Live has other tags than the desktop program. Both let a label be written in HTML."""
    labels = [label.text or "" for label in drawing.iterfind(f".//{tag.title()}Label")]
    labels += [
        label.get("Text") or label.findtext("Label.Text", "") for label in drawing.iterfind(".//Label")
    ]
    return [
        unescape(_MARKUP.sub("", _BREAK.sub(" ", label)))
        if label.lstrip().lower().startswith("<html")
        else label
        for label in labels
    ]
