import pytest

from correlator.language.words import polish
from correlator.language.words.polish import dictionary_form, has_dictionary, inflect, readings

needs_dictionary = pytest.mark.skipif(not has_dictionary(), reason="Morfeusz has no wheel for this platform")


@needs_dictionary
@pytest.mark.parametrize(
    "forms",
    [
        "cena ceny cen cenie cenach Cenami",
        "susza susze suszy suszą",
        "stopa stopy stóp stopami",
        "koszt koszty kosztów kosztach",
        "nowy nowa nowe nowych nowej nowego",
        "krajowy krajowa krajowe krajowej",
        "wysoki wysokie wyższych najwyższa",
        "ograniczanie ograniczania ograniczaniu",
        "niemcy Niemiec Niemczech",
        "europa Europy europie",
    ],
)
def test_all_forms_of_a_word_have_one_dictionary_form(forms):
    first, *others = forms.split()
    assert {dictionary_form(form) for form in others} == {first}


@pytest.mark.parametrize("word", ["", "CO2", "a b", "\x00", "x" * 5000, "😀", "1e5"])
def test_what_is_no_polish_word_comes_back_folded(word):
    assert dictionary_form(word) == word.lower().replace("\x00", "")
    assert readings(word) == ()


def test_a_decomposed_word_is_the_same_word():
    assert dictionary_form("zbo\u0301z\u0307") == dictionary_form("zbóż") == "zboże"


@needs_dictionary
def test_the_usual_of_two_forms_is_written():
    assert inflect("koszt", "subst", frozenset({"pl", "nom"})) == "koszty"
    assert inflect("qwrtz", "subst", frozenset({"pl", "nom"})) is None


def test_without_morfeusz_simplemma_gives_the_dictionary_form(monkeypatch):
    monkeypatch.setattr(polish, "_morfeusz", lambda: None)
    assert dictionary_form.__wrapped__("Energetycznego") == "energetyczny"
