"""The SQL of document filters, against a plain Python reading of the same rules."""

import datetime as dt
import json
import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator import Correlator, CorrelatorError

ODD = "%s `$x`] \\'/"
SCALARS = [0, 1, 1.0, 2.5, True, False, None, "", "1", "a", "B", "ż", "war", ODD]
VALUES = [*SCALARS, [], [1, 2], [2, 5, 6, 7], ["a", True], [[1, 2]], [None, ODD]]
KEYS = ["x", "0", ODD]
EXAMPLE = {"labels": {"1": ["conflict"], "5": {"6": {"7": 125}}}, "main": "war"}
RECORDS = [
    {
        "id": f"d{n % 23}",
        "path": ["news/a.jsonl", "news/100%.jsonl", "law/a.jsonl"][n % 3],
        "text": "Text.",
        "category": ["energy", "law", ODD, None][n % 4],
        "date": f"{2000 + n}-01-01",
        "metadata": {"x": value, ODD: {"0": VALUES[-n], "x": VALUES[n // 2]}, "0": [VALUES[n // 3]]},
    }
    for n, value in enumerate(VALUES)
] + [
    {"id": "d0", "path": "law/a.jsonl", "text": "Text.", "category": None, "date": None, "metadata": EXAMPLE}
]
TEMPLATES = {"laws": {"categories": ["law"], "documents": ["d0"]}, "late": {"date_from": "2010"}}


@pytest.fixture(scope="module")
def store(shared_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("filters")
    for record in RECORDS:
        (folder / record["path"]).parent.mkdir(exist_ok=True)
        with (folder / record["path"]).open("a", encoding="utf-8") as file:
            print(json.dumps({k: v for k, v in record.items() if k != "path" and v is not None}), file=file)
    with Correlator(shared_url, collection="filters") as kb:
        kb.ingest(folder / "news", folder / "law", extractor="none")
        for name, filters in TEMPLATES.items():
            kb.save_template(name, filters)
        yield kb


def chosen(kb, filters):
    return {(document.relative_path, document.name) for document in kb.documents(filters=filters)}


def kind(value):
    return float if type(value) is int else type(value)


def same(one, other):
    if kind(one) is list is kind(other):
        return len(one) == len(other) and all(map(same, one, other))
    return kind(one) is kind(other) and one == other


def holds(name, held, wanted):
    if isinstance(wanted, dict):
        return isinstance(held, dict) and all(
            k in held and holds(name, held[k], v) for k, v in wanted.items()
        )
    if name in ("in", "hse"):
        lists = [each if isinstance(each, list) else [each] * (name == "in") for each in (held, wanted)]
        return any(same(one, other) for one in lists[0] for other in lists[1])
    if name in ("eq", "ne"):
        return kind(held) is kind(wanted) and same(held, wanted) == (name == "eq")
    compare = getattr(operator, name.replace("te", "e"))
    return kind(held) is kind(wanted) and kind(held) in (float, str) and compare(held, wanted)


def passes(record, filters):
    tests = {
        "categories": lambda name: record["category"] == name,
        "documents": lambda name: record["id"] == name,
        "relative_path_contains": lambda phrase: phrase in record["path"],
        "templates": lambda name: passes(record, TEMPLATES[name]),
    }
    selections = [any(map(test, filters[key])) for key, test in tests.items() if key in filters]
    if "metadata_filters" in filters:
        selections += [
            holds(f["operator"], record["metadata"], f["field"]) for f in filters["metadata_filters"]
        ] or [False]
    if filters.get("only_template_documents"):
        selections = [any(map(tests["templates"], filters.get("templates", [])))]
    return (
        (not selections or (all if filters.get("use_and_operator") else any)(selections))
        and record["path"] in filters.get("relative_paths", [record["path"]])
        and ("date_from" not in filters or (record["date"] or "") >= filters["date_from"])
    )


def some(*items):
    return st.lists(st.sampled_from(items), max_size=2)


def fields(leaves):
    return st.dictionaries(st.sampled_from(KEYS), leaves, min_size=1, max_size=2)


METADATA = st.fixed_dictionaries(
    {
        "operator": st.sampled_from(["eq", "ne", "gt", "lt", "gte", "lte", "in", "hse"]),
        "field": fields(st.sampled_from(VALUES) | fields(st.sampled_from(VALUES))),
    }
)
FILTERS = st.fixed_dictionaries(
    {},
    optional={
        "categories": some("energy", "law", ODD, "absent"),
        "documents": some("d0", "d1", "d7", "absent"),
        "relative_path_contains": some("news", "%", "_", "a.jsonl"),
        "templates": some(*TEMPLATES),
        "metadata_filters": st.lists(METADATA, max_size=2),
        "use_and_operator": st.booleans(),
        "only_template_documents": st.booleans(),
        "relative_paths": some("news/a.jsonl", "news/100%.jsonl", "a.jsonl"),
    },
)


@settings(max_examples=250)
@given(FILTERS | METADATA.map(lambda one: {"metadata_filters": [one]}))
def test_sql_chooses_what_the_oracle_does(store, filters):
    assert chosen(store, filters) == {(r["path"], r["id"]) for r in RECORDS if passes(r, filters)}


@pytest.mark.parametrize("name", ["eq", "ne", "gt", "lt", "gte", "lte", "in", "hse"])
def test_each_operator_agrees_with_the_oracle_on_every_pair_of_values(store, name):
    for value in VALUES:
        filters = {"metadata_filters": [{"operator": name, "field": {"x": value}}]}
        assert chosen(store, filters) == {(r["path"], r["id"]) for r in RECORDS if passes(r, filters)}, value


@pytest.mark.parametrize(
    ("name", "field", "count"),
    [
        ("in", {"labels": {"1": "conflict"}}, 1),
        ("gt", {"main": "war"}, 0),
        ("eq", {"labels": {"5": {"6": {"7": 125}}}}, 1),
        ("eq", {"main": "war", "labels": {"5": {"6": {"7": 124}}}}, 0),
        ("hse", {"x": [7, 9]}, 1),
        ("hse", {"x": []}, 0),
    ],
)
def test_worked_examples(store, name, field, count):
    assert len(chosen(store, {"metadata_filter": {"operator": name, "field": field}})) == count


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"category": ["law"]}, "'category'.*categories, documents"),
        ({"metadata_filters": {"operator": "like", "field": {"x": 1}}}, "'like'.*eq, ne"),
        ({"metadata_filters": {"operator": "eq", "field": {}}}, "must end in a value"),
        ({"metadata_filters": {"operator": "eq", "field": {"x": float("nan")}}}, "finite numbers"),
        ({"metadata_filters": ["x"]}, "looks like"),
        ({"templates": [99_999]}, "'99999'.*laws"),
        ({"use_and_operator": "false"}, "true or false"),
        ({"categories": [None]}, "list of texts"),
    ],
)
def test_a_wrong_filter_is_named_with_the_valid_ones(store, filters, message):
    with pytest.raises(CorrelatorError, match=message):
        chosen(store, filters)


def test_a_template_is_replaced_in_place_and_may_hold_relative_dates(kb):
    for name, age in {"fresh": 3, "stale": 40}.items():
        day = dt.date.today() - dt.timedelta(days=age)
        kb.ingest(text="Text.", name=name, date=day, metadata={"due": str(day)}, extractor="none")
    recent = kb.save_template("recent", {"date_from": "{today-1m}"})
    assert [d.name for d in kb.documents(filters={"templates": [recent.id]})] == ["fresh"]
    overdue = {"metadata_filter": {"operator": "lt", "field": {"due": "{today-7d}"}}}
    assert kb.save_template("recent", overdue).id == recent.id
    assert [d.name for d in kb.documents(filters={"templates": "recent"})] == ["stale"]
    with pytest.raises(CorrelatorError, match="cannot use other templates"):
        kb.save_template("loop", {"templates": ["loop"]})
    assert kb.delete_template("recent").filters == overdue
    assert list(kb.templates()) == []
