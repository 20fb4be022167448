import json

import psycopg
import pytest
from click.testing import CliRunner

from correlator import Correlator, CorrelatorError, User
from correlator.cli import main
from tests.retrieval.shelves import names, shelve

OPEN = [
    {
        "id": "oil",
        "category": "energy",
        "date": "2024-01-05",
        "text": "Crude oil prices fell by a fifth in the spring.",
    },
    {
        "id": "jobs",
        "category": "labour",
        "date": "2020-06-01",
        "text": "Factories dismissed thousands of workers.",
    },
    {"id": "code", "text": "The C++ compiler is used by the R&D team for oil/gas models."},
    {"id": "r12", "text": "Release 12 of the database changes the default port to 5000."},
    {"id": "r15", "text": "Release 15 moved the listener to port 6000, among other things."},
    {
        "id": "manual",
        "text": "The pump has two valves.\n\nClose the red valve before cleaning.\n\nThen wait an hour.",
    },
    {"id": "gaz", "category": "energy", "text": "Ceny gazu ziemnego w Polsce wzrosły po ostatniej zimie."},
    {"id": "susza", "text": "Susza zniszczyła uprawy pszenicy na południu kraju."},
]
SECRET = [
    {"id": f"s{n}", "access": ["board"], "text": f"Oil prices will be fixed at {n} by the cartel."}
    for n in range(9)
]
RERANK = {"rerank_results": True}


@pytest.fixture(scope="module")
def store(shared_url, tmp_path_factory):
    with Correlator(shared_url, collection="search") as kb:
        shelve(kb, tmp_path_factory.mktemp("search"), OPEN + SECRET)
        yield kb


@pytest.mark.parametrize(
    ("question", "best"),
    [
        ("Where were there layoffs in manufacturing?", "jobs"),
        ("Co się stało z pszenicą po suszach?", "susza"),
        ("C++ AND (", "code"),
        ('R&D: "x', "code"),
        ("oil/gas models", "code"),
        ("red\x00 valve\ud800", "manual"),
    ],
)
def test_passages_are_found_by_meaning_word_forms_and_plain_words(store, question, best):
    assert store.search_with_options(question, {}).hits[0].document == best


@pytest.mark.parametrize("params", [{}, RERANK])
def test_another_version_never_outranks_the_one_asked_for(store, params):
    assert (
        store.search_with_options("What is the default port of the database in release 15?", params)
        .hits[0]
        .document
        == "r15"
    )


def test_reranking_drops_weak_hits_and_says_when_there_is_no_answer(store):
    assert (
        names(store.search_with_options("Which valve must be closed before cleaning?", RERANK).hits)[0]
        == "manual"
    )
    absent = store.search_with_options("Who painted the Sistine Chapel?", RERANK)
    assert (absent.no_answer, absent.hits, absent.stats) == (True, [], [])
    assert "under the threshold of 0.4" in absent.reason
    assert store.search_with_options(
        "Who painted the Sistine Chapel?", {**RERANK, "rerank_threshold": 0}
    ).hits


def test_factored_fields_give_the_whole_pool_with_its_component_scores(store):
    params = {**RERANK, "return_with_factored_fields": True, "max_results": 1}
    hits = store.search_with_options("How much did crude oil prices fall?", params).hits
    assert len(hits) == 17
    assert hits[0].bm25_score > hits[-1].bm25_score == 0
    assert hits[0].vector_score > hits[-1].vector_score
    assert hits[0].fused_score == 1 and hits[0].rerank_score > 0.9 > 0.01 > hits[-1].rerank_score


def test_the_questions_language_narrows_unless_it_is_ignored_uncertain_or_absent(store):
    question = "Dlaczego spadły ceny ropy naftowej?"
    assert {hit.language for hit in store.search_with_options(question).hits} == {"pl"}
    assert "oil" in names(store.search_with_options(question, ignore_question_lang_detect=True).hits[:3])
    assert "uncertain" in store.search_with_options("5000").warnings[0]
    english_only = store.search_with_options(question, {"documents": ["oil", "jobs"]})
    assert names(english_only.hits) == ["oil", "jobs"]
    assert "No document in scope is in the question's language" in english_only.warnings[0]


