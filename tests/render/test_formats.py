import csv
import io
import json
import os
import pickle
import subprocess
import sys
from dataclasses import dataclass
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from correlator.api.results import displayable
from correlator.model.errors import CorrelatorError
from correlator.model.findings import Gap, Match, Mention, RankedObject
from correlator.model.values import Items
from correlator.render.formats import FORMATS, write
from tests.render.samples import DAY, evidence, findings, link, path, through

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "[bold]rates[/bold]",
    "**stars** and _lines_ | `ticks` \\ #",
    "[words](javascript:alert(1))",
    "$5 or $6 &amp; more",
    "1. first",
]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_text_reads_from_summary_to_chain_to_quote_and_source():
    text = write(findings(path(link("drought", "harvest", "-"), link("harvest", "unrest", "-"))))
    expected = [
        "No direct link from drought to unrest was found.",
        'SEARCH objects[about="drought"]',
        "1. drought --(-)--> harvest --(-)--> unrest",
        "drought and unrest move together",
        "evidence=0.2 activity=0.4",
        '"The drought moved harvest."',
        "reports/march.pdf, page 4, 2024-03-01",
        "Bridges  harvest (0.021)",
    ]
    places = [text.index(part) for part in expected]
    assert places == sorted(places)
    assert text.isascii()


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_contested_link_shows_each_side_with_its_context(format):
    sides = [
        evidence("Cheap oil hurt hiring.", context="drillers"),
        evidence("Cheap oil helped hiring.", sign="-", against=True, context="airlines"),
    ]
    shown = write(findings(path(link("oil", "hiring", contested=True, evidence=sides))), format)
    for part in ("contested", "for (+, context: drillers)", "against (-, context: airlines)", "helped"):
        assert part in shown


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_only_an_assembled_chain_is_marked(format):
    links = link("a", "b"), link("b", "c")
    assert "Assembled from separate" in write(findings(path(*links, assembled=True)), format)
    assert "Assembled" not in write(findings(path(*links)), format)


def test_a_stray_claim_against_a_sound_link_is_left_to_the_formats_that_unfold():
    sides = [evidence("Cheap oil hurt hiring."), evidence("A lone doubt.", stance="denied", against=True)]
    found = findings(path(link("oil", "hiring", evidence=sides)))
    assert ["A lone doubt." in write(found, format) for format in ("text", "html", "json")] == [
        False,
        True,
        True,
    ]


def test_a_reversed_end_is_worded_for_the_thing_asked_about():
    found = findings(
        path(link("oil", "layoffs", "-"), effect="+"), targets=[Match("o-1", "layoffs", 0.8, "group", True)]
    )
    text = " ".join(write(found).split())
    assert "layoffs (group 0.8, reversed)" in text
    assert "oil and layoffs move apart, so the things asked about move together" in text


def test_every_part_of_a_gap_is_shown():
    gap = Gap(
        common_drivers=[RankedObject("o-1", "war", 0.1)],
        common_effects=[RankedObject("o-2", "debt", 0.2)],
        reverse=[through("alloy", "zinc")],
        denials=[evidence("Zinc has no effect.", stance="denied")],
        mentions=[Mention("a.txt", "a.txt", None, "p-1", DAY, "Both were traded.")],
        suggestions=[Match("o-3", "zinc ore", 0.7)],
        coverage=["Lists only five suppliers."],
    )
    text = write(findings(through("zinc", "alloy"), paths=[], status="none", gap=gap))
    for part in ("war", "debt", "alloy --(+)--> zinc", "no effect", "Both were", "zinc ore", "only five"):
        assert part in text


