"""Everyday wordings, put as a report would put them: "red tape" is a regulatory burden."""

import re
from functools import cache
from importlib.resources import files

from correlator.language.words.languages import LANGUAGES
from correlator.language.words.stems import split_words

_WORD = re.compile(r"[^\W_]+")
_LONGEST = 6
_MARKETS = {
    re.compile(r"(?<=\w )markets?$", re.IGNORECASE): ("sales", "demand"),
    re.compile(r"^ryn(?:ek|k\w+)(?= \w)", re.IGNORECASE): ("sprzedaż", "popyt"),
}


def formal(phrase: str, language: str) -> str:
    """Return a phrase with each wording that ``everyday_*.txt`` lists replaced, the longest first.

    >>> formal("years of belt-tightening", "en")
    'years of fiscal austerity'
    """
    if language not in LANGUAGES:
        return phrase
    known, words = _wordings(language), list(_WORD.finditer(phrase))
    keys = [_key(word[0], language) for word in words]
    pieces, copied, at = [], 0, 0
    while at < len(words):
        stops = range(min(len(words), at + _LONGEST), at, -1)
        stop = next((each for each in stops if " ".join(keys[at:each]) in known), 0)
        if stop:
            pieces += [phrase[copied : words[at].start()], known[" ".join(keys[at:stop])]]
            copied = words[stop - 1].end()
        at = stop or at + 1
    return "".join(pieces) + phrase[copied:]


def traded(phrase: str) -> list[str]:
    """Return the phrases by which reports tell of a market: they speak of what is bought in it.

    >>> traded("housing market"), traded("rynku mieszkań"), traded("market share")
    (['housing sales', 'housing demand'], ['sprzedaż mieszkań', 'popyt mieszkań'], [])
    """
    return [
        market.sub(word, phrase)
        for market, words in _MARKETS.items()
        if market.search(phrase)
        for word in words
    ]


def _key(text: str, language: str) -> str:
    return " ".join(map(LANGUAGES[language].noun_stem, split_words(text)))


@cache
def _wordings(language: str) -> dict[str, str]:
    lines = files(__package__).joinpath(f"everyday_{language}.txt").read_text("utf-8").splitlines()
    entries = (line.split(" = ") for line in lines if not line.startswith("#"))
    return {
        " ".join(_key(word, language) for word in _WORD.findall(wording)): meant
        for wordings, meant in entries
        for wording in wordings.split("; ")
    }
