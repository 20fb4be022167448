"""The Chains view: a question, its answer and its graph."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.web.driving import DRAWN, GRAPH, ask, exported


def test_a_search_that_ran_out_of_time_is_given_longer(demo):
    demo.route("**/api/find", lambda route: route.fulfill(json={"status": "incomplete"}), times=1)
    with demo.expect_request(lambda request: "budget" in (request.post_data or "")):
        ask(demo, "What drives inflation?")
    expect(demo.locator(".summary .badge")).to_have_text("direct")


def test_a_pattern_can_be_edited_and_an_object_expanded_merged_and_restored(demo):
    demo.goto("/#/chains?q=" + quote("What drives protests?"))
    expect(demo.locator(".summary")).to_contain_text("protests")
    demo.get_by_text("Edit the pattern").click()
    demo.get_by_label("Pattern", exact=True).fill(
        'SEARCH objects[name="blackouts"] -> RELATION[depth=1] -> objects[]'
    )
    demo.get_by_role("button", name="Run this pattern").click()
    demo.locator(".reading").get_by_role("button", name="blackouts", exact=True).click()
    assert "energy crisis" not in demo.evaluate(DRAWN)
    demo.get_by_role("button", name="Add drivers to the graph").click()
    demo.reload()
    expect(demo.get_by_role("button", name="Remove: Drivers of blackouts")).to_be_visible()
    expect(demo.locator(".summary")).to_contain_text("blackouts")
    assert "energy crisis" in demo.evaluate(DRAWN)
    demo.get_by_role("button", name="Remove: Drivers of blackouts").click()
    expect(demo.locator(".additions")).to_be_empty()
    assert "energy crisis" not in demo.evaluate(DRAWN)

    demo.get_by_label("Merge blackouts into").fill("layoffs")
    demo.get_by_role("button", name="Merge", exact=True).click()
    expect(demo.locator(".card-head").first).to_contain_text("1layoffs")
    demo.get_by_role("button", name="Undo").click()
    expect(demo.locator(".card-head").first).to_contain_text("1blackouts")


def test_an_answer_leads_with_grades_and_quotes_and_a_meaning_can_be_struck_out(demo):
    ask(demo, "What drives the cost of shipping?")
    first = demo.locator(".card").first
    expect(first.locator(".card-facts .badge").first).to_have_text(re.compile("stated|supported|tentative"))
    expect(first.locator("blockquote").first).to_be_visible()
    expect(first.locator(".factors")).to_be_hidden()
    expect(demo.get_by_label("Pattern", exact=True)).to_be_hidden()

    strike = demo.locator(".strike").first
    name = strike.get_attribute("aria-label").removeprefix("Strike out ")
    meant = demo.locator(".meant").get_by_role("button", name=name, exact=True)
    strike.click()
    expect(demo.get_by_role("button", name=f"Bring back {name}")).to_be_visible()
    expect(meant).to_have_count(0)
    expect(demo.get_by_label("Question or pattern")).to_have_value("What drives the cost of shipping?")
    demo.get_by_role("button", name=f"Bring back {name}").click()
    expect(meant).to_have_count(1)


def test_find_asks_again_and_a_view_is_found_as_it_was_left(demo):
    demo.route("**/api/find", lambda route: route.abort(), times=1)
    ask(demo, "What drives inflation?", "&top=5")
    expect(demo.get_by_role("alert")).to_contain_text("cannot be reached")
    demo.get_by_role("button", name="Find", exact=True).click()
    expect(demo.locator(".card")).to_have_count(5)
    with demo.expect_request("**/api/find"):
        demo.get_by_role("button", name="Find", exact=True).click()
    demo.get_by_role("link", name="Review").click()
    expect(demo.get_by_role("heading", name="Contested links")).to_be_visible()
    with demo.expect_request("**/api/find") as sent:
        demo.get_by_role("link", name="Chains").click()
    assert [sent.value.post_data_json[key] for key in ("query", "top")] == ["What drives inflation?", 5]


def test_each_misspelt_end_gets_its_own_suggestion(demo):
    ask(demo, 'SEARCH objects[name="blackuots"] -> RELATION[] -> objects[name="inflatoin"]')
    demo.get_by_role("link", name="inflation", exact=True).click()
    expect(demo.get_by_label("Question or pattern")).to_have_value(re.compile('"blackuots".*"inflation"'))


def test_a_match_by_name_or_group_can_be_struck_out_too(demo):
    ask(demo, 'SEARCH objects[name="drought"/"blackouts"] -> RELATION[depth=1] -> objects[]')
    chains = demo.locator(".card-head", has_text="drought")
    expect(chains.first).to_be_visible()
    demo.get_by_role("button", name="Strike out drought").click()
    expect(demo.get_by_role("button", name="Bring back drought")).to_be_visible()
    expect(chains).to_have_count(0)
    expect(demo.locator(".meant")).to_have_text(["blackouts"])
    brief = exported(demo, "Brief as a page").read_text("utf-8")
    assert "avoid" not in re.search("<title>(.*)</title>", brief)[1]
    assert "The blackouts" in brief and "The drought" not in brief


def test_a_lead_of_one_link_is_not_drawn_as_missing_and_the_brief_is_said_to_lack_it(demo):
    def weakened(route):
        found = route.fetch().json()
        paths = [path | {"grade": "tentative"} for path in found["paths"]]
        gap = demo.request.post("/api/find", data={"query": "drought -> layoffs"}).json()["gap"]
        route.fulfill(json=found | {"status": "indirect", "paths": paths, "gap": gap})

    demo.route("**/api/find", weakened, times=1)
    ask(demo, 'SEARCH objects[name="inflation"] -> RELATION[depth=1] -> objects[name="wages"]')
    expect(demo.locator(".summary .badge")).to_have_text("leads only")
    assert demo.evaluate(f"{GRAPH}.edges().map((edge) => edge.data('label'))") == ["+"]
    assert demo.evaluate(f"{GRAPH}.edges().style('line-style')") == "dotted"
    demo.get_by_text("Export", exact=True).click()
    expect(demo.get_by_text("this answer has none")).to_be_visible()


def test_a_double_click_gives_one_verdict_and_an_overruled_sign_shows_both_sides(demo):
    ask(demo, 'SEARCH objects[name="blackouts"] -> RELATION[depth=1] -> objects[]')
    demo.locator(".card .arrow").first.click()
    before = len(demo.request.get("/api/verdicts").json()["items"])
    demo.get_by_role("button", name=re.compile("Set to"), disabled=False).first.dblclick()
    expect(demo.get_by_role("complementary").get_by_text("sign set")).to_be_visible()
    expect(demo.locator(".link-quotes", has_text="An analyst has set this sign")).to_contain_text("against")
    assert len(demo.request.get("/api/verdicts").json()["items"]) == before + 1
    demo.get_by_role("button", name="Undo").click()
    expect(demo.get_by_text("sign set")).to_have_count(0)


def test_a_quote_shows_its_two_ends_and_an_answer_with_no_chain_leads_to_search(demo):
    ask(demo, 'SEARCH objects[name="blackouts"] -> RELATION[depth=1] -> objects[name="public trust"]')
    expect(demo.locator(".card blockquote").first.locator("b")).to_have_text(["blackouts", "public", "trust"])
    ask(demo, "What drives the zloty?")
    demo.get_by_role("link", name="Search the passages for this question").click()
    expect(demo.get_by_label("Words or a question")).to_have_value("What drives the zloty?")