def test_a_quote_is_readable_on_screen_and_verbatim_in_data():
    quote = "Sanctions cut\n  [oil exports](https://example.org/a_(b))."
    found = findings(path(link("sanctions", "oil", evidence=[evidence(quote)])))
    assert '"Sanctions cut oil exports."' in write(found)
    assert json.loads(write(found, "json"))["paths"][0]["links"][0]["evidence"][0]["quote"] == quote
    assert next(csv.DictReader(io.StringIO(write(found, "csv"))))["quotes"] == quote


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text(name):
    found = findings(through(name, "unrest"))
    assert f"1. {name} --(+)--> unrest" in write(found)
    markdown = MarkdownIt("commonmark").enable("table").render(write(found, "markdown"))
    for markup in (markdown, write(found, "html"), displayable(found)._repr_html_()):
        page = Page(markup)
        assert f"from {name} to unrest" in page.text
        assert not [tag for tag, attributes in page.tags if tag == "a" or "onerror" in attributes]


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_passes_an_escape_sequence_to_the_terminal(format):
    found = findings(through("a\x1b[2J\x9b31m\u202e", "b"), warnings=["\x1b]0;title\x07"])
    assert not set(write(found, format)) & set("\x1b\x9b\x07\u202e")
    assert json.loads(write(found, "json")) == found.to_dict()


def test_a_formula_stays_text_in_a_spreadsheet():
    row = next(csv.DictReader(io.StringIO(write(findings(through("=1+1", "b")), "csv"))))
    assert (row["source"], row["sign"], row["potential"]) == ("'=1+1", "+", "0.021")


def test_empty_results_say_so_and_keep_their_columns():
    @dataclass(frozen=True)
    class Ranked(Items[RankedObject]):
        pass

    assert write(Ranked([])) == "There is nothing to list.\n"
    assert write(Ranked([]), "csv") == "id,name,potential\n"
    found = findings(through("a", "b"))
    assert list(displayable(findings(through("a", "b"), paths=[])).to_pandas()) == list(
        displayable(found).to_pandas()
    )


def test_a_list_cut_short_says_so_under_its_table():
    text = write(Items([RankedObject("o-1", "石油", 0.5), RankedObject("o-2", "coal", 0.25)], complete=False))
    assert (
        text
        == "id   name  potential\no-1  石油        0.5\no-2  coal       0.25\n\nThis list is incomplete.\n"
    )


def test_an_unknown_format_names_the_known_ones():
    with pytest.raises(CorrelatorError, match="text, json, csv"):
        write(Items([]), "yaml")


def test_piped_output_is_utf8_in_an_ascii_locale_and_warnings_go_to_standard_error():
    script = (
        "from correlator.render.formats import show; from tests.render.samples import *;"
        r"show(findings(through('\u017begluga', 'b'), warnings=['old']))"
    )
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([sys.executable, "-c", script], env=ascii_locale, capture_output=True, check=True)
    assert "1. Żegluga --(+)--> b" in done.stdout.decode()
    assert (b"\x1b" in done.stdout, b"Warning" in done.stdout, done.stderr) == (
        False,
        False,
        b"Warning: old\n",
    )


@pytest.mark.parametrize("value", [findings(through("a", "b", "c")), Items([link("a", "b")]), link("a", "b")])
def test_a_result_keeps_its_fields_and_survives_pickling(value):
    result = displayable(value)
    assert isinstance(result, type(value))
    assert result.to_dict() == value.to_dict()
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(result.to_pandas()) == 1


def test_the_networkx_graph_keeps_signs_and_tells_namesakes_apart():
    namesake = path(link("a", "b", "-", source_id="o-other"), object_ids=["o-other", "o-b"])
    graph = displayable(findings(through("a", "b"), namesake)).to_networkx()
    assert list(graph.edges(data="sign")) == [("a", "b", "+"), ("a (o-other)", "b", "-")]


@pytest.mark.parametrize(
    ("changes", "cited"),
    [
        ({"document_date": DAY.replace(year=2026)}, "page 4, 2026-03-01, looking back to 2024\n"),
        ({"document_date": DAY.replace(month=9)}, "page 4, 2024-09-01\n"),
        ({"document_date": DAY.replace(year=2026), "chunk_id": None}, "page 4, 2024-03-01\n"),
    ],
)
def test_a_sentence_is_cited_by_the_date_of_its_document_and_a_row_by_its_own(changes, cited):
    found = findings(path(link("drought", "harvest", evidence=[evidence("It failed.", **changes)])))
    assert cited in write(found)
