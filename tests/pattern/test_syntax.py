import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correlator.model.errors import CorrelatorError
from correlator.model.patterns import Condition, Pattern, Relation
from correlator.pattern.syntax import is_pattern, parse_pattern, print_pattern

ENGLISH = (
    "SEARCH objects[type=energy] -> RELATION[type=supply/control] "
    "-> objects[type=autonomous_system, feature=stability]"
)
POLISH = (
    "SEARCH obiekty[typ=energetyka] -> RELACJA[typ=zasilanie/sterowanie] "
    "-> obiekty[typ=system_autonomiczny, cecha=stabilność]"
)

KEYWORDS = [
    "name",
    "nazwa",
    "o",
    "typ",
    "type",
    "feature",
    "energetyka",
    "Supply",
    "zasilanie",
    "a-",
    "-",
    "objects",
]
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8) | st.sampled_from(KEYWORDS)
texts |= st.text("`'\"\\%$]/[,=>u0 \n„”", max_size=8)


def tuples(of, least=0):
    return st.lists(of, min_size=least, max_size=3).map(tuple)


ends = tuples(st.builds(Condition, texts, tuples(texts, 1)))
relations = st.builds(
    Relation,
    tuples(texts),
    tuples(st.sampled_from("+-?")),
    st.none() | st.integers(1, 3),
    tuples(texts),
    tuples(texts),
)


@settings(max_examples=150)
@given(st.builds(Pattern, ends, relations, ends))
def test_a_printed_pattern_parses_to_itself(pattern):
    printed = print_pattern(pattern)
    assert is_pattern(printed)
    assert parse_pattern(printed) == pattern


def test_english_and_polish_spellings_are_one_pattern():
    assert parse_pattern(POLISH) == parse_pattern(ENGLISH)
    assert print_pattern(parse_pattern(POLISH)) == ENGLISH


def test_polish_relation_keys_and_loose_typing():
    typed = (
        "szukaj obiekty[nazwa=Nowa Zelandia]->relacja[głębokość=2, znak=-, przez='A', omijaj=„B”]->obiekty[]"
    )
    assert parse_pattern(typed) == Pattern(
        (Condition("name", ("Nowa Zelandia",)),), Relation(signs=("-",), depth=2, via=("A",), avoid=("B",))
    )


def test_a_backslash_before_an_ordinary_letter_is_text():
    pattern = parse_pattern(r'SEARCH objects[name="C:\new"] -> RELATION[] -> objects[]')
    assert pattern.source[0].values == ("C:\\new",)


@pytest.mark.parametrize(
    ("before", "after", "says"),
    [
        ("SEARCH objects[] -> RELATION[depth=", "4] -> objects[]", "depth must be one number from 1 to 3"),
        ("SEARCH objects[] -> RELATION[depth=", "0] -> objects[]", "from 1 to 3"),
        ("SEARCH objects[] -> RELATION[sign=", "up] -> objects[]", "sign must be"),
        ("SEARCH objects[] -> RELATION[", "colour=red] -> objects[]", "no key 'colour'"),
        ("SEARCH objects[] -> RELATION[depth=1, ", "depth=2] -> objects[]", "twice"),
        ("SEARCH objects[] ", "RELATION[] -> objects[]", "expected '->'"),
        ("SEARCH objects[name=", '"Russia] -> RELATION[] -> objects[]', "closed quotes"),
        ("SEARCH objects[type=", "] -> RELATION[] -> objects[]", "a word"),
        ("SEARCH objects[] -> RELATION[] ->", "", "expected objects"),
        ("SEARCH objects[] -> RELATION[] -> objects[] ", "extra", "the end of the pattern"),
    ],
)
def test_an_error_points_at_its_column(before, after, says):
    with pytest.raises(CorrelatorError, match=f"column {len(before) + 1}: .*{says}") as caught:
        parse_pattern(before + after)
    _, shown, pointer, _ = str(caught.value).split("\n")
    assert after.startswith(shown[pointer.index("^") :])


@pytest.mark.parametrize(
    "question", ["search costs", "Search for what drives prices", "objects in orbit", "oil -> gas"]
)
def test_a_question_is_not_taken_for_a_pattern(question):
    assert not is_pattern(question)
