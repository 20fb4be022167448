"""Wordings of one thing become one object, with their polarity, in every scope."""

import pytest

SHORT = "Labor shortages raised wages."
AMPLE = "Immigration increased labor availability."


def ingest(kb, folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text)
    kb.ingest(folder, extractor="rules")


def signs(kb, source, target, **scope):
    return [
        (link.source, link.sign, sorted(quote.sign for quote in link.evidence))
        for link in kb.evidence(source, target, **scope)
    ]


@pytest.fixture
def labor(kb, tmp_path):
    ingest(kb, tmp_path, short=SHORT, ample=AMPLE)
    return kb


def test_a_chain_crosses_two_wordings_with_the_right_sign(labor):
    [path] = labor.find_correlations(
        'SEARCH objects[name="immigration"] -> RELATION[] -> objects[name="wages"]'
    ).paths
    assert (path.objects, path.sign) == (["immigration", "labor availability", "wages"], "-")


def test_a_claim_keeps_its_own_words_and_sign(labor):
    assert ("labor shortages", "+") in [(claim.source, claim.sign) for claim in labor.claims()]


def test_a_question_by_the_reversed_wording_has_the_effect_of_that_wording(labor):
    [path] = labor.find_correlations(
        'SEARCH objects[name="labor shortages"] -> RELATION[] -> objects[name="wages"]'
    ).paths
    assert (path.objects[0], path.sign, path.effect) == ("labor availability", "-", "+")


def test_the_commonest_wording_names_the_object_and_its_old_id_still_resolves(labor, tmp_path):
    [before] = labor.evidence("labor availability", "wages")
    ingest(labor, tmp_path, more="Labor shortages pushed up wages again.")
    assert signs(labor, before.source_id, "wages") == [("labor shortages", "+", ["+", "+"])]
    assert signs(labor, "immigration", "labor shortages") == [("immigration", "-", ["-"])]


def test_a_corrected_sign_holds_for_the_wording_it_was_given_for(labor, tmp_path):
    labor.set_sign("labor shortages", "wages", "-")
    assert signs(labor, "labor shortages", "wages") == [("labor availability", "+", ["-"])]
    ingest(labor, tmp_path, more="Labor shortages slowed construction.")
    assert signs(labor, "labor shortages", "wages") == [("labor shortages", "-", ["+"])]


def test_separate_undoes_it_and_each_side_stays_whole(labor, tmp_path):
    ingest(labor, tmp_path, polish="Niedobór siły roboczej powoduje wzrost cen usług w całym kraju.")
    verdict = labor.separate("labor shortages", "labor availability")
    assert signs(labor, "niedobór siły roboczej", "wages") == [("labor shortages", "+", ["+"])]
    assert signs(labor, "labor availability", "wages") == []
    labor.undo(verdict.id)
    assert signs(labor, "labor shortages", "wages") == [("labor availability", "-", ["-"])]


def test_a_scope_knows_only_its_own_wordings(kb):
    kb.ingest(text=[SHORT, "Labor availability lowered wages."], category="open", extractor="rules")
    kb.ingest(text=["Labor shortages slowed construction."], category="other", extractor="rules")
    assert signs(kb, "labor shortages", "wages") == [("labor shortages", "+", ["+", "+"])]
    shown = signs(kb, "labor shortages", "wages", filters={"categories": ["open"]})
    assert shown == [("labor availability", "-", ["-", "-"])]


def test_what_a_table_lists_as_two_objects_stays_two(kb, tmp_path):
    (tmp_path / "own.csv").write_text("source,target,sign\nfeed costs,meat,-\nfeed prices,milk,-\n")
    ingest(kb, tmp_path, text="Feed costs hurt ranchers' profits. Drought raised feed prices.")
    assert signs(kb, "feed costs", "milk") == []
    assert signs(kb, "feed prices", "milk") == [("feed prices", "-", ["-"])]
