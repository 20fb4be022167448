"""What all views share: their frame, their states and signing in."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import GRAPH, ask, explorer


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("gaps", "expected to move"),
        ("search?q=What%20happened%20to%20the%20pipeline%3F", "Only passages in English"),
        ("loops", "reinforcing"),
        (
            "chains?q=How did the drivers of inflation change between 2024 and 2025%3F",
            "Documents that state each",
        ),
        ("search?languages=1&q=Dlaczego%20ceny%20gazu%20wzrosły%3F", "2024-01-gas-supply.md"),
        ("chains?q=What has driven inflation since 2025%3F", "Onlysince 2025"),
        ("chains?q=What is being done about electricity prices%3F", "price cap, meant to lower it"),
        ("map?zoom=inflation", "Driven by"),
        ("review", "energy subsidies"),
        ("search?q=pipeline", "2024-01-gas-supply.md"),
        ("search?mode=ask&q=What%20drives%20inflation%3F", "How this was answered"),
        ("chains?q=SEARCH%20objects%5B", "That did not work"),
    ],
)
def test_each_view_shows_its_answer(demo, address, words):
    demo.goto(f"/#/{address}")
    expect(demo.get_by_role("main")).to_contain_text(words)
    expect(demo.get_by_role("main")).not_to_contain_text(re.compile(r"undefined|\bnull\b|NaN|\[object"))


@pytest.mark.parametrize("width", [390, 1024])
def test_menus_stay_on_the_screen_and_labels_stay_legible(demo, width):
    demo.set_viewport_size({"width": width, "height": 768})
    ask(demo, "What drives inflation?", "&top=50")
    expect(demo.locator(".card").first).to_be_visible()
    assert demo.evaluate(f"{GRAPH}.zoom()") >= 0.8
    demo.evaluate(f"void {GRAPH}.zoom(2)")
    demo.locator(".card .arrow").first.click()
    expect(demo.get_by_role("button", name="Verify")).to_be_visible()
    assert demo.evaluate(f"{GRAPH}.zoom()") == 2
    demo.keyboard.press("Escape")
    for label in ("Export", "Weights", "Filter documents"):
        demo.get_by_text(label, exact=True).click()
        box = demo.locator(".menu[open] .menu-panel").bounding_box()
        assert 0 <= box["x"] <= width - box["width"]
        demo.keyboard.press("Escape")


def test_the_list_of_documents_fits_a_phone(demo):
    demo.set_viewport_size({"width": 390, "height": 768})
    demo.goto("/#/documents")
    expect(demo.get_by_role("row", name="2024-01-gas-supply.md")).to_be_visible()
    assert demo.locator(".scrolls").evaluate("(table) => table.scrollWidth <= table.clientWidth")


def test_on_a_phone_the_reading_of_a_question_comes_before_its_chains(demo):
    ask(demo, "What drives inflation?")
    expect(demo.locator(".beside .reading")).to_be_visible()
    demo.set_viewport_size({"width": 390, "height": 768})
    expect(demo.locator(".summary + .understood")).to_contain_text("inflation")
    ask(demo, "What drives protests?")
    expect(demo.locator(".summary + .understood")).to_contain_text("protests")
    demo.set_viewport_size({"width": 1024, "height": 768})
    expect(demo.locator(".beside .reading")).to_contain_text("protests")


def test_on_a_phone_a_button_does_not_squeeze_a_contested_link(demo):
    demo.set_viewport_size({"width": 390, "height": 768})
    demo.goto("/#/review")
    assert demo.locator(".card .grow").first.bounding_box()["width"] > 300


def test_a_name_is_picked_out_in_its_polish_forms(demo):
    demo.goto("/")
    bold = demo.evaluate(
        """async () => (await import("./static/js/marking.js"))
            .marked("W centrum mowa o cenach, cenami i cenom paliw.", ["ceny"], "b")
            .flatMap((part) => part.textContent ?? [])"""
    )
    assert bold == ["cenach", "cenami", "cenom"]


@pytest.mark.parametrize(("start", "kind"), [("then", "hint"), ("today, so its links are passive", "notice")])
def test_old_evidence_is_a_notice_only_where_ages_count_from_today(demo, start, kind):
    demo.goto("/")
    warning = f"The newest evidence in scope is from 2021-06-01, and ages are counted from {start}."
    shown = "async (text) => (await import('./static/js/states.js')).warnings([text])[0].className"
    assert demo.evaluate(shown, warning) == kind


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
