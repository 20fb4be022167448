import psycopg
import pytest

from correlator import CorrelatorError, User

# The rules and the learned reader name this cause differently.
TEXT = "Sanctions on Iran raised oil prices. Floods reduced tourism."
DROPPING = "The reforms caused an outpouring of anger. Floods reduced tourism."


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


def causes(kb, condition, **scope):
    found = kb.find_correlations(f"SEARCH objects[{condition}] -> RELATION[] -> objects[]", **scope)
    return sorted(path.objects[0] for path in found.paths)


@pytest.mark.parametrize(
    "again", [lambda kb: kb.reextract(), lambda kb: kb.ingest(text=f"It was May. {TEXT}", name="note")]
)
def test_an_earlier_id_and_name_lead_to_the_new_reading(by_rules, again):
    [earlier] = [each.id for each in by_rules.objects() if each.name == "sanctions"]
    again(by_rules)
    by_rules.reextract()
    assert (
        causes(by_rules, f'name="{earlier}"') == causes(by_rules, 'name="sanctions"') == ["sanctions on Iran"]
    )
    assert by_rules.verify(earlier, "oil prices").source == "sanctions on Iran"
    assert by_rules.evidence("sanctions", "oil prices")[0].verified


def test_a_hidden_text_lends_no_earlier_name(kb):
    kb.ingest(text=TEXT, name="note", extractor="rules", access=["staff"])
    kb.reextract()
    kb.ingest(text="Sanctions on Iran reduced exports.", name="open")
    assert causes(kb, 'name="sanctions"', user=User("ann", ("staff",))) == ["sanctions on Iran"] * 2
    assert causes(kb, 'name="sanctions"', user=User("bob")) == []


@pytest.fixture
def dropped(kb):
    """The id of an empty name that only the rules give."""
    kb.ingest(text=DROPPING, name="note", extractor="rules", access=["staff"])
    [earlier] = [each.id for each in kb.objects() if each.name == "outpouring"]
    kb.reextract()
    return earlier


def drivers(kb, name, **options):
    return kb.find_correlations(f'SEARCH objects[] -> RELATION[] -> objects[name="{name}"]', **options)


@pytest.mark.parametrize("engine", ["memory", "postgres"])
def test_a_dropped_object_is_known_but_has_no_links_and_is_not_listed(kb, dropped, engine):
    kb.reextract()
    kb.ingest(text=f"It was May. {DROPPING}", name="note")
    assert [drivers(kb, each, engine=engine).status for each in (dropped, "outpouring")] == ["none"] * 2
    assert sorted(each.name for each in kb.objects()) == ["anger", "flooding", "reforms", "tourism"]
    with pytest.raises(CorrelatorError, match="'outpouring' has had no link since"):
        kb.set_power(dropped, 2)


def test_a_dropped_object_is_named_in_a_gap_and_lends_no_others_links(kb, dropped):
    found = kb.find_correlations(
        f'SEARCH objects[name="{dropped}"] -> RELATION[] -> objects[about="tourism"]'
    )
    assert (found.status, found.paths) == ("none", [])
    assert found.warnings == ['"outpouring" has had no link since its texts were read again.']
    assert list(kb.find_leverage(dropped)) == list(kb.find_gaps(around=dropped)) == []


def test_a_dropped_object_keeps_to_its_texts_scope_and_goes_with_its_sentence(kb, dropped):
    kb.ingest(text="Floods reduced exports.", name="open")
    assert drivers(kb, dropped, user=User("ann", ("staff",))).status == "none"
    assert drivers(kb, dropped, user=User("bob")).status == "unknown"
    kb.ingest(text="Floods reduced tourism.", name="note")
    assert drivers(kb, dropped).status == "unknown"


def test_a_dropped_object_returns_with_a_reader_that_finds_it(kb, dropped):
    kb.reextract(extractor="rules")
    assert drivers(kb, dropped).paths[0].objects == ["reforms", "outpouring"]


def test_a_merge_outlives_the_name_that_it_was_given_for(by_rules):
    by_rules.ingest(text="The embargo reduced exports.", name="other", extractor="rules")
    by_rules.merge("embargo", "sanctions")
    by_rules.reextract()
    assert causes(by_rules, 'name="embargo"') == ["embargo"] * 2


def strongest(kb):
    [path] = kb.find_correlations('SEARCH objects[] -> RELATION[] -> objects[name="oil prices"]').paths
    return path.links[0].factors["power"]


def test_an_alias_and_a_power_outlive_the_name_that_they_were_given_for(by_rules):
    by_rules.add_alias("sanctions", "penalties")
    by_rules.set_power("sanctions", 7)
    before = strongest(by_rules)
    by_rules.reextract()
    assert causes(by_rules, 'name="penalties"') == ["sanctions"]
    assert strongest(by_rules) == before


def test_a_judged_object_that_is_still_named_is_read_anew(by_rules):
    by_rules.set_power("oil prices", 7)
    by_rules.reextract()
    assert judged_source(by_rules).source == "sanctions on Iran"
