"""The Documents view, from an empty store onwards."""

from playwright.sync_api import expect

from correlator import Correlator
from tests.web.driving import ask, drop, explorer, exported_rows

REPORT = "Farmers had a hard year. The drought pushed up food prices. Few expect relief soon."
LINKS = """source,target,sign,date,quote
food prices,unrest,+,2024-06-01,Dear bread fed the unrest.
drought,<img src=x onerror=alert(1)>,+,2020-01-01,<script>alert(2)</script>
<img src=x onerror=alert(1)>,unrest,+,2020-01-01,It <b>spread</b>.
"""
# An upload whose answer never ends, and has the steps that the test gives to `report`.
HELD_UPLOAD = """
const realFetch = fetch;
const start = (stream) => {
  window.report = (step) => stream.enqueue(new TextEncoder().encode(JSON.stringify(step) + "\\n"));
};
window.fetch = async (url, options) =>
  options.body instanceof FormData ? new Response(new ReadableStream({ start })) : realFetch(url, options);
"""


def test_an_analyst_walks_from_upload_to_a_verified_link_to_an_export(browser, shared_url, tmp_path):
    (tmp_path / "reports/2024").mkdir(parents=True)
    (tmp_path / "reports/2024/2024-03-harvest.txt").write_text(REPORT)
    (tmp_path / "links.csv").write_text(LINKS)
    with explorer(browser, shared_url, "explorer-walk", tmp_path) as page:
        page.goto("/")
        page.get_by_role("link", name="Add documents").click()
        expect(page.get_by_role("button", name="Choose files")).to_be_visible()
        held = []
        page.route("**/api/documents", lambda route: held.append(route), times=1)
        drop(page, tmp_path / "reports", tmp_path / "links.csv")
        page.get_by_role("link", name="Chains").click()
        page.get_by_role("link", name="See how far").click()
        held[0].continue_()
        expect(page.get_by_text("Read 4 claims from 2 documents.")).to_be_visible()
        expect(page.get_by_text("Files are still being read")).to_be_hidden()
        page.get_by_role("link", name="See the map").click()
        expect(page.get_by_role("link", name="drought and water")).to_be_visible()

        # From here to the verdict, by keyboard alone.
        expect(page.get_by_label("Question or pattern")).to_be_visible()
        page.keyboard.press("/")
        page.keyboard.type("How does drought affect unr")
        expect(page.get_by_role("option", name="unrest")).to_be_visible()
        for key in ("ArrowDown", "Enter", "?", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".summary")).to_contain_text("No direct link from drought to unrest")
        expect(page.locator(".card-head", has_text="<img src=x onerror=alert(1)>").first).to_be_visible()
        page.get_by_role("button", name="Evidence for drought to food prices").first.press("Enter")
        details = page.get_by_role("complementary")
        expect(details.locator("mark")).to_have_text("The drought pushed up food prices.")
        expect(details.locator("blockquote")).to_have_text(REPORT)
        details.get_by_role("button", name="Verify").press("Enter")
        expect(details.get_by_text("verified")).to_be_visible()
        page.keyboard.press("Escape")
        expect(details).to_be_hidden()

        links = exported_rows(page, "Links table (CSV)")
        verified = [(row["source"], row["target"]) for row in links if row["verified"] == "true"]
        assert verified == [("drought", "food prices")]

        # A table with its own headers fails, says which control helps, and is then read.
        (tmp_path / "own.csv").write_text("Kot,Pies,date\nheat,drought,03/04/2024\n")
        page.get_by_role("link", name="Documents").click()
        page.get_by_label("Category", exact=True).fill("weather")
        page.locator("input[type=file]").set_input_files([tmp_path / "own.csv", tmp_path / "links.csv"])
        failure = page.get_by_role("row").filter(has_text="failed")
        expect(failure).to_contain_text("the reading option “columns”")
        expect(page.get_by_label("Category", exact=True)).to_be_empty()
        page.get_by_text("Reading options", exact=True).click()
        page.get_by_label("Columns").fill("source=Kot,target=Pies")
        page.get_by_label("Date order").select_option("day first")
        page.get_by_role("button", name="Send the failed files again").click()
        expect(page.get_by_text("Read 1 claim from 1 document.")).to_be_visible()
        expect(page.get_by_role("cell", name="own.csv").filter(has_text="weather")).to_be_visible()
        expect(failure).to_be_visible()
        ask(page, "What drives drought?")
        expect(page.locator("figcaption", has_text="own.csv")).to_contain_text("2024-04-03")


