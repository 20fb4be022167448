"""Mental Modeler's fuzzy cognitive maps: concepts, each with the weighted arrows that leave it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.numbers import read_number
from correlator.readers.options import ReadOptions
from correlator.readers.tables.cells import cell_text
from correlator.readers.xml_elements import elements

_LEVELS = {"H": 1.0, "M": 0.67, "L": 0.33}


def read_mental_modeler_xml(path: Path, options: ReadOptions) -> FileContents:
    """Read the XML of older versions. Scenarios list the concepts again, and are left out."""
    warnings: list[str] = []
    concepts = [
        _leaves(concept) | {"relationships": list(map(_leaves, concept.iterfind("relationships/*")))}
        for listed, parent in elements(path, options, "mentalmodeler", ["concepts"], warnings)
        if parent.tag.lower() == "mentalmodeler"
        for concept in listed
    ]
    reading = read_concepts(path.name, concepts, options)
    return replace(reading, warnings=[*warnings, *reading.warnings])


def read_concepts(name: str, concepts: list[Any], options: ReadOptions) -> FileContents:
    """Read a map's concepts. An arrow that was drawn and never weighed is a link with no sign."""
    graph = GraphFile()
    listed = _objects(concepts, "concepts")
    ids = {cell_text(concept.get("id")) for concept in listed}
    for concept in listed:
        graph.nodes.append(
            Node(concept.get("id"), {"name": concept.get("name"), "notes": concept.get("notes")})
        )
        for arrow in _objects(concept.get("relationships") or [], "relationships"):
            # The name on an arrow is not kept up when its concept is renamed.
            target = arrow.get("id") if cell_text(arrow.get("id")) in ids else arrow.get("name")
            attributes = {
                "quote": arrow.get("notes"),
                **_influence(cell_text(arrow.get("influence")).strip()),
            }
            graph.edges.append(Edge(concept.get("id") or concept.get("name"), target, attributes))
    return read_graph(name, "Mental Modeler map", graph, options)


def _leaves(element: Element) -> dict[str, Any]:
    return {child.tag: child.text or "" for child in element}


def _objects(items: object, section: str) -> list[dict[str, Any]]:
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise CorrelatorError(f'"{section}" must be a list of JSON objects. Save the map again.')
    return items


def _influence(written: str) -> dict[str, object]:
    """Read a weight from -1 to 1, or a level with its sign.

    >>> _influence("M-"), _influence("0")
    ({'sign': '-', 'strength': 0.67}, {})
    """
    if written[:1].upper() in _LEVELS and written[1:] in ("+", "-"):
        return {"sign": written[1], "strength": _LEVELS[written[0].upper()]}
    with suppress(ValueError):
        weight = read_number(written)
        return {"sign": "+" if weight > 0 else "-", "strength": abs(weight)} if weight else {}
    return {} if written == "undefined" else {"sign": written}
