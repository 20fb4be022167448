"""GEXF 1.1 to 1.3, Gephi's own format."""

from pathlib import Path
from xml.etree.ElementTree import Element

from correlator.model.documents import FileContents
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.options import ReadOptions
from correlator.readers.tables.reading import check_width
from correlator.readers.xml_elements import elements

_TAGS = ("description", "attributes", "node", "edge", "graph")
_COVERAGE = "Coverage:"


def read_gexf(path: Path, options: ReadOptions) -> FileContents:
    """Read nodes and edges with their attributes. Of an attribute that changes, the last value holds."""
    graph = GraphFile()
    titles: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    usual, dated = "undirected", False
    for element, _ in elements(path, options, "gexf", _TAGS, graph.warnings):
        if element.tag == "description" and (element.text or "").startswith(_COVERAGE):
            graph.coverage = (element.text or "").removeprefix(_COVERAGE)
        elif element.tag == "attributes" and (owner := element.get("class", "node")) in titles:
            for attribute in element.iterfind("attribute"):
                title = titles[owner][attribute.get("id", "")] = attribute.get(
                    "title", attribute.get("id", "")
                )
                check_width(len(titles[owner]))
                if default := attribute.findtext("default"):
                    defaults[owner][title] = default
        elif element.tag in titles:
            data = defaults[element.tag] | _values(element, titles[element.tag])
            if element.tag == "node":
                graph.nodes.append(Node(element.get("id"), data))
            else:
                graph.edges.append(
                    Edge(element.get("source"), element.get("target"), data, element.get("type", ""))
                )
        elif element.tag == "graph":
            usual = element.get("defaultedgetype", usual)
            dated = element.get("timeformat", "").startswith("date")
    weighted = any("weight" in edge.attributes for edge in graph.edges)
    graph.edges = [_completed(edge, usual, weighted, dated) for edge in graph.edges]
    return read_graph(path.name, "GEXF", graph, options)


def _values(element: Element, titles: dict[str, str]) -> dict[str, str]:
    own = ("label",) if element.tag == "node" else ("label", "kind", "weight", "start", "end")
    values = {key: element.attrib[key] for key in own if key in element.attrib}
    for value in element.iterfind("attvalues/attvalue"):
        key = value.get("for", value.get("id", ""))
        values[titles.get(key, key)] = value.get("value", "")
    return values


def _completed(edge: Edge, usual: str, weighted: bool, dated: bool) -> Edge:
    """Gephi leaves out a weight of 1, and counts time in steps unless the graph says that it uses dates."""
    attributes = {"weight": "1", **edge.attributes} if weighted else dict(edge.attributes)
    for key in ("start", "end"):
        if key in attributes and not dated and not attributes[key][:4].isdecimal():
            del attributes[key]
    return edge._replace(attributes=attributes, direction=edge.direction or usual)
