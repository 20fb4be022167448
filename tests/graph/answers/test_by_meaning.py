"""Questions in words, answered from the claims of texts."""

import psycopg
import pytest

from correlator import Correlator, User
from correlator.graph.meaning import text_vectors, vectors

TEXTS = {
    "2021-03-01": "Dealers said that the shortage of chips raised prices of new cars.",
    "2021-04-01": "Higher interest rates reduced home sales in the region.",
    "2021-05-01": "Agents said that higher interest rates lowered home sales again.",
    "2021-06-01": "The earthquake damaged the port. Heavy snowfall boosted business at ski resorts.",
    "2021-07-01": "The drought raised corn prices. Higher prices of corn feed reduced the profits of ranchers.",
    "2021-08-01": "Higher oil prices increased drilling. The town has four museums and two bakeries.",
    "2021-09-01": "The floods in South Sudan increased hunger.",
}


PLACED = {"Kenya": "drought", "Peru": "floods", "Chile": "strikes"}


def ingest(kb, texts=TEXTS, **labels):
    for date, text in texts.items():
        kb.ingest(text=text, name=date, date=date, **labels)


@pytest.fixture(scope="module")
def told(shared_url):
    with Correlator(shared_url, collection="answers-by-meaning") as kb:
        ingest(kb)
        yield kb


def about(kb, source, target, relation="", **options):
    source, target = (f'about="{end}"' if end else "" for end in (source, target))
    return kb.find_correlations(
        f"SEARCH objects[{source}] -> RELATION[{relation}] -> objects[{target}]", **options
    )


def first_quote(found):
    return found.paths[0].links[0].evidence[0].quote


def test_an_end_is_found_in_other_words_and_shown_as_a_near_match(told):
    found = about(told, "seismic", "port")
    assert first_quote(found) == "The earthquake damaged the port."
    assert [(match.name, match.reason) for match in found.sources] == [("earthquake", "meaning")]
    assert found.sources[0].match < 1


def test_an_end_is_found_by_the_sentence_around_a_name(told):
    found = about(told, "chip shortage", "dealers' car prices")
    assert (found.status, found.paths[0].grade, found.paths[0].effect) == ("direct", "stated", "+")


def test_a_polish_phrase_finds_an_english_claim(told):
    assert "earthquake" in first_quote(about(told, "trzęsienie ziemi", None))


def test_the_sign_is_between_the_things_asked_about(told):
    assert about(told, "chip supply", "car prices").paths[0].effect == "-"


def test_the_summary_leads_with_the_answer_in_the_language_of_the_question(told):
    assert told.find_correlations("How do interest rates affect home sales?").summary.startswith(
        "Higher interest rates lowered home sales, say 2 documents."
    )
    polish = told.find_correlations("Jak stopy procentowe wpływają na sprzedaż domów?").summary
    assert "jest ujemny" in polish and "z 2 dokumentów" in polish


def test_the_pattern_of_a_polish_question_is_answered_in_polish_too(told):
    first = told.find_correlations("Jak stopy procentowe wpływają na sprzedaż domów?")
    assert told.find_correlations(first.pattern).summary == first.summary


def test_a_chain_passes_through_a_middle_that_its_halves_word_differently(told):
    found = about(told, "drought", "ranchers' profits")
    path = found.paths[0]
    assert (found.status, path.effect, path.grade) == ("indirect", "-", "supported")
    assert path.links[0].target != path.links[1].source
    assert "Joined by a near match" in str(found)
    assert found.to_networkx().number_of_edges() >= 2
    assert not about(told, "drought", "ranchers' profits", "depth=1").paths


def test_a_link_is_not_read_backwards(told):
    found = about(told, "home sales", "interest rates")
    assert (found.status, found.gap.reverse[0].objects) == ("none", ["interest rates", "home sales"])


def test_things_that_nothing_joins_are_a_gap_and_an_absent_thing_is_unknown(told):
    assert about(told, "earthquake", "home sales").status == "none"
    for absent in ("cryptocurrency", "Gazprom", "satellite dealers"):
        assert about(told, absent, "home sales").status == "unknown"


def test_a_named_thing_never_widens(told):
    assert about(told, "floods in South Sudan", "hunger").status == "direct"
    found = about(told, "Sudan", "hunger")
    assert (found.status, found.passages) == ("unknown", [])


