import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator.api.results import displayable
from correlator.model.errors import CorrelatorError
from correlator.model.values import Items
from correlator.render.blocks import Chains
from correlator.render.placement import place
from tests.render.samples import findings, link, path, through


def groups(found, kind):
    return ElementTree.fromstring(displayable(found).to_svg()).findall(f"{{*}}g[@class='{kind}']")


def test_sign_evidence_and_activity_can_be_seen():
    found = findings(path(link("a", "b", "+", 0.9), link("b", "c", "-", 0.1, active=False)))
    strong, weak = groups(found, "link")
    lines = [group.find("{*}path") for group in (strong, weak)]
    assert lines[0].get("stroke") != lines[1].get("stroke")
    assert float(lines[0].get("stroke-width")) > float(lines[1].get("stroke-width"))
    assert float(weak.get("opacity")) < float(strong.get("opacity"))
    symbols = ElementTree.fromstring(displayable(found).to_svg()).findall("{*}text")
    assert [symbol.text for symbol in symbols] == ["+", "−"]


def test_a_gap_has_a_dashed_link_and_marked_bridges_and_a_direct_link_has_neither():
    gap = findings(through("a", "b", "c"))
    assert groups(gap, "missing")[0].find("{*}path").get("stroke-dasharray")
    assert [group.find("{*}title").text for group in groups(gap, "bridge")] == ["b (bridge)"]
    direct = findings(through("a", "c"), through("a", "b", "c"), status="direct", gap=None)
    assert groups(direct, "missing") == groups(direct, "bridge") == []


def test_a_saved_picture_is_well_formed_whatever_the_names(tmp_path):
    displayable(findings(through("<b>&\x01", "Łódź"))).to_svg(tmp_path / "chains.svg")
    texts = [text.text for text in ElementTree.parse(tmp_path / "chains.svg").findall(".//{*}text")]
    assert {"<b>&\\x01", "Łódź"} <= set(texts)


def test_a_notebook_output_needs_no_network_script_or_style_sheet():
    markup = displayable(findings(through("a", "b", "c")))._repr_html_()
    assert re.findall(r'(?:src|href)="(\w+):', markup) == ["data"]
    assert not re.search("<(script|style|link)", markup)
    assert markup.count("<details") == 2


def test_a_result_with_no_chains_has_no_picture():
    with pytest.raises(CorrelatorError, match="no chains"):
        displayable(Items([])).to_svg()


names = st.sampled_from(["a", "b", "c", "d", "e", "f", "a name that is long enough to wrap over lines"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(names, min_size=2, max_size=4, unique=True), min_size=1, max_size=12))
def test_links_point_right_and_boxes_never_overlap(chains):
    placed = place(Chains([through(*chain) for chain in chains], (chains[0][0], chains[0][-1])))
    drawn = {(step.source, step.target) for step, _ in placed.routes}
    assert drawn == {ends for chain in chains for ends in pairwise(chain)}
    for _, points in placed.routes:
        assert all(left[0] < right[0] for left, right in pairwise(points))
    for one, other in combinations(placed.boxes, 2):
        assert one.x != other.x or abs(one.y - other.y) >= (one.height + other.height) / 2
    assert all(box.height / 2 <= box.y <= placed.height - box.height / 2 for box in placed.boxes)


def test_a_notebook_draws_a_saved_picture_instead_of_printing_it(tmp_path):
    picture = displayable(findings(through("a", "b"))).to_svg(tmp_path / "chains.svg")
    assert picture._repr_svg_() == (tmp_path / "chains.svg").read_text(encoding="utf-8")
