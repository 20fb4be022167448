"""Where a question can be read in several ways, the evidence chooses."""

from dataclasses import replace

from correlator.pattern import interpret


def test_a_question_that_may_run_either_way_runs_as_the_evidence_does(kb, monkeypatch):
    kb.ingest(text="Higher copper prices raised economic growth.")
    read = interpret.read_question

    def asked(backwards):
        monkeypatch.setattr(
            interpret,
            "read_question",
            lambda *args, **more: replace(read(*args, **more), backwards=backwards),
        )
        return kb.find_correlations("How does economic growth affect copper prices?")

    assert asked(-9).status == "none"
    found = asked(-0.5)
    assert found.paths[0].objects[0] == "copper prices" and "either way round" in found.warnings[0]
    assert kb.find_correlations(found.pattern).paths == found.paths


def test_what_is_placed_in_a_named_state_comes_before_the_rest_of_its_country(kb):
    kb.ingest(text="In Texas, the drought reduced retail sales.", name="a")
    kb.ingest(text="In Ohio, heavy snow reduced retail sales.", name="b")
    found = kb.find_correlations("What drives retail sales in Texas?")
    assert [path.objects[0] for path in found.paths] == ["drought"]
    assert kb.find_correlations(found.pattern).paths == found.paths


def test_an_answer_from_the_whole_country_says_that_it_is_not_only_of_the_state(kb):
    kb.ingest(text="In the United States, higher interest rates reduced home sales.")
    found = kb.find_correlations("What drives home sales in Texas?")
    assert found.paths[0].objects[0] == "interest rates"
    assert "Too little of the evidence is placed in Texas" in found.warnings[0]


def test_the_effects_of_a_dated_event_are_sought_soon_after_it(kb):
    kb.ingest(text="The drought raised feed costs.", name="a", date="2013-02-01")
    kb.ingest(text="The drought reduced river traffic.", name="b", date="2022-10-01")
    found = kb.find_correlations("What were the effects of the 2012 drought?")
    assert [path.objects[-1] for path in found.paths] == ["feed costs"]
    assert kb.find_correlations(found.pattern).paths == found.paths


def test_a_later_account_of_a_dated_event_answers_if_there_is_no_other(kb):
    kb.ingest(text="The drought reduced river traffic.", date="2016-10-01")
    found = kb.find_correlations("What were the effects of the 2012 drought?")
    assert [path.objects[-1] for path in found.paths] == ["river traffic"]


def test_a_cause_need_not_lie_in_the_place_of_its_effect(kb):
    kb.ingest(text="The burning of fossil fuels raised sea temperatures.", name="a")
    kb.ingest(text="In Fiji, higher sea temperatures increased coral bleaching.", name="b")
    kb.ingest(text="In Kenya, higher sea temperatures reduced fish catches.", name="c")
    found = kb.find_correlations("Does burning fossil fuels increase coral bleaching in Fiji?")
    assert found.paths[0].objects[1:] == ["sea temperatures", "coral bleaching"]
    assert "only the effect had to be there" in found.warnings[0]
    assert kb.find_correlations(found.pattern).paths == found.paths
    assert not kb.find_correlations("Does burning fossil fuels increase coral bleaching in Kenya?").paths


def test_an_effect_elsewhere_is_not_graded_because_its_passage_mentions_the_place(kb):
    kb.ingest(text="Settlers had come from Ireland. In Iceland, a volcanic eruption caused famine.", name="a")
    kb.ingest(text="In Ireland, low taxes raised investment.", name="b")
    there, elsewhere = (
        kb.find_correlations(f"Did a volcanic eruption cause famine in {place}?")
        for place in ("Iceland", "Ireland")
    )
    assert there.paths[0].grade == "stated"
    assert all(path.grade == "tentative" for path in elsewhere.paths)
