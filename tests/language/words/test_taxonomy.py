import pytest

from correlator.language.words.taxonomy import classify, standard_value
from correlator.model.claims import SteeringObject
from correlator.model.errors import CorrelatorError


def typed(name, language="en", **fields):
    return classify(SteeringObject(name.lower(), name, **fields), language)


@pytest.mark.parametrize(
    ("name", "language", "domain", "system_class", "features"),
    [
        ("energy crisis", "en", "energy", "environment", ("crisis",)),
        ("kryzys energetyczny", "pl", "energy", "environment", ("crisis",)),
        ("state stability", "en", "politics", "autonomous_system", ("stability",)),
        ("stability of the state", "en", "politics", "autonomous_system", ("stability",)),
        ("stabilność państwa", "pl", "politics", "autonomous_system", ("stability",)),
        ("grid stability", "en", "energy", "heteronomous_system", ("stability",)),
        ("government subsidies", "en", "finance", "tool", ()),
        ("hurtowe ceny gazu", "pl", "energy", "environment", ("price",)),
        ("purchasing power", "en", "economy", "heteronomous_system", ()),
        ("layoffs", "en", "labour", "heteronomous_system", ()),
        ("zorbing", "en", "other", "heteronomous_system", ()),
    ],
)
def test_a_name_gets_its_domain_class_and_features(name, language, domain, system_class, features):
    found = typed(name, language)
    assert (found.domain, found.system_class, found.features) == (domain, system_class, features)


def test_a_named_actor_steers_itself_and_a_country_is_known():
    assert (typed("Rosja", "pl", named=True).type, typed("Acme", named=True).type) == ("country", None)
    assert typed("Acme", named=True).system_class == "autonomous_system"


def test_what_a_document_declared_is_kept():
    assert typed("oil prices", domain="finance").domain == "finance"


@pytest.fixture
def own_taxonomy(tmp_path, monkeypatch):
    (tmp_path / "correlator.toml").write_text('[vocabulary]\ntaxonomy = "own.toml"')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "correlator.toml"))
    return tmp_path / "own.toml"


def test_the_users_entries_come_before_the_built_in_ones(own_taxonomy):
    own_taxonomy.write_text('[domains.space]\nspellings = "kosmos"\nen = ["rocket", "satellite"]')
    assert (typed("rocket fuel").domain, typed("diesel fuel").domain) == ("space", "energy")
    assert standard_value("type", "kosmos") == "space"


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (None, "cannot be read"),
        ("[domains", "TOML"),
        ("[colours.red]", "not one of its tables"),
        ("[domains.space]\nde = 'Rakete'", "keys among"),
        ("[domains.space]\nen = 3", "list of phrases"),
        ("[classes.robot]", "no system class"),
    ],
)
def test_a_faulty_file_is_named(own_taxonomy, content, says):
    if content:
        own_taxonomy.write_text(content)
    with pytest.raises(CorrelatorError, match=rf"own\.toml.*{says}"):
        typed("rocket")