def test_search_params_and_the_scope_both_narrow(store):
    def found(params, **scope):
        return set(names(store.search_with_options("What fell?", params, **scope).hits))

    both = {"categories": ["energy", "labour"]}
    assert found(both) == {"oil", "jobs"}
    assert found(both, filters={"documents": ["jobs", "code"]}) == found(both, as_of="2021") == {"jobs"}
    nothing = store.search_with_options("What fell?", {"categories": ["absent"]})
    assert nothing.no_answer and not nothing.hits and "matches the filters" in nothing.reason


def test_hidden_documents_move_no_score(store, kb, tmp_path):
    shelve(kb, tmp_path, OPEN)
    params = {**RERANK, "return_with_factored_fields": True}
    seen, alone = (
        [
            {**hit.to_dict(), "chunk_id": ""}
            for hit in each.search_with_options("the oil prices", params, **user).hits
        ]
        for each, user in ((store, {"organisation_user": User("ann")}), (kb, {}))
    )
    assert seen == alone
    assert "s0" in names(store.search_with_options("the oil prices", user=User("bo", ["board"])).hits)


def test_display_rows_have_their_neighbours_and_frames_hold_the_same(store):
    arguments = ("Close the red valve", {"documents": ["manual"]})
    found = store.search_with_options(*arguments, reformat_to_display=True)
    assert (found.hits[0].text_before, found.hits[0].text_after) == (
        "The pump has two valves.",
        "Then wait an hour.",
    )
    assert [(each.document, each.hits, each.score) for each in found.stats] == [
        ("manual", 3, found.hits[0].score)
    ]
    frames = store.search_with_options(*arguments, True, True)
    assert frames.hits.to_dict("records")[0]["text_after"] == "Then wait an hour."
    assert frames["stats"]["hits"].tolist() == [3]
    assert frames.to_dict() == found.to_dict()


def test_a_search_is_logged_with_the_callers_reference(store, kb):
    kb.search_with_options(
        "pump", {"max_results": 2}, collection="search", user_query="ticket-7", user=User("ann")
    )
    with psycopg.connect(store.url) as connection:
        query = "SELECT collection, user_name, question, hits FROM correlator.searches WHERE user_query = 'ticket-7'"
        assert connection.execute(query).fetchall() == [("search", "ann", "pump", 2)]


@pytest.mark.parametrize(
    ("question", "params", "message"),
    [
        (" ", {}, "question is empty"),
        ("oil", {"max_result": 3}, "'max_result'.*max_results"),
        ("oil", {"max_results": 0}, "max_results must be"),
        ("oil", {"rerank_threshold": 2}, "from 0 to 1"),
        ("oil", ["energy"], "must be a mapping"),
    ],
)
def test_bad_input_is_named(store, question, params, message):
    with pytest.raises(CorrelatorError, match=message):
        store.search_with_options(question, params)


def test_an_empty_store_says_that_there_is_nothing_yet(kb):
    found = kb.search_with_options("What drives prices?", RERANK)
    assert found.no_answer and "no passages in scope yet" in found.reason
    kb.ingest(text="Hello.", extractor="none")
    assert kb.search_with_options("What drives prices?", RERANK).no_answer
    assert "Nothing in scope holds a word" in kb.search_with_options("What drives prices?").warnings[-1]


def test_the_commands_print_what_the_methods_give(store):
    def run(*arguments):
        done = CliRunner().invoke(main, ["--store", store.url, "--collection", "search", *arguments])
        assert done.exit_code == 0, done.output
        return done.stdout

    run("templates", "save", "labour", '{"categories": ["labour"]}')
    assert "labour" in run("templates", "list")
    printed = json.loads(run("search", "the workers", "--template", "labour", "--format", "json"))
    assert printed == store.search_with_options("the workers", {"categories": ["labour"]}).to_dict()
    assert "Factories dismissed" in run("search", "the workers", "--top", "1", "--factored", "--context")
    assert "Embedded 0 of 19 passages" in run("embed")
