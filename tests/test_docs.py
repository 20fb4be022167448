"""The docs' examples run, their links lead somewhere, and they name all that is public."""

import re
from pathlib import Path

import pytest

from correlator import Correlator
from correlator.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_python_examples_run(page, store_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Correlator(store_url) as kb:
        assert not kb.load_demo().failed
        names = {"kb": kb}
        for example in examples(page):
            exec(compile(example, page.name, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", text(page), flags=re.MULTILINE | re.DOTALL)
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", text(target), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}, (
                path,
                anchor,
            )


def test_the_reference_names_every_method_and_command():
    reference = text(ROOT / "docs" / "reference.md")
    public = [name for name in dir(Correlator) if not name.startswith("_")]
    assert [
        name for name in (*public, *main.list_commands(None)) if not re.search(f"`{name}[`(]", reference)
    ] == []
    assert [name for name in public if not getattr(Correlator, name).__doc__] == []


def test_the_commands_in_the_docs_exist_with_their_options():
    used = re.findall(r"^(?:\$ )?correlator ([a-z-]+)([^#\n|]*)", "\n".join(map(text, PAGES)), re.MULTILINE)
    assert len(used) > 10
    for name, rest in used:
        command = main.get_command(None, name)
        assert command, name
        commands = [command, *getattr(command, "commands", {}).values()]
        known = {flag for each in commands for option in each.params for flag in option.opts}
        assert set(re.findall(r"(?<= )--[a-z-]+", rest)) <= known, (name, rest)
