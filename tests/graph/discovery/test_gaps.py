from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

from correlator import Correlator, CorrelatorError, User
from correlator.graph.discovery import gap_scores
from correlator.graph.discovery.gap_scores import Linked, Pairs, closeness, strongest_pairs
from correlator.model.budget import Deadline
from tests.reports.watching import links


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


HALVES = ["Tariffs raised steel prices.", "Higher steel prices reduced hiring."]


def pairs(gaps):
    return [(gap.source, gap.target) for gap in gaps]


def test_a_gap_has_its_bridges_sign_and_quotes(kb):
    rows = [
        "fish oil,viscosity,-,Fish oil thins blood.",
        "viscosity,Raynaud,+",
        "fish oil,platelets,-",
        "platelets,Raynaud,+",
    ]
    links(kb, *rows, header="source,target,sign,quote")
    (gap,) = kb.find_gaps()
    assert (gap.source, gap.target, gap.sign, gap.bridge_count) == ("fish oil", "Raynaud", "-", 2)
    assert [bridge.name for bridge in gap.bridges] == ["platelets", "viscosity"]
    assert gap.paths[1].links[0].evidence[0].quote == "Fish oil thins blood."
    assert gap.score == pytest.approx(np.prod(list(gap.factors.values())))
    assert gap.bridges == kb.find_correlations("How does fish oil affect Raynaud?").gap.bridges


def test_a_link_either_way_closes_a_gap_until_it_is_rejected(kb):
    links(kb, "frost,harvest,-", "harvest,unrest,-", "unrest,frost,+")
    assert pairs(kb.find_gaps()) == []
    kb.reject("unrest", "frost")
    assert pairs(kb.find_gaps()) == [("frost", "unrest")]


def test_chains_that_disagree_expect_no_sign(kb):
    links(kb, "frost,harvest,-", "harvest,exports,+", "frost,skiing,+", "skiing,exports,+")
    assert kb.find_gaps()[0].sign == "?"


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (["x,p", "p,y", "x,q", "q,y"], ["a,m", "m,b"]),
        (["x,p,+,2024", "p,y,+,2024"], ["a,m,+,2015", "m,b,+,2015"]),
        (["x,p", "p,y"], ["a,m", "m,b", *(f"m,leaf {n}" for n in range(9))]),
    ],
    ids=["more bridges", "more recent", "no hub"],
)
def test_all_else_equal_the_better_supported_gap_comes_first(kb, better, worse):
    links(kb, *better, *worse)
    found = pairs(kb.find_gaps())
    assert found[0] == ("x", "y")
    assert ("a", "b") in found


def test_two_names_for_one_thing_are_no_gap(kb):
    links(kb, "house prices,rents,+", "rents,home prices,+", "rents,poverty,+")
    assert pairs(kb.find_gaps()) == [("house prices", "poverty")]


def test_a_pair_that_texts_link_under_other_words_is_no_gap(kb):
    kb.ingest(text=HALVES)
    assert pairs(kb.find_gaps()) == [("tariffs", "hiring")]
    kb.ingest(text="Tariffs led to layoffs.")
    assert pairs(kb.find_gaps()) == []


def test_a_pair_that_one_sentence_brings_together_is_no_gap(kb):
    kb.ingest(text=HALVES, extractor="rules")
    kb.ingest(text="Tariffs raised costs, and hiring stalled.", extractor="rules")
    assert ("tariffs", "hiring") not in pairs(kb.find_gaps())


def test_a_gap_is_led_by_quotes_of_one_time_and_is_supported(kb):
    texts = {
        "2012-01-01": "The severe drought raised food prices.",
        "2020-01-01": "The drought raised food prices.",
        "2020-06-01": "Higher food prices fuelled protests.",
    }
    for date, text in texts.items():
        kb.ingest(text=text, date=date, extractor="rules")
    [path] = kb.find_gaps()[0].paths
    assert (path.grade, [link.evidence[0].date.year for link in path.links]) == ("supported", [2020, 2020])


def test_a_country_is_no_bridge_between_texts(kb):
    kb.ingest(
        text=["Russia supplies gas to Germany.", "Germany supplies machinery to Poland."], extractor="rules"
    )
    assert kb.find_correlations("How does Russia affect Poland?").paths
    assert pairs(kb.find_gaps()) == []


def test_gaps_that_share_a_half_go_back_in_the_list(kb):
    effects = [f"Higher food prices fuelled {each}." for each in ("protests", "emigration")]
    kb.ingest(text=["The drought raised food prices.", *effects], extractor="rules")
    first, second = kb.find_gaps()
    assert (first.factors["variety"], second.factors["variety"] < 0.5) == (1, True)
    assert second.score == pytest.approx(np.prod(list(second.factors.values())))


