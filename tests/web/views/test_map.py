"""The Map view, and the questions that it offers."""

import re

from playwright.sync_api import expect

from tests.web.driving import DRAWN, click_drawn


def test_the_first_page_is_a_map_that_zooms_down_to_a_quote_and_offers_questions_with_answers(demo):
    demo.goto("/#/map?top=10")
    expect(demo.locator(".region")).to_have_count(10)
    assert sorted(demo.evaluate(DRAWN)) == sorted(demo.locator(".region > a").all_inner_texts())
    click_drawn(demo, 'node[name = "energy prices"]')
    expect(demo.get_by_role("heading", level=1)).to_have_text("energy prices")
    demo.locator("section", has_text="Drives").get_by_role("link", name="protest and unrest").click()
    expect(demo.get_by_role("heading", level=1)).to_have_text("energy prices → protest and unrest")
    click_drawn(demo, "edge")
    expect(demo.get_by_role("complementary").locator("blockquote").first).to_contain_text("protest")

    demo.goto("/")
    offered = demo.locator(".openers a")
    expect(offered.nth(2)).to_be_visible()
    question = offered.nth(2).inner_text()
    offered.nth(2).click()
    expect(demo.get_by_label("Question or pattern")).to_have_value(question)
    expect(demo.locator(".card-facts .badge").first).to_have_text(re.compile("stated|supported"))


def test_a_question_without_a_firm_answer_is_not_offered(demo):
    demo.route("**/api/find", lambda route: route.fulfill(json={"paths": [{"grade": "tentative"}]}))
    demo.goto("/")
    expect(demo.get_by_text("None of those tried has a firm answer")).to_be_visible()
    expect(demo.locator(".openers a")).to_have_count(0)
    demo.unroute("**/api/find")
