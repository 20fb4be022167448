import pytest

from correlator import CorrelatorError
from correlator.language.words.senses import polarity_between, sense_of, with_sense
from correlator.language.words.themes import theme_of
from correlator.model.claims import SteeringObject

SAME = [
    ("feed costs", "ceny pasz"),
    ("price of crude oil", "oil prices"),
    ("wholesale electricity prices", "hurtowe ceny energii elektrycznej"),
    ("retail fuel prices", "ceny detaliczne paliw"),
    ("demand for houses", "popyt na mieszkania"),
    ("labour shortages", "niedobór siły roboczej"),
    ("tight labor supply", "shortage of workers"),
    ("supply chain bottlenecks", "problems in supply chains"),
    ("house values", "home prices"),
    ("freight rates", "the cost of freight"),
    ("export volumes", "eksport"),
    ("wage growth", "płace"),
    ("unemployment rate", "stopa bezrobocia"),
    ("construction activity", "the construction sector"),
    ("tariffs on steel", "cła na stal"),
    ("inflation in Poland", "Polish inflation"),
    ("war in Ukraine", "wojna na Ukrainie"),
    ("monetary tightening", "tighter monetary policy"),
    ("privatisation programme", "privatization programs"),
]
OPPOSITE = [
    ("labor shortages", "labor availability"),
    ("tighter monetary policy", "easier monetary policy"),
    ("monetary policy accommodation", "zacieśnienie polityki pieniężnej"),
    ("tight labor market", "labor market slack"),
    ("lack of rain", "opady"),
    ("housing unaffordability", "affordability of homes"),
    ("nieefektywność energetyczna", "energy efficiency"),
    ("sharply falling sales of cars", "auto sales"),
    ("a collapse in oil prices", "oil prices"),
    ("cuts to aid", "aid"),
    ("the lifting of sanctions", "sankcje"),
    ("poor harvests", "zbiory"),
    ("worsening inflation", "easing inflation"),
    ("Fed tightening", "Fed easing"),
    ("tax cuts", "podatki"),
    ("job losses", "employment"),
    ("food insecurity", "bezpieczeństwo żywnościowe"),
    ("falling gas prices", "wzrost cen gazu"),
    ("cheap oil", "oil prices"),
    ("tight credit", "easy credit"),
    ("tighter lending standards", "looser credit standards"),
]
DIFFERENT = [
    ("inflation expectations", "inflation"),
    ("sanctions on Iran", "sanctions"),
    ("sanctions on Russia", "Russian sanctions"),
    ("exports to China", "exports from China"),
    ("invasion of Ukraine", "Ukrainian invasion"),
    ("investment in China", "Chinese investment"),
    ("Sudan's economy", "South Sudan's economy"),
    ("turkey prices", "prices in Turkey"),
    ("gas prices", "oil prices"),
    ("construction costs", "construction prices"),
    ("housing costs", "home prices"),
    ("loan losses", "loans"),
    ("government cuts", "government"),
    ("expansionary investment", "investment"),
    ("commercial growth", "commercial"),
    ("tax rates", "taxes"),
    ("layoffs", "unemployment"),
    ("low-income households", "income households"),
    ("higher education", "education"),
    ("monetary policy", "tight monetary policy"),
    ("farms", "agriculture"),
    ("bank loans", "loan banks"),
]


@pytest.mark.parametrize(
    ("first", "second", "polarity"),
    [(*pair, sign) for pairs, sign in ((SAME, 1), (OPPOSITE, -1), (DIFFERENT, 0)) for pair in pairs],
)
def test_two_names_are_one_thing_its_reverse_or_two_things(first, second, polarity):
    assert polarity_between(first, second) == polarity


@pytest.mark.parametrize(
    ("found", "joins"),
    [
        (SteeringObject("high school", "high school"), False),
        (SteeringObject("supply", "supply", generic=True), False),
        (SteeringObject("shell oil", "Shell Oil", named=True), False),
        (SteeringObject("russia", "Russia", named=True), True),
        (SteeringObject("export", "exports"), True),
    ],
)
def test_only_a_name_that_says_enough_may_join_others(found, joins):
    assert (with_sense(found, "en").sense is not None) == joins


def test_a_sense_has_a_thing_an_aspect_and_a_polarity():
    assert sense_of("driver shortages")[:3] == (("driver",), "supply", -1)


@pytest.mark.parametrize(
    "name", ["", " ", "of", "the", "-", "of of of", "w", "²", "falling", "a " * 500, "high ²"]
)
@pytest.mark.parametrize("language", [None, "en", "pl", "de"])
def test_no_odd_name_is_taken_for_a_real_one(name, language):
    assert sense_of(name, language).key != sense_of("prices").key


@pytest.mark.parametrize(
    ("name", "theme"),
    [
        ("natural gas prices", "energy prices"),
        ("dostawy gazu", "energy supply"),
        ("shortages of skilled welders and other workers", "labor supply"),
        ("supply chain snarls", "supply chains"),
        ("steel tariffs", "tariffs and trade policy"),
        ("winter weather", "weather"),
        ("bassoon lessons", None),
    ],
)
def test_a_name_has_the_closest_theme(name, theme):
    assert theme_of(name) == theme


def own_vocabulary(tmp_path, monkeypatch, name, text):
    (tmp_path / "own.toml").write_text(text)
    (tmp_path / "correlator.toml").write_text(f'[vocabulary]\n{name} = "own.toml"\n')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "correlator.toml"))


def test_a_users_theme_comes_before_a_built_in_one(tmp_path, monkeypatch):
    own_vocabulary(tmp_path, monkeypatch, "themes", '[themes]\npump = { en = "diesel", aspects = "price" }')
    assert (theme_of("ceny oleju napędowego"), theme_of("coal prices")) == ("pump", "energy prices")


def test_a_users_group_makes_wordings_one(tmp_path, monkeypatch):
    own_vocabulary(
        tmp_path, monkeypatch, "concepts", '[groups]\ncanola = { en = "canola, rapeseed", pl = "rzepak" }'
    )
    assert polarity_between("canola shortage", "podaż rzepaku") == -1


def test_a_group_that_is_like_no_group_is_refused(tmp_path, monkeypatch):
    own_vocabulary(
        tmp_path, monkeypatch, "concepts", '[groups]\ncanola = { en = "canola", like = "oilseed" }'
    )
    with pytest.raises(CorrelatorError, match="is like 'oilseed'"):
        sense_of("canola")
