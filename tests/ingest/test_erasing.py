"""What was withdrawn is marked, and what was erased is nowhere."""

import json

import pandas
import psycopg
import pytest

from correlator import Correlator, CorrelatorError, User
from correlator.render import formats
from correlator.store.tables import DERIVED, UNTRACED
from tests.faults.stores import holders
from tests.reports.watching import links, watch, watchlist

GUEST = User("guest")
SECRET = "The zorblatium raised fuel prices."


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def public_run(kb, *parts):
    return kb.run_report(watchlist("groups = []", *parts, watch("a", "b")))


def test_a_run_stays_closed_when_its_restricted_source_is_removed_or_renamed(kb, tmp_path):
    links(kb, "a,b,+")
    run = public_run(kb)
    kb.remove("links.csv")
    kb.ingest((tmp_path / "links.csv").rename(tmp_path / "other.csv"), access="board")
    assert list(kb.runs(user=GUEST)) == []
    kb.remove("other.csv")
    assert list(kb.runs(user=GUEST)) == []
    assert kb.report(run.id, user=User("bo", ["board"])).id == run.id


def test_a_run_closes_with_a_source_that_gave_only_a_bridges_name(kb):
    links(kb, *(f"{pair},+" for at in "123" for pair in (f"a,m{at}", f"m{at},b")))
    weak = {"name": "weak.csv", "reliability": 0.1}
    links(kb, "a,zorblat,+", "zorblat,b,+", **weak)
    assert "zorblat" in [each.name for each in public_run(kb).watches[0].bridges]
    kb.ingest("weak.csv", access="board")
    assert list(kb.runs(user=GUEST)) == []


def test_a_withdrawn_quote_is_marked_and_left_to_the_owner(kb):
    header = "source,target,quote"
    links(kb, f"a,b,{SECRET}", header=header)
    run = public_run(kb)
    links(kb, f"a,b,{SECRET}", "x,y,More.", header=header)
    assert kb.report(run.id, user=GUEST) == run
    kb.remove("links.csv")
    owners, guests = kb.report(run.id), kb.report(run.id, user=GUEST)
    assert [each.watches[0].paths[0].links[0].evidence[0].quote for each in (owners, guests)] == [
        SECRET,
        "[withdrawn]",
    ]
    assert "links.csv has since been removed" in owners.warnings[-1] == guests.warnings[-1]


def test_an_old_pack_does_not_open_to_a_redacted_file_of_the_same_name(kb, write):
    kb.ingest(
        write("memo.md", "A homeostat is the organ that zorblat keeps in equilibrium."), extractor="none"
    )
    pack = kb.ask("What is a homeostat?", user=GUEST)
    assert "zorblat" in kb.pack(pack.trace_id, user=GUEST).answer
    kb.remove("memo.md")
    kb.ingest(write("memo.md", "A homeostat is an organ."), extractor="none")
    with pytest.raises(CorrelatorError, match="no pack"):
        kb.pack(pack.trace_id, user=GUEST)
    assert "memo.md has since been changed" in kb.pack(pack.trace_id).warnings[-1]


@pytest.mark.parametrize("given", ["access = 'board'", ""])
def test_a_public_run_tells_nothing_of_the_closed_files_that_it_ingests(kb, write, given):
    links(kb, "a,b,+")
    kb.ingest(write("closed/first.csv", "source,target\nx,y").parent, access="board")
    write("closed/zorblat-1.csv", "source,target\nq,r\n,s")
    write("closed/zorblat-2.csv", "zorblat\n")
    write("open/zorblat-3.md", "---\naccess: [1, [zorblat]]\n---\nText.")
    write("open/broken.pdf", "Not a PDF.")
    run = public_run(kb, f"ingest = [{{path = 'closed'{given and ', '}{given}}}, {{path = 'open'}}]")
    said = json.dumps(run.to_dict())
    assert (run.status, "zorblat" in said, "broken.pdf" in said) == ("failed", False, True)
    assert "Its folders held no new document" in run.summary


