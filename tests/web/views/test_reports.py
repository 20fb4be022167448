"""The Reports view."""

import re

from playwright.sync_api import expect


def test_a_past_report_can_be_read(demo):
    demo.goto("/#/reports")
    demo.get_by_role("row", name="energy").get_by_role("link").click()
    expect(demo.get_by_role("main")).to_contain_text("No direct link from Eastland to Southmark")
    expect(demo.locator("section", has_text="What needs attention")).to_contain_text("main")
    dated = demo.locator("section", has=demo.get_by_role("heading", name="back then"))
    dated.locator(".arrow").first.click()
    expect(demo.get_by_role("complementary").locator("figcaption")).to_have_text([re.compile("2024-03-18")])
    demo.goto("/#/reports")
    demo.get_by_role("row", name="energy").get_by_role("link").click()
    dated.get_by_role("link", name="Ask this again").click()
    expect(demo.get_by_label("As of")).to_have_value("2024-04-01")
