"""Words compared without their endings.

Objects carry no language, and people type Polish without its accents, so stems come from plain suffix rules
that work on any word. A stem is only ever compared with another stem; it is never shown.
"""

import re
import unicodedata
from functools import lru_cache

from correlator.model.text import fold

_WORD = re.compile(r"[^\W_](?:[^\W_]|[+#&])*")
_POSSESSIVE = re.compile(r"'s\b")
_DOTTED = re.compile(r"\b(?:[a-z]\.){2,}")
_ACCENT = re.compile("[\u0300-\u036f]")
_POLISH_SPELLING = re.compile(
    r"[ąćęłńśźż]|ów\b|cz|sz|rz|dz|[crs]j[aeiou]|ii\b|ych\b|\bwy|\bzw|\bwz|[^aeo\W]k[ai]\b|\wow[aey]j?\b|\wego\b|nie\b"
)
_POLISH_ENDING = re.compile(r"(?<=...)i?(?:ami|ach|ego|emu|ych|ymi|ich|imi|owi|om|ow|em|ej|ym|im|[aeiouy])$")
_POLISH_SOFTENED = re.compile(r"(?:(?<=[srywz])ce|(?<=r)ze|(?<=d)zie)$")
_POLISH_FLEETING = re.compile(r"(?<=..[^aeiouy])i?e(?=[kclr]$)")
_POLISH_IA = re.compile(r"(?<![cnsz])i[aięą]$")
_POLISH_I = re.compile(r"i(?:[aeiouęą]|om|ach|ami|em|ów)?$")

_IRREGULAR_PLURALS = {
    "analyses": "analysis",
    "buses": "bus",
    "children": "child",
    "crises": "crisis",
    "criteria": "criterion",
    "gases": "gas",
    "indices": "index",
    "matrices": "matrix",
    "men": "man",
    "women": "woman",
}
_IRREGULAR_POLISH = {
    "cel": "clo",
    "cla": "clo",
    "clami": "clo",
    "clach": "clo",
    "niemczech": "niemt",
    "wloszech": "wloch",
    "wegrzech": "wegr",
    "czechach": "czech",
    "miescie": "miast",
    "swiecie": "swiat",
}


def split_words(text: str) -> list[str]:
    """Return the folded words of a text.

    >>> split_words("The U.S. state's R&D-led growth")
    ['the', 'us', 'state', 'r&d', 'led', 'growth']
    """
    text = _DOTTED.sub(lambda letters: letters[0].replace(".", ""), _POSSESSIVE.sub("", fold(text)))
    return _WORD.findall(text)


def plain(word: str) -> str:
    """Return a folded word without its accents, as people often type it.

    >>> plain("łódź")
    'lodz'
    """
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word))).replace("ł", "l")


def spelled_polish(folded: str) -> bool:
    """Whether a text holds letters or endings that are Polish rather than English."""
    return _POLISH_SPELLING.search(folded) is not None


def irregular_singular(word: str) -> str:
    """Return the singular of an English plural that no suffix rule undoes, and any other word as it is.

    Names, keys and search all ask this first, so that they agree.

    >>> irregular_singular("indices"), irregular_singular("prices")
    ('index', 'prices')
    """
    return _IRREGULAR_PLURALS.get(word, word)


@lru_cache(maxsize=100_000)
def english_stem(word: str) -> str:
    """Return a folded word in the singular.

    >>> [english_stem(word) for word in ("prices", "subsidies", "taxes", "crises", "business")]
    ['price', 'subsidy', 'tax', 'crisis', 'business']
    """
    word = irregular_singular(plain(word))
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us", "is", "news")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "sses", "ches", "shes", "goes", "toes")) else word[:-1]


@lru_cache(maxsize=100_000)
def polish_stem(word: str) -> str:
    """Return what the cases of a folded Polish noun or adjective have in common.

    >>> {polish_stem(word) for word in ("polska", "polskę", "polsce", "polski")}
    {'polsk'}
    >>> {polish_stem(word) for word in ("rynek", "rynku", "rynkach")}
    {'rynk'}
    """
    word = plain(word)
    if word in _IRREGULAR_POLISH:
        return _IRREGULAR_POLISH[word]
    stem = _POLISH_SOFTENED.sub(lambda ending: "k" if ending[0] == "ce" else "", word)
    if stem == word:
        stem = _POLISH_ENDING.sub("", word)
    stem = _POLISH_FLEETING.sub("", stem)
    return stem[:-1] + "t" if stem.endswith("c") else stem


def same_word(first: str, second: str, polish: bool) -> bool:
    """Whether two folded words are forms of one word. ``polish`` says that they are known to be Polish.

    >>> same_word("cen", "ceny", True), same_word("police", "policy", False)
    (True, False)
    >>> same_word("nigerię", "nigeria", True), same_word("nigerię", "niger", True)
    (True, False)
    """
    if english_stem(first) == english_stem(second):
        return True
    return (polish or first.rstrip("eiy") != second.rstrip("eiy")) and same_polish_word(first, second)


@lru_cache(maxsize=100_000)
def same_polish_word(first: str, second: str) -> bool:
    """Whether two folded words are forms of one Polish word. The dictionary is asked last.

    >>> same_polish_word("zywnosci", "żywność"), same_polish_word("węgla", "węgry")
    (True, False)
    """
    if first == second or polish_stem(first) != polish_stem(second):
        return first == second
    pair = (first, second)
    lemmas = [_lemmas(word) for word in pair]
    if all(lemmas):
        return not lemmas[0].isdisjoint(lemmas[1])
    # A word outside the dictionary is a name, or lacks its accents, or, if short, is likely English.
    if _lemmas("dom") and any(len(word) <= 5 and word.isascii() and not _lemmas(word) for word in pair):
        return False
    # A noun in -ia keeps its i in every case, so Nigeria is no form of Niger.
    return not any(map(_POLISH_IA.search, pair)) or all(map(_POLISH_I.search, pair))


def _lemmas(word: str) -> set[str]:
    from correlator.language.words.polish import readings

    found = [*readings(word), *readings(word.title())]
    return {reading.lemma.lower() for reading in found if not reading.rare}
