from correlator import Correlator, User

ASKED = 'SEARCH objects[name="barley"] -> RELATION[] -> objects[name="ferries"]'


def test_passages_follow_the_scope_and_every_write_and_come_newest_first(kb, shared_url, tmp_path):
    def add(into, name, **options):
        into.ingest(text=f"Barley lay by the ferries, says {name}.", name=name, extractor="none", **options)

    def found(**scope):
        return [hit.document for hit in kb.find_correlations(ASKED, **scope).passages]

    (tmp_path / "links.csv").write_text("source,target\nbarley,beer\nferries,noise\n")
    kb.ingest(tmp_path / "links.csv")
    with Correlator(shared_url, collection="beside the passages") as other:
        add(other, "stranger")
    add(kb, "old", date="2020-01-01")
    add(kb, "closed", date="2022-01-01", access="board")
    assert (found(), found(user=User("guest")), found(since="2021")) == (
        ["closed", "old"],
        ["old"],
        ["closed"],
    )
    add(kb, "new", date="2024-01-01")
    kb.remove("old")
    assert (found(), found(user=User("guest"))) == (["new", "closed"], ["new"])


def test_a_passage_about_another_place_is_no_mention_though_its_document_is_in_scope(kb, tmp_path):
    (tmp_path / "links.csv").write_text("source,target,context\nbarley,beer,Kenya\nferries,noise,Kenya\n")
    kb.ingest(tmp_path / "links.csv")
    kenya, chile = "Kenya had rain. " * 80, "In Chile barley lay by the ferries. " + "Chile was dry. " * 40
    kb.ingest(text=f"# Kenya\n\n{kenya}\n\n# Chile\n\n{chile}", name="both", extractor="none")
    assert len(kb.documents(place="Kenya")) == 2
    everywhere, there = (kb.find_correlations(ASKED, place=place) for place in (None, "Kenya"))
    assert (len(everywhere.gap.mentions), there.gap.mentions, there.passages) == (1, [], [])


def test_a_denial_is_found_in_every_scope_that_holds_it(kb, tmp_path):
    (tmp_path / "links.csv").write_text("source,target\nbarley,beer\nferries,noise\n")
    kb.ingest(tmp_path / "links.csv")
    (tmp_path / "no.csv").write_text("source,target,stance,date\nbarley,ferries,denied,2020-05-01\n")
    kb.ingest(tmp_path / "no.csv", access="board")
    kb.ingest(text="Nothing here.", name="closed", access="staff", extractor="none")
    scopes = [{}, {"user": User("ann", ["board"])}, {"user": User("guest")}, {"as_of": "2019-01-01"}]
    found = [kb.find_correlations(ASKED, engine="memory", **scope) for scope in scopes]
    assert [len(each.gap.denials) for each in found] == [1, 1, 0, 0]
