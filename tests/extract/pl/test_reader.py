import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator.extract.lexicons import load_lexicon
from correlator.extract.pl.lexicon import cues
from correlator.extract.prose import extract
from correlator.language.words import polish

pytestmark = pytest.mark.skipif(not polish.has_dictionary(), reason="Morfeusz has no wheel for this platform")


def read(text, date=None):
    return extract([text], "pl", [date])[0]


def links(text):
    found = read(text)
    names = {found_object.key: found_object.name for found_object in found.objects}
    return {
        f"{names[claim.source]} > {names[claim.target]} {claim.sign} {claim.stance}".removesuffix(" asserted")
        for claim in found.claims
    }


def cases(table):
    rows = [line.split("|") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(
        ("text", "expected"), [(text.strip(), {link.strip() for link in found}) for text, *found in rows]
    )


@cases("""
Susze powodują wzrost cen żywności. | susze > ceny żywności +
Kryzys energetyczny osłabia stabilność państwa. | kryzys energetyczny > stabilność państwa -
Dług przyczynił się do niepokojów społecznych. | dług > niepokoje społeczne +
Protesty społeczne zagrażają stabilności państwa. | protesty społeczne > stabilność państwa -
Inflację napędzają ceny energii. | ceny energii > inflacja +
Na ceny mieszkań wpływają stopy procentowe. | stopy procentowe > ceny mieszkań ?
Deficyt budżetowy wynika ze spadku wpływów podatkowych. | wpływy podatkowe > deficyt budżetowy -
Inflacja jest spowodowana wzrostem cen paliw. | ceny paliw > inflacja +
Orlen kontroluje Energę. | Orlen > Energa ?
Powodzie ograniczyły turystykę. | powodzie > turystyka -
Piekarze przerzucili koszty mąki na klientów poprzez wyższe ceny chleba. | koszty mąki > ceny chleba +
Plony są uzależnione od pogody. | pogoda > plony ?
Starzenie się ludności zwiększa deficyt. | starzenie ludności > deficyt +
Akcyza skutkować będzie spadkiem spożycia alkoholu. | akcyza > spożycie alkoholu -
Susza zmniejszyła o 20% zbiory kukurydzy. | susza > zbiory kukurydzy -
Ze spadkiem eksportu wiąże się wzrost bezrobocia. | eksport > bezrobocie -
Dotacje pozwoliły obniżyć koszty ogrzewania. | dotacje > koszty ogrzewania -
W czasie wojny ceny surowców podnoszą inflację. | ceny surowców > inflacja +
Producenci przerzucili koszty energii na ceny pieczywa. | koszty energii > ceny pieczywa +
""")
def test_verbs_in_any_order_and_voice(text, expected):
    assert links(text) == expected


@cases("""
Sankcje pogorszyły inflację. | sankcje > inflacja +
Sankcje pogorszyły stabilność. | sankcje > stabilność -
Pomoc złagodziła ubóstwo. | pomoc > ubóstwo -
Spadek cen ropy doprowadził do zwolnień. | ceny ropy > zwolnienia -
Brak opadów obniża plony. | opady > plony +
Słaby złoty sprzyja eksportowi. | złoty > eksport -
Drogi gaz uderza w przemysł chemiczny. | ceny gazu > przemysł chemiczny -
Susza wpływa na wzrost cen zbóż. | susza > ceny zbóż +
Wzrost płac przełożył się na ceny usług. | płace > ceny usług +
Smog negatywnie wpływa na zdrowie. | smog > zdrowie -
Wzrost gospodarczy zmniejsza bezrobocie. | wzrost gospodarczy > bezrobocie -
Biurokracja szkodzi małym firmom. | biurokracja > małe firmy -
""")
def test_direction_words_fold_into_the_sign(text, expected):
    assert links(text) == expected


@cases("""
Z powodu suszy ceny zbóż wzrosły. | susza > ceny zbóż +
Z powodu wysokich cen ropy koszty transportu rosną. | ceny ropy > koszty transportu +
Dzięki niskim stopom procentowym wzrósł popyt na mieszkania. | stopy procentowe > popyt na mieszkania -
Ceny żywności rosną przez suszę. | susza > ceny żywności +
Loty odwołano z powodu mgły. | mgła > loty -
Szkody powstałe w wyniku suszy zostaną oszacowane. | susza > szkody +
Bezrobocie rośnie, ponieważ spada eksport. | eksport > bezrobocie -
Popyt spadł, dlatego firmy ograniczyły produkcję. | popyt > produkcja +
Niedobór gazu sprawił, że ceny nawozów wzrosły. | niedobór gazu > ceny nawozów +
Im wyższe stopy procentowe, tym niższa inflacja. | stopy procentowe > inflacja -
Ceny gazu wzrosły, co doprowadziło do spadku produkcji nawozów. | ceny gazu > produkcja nawozów -
Inflacja spadła, na co wpłynęły niższe ceny paliw. | ceny paliw > inflacja +
Wojna wywołała kryzys, który osłabił handel. | wojna > kryzys + | kryzys > handel -
Wzrost płac napędza konsumpcję, zwiększając import. | płace > konsumpcja + | płace > import +
Omówiono wzrost cen ropy wywołany wojną. | wojna > ceny ropy +
""")
def test_prepositions_connectives_and_clauses(text, expected):
    assert links(text) == expected


@cases("""
Główną przyczyną smogu jest spalanie węgla. | spalanie węgla > smog +
Spadek produkcji był efektem niedoboru części. | niedobór części > produkcja -
Inflacja to skutek wojny. | wojna > inflacja +
Hałas ma negatywny wpływ na zdrowie mieszkańców. | hałas > zdrowie mieszkańców -
Na ceny prądu duży wpływ mają koszty węgla. | koszty węgla > ceny prądu ?
Do przyczyn wypadków należą alkohol i prędkość. | alkohol > wypadki + | prędkość > wypadki +
""")
def test_nouns_of_influence(text, expected):
    assert links(text) == expected


@cases("""
Susza i mróz obniżają plony zbóż. | susza > plony zbóż - | mróz > plony zbóż -
Wojna podniosła ceny ropy i gazu. | wojna > ceny ropy + | wojna > ceny gazu +
Susza prowadzi do wzrostu cen zbóż i spadku eksportu. | susza > ceny zbóż + | susza > eksport -
Cła hamują handel i podnoszą inflację. | cła > handel - | cła > inflacja +
Reforma poprawia jakość i dostępność leków. | reforma > jakość leków + | reforma > dostępność leków +
Plony zależą od wielu czynników, w tym pogody i gleby. | pogoda > plony ? | gleba > plony ?
""")
def test_each_member_of_a_list_makes_a_link(text, expected):
    assert links(text) == expected


@cases("""
Cła mogą zmniejszyć eksport stali. | cła > eksport stali - hedged
Podwyżka akcyzy ograniczyłaby przemyt. | akcyza > przemyt - hedged
Eksperci obawiają się, że cła podniosą inflację. | cła > inflacja + hedged
Gdy rosną ceny ropy, drożeje benzyna. | ceny ropy > ceny benzyny + hedged
Podwyżka akcyzy nie wpłynęła na spożycie alkoholu. | akcyza > spożycie alkoholu ? denied
Nie ma dowodów, że szczepionki powodują autyzm. | szczepionki > autyzm + denied
Pogoda nie pozostaje bez wpływu na plony. | pogoda > plony ?
Dopłaty mają obniżyć ceny energii. | dopłaty > ceny energii - intended
Dopłaty mają na celu obniżenie cen energii. | dopłaty > ceny energii - intended
Celem reformy jest zmniejszenie deficytu. | reforma > deficyt - intended
W celu obniżenia inflacji podniesiono stopy procentowe. | stopy procentowe > inflacja - intended
""")
def test_hedges_denials_and_aims(text, expected):
    assert links(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Niepokoje rozprzestrzeniły się na porty.",
        "Czy susza podnosi ceny żywności?",
        "Do ministerstwa wpłynęły uwagi.",
        "Z informacji spółki wynika, że prace trwają.",
        "Obowiązek ten wynika z przepisów ustawy.",
        "Te czynniki wpływają na sytuację.",
        "Ceny zwiększyły się w maju.",
        "Trwa ocena wpływu inwestycji na środowisko.",
        "",
    ],
)
def test_no_influence_gives_no_claim(text):
    assert links(text) == set()


