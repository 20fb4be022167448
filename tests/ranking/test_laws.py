"""The laws of ranking, through the public interface. Each compares two links that are otherwise alike."""

import pandas
import pytest

from correlator import CorrelatorError


def table(kb, *rows, name=None, **labels):
    fields = ("source", "target", "sign", "date", "quote", "verified", "stance", "until")
    frame = pandas.DataFrame([{field: row.get(field) for field in fields} for row in rows])
    assert not kb.ingest(frame, name=name, **labels).failed


def rows(target, count=1, source="a", sign="+", **fields):
    return [
        {"source": source, "target": target, "sign": sign, "quote": f"Note {n} says {sign}", **fields}
        for n in range(count)
    ]


def best(kb, source="a", **options):
    found = kb.find_correlations(f'SEARCH objects[name="{source}"] -> RELATION[] -> objects[]', **options)
    return {path.objects[-1]: path for path in found.paths}


def potentials(kb, **options):
    return {name: path.potential for name, path in best(kb, **options).items()}


def test_verified_outranks_unverified_however_often_repeated(kb):
    table(kb, *rows("often", 500), *rows("once"))
    kb.verify("a", "once")
    found = potentials(kb)
    assert found["once"] > found["often"]


def test_two_witnesses_outrank_one_sentence_repeated_50_times(kb):
    repeated = [row for day in range(50) for row in rows("pasted", date=f"{1975 + day}-01-01")]
    table(kb, *repeated, *rows("seen twice", 2, date="2024-01-01"), *rows("once", date="2024-01-01"))
    found = best(kb)
    assert found["seen twice"].potential > found["pasted"].potential == found["once"].potential
    assert [found[name].links[0].witnesses for name in ("seen twice", "pasted")] == [2, 1]


def test_many_dated_rows_are_more_evidence_than_one(kb):
    weekly = [
        {"source": "a", "target": "weekly", "date": day}
        for day in pandas.date_range("2021", periods=156, freq="W")
    ]
    table(kb, *weekly, {"source": "a", "target": "once", "date": weekly[-1]["date"]})
    found = best(kb)
    assert found["weekly"].factors["evidence"] == pytest.approx(0.9 * 156 / 157)
    assert found["once"].factors["evidence"] == pytest.approx(0.45)


def test_contradiction_lowers_a_link_but_3_against_100_barely_does(kb):
    table(
        kb,
        *rows("sure", 100),
        *rows("nearly", 100),
        *rows("nearly", 3, sign="-"),
        *rows("split", 3),
        *rows("split", sign="-"),
    )
    found = best(kb)
    assert 0.96 < found["nearly"].potential / found["sure"].potential < 1
    assert [found[name].links[0].contested for name in ("sure", "nearly", "split")] == [False, False, True]
    assert [link.target for link in kb.contested()] == ["split"]


def test_a_link_that_is_only_denied_or_intended_is_no_link(kb):
    table(kb, *rows("b", stance="denied"), *rows("c", stance="intended"), *rows("d", stance="hedged"))
    assert {name: path.factors["evidence"] for name, path in best(kb).items()} == {"d": pytest.approx(0.3)}
    gap = kb.find_correlations('SEARCH objects[name="a"] -> RELATION[] -> objects[name="b"]').gap
    assert [each.stance for each in gap.denials] == ["denied"]


def test_current_outranks_historical_and_that_outranks_ended(kb):
    table(
        kb,
        *rows("now", date="2024-01-01"),
        *rows("then", date="2023-01-01"),
        *rows("over", date="2023-06-01", until="2023-12-01"),
    )
    found = best(kb)
    assert {name: path.factors["activity"] / 0.8 for name, path in found.items()} == pytest.approx(
        {"now": 1, "then": 0.6, "over": 0.2}
    )
    assert list(found) == ["now", "then", "over"]


def test_a_link_that_ended_after_the_newest_claim_is_ended(kb):
    table(kb, *rows("open", date="2020-01-01"), *rows("closed", date="2020-01-01", until="2020-12-31"))
    for engine in ("postgres", "memory"):
        found = best(kb, engine=engine)
        assert {name: path.factors["activity"] / 0.8 for name, path in found.items()} == pytest.approx(
            {"open": 0.6, "closed": 0.2}
        )
    assert len(set(potentials(kb, as_of="2020-06-30").values())) == 1


def test_mutual_outranks_one_way(kb):
    recent = [row for name in ("active", "passive", "one way") for row in rows(name, date="2024-01-01")]
    table(
        kb,
        *recent,
        *rows("a", source="active", date="2023-10-01"),
        *rows("a", source="passive", date="2015-01-01"),
    )
    assert [path.factors["activity"] for path in best(kb).values()] == pytest.approx([1, 0.9, 0.8])
    assert list(best(kb)) == ["active", "passive", "one way"]


def test_more_powerful_outranks_less_unless_power_weighs_nothing(kb):
    table(kb, *rows("big"), *rows("small"))
    kb.ingest(pandas.DataFrame({"name": ["big", "small"], "type": "firm", "power": [900, 3]}))
    found, level = potentials(kb), potentials(kb, weights={"power": 0})
    assert found["big"] > found["small"]
    assert level["big"] == level["small"]


def test_being_mentioned_often_is_not_power(kb):
    table(kb, *rows("hub"), *rows("leaf"), *(row for n in range(30) for row in rows(f"x{n}", source="hub")))
    found = best(kb)
    assert found["hub"].factors["power"] == found["leaf"].factors["power"] == 0.5
    assert found["x0"].factors["specificity"] < 1


def test_a_path_never_outranks_its_own_first_link(kb):
    table(
        kb,
        *rows("b"),
        *rows("c", 200, source="b", verified="yes"),
        *rows("d", 200, source="c", verified="yes"),
    )
    assert list(potentials(kb)) == ["b", "c", "d"]


def test_ingesting_in_another_order_or_twice_changes_nothing(kb):
    parts = {
        "one": rows("b", 2),
        "two": rows("b", sign="-") + rows("c", source="b"),
        "three": rows("A", source="c"),
    }
    results = []
    for number, order in enumerate([("one", "two", "three"), ("three", "two", "one", "two", "three")]):
        other = kb.collection(f"{kb._collection} {number}")
        for name in order:
            table(other, *parts[name], name=name)
        results.append([(path.objects, path.factors) for path in best(other).values()])
    assert results[0] == results[1] != []


@pytest.mark.parametrize(
    "weights", [{"luck": 1}, {"power": -1}, {"power": float("nan")}, {"power": "2"}, [1]]
)
def test_a_wrong_weight_is_named(kb, weights):
    with pytest.raises(CorrelatorError, match=r"luck|power"):
        best(kb, weights=weights)


def test_the_settings_give_default_weights_and_the_half_life(kb, tmp_path, monkeypatch):
    table(kb, *rows("now", date="2024-01-31"), *rows("then", date="2024-01-01"))
    (tmp_path / "correlator.toml").write_text("[ranking]\nhalf_life_days = 30\nevidence = 0\npower = 0\n")
    monkeypatch.chdir(tmp_path)
    assert potentials(kb) == pytest.approx({"now": 0.8, "then": 0.48})
