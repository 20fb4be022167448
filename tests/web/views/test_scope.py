"""The toolbar: dates, places, filters and weights."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.web.driving import ask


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


def test_a_scope_that_holds_nothing_says_so_and_a_place_is_sent(demo):
    ask(demo, "What drives inflation?", "&path=nowhere")
    expect(demo.get_by_text("No document fits")).to_be_visible()
    demo.get_by_role("button", name="Use everything").click()
    expect(demo.locator(".card").first).to_be_visible()
    demo.get_by_label("Place").fill("Nigeria; the Sahel")
    with demo.expect_request("**/api/find") as sent:
        demo.keyboard.press("Enter")
    assert sent.value.post_data_json["place"] == ["Nigeria", "the Sahel"]


def test_the_path_filter_ignores_capitals(demo):
    ask(demo, "What drives electricity prices?", "&path=LNG-Terminal")
    expect(demo.locator("figcaption").first).to_contain_text("2026-04-lng-terminal.md")
    expect(demo.locator("figcaption").filter(has_not_text="lng-terminal")).to_have_count(0)