def test_a_related_thing_gives_no_more_than_a_lead(told):
    assert all(path.grade == "tentative" for path in about(told, "gas prices", "drilling").paths)


def test_passages_stand_in_where_no_link_was_read(told):
    found = about(told, "museums", "bakeries")
    assert [hit.text for hit in found.passages] == [TEXTS["2021-08-01"]]
    assert "four museums" in str(found)
    assert about(told, "oil prices", "drilling").passages == []


def test_a_meaning_can_be_struck_out(told):
    assert not about(told, "seismic", "port", 'avoid="earthquake"').paths


@pytest.mark.parametrize("engine", ["postgres", "memory"])
def test_the_pattern_shown_gives_the_same_result_on_any_engine(told, engine):
    found = told.find_correlations("How does the drought affect the profits of ranchers?")
    again = told.find_correlations(found.pattern, engine=engine)
    assert found.paths and (again.paths, again.sources, again.summary) == (
        found.paths,
        found.sources,
        found.summary,
    )


def test_an_open_question_pools_the_drivers_of_one_theme(kb):
    causes = ["Higher diesel prices", "Higher electricity prices", "Higher gasoline prices", "New tariffs"]
    ingest(kb, {f"2022-0{month}-01": f"{cause} reduced profits." for month, cause in enumerate(causes, 1)})
    found = about(kb, None, "profits")
    assert next((theme.name, theme.documents, len(theme.members)) for theme in found.themes) == (
        "energy prices",
        3,
        3,
    )
    assert found.summary.startswith("The strongest influences on profits: energy prices (")


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(each) for key, each in value.items() if not key.endswith(("id", "ids"))}
    return list(map(without_ids, value)) if isinstance(value, list) else value


def test_hidden_texts_change_no_match_or_score(told, kb):
    hidden = {
        "2021-02-01": "The seismic shock raised car prices. The seismic shock closed the port. Cryptocurrency lifted home sales.",
        "2021-02-02": "Dealers said that the drought reduced the profits of ranchers.",
    }
    ingest(kb, hidden, access=["board"])
    ingest(kb, dict(reversed(TEXTS.items())))
    asked = [
        ("seismic", "port"),
        ("drought", "ranchers' profits"),
        (None, "dealers' prices"),
        ("cryptocurrency", None),
    ]
    for ends in asked:
        alone = without_ids(about(told, *ends).to_dict())
        assert without_ids(about(kb, *ends, user=User("guest")).to_dict()) == alone
        assert without_ids(about(kb, *ends).to_dict()) != alone


def test_a_rewritten_text_is_matched_by_its_new_words(kb):
    kb.ingest(text="The earthquake damaged the port.", name="news")
    assert about(kb, "seismic", None).paths
    kb.ingest(text="Heavy snowfall boosted tourism.", name="news")
    assert about(kb, "seismic", None).status == "unknown"
    assert about(kb, "snow", None).paths


@pytest.mark.parametrize("read_only", [False, True])
def test_a_store_without_vectors_gets_them_on_first_need(store_url, read_only):
    count = (
        "SELECT (SELECT count(*) FROM correlator.claim_words), (SELECT count(*) FROM correlator.name_vectors)"
    )
    with Correlator(store_url) as kb, psycopg.connect(store_url, autocommit=True) as connection:
        kb.ingest(text="The earthquake damaged the port.")
        at_ingestion = connection.execute(count).fetchone()
        assert all(at_ingestion)
        connection.execute("TRUNCATE correlator.claim_words, correlator.name_vectors")
        connection.execute(
            f"ALTER DATABASE {connection.info.dbname} SET default_transaction_read_only = {read_only}"
        )
    with Correlator(store_url) as kb, psycopg.connect(store_url) as connection:
        assert about(kb, "seismic", "port").paths
        assert connection.execute(count).fetchone() == ((0, 0) if read_only else at_ingestion)


