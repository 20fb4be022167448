import pytest

from correlator.extract.en.vocabulary import singular
from correlator.language.words.languages import ENGLISH, language_of


@pytest.mark.parametrize(
    ("plural", "one"), [("indices", "index"), ("crises", "crisis"), ("criteria", "criterion")]
)
def test_keys_names_and_search_agree_on_irregular_plurals(plural, one):
    assert singular(plural) == one
    assert ENGLISH.noun_stem(plural) == ENGLISH.noun_stem(one)
    assert ENGLISH.search_stem(plural) == ENGLISH.search_stem(one)


def test_a_third_language_is_searched_by_its_own_stems():
    german = language_of("de")
    assert german.search_stem("steuern") == german.search_stem("steuer")
    assert "an" not in german.stop_words


@pytest.mark.parametrize("code", ["sw", "not a language", "żż"])
def test_a_language_with_no_stemmer_is_searched_by_whole_words(code):
    assert language_of(code).search_stem("rains") == "rains"
