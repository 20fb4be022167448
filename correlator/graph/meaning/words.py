"""The words by which a text is matched: dictionary forms without stop words, and places by their codes."""

from functools import cache, lru_cache
from typing import NamedTuple

from correlator.language.words.languages import language_of
from correlator.language.words.place_mentions import places_in
from correlator.language.words.stems import split_words

PLACE = "@"
"""Begins the code of a place, so that "Japan", "Japanese" and "Japonii" are one word, and South Sudan is not Sudan."""
_LONGEST_WORD, _FAMILY_LETTERS = 40, 6
_CARRIERS = {
    "en": """outbreak epidemic pandemic case infection spread transmission incidence prevalence event episode incident
    phenomenon occurrence wave spell condition situation weather hurricane typhoon cyclone storm program programme scheme
    campaign effort measure process practice use source system sector industry activity sale index""",
    "pl": """ognisko epidemia pandemia przypadek zakażenie rozprzestrzenianie występowanie zjawisko zdarzenie fala warunki
    sytuacja huragan program kampania działanie proces stosowanie wykorzystanie źródło system sektor branża sprzedaż wskaźnik""",
}


class Word(NamedTuple):
    lemma: str
    stem: str
    """Equal for derived words too: "export" and "exporter"."""

    @property
    def family(self) -> str:
        """Looser than the stem: "investor" and "investment" have one, but so do "consume" and "consummate"."""
        return self.stem[:_FAMILY_LETTERS] if self.has_vector else self.stem

    @property
    def has_vector(self) -> bool:
        """Numbers and places match only themselves."""
        return self.lemma[0].isalpha() and len(self.lemma) > 1


@cache
def carriers() -> frozenset[str]:
    """Return the lemmas that only say that a thing occurs or is carried out: a cholera outbreak is cholera."""
    return frozenset(word.lemma for code, text in _CARRIERS.items() for word in plain_words(text, code))


def words_of(text: str, language: str | None, *, typed: bool = False) -> list[Word]:
    """Return a text's words in order. In what is ``typed``, a place needs no capital.

    >>> [word.lemma for word in words_of("The prices of Japanese cars", "en")]
    ['price', '@JP', 'car']
    """
    words: list[Word] = []
    after = 0
    for mention in places_in(text, language, any_case=typed):
        words += plain_words(text[after : mention.start], language)
        words.append(Word(PLACE + mention.code, PLACE + mention.code))
        after = mention.end
    return words + plain_words(text[after:], language)


def plain_words(text: str, language: str | None) -> list[Word]:
    """As ``words_of``, for a text that names no place."""
    return [word for written in split_words(text) if (word := _word(written, language))]


@lru_cache(maxsize=200_000)
def _word(written: str, code: str | None) -> Word | None:
    language = language_of(code)
    if written in language.stop_words or len(written) > _LONGEST_WORD:
        return None
    lemma = "".join(language.lemma(written).replace(":", "").split()) or written
    return Word(lemma, language.search_stem(written).replace(":", "").replace(" ", ""))
