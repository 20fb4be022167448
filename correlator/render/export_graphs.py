"""A listing as GraphML, GEXF, a Kumu blueprint or a networkx graph."""

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape, quoteattr

from correlator.model.listings import Listing
from correlator.render.export_records import Record, link_records, object_records, xml_safe

if TYPE_CHECKING:
    import networkx

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
_STRUCTURE = {"node": ("id",), "edge": ("source", "target")}

Attributes = dict[str, tuple[str, str]]
"""The id and the type of each attribute, by its title."""


def as_graphml(listing: Listing) -> bytes:
    """Return GraphML. Where only some edges are undirected, their ``direction`` says so."""
    parts = {
        "node": _nodes(listing),
        "edge": [edge | {"weight": edge["strength"]} for edge in link_records(listing)],
    }
    attributes = {tag: _attributes(tag, records) for tag, records in parts.items()}

    def lines() -> Iterator[str]:
        yield _DECLARATION
        yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
        yield '<key id="coverage" for="graph" attr.name="coverage" attr.type="string"/>'
        for tag in parts:
            for title, (id, kind) in attributes[tag].items():
                yield f'<key id="{id}" for="{tag}" attr.name={_quoted(title)} attr.type="{kind}"/>'
        yield f'<graph edgedefault="{_usual_direction(parts["edge"])}">'
        if listing.coverage:
            yield f'<data key="coverage">{escape(_text(" ".join(listing.coverage)))}</data>'
        for tag, records in parts.items():
            for record in records:
                own = " ".join(f"{key}={_quoted(record[key])}" for key in _STRUCTURE[tag])
                data = (
                    f'<data key="{id}">{escape(text)}</data>' for id, text in _values(record, attributes[tag])
                )
                yield f"<{tag} {own}>{''.join(data)}</{tag}>"
        yield "</graph></graphml>\n"

    return "\n".join(lines()).encode()


def as_gexf(listing: Listing) -> bytes:
    """Return GEXF 1.3. ``kind`` keeps Gephi from merging links that differ in their relation."""
    parts = {"node": _nodes(listing), "edge": list(link_records(listing))}
    attributes = {tag: _attributes(tag, records) for tag, records in parts.items()}
    attributes["node"].pop("label", None)

    def lines() -> Iterator[str]:
        yield _DECLARATION
        yield '<gexf xmlns="http://gexf.net/1.3" version="1.3"><meta><creator>Correlator</creator>'
        if listing.coverage:
            yield f"<description>Coverage: {escape(_text(' '.join(listing.coverage)))}</description>"
        yield f'</meta><graph mode="static" defaultedgetype="{_usual_direction(parts["edge"])}">'
        for tag in parts:
            yield f'<attributes class="{tag}">'
            for title, (id, kind) in attributes[tag].items():
                yield f'<attribute id="{id}" title={_quoted(title)} type="{kind}"/>'
            yield "</attributes>"
        for tag, records in parts.items():
            yield f"<{tag}s>"
            for number, record in enumerate(records):
                own = {key: record[key] for key in _STRUCTURE[tag]}
                if tag == "node":
                    own["label"] = record["label"]
                else:
                    own |= {"id": number, "kind": record["relation"], "weight": record["strength"]}
                values = (
                    f'<attvalue for="{id}" value={quoteattr(text)}/>'
                    for id, text in _values(record, attributes[tag])
                )
                opening = " ".join(f"{key}={_quoted(value)}" for key, value in own.items())
                yield f"<{tag} {opening}><attvalues>{''.join(values)}</attvalues></{tag}>"
            yield f"</{tag}s>"
        yield "</graph></gexf>\n"

    return "\n".join(lines()).encode()


def as_kumu(listing: Listing) -> bytes:
    """Return a Kumu blueprint. Kumu draws a connection's polarity from its type."""
    connections = [
        {"from": link.pop("source"), "to": link.pop("target")}
        | ({} if link["sign"] == "?" else {"type": link["sign"]})
        | link
        for link in link_records(listing)
    ]
    coverage = {"coverage": " ".join(listing.coverage)} if listing.coverage else {}
    blueprint = {"elements": _nodes(listing), "connections": connections, **coverage}
    return (json.dumps(blueprint, ensure_ascii=False, indent=1) + "\n").encode()


def as_networkx(listing: Listing) -> "networkx.MultiDiGraph[str]":
    """Return objects keyed by name and links by relation type. An undirected edge runs both ways."""
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    if listing.coverage:
        graph.graph["coverage"] = " ".join(listing.coverage)
    graph.add_nodes_from((record.pop("id"), record) for record in object_records(listing))
    for link in link_records(listing, halves=True):
        link["relation_type"] = link.pop("relation")
        graph.add_edge(link.pop("source"), link.pop("target"), link["relation_type"], **link)
    return graph


def _nodes(listing: Listing) -> list[Record]:
    return [{"label": record.pop("name"), **record} for record in object_records(listing)]


def _usual_direction(edges: Sequence[Record]) -> str:
    """networkx reads no file that mixes the two kinds of edge."""
    return "undirected" if edges and all(edge["direction"] == "undirected" for edge in edges) else "directed"


def _attributes(tag: str, records: Sequence[Record]) -> Attributes:
    kinds = {
        key: type(value) for record in records for key, value in record.items() if key not in _STRUCTURE[tag]
    }
    return {title: (f"{tag[0]}{number}", _TYPES[kind]) for number, (title, kind) in enumerate(kinds.items())}


def _values(record: Record, attributes: Attributes) -> Iterator[tuple[str, str]]:
    return ((attributes[title][0], _text(value)) for title, value in record.items() if title in attributes)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else xml_safe(str(value))


def _quoted(value: object) -> str:
    return quoteattr(_text(value))
