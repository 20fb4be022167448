"""A verdict stays on what was judged, and tells nobody of evidence that they may not read."""

import pandas
import pytest

from correlator import CorrelatorError, User
from tests.reports.watching import between

GUEST, BO = User("guest"), User("bo", ["board"])


def table(kb, name, *rows, **options):
    columns = ["source", "target", "sign", "quote", "date"]
    cells = [dict(zip(columns, row.split(","), strict=False)) for row in rows]
    kb.ingest(pandas.DataFrame(cells), name=name, **options)


def test_a_verdict_given_during_a_merge_stays_on_the_name_given(kb):
    table(kb, "links", "alpha,x", "beta,x")
    [merge] = kb.merge("alpha", "beta")
    kb.verify("alpha", "x")
    assert [each.verified for each in kb.evidence("beta", "x")] == [True]
    kb.undo(merge.id)
    assert [kb.evidence(name, "x")[0].verified for name in ("alpha", "beta")] == [True, False]


def test_undoing_a_merge_frees_a_link_from_the_verdict_on_a_name_that_is_gone(kb):
    table(kb, "first", "alpha,x")
    table(kb, "second", "beta,x")
    [merge] = kb.merge("alpha", "beta")
    kb.reject("beta", "x")
    kb.remove("second")
    assert kb.status().links == 0
    kb.undo(merge.id)
    assert kb.status().links == 1


def test_undoing_a_verdict_on_a_name_that_is_gone_frees_the_link_of_the_name_merged_with_it(kb):
    table(kb, "second", "beta,x")
    rejection = kb.reject("beta", "x")
    table(kb, "first", "alpha,x")
    kb.merge("alpha", "beta")
    kb.remove("second")
    assert kb.status().links == 0
    kb.undo(rejection.id)
    assert kb.status().links == 1


def test_a_verdict_on_a_link_writes_no_other_link_of_its_ends(kb):
    table(kb, "hub", "hub,a", "hub,b", "c,a")

    def rows():
        with kb._graph(kb._scope()) as (tx, graph):
            return set(
                tx.rows("SELECT ctid::text, xmin::text FROM links WHERE graph_id = %s", [graph.collection.id])
            )

    before = rows()
    kb.verify("hub", "a")
    assert (len(before), len(rows() - before)) == (3, 1)


def test_a_verdict_on_merged_names_holds_in_a_scope_with_only_the_other(kb):
    table(kb, "first", "alpha,y")
    table(kb, "second", "beta,x")
    kb.merge("alpha", "beta")
    assert kb.reject("alpha", "x", user=GUEST).id == 2
    assert not kb.evidence("beta", "x", filters={"documents": ["second"]})


def test_a_restricted_alias_carries_no_rejection_to_a_public_link(kb):
    table(kb, "open", "beta,x")
    table(kb, "closed", "alpha,x", access="board")
    kb.ingest(pandas.DataFrame({"name": ["alpha"], "aliases": ["beta"]}), name="names", access="board")
    kb.reject("alpha", "x", user=BO)
    assert (len(kb.evidence("beta", "x", user=BO)), len(kb.evidence("beta", "x", user=GUEST))) == (0, 1)
    kb.remove("names")
    assert (len(kb.evidence("alpha", "x")), len(kb.evidence("beta", "x"))) == (0, 1)


def test_a_merge_or_alias_that_a_separation_blocks_is_refused(kb):
    table(kb, "links", "alpha,x", "beta,x", "gamma,x")
    kb.separate("alpha", "gamma")
    kb.merge("alpha", "beta")
    for join in (kb.merge, kb.add_alias):
        with pytest.raises(CorrelatorError, match="separates them"):
            join("beta", "gamma")
    assert len(kb.verdicts()) == 2


def test_a_note_is_shown_only_to_those_who_may_read_what_its_author_read(kb):
    table(kb, "open", "a,b,+")
    table(kb, "closed", "a,b,-", access="board")
    kb.verify("a", "b", note="The memo confirms it.", user=BO)
    kb.set_power("a", 5, note="From the memo.")
    kb.verify("a", "b", note="Seen in the press.", user=GUEST)
    kb.remove("closed")
    assert [each.note for each in kb.verdicts(user=GUEST)] == [None, None, "Seen in the press."]
    assert all(each.note for each in kb.verdicts(user=BO))


def test_verdicts_ids_count_no_hidden_ones_and_their_order_holds(kb):
    table(kb, "open", "a,b")
    table(kb, "closed", "c,d", access="board")
    hidden = [judge("c", "d") for judge in (kb.verify, kb.reject) * 3]
    assert (kb.verify("a", "b", user=GUEST).id, len(kb.evidence("c", "d"))) == (1, 0)
    kb.undo(hidden[-1].id, user=BO)
    assert kb.evidence("c", "d")[0].verified


def test_a_wrong_template_name_gives_away_no_other(kb):
    kb.save_template("merger with zorblat", {"categories": ["deals"]})
    with pytest.raises(CorrelatorError, match="no template") as caught:
        kb.documents(filters={"templates": ["x"]}, user=GUEST)
    assert "zorblat" not in str(caught.value)


@pytest.mark.parametrize("user", [None, GUEST])
@pytest.mark.parametrize("signs", ["+", "++", "++-", "+?"])
def test_a_sign_set_by_an_analyst_is_marked_and_makes_no_source_agree(kb, signs, user):
    table(kb, "closed", "c,d", access="board")
    for at, sign in enumerate(signs):
        table(kb, f"source {at}", f"a,b,{sign},Wording {at}.")
    [before] = kb.evidence("a", "b", user=user)
    verdict = kb.set_sign("a", "b", "-")
    [after] = kb.evidence("a", "b", user=user)
    assert (after.sign, after.sign_overridden, list(kb.contested(user=user))) == ("-", True, [])
    assert sorted((each.sign, each.against) for each in after.evidence) == [
        (s, s == "+") for s in sorted(signs)
    ]
    assert after.factors["evidence"] < before.factors["evidence"]
    found = kb.find_correlations(between("a", "b"), user=user)
    assert "sign set by an analyst" in str(found)
    assert "Wording" in str(found)
    kb.undo(verdict.id)
    assert kb.evidence("a", "b", user=user).items == [before]


def test_one_against_one_shows_both_sides(kb):
    table(kb, "one", "a,b,+,It rose.,2024-01-01")
    table(kb, "two", "a,b,-,It fell.,2024-02-01")
    [link] = kb.contested()
    assert [(each.quote, each.against) for each in link.evidence] == [("It fell.", False), ("It rose.", True)]


def test_opposite_verbs_for_one_pair_contest_each_other_but_other_relations_do_not(kb):
    for word in ("reduces", "increases", "exports"):
        kb.ingest(pandas.DataFrame({"source": ["a"], "target": ["b"], "relation": [word]}), name=word)
    links = {link.relation_type: link.contested for link in kb.evidence("a", "b")}
    assert links == {"reduces": True, "increases": True, "exports": False}
    [dispute] = kb.contested()
    assert [(each.document, each.against) for each in dispute.evidence] == [
        ("increases", False),
        ("reduces", True),
    ]
