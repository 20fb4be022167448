import csv
import json
import uuid

import networkx
import openpyxl
import pytest
from click.testing import CliRunner

from correlator import Correlator, CorrelatorError, User
from correlator.cli import main

SUFFIXES = [".csv", ".xlsx", ".graphml", ".gexf", ".json"]
NAMES = [
    "=1+1",
    "@SUM(A1)",
    "-5",
    "'=x",
    "NA",
    "007",
    "1e5",
    "#N/A",
    '<a href="x">&',
    "Żegluga; Łódź",
    "source",
]
OBJECTS = r"""id,name,type,power,aliases,features,region,label
1,Springfield,town,1.234,,,=north,x
2,Springfield,town,0,,,south,
3,Gazprom,company,5,Газпром|A\|B,stability|gas,,
"""
LINKS = """Coverage: the five largest <only>
source,target,relation,sign,strength,confidence,date,until,verified,direction,quote
1,2,supplies,?,0.000001,0.5,2020-01-31,2021-01-01,yes,,"=HYPERLINK(""x"")
second line"
1,2,frobnicates,-,,,,,,,
2,Gazprom,borders,,0.125,,2024-03-04,,,undirected,
"""


@pytest.fixture(scope="module")
def source(shared_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("map")
    (folder / "nodes.csv").write_text(OBJECTS, encoding="utf-8")
    (folder / "edges.csv").write_text(LINKS, encoding="utf-8")
    with (folder / "odd.csv").open("w", encoding="utf-8", newline="") as file:
        # A name that starts with an apostrophe and a formula's mark is itself written guarded.
        rows = [("'" + name if name == "'=x" else name, "Gazprom", "=cmd|x") for name in NAMES]
        csv.writer(file).writerows([("source", "target", "relation"), *rows])
    with Correlator(shared_url, collection=f"export-{uuid.uuid4().hex}") as kb:
        kb.ingest(folder)
        yield kb


def described(kb):
    """Return a graph in a form that does not depend on its ids, nor on where its claims stand."""
    graph = kb.to_networkx()
    nodes = {node: json.dumps(data, sort_keys=True) for node, data in graph.nodes(data=True)}
    edges = [(nodes[s], nodes[t], data | {"document": None}) for s, t, data in graph.edges(data=True)]
    return sorted(nodes.values()), sorted(json.dumps(edge, sort_keys=True) for edge in edges), graph.graph


def test_the_graph_holds_what_was_ingested(source):
    graph = source.to_networkx()
    assert (len(graph), graph.number_of_edges()) == (3 + len(NAMES), 4 + len(NAMES))
    assert set(NAMES) < set(graph)
    [link] = [data for *_, data in graph.edges(data=True) if data["relation_type"] == "supplies"]
    assert (link["sign"], link["confidence"], link["until"], link["verified"]) == (
        "?",
        0.5,
        "2021-01-01",
        True,
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_what_is_exported_reads_back_the_same(source, kb, tmp_path, suffix):
    exported = source.export(path := tmp_path / f"graph{suffix}")
    assert (exported.objects, exported.links, exported.warnings) == (3 + len(NAMES), 4 + len(NAMES), [])
    kb.ingest(path)
    assert described(kb) == described(source)


def test_a_networkx_graph_reads_back_the_same(source, kb):
    kb.ingest(source.to_networkx())
    assert described(kb) == described(source)


def test_no_cell_is_a_formula(source, tmp_path):
    source.export(tmp_path / "graph.xlsx")
    cells = [
        cell for sheet in openpyxl.load_workbook(tmp_path / "graph.xlsx") for row in sheet for cell in row
    ]
    assert {cell.data_type for cell in cells if cell.value in NAMES} == {"s"}
    assert "f" not in {cell.data_type for cell in cells}
    source.export(tmp_path / "graph.csv")
    with (tmp_path / "graph.csv").open(encoding="utf-8-sig", newline="") as file:
        texts = {cell for row in csv.reader(file) for cell in row}
    assert {text for text in texts if text.startswith(("=", "+", "-", "@"))} == {"-"}


@pytest.mark.parametrize(
    ("suffix", "read"), [(".graphml", networkx.read_graphml), (".gexf", networkx.read_gexf)]
)
def test_networkx_opens_the_graph_files(source, tmp_path, suffix, read):
    source.export(path := tmp_path / f"graph{suffix}")
    graph = read(path)
    assert graph.nodes["Gazprom"]["power"] == 5
    assert graph.has_edge("=1+1", "Gazprom")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_findings_read_back_as_the_same_chains(source, kb, tmp_path, suffix):
    query = 'SEARCH objects[name="=1+1"] -> RELATION[] -> objects[]'
    found = source.find_correlations(query)
    source.export(path := tmp_path / f"found{suffix}", found)
    kb.ingest(path)
    chains = [
        sorted((path.objects, path.sign) for path in each.paths)
        for each in (found, kb.find_correlations(query))
    ]
    assert chains[0] == chains[1]
    assert len(chains[0]) == 2


def test_an_export_keeps_to_its_scope_and_the_verdicts(kb, tmp_path):
    (tmp_path / "open.csv").write_text(
        "source,target,date,quote\nA,B,2020,old\nA,B,2024,new\nA,B,2025,wrong\nB,C,,\n"
    )
    (tmp_path / "secret.csv").write_text("source,target,date,quote\nA,B,2026,secret\nA,Hidden,,\n")
    kb.ingest(tmp_path / "open.csv")
    kb.ingest(tmp_path / "secret.csv", access=["board"])
    kb.reject("A", "B", claim=next(claim.id for claim in kb.claims() if claim.quote == "wrong"))
    kb.reject("B", "C")
    user = User("ann")
    assert list(kb.to_networkx(user=user).edges(data="quote")) == [("A", "B", "new")]
    assert list(kb.to_networkx(user=user, as_of=2021).edges(data="quote")) == [("A", "B", "old")]
    exported = kb.export(tmp_path / "out.csv", user=user)
    assert "no link" in exported.warnings[0]
    kb.export(tmp_path / "out.json", user=user)
    assert not {"secret", "Hidden"} & set((tmp_path / "out.json").read_text().split('"'))


def test_a_bad_export_says_why(source, tmp_path):
    for arguments, cause in (
        ([tmp_path / "graph.png"], "names no format"),
        ([tmp_path / "missing" / "graph.csv"], "cannot be written"),
        ([tmp_path / "graph.csv", source.claims()], "no chains"),
    ):
        with pytest.raises(CorrelatorError, match=cause):
            source.export(*arguments)
    assert not list(tmp_path.iterdir())


def test_the_command(source, shared_url, tmp_path):
    query = 'SEARCH objects[name="007"] -> RELATION[depth=1] -> objects[]'
    store = ["--store", shared_url, "--collection", source.status().collection]
    run = CliRunner().invoke(
        main, ["export", str(tmp_path / "a.gexf"), "--query", query, "--format", "json", *store]
    )
    assert json.loads(run.stdout)["links"] == 1
    assert list(networkx.read_gexf(tmp_path / "a.gexf").edges) == [("007", "Gazprom")]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_chain_that_only_an_export_of_texts_makes_is_marked(kb, tmp_path, suffix):
    texts = ["Tariffs dampened demand.", "A surge in demand led to more hiring."]
    kb.ingest(text=texts, extractor="rules")
    query = 'SEARCH objects[name="tariffs"] -> RELATION[] -> objects[name="hiring"]'
    assert not kb.find_correlations(query).paths
    kb.export(path := tmp_path / f"graph{suffix}")
    again = kb.collection(f"again-{uuid.uuid4().hex}")
    assert "lacks their passages" in again.ingest(path).warnings[0]
    [chain] = again.find_correlations(query).paths
    assert (chain.objects[1], chain.assembled, chain.grade) == ("demand", True, "tentative")
