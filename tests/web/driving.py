"""Working the explorer as an analyst does."""

import csv
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from tests.real_parts import free_port, listens, running

PATIENCE_MS = 90_000
GRAPH = "document.querySelector('.canvas')._cyreg.cy"
DRAWN = f"{GRAPH}.nodes().map((node) => node.data('name'))"


@contextmanager
def served(store, collection, folder):
    """Run `correlator serve`, and give its address."""
    port = free_port()
    options = ["--store", store, "--collection", collection, "--port", str(port), "--workers", "0"]
    command = [Path(sys.executable).with_name("correlator"), "serve", *options]
    with running(command, folder / "serve.log", lambda: listens(port)):
        yield f"http://127.0.0.1:{port}/"


@contextmanager
def opened(browser, url):
    """Open a page on a laptop's screen, and fail if it raises, opens an alert or calls another site."""
    faults = []
    with browser.new_context(viewport={"width": 1366, "height": 768}, base_url=url) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
        context.on("request", lambda request: url in request.url or faults.append(request.url))
        yield context.new_page()
    assert faults == []


@contextmanager
def explorer(browser, store, collection, folder):
    with served(store, collection, folder) as url, opened(browser, url) as page:
        yield page


def ask(page, question, rest=""):
    page.goto(f"/#/chains?q={quote(question)}{rest}")


def drop(page, *paths):
    """Drop files and folders as the desktop does, which a scripted event cannot imitate."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 200, "data": data})


def exported(page, label):
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return Path(download.value.path())


def exported_rows(page, label):
    return list(csv.DictReader(exported(page, label).read_text("utf-8-sig").splitlines(keepends=True)))


def click_drawn(page, selector):
    """Click a node, or the middle of an edge, where the canvas shows it."""
    place = page.evaluate(
        f"(chosen) => {{ const [it] = {GRAPH}.$(chosen); return it.isNode() ? it.renderedPosition() : it.renderedMidpoint() }}",
        selector,
    )
    page.locator(".canvas").click(position=place)
