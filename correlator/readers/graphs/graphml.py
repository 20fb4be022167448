"""GraphML, as Gephi, yEd, igraph and networkx write it."""

from pathlib import Path
from xml.etree.ElementTree import Element

from correlator.model.documents import FileContents
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.options import ReadOptions
from correlator.readers.tables.reading import check_width
from correlator.readers.xml_elements import elements

_TAGS = ("key", "node", "edge", "hyperedge", "graph")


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
            graph.edges.append(Edge(element.get("source"), element.get("target"), data, direction))
        elif element.tag == "graph":
            graph.coverage = data.get("coverage", graph.coverage)
        else:
            graph.warnings.append("Its hyperedges were left out: a link has one source and one target.")
    return read_graph(path.name, "GraphML", graph, options)


def _data(element: Element, titles: dict[str, str]) -> dict[str, str]:
    data = {}
    for item in element.iterfind("data"):
        if len(item) == 0:
            data[titles.get(key := item.get("key", ""), key)] = (item.text or "").strip()
        # yEd keeps the label among the drawing's details.
        elif (label := item.find(f".//{element.tag.title()}Label")) is not None and label.text:
            data.setdefault("label", label.text)
    return data