@pytest.mark.parametrize(
    ("text", "source", "target", "family"),
    [
        ("Rosja dostarcza gaz do Niemiec.", "rosja", "niemcy", "supply"),
        ("Gazprom sprzedaje Węgrom gaz.", "gazprom", "węgry", "supply"),
        ("Unia Europejska kupuje gaz od Algierii.", "algieria", "unia europejska", "supply"),
        ("Katar jest głównym dostawcą LNG do Polski.", "katar", "polska", "supply"),
        (
            "Stany Zjednoczone nałożyły sankcje na Wielką Brytanię.",
            "stany zjednoczone",
            "wielka brytania",
            "control",
        ),
        ("Orlen jest kontrolowany przez Skarb Państwa.", "skarb państwa", "orlen", "control"),
    ],
)
def test_dealings_between_named_actors(text, source, target, family):
    found = read(text)
    assert [(claim.source, claim.target, claim.family) for claim in found.claims] == [
        (source, target, family)
    ]
    assert all(
        actor.named and actor.name.lower() == actor.key and actor.name.istitle() for actor in found.objects
    )


def test_one_object_across_case_number_and_word_order():
    found = read(
        "Wojna podniosła ceny energii elektrycznej. Inflacja zależy od ceny energii elektrycznej. "
        "Popyt spadł dzięki wysokim cenom elektrycznej energii."
    )
    assert len(found.claims) == 3
    assert [(o.key, o.name) for o in found.objects if "cen" in o.key] == [
        ("cena energia elektryczny", "ceny energii elektrycznej")
    ]