def test_a_chain_that_one_passage_tells_whole_is_no_gap(kb):
    kb.ingest(text=HALVES, extractor="rules")
    assert pairs(kb.find_gaps()) == [("tariffs", "hiring")]
    kb.ingest(text="Tariffs raised uncertainty. The uncertainty reduced hiring.", extractor="rules")
    assert pairs(kb.find_gaps()) == []


@pytest.mark.parametrize(
    ("second", "date", "listed"),
    [
        ("In Peru, h", "2020-06-01", True),
        ("In Kenya, h", "2020-06-01", False),
        ("In Peru, h", "2023-01-01", False),
    ],
)
def test_the_halves_are_of_one_place_and_time(kb, second, date, listed):
    kb.ingest(text="In Peru, the drought raised food prices.", date="2020-01-01", extractor="rules")
    kb.ingest(text=f"{second}igher food prices fuelled protests.", date=date, extractor="rules")
    assert pairs(kb.find_gaps()) == [("drought", "protests")] * listed


def test_a_dismissed_gap_stays_away_until_the_verdict_is_undone(kb):
    links(kb, "a,m,+", "m,b,+", "m,c,+")
    verdict = kb.dismiss_gap("b", "a", note="known")
    links(kb, "a,m,+", "m,b,+", "m,c,+", "a,n,+", "n,b,+")
    assert (pairs(kb.find_gaps()), pairs(kb.find_gaps(user=User("ann"), as_of="2030"))) == ([("a", "c")],) * 2
    assert "Dismissed the gap between b and a" in str(kb.verdicts())
    kb.undo(verdict.id)
    assert pairs(kb.find_gaps()) == [("a", "b"), ("a", "c")]
    for ends in (("a", "a"), ("a", "Atlantis")):
        with pytest.raises(CorrelatorError, match=r"one object|No object"):
            kb.dismiss_gap(*ends)


def test_no_score_gets_credit_for_what_texts_had_said_in_other_words(kb):
    kb.ingest(text=[*HALVES, "Tariffs led to layoffs."], date="2020-01-01", extractor="rules")
    kb.ingest(text="Tariffs reduced hiring.", date="2020-03-01", extractor="rules")
    assert {trial.closed for trial in kb.backtest_gaps("2020-02-01") if trial.method != "chance"} == {0}


def test_a_generic_object_is_no_bridge_and_no_end(kb):
    Path("2015-01.txt").write_text(
        "Tariffs reduced demand. Higher demand boosted hiring. Tariffs raised steel prices."
    )
    kb.ingest("2015-01.txt")
    assert kb.find_correlations("How do tariffs affect hiring?").status == "indirect"
    assert pairs(kb.find_gaps()) == []
    assert "was left out" in kb.find_gaps(around="demand").warnings[0]


def test_gaps_around_an_object_or_a_pattern(kb):
    links(kb, "a,m,+", "m,b,+", "m,c,-", "b,d,+", "a,n,+", "n,b,+")
    pattern = "SEARCH objects[name=a] -> RELATION[{}] -> objects[]".format
    assert sorted(pairs(kb.find_gaps(around="b"))) == [("a", "b")]
    assert sorted(pairs(kb.find_gaps(around="m"))) == [("m", "d")]
    assert pairs(kb.find_gaps(around=pattern("sign=-"))) == [("a", "c")]
    assert [[b.name for b in gap.bridges] for gap in kb.find_gaps(around=pattern("avoid=m"))] == [["n"]]
    assert pairs(kb.find_gaps(around=pattern("via=n"))) == [("a", "b")]
    assert pairs(kb.find_gaps(around=pattern("type=supply"))) == []
    unknown = kb.find_gaps(around="Atlantis")
    assert (unknown.items, "Atlantis" in unknown.warnings[0]) == ([], True)


def test_a_scope_gives_what_a_store_holding_only_it_gives(kb, shared_url):
    shown = ["a,m,+,2020", "m,b,+,2021", "b,a2,-,2021", "a2,m,+,2019", "m,c,-,2018"]
    links(kb, *shown, "c,a,+,2023")
    links(kb, "a,b,+", "m,spy,+", "spy,m,+", name="secret.csv", access="hr")
    with Correlator(shared_url, collection="only the scope of gaps") as alone:
        links(alone, *shown)
        for method, *given in (("find_gaps",), ("find_loops",), ("find_leverage", "m")):
            scoped = getattr(kb, method)(*given, user=User("bob"), as_of="2022")
            assert scoped.items
            assert scoped.to_pandas().equals(getattr(alone, method)(*given, as_of="2022").to_pandas())


def test_a_search_cut_short_says_so(kb):
    links(kb, "a,m,+", "m,b,+", "b,m,+")
    for found in (kb.find_gaps(budget=1e-9), kb.find_loops(budget=1e-9), kb.find_leverage("b", budget=1e-9)):
        assert not found.complete
        assert "budget" in found.warnings[0]