def test_embedding_that_was_interrupted_resumes(store_url, monkeypatch):
    made, make = [], vectors.WordVectors.make

    def failing_once(self, words):
        if len(made) == 1:
            made.append([])
            raise KeyboardInterrupt
        made.append(words)
        make(self, words)

    monkeypatch.setattr("correlator.graph.meaning.recording._WORDS_A_BATCH", 20)
    monkeypatch.setattr(vectors.WordVectors, "make", failing_once)
    with Correlator(store_url) as kb:
        with pytest.raises(KeyboardInterrupt):
            kb.ingest(text="The earthquake damaged the port.")
        assert about(kb, "seismic", "port").paths
    assert len(made) > 2 and set(made[0]).isdisjoint(word for batch in made[1:] for word in batch)


def test_without_the_model_names_answer_with_a_warning(kb, tmp_path, monkeypatch):
    monkeypatch.setenv("CORRELATOR_NAME_EMBEDDER", str(tmp_path))
    kb.ingest(text="The earthquake damaged the port.")
    found = about(kb, "earthquake", "port")
    assert found.status == "direct"
    assert any("not by meaning" in warning for warning in found.warnings)


def test_the_words_of_a_table_are_not_embedded(store_url, tmp_path):
    (tmp_path / "links.csv").write_text("source,target\nheat pumps,noise\n")
    with Correlator(store_url) as kb, psycopg.connect(store_url) as connection:
        kb.ingest(tmp_path / "links.csv")
        assert about(kb, "heat pumps", "noise").paths[0].grade == "stated"
        assert connection.execute("SELECT count(*) FROM correlator.name_vectors").fetchone() == (0,)


def test_a_chain_across_years_is_only_a_lead_and_gives_no_conclusion(kb):
    ingest(
        kb,
        {
            "2012-06-01": "The drought raised corn prices.",
            "2020-06-01": "Higher corn prices reduced ethanol output.",
        },
    )
    pattern = 'SEARCH objects[name="drought"] -> RELATION[] -> objects[about="ethanol output"]'
    found = kb.find_correlations(pattern)
    assert [path.grade for path in found.paths] == ["tentative"]
    assert "only tentative leads" in found.summary and "move" not in found.summary
    ingest(kb, {"2012-08-01": "Plants said that higher corn prices cut ethanol output."})
    path = kb.find_correlations(pattern).paths[0]
    assert (path.grade, path.links[1].evidence[0].date.year) == ("supported", 2012)


def test_an_everyday_wording_finds_the_formal_one(kb):
    kb.ingest(text="Fiscal austerity reduced household incomes. Heavy snowfall boosted tourism.")
    found = about(kb, "belt-tightening", "household incomes")
    assert (found.status, found.paths[0].objects[0], found.paths[0].effect) == (
        "direct",
        "fiscal austerity",
        "-",
    )


def test_a_kind_of_thing_that_the_scope_never_names_gives_no_graded_path(kb):
    kb.ingest(text="Mining increased water pollution.")
    assert about(kb, "mining", "water pollution").paths[0].grade == "stated"
    assert all(path.grade == "tentative" for path in about(kb, "bitcoin mining", "water pollution").paths)


def test_the_end_of_a_thing_moves_against_the_thing(kb):
    kb.ingest(text="The fuel subsidy increased car travel.")
    path = about(kb, "scrapping of the fuel subsidy", "car travel").paths[0]
    assert (path.sign, path.effect) == ("+", "-")


def test_a_place_with_claims_holds_where_most_claims_have_none(kb):
    texts = [
        f"{cause} raised food prices."
        for cause in ("Tariffs", "Frost", "Speculation", "Hoarding", "Inflation")
    ]
    texts += [f"In {place}, {cause} raised food prices." for place, cause in PLACED.items()]
    ingest(kb, {f"2021-0{month}-01": text for month, text in enumerate(texts, 1)})
    found = kb.find_correlations("What drives food prices in Kenya?")
    assert [path.objects[0] for path in found.paths] == ["drought"]


def test_a_text_that_is_read_again_keeps_its_vectors(kb, monkeypatch):
    kb.ingest(text="The earthquake damaged the port.", name="news")
    embedded, codes = [], text_vectors.TextVectors.codes

    def watched(self, texts):
        embedded.extend(texts)
        return codes(self, texts)

    monkeypatch.setattr(text_vectors.TextVectors, "codes", watched)
    kb.reextract(extractor="rules")
    assert about(kb, "seismic", "port").paths and "seismic" in embedded
    assert "The earthquake damaged the port." not in embedded


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [
        (
            "Ethanol demand raised barley prices, which worried pork producers.",
            "ethanol demand",
            "pork prices",
        ),
        ("Tourism taxes increased city revenue.", "tourism", "city revenue"),
    ],
)
def test_a_thing_that_shares_a_word_with_the_one_asked_about_is_only_a_lead(kb, text, source, target):
    kb.ingest(text=text)
    assert {path.grade for path in about(kb, source, target).paths} == {"tentative"}


