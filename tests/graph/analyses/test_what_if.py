import numpy as np
import pytest

from correlator import Correlator, CorrelatorError, User
from tests.reports.watching import links

TEXTS = [
    ("2021-03-01", "Higher oil prices increased drilling. Increased drilling boosted employment."),
    ("2021-04-01", "Higher oil prices reduced consumer spending."),
    ("2021-05-01", "Consumer spending boosted tax revenue."),
    ("2015-05-01", "Consumer spending boosted imports."),
    ("2021-06-01", "Oil production boosted exports."),
    ("2021-07-01", "In Nigeria, the drought raised food prices."),
    ("2021-08-01", "In Peru, higher food prices fuelled protests."),
    ("2021-09-01", "In Nigeria, higher food prices increased hunger."),
    ("2021-10-01", "Labor shortages raised wages."),
]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def told(shared_url):
    with Correlator(shared_url, collection="what-if") as kb:
        for date, text in TEXTS:
            kb.ingest(text=text, name=date, date=date, extractor="rules")
        yield kb


def moves(found):
    return {each.name: (each.direction, each.order) for each in found}


def test_a_change_is_followed_through_three_orders(kb):
    links(kb, "tariffs,costs,+", "costs,sales,-", "sales,jobs,+", "jobs,votes,+")
    assert moves(kb.what_if({"tariffs": "+"})) == {"costs": ("+", 1), "sales": ("-", 2), "jobs": ("-", 3)}
    assert moves(kb.what_if({"tariffs": "-"}, depth=2)) == {"costs": ("-", 1), "sales": ("+", 2)}


def test_opposed_routes_are_mixed_with_the_best_chain_of_each_side(kb):
    links(kb, "tariffs,steel,+", "steel,jobs,+", "tariffs,exports,-", "exports,jobs,+")
    [jobs] = [each for each in kb.what_if({"tariffs": "+"}) if each.name == "jobs"]
    sides = {side: path.objects[1] for side, path in zip(jobs.path_directions, jobs.paths, strict=True)}
    assert (jobs.direction, jobs.size, sides) == ("mixed", None, {"+": "steel", "-": "exports"})


def test_two_changes_can_pull_against_each_other(kb):
    links(kb, "tariffs,costs,+", "oil,costs,+", "tariffs,oil,+")
    assert moves(kb.what_if({"tariffs": "+", "oil": "-"})) == {"costs": ("mixed", 1)}
    assert moves(kb.what_if({"tariffs": "+", "oil": "+"})) == {"costs": ("+", 1)}


def test_feedback_is_named_by_what_it_does_to_the_change(kb):
    links(
        kb,
        "inflation,wages,+",
        "wages,inflation,+",
        "inflation,rates,+",
        "rates,loans,-",
        "loans,inflation,+",
    )
    found = kb.what_if({"inflation": "-"})
    assert {(each.effect, each.path.objects[1]) for each in found.feedback} == {
        ("amplifies", "wages"),
        ("damps", "rates"),
    }
    assert "inflation" not in moves(found)


@pytest.mark.parametrize("seed", range(3))
def test_sizes_equal_the_sum_of_the_matrixs_powers(kb, seed):
    chance, size = np.random.default_rng(seed), 12
    matrix = chance.uniform(0.05, 1, (size, size)).round(2) * chance.choice([-1, 0, 0, 0, 0, 1], (size, size))
    np.fill_diagonal(matrix, 0)
    matrix[0, 2], matrix[1, 3] = 0.5, -0.25
    rows = [f"n{a},n{b},{'+' if w > 0 else '-'},{abs(w)}" for (a, b), w in np.ndenumerate(matrix) if w]
    links(kb, *rows, header="source,target,sign,strength")
    pushes = np.array([1, -1, *[0] * (size - 2)])
    for depth in (1, 2, 3):
        expected = sum(pushes @ np.linalg.matrix_power(matrix, power) for power in range(1, depth + 1))
        found = kb.what_if({"n0": "+", "n1": "-"}, depth=depth)
        sizes = {each.name: each.size for each in found}
        assert sizes == pytest.approx({name: expected[int(name[1:])] for name in sizes})
        assert {f"n{at}" for at in np.flatnonzero(expected) if at > 1} <= set(sizes)
        assert list(map(abs, sizes.values())) == sorted(map(abs, sizes.values()), reverse=True)


def test_one_link_without_a_strength_leaves_all_beyond_it_without_a_size(kb):
    rows = "a,b,+,0.5", "b,c,+,", "c,d,+,0.5", "a,d,+,0.5", "b,e,-,0.4"
    links(kb, *rows, header="source,target,sign,strength")
    assert {each.name: each.size for each in kb.what_if({"a": "+"})} == {
        "b": 0.5,
        "c": None,
        "d": None,
        "e": -0.2,
    }


