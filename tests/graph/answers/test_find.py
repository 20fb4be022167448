"""Statuses, gaps and summaries."""

import pandas
import psycopg
import pytest

from correlator import Correlator, CorrelatorError, User
from correlator.graph.answers import explain
from correlator.model.budget import Deadline


@pytest.fixture
def load(kb, tmp_path):
    def load(text, name="links.csv", **labels):
        (tmp_path / name).write_text(
            "\n".join(line.strip() for line in text.strip().splitlines()), encoding="utf-8"
        )
        assert not kb.ingest(tmp_path / name, **labels).failed

    return load


def between(kb, source, target, relation="", **options):
    return kb.find_correlations(
        f'SEARCH objects[name="{source}"] -> RELATION[{relation}] -> objects[name="{target}"]', **options
    )


def names(items):
    return [item.name for item in items]


def test_spellings_of_a_name_are_one_object(kb, load):
    load(
        "source,target\nGazprom,Gas Price\ngas  price,inflation\nŁódź,МОСКВА\nМосква,Gazprom\nwater,Ło\u0301dz\u0301"
    )
    found = between(kb, "gazprom", "Inflation")
    assert (found.status, found.paths[0].objects) == ("indirect", ["Gazprom", "gas price", "inflation"])
    assert between(kb, "water", "Gazprom").paths[0].objects == ["water", "Łódź", "Москва", "Gazprom"]


def test_a_gap_names_bridges_drivers_effects_and_coverage(kb, load):
    load(
        "source,target,strength\na,c,0.06\nc,b,0.12\nd,a,1\nd,b,1\na,e,1\nb,e,1",
        coverage="Lists only the largest",
    )
    found = between(kb, "a", "b")
    assert (names(found.gap.bridges), names(found.gap.common_drivers), names(found.gap.common_effects)) == (
        ["c"],
        ["d"],
        ["e"],
    )
    assert found.summary.startswith("No direct link from a to b was found, but c connects them.")
    assert "0.06 x 0.12 is 0.7%" in found.summary
    assert "Lists only the largest" in found.summary


@pytest.mark.parametrize("engine", ["postgres", "memory"])
def test_bridges_come_from_their_own_search(kb, load, engine):
    load("source,target,confidence\n" + "\n".join(f"a,m{n},0.{9 - n}\nm{n},b,1" for n in range(7)))
    found = between(kb, "a", "b", top=1, engine=engine)
    assert (len(found.paths), names(found.gap.bridges)) == (1, ["m0", "m1", "m2", "m3", "m4"])


def test_a_direct_link_counts_even_when_longer_paths_outrank_it(kb, load):
    load("source,target,confidence\na,b,0.01\na,c,1\nc,b,1")
    found = between(kb, "a", "b", top=1)
    assert (found.status, found.gap, found.paths[0].objects) == ("direct", None, ["a", "c", "b"])


def test_only_the_reverse_link_gives_none_and_shows_it(kb, load):
    load("source,target\nZinc,Alloy")
    found = between(kb, "Alloy", "Zinc")
    assert (found.status, found.paths, found.gap.reverse[0].objects) == ("none", [], ["Zinc", "Alloy"])


def test_depth_limits_the_paths(kb, load):
    load("source,target\na,b\nb,c\nc,d\nd,e")
    assert [between(kb, "a", end).status for end in "bcde"] == ["direct", "indirect", "indirect", "none"]
    assert between(kb, "a", "d", "depth=2").status == between(kb, "a", "c", depth=1).status == "none"
    with pytest.raises(CorrelatorError, match="depth must be a whole number from 1 to 3"):
        between(kb, "a", "e", depth=4)


@pytest.mark.parametrize("relation", ["type=supply", "sign=+", 'via="c"'])
def test_the_summary_names_the_filter_that_hid_a_direct_link(kb, load, relation):
    load("source,target,relation,sign\na,b,blocks,-\na,c,supply,+\nc,b,supply,+")
    found = between(kb, "a", "b", relation)
    assert found.status == "indirect"
    assert f"the filter {relation.partition('=')[0]} hides it" in found.summary


