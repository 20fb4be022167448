"""The explorer's map, as its route gives it."""

import pytest

from tests.web.test_api import client, upload

LINKS = b"""source,target,sign,date
oil prices,inflation,+,2023-01-01
oil prices,inflation,+,2023-06-01
diesel costs,inflation,+,2023-02-01
diesel costs,oil prices,+,2023-02-01
inflation,protests,+,2024-01-01
Gazprom,gas prices,+,2024-02-01
"""


def mapped(http, **body):
    response = http.post("/api/explorer/map", json=body)
    assert response.is_success, response.text
    return response.json()


def test_objects_are_gathered_by_theme_and_what_is_left_out_is_counted(kb):
    upload(http := client(kb), "links.csv", LINKS)
    whole = mapped(http)
    assert [(each["name"], each["objects"], each["claims"]) for each in whole["regions"]] == [
        ("energy prices", 3, 5), ("inflation", 1, 4), ("Gazprom", 1, 1), ("protest and unrest", 1, 1),
    ]  # fmt: skip
    assert whole["flows"][0] == {"source": "energy prices", "target": "inflation", "claims": 3}
    assert "What is the effect of oil prices on protests?" in whole["questions"][3]
    part = mapped(http, top=1)
    assert (part["claims"], part["claims_shown"], part["complete"], part["flows"]) == (6, 5, False, [])


def test_an_arrow_opens_into_its_links_and_a_rejected_link_leaves_the_map(kb):
    def links():
        found = mapped(http, zoom=["energy prices", "inflation"])["links"]
        return [(each["source"], each["claims"]) for each in found]

    upload(http := client(kb), "links.csv", LINKS)
    assert links() == [("oil prices", 2), ("diesel costs", 1)]
    kb.reject("oil prices", "inflation")
    assert links() == [("diesel costs", 1)]


@pytest.mark.parametrize("zoom", [[], ["drought and water"], ["protest and unrest"]])
def test_the_map_of_a_scope_is_that_of_a_store_holding_only_the_scope(guarded, tmp_path, zoom):
    seen = mapped(client(guarded, guarded.create_token("ann")), zoom=zoom)
    board = client(guarded, guarded.create_token("bob", groups=["board"]))
    assert "takeover plan" in str(mapped(board, zoom=zoom))
    assert mapped(board, zoom=zoom, filters={"categories": ["news"]}) == seen
    guarded.remove("secret.csv")
    assert mapped(board, zoom=zoom) == seen


def test_a_hidden_region_is_answered_as_one_that_does_not_exist(guarded):
    ann = client(guarded, guarded.create_token("ann"))
    (hidden,) = guarded.objects("takeover")
    assert mapped(ann, zoom=[hidden.id]) == mapped(ann, zoom=["no such theme"])
    assert client(guarded).post("/api/explorer/map", json={}).status_code == 401


def test_dates_narrow_the_map_and_an_empty_scope_has_none(kb):
    upload(http := client(kb), "links.csv", LINKS)
    assert [each["name"] for each in mapped(http, as_of="2023-12-31")["regions"]] == [
        "energy prices",
        "inflation",
    ]
    assert mapped(http, as_of="2020")["regions"] == []


def test_themes_are_named_in_the_language_of_the_collection_and_of_the_question(kb):
    for text in (
        "Wzrost cen węgla spowodował wzrost inflacji.",
        "Wzrost cen gazu spowodował wzrost inflacji.",
    ):
        kb.ingest(text=text, extractor="rules")
    assert {"key": "energy prices", "name": "ceny energii i paliw"}.items() <= next(
        region.items() for region in mapped(client(kb))["regions"] if region["objects"] == 2
    )
    found = kb.find_correlations("Co wpływa na inflację?")
    assert [theme.name for theme in found.themes] == ["ceny energii i paliw"]
    assert "ceny energii i paliw" in found.summary


def test_polish_names_get_polish_questions_that_find_answers(kb):
    table = "source,target,sign\nceny energii,inflacja bazowa,+\ninflacja bazowa,siła nabywcza,-\n"
    upload(http := client(kb), "links.csv", table.encode())
    questions = [kind[0] for kind in mapped(http)["questions"]]
    assert questions[3] == "Jaki jest wpływ „ceny energii” na „siła nabywcza”?"
    answers = [kb.find_correlations(question) for question in questions]
    assert [bool(each.paths) for each in answers] == [True] * 5
    assert [each.direction for each in answers[4].what_if] == ["+", "-"]
