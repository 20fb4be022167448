import pytest

from correlator.language.words.concepts import load_concepts
from correlator.model.errors import CorrelatorError
from correlator.pattern.likeness import likeness


def compared(asked, name):
    concepts = load_concepts()
    like = likeness(concepts.read(asked), concepts.read(name), concepts, narrower=True)
    return like and like.reason + " reversed" * like.reversed


@pytest.mark.parametrize(
    ("asked", "name", "outcome"),
    [
        ("the price of gas", "gas prices", "name"),
        ("drilling", "drilling activity", "name"),
        ("podatków", "podatek", "name"),
        ("prices", "falling prices", "name reversed"),
        ("manufacturing employment", "factory layoffs", "group reversed"),
        ("labor supply", "worker shortages", "group reversed"),
        ("stability of the state", "niestabilność polityczna", "group reversed"),
        ("kryzysu energetycznego", "energy crisis", "group"),
        ("economic growth", "recession", "group reversed"),
        ("home sales", "existing home sales", "narrower"),
        ("energy prices", "ceny gazu", "kind"),
        ("house prices", "home heating costs", None),
        ("ceny ropy", "oil and gas prices", "narrower"),
        ("households", "low-income households", "narrower"),
        ("wojna w Ukrainie", "rosyjska inwazja na Ukrainę", "narrower"),
        ("the war in Ukraine", "agresja Rosji na Ukrainę", "narrower"),
        ("oil", "oil prices", "aspect"),
        ("labor", "labor shortages", "aspect reversed"),
        ("węgiel", "ślad węglowy", None),
        ("emisja CO2", "emisja pyłów", None),
        ("pandemic", "pandemia COVID", "group"),
        ("oil prices", "gas prices", None),
        ("oil prices", "energy prices", None),
        ("oil prices", "non-oil prices", None),
        ("sales tax", "tax sales", None),
        ("imports", "exports", None),
        ("employment benefits", "unemployment benefits", None),
        ("car", "care", None),
        ("Gaza", "gas", None),
        ("rope", "oil", None),
        ("place", "wages", None),
        ("Nigerię", "Niger", None),
        ("Nigerię", "Nigeria", "name"),
        ("vitamin A", "vitamin D", None),
        ("C++", "C", None),
    ],
)
def test_how_a_name_fits_a_phrase(asked, name, outcome):
    assert compared(asked, name) == outcome


def test_every_listed_member_is_read_as_its_own_group():
    concepts = load_concepts()
    strays = [
        (member, group)
        for group, entry in concepts._groups.items()
        for field in ("en", "pl", "en_reversed", "pl_reversed")
        for member in entry.get(field, [])
        if [(t.group, t.reversed) for t in concepts.read(member).terms] != [(group, "reversed" in field)]
    ]
    assert strays == []


def test_the_user_can_add_and_replace_groups(tmp_path, monkeypatch):
    (tmp_path / "correlator.toml").write_text('[vocabulary]\nconcepts = "own.toml"')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "correlator.toml"))
    (tmp_path / "own.toml").write_text(
        '[groups.retention]\nen = "retention"\nen_reversed = "churn"\n'
        '[groups.employment]\nen = "hiring, jobs"'
    )
    assert compared("retention", "customer churn") == "narrower reversed"
    assert (compared("hiring", "jobs"), compared("hiring", "layoffs")) == ("group", None)


def test_a_kind_must_be_a_group(tmp_path, monkeypatch):
    (tmp_path / "correlator.toml").write_text('[vocabulary]\nconcepts = "own.toml"')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "correlator.toml"))
    (tmp_path / "own.toml").write_text('[groups.fruit]\nen = "fruit"\nkinds = "apple"')
    with pytest.raises(CorrelatorError, match="'apple', which is no group"):
        load_concepts()
