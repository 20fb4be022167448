import psycopg
import pytest

# The rules and the learned reader name this cause differently.
TEXT = "Sanctions on Iran raised oil prices. Floods reduced tourism."


def judged_source(kb):
    return next(claim for claim in kb.claims() if claim.target == "oil prices")


@pytest.fixture
def by_rules(kb):
    kb.ingest(text=TEXT, name="note", extractor="rules")
    return kb


def test_an_unjudged_claim_is_read_anew(by_rules):
    before = judged_source(by_rules).source
    by_rules.reextract()
    assert (before, judged_source(by_rules).source) == ("sanctions", "sanctions on Iran")


@pytest.mark.parametrize(
    "again", [lambda kb: kb.reextract(), lambda kb: kb.ingest(text=f"It was May. {TEXT}", name="note")]
)
def test_a_verdict_stays_on_its_link_under_another_reader(by_rules, again):
    claim = judged_source(by_rules)
    by_rules.verify(claim=claim.id)
    by_rules.set_sign("sanctions", "oil prices", "-")
    again(by_rules)
    kept = judged_source(by_rules)
    assert (kept.id, by_rules.evidence("sanctions", "oil prices")[0].verified) == (claim.id, True)
    assert kept.quote in by_rules.passage(kept.chunk_id).text
    [path] = by_rules.find_correlations('SEARCH objects[] -> RELATION[] -> objects[name="oil prices"]').paths
    assert path.sign == "-"
    assert [document.claims for document in by_rules.documents()] == [2]


def test_a_rejected_link_does_not_come_back_under_another_name(by_rules):
    verdict = by_rules.reject("sanctions", "oil prices")
    by_rules.reextract()
    assert by_rules.status().links == 1
    by_rules.undo(verdict.id)
    assert by_rules.status().links == 2


def test_a_judged_claim_goes_with_its_sentence(by_rules):
    by_rules.verify("sanctions", "oil prices")
    by_rules.ingest(text="Floods reduced tourism.", name="note")
    assert [claim.target for claim in by_rules.claims()] == ["tourism"]


@pytest.mark.parametrize("reader", ["rules 1.0", "learned 00000000"])
def test_status_tells_of_an_older_reader_until_the_texts_are_read_again(by_rules, reader):
    assert by_rules.status().warnings == []
    with psycopg.connect(by_rules.url) as connection:
        connection.execute("UPDATE correlator.documents SET reader = %s", [reader])
    assert by_rules.status().warnings[0].startswith("1 text was read by an older reader")
    by_rules.reextract()
    assert by_rules.status().warnings == []
