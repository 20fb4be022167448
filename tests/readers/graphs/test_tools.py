"""Maps as the tools that draw them save them."""

import datetime as dt
import json

import pytest

from correlator.model.errors import CorrelatorError
from tests.readers.samples import (
    MENTAL_MODELER,
    MENTAL_MODELER_XML,
    VENSIM,
    XMILE,
    claims,
    json_lines,
    objects,
)

SIGNED = ("source", "target", "sign")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.mmp", MENTAL_MODELER),
        ("m.json", MENTAL_MODELER),
        ("m.mmp", MENTAL_MODELER_XML),
        ("m.mmp", MENTAL_MODELER_XML.encode("utf-16")),
    ],
)
def test_mental_modeler(read, name, content):
    reading = read(name, content)
    assert claims(reading, *SIGNED, "strength", "quote") == [
        ("frost", "fruit", "-", 0.67, "Late frosts do it"),
        ("fruit", "exports", "+", 1.0, None),
        ("exports", "frost", "?", None, None),
    ]
    assert len(objects(reading)) == 3


@pytest.mark.parametrize("name", ["m.stmx", "m.xmile"])
def test_xmile_with_flows_aliases_and_modules(read, name):
    assert claims(read(name, XMILE), *SIGNED) == [
        ("calving", "herd", "+"),
        ("losses", "herd", "-"),
        ("winter feed", "losses", "-"),
        ("herd", "calving", "+"),
        ("herd", "losses (wolves)", "?"),
    ]


def test_an_xmile_file_with_no_variables_is_refused(read):
    with pytest.raises(CorrelatorError, match="no stocks"):
        read("m.stmx", "<xmile><model/></xmile>")


def test_a_line_break_in_a_vensim_name_is_a_space(read):
    assert "life, in years" in objects(read("m.mdl", VENSIM.replace("Life, in", "Life,\\nin")))


def test_kumus_trash_is_left_out(read):
    backup = {
        "elements": [{"_id": id, "attributes": {"label": id}} for id in "abcd"],
        "connections": [{"_id": ends, "from": ends[0], "to": ends[1]} for ends in ("ab", "ba", "bc", "da")],
        "maps": [
            {"elements": [{"element": "a"}, {"element": "b"}], "connections": [{"connection": "ab"}]},
            {"elements": [{"element": "b"}, {"element": "c"}], "connections": [{"connection": "bc"}]},
        ],
    }
    reading = read("k.json", json.dumps(backup))
    assert claims(reading, "source", "target") == [("a", "b"), ("b", "c")]
    assert list(objects(reading)) == ["a", "b", "c"]
    assert reading.warnings[0].startswith("1 element(s) and 2 connection(s)")


@pytest.mark.parametrize(
    ("source", "target", "links"),
    [
        ("none", "standard", [("a", False)]),
        ("white_delta", "none", [("b", False)]),
        ("standard", "standard", [("a", False), ("b", False)]),
        ("none", "none", [("a", True), ("b", True)]),
    ],
)
def test_a_yed_edge_runs_as_its_arrowheads_show(read, source, target, links):
    drawing = f'<y:Arrows source="{source}" target="{target}"/><y:EdgeLabel> </y:EdgeLabel><y:EdgeLabel>-</y:EdgeLabel>'
    edge = f'<edge source="a" target="b"><data key="d"><y:ArcEdge>{drawing}</y:ArcEdge></data></edge>'
    reading = read(
        "g.graphml", f'<graphml xmlns:y="y"><graph><node id="a"/><node id="b"/>{edge}</graph></graphml>'
    )
    assert claims(reading, "source", "undirected") == links
    assert set(claims(reading, "sign")) == {"-"}


@pytest.mark.parametrize(
    ("form", "times", "spells", "years"),
    [
        (
            "date",
            "",
            '<spell start="2001-01-01" end="2003-01-01"/><spell start="2010-01-01"/>',
            [(2001, 2003), (2010, None)],
        ),
        ("dateTime", 'timestamp="2001-01-01T10:00:00"', "", [(2001, None)]),
        (
            "double",
            'intervals="&lt;[2001.0, 2003.0]; [2010.0, Infinity]&gt;"',
            "",
            [(2001, 2003), (2010, None)],
        ),
        ("double", 'start="250" end="1750"', "", [(None, None)]),
        ("integer", "", '<spell start="12000" end="40000"/>', [(None, None)]),
    ],
)
def test_gexf_times_are_dates_or_nothing(read, form, times, spells, years):
    edge = f'<edge source="a" target="b" type="directed" {times}><spells>{spells}</spells></edge>'
    reading = read("g.gexf", f'<gexf><graph timeformat="{form}"><edges>{edge}</edges></graph></gexf>')
    assert claims(reading, "date", "until") == [
        tuple(year and dt.date(year, 1, 1) for year in each) for each in years
    ]


def test_followthemoney_control_and_contracts(read):
    def entity(id, schema, **properties):
        return {"id": id, "schema": schema, "properties": {key: [value] for key, value in properties.items()}}

    lines = json_lines(
        entity("1", "ContractAward", contract="k", supplier="b", amount="5"),
        entity("k", "Contract", title="Dredging", authority="a"),
        entity("a", "PublicBody", name="Port Office"),
        entity("b", "Company", name="Digger", parent="c"),
        entity("c", "Company", name="Group"),
        entity("2", "Control", controller="a", controlled="c"),
        entity("3", "Unheard", about="a"),
    )
    reading = read("e.ftm", lines)
    assert claims(reading, "source", "target", "relation_type", "row") == [
        ("dredging", "digger", "payment", 1),
        ("port office", "digger", "payment", 1),
        ("port office", "dredging", "commissioning", 2),
        ("group", "digger", "ownership", 4),
        ("port office", "group", "control", 6),
    ]
    assert (len(objects(reading)), "1 Unheard" in reading.warnings[0]) == (4, True)


@pytest.mark.parametrize(
    "label",
    [
        "<y:NodeLabel>&lt;html>&lt;b>Oil&lt;/b> &amp;amp;&lt;br>gas&lt;/html></y:NodeLabel>",
        "<y:Label><y:Label.Text><![CDATA[Oil & gas]]></y:Label.Text></y:Label>",
        '<y:Label Text="Oil &amp; gas"/>',
    ],
)
def test_a_yed_label_is_read_as_it_shows(read, label):
    graph = f'<node id="a"><data key="d">{label}</data></node><node id="b"/><edge source="a" target="b"/>'
    reading = read("g.graphml", f'<graphml xmlns:y="y"><graph>{graph}</graph></graphml>')
    assert [each.name for each in reading.documents[0].objects] == ["Oil & gas", "b"]
