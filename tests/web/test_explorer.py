"""The explorer in Chromium, against `correlator serve` itself."""

import csv
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from correlator import Correlator
from tests.real_parts import free_port, listens, running, unavailable

REPORT = "Farmers had a hard year. The drought pushed up food prices. Few expect relief soon."
LINKS = """source,target,sign,date,quote
food prices,unrest,+,2024-06-01,Dear bread fed the unrest.
drought,<img src=x onerror=alert(1)>,+,2020-01-01,<script>alert(2)</script>
<img src=x onerror=alert(1)>,unrest,+,2020-01-01,It <b>spread</b>.
"""
PATIENCE_MS = 90_000


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        unavailable("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def explorer(browser, store, collection, folder):
    """Open the page on a laptop's screen, and fail if it raises, opens an alert or calls another site."""
    port = free_port()
    command = [
        Path(sys.executable).with_name("correlator"),
        "serve",
        "--store",
        store,
        "--collection",
        collection,
    ]
    with running(
        [*command, "--port", str(port), "--workers", "0"], folder / "serve.log", lambda: listens(port)
    ):
        url, faults = f"http://127.0.0.1:{port}/", []
        with browser.new_context(viewport={"width": 1366, "height": 768}, base_url=url) as context:
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
            context.on("request", lambda request: url in request.url or faults.append(request.url))
            yield context.new_page()
        assert faults == []


@pytest.fixture(scope="module")
def demo(browser, shared_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorer")
    watchlist = folder / "energy.toml"
    watchlist.write_text(
        '[[watch]]\nname = "main"\nquery = "How does Eastland affect Southmark?"\nexpect = "direct"\n'
    )
    with Correlator(shared_url, collection="explorer-demo") as kb:
        kb.load_demo()
        kb.run_report(watchlist)
    with explorer(browser, shared_url, "explorer-demo", folder) as page:
        yield page


def test_an_analyst_walks_from_upload_to_a_verified_link_to_an_export(browser, shared_url, tmp_path):
    (tmp_path / "2024-03-harvest.txt").write_text(REPORT)
    (tmp_path / "links.csv").write_text(LINKS)
    with explorer(browser, shared_url, "explorer-walk", tmp_path) as page:
        page.goto("/")
        page.get_by_role("link", name="Add documents").click()
        page.locator("input[type=file]").set_input_files(
            [tmp_path / "2024-03-harvest.txt", tmp_path / "links.csv"]
        )
        expect(page.get_by_text("Read 4 claims from 2 documents.")).to_be_visible()
        page.get_by_role("link", name="Ask a question").click()

        # From here to the verdict, by keyboard alone.
        expect(page.get_by_label("Question or pattern")).to_be_visible()
        page.keyboard.press("/")
        page.keyboard.type("How does drought affect unr")
        expect(page.get_by_role("option", name="unrest")).to_be_visible()
        for key in ("ArrowDown", "Enter", "?", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".summary")).to_contain_text("No direct link from drought to unrest")
        expect(page.locator(".card-head").last).to_contain_text("<img src=x onerror=alert(1)>")
        page.get_by_role("button", name="Evidence for drought to food prices").press("Enter")
        details = page.get_by_role("complementary")
        expect(details.locator("mark")).to_have_text("The drought pushed up food prices.")
        expect(details.locator("blockquote")).to_have_text(REPORT)
        details.get_by_role("button", name="Verify").press("Enter")
        expect(details.get_by_text("verified")).to_be_visible()
        page.keyboard.press("Escape")
        expect(details).to_be_hidden()

        page.get_by_text("Export", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Links table (CSV)").click()
        with open(download.value.path(), encoding="utf-8-sig") as file:
            verified = [
                (row["source"], row["target"]) for row in csv.DictReader(file) if row["verified"] == "true"
            ]
        assert verified == [("drought", "food prices")]


def test_the_date_and_the_weights_change_the_answer_and_the_address_holds_the_view(demo):
    demo.goto("/#/chains?q=" + quote("How does drought affect electricity prices?"))
    expect(demo.locator(".summary .badge")).to_have_text("direct")
    demo.get_by_label("As of").fill("2025-06-30")
    expect(demo.locator(".summary .badge")).to_have_text("indirect")
    demo.reload()
    expect(demo.locator(".summary .badge")).to_have_text("indirect")

    demo.goto("/#/chains?q=" + quote("What drives inflation?"))
    expect(demo.locator(".summary")).to_contain_text("on inflation")
    demo.get_by_text("Weights", exact=True).click()
    demo.get_by_label("Weight of activity").fill("0")
    expect(demo.locator(".move").first).to_be_visible()
    demo.get_by_text("Filter documents").click()
    demo.get_by_label("security").check()
    expect(demo.locator(".summary .badge")).to_have_text("unknown")


def test_a_pattern_can_be_edited_and_an_object_expanded_merged_and_restored(demo):
    demo.goto("/#/chains?q=" + quote("What drives protests?"))
    expect(demo.locator(".summary")).to_contain_text("protests")
    demo.get_by_label("Pattern", exact=True).fill(
        'SEARCH objects[name="blackouts"] -> RELATION[depth=1] -> objects[]'
    )
    demo.get_by_role("button", name="Run this pattern").click()
    demo.locator(".reading").get_by_role("button", name="blackouts").click()
    drawn = "document.querySelector('.canvas')._cyreg.cy.nodes().map((node) => node.data('name'))"
    assert "energy crisis" not in demo.evaluate(drawn)
    demo.get_by_role("button", name="Add drivers to the graph").click()
    assert "energy crisis" in demo.evaluate(drawn)

    demo.get_by_label("Merge blackouts into").fill("layoffs")
    demo.get_by_role("button", name="Merge", exact=True).click()
    expect(demo.locator(".card-head").first).to_contain_text("1layoffs")
    demo.get_by_role("button", name="Undo").click()
    expect(demo.locator(".card-head").first).to_contain_text("1blackouts")


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("gaps", "via "),
        ("loops", "reinforcing"),
        ("review", "energy subsidies"),
        ("search?q=pipeline", "2024-01-gas-supply.md"),
        ("search?mode=ask&q=What%20drives%20inflation%3F", "How this was answered"),
        ("chains?q=SEARCH%20objects%5B", "That did not work"),
    ],
)
def test_each_view_shows_its_answer(demo, address, words):
    demo.goto(f"/#/{address}")
    expect(demo.get_by_role("main")).to_contain_text(words)


def test_a_past_report_can_be_read(demo):
    demo.goto("/#/reports")
    demo.get_by_role("row", name="energy").get_by_role("link").click()
    expect(demo.get_by_role("main")).to_contain_text("No direct link from Eastland to Southmark")


def test_a_reader_signs_in_with_a_token_and_gets_no_buttons_that_write(browser, guarded, tmp_path):
    token = guarded.create_token("ann")
    with explorer(browser, guarded.url, "default", tmp_path) as page:
        page.goto("/#/documents")
        for secret, words in (("cor_guess", "That token is not valid"), (token.secret, "open.csv")):
            page.get_by_label("Token").fill(secret)
            page.keyboard.press("Enter")
            expect(page.get_by_role("main")).to_contain_text(words)
        expect(page.get_by_role("main")).not_to_contain_text("secret.csv")
        expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
