"""The Gaps and Loops views."""

from playwright.sync_api import expect


def test_a_dismissed_gap_leaves_the_list_until_that_is_undone(demo):
    demo.goto("/#/gaps")
    first = demo.locator(".card-head .steps").first
    pair = first.text_content()
    demo.get_by_role("button", name="Dismiss").first.click()
    expect(first).not_to_have_text(pair)
    demo.get_by_role("button", name="Undo").click()
    expect(first).to_have_text(pair)


def test_a_verdict_leaves_the_chosen_loop_chosen(demo):
    demo.goto("/#/loops")
    second = demo.locator(".card").nth(1)
    second.wait_for()
    objects = set(second.locator(".card-head .object").all_inner_texts())
    second.locator(".card-head .arrow").first.click()
    demo.get_by_role("button", name="Verify").click()
    expect(demo.get_by_role("complementary").get_by_text("verified")).to_be_visible()
    expect(demo.locator("[aria-busy]")).to_have_count(0)
    assert set(demo.locator(".card.chosen .card-head .object").all_inner_texts()) == objects
    demo.get_by_role("button", name="Undo").click()
    expect(demo.get_by_role("complementary").get_by_text("verified")).to_be_hidden()
