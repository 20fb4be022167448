"""The explorer in Chromium, against `correlator serve` itself."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from correlator import Correlator
from tests.real_parts import unavailable
from tests.web.driving import PATIENCE_MS, opened, served


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        unavailable("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def demo_url(shared_url, tmp_path_factory):
    """One server for all views, since it takes a while to load its models."""
    folder = tmp_path_factory.mktemp("explorer")
    watchlist = folder / "energy.toml"
    watchlist.write_text(
        '[[watch]]\nname = "main"\nquery = "How does Eastland affect Southmark?"\nexpect = "direct"\n'
        '[[watch]]\nname = "back then"\nquery = "What drives protests?"\nas_of = "2024-04-01"\n'
    )
    with Correlator(shared_url, collection="explorer-demo") as kb:
        kb.load_demo()
        kb.run_report(watchlist)
    with served(shared_url, "explorer-demo", folder) as url:
        yield url


@pytest.fixture
def demo(browser, demo_url):
    with opened(browser, demo_url) as page:
        yield page