def test_later_orders_are_not_crowded_out(kb):
    links(kb, *(f"hub,first{n},+" for n in range(30)), "first7,second,+", "second,third,-")
    assert [each.order for each in kb.what_if({"hub": "+"}, top=5)] == [1, 1, 1, 2, 3]


def test_a_link_that_has_ended_or_is_rejected_carries_nothing(kb):
    rows = "a,b,+,2020-01-01,2021-01-01", "a,c,+,2023-01-01,", "a,d,+,2023-01-01,"
    links(kb, *rows, header="source,target,sign,date,until")
    kb.reject("a", "d")
    assert list(moves(kb.what_if({"a": "+"}))) == ["c"]


def test_texts_give_directions_and_no_sizes_within_one_period(told):
    found = told.what_if({"oil prices": "+"})
    assert moves(found) == {
        "drilling": ("+", 1),
        "consumer spending": ("-", 1),
        "employment": ("+", 2),
        "tax revenues": ("-", 2),
    }
    assert {each.size for each in found} == {None}
    grades = {each.name: each.paths[0].grade for each in found}
    assert (grades["employment"], grades["tax revenues"]) == ("stated", "supported")


def test_a_change_stays_in_its_country(told):
    assert set(moves(told.what_if({"drought": "+"}))) == {"food prices", "hunger"}


def test_a_thing_can_be_pushed_from_its_other_side(told):
    assert moves(told.what_if({"labor supply": "+"})) == {"wages": ("-", 1)}


def test_a_question_gives_the_change_and_the_thing_to_watch(told):
    assert moves(told.what_if("What would happen if oil prices fell?"))["drilling"] == ("-", 1)
    assert moves(told.what_if("What would happen to employment if oil prices rose?")) == {
        "employment": ("+", 2)
    }


@pytest.mark.parametrize(
    "question", ["What if oil prices collapse?", "Suppose oil prices weaken. What follows?"]
)
def test_a_fall_in_other_words_is_a_fall(told, question):
    assert [(each.name, each.direction) for each in told.what_if(question).changes] == [("oil prices", "-")]


def test_an_unknown_thing_is_not_taken_for_one_with_no_effect(told):
    found = told.what_if({"zeppelins": "+"})
    assert (found.items, found.warnings) == ([], ['Nothing in scope is known as "zeppelins".'])
    assert "nothing was pushed" in found.summary


def test_hidden_documents_carry_nothing(kb):
    links(kb, "a,b,+")
    links(kb, "b,secret,+", name="closed.csv", access=["board"])
    assert list(moves(kb.what_if({"a": "+"}, user=User("ann")))) == ["b"]
    assert list(moves(kb.what_if({"a": "+"}))) == ["b", "secret"]


def test_an_empty_store_has_nothing_to_push(kb):
    found = kb.what_if({"oil": "+"})
    assert (len(found), list(found.to_pandas().columns)[:3]) == (0, ["rank", "name", "direction"])


@pytest.mark.parametrize("changes", [{}, {"oil": "up"}, {"oil": 1}, {"": "+"}, {3: "+"}, ["oil"], None, ""])
def test_bad_changes_are_refused(kb, changes):
    with pytest.raises(CorrelatorError, match=r"change|question"):
        kb.what_if(changes)


def test_a_chain_on_one_document_gives_way_to_several_on_more(kb):
    halves = ["The drought raised hay prices.", "Higher hay prices reduced herd sizes."]
    kb.ingest(text=halves, extractor="rules")
    assert "herd sizes" in [each.name for each in kb.what_if({"drought": "+"})]
    firm = ["The drought raised wheat prices.", "A long drought also pushed up wheat prices."]
    firm += [f"Higher wheat prices raised {each}." for each in ("bread prices", "farm income", "land values")]
    kb.ingest(text=firm, extractor="rules")
    later = {each.name for each in kb.what_if({"drought": "+"}) if each.order == 2}
    assert (len(later), "herd sizes" in later) == (3, False)


def test_among_many_claims_a_doubtful_chain_is_listed_only_if_asked_for(kb, monkeypatch):
    sound = "Higher hay prices reduced herd sizes."
    texts = [
        "The drought raised hay prices.",
        sound,
        "The drought reduced demand. Strong demand boosted sand mining.",
    ]
    kb.ingest(text=texts, extractor="rules")

    def later(question="What if the drought increases?"):
        return {each.name for each in kb.what_if(question) if each.order == 2}

    assert later() == {"herd sizes", "sand mining"}
    monkeypatch.setattr("correlator.graph.analyses.choice.MANY_CLAIMS", 2)
    assert later() == {"herd sizes"}
    monkeypatch.setattr("correlator.graph.analyses.choice.SOUND", 0.99)
    assert later() == set()
    assert "herd sizes" in kb.what_if({"drought": "+"}).warnings[0]
    assert later("What happens to herd sizes if the drought increases?") == {"herd sizes"}