def test_paths_that_disagree_in_sign_are_a_mixed_effect(kb, load):
    load("source,target,sign\na,up,+\nup,b,+\na,down,+\ndown,b,-")
    assert (
        "mixed: they move together by a -> up -> b, and apart by a -> down -> b"
        in between(kb, "a", "b").summary
    )


def test_an_unknown_end_suggests_near_names_but_no_hidden_one(kb, load):
    load("source,target\nArmenia,Georgia")
    load("source,target\nArmenian army,Georgia", "closed.csv", access=["board"])
    found = between(kb, "Armenja", "Georgia", user=User("guest"))
    assert (found.status, names(found.gap.suggestions)) == ("unknown", ["Armenia"])


def test_a_gap_shows_passages_that_mention_both_ends(kb, load):
    load("source,target\noil prices,a\nb,hiring")
    kb.ingest(
        text=["Oil prices were flat. Hiring was too.", "Oil was dear, and so were prices of hiring halls."],
        extractor="none",
    )
    assert [each.quote for each in between(kb, "oil prices", "hiring").gap.mentions] == [
        "Oil prices were flat. Hiring was too."
    ]


def test_a_generic_object_joins_no_links_from_separate_passages(kb):
    kb.ingest(text="Cement makers said cheaper oil dampened demand.", date="2015")
    kb.ingest(text="A surge in demand at grocers led to more hiring.", date="2020")
    assert len(kb.claims()) == 2
    assert kb.find_correlations("How does oil affect hiring?").status == "none"


def test_any_date_ranks_and_claims_after_as_of_are_out_of_scope(kb, load):
    load(
        "source,target,date\na,day,2024-03-01\na,time,2024-03-01T10:00+02:00\na,year,2023\na,undated,\na,future,2999-01-01"
    )
    query = 'SEARCH objects[name="a"] -> RELATION[] -> objects[]'
    assert len(kb.find_correlations(query).paths) == 5
    assert {path.objects[1] for path in kb.find_correlations(query, as_of="2023-06").paths} == {
        "year",
        "undated",
    }
    assert between(kb, "a", "future", as_of="2024").status == "unknown"


def test_an_empty_store_says_that_there_is_nothing_yet(kb):
    assert kb._collection in kb.find_correlations("What drives inflation?").warnings[-1]
    kb.ingest("Hello.")
    found = kb.find_correlations("What drives inflation?")
    assert (found.status, "nothing to search yet" in found.summary) == ("unknown", True)


def test_names_with_punctuation_stay_text(kb, load):
    load("source,target,relation\n%s $x,a/b],`x` %(y)s\na/b],c'); --,`x` %(y)s", access=["100% 'a'"])
    found = between(kb, "%s $x", "c'); --", 'type="`x` %(y)s"', user=User("u", ["100% 'a'"]))
    assert found.paths[0].objects == ["%s $x", "a/b]", "c'); --"]


def test_the_walk_and_the_links_can_be_queried_from_psql(store_url, tmp_path):
    (tmp_path / "links.csv").write_text("source,target,date\nA,B,2020\nB,C,2024\nA,C,2023\nC,D,2022\n")
    with Correlator(store_url) as kb, psycopg.connect(store_url) as connection:
        kb.ingest(tmp_path / "links.csv")
        for target, end in (("D", 'name="D"'), (None, "")):
            paths = kb.find_correlations(
                f'SEARCH objects[name="A"] -> RELATION[] -> objects[{end}]', top=2
            ).paths
            rows = connection.execute(
                "SELECT objects, potential FROM correlator.find_paths('a', %s, top => 2)", [target]
            )
            assert rows.fetchall() == [(path.objects, path.potential) for path in paths]
        reached = connection.execute(
            """WITH RECURSIVE walk AS (SELECT target_id FROM correlations WHERE source = 'B'
               UNION SELECT c.target_id FROM walk JOIN correlations AS c ON c.source_id = walk.target_id)
               SELECT count(*) FROM walk"""
        )
        assert reached.fetchone() == (2,)


