"""FollowTheMoney entities: things become objects, and payments, ownership and the like become claims."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from correlator.model.documents import FileContents, SkippedRow
from correlator.model.text import tidy
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.numbers import read_number
from correlator.readers.options import ReadOptions
from correlator.readers.records import Record
from correlator.readers.tables.cells import cell_text
from correlator.readers.words import data_file, keyword

_ATTRIBUTES = ("country", "jurisdiction", "nationality", "sector", "legalForm", "topics")
_MOST_PAIRS = 1_000


def read_followthemoney(
    name: str, records: Sequence[Record], options: ReadOptions, skipped: list[SkippedRow]
) -> FileContents:
    """Read a list of entities. Rows are their line numbers."""
    schemata = data_file("followthemoney")
    spellings = {keyword(each): each for each in (*schemata["links"], *schemata["ignored"])}
    graph = GraphFile()
    lines: dict[str, list[int]] = {"nodes": [], "edges": []}
    ignored: Counter[str] = Counter()
    entities = [(number, entity, _properties(entity)) for number, entity in records]
    # Every entity has an entry, so this also tells which ids the file holds.
    authorities = {cell_text(entity.get("id")): given.get("authority", []) for _, entity, given in entities}
    named = {value for *_, given in entities for values in given.values() for value in values}
    for number, entity, properties in entities:
        schema, id = tidy(cell_text(entity.get("schema")))[:100], cell_text(entity.get("id"))
        schema = spellings.get(keyword(schema), schema)
        if schema == "ContractAward":
            # The money is the authority's, and the contract only its way.
            contracts = properties.get("contract", [])[:_MOST_PAIRS]
            properties["contract"] = contracts + [
                party for each in contracts for party in authorities.get(each, ())
            ]
        if link := schemata["links"].get(schema):
            pairs = len(properties.get(link["source"], ())) * len(properties.get(link["target"], ()))
            if not 0 < pairs <= _MOST_PAIRS:
                reason = f"the {schema} must have a {link['source']} and a {link['target']}"
                skipped.append(SkippedRow(number, f"{reason}, and at most {_MOST_PAIRS:,} pairs of them"))
                continue
            graph.edges.extend(_edges(link, properties))
            lines["edges"].extend([number] * pairs)
        elif schema in schemata["ignored"]:
            ignored[schema] += 1
        elif (node := _node(entity, schema, properties)).attributes["name"] or id in named:
            graph.nodes.append(node)
            lines["nodes"].append(number)
            for key, relation in schemata["steered_by"].items():
                parties = [party for party in properties.get(key, ()) if party in authorities]
                graph.edges.extend(Edge(party, id, {"relation": relation}) for party in parties)
                lines["edges"].extend([number] * len(parties))
        else:
            ignored[schema] += 1
    _scale_amounts(graph.edges)
    if ignored:
        counts = ", ".join(f"{count:,} {schema}" for schema, count in ignored.items())
        graph.warnings.append(f"Records that steer nothing were left out: {counts}.")
    reading = read_graph(name, "FollowTheMoney entities", graph, options)
    [document] = reading.documents
    claims = [claim._replace(row=lines["edges"][(claim.row or 1) - 1]) for claim in document.claims]
    for row in reading.skipped_rows:
        place, _, reason = row.reason.partition(": ")
        skipped.append(SkippedRow(lines[place][row.row - 1], reason))
    skipped.sort(key=lambda row: row.row)
    return replace(reading, documents=[replace(document, claims=claims)], skipped_rows=skipped)


def _properties(entity: Mapping[str, Any]) -> dict[str, list[str]]:
    given = entity.get("properties")
    return {key: _values(value) for key, value in given.items()} if isinstance(given, dict) else {}


def _values(value: object) -> list[str]:
    """A property is a list of strings, or of whole entities where the export is nested."""
    items = value if isinstance(value, list) else [value]
    texts = (cell_text(item.get("id") if isinstance(item, dict) else item) for item in items)
    return [text for text in texts if text]


def _node(entity: Mapping[str, Any], schema: str, properties: Mapping[str, list[str]]) -> Node:
    names = [*_values(entity.get("caption")), *properties.get("name", ()), *properties.get("title", ())]
    described = {"name": names[0] if names else "", "type": keyword(schema)}
    aliases = {"aliases": [*names[1:], *properties.get("alias", ()), *properties.get("previousName", ())]}
    return Node(entity.get("id"), described | aliases | {key: properties.get(key) for key in _ATTRIBUTES})


def _edges(link: Mapping[str, Any], properties: Mapping[str, list[str]]) -> Iterator[Edge]:
    def first(*keys: str) -> str | None:
        return next((properties[key][0] for key in keys if properties.get(key)), None)

    attributes: dict[str, Any] = {
        "relation": link["relation"],
        "date": first("date", "startDate"),
        "until": first("endDate"),
        "quote": first("summary", "description", "purpose"),
    }
    with suppress(ValueError):
        if share := first(link.get("share", "")):
            attributes["strength"] = min(1.0, abs(read_number(share.rstrip("% "))) / 100)
        elif unit := next((key for key in link.get("size", ()) if properties.get(key)), None):
            currency = first("currency") if unit == "amount" else unit.removeprefix("amount")
            attributes["money"] = ((currency or "").lower(), abs(read_number(properties[unit][0])))
    for source, target in product(properties[link["source"]], properties[link["target"]]):
        yield Edge(source, target, attributes, "undirected" if link.get("undirected") else "directed")


def _scale_amounts(edges: list[Edge]) -> None:
    """Scale each sum by the largest in its currency, so that sums do not dwarf shares."""
    largest: dict[str, float] = {}
    for edge in edges:
        if money := edge.attributes.get("money"):
            largest[money[0]] = max(largest.get(money[0], 1.0), money[1])
    for index, edge in enumerate(edges):
        if money := edge.attributes.get("money"):
            edges[index] = edge._replace(
                attributes={**edge.attributes, "strength": money[1] / largest[money[0]]}
            )