def test_an_empty_store_has_nothing_to_list(kb):
    for found in (kb.find_gaps(), kb.find_loops(), kb.find_leverage("oil")):
        assert (found.items, found.complete, len(found.to_pandas())) == ([], True, 0)
        assert "no links" in found.warnings[0]


@pytest.mark.parametrize("seed", range(5))
def test_blocks_and_bounds_give_what_dense_matrices_give(seed, monkeypatch):
    monkeypatch.setattr(gap_scores, "_BLOCK_PRODUCTS", 30)
    monkeypatch.setattr(gap_scores, "_BLOCK_CELLS", 1)
    random = np.random.default_rng(seed)
    steps = random.integers(1, 9, (40, 40)) ** 3 * (random.random((40, 40)) < 0.1) * (1 - np.eye(40))
    ties, chains = steps + steps.T, steps @ steps
    expected = sorted(
        (-chains[a, b], a, b) for a, b in zip(*chains.nonzero(), strict=True) if a != b and not ties[a, b]
    )
    found = strongest_pairs(csr_array(steps), csr_array(steps), Linked(*steps.nonzero()), 25, Deadline())
    assert list(zip(-found.values, found.sources, found.targets, strict=True)) == expected[:25]

    volume = ties.sum(axis=1).clip(min=1)
    three = (ties / volume) @ (ties / volume) @ ties
    four = (ties / volume) @ three
    every = Pairs(*np.triu_indices(40, 1), np.zeros(780))
    dense = ((three + four / 50) ** 0.4 * four**0.6)[every.sources, every.targets]
    assert closeness(csr_array(ties), volume, every, Deadline()) == pytest.approx(dense)


def test_the_backtest_hides_the_future_and_counts_links_either_way(kb):
    past = [f"{row},+,2020-01-01" for row in ("a,m", "m,b", "x,p", "p,y", "x,q", "q,y")]
    links(kb, *past, "y,x,+,2020-02-15", "a,b,+,2020-09-01")
    test = kb.backtest_gaps("2020-01-31", top=2)
    # x-y and p-q tie under the classical scores, and only the first is joined by a chain.
    assert {trial.method: (trial.ranked, trial.closed) for trial in test} == {
        "correlator": (2, 1),
        "common neighbours": (2, 1),
        "Adamic-Adar": (2, 1),
        "resource allocation": (2, 1),
        "chance": (15, 1),
    }
    assert [trial.closed for trial in kb.backtest_gaps("2020-01-31", top=1)] == [1, 0.5, 0.5, 0.5, 1]
    assert kb.backtest_gaps("2020-01-31", days=300)[0].share == 1
    assert "ends on 2020-09-01" in kb.backtest_gaps("2020-08-31").warnings[0]
    assert str(kb.backtest_gaps()[0].until) == "2020-09-01"


def test_the_backtest_needs_dates(kb):
    links(kb, "a,m,+", "m,b,+")
    with pytest.raises(CorrelatorError, match="dated"):
        kb.backtest_gaps()


def test_a_gap_of_signed_changes_has_more_promise_than_one_of_mere_influences(kb):
    texts = ["The drought raised food prices.", "Higher food prices fuelled protests."]
    texts += ["The frost affected coffee exports.", "Coffee exports affected port traffic."]
    kb.ingest(text=texts, extractor="rules")
    promise = {gap.source: gap.factors["promise"] for gap in kb.find_gaps()}
    assert promise["drought"] > 10 * promise["frost"]


def test_of_two_like_gaps_that_leads_whose_ends_a_passage_has_named_together(kb):
    effects = [f"Higher food prices fuelled {each}." for each in ("protests", "emigration")]
    kb.ingest(text=["The drought raised food prices.", *effects], extractor="rules")
    kb.ingest(text="The drought went on. So did emigration. Tariffs reduced hiring.", extractor="rules")
    company = {gap.target: gap.factors["company"] for gap in kb.find_gaps()}
    assert company["emigration"] > 1.5 * company["protests"]


def test_halves_over_a_year_apart_make_a_tentative_gap_of_less_promise(kb):
    kb.ingest(text="The drought raised food prices.", date="2020-01-01", extractor="rules")
    kb.ingest(text="Higher food prices fuelled protests.", date="2021-09-01", extractor="rules")
    [far] = kb.find_gaps()
    kb.ingest(text="Higher food prices fuelled protests.", date="2020-03-01", extractor="rules")
    [near] = kb.find_gaps()
    assert (far.paths[0].grade, near.paths[0].grade) == ("tentative", "supported")
    assert near.factors["promise"] > far.factors["promise"]