@pytest.mark.parametrize("removed_before", [False, True])
def test_erased_words_are_in_no_table_and_no_cache(store_url, write, tmp_path, monkeypatch, removed_before):
    """A new table or cache that holds documents' words fails this until erasing reaches it."""
    monkeypatch.setattr("correlator.store.database.cache_folder", lambda: tmp_path / "cache")
    with Correlator(store_url) as kb:
        kb.ingest(
            write("quuxmemo.md", f"{SECRET} The quibbitium raised fuel prices."),
            access="board",
            extractor="rules",
        )
        kb.ingest(text="Sanctions raised fuel prices. Fuel prices raised inflation.", name="kept")
        kb.verify("zorblatium", "fuel prices", note=f"It says: {SECRET}")
        question = "What drives fuel prices?"
        runs = [kb.run_report(watchlist(f"[[watch]]\nname = 'w'\nquery = '{question}'"))]
        packs = [kb.ask(question), kb.ask("What raised fuel prices?", strategy="vector_first")]
        kb.ingest(write("quuxmemo.md", f"{SECRET} The zorblatium raised inflation."), extractor="rules")
        runs.append(kb.run_report(watchlist(watch("sanctions", "inflation"), "[gaps]\ntop = 5")))
        kb.find_correlations(question, engine="memory", user=User("bo", ["board"]), since="2000-01-01")
        assert {"packs", "report_runs", "verdicts", "claims"} <= holders(kb, "zorblat")
        if removed_before:
            kb.remove("quuxmemo.md")
        kb.remove("quuxmemo.md", erase=True)

        assert [holders(kb, word) for word in ("zorblat", "quibbit", "quuxmemo")] == [set()] * 3
        assert "Sanctions raised fuel prices." in json.dumps(kb.report(runs[0].id).to_dict())
        for result in [*(kb.report(run.id) for run in runs), *(kb.pack(pack.trace_id) for pack in packs)]:
            assert all(formats.write(result, each) for each in ("text", "html", "markdown", "csv"))
        assert any("erased" in each for each in kb.pack(packs[0].trace_id).warnings)
        kb.ingest(write("quuxmemo.md", "Rewritten."), extractor="none")
        assert [each.name for each in kb.documents(user=GUEST)] == ["kept"]
        with pytest.raises(CorrelatorError, match="No document"):
            kb.remove("absent.md", erase=True)


def test_erasing_leaves_alone_what_other_documents_gave(kb):
    links(kb, "a,b,+")
    kb.ingest(text="Nothing is expected this year.", name="other", extractor="none")
    kb.ingest(pandas.DataFrame({"source": ["expected"], "target": ["zorblat"]}), name="watch")
    run = public_run(kb)
    assert run.summary == "The watch is as expected."
    kb.remove("watch", erase=True)
    assert kb.report(run.id) == run


def test_every_derived_table_goes_with_its_documents_or_is_emptied(kb):
    """Vectors cannot be searched for a word, so this looks at how their tables are tied."""
    with psycopg.connect(kb.url) as connection:
        tied = connection.execute(
            "SELECT relname FROM pg_constraint JOIN pg_class AS c ON c.oid = conrelid WHERE confdeltype = 'c'"
        )
        derived_again, wordless = {"objects", "links", "merged_keys"}, {"embedders"}
        assert set(DERIVED) - {name for (name,) in tied} - derived_again - wordless == set(UNTRACED)


def test_erasing_deletes_the_llms_replies_on_every_version(kb, write, scripted_llm, tmp_path, monkeypatch):
    monkeypatch.setattr("correlator.extract.llm_cache.cache_folder", lambda: tmp_path)
    for name, cause in (("memo.md", "Zorblat"), ("memo.md", "Quibbit"), ("kept.md", "Drought")):
        text = f"{cause} raised food prices."
        claim = {"quote": text, "source": cause, "target": "food prices", "sign": "+"}
        scripted_llm.script({"claims": [claim | {"stance": "asserted", "family": "control"}]})
        assert kb.ingest(write(name, text), extractor="llm").claims == 1
    kb.remove("memo.md", erase=True)
    [left] = (tmp_path / "llm-replies").glob("*/*")
    assert "Drought" in left.read_text()