def test_a_mixed_effect_says_which_side_is_far_stronger(kb, load):
    load("source,target,sign,strength\na,b,-,1\na,c,+,0.1\nc,b,+,0.1")
    assert between(kb, "a", "b").summary.endswith("and apart by a -> b. The second is far stronger.")


def test_the_best_link_of_a_pair_does_not_hide_one_of_the_opposite_sign(kb, load):
    load("source,target,relation,confidence\na,b,praise,0.9\na,b,accuse,0.8\na,b,consult,0.5")
    assert between(kb, "a", "b").summary.endswith(
        'mixed: the best link is "praise" (+), but "accuse" has the opposite sign.'
    )
    assert between(kb, "a", "b", "type=praise").summary.endswith("They move together.")


def test_an_indirect_influence_is_not_summed_up_as_a_direct_one(kb, load):
    load("source,target,sign\nwar,fuel,+\nfuel,bills,+")
    assert kb.find_correlations("What drives bills?").summary.endswith("fuel (+) and war (+, through fuel).")


def test_quotes_begin_with_plain_claims_of_different_documents(kb, load):
    header = "source,target,sign,stance,date,quote\n"
    load(header + "a,b,+,hedged,2024,maybe\na,b,?,,2023,unsigned\na,b,+,,2022,plain\na,b,+,,2021,again")
    load(header + "a,b,+,,2020,elsewhere", "other.csv")
    quotes = [each.quote for each in between(kb, "a", "b").paths[0].links[0].evidence]
    assert quotes == ["plain", "elsewhere", "again"]


def test_an_unknown_end_points_to_the_passages_and_suggests_no_far_name(kb, load):
    load("source,target\nceny drewna,meble")
    kb.ingest(text="Energetyka jądrowa jest w planach.", extractor="none")
    found = between(kb, "energetyka jądrowa", "meble")
    assert found.gap.suggestions == []
    assert "search the passages" in found.summary


def test_a_name_that_holds_the_word_is_suggested_before_a_look_alike(kb, load):
    load("source,target\nhopes,OPEC production")
    assert names(between(kb, "OPEC", "hopes").gap.suggestions)[0] == "OPEC production"


def test_no_evidence_says_what_was_not_looked_at(kb, load):
    load("source,target\na,b")
    assert "one direction" in kb.evidence("b", "a").warnings[0]
    assert kb.evidence("a", "b").warnings == []


def test_the_sign_of_a_chain_is_worded_as_an_inference(kb, load):
    load("source,target,sign,strength\na,c,+,0.001\nc,b,+,0.0002")
    summary = between(kb, "a", "b").summary
    assert "By the best chain, they move together." in summary
    assert "0.001 x 0.0002 is under 0.1%" in summary


def test_one_wording_of_an_end_is_no_bridge_to_another(kb, load):
    load("source,target\noil prices,crude oil prices\ncrude oil prices,drilling\ndrilling,rents")
    found = kb.find_correlations("How do oil prices affect rents?")
    assert [path.objects for path in found.paths] == [["crude oil prices", "drilling", "rents"]]
    assert names(found.gap.bridges) == ["drilling"]


def test_quoting_very_many_paths_keeps_to_the_budget(kb, monkeypatch):
    middles = [f"m{at}" for at in range(5)]
    kb.ingest(pandas.DataFrame({"source": ["a"] * 5 + middles, "target": middles + ["b"] * 5}))
    monkeypatch.setattr(explain, "_AT_ONCE", 2)
    query, read = 'SEARCH objects[name="a"] -> RELATION[] -> objects[name="b"]', explain.cited_claims
    assert len(kb.find_correlations(query).paths) == 5

    def read_until_the_time_is_up(*arguments):
        monkeypatch.setattr(Deadline, "remaining", 0.0)
        return read(*arguments)

    monkeypatch.setattr(explain, "cited_claims", read_until_the_time_is_up)
    found = kb.find_correlations(query)
    assert (found.status, len(found.paths)) == ("incomplete", 2)
