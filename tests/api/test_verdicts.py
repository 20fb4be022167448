import pandas
import pytest

from correlator import CorrelatorError, User


def links(kb, *pairs, **labels):
    rows = [
        dict(zip(("source", "target", "sign", "relation"), pair.split(","), strict=False)) for pair in pairs
    ]
    kb.ingest(pandas.DataFrame(rows), **labels)


def paths(kb, source, **scope):
    found = kb.find_correlations(f'SEARCH objects[name="{source}"] -> RELATION[] -> objects[]', **scope)
    return sorted(f"{' > '.join(path.objects)} {path.sign}" for path in found.paths)


def test_a_verdict_records_who_and_when_and_can_be_undone(kb):
    links(kb, "a,b,+", "a,c,+")
    verdict = kb.reject("a", "b", user=User("reviewer"), note="a misprint")
    assert paths(kb, "a") == ["a > c +"]
    kb.undo(verdict.id)
    [listed] = kb.verdicts()
    assert (listed.by, listed.note, listed.at <= listed.undone_at) == ("reviewer", "a misprint", True)
    assert paths(kb, "a") == ["a > b +", "a > c +"]
    with pytest.raises(CorrelatorError, match="undone already"):
        kb.undo(verdict.id)


def test_a_verdict_on_a_claim_survives_removal_edits_and_reextraction(kb):
    sentence = "The drought raised food prices."
    kb.ingest(text=sentence, name="note")
    kb.verify(claim=kb.claims()[0].id)
    kb.remove("note")
    kb.ingest(text=f"It was a dry year. {sentence}", name="note")
    assert kb.reextract().claims == 1
    assert kb.evidence("drought", "food prices")[0].verified


def test_reextraction_reads_stored_text_that_was_not_read_before(kb):
    kb.ingest(text="The drought raised food prices.", extractor="none", date="2020")
    assert len(kb.claims()) == 0
    kb.reextract()
    [claim] = kb.claims()
    assert (claim.source, claim.date.year, kb.passage(claim.chunk_id).text) == ("drought", 2020, claim.quote)


def test_a_verdict_narrows_to_a_relation_type_or_a_claim(kb):
    links(kb, "a,b,+,supply", "a,b,-,blocks", name="one")
    links(kb, "a,b,+,blocks", name="two")
    kb.reject("a", "b", relation_type="Supply")
    assert paths(kb, "a") == ["a > b ?"]
    kb.reject("a", "b", claim=kb.claims("two")[0].id)
    kb.verify("a", "b", relation_type="blocks")
    assert paths(kb, "a") == ["a > b -"]
    kb.set_sign("a", "b", "+")
    assert paths(kb, "a") == ["a > b +"]


def test_merging_joins_chains_and_separating_parts_them(kb):
    links(kb, "a,USA,+", "America,b,+")
    kb.merge("America", "USA")
    assert paths(kb, "a") == ["a > America +", "a > America > b +"]
    assert paths(kb, "usa") == ["America > b +"]
    kb.separate("USA", "America")
    assert paths(kb, "a") == ["a > USA +"]


def test_an_alias_from_a_table_joins_in_either_order_and_only_in_its_scope(kb):
    links(kb, "a,US,+")
    kb.ingest(
        pandas.DataFrame({"name": ["United States"], "aliases": ["US|USA"]}), access=["board"], name="states"
    )
    links(kb, "USA,b,+")
    assert paths(kb, "a") == ["a > United States +", "a > United States > b +"]
    assert paths(kb, "a", user=User("guest")) == ["a > US +"]
    assert kb.status().links == 2
    kb.remove("states")
    assert paths(kb, "a") == ["a > US +"]


def test_an_alias_of_two_objects_joins_neither_and_is_an_error_in_a_verdict(kb):
    kb.ingest(pandas.DataFrame({"name": ["DR Congo", "Congo Republic"], "aliases": "Congo"}))
    links(kb, "DR Congo,b,+", "Congo Republic,c,+")
    assert paths(kb, "Congo") == ["Congo Republic > c +", "DR Congo > b +"]
    with pytest.raises(CorrelatorError, match="fits 2 objects"):
        kb.verify("Congo", "b")
    assert kb.verify(kb.evidence("DR Congo", "b")[0].source_id, "b").source == "DR Congo"


def test_an_added_alias_takes_in_later_documents_and_power_can_be_set(kb):
    links(kb, "Gazprom,a,+", "Gazprom,b,+")
    kb.add_alias("Gazprom", "GZP")
    links(kb, "gzp,c,+")
    kb.set_power("c", 100)
    found = kb.find_correlations('SEARCH objects[name="GZP"] -> RELATION[] -> objects[]')
    assert [path.objects for path in found.paths] == [["Gazprom", "c"], ["Gazprom", "a"], ["Gazprom", "b"]]


def test_a_proposed_merge_is_not_made_and_separating_dismisses_it(kb):
    links(kb, "Acme Inc.,a,+", "Acme,b,+")
    [proposal] = kb.proposed_merges()
    assert paths(kb, "Acme") == ["Acme > b +"]
    kb.separate(proposal.keep_id, proposal.other_id)
    assert len(kb.proposed_merges()) == 0


def test_a_verdict_never_reveals_an_object_or_a_link(kb):
    guest = User("guest")
    links(kb, "a,b,+", "b,c,+")
    links(kb, "Project X,c,+", "a,c,+", access=["board"])
    kb.merge("Project X", "b")
    hidden = kb.verify("a", "c")
    assert paths(kb, "a", user=guest) == ["a > b +", "a > b > c +"]
    assert len(kb.verdicts(user=guest)) == 0
    for attempt, message in [
        (lambda: kb.verify("Project X", "c", user=guest), "No object"),
        (lambda: kb.reject("a", "c", user=guest), "No claim"),
        (lambda: kb.undo(hidden.id, user=guest), "no verdict"),
    ]:
        with pytest.raises(CorrelatorError, match=message):
            attempt()
