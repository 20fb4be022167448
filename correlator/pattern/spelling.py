"""Mends a slip of the keyboard, and nothing more: Iran is no misspelling of Iraq."""

from collections import Counter

from correlator.language.words.concepts import Phrase
from correlator.language.words.stems import english_stem, plain, split_words
from correlator.pattern import lookup
from correlator.store.catalog import Catalog

_SHORTEST = 5
_TWO_SLIPS_FROM = 10


def respelled(catalog: Catalog, text: str, asked: Phrase) -> str | None:
    """Return the text with its unknown words replaced by those of the objects' names, if any is a slip."""
    corrections = {}
    for term in asked.terms:
        word = term.words[0]
        may_be_slip = term.group is None and len(word) >= _SHORTEST and word.isalpha()
        if may_be_slip and (correction := _correction(catalog, word)):
            corrections[word] = correction
    return " ".join(corrections.get(word, word) for word in split_words(text)) if corrections else None


def is_slip(typed: str, word: str) -> bool:
    """Whether one word could be a mistyping of another. A word's last letter is too often meant.

    >>> is_slip("rusia", "russia"), is_slip("polnad", "poland"), is_slip("atlantis", "atlantic")
    (True, True, False)
    """
    from rapidfuzz.distance import OSA

    typed, word = plain(typed), plain(word)
    allowed = 2 if len(typed) >= _TWO_SLIPS_FROM else 1
    if typed == word or typed[0] != word[0] or OSA.distance(typed, word, score_cutoff=allowed) > allowed:
        return False
    return typed[-1] == word[-1] or sorted(typed) == sorted(word) or (allowed == 2 and word.startswith(typed))


def is_english_word(word: str) -> bool:
    """Whether the dictionary has it. Its first use takes a moment, so it is asked last."""
    from simplemma import is_known

    return is_known(word, lang="en")


def _correction(catalog: Catalog, word: str) -> str | None:
    beginnings = lookup.any_of(lookup.starting(start) for start in (word[:2], word[0] + word[2]))
    seen = Counter(
        other
        for found in catalog.by_words(beginnings)
        for name in found.names
        for other in split_words(name)
        if other[0] == word[0] and abs(len(other) - len(word)) <= 3
    )
    if word in seen:
        return None
    slips = [
        other for other in seen if is_slip(word, other) or is_slip(english_stem(word), english_stem(other))
    ]
    if not slips or is_english_word(word):
        return None
    return min(slips, key=lambda other: (-seen[other], other))
