"""The chains in any result, as a picture or as a networkx graph."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import pairwise
from typing import TYPE_CHECKING

from correlator.model.values import Value
from correlator.render.blocks import Block, Chains, Fold
from correlator.render.layout import layout

if TYPE_CHECKING:
    import networkx


@singledispatch
def chains_of(value: Value) -> list[Chains]:
    """Return the chains that a result's layout shows."""
    return list(_within(layout(value)))


def _within(blocks: Sequence[Block]) -> Iterator[Chains]:
    for block in blocks:
        if isinstance(block, Chains):
            yield block
        elif isinstance(block, Fold):
            yield from _within(block.blocks)


def to_graph(chains: Sequence[Chains]) -> "networkx.MultiDiGraph[str]":
    """Key objects by name and links by relation type. A namesake gets its id after its name."""
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    bridges = {name for group in chains for name in group.bridges}
    nodes: dict[str, str] = {}
    for path in (path for group in chains for path in group.paths):
        for key, name in zip(path.object_ids, path.objects, strict=True):
            if key not in nodes:
                nodes[key] = f"{name} ({key})" if name in graph else name
                graph.add_node(nodes[key], id=key, name=name, bridge=name in bridges)
        # The two objects of a near match are drawn as one.
        for link, (source, target) in zip(path.links, pairwise(path.object_ids), strict=True):
            facts = ("relation_type", "sign", "verified", "contested", "active", "documents", "witnesses")
            attributes = {fact: link[fact] for fact in facts} | link.factors
            best = next((evidence.quote for evidence in link.evidence if not evidence.against), None)
            stated = {"date": link.date and link.date.isoformat(), "quote": best}
            attributes |= {name: value for name, value in stated.items() if value}
            graph.add_edge(nodes[source], nodes[target], link.relation_type, **attributes)
    return graph
