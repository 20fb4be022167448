"""GEXF 1.1 to 1.3, Gephi's own format."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from correlator.model.documents import FileContents
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.options import ReadOptions
from correlator.readers.tables.reading import check_width
from correlator.readers.xml_elements import elements

_TAGS = ("description", "attributes", "node", "edge", "graph")
_COVERAGE = "Coverage:"
_YEAR_OR_DAY = re.compile(
    r"(?:1[89]|20)\d\d(?:\.0+|[01]\d[0-3]\d|-.*)?|1\d{9}(?:\d{3})?(?:\.0+)?|\d\.\d+E1[12]"
)
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")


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
                ends = element.get("source"), element.get("target")
                graph.edges += [
                    Edge(*ends, data | times, element.get("type", "")) for times in _times(element)
                ]
        elif element.tag == "graph":
            usual = element.get("defaultedgetype", usual)
            dated = element.get("timeformat", "").startswith("date")
    weighted = any("weight" in edge.attributes for edge in graph.edges)
    graph.edges = [_completed(edge, usual, weighted, dated) for edge in graph.edges]
    return read_graph(path.name, "GEXF", graph, options)


def _values(element: Element, titles: dict[str, str]) -> dict[str, str]:
    own = ("label",) if element.tag == "node" else ("label", "kind", "weight")
    values = {key: element.attrib[key] for key in own if key in element.attrib}
    for value in element.iterfind("attvalues/attvalue"):
        key = value.get("for", value.get("id", ""))
        values[titles.get(key, key)] = value.get("value", "")
    return values


def _times(edge: Element) -> list[dict[str, str]]:
    """Return the start and end of each spell in which an edge exists."""
    spells = [
        [_bound(spell, "start") or spell.get("timestamp", ""), _bound(spell, "end")]
        for spell in edge.findall("spells/spell") or [edge]
    ]
    listed = [each.split(",") for each in _BRACKETED.findall(edge.get("intervals", ""))]
    listed += [
        [each] for stamps in _BRACKETED.findall(edge.get("timestamps", "")) for each in stamps.split(",")
    ]
    return [
        {key: time.strip() for key, time in zip(("start", "end"), spell, strict=False) if _is_finite(time)}
        for spell in listed or spells
    ]


def _bound(spell: Element, name: str) -> str:
    return spell.get(name) or spell.get(name + "open", "")


def _is_finite(time: str) -> bool:
    return any(map(str.isdecimal, time))


def _completed(edge: Edge, usual: str, weighted: bool, dated: bool) -> Edge:
    """Gephi leaves out a weight of 1, and counts time in steps unless the graph says that it uses dates."""
    attributes = {"weight": "1", **edge.attributes} if weighted else dict(edge.attributes)
    if not dated and not all(
        _YEAR_OR_DAY.fullmatch(attributes[key]) for key in ("start", "end") if key in attributes
    ):
        attributes = {key: value for key, value in attributes.items() if key not in ("start", "end")}
    return edge._replace(attributes=attributes, direction=edge.direction or usual)