def test_a_country_as_an_end_reaches_what_happens_in_it(kb):
    kb.ingest(text="In Angola, lower oil prices reduced government revenue.", name="a")
    kb.ingest(text="In Peru, higher oil prices raised bus fares.", name="b")
    found = about(kb, "oil prices", "Angola")
    assert [(path.objects[-1], path.grade) for path in found.paths] == [("government revenue", "stated")]


def test_a_firm_answer_is_not_padded_with_leads_about_other_things(kb):
    kb.ingest(text="The drought raised barley prices.", name="a")
    assert [path.grade for path in about(kb, "drought", "pork prices").paths] == ["tentative"]
    kb.ingest(text="The drought raised pork prices.", name="b")
    assert [path.objects for path in about(kb, "drought", "pork prices").paths] == [
        ["drought", "pork prices"]
    ]


def test_direct_drivers_come_before_those_behind_them(kb):
    kb.ingest(text="The drought raised food prices. Higher food prices raised inflation.", name="a")
    kb.ingest(text="Wage growth may have added to inflation.", name="b")
    assert [len(path.links) for path in about(kb, None, "inflation").paths] == [1, 1, 2]


def test_an_open_summary_says_in_words_which_way_each_driver_acts(kb):
    kb.ingest(text="The drought raised food prices.", name="a")
    kb.ingest(text="Subsidies lowered food prices.", name="b")
    summary = about(kb, None, "food prices").summary
    assert "drought (upward, 1 document)" in summary and "subsidies (downward, 1 document)" in summary
    assert "food prices (lowered, 1 document)" in about(kb, "subsidies", None).summary


def test_what_is_only_expected_is_not_told_as_an_outcome(kb):
    kb.ingest(text="Corruption could reduce foreign investment.", name="a")
    assert about(kb, "corruption", "foreign investment").summary.startswith("Corruption may lower foreign")
    kb.ingest(text="In most years corruption reduced foreign investment.", name="b")
    assert about(kb, "corruption", "foreign investment").summary.startswith("Corruption lowered foreign")


def test_a_period_without_evidence_is_not_taken_for_an_empty_store(told):
    found = told.find_correlations("What drove home sales in 1990?")
    assert (found.status, found.summary) == (
        "unknown",
        "The evidence has no influence link of that period and place.",
    )


def test_the_sales_of_a_market_answer_for_it_though_its_own_name_is_an_object(kb):
    kb.ingest(text="The tax credit supported the housing market. Higher interest rates reduced home sales.")
    found = kb.find_correlations("What did higher interest rates do to the housing market?")
    assert (found.status, found.paths[0].objects) == ("direct", ["interest rates", "home sales"])
    assert (found.paths[0].grade, found.paths[0].effect) == ("stated", "-")
    assert found.summary.startswith("Higher interest rates lowered the housing market")


def test_a_name_that_only_shares_some_letters_is_not_suggested(kb):
    kb.ingest(text="Higher premiums reduced coverage.")
    assert not kb.find_correlations("What drives cholera?").gap.suggestions


@pytest.mark.parametrize(
    ("stated", "asked", "grade"),
    [
        ("The measles outbreak", "measles", "stated"),
        ("The vaccination campaign", "vaccination", "stated"),
        ("The measles vaccine", "measles", "tentative"),
    ],
)
def test_a_thing_that_occurs_or_is_carried_out_is_still_that_thing(kb, stated, asked, grade):
    kb.ingest(text=f"{stated} reduced school attendance.")
    assert kb.find_correlations(f"Did {asked} affect school attendance?").paths[0].grade == grade


def test_an_answer_about_a_policy_says_which_way_the_policy_went(kb):
    kb.ingest(text="Accommodative monetary policy raised inflation.")
    found = kb.find_correlations("What does monetary policy do to inflation?")
    assert found.summary.startswith("Accommodative monetary policy raised inflation")
