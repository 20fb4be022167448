import pytest

from correlator import CorrelatorError
from correlator.pattern.syntax import parse_pattern


def read(kb, question):
    found = kb.find_correlations(question)
    assert found.interpreted_by == "rules"
    return parse_pattern(found.pattern)


def ends(kb, question):
    pattern = read(kb, question)
    return tuple("/".join(end[0].values) if end else None for end in (pattern.source, pattern.target))


@pytest.mark.parametrize(
    "question",
    [
        "How do tariffs affect hiring?",
        "how did tariffs influence hiring",
        "Do tariffs reduce hiring?",
        "Are tariffs linked to hiring?",
        "Are tariffs and hiring related?",
        "effect of tariffs on hiring",
        "What's the impact of the tariffs on hiring?",
        "What effect could tariffs have on hiring?",
        "How is hiring affected by tariffs?",
        "Does hiring depend on tariffs?",
        "What is the relationship between tariffs and hiring?",
        "What happens to hiring when tariffs rise?",
        "What do tariffs mean for hiring?",
        "Can you tell me how higher tariffs lead to a fall in hiring?",
        "Could tariffs really have an effect on hiring?",
        "How sensitive is hiring to tariffs?",
        "If tariffs rise, will hiring drop?",
        "Are tariffs to blame for weak hiring?",
        "tariffs hiring",
        "tariffs, hiring",
        "tariffs -> hiring",
        "What do we know about tariffs and hiring?",
    ],
)
def test_questions_with_both_ends(world, question):
    assert ends(world, question) == ("tariffs", "hiring")


@pytest.mark.parametrize(
    ("question", "source", "target"),
    [
        ("What drives home sales?", None, "home sales"),
        ("What are the main drivers of home sales?", None, "home sales"),
        ("Why did home sales fall?", None, "home sales"),
        ("What caused the drop in home sales?", None, "home sales"),
        ("What causes home sales to fall?", None, "home sales"),
        ("What's holding back home sales?", None, "home sales"),
        ("factors affecting home sales", None, "home sales"),
        ("What do home sales depend on?", None, "home sales"),
        ("What do tariffs influence?", "tariffs", None),
        ("What follows from tariffs?", "tariffs", None),
        ("What is affected by tariffs?", "tariffs", None),
        ("What are the consequences of tariffs?", "tariffs", None),
        ("tariffs", "tariffs", None),
        ("home sales", None, "home sales"),
        ("Jak Rosja wpływa na Polskę?", "Rosja", "Polskę"),
        ("Jak susza wplywa na ceny zywnosci", "susza", "ceny zywnosci"),
        ("Jaki wpływ ma susza na ceny żywności?", "susza", "ceny żywności"),
        ("Jaki jest wpływ suszy na inflację?", "suszy", "inflację"),
        ("Czy susza ma związek z inflacją?", "susza", "inflacją"),
        ("Czy inflacja zależy od cen energii?", "cen energii", "inflacja"),
        ("Jak wzrost cen energii przekłada się na inflację?", "cen energii", "inflację"),
        ("Co wpływa na ceny energii?", None, "ceny energii"),
        ("Od czego zależą płace?", None, "płace"),
        ("Dlaczego rosną ceny żywności?", None, "ceny żywności"),
        ("Jakie są przyczyny wzrostu cen żywności?", None, "cen żywności"),
        ("Czym jest spowodowana inflacja?", None, "inflacja"),
        ("Czym skutkuje susza?", "susza", None),
        ("Na co wpływa susza?", "susza", None),
        ("Co wynika z suszy?", "suszy", None),
        ("Jakie są skutki suszy?", "suszy", None),
    ],
)
def test_open_ends_and_polish_forms(world, question, source, target):
    assert ends(world, question) == (source, target)
    assert world.find_correlations(question).status != "unknown"


@pytest.mark.parametrize(
    ("question", "source", "target"),
    [
        ("How does Bosnia and Herzegovina affect Serbia?", "Bosnia and Herzegovina", "Serbia"),
        ("What is the link between Bosnia and Herzegovina and Serbia?", "Bosnia and Herzegovina", "Serbia"),
        ("How does arms control affect trade?", "arms control", "trade"),
        ("Do price controls cause shortages?", "price controls", "shortages"),
        ("research and development", "research and development", None),
        ("How does WHO affect vaccination?", "WHO", "vaccination"),
        ("How do tariffs and drought affect unrest?", "tariffs/drought", "unrest"),
        ("What do oil and diesel prices influence?", "oil prices/diesel prices", None),
        ('How does "what drives it" affect trade?', "what drives it", "trade"),
        ("Who benefits from oil prices?", "oil prices", None),
        ("Jaki wpływ mają magazyny energii na inflację?", "magazyny energii", "inflację"),
        ("How does Atlantis affect Poland?", "Atlantis", "Poland"),
    ],
)
def test_names_that_hold_and_or_a_verb(world, question, source, target):
    assert ends(world, question) == (source, target)


@pytest.mark.parametrize(
    ("question", "signs"),
    [
        ("What reduces home sales?", ("-",)),
        ("What pushes up food prices?", ("+",)),
        ("What do tariffs reduce?", ("-",)),
        ("What do lower tariffs reduce?", ("+",)),
        ("Co obniża inflację?", ("-",)),
        ("Why did home sales fall?", ()),
        ("Do tariffs raise hiring?", ()),
    ],
)
def test_a_verb_of_direction_sets_the_sign_only_with_an_open_end(world, question, signs):
    assert read(world, question).relation.signs == signs


def test_directly_through_and_supplies_narrow_the_relation(world):
    assert read(world, "Does Russia directly affect Germany?").relation.depth == 1
    assert read(world, "How do oil prices affect hiring through drilling?").relation.via == ("drilling",)
    assert read(world, "Who supplies Poland?").relation.types == ("supply",)


def test_words_that_name_no_object_may_name_a_type_or_region(world):
    found = world.find_correlations("How do countries affect Europe?")
    assert (
        found.pattern
        == "SEARCH objects[type=country] -> RELATION[type=supply/control] -> objects[region=europe]"
    )
    assert found.status == "direct"


def test_a_time_with_no_fixed_dates_is_left_out_with_a_warning(world):
    found = world.find_correlations("Why did home sales fall last year?")
    assert [match.name for match in found.targets] == ["home sales"]
    assert any("last year" in warning and "as_of" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    "question", ["C++ AND (", 'R&D: "x', "???", "'", "a:* | !b", "%s $x \\", "x " * 4000, "é" * 9000]
)
def test_punctuation_is_plain_words(world, question):
    assert world.find_correlations(question).status == "unknown"


def test_a_slash_parts_keywords(world):
    assert ends(world, "drought/tariffs") == ("drought/tariffs", None)
    assert {match.name for match in world.find_correlations("drought/tariffs").sources} >= {
        "drought",
        "tariffs",
    }


@pytest.mark.parametrize("question", ["", "  ", "\0"])
def test_an_empty_question_is_an_error(world, question):
    with pytest.raises(CorrelatorError, match="empty"):
        world.find_correlations(question)


@pytest.mark.parametrize(
    "question", ["Jak Rosja wpływa na Polskę?", "What reduces employment?", "oil prices jobs"]
)
def test_the_pattern_shown_gives_the_same_answer(world, question):
    found = world.find_correlations(question)
    again = world.find_correlations(found.pattern)
    assert found.paths
    assert (again.sources, again.targets, again.paths) == (found.sources, found.targets, found.paths)