def test_long_lists_say_so_and_two_relations_of_a_pair_are_told_apart(browser, shared_url, tmp_path):
    (tables := tmp_path / "tables").mkdir()
    for number in range(10):
        (tables / f"{number}.csv").write_text(f"source,target,relation\nfirm {number},port,supplies\n")
    (tables / "owners.csv").write_text("source,target,relation\nfirm 0,port,owns\nlonely,,owns\n")
    with explorer(browser, shared_url, "explorer-lists", tmp_path) as page:
        page.goto("/#/documents")
        expect(page.get_by_role("button", name="Choose files")).to_be_visible()
        (tmp_path / "empty").mkdir()
        drop(page, tmp_path / "empty")
        expect(page.locator(".toast")).to_have_text("There was no file in that.")
        drop(page, tables)
        expect(page.get_by_role("row").filter(has_text="1 row skipped")).to_be_visible()
        expect(page.get_by_text("10 files with nothing amiss")).to_be_visible()
        page.get_by_label("Category", exact=True).fill("trade")
        drop(page, tables / "1.csv")
        expect(page.get_by_role("cell", name="trade")).to_have_count(1)
        page.get_by_label("Clear the category").check()
        drop(page, tables / "1.csv")
        expect(page.get_by_role("cell", name="trade")).to_have_count(0)
        drop(page, tables / "1.csv")
        expect(page.locator(".summary").first).to_contain_text(
            "Nothing new was read. 1 file had not changed."
        )

        ask(page, 'SEARCH objects[name="firm 0"] -> RELATION[type=owns, depth=1] -> objects[name="port"]')
        page.locator(".card .arrow").click()
        expect(page.get_by_label("Depth")).to_be_hidden()
        page.get_by_role("button", name="Reject", exact=True).click()
        expect(page.locator(".toast")).to_contain_text("firm 0 → port (owns)")
        page.locator(".reading").get_by_role("button", name="port", exact=True).click()
        expect(page.get_by_text("These are the first 8.")).to_be_visible()
        page.get_by_role("button", name="Show more").click()
        expect(page.locator(".neighbour")).to_have_count(10)


def test_a_long_upload_does_not_look_stuck_and_lists_what_it_has_stored(browser, shared_url, tmp_path):
    (tmp_path / "links.csv").write_text(LINKS)
    with explorer(browser, shared_url, "explorer-slow", tmp_path) as page:
        page.add_init_script(HELD_UPLOAD)
        page.goto("/#/documents")
        expect(page.get_by_text("There are no documents yet.")).to_be_visible()
        page.locator("input[type=file]").set_input_files(tmp_path / "links.csv")
        page.wait_for_function("() => window.report")
        page.evaluate("report({task: 'Reading 1 file', done: 0, total: 9})")
        expect(page.locator(".loading:has(progress:indeterminate)")).to_have_text("Reading 1 file")
        with Correlator(shared_url, collection="explorer-slow") as kb:
            kb.ingest(tmp_path / "links.csv")
        page.evaluate("report({task: 'Embedding claims', done: 1, total: 4})")
        expect(page.get_by_text("Embedding claims: 25%")).to_be_visible()
        expect(page.get_by_role("cell", name="links.csv")).to_be_visible()
        expect(page.locator("#identity")).to_contain_text("1 document")
