"""Which words of a phrase belong in a name, and how they are spelled there."""

import simplemma

from correlator.extract.en.phrases import move_of
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    NOUNS,
    PLACES,
    VARIABLES,
)
from correlator.extract.en.words import Word


def classifies(word: Word, noun: str) -> bool:
    """Whether a word before a noun makes it another thing, as "crude" does and "recent" does not."""
    if word.low in ADJECTIVES["idle"] or move_of(word) or word.text in PLACES or word.text == "U.S.":
        return False
    if (
        word.low in ADJECTIVES["cheap"] | ADJECTIVES["dear"]
        or not word.low[0].isalpha()
        or "-than-" in word.low
    ):
        return False
    if word.low.endswith(("-related", "-induced", "-driven")):
        return False
    if word.noun in NOUNS["times"] | NOUNS["quantities"] and word.noun not in ("winter", "rate"):
        return False
    if noun in VARIABLES and word.tag in ("VBN", "VBD"):
        return word.low in ADJECTIVES["classifying"]
    return word.tag[:2] in ("NN", "JJ", "VB") and word.tag != "JJS"


def is_name(word: Word) -> bool:
    if not word.text[:1].isupper() or word.low.startswith(("covid", "coronavirus")):
        return False
    if word.text in PLACES or (word.text.isupper() and len(word.text) > 1 and word.low not in VARIABLES):
        return True
    if word.noun in VARIABLES and not word.at(-1).text.istitle() and not word.at(1).text.istitle():
        return False
    if word.i > 0:
        return word.tag.startswith("NNP") or word.is_noun
    if word.at(1).text.istitle():
        return word.tag.startswith("NNP")
    return word.tag.startswith("NNP") and not _is_common(word.low.split()[-1])


def _is_common(word: str) -> bool:
    return simplemma.is_known(word, lang="en") and simplemma.lemmatize(word, lang="en").islower()


def spelled(word: Word) -> str:
    keeps_case = is_name(word) or word.text[1:] != word.low[1:] or (word.i > 0 and not word.is_noun)
    return word.text if keeps_case else word.low
