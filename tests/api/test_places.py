"""Places and times, from ingestion to every way of asking."""

import datetime as dt
import json
import uuid

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from correlator import Correlator, CorrelatorError
from correlator.cli import main
from correlator.web.app import create_app

TEXTS = {
    "nigeria.md": "# Nigeria\n\nLow oil prices weakened the economy. Corruption increased poverty.",
    "niger.md": "# Niger\n\nDrought reduced harvests.",
    "peru.md": "# Peru\n\nThe weak economy caused protests.",
    "general.md": "Sanctions raised oil prices. Smoking causes cancer.",
}


@pytest.fixture(scope="module")
def world(shared_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        (folder / name).write_text(f"---\ndate: 2024-03-01\n---\n{text}\n")
    (folder / "events.csv").write_text(
        "source,target\nMilitary (Russia),Ukraine\nPolice (Peru),Miners (Peru)\n"
    )
    with Correlator(shared_url, collection=f"test-{uuid.uuid4().hex}") as kb:
        kb.ingest(folder)
        yield kb


def documents(claims):
    return sorted({claim.document for claim in claims})


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("Nigeria", ["nigeria.md"]),
        ("Niger", ["niger.md"]),
        ("the Sahel", ["niger.md"]),
        ("Afryka Zachodnia", ["niger.md", "nigeria.md"]),
        (["Peru", "Niger"], ["events.csv", "niger.md", "peru.md"]),
        ("Japan", []),
    ],
)
def test_a_place_keeps_what_is_about_it_or_its_parts(world, place, expected):
    assert (
        documents(world.claims(place=place))
        == sorted(each.name for each in world.documents(place=place))
        == expected
    )


def test_a_place_narrows_objects_rows_and_counts(world):
    assert sorted(each.name for each in world.objects(place="Russia")) == ["Military (Russia)", "Ukraine"]
    status = world.status(place="Ukraine")
    assert (status.documents, status.objects, status.claims, status.links) == (1, 2, 1, 1)


def test_a_country_reaches_its_own_bodies_and_no_namesakes(kb, tmp_path):
    names = [
        "Russia",
        "Military (Russia)",
        "Court (Russian Federation)",
        "Police (South Sudan)",
        "Police (Sudan)",
        "Police (Nigeria)",
        "Niger",
    ]
    (tmp_path / "events.csv").write_text("source,target\n" + "".join(f"{name},Ukraine\n" for name in names))
    kb.ingest(tmp_path / "events.csv")

    def reached(condition):
        found = kb.find_correlations(f'SEARCH objects[{condition}] -> RELATION[] -> objects[name="Ukraine"]')
        return [path.objects[0] for path in found.paths]

    assert reached('about="Rosja"')[0] == "Russia" and sorted(reached('about="Russia"')) == sorted(names[:3])
    assert reached('name="Russia"') == ["Russia"]
    assert (reached('about="Sudan"'), reached('about="Niger"')) == (["Police (Sudan)"], ["Niger"])


def test_a_quote_says_where_and_when_it_was_written(world):
    [quote] = world.evidence("drought", "harvests")[0].evidence
    assert (quote.place, quote.document_date, quote.forecast) == ("Niger", dt.date(2024, 3, 1), False)
    assert "about Niger" in str(world.find_correlations("How does drought affect harvests?"))


def test_passages_are_kept_by_their_own_places(kb):
    sections = "".join(
        f"## {place}\n\n{'Drought hurt the farms. ' * 60}\n\n" for place in ("Sudan", "South Sudan")
    )
    kb.ingest(text=f"# Outlook\n\n{sections}", extractor="none")
    options = {"max_results": 50, "rerank_results": False, "wait_for_embeddings": False}
    everywhere, north, south = (
        {hit.chunk_id for hit in kb.search_with_options("drought farms", options, place=place).hits}
        for place in (None, "Sudan", "South Sudan")
    )
    assert north - south and south - north and north | south == everywhere
    assert "that place" in kb.search_with_options("drought farms", options, place="Chad").reason


def test_the_command_line_and_the_server_take_a_place(world, shared_url):
    arguments = ["--store", shared_url, "--collection", world._collection, "--format", "json"]
    done = CliRunner().invoke(main, ["claims", "--place", "Niger", "--place", "Russia", *arguments])
    assert {claim["place"] for claim in json.loads(done.stdout)["items"]} == {"Niger", "Russia, Ukraine"}
    with TestClient(create_app(world), base_url="http://localhost") as client:
        assert client.post("/api/status", json={"place": ["Niger", "Nigeria"]}).json()["documents"] == 2
        refused = client.post("/api/status", json={"place": "Nigeira"})
    assert refused.status_code == 400 and "Nigeria" in refused.text


def test_a_watch_has_its_own_place_or_else_the_lists(world, tmp_path):
    query = "query = 'SEARCH objects[name=\"drought\"] -> RELATION[] -> objects[]'"
    watchlist = tmp_path / "watch.toml"
    watchlist.write_text(
        f"name = 'w'\nplace = 'Peru'\n[[watch]]\nname = 'own'\nplace = ['the Sahel']\n{query}\n"
        f"[[watch]]\nname = 'list'\n{query}\n"
    )
    own, listed = world.run_report(watchlist, dry_run=True).watches
    assert (own.status, listed.status) == ("direct", "unknown") and "about Sahel" in own.summary
    watchlist.write_text(f"name = 'w'\n[[watch]]\nname = 'own'\nplace = 'Narnia'\n{query}\n")
    with pytest.raises(CorrelatorError, match="no place 'Narnia'"):
        world.run_report(watchlist, dry_run=True)


def test_reading_again_keeps_the_places(kb):
    kb.ingest(text="Drought reduced harvests.", metadata={"country": "Chad"}, extractor="none")
    kb.reextract()
    assert [claim.place for claim in kb.claims(place="Chad")] == ["Chad"]
    assert kb.status(place="Chad").chunks == 1


def test_a_sentences_month_counts_for_since(kb):
    kb.ingest(
        text="In December 2024 the strike reduced coal output. Floods will raise prices.", date="2025-01-10"
    )
    assert [(str(claim.date), claim.forecast) for claim in kb.claims(since="2024-10-01")] == [
        ("2024-12-01", False),
        ("2025-01-10", True),
    ]


def test_a_sentence_edited_from_one_release_to_the_next_is_one_witness(kb):
    def link(*texts):
        other = kb.collection(uuid.uuid4().hex)
        for number, text in enumerate(texts):
            other.ingest(text=text, name=f"{number}.txt", date=f"2020-0{number + 1}-01")
        [found] = other.evidence("drought", "harvests")
        return found

    first = "Drought reduced harvests, according to most farmers and grain traders in the northern valleys."
    edited = first.replace("most", "many").replace("northern valleys", "northern valleys again")
    independent = "Drought reduced harvests, a survey by the statistics office showed on Monday."
    repeated, separate = link(first, edited), link(first, independent)
    assert (repeated.witnesses, separate.witnesses) == (1, 2)
    assert repeated.factors["evidence"] < separate.factors["evidence"]
