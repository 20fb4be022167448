import re

import docx
import pandas
import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from correlator import CorrelatorError, User
from correlator.cli import main
from correlator.web.app import create_app

DRIVERS = "What drives inflation?"
CHANGED = "How did the drivers of inflation change between 2021 and 2023?"
WHAT_IF = "What would happen if the frost increased?"


def statements(brief):
    return [
        *brief.answer,
        *(said for each in brief.sections for said in each.statements),
        *brief.disagreements,
    ]


def quotes(brief, statement):
    return " ".join(brief.citations[number - 1].quote for number in statement.citations).lower()


@pytest.mark.parametrize("question", [DRIVERS, CHANGED, WHAT_IF, "How does the frost affect inflation?"])
def test_every_finding_is_cited_and_every_source_is_used(two_years, question):
    brief = two_years.brief(question)
    assert brief.sections
    assert all(each.citations for each in statements(brief))
    used = {number for each in statements(brief) for number in each.citations}
    assert sorted(used) == [each.number for each in brief.citations] == list(range(1, len(used) + 1))


def test_a_sentence_cites_quotes_that_say_it(two_years):
    brief = two_years.brief(DRIVERS)
    said = {each.text: quotes(brief, each) for each in statements(brief)}
    assert said["Rents raise inflation."] == "higher rents raised inflation."


def test_a_repeated_sentence_is_one_witness_and_a_trend_is_counted(two_years):
    [note] = [each.note for each in two_years.brief(DRIVERS).sections if "ents" in each.title]
    assert note.startswith("10 of 22 documents, 1 witness, 2023-01 to 2023-10. Named more often of late")


def test_disagreements_quote_both_sides_and_denials(two_years):
    brief = two_years.brief(DRIVERS)
    signs, denial = brief.disagreements
    assert signs.text == (
        "Exchange rates raise inflation according to 6 documents, but do the opposite according to 12 documents."
    )
    assert {"raised", "reduced"} <= set(quotes(brief, signs).split())
    assert "did not" in quotes(brief, denial)


def test_what_is_missing_is_said(two_years):
    missing = " ".join(each.text for each in two_years.brief("How does the frost affect inflation?").missing)
    assert "No source in scope states a direct link from frost to inflation." in missing


def test_a_brief_keeps_to_its_scope_and_says_it(two_years):
    brief = two_years.brief(DRIVERS, user=User("ann"), since="2022-01-01", as_of="2022-12-31")
    assert "cartel" not in str(brief.to_dict())
    assert (brief.scope["Since"], brief.scope["Documents"]) == ("2022-01-01", "3, 2022-06")


def test_no_evidence_gives_no_findings(kb):
    brief = kb.brief(DRIVERS)
    assert (brief.sections, brief.citations) == ([], [])


def test_an_unknown_end_is_not_reported_as_a_missing_link(two_years):
    unknown = two_years.brief("How do zeppelins affect inflation?")
    assert ([each.text for each in unknown.answer], unknown.missing) == (
        ['Nothing in scope is known as "zeppelins".'],
        [],
    )
    assert "No source in scope states an answer" in str(two_years.brief("How do rents affect coffee prices?"))


def test_the_three_formats_hold_the_same_document(two_years, tmp_path):
    paths = [tmp_path / f"brief.{suffix}" for suffix in ("md", "html", "docx")]
    brief, *_ = (two_years.brief(CHANGED, output=path) for path in paths)
    word = docx.Document(paths[2])
    texts = [
        *(path.read_text("utf-8") for path in paths[:2]),
        "\n".join(each.text for each in word.paragraphs),
    ]
    for text in texts:
        assert all(each.text in text for each in statements(brief))
        assert all(f"[{each.number}]" in text and each.quote in text for each in brief.citations)
    assert (texts[0].count("```mermaid"), texts[1].count("<svg"), len(word.inline_shapes)) == (1, 2, 2)
    assert set(re.findall('href="#(.*?)"', texts[1])) == set(re.findall(' id="(.*?)"', texts[1]))


def test_names_stay_text(kb, tmp_path):
    name = '<img src=x onerror=alert(1)> "] ``` \x1b'
    kb.ingest(pandas.DataFrame([{"source": name, "target": "inflation", "sign": "+"}]), name="links")
    for suffix in ("md", "html", "docx"):
        kb.brief(DRIVERS, output=tmp_path / f"brief.{suffix}")
    page, markdown = ((tmp_path / f"brief.{suffix}").read_text("utf-8") for suffix in ("html", "md"))
    assert "<img" not in page + markdown
    assert markdown.count("```") == 2
    assert any("<img src=x" in each.text for each in docx.Document(tmp_path / "brief.docx").paragraphs)


@pytest.mark.parametrize(
    ("output", "cause"), [("brief.pdf", "no format"), ("no/such.md", "cannot be written"), (3, "path")]
)
def test_a_bad_output_is_refused(two_years, output, cause):
    with pytest.raises(CorrelatorError, match=cause):
        two_years.brief(DRIVERS, output=output)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["what-if", "frost=-"], "a fall in coffee prices"),
        (["what-if", WHAT_IF, "--format", "csv"], "1,coffee prices,+,1"),
        (["compare", DRIVERS, "2021", "2023"], "Named in 2023 but not in 2021: rents."),
        (["brief", DRIVERS, "--format", "markdown"], "## Where sources disagree"),
    ],
)
def test_the_commands(two_years, shared_url, arguments, expected):
    ran = CliRunner().invoke(main, [*arguments, "--store", shared_url, "--collection", "two-years"])
    assert (ran.exit_code, expected in " ".join(ran.output.split())) == (0, True), ran.output


def test_the_routes(two_years):
    http = TestClient(create_app(two_years), base_url="http://localhost:8000")
    changes, scopes = {"frost": "+"}, {"old": {"as_of": "2021-12-31"}, "all": {}}
    assert http.post("/api/what-if", json={"changes": changes}).json() == two_years.what_if(changes).to_dict()
    compared = http.post("/api/compare", json={"query": DRIVERS, "scopes": scopes})
    assert compared.json() == two_years.compare(DRIVERS, scopes).to_dict()
    assert http.post("/api/brief?format=docx", json={"question": DRIVERS}).content.startswith(b"PK")
    assert http.post("/api/brief", json={"question": DRIVERS, "output": "x.md"}).status_code == 422


def test_a_brief_tells_a_chain_that_find_joins_by_a_near_match(kb):
    quotes = ["The invasion pushed up fossil fuel prices.", "High energy prices cause energy poverty."]
    kb.ingest(text=" ".join(quotes))
    brief = kb.brief("Did the invasion lead to energy poverty?")
    assert [each.quote for each in brief.citations] == quotes
    assert brief.paths and brief.answer[0].citations
