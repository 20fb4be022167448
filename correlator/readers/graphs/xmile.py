"""XMILE, the format of Stella and iThink: the connectors and flows of each module, with their polarity."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.model.text import fold, tidy
from correlator.readers.graphs.reading import Edge, GraphFile, Node, read_graph
from correlator.readers.options import ReadOptions
from correlator.readers.xml_elements import elements

_VARIABLES = ("stock", "flow", "aux")
_SPACE = re.compile(r"\\n|_")
_IDENTIFIER = re.compile(r'\{[^{}]*\}|("[^"]+"|[^\W\d][\w$.]*)')


class _Variable(NamedTuple):
    """A variable, by its module's name and its own, both folded."""

    module: str
    name: str


class _Arrow(NamedTuple):
    source: _Variable
    target: _Variable
    relation: str = "control"
    sign: str | None = None


def read_xmile(path: Path, options: ReadOptions) -> FileContents:
    """Read a model. A variable that one module hands to another is one object."""
    graph = GraphFile()
    names: dict[_Variable, str] = {}
    inputs: dict[_Variable, _Variable] = {}
    arrows: list[_Arrow] = []
    for model, _ in elements(path, options, "xmile", ["model"], graph.warnings):
        module = _key(model.get("name", ""))
        own = {_key(name): _shown(name) for name in _names(model)}
        names |= {_Variable(module, key): name for key, name in own.items()}
        inputs |= dict(_connections(model, module))
        arrows += _flows(model, module)
        arrows += list(_connectors(model, module)) or _equations(model, module)
    if not names:
        raise CorrelatorError("It has no stocks, flows or auxiliaries. Save the model again as XMILE.")
    # An input may be handed on through several modules, though never through more than there are.
    for _ in range(len(inputs).bit_length()):
        inputs = {variable: inputs.get(origin, origin) for variable, origin in inputs.items()}
    inputs = {
        variable: origin for variable, origin in inputs.items() if origin in names and origin != variable
    }
    names = {variable: name for variable, name in names.items() if variable not in inputs}
    counts = Counter(variable.name for variable in names)
    ids = {variable: f"v{number}" for number, variable in enumerate(names)}
    for variable, name in names.items():
        apart = f" ({variable.module})" if variable.module and counts[variable.name] > 1 else ""
        graph.nodes.append(Node(ids[variable], {"name": name + apart}))
    edges: dict[tuple[str, str, str], Edge] = {}
    for arrow in arrows:
        source, target = (ids.get(inputs.get(end, end)) for end in (arrow.source, arrow.target))
        # The arrows that join whole modules say nothing that their variables do not.
        if source and target and source != target:
            known = edges.get((source, target, arrow.relation))
            if known is None or arrow.sign:
                edges[source, target, arrow.relation] = Edge(
                    source, target, {"relation": arrow.relation, "sign": arrow.sign}
                )
    graph.edges = list(edges.values())
    return read_graph(path.name, "XMILE model", graph, options)


def _shown(name: str) -> str:
    return tidy(_SPACE.sub(" ", name.strip().strip('"')))


def _key(name: str) -> str:
    return fold(_shown(name))


def _names(model: Element) -> Iterator[str]:
    """A causal loop diagram may have its variables only in the drawing."""
    for place in ("views/view", "variables"):
        for element in model.iterfind(f"{place}/*"):
            if element.tag in _VARIABLES and (name := element.get("name", "")).strip():
                yield name


def _connections(model: Element, module: str) -> Iterator[tuple[_Variable, _Variable]]:
    def resolved(path: str, inside: str) -> _Variable:
        owner, dot, name = path.rpartition(".")
        return _Variable(_key(owner) if dot else inside, _key(name))

    for child in model.iterfind("variables/module"):
        for connect in child.iterfind("connect"):
            yield (
                resolved(connect.get("to", ""), _key(child.get("name", ""))),
                resolved(connect.get("from", ""), module),
            )


def _flows(model: Element, module: str) -> Iterator[_Arrow]:
    for stock in model.iterfind("variables/stock"):
        for flow in stock:
            if flow.tag in ("inflow", "outflow"):
                ends = (_Variable(module, _key(name)) for name in (flow.text or "", stock.get("name", "")))
                yield _Arrow(next(ends), next(ends), flow.tag)


def _connectors(model: Element, module: str) -> Iterator[_Arrow]:
    aliases = {alias.get("uid"): of for alias in model.iter("alias") if (of := alias.findtext("of"))}

    def end(connector: Element, tag: str) -> _Variable:
        alias = connector.find(f"{tag}/alias")
        name = connector.findtext(tag, "") if alias is None else aliases.get(alias.get("uid"), "")
        return _Variable(module, _key(name))

    for connector in model.iter("connector"):
        if connector.find("from") is not None:
            polarity = connector.get("polarity", "").lower()
            yield _Arrow(
                end(connector, "from"), end(connector, "to"), sign=None if polarity == "none" else polarity
            )


def _equations(model: Element, module: str) -> Iterator[_Arrow]:
    """With no diagram, each name in an equation steers its variable. A stock's equation is only its start."""
    for variable in model.iterfind("variables/*"):
        if variable.tag in ("flow", "aux"):
            target = _Variable(module, _key(variable.get("name", "")))
            for equation in variable.iter("eqn"):
                for name in filter(None, _IDENTIFIER.findall(equation.text or "")):
                    yield _Arrow(_Variable(module, _key(name)), target)