def test_two_names_of_one_thing_are_one_object_and_neighbours_stay_apart():
    found = read("Wojna podniosła ceny ropy. Cła podniosły ceny ropy naftowej. Mróz podniósł ceny gazu.")
    assert [claim.target for claim in found.claims] == ["cena ropa", "cena ropa", "cena gaz"]
    assert found.objects[1].aliases == ("ceny ropy naftowej",)


def test_a_bare_noun_is_generic_unless_its_sentence_qualifies_it():
    assert {o.name: o.generic for o in read("Susza podnosi ceny.").objects} == {"susza": False, "ceny": True}
    assert links("Ceny mieszkań są wysokie, a spekulacja podbija ceny.") == {"spekulacja > ceny mieszkań +"}


def test_an_acronym_that_the_text_defines_is_its_long_form():
    found = read("Decyzję wydał Urząd Regulacji Energetyki (dalej: URE). URE obniżył ceny gazu.")
    assert (found.objects[0].name, found.objects[0].aliases) == ("Urząd Regulacji Energetyki", ("URE",))


def test_to_points_at_the_sentence_before_and_both_are_quoted():
    text = "Zima była łagodna. Ceny węgla spadły. Obniżyło to koszty ogrzewania."
    assert links(text) == {"ceny węgla > koszty ogrzewania +"}
    assert read(text).claims[0].quote == "Ceny węgla spadły. Obniżyło to koszty ogrzewania."


def test_a_letter_is_read_past_its_letterhead_and_line_breaks():
    text = (
        "tel. 22 000 00 00\nWarszawa, 3 marca 2024 r.\nSzanowny Panie Marszałku,\n"
        "zgodnie z art. 5 ust. 2 ustawy informuję, że długotrwała susza w Wielkopolsce \n"
        "obniżyła plony psze-\nnicy (o 12%).\nZ wyrazami szacunku\n"
    )
    (claim,) = read(text).claims
    assert links(text) == {"susza > plony pszenicy -"}
    assert claim.quote == text[claim.start :].partition("\nZ wyrazami")[0]
    assert claim.quote.startswith("zgodnie")
    assert claim.context == "Wielkopolska"


def test_the_items_after_a_colon_belong_to_their_sentence():
    text = "Na ceny paliw wpływają:\n- koszty rafinacji;\n- kurs dolara.\nTo wszystko."
    assert links(text) == {"koszty rafinacji > ceny paliw ?", "kurs dolara > ceny paliw ?"}


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("W 2008 r. kryzys obniżył eksport.", 2008),
        ("W ubiegłych latach susze obniżały plony.", 2022),
        ("W 2024 r. kryzys obniżył eksport.", None),
        ("W 2030 r. cła obniżą eksport.", None),
        ("Susza obniżyła plony bardziej niż w 2015 r.", None),
    ],
)
def test_a_sentence_about_the_past_is_not_current_news(text, year):
    (claim,) = read(text, dt.date(2024, 6, 1)).claims
    assert claim.date == (year and dt.date(year, 1, 1))


def test_every_rule_that_a_cue_names_has_a_confidence():
    named = {cue.rule for table in load_lexicon("pl", "cues") for cue in cues(table).values()} - {None}
    assert named and named <= load_lexicon("pl", "confidence").keys()


WORDS = """susza cen ropy wzrost powoduje wpływ na z powodu , który co to że i nie się jest przez celu im tym :
Rosja dostarcza do spowodowany rosnące dzięki aby obniżyć 5 % (URE) r. przyczyną ponieważ może -"""


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join))
def test_any_run_of_words_gives_verbatim_claims_between_its_objects(text):
    found = read(text)
    keys = {found_object.key for found_object in found.objects}
    for claim in found.claims:
        assert text.startswith(claim.quote, claim.start)
        assert {claim.source, claim.target} <= keys
