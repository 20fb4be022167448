"""The Search view, and its Ask."""

from playwright.sync_api import expect


def test_ask_quotes_each_sentence_with_its_source_and_enter_asks_again(demo):
    demo.goto("/#/search")
    box = demo.get_by_label("Words or a question")
    box.fill("What eroded public trust?")
    demo.get_by_role("button", name="Ask").click()
    said = demo.locator("section", has_text="What the sources say")
    expect(said.locator("figure", has_text="The blackouts eroded").locator("figcaption")).to_contain_text(
        "2024-12-blackouts.md"
    )
    box.fill("Who painted the Sistine Chapel?")
    box.press("Enter")
    expect(demo.get_by_text("The evidence does not answer this")).to_be_visible()
