import asyncio
import json
import subprocess
import sys

import pytest

from correlator import CorrelatorError, User

DROUGHT = "The drought raised food prices."


def cited(kb):
    found = kb.find_correlations("How does drought affect food prices?")
    return sorted(each.document for path in found.paths for each in path.links[0].evidence)


def test_links_follow_removal_and_rewriting(kb, write):
    kb.ingest(write("one.txt", DROUGHT), write("two.txt", "Drought pushed up food prices."))
    assert cited(kb) == ["one.txt", "two.txt"]
    kb.remove("one.txt")
    assert cited(kb) == ["two.txt"]
    kb.ingest(write("two.txt", "It rained."))
    assert (cited(kb), kb.status().objects) == ([], 0)
    kb.ingest(write("three.txt", DROUGHT))
    assert cited(kb) == ["three.txt"]


def test_a_file_ingested_again_by_any_road_or_a_sentence_pasted_counts_once(kb, write):
    path = write("reports/a.txt", DROUGHT)
    kb.ingest(path.parent)
    once = kb.find_correlations("What drives food prices?").to_dict()
    assert [kb.ingest(again).unchanged for again in (path.parent, path)] == [1, 1]
    kb.ingest(write("reports/pasted.txt", f"{DROUGHT} " * 50).parent)
    assert kb.find_correlations("What drives food prices?").to_dict() == once
    assert [each.relative_path for each in kb.claims()] == ["reports/a.txt", "reports/pasted.txt"]


def test_an_empty_list_of_claims_or_documents_keeps_its_columns(kb):
    assert {"source", "target", "quote"} <= set(kb.claims().to_pandas().columns)
    assert "relative_path" in kb.documents().to_pandas().columns
    assert "keep" in kb.proposed_merges().to_pandas().columns


def test_one_bad_file_stops_no_other(kb, write, tmp_path):
    write("in/a.csv", "source,target\na,b")
    write("in/b.pdf", "not a PDF")
    write("in/c.csv", "source,target\nb,c")
    write("in/d.xyz", "")
    done = kb.ingest(tmp_path / "in", tmp_path / "absent.txt")
    assert (done.documents, [each.path for each in done.skipped]) == (2, ["in/d.xyz"])
    assert [each.path for each in done.failed] == [str(tmp_path / "absent.txt"), "in/b.pdf"]


def test_a_mistyped_path_is_an_error_and_never_a_text(kb):
    with pytest.raises(CorrelatorError, match="no file or folder 'my reports/march"):
        kb.ingest("my reports/march.txt")


def test_another_file_at_the_same_relative_path_is_refused_unless_replaced(kb, write):
    kb.ingest(write("a/links.csv", "source,target\na,b"))
    assert kb.ingest(write("copy/links.csv", "source,target\na,b")).unchanged == 1
    other = write("b/links.csv", "source,target\nx,y")
    assert "--replace" in kb.ingest(other).failed[0].reason
    assert kb.claims()[0].source == "a"
    kb.ingest(other, replace=True)
    assert [claim.source for claim in kb.claims()] == ["x"]


def test_ingesting_again_keeps_access_until_it_is_lifted(kb, write):
    guest = User("guest")
    kb.ingest(write("links.csv", "source,target\na,b"), access="board", category="secret")
    path = write("links.csv", "source,target\na,c")
    kb.ingest(path)
    assert (kb.status(user=guest).documents, kb.documents()[0].category) == (0, "secret")
    kb.ingest(path, access=[])
    assert kb.status(user=guest).documents == 1


def test_only_changed_records_are_read_and_gone_ones_are_dropped(kb, write):
    def records(**texts):
        path = write(
            "r.jsonl", "\n".join(json.dumps({"id": id_, "text": text}) for id_, text in texts.items())
        )
        return kb.ingest(path, extractor="none")

    records(a="One.", b="Two.", c="Three.")
    done = records(a="One.", b="Second.")
    assert (done.documents, done.removed) == (1, 1)
    kb.remove("a")
    assert records(a="One.", b="Second.").documents == 1
    assert [each.name for each in kb.remove("r.jsonl")] == ["a", "b"]


def test_deleted_files_go_only_on_request_and_a_dry_run_stores_nothing(kb, write):
    gone = write("in/a.csv", "source,target\na,b")
    kb.ingest(gone.parent, write("inside/b.csv", "source,target\nb,c").parent)
    gone.unlink()
    write("in/c.csv", "From,To\nc,d")
    trial = kb.ingest(gone.parent, prune=True, dry_run=True)
    assert (trial.removed, trial.claims, "source=From" in trial.files[0].read_as) == (1, 1, True)
    assert [each.name for each in kb.documents()] == ["a.csv", "b.csv"]
    assert kb.ingest(gone.parent).removed == 0
    assert kb.ingest(gone.parent, prune=True).removed == 1
    assert [each.name for each in kb.documents()] == ["c.csv", "b.csv"]


def test_a_name_that_repeats_needs_its_path(kb, write, tmp_path):
    for folder in "xy":
        write(f"in/{folder}/links.csv", f"source,target\n{folder},b")
    kb.ingest(tmp_path / "in")
    with pytest.raises(CorrelatorError, match=r"in/x/links\.csv, in/y/links\.csv"):
        kb.remove("links.csv")
    assert [claim.source for claim in kb.claims("in/y/links.csv")] == ["y"]


def test_nul_and_lone_surrogates_are_cleaned_everywhere(kb):
    kb.ingest(
        text="The dro\x00ught raised food\ud800 prices.",
        name="n\x00ote",
        metadata={"k\x00": ["v\udc00"]},
        category="c\x00",
    )
    [document] = kb.documents()
    assert (document.name, document.metadata, document.category) == ("note", {"k": ["v"]}, "c")
    assert kb.find_correlations("How does dro\x00ught affect food prices\ud800?").status == "direct"


@pytest.mark.parametrize(
    "option",
    [
        {"date": "soon"},
        {"reliability": 2},
        {"metadata": {"a": float("nan")}},
        {"access": [1]},
        {"extractor": "x"},
    ],
)
def test_a_wrong_option_is_named_and_nothing_is_stored(kb, option):
    with pytest.raises(CorrelatorError, match=f"(?i){next(iter(option))}"):
        kb.ingest(text=DROUGHT, **option)
    assert kb.status().documents == 0


def test_calls_work_inside_a_running_event_loop(kb):
    async def main():
        kb.ingest(DROUGHT)
        return kb.find_correlations("What drives food prices?").status

    assert asyncio.run(main()) == "direct"


def test_a_script_with_no_main_guard_ingests_a_million_characters_on_all_cores(kb, write):
    path = write("in/long.txt", "Nothing of note took place that day. " * 30_000 + DROUGHT)
    script = f"from correlator import Correlator\nprint(Correlator({kb.url!r}, {kb._collection!r}).ingest({str(path)!r}).claims)"
    done = subprocess.run([sys.executable, write("script.py", script)], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "1\n"), done.stderr
    assert kb.claims()[0].quote == DROUGHT


def test_a_file_with_much_text_and_no_claims_is_pointed_out(kb, write):
    minutes = "The board met on Monday in the town hall. " * 40
    write("in/short.txt", "The board met.")
    write("in/telling.txt", minutes + DROUGHT)
    folder = write("in/silent.txt", minutes).parent
    assert not kb.ingest(folder, dry_run=True).warnings and not kb.ingest(folder, extractor="none").warnings
    [warning] = kb.ingest(folder).warnings
    assert warning.startswith("in/silent.txt: It has 360 words and gave no claims.")
