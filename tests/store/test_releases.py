"""What users of each release stored still opens, whole. The first release has tests of its own."""

import gzip

import psycopg
import pytest

from correlator import Correlator, User
from tests.store.releases import ANALYST, FOLDER, QUESTION
from tests.store.test_migrations import _SCHEMA, rows

REVISIONS = ["0012", "0014", "0015"]


@pytest.fixture(params=[(kind, each) for each in REVISIONS for kind in ("store", "backup")], ids="-".join)
def released(request, store_url):
    kind, revision = request.param
    if kind == "store":
        with psycopg.connect(store_url) as connection:
            connection.execute("CREATE EXTENSION vector")
            connection.execute(gzip.decompress((FOLDER / f"store-{revision}.sql.gz").read_bytes()))
    with Correlator(store_url, create=kind == "backup") as kb:
        if kind == "backup":
            kb.restore(FOLDER / f"backup-{revision}.zip")
        yield kb


def test_it_answers_as_it_did(released):
    assert released.find_correlations(QUESTION).status == "direct"
    [path] = released.find_correlations(QUESTION, user=ANALYST, place="Kenya").paths
    assert (path.objects, path.links[0].verified) == (["drought", "food prices", "unrest"], True)
    assert released.find_correlations("How does immigration affect wages?").paths[0].sign == "-"
    assert released.find_correlations("Jak plony wpływają na inflację?").paths[0].sign == "-"
    assert released.search_with_options("drought", {"templates": ["news"]}).hits[0].document == "kenya"


def test_it_keeps_its_verdicts_and_records(released):
    assert [each.sign for each in released.evidence("tariffs", "imports")] == ["-"]
    assert len(released.evidence("reservoirs", "water power")) == 1
    [dismissal] = [each for each in released.verdicts() if each.kind == "dismiss"]
    assert list(released.find_gaps(around="rain")) == []
    released.undo(dismissal.id)
    assert [gap.target for gap in released.find_gaps(around="rain")] == ["hydropower"]

    [run], [(trace_id,)] = released.runs(), rows(released.url, "SELECT trace_id FROM correlator.packs")
    assert released.report(run.id, user=ANALYST).watches[0].paths[0].objects[1] == "food prices"
    assert released.pack(trace_id, user=ANALYST).paths
    assert released.collection("other").status().links == 1


def test_it_has_todays_schema_takes_new_documents_and_keeps_closed_what_was(released, kb):
    assert rows(released.url, _SCHEMA) == rows(kb.url, _SCHEMA)
    released.ingest(text="Unrest reduced tourism.")
    assert released.find_correlations("How do food prices affect tourism?").status == "indirect"
    released.ingest(text="The plan is withdrawn.", name="back", extractor="none")
    seen = {each.name for each in released.documents(user=User("guest"))}
    assert {each.name for each in released.documents()} - seen == {"closed", "back"}
