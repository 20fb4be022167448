"""The forms that the words of a place's name take.

They are spelled by rule, and generously: no dictionary holds every name, and a form that does not exist is never looked up.
"""

import re

_ADJECTIVE = re.compile(r"(.+?(?:[scz]k|elk|ni?|ow|ał))(?:i|y|a|e|ie)")
_ADJECTIVE_ENDINGS = ("y", "a", "e", "ą", "ej", "ego", "emu", "ym", "ymi", "ych")
# The last letters of a stem, and what they become in the locative: "Polska", "w Polsce".
_SOFTENED = {"st": "ście", "k": "ce", "g": "dze", "r": "rze", "d": "dzie", "t": "cie", "ł": "le"}


def polish_forms(word: str) -> set[str]:
    """Return the forms of a lower-case noun or adjective, given its nominative.

    >>> {"ukrainie", "ukrainy"} <= polish_forms("ukraina"), "kijowie" in polish_forms("kijów")
    (True, True)
    >>> "egipcie" in polish_forms("egipt"), "rosyjskiego" in polish_forms("rosyjski")
    (True, True)
    """
    if len(word) < 3:
        return {word}
    forms = {word} | _noun_forms(word)
    if found := _ADJECTIVE.fullmatch(word):
        stem = found[1]
        for ending in _ADJECTIVE_ENDINGS:
            if stem[-1] in "ki":
                ending = re.sub("^y", "i", ending) if stem[-1] == "k" else ending.removeprefix("y")
                ending = "i" + ending if stem[-1] == "k" and ending[0] == "e" else ending
            forms.add(stem + ending)
        forms.add(stem[:-1] + "cy" if stem.endswith("sk") else word)
    return forms


def _noun_forms(word: str) -> set[str]:
    if word.endswith("a"):
        stem = word[:-1]
        return {stem + ending for ending in ("i", "y", "ę", "ą")} | {_locative(stem)}
    if word.endswith("y"):
        return {word[:-1] + ending for ending in ("", "ów", "om", "ami", "ach")}
    if word.endswith("o"):
        return {word[:-1] + ending for ending in ("a", "u", "em", "iem", "ie")}
    if word[-1] in "eiu":
        return set()
    stem = re.sub("ó(?=.$)", "o", word).replace("ś", "si") if word[-1] == "ś" or word[-2] == "ó" else word
    return {stem + ending for ending in ("", "u", "a", "ą", "owi", "em", "iem")} | {_locative(stem)}


def _locative(stem: str) -> str:
    for last, softened in _SOFTENED.items():
        if stem.endswith(last):
            return stem.removesuffix(last) + softened
    return stem + "ie"


def derived_adjectives(country: str) -> list[str]:
    """Return the Polish adjectives that a country's name may give.

    >>> "nigeryjski" in derived_adjectives("Nigeria"), "sudański" in derived_adjectives("Sudan")
    (True, True)
    """
    stem = re.sub("[ij]?[aeioy]$", "", country.lower())
    if len(stem) < 3 or not stem.isalpha():
        return []
    plain_ending = (
        stem[:-1] + "ński" if stem.endswith("n") else stem + ("zki" if stem.endswith("d") else "ski")
    )
    return [stem + "yjski", stem + "ijski", stem + "ański", *([plain_ending] if len(stem) > 3 else [])]


def english_plural(adjective: str) -> list[str]:
    """Return what a people is called, where that is not the adjective itself: "Nigerians"."""
    return [adjective + "s"] if adjective.endswith(("an", "i")) else []
