"""Polish word forms, from the Morfeusz dictionary.

Morfeusz has no wheel for Linux on Arm. There a word has no readings, and simplemma gives its dictionary form.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock
from typing import Any, NamedTuple

from correlator.model.text import fold

CASES = frozenset({"nom", "gen", "dat", "acc", "inst", "loc"})
_RARE = re.compile(r"daw\.|przest\.|arch\.|gwar\.|reg\.|środ\.|rzad\.|pot\.|poet\.|niepopr\.")
_PERSONAL = re.compile("nazwisko|imię|człon|pseudonim|patronimicum")
_PARTICIPLES = ("pact", "ppas")
_RANKS = {"subst": 1, "adj": 2, "ger": 3, "pact": 4, "ppas": 4, "fin": 5, "praet": 5, "inf": 5, "adv": 6}
_FUNCTION_WORDS = ("prep", "conj", "comp", "ppron3", "bedzie", "pred", "winien")
_LONGEST_WORD = 60
# Morfeusz keeps state between the steps of one call.
_lock = Lock()


class WordForm(NamedTuple):
    """One way to understand a written word."""

    lemma: str
    """For a verbal noun or a participle, the verb."""
    kind: str
    """The class in the tagset of the National Corpus of Polish: subst, adj, ger, fin, praet..."""
    features: frozenset[str]
    """Every number, case, gender and so on that the form can have."""
    rare: bool = False
    """Old, regional or slang, or a personal name."""
    place: bool = False


@cache
def _morfeusz() -> Any:
    try:
        import morfeusz2
    except ImportError:
        return None
    return morfeusz2.Morfeusz(praet="composite")


def has_dictionary() -> bool:
    """Whether Morfeusz is installed, so that a word with no readings is truly unknown."""
    return _morfeusz() is not None


@cache
def _preferred() -> frozenset[str]:
    lines = files(__package__).joinpath("polish_homographs.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _parsed_tag(tag: str) -> tuple[str, frozenset[str]]:
    kind, *features = re.split("[:.]", tag)
    return kind, frozenset(features)


def _reading(lemma: str, tag: str, names: list[str], labels: list[str]) -> WordForm:
    personal = bool(names) and all(_PERSONAL.match(name) for name in names)
    rare = personal or (bool(labels) and all(_RARE.search(label) for label in labels))
    return WordForm(lemma.partition(":")[0] or lemma, *_parsed_tag(tag), rare, "nazwa_geograficzna" in names)


def _analyse(word: str) -> list[WordForm]:
    if not word.isalpha() or len(word) > _LONGEST_WORD or not (morfeusz := _morfeusz()):
        return []
    with _lock:
        analyses = morfeusz.analyse(word)
    found = [_reading(*analysis[1:]) for _, _, analysis in analyses if analysis[0] == word]
    # Reports address nobody, so vocatives and orders only hide the common reading.
    return [
        reading
        for reading in found
        if reading.kind not in ("ign", "depr", "impt", "interj", "brev", "frag")
        and not ("voc" in reading.features and not reading.features & CASES)
    ]


@lru_cache(maxsize=200_000)
def readings(word: str) -> tuple[WordForm, ...]:
    """Return the ways to understand a word, the likeliest first. An unknown word has none."""
    found = _analyse(word)
    adjectives = {reading.lemma for reading in found if reading.kind in ("adj", *_PARTICIPLES)}

    def unlikelihood(reading: WordForm) -> tuple[object, ...]:
        rank = 0 if reading.kind in _FUNCTION_WORDS else _RANKS.get(reading.kind, 7)
        if reading.kind == "subst" and adjectives:
            # Most adjectives are also listed as a noun or a village: "nowa", "Krajów".
            borrowed = any(
                other.lemma in adjectives and other.kind != "ger" for other in _analyse(reading.lemma)
            )
            rank = 5 if borrowed or reading.lemma[0].isupper() else rank
        return (
            reading.lemma not in _preferred(),
            reading.rare,
            rank,
            reading.lemma[0].isupper(),
            "pt" in reading.features,
            "m1" in reading.features or "m2" in reading.features,
            reading.lemma.lower() != word.lower(),
            reading.lemma,
        )

    if any(reading.kind == "subst" and reading.lemma in _preferred() for reading in found):
        found = [reading for reading in found if reading.kind != "subst" or reading.lemma in _preferred()]
    return tuple(sorted(found, key=unlikelihood))


@lru_cache(maxsize=50_000)
def inflect(lemma: str, kind: str, features: frozenset[str]) -> str | None:
    """Return the form of a word that has all these features, if the dictionary holds one."""
    if not lemma.isalpha() or not (morfeusz := _morfeusz()):
        return None
    with _lock:
        forms = morfeusz.generate(lemma)
    fitting = [
        (_reading(*form[1:]).rare, str(form[0]))
        for form in forms
        if (tag := _parsed_tag(form[2]))[0] == kind and features <= tag[1]
    ]
    # Of two plurals, the one in -a is the older: "koszty", "koszta".
    return min(fitting, key=lambda pair: (pair[0], pair[1].endswith("a")))[1] if fitting else None


def base_form(reading: WordForm) -> str:
    """Return the nominative singular. A verbal noun stays a noun, and a participle an adjective."""
    if reading.kind != "ger" and reading.kind not in _PARTICIPLES:
        return reading.lemma
    wanted = {"sg", "nom", "n" if reading.kind == "ger" else "m3"} | (reading.features & {"aff", "neg"})
    return inflect(reading.lemma, reading.kind, frozenset(wanted)) or reading.lemma


@lru_cache(maxsize=200_000)
def dictionary_form(word: str) -> str:
    """Return the folded dictionary form of one word, whatever its context or capitals.

    >>> [dictionary_form(word) for word in ("Cen", "energetycznego", "susze", "Rosji", "OZE")]
    ['cena', 'energetyczny', 'susza', 'rosja', 'oze']
    """
    if not (word := fold(word)).isalpha():
        return word
    if not has_dictionary():
        import simplemma

        return fold(simplemma.lemmatize(word, lang="pl"))
    found = readings(word.capitalize())
    return fold(base_form(found[0])) if found else word
