"""Reading and walking together."""


def ingest(kb, folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text)
    kb.ingest(folder, extractor="rules")


def test_demand_in_two_sectors_makes_no_chain(kb, tmp_path):
    ingest(
        kb,
        tmp_path,
        cement="In 2015, cement makers said cheaper oil dampened demand.",
        grocers="A surge in demand at grocers led to more hiring.",
    )
    assert kb.find_correlations("How do oil prices affect hiring?").status == "none"


def test_layoffs_from_falling_prices_mean_that_prices_and_jobs_move_together(kb, tmp_path):
    ingest(kb, tmp_path, oil="Falling oil prices led to layoffs.")
    [path] = kb.find_correlations("How do oil prices affect employment?").paths
    assert (path.sign, path.effect) == ("-", "+")


def test_an_aim_is_no_link(kb, tmp_path):
    ingest(kb, tmp_path, plan="The subsidies aim to lower energy prices.")
    assert [claim.stance for claim in kb.claims()] == ["intended"]
    assert kb.find_correlations("How do subsidies affect energy prices?").paths == []


def test_repeating_a_sentence_or_a_file_adds_no_evidence(kb, tmp_path):
    ingest(kb, tmp_path, once="Drought raised food prices.", often="Debt fueled unrest. " * 50)
    kb.ingest(tmp_path, extractor="rules")
    once, often = (
        kb.find_correlations(f"What drives {end}?").paths[0].links[0] for end in ("food prices", "unrest")
    )
    assert (often.witnesses, often.factors["evidence"]) == (1, once.factors["evidence"])


def test_a_hyphen_does_not_make_another_object(kb):
    kb.ingest(
        text="Tariffs caused supply-chain disruptions. Supply chain disruptions slowed auto production."
    )
    assert kb.find_correlations("How do tariffs affect auto production?").status == "indirect"


def test_a_sentence_that_names_its_own_topic_takes_no_sector_from_the_last(kb, us_economy):
    kb.ingest(
        text="Residential real estate activity declined modestly. Energy activity eased slightly, "
        "and crude oil prices declined further due to an increase in supply."
    )
    sources = {claim.source for claim in kb.claims() if claim.target.endswith("oil prices")}
    assert sources
    assert "housing supply" not in sources


def test_one_sentence_is_a_loop_only_where_it_states_both_directions(kb):
    kb.ingest(
        text=[
            "Tourism continued to weaken because of trade wars, a strong dollar, and slowing global growth.",
            "Poverty fuels crime, and crime fuels poverty.",
        ]
    )
    assert [sorted(set(loop.objects)) for loop in kb.find_loops()] == [["crime", "poverty"]]
    assert len(kb.evidence("global growth", "tourism")) == 1
