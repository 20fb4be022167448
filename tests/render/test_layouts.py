from dataclasses import replace

from correlator.api.results import displayable
from correlator.model.contents import FileNote, FileRead, Ingestion, RowNote
from correlator.model.values import Items
from correlator.model.verdicts import Verdict
from correlator.render.formats import write
from tests.render.samples import evidence, link


def test_a_large_ingestion_is_summed_up_but_no_failure_is_left_out():
    rows = [RowNote(row, "It has no target.") for row in range(2, 1002)]
    files = [
        FileRead(f"{index}.csv", "links table", 1, 2, 1, rows[: 1000 * (index == 49)]) for index in range(50)
    ]
    skipped = [FileNote(f"{index}.png", "It is a picture.") for index in range(30)]
    failed = [FileNote(f"{index}.pdf", "It is damaged.") for index in range(15)]
    done = Ingestion(50, 50, 1, 0, files, skipped, failed, False, None, [])
    text = write(done)
    assert text.startswith(
        "Stored 50 documents with 50 claims. 1 file unchanged. 30 files skipped. 15 files failed."
    )
    for part in (
        "40 more files",
        "49.csv, row 2: It has no target.",
        "995 more rows",
        "20 more files like these",
    ):
        assert part in text
    assert all(note.path in text for note in failed)
    assert "nothing was stored" in (dry := write(replace(done, dry_run=True)))
    assert dry.count("links table") == 50
    assert displayable(done).to_pandas().outcome.value_counts().to_dict() == {
        "read": 50,
        "skipped": 30,
        "failed": 15,
    }


def test_evidence_lists_every_claim_with_the_id_that_a_verdict_needs():
    claims = [evidence(f"Quote {index}.", claim_id=f"c-{index}", against=index == 4) for index in range(5)]
    links = Items([link("oil", "hiring", evidence=claims)])
    assert all(f"claim c-{index}" in write(links) for index in range(5))
    assert list(displayable(links).to_pandas().against) == [False] * 4 + [True]


def test_a_verdict_says_what_was_done_and_how_to_name_it():
    verdict = Verdict(
        7, "sign", "{oil}", "hiring", None, None, "-", "ann", "2024-03-01T10:00:00", None, None, None
    )
    assert write(verdict) == "Set the sign of {oil} -> hiring to -. This is verdict 7.\n"
    assert write(replace(verdict, undone_by="bob", undone_at="2024-03-02")).startswith("Verdict 7 is undone.")
