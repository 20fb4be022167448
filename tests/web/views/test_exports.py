"""Every download, read back."""

import json
import re
import shutil
import zipfile
from itertools import combinations
from urllib.parse import quote
from xml.etree import ElementTree

from playwright.sync_api import expect

from correlator import Correlator
from tests.web.driving import DRAWN, GRAPH, ask, explorer, exported, exported_rows


def test_a_what_if_is_shown_and_a_brief_is_saved(demo):
    ask(demo, "What would happen if gas prices rose?")
    expect(demo.locator("section", has_text="What follows")).to_contain_text("electricity prices ↑ up")
    effects = exported_rows(demo, "The analysis as a table")
    listed = demo.locator("section", has_text="What follows").locator(".card-head b").all_inner_texts()
    assert [row["name"] for row in effects] == listed
    expect(demo.locator(".strike")).to_have_count(0)
    with zipfile.ZipFile(exported(demo, "Brief for Word")) as brief:
        assert b"electricity prices" in brief.read("word/document.xml")


def test_the_export_holds_the_chains_in_the_other_direction_that_the_screen_shows(demo):
    ask(
        demo,
        'SEARCH objects[name="blackouts"] -> RELATION[depth=1] -> objects[name="energy crisis"]',
        "&activity=2",
    )
    expect(demo.get_by_role("heading", name="Chains in the other direction")).to_be_visible()
    (row,) = exported_rows(demo, "Spreadsheet (CSV)")
    assert (row["source"], row["target"], row["other_direction"]) == ("energy crisis", "blackouts", "true")
    assert row["weights"] == '{"activity": 2.0}'
    assert exported(demo, "Picture (PNG)").read_bytes().startswith(b"\x89PNG")


def test_a_large_graph_has_no_box_on_another_and_its_picture_holds_all_that_is_drawn(demo):
    ask(
        demo, 'SEARCH objects[] -> RELATION[] -> objects[name="protests"]', "&top=50&as_of=2026-06-30&power=2"
    )
    demo.locator(".reading").get_by_role("button", name="protests", exact=True).click()
    before = demo.evaluate(f"{GRAPH}.edges().length")
    demo.get_by_role("button", name="Add effects to the graph").click()
    expect(demo.get_by_role("button", name="Remove: Effects of protests")).to_be_visible()
    boxes = demo.evaluate(f"{GRAPH}.nodes().map((node) => node.boundingBox({{includeOverlays: false}}))")
    assert len(boxes) > 15
    for one, other in combinations(boxes, 2):
        assert any(
            one[f"{axis}2"] <= other[f"{axis}1"] or other[f"{axis}2"] <= one[f"{axis}1"] for axis in "xy"
        )

    picture = ElementTree.parse(exported(demo, "Picture (SVG)"))
    assert [each.text for each in picture.findall(".//{*}title")] == demo.evaluate(DRAWN)
    assert len(picture.findall(".//{*}g[@class='link']")) == demo.evaluate(f"{GRAPH}.edges().length") > before
    assert {"as_of: 2026-06-30", 'weights: {"power":2}'} <= {each.text for each in picture.findall("{*}text")}
    saved = json.loads(exported(demo, re.compile("^JSON")).read_bytes())
    assert (saved["asked"]["as_of"], saved["asked"]["weights"]) == ("2026-06-30", {"power": 2})
    assert len(saved["paths"]) == demo.locator(".card").count()


def test_every_other_download_reads_back(demo, kb, tmp_path):
    ask(demo, "How do gas prices affect electricity prices?", "&as_of=2024-02-01")
    said = demo.locator(".card blockquote").first.inner_text()
    for label in ("Page (HTML)", "Markdown", "Brief as a page"):
        assert said in exported(demo, label).read_text("utf-8"), label
    links = {(row["source"], row["target"]) for row in exported_rows(demo, "Links table (CSV)")}
    assert ("gas prices", "electricity prices") in links
    for label, suffix in {"Excel": "xlsx", "GraphML": "graphml", "Gephi": "gexf", "Kumu": "json"}.items():
        other = kb.collection(f"download-{suffix}")
        other.ingest(shutil.copy(exported(demo, label), tmp_path / f"links.{suffix}"))
        assert set(other.to_networkx().edges()) == links, label


def test_a_brief_tells_the_answer_on_the_screen_however_the_question_was_worded(
    browser, shared_url, tmp_path
):
    crop = "The drought cut cocoa production."
    prices, poverty = "The invasion pushed up fossil fuel prices.", "High energy prices cause energy poverty."
    with Correlator(shared_url, collection="explorer-briefs") as kb:
        kb.ingest(text=[crop, f"{prices} {poverty}"])
    with explorer(browser, shared_url, "explorer-briefs", tmp_path) as page:
        for question, quotes in {
            "How does drought affect cocoa production through tariffs?": [crop],
            "Did the invasion lead to energy poverty?": [prices, poverty],
        }.items():
            ask(page, question)
            expect(page.locator(".card").first.locator("blockquote")).to_have_text(quotes)
            expect(page.locator(".card").first).not_to_contain_text("tentative")
            written = exported(page, "Brief as a page").read_text("utf-8")
            assert all(each in written for each in quotes)
            assert "No source in scope" not in written


def test_the_brief_of_a_refined_question_keeps_its_language(demo):
    pattern = 'SEARCH objects[] -> RELATION[] -> objects[name="inflation"]'
    ask(demo, "Co wpływa na inflację?", f"&pattern={quote(pattern)}")
    expect(demo.get_by_text("This answers your refinement")).to_be_visible()
    assert "Odpowiedź" in exported(demo, "Brief as a page").read_text("utf-8")
