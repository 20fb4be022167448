import json

import pytest
from click.testing import CliRunner

from correlator import CorrelatorError
from correlator.cli import main
from tests.retrieval.shelves import names

BIRTH = "Where was the director of Amber Harbour born?"
CHAIN = "How does drought affect protests?"


@pytest.mark.parametrize(
    ("question", "route", "leading", "said"),
    [
        (
            "What is a homeostat?",
            "definitional vector_first union",
            ["homeostat"],
            "functional equilibrium. [1]",
        ),
        (CHAIN, "relational graph_first union", ["drought", "unrest"], "fueled protests. [2]"),
        (BIRTH, "relational graph_first union", ["film", "director"], "born in Tartu"),
        (
            "How do I restore a backup?",
            "procedural iterative weighted",
            ["backup-new", "backup-old"],
            "console. Choose",
        ),
        (
            "Which film came out first, Amber Harbour or Salt Winter?",
            "comparative hybrid union",
            ["film", "novel"],
            "1974",
        ),
        (
            "When did invoices have to be paid in 2021?",
            "definitional vector_first constraint",
            ["leave-law"],
            "45 days",
        ),
        (
            "When must invoices be paid in the finance department?",
            "definitional vector_first constraint",
            ["leave-hr"],
            "30 days",
        ),
        (
            "Exports of which fuel rose, except coal?",
            "definitional vector_first constraint",
            ["peat"],
            "peat",
        ),
    ],
)
def test_each_type_of_question_keeps_its_route_and_its_pack(library, question, route, leading, said):
    pack = library.ask(question)
    assert f"{pack.question_type} {pack.strategy} {pack.fusion}" == route
    assert (pack.mode, pack.answered_by, pack.escalation) == ("normal", "quotes", None)
    assert set(names(pack.chunks[: len(leading)])) == set(leading)
    assert said in pack.answer
    texts = {hit.chunk_id: hit.text for hit in pack.chunks}
    assert all(
        claim.chunk_ids and all(claim.text in texts[id] for id in claim.chunk_ids) for claim in pack.claims
    )
    if pack.fusion == "constraint":
        assert not {"leave-hr", "leave-law", "coal"} - set(leading) & set(names(pack.chunks))
    assert library.pack(pack.trace_id) == pack


@pytest.mark.parametrize("strategy", ["vector_first", "graph_first", "hybrid", "iterative"])
def test_the_second_hop_is_kept_though_it_scores_low_against_the_question(library, strategy):
    assert "director" not in names(library.search_with_options(BIRTH, {"rerank_results": True}).hits)
    pack = library.ask(BIRTH, strategy=strategy)
    assert names(pack.chunks[:2]) == ["film", "director"]
    hop = next(each for each in pack.mentions if each.name == "Ilse Varnek")
    assert (hop.from_chunk_id, hop.chunk_id) == (pack.chunks[0].chunk_id, pack.chunks[1].chunk_id)
    assert pack.paths == []
    assert "director" not in names(library.ask(BIRTH, strategy=strategy, max_hops=0).chunks[:1])


def test_paths_come_with_the_pack_and_a_table_row_is_evidence(library):
    assert library.ask(CHAIN).paths[0].objects == ["drought", "food prices", "protests"]
    assert library.ask(CHAIN, max_hops=1).paths == []
    pack = library.ask("Who supplies Sudmark?")
    assert "Norland -> Sudmark" in pack.answer and "trade.csv" in pack.answer
    assert pack.claims[0].claim_ids == [pack.paths[0].links[0].evidence[0].claim_id]


def test_iteration_puts_every_step_in_the_trace_and_keeps_to_its_budget(library):
    def actions(**budget):
        pack = library.ask(
            "Which university town gave Amber Harbour its director?", strategy="iterative", **budget
        )
        return [step.action for step in pack.trace if step.action in ("judge", "refine")]

    assert actions(max_steps=2) == ["judge", "refine", "judge"]
    assert actions(max_steps=1) == ["judge"]


def test_the_budget_of_passages_holds(library):
    pack = library.ask("What is a homeostat?", max_passages=2)
    assert names(pack.chunks)[0] == "homeostat"
    assert next(step.detail for step in pack.trace if step.action == "search").startswith("2 passages read")


def test_intersection_keeps_only_what_both_sides_found(library):
    assert (
        names(library.ask("Who directed Amber Harbour?", strategy="hybrid", fusion="intersection").chunks)[0]
        == "film"
    )
    assert library.ask("When must invoices be paid?", fusion="intersection").mode == "fail_closed"


@pytest.mark.parametrize(
    ("question", "about"),
    [
        ("When must invoices be paid?", "a number"),
        ("How do subsidies affect inflation?", "on inflation"),
    ],
)
def test_sources_that_disagree_are_shown_as_a_conflict(library, question, about):
    (conflict,) = library.ask(question).conflicts
    assert about in conflict.about and len({side.document for side in conflict.sides}) == 2
    assert library.ask(CHAIN).conflicts == []


def test_each_side_of_a_comparison_gets_its_own_evidence(kb):
    for city, trend in {"Boston": "rose briskly", "Dallas": "were flat", "Denver": "fell"}.items():
        kb.ingest(
            text=f"# Labour\n\nWages in {city} {trend}. Rents held steady.", name=city, extractor="none"
        )
    pack = kb.ask("Compare wages in Boston and Dallas.")
    assert set(names(pack.chunks[:2])) == {"Boston", "Dallas"}
    assert {"Wages in Boston rose briskly.", "Wages in Dallas were flat."} <= {
        claim.text for claim in pack.claims
    }


def test_users_can_change_the_routes(library, tmp_path, monkeypatch):
    (settings := tmp_path / "correlator.toml").write_text('[routes]\ndefinitional = "hybrid"\n')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(settings))
    assert library.ask("What is a homeostat?").strategy == "hybrid"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": "fast"}, "'fast'.*vector_first, graph_first"),
        ({"fusion": "sum"}, "'sum'.*union, intersection"),
        ({"budget": 0}, "above 0"),
        ({"budget": float("nan")}, "above 0"),
        ({"max_hops": 4}, "0 to 3"),
        ({"max_steps": 0}, "max_steps"),
        ({"max_passages": -1}, "max_passages"),
        ({"top": 0}, "top"),
    ],
)
def test_an_unknown_strategy_or_impossible_budget_is_named(library, options, message):
    with pytest.raises(CorrelatorError, match=message):
        library.ask(CHAIN, **options)


@pytest.mark.parametrize(
    "question", ["oil/gas", "C++ AND (", 'R&D: "x', "?", "%s \x00\ud800 $x in 2024-13, except"]
)
def test_odd_questions_are_plain_words(library, question):
    assert library.ask(question).mode == "fail_closed"


def test_the_commands_show_a_pack_and_fetch_it_again(library):
    def run(*arguments):
        done = CliRunner().invoke(main, ["--store", library.url, "--collection", "planner", *arguments])
        assert done.exit_code == 0, done.output
        return done.stdout

    pack = json.loads(run("ask", BIRTH, "--format", "json"))
    assert "by a mention of Ilse Varnek in [1]" in run("pack", pack["trace_id"])
    assert "No answer" in run("ask", "Who painted the Sistine Chapel?")
    assert "Sistine" in run("escalations", "--format", "csv")
