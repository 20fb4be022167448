"""A moved file is neither a second witness nor a stranger."""

import shutil

import pytest

from correlator import Correlator


def table(*pairs):
    return "\n".join(["source,target", *pairs])


def stored(kb):
    return [(claim.relative_path, claim.source) for claim in kb.claims()]


def test_a_renamed_folder_or_file_keeps_its_witnesses_and_verdicts(kb, write, tmp_path):
    write("docs/gone.csv", table("g,h"))
    write("docs/edited.csv", table("e,f"))
    kb.ingest(write("docs/a.csv", table("a,b")).parent)
    kb.verify(claim=kb.claims("a.csv")[0].id)
    papers = (tmp_path / "docs").rename(tmp_path / "papers")
    (papers / "gone.csv").unlink()
    write("papers/edited.csv", table("x,f"))
    trial, done = kb.ingest(papers, prune=True, dry_run=True), kb.ingest(papers, prune=True)
    assert (trial.removed, trial.unchanged) == (done.removed, done.unchanged) == (1, 1)
    assert stored(kb) == [("papers/a.csv", "a"), ("papers/edited.csv", "x")]

    (papers / "a.csv").rename(papers / "b.csv")
    kb.ingest(papers)
    kb.ingest(write("papers/a.csv", table("n,m")).parent)
    [link] = kb.evidence("a", "b")
    assert (link.witnesses, link.verified, link.evidence[0].document) == (1, True, "b.csv")
    assert len(kb.documents()) == 3


def test_a_new_file_at_the_old_path_of_a_renamed_one_is_another_document(kb, write, tmp_path):
    kb.ingest(write("docs/a.csv", table("a,b")).parent)
    papers = (tmp_path / "docs").rename(tmp_path / "papers")
    kb.ingest(papers)
    kb.ingest(write("docs/a.csv", table("x,y")).parent)
    assert stored(kb) == [("docs/a.csv", "x"), ("papers/a.csv", "a")]


@pytest.mark.parametrize("untouched", [[], ["same.csv"]])
def test_after_a_project_is_moved_edits_and_deletions_are_followed(kb, write, tmp_path, untouched):
    for name in ("edited.csv", "gone.csv", *untouched):
        write(f"old/docs/{name}", table(f"{name},b"))
    kb.ingest(tmp_path / "old/docs")
    (tmp_path / "old").rename(tmp_path / "new")
    (tmp_path / "new/docs/gone.csv").unlink()
    docs = write("new/docs/edited.csv", table("x,b")).parent
    assert kb.ingest(docs).failed == []
    assert kb.ingest(docs, prune=True).removed == 1
    assert [source for _, source in stored(kb)] == ["x", *untouched]


def test_a_file_beside_a_store_that_was_copied_with_it_is_the_same_file(write, tmp_path):
    with Correlator(tmp_path / "old/store") as kb:
        kb.ingest(write("old/links.csv", table("a,b")))
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    with Correlator(tmp_path / "new/store") as kb:
        kb.ingest(write("new/links.csv", table("x,b")))
        assert stored(kb) == [("links.csv", "x")]


def test_a_different_file_does_not_replace_one_that_is_gone(kb, write, tmp_path):
    kb.ingest(write("jan/report.csv", table("a,b")))
    shutil.rmtree(tmp_path / "jan")
    assert "--replace" in kb.ingest(write("feb/report.csv", table("x,y"))).failed[0].reason


def test_one_file_moved_into_a_known_folder_takes_no_other_with_it(kb, write, tmp_path):
    write("jan/report.csv", table("j,b"))
    kb.ingest(write("jan/a.csv", table("a,b")).parent, write("feb/b.csv", table("f,b")).parent)
    (tmp_path / "jan/a.csv").rename(tmp_path / "feb/a.csv")
    shutil.rmtree(tmp_path / "jan")
    assert kb.ingest(write("feb/report.csv", table("r,b")).parent, prune=True).removed == 0
    assert [source for _, source in stored(kb)] == ["a", "f", "r", "j"]


def test_a_table_that_has_lost_its_rows_is_pointed_out(kb, write):
    kb.ingest(write("links.csv", table("a,b")))
    assert any("1 earlier claim" in each for each in kb.ingest(write("links.csv", table())).warnings)


def test_a_new_file_at_a_removed_ones_path_spares_that_content_under_its_new_name(kb, write):
    kb.ingest(write("in/a.csv", "source,target\nrain,prices").parent)
    old = write("in/a.csv", "source,target\ndrought,prices")
    kb.ingest(old.parent)
    kb.remove("in/a.csv")
    old.rename(old.with_name("b.csv"))
    kb.ingest(old.parent)
    kb.ingest(write("in/a.csv", "source,target\ntariffs,imports").parent)
    assert {(each.relative_path, each.source) for each in kb.claims()} == {
        ("in/a.csv", "tariffs"),
        ("in/b.csv", "drought"),
    }
