"""A name's words in their dictionary forms and in one order for every language: modifiers first, the head last."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from correlator.language.words.polish import CASES, dictionary_form, readings
from correlator.language.words.stems import english_stem, plain, split_words

_ENGLISH_PREPOSITIONS = frozenset(
    "of for in on to from at with by among over about between against into across during toward under".split()  # noqa: SIM905
)
_POLISH_PREPOSITIONS = {
    "w": "in", "we": "in", "na": "on", "do": "to", "dla": "for", "o": "about", "wobec": "on", "przez": "by",
    "z": "z", "ze": "z", "od": "of", "za": "for", "nad": "over", "przed": "against", "między": "between", "po": "after",
}  # fmt: skip
_BRITISH = re.compile(r"(?<=...)is(?=ation$|e[dr]$|ing$)|(?<=\w\w[bvlm])our$|(?<=gram)me$|(?<=cen)tre$")
_AMERICAN = {"is": "iz", "our": "or", "me": "", "tre": "ter"}
# Plurals that are another thing than their singular.
_PLURAL_ONLY = frozenset(
    {"arms", "goods", "customs", "aids", "politics", "economics", "securities", "damages"}
)
_AGREEING = (frozenset({"sg", "pl"}), CASES, frozenset({"m1", "m2", "m3", "f", "n"}))


class Part(NamedTuple):
    """A noun with its modifiers, and the preposition that leads to it. The first part has none."""

    preposition: str
    words: tuple[str, ...]


def english_parts(name: str) -> list[Part]:
    """Divide an English name at its prepositions.

    >>> english_parts("Tariffs on steel imports")
    [Part(preposition='', words=('tariff',)), Part(preposition='on', words=('steel', 'import'))]
    """
    words = split_words(name)
    return [
        Part(preposition, tuple(map(_english_form, part)))
        for preposition, part in _divided(words, lambda word: word if word in _ENGLISH_PREPOSITIONS else None)
    ]


@lru_cache(maxsize=100_000)
def _english_form(word: str) -> str:
    singular = word if word in _PLURAL_ONLY else english_stem(word)
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], singular)


def polish_parts(name: str) -> list[Part]:
    """Divide a Polish name at its prepositions, which are given in English, and turn its genitives round.

    >>> polish_parts("hurtowe ceny energii elektrycznej")
    [Part(preposition='', words=('elektryczny·', 'energia·', 'hurtowy·', 'cena·'))]
    """
    words = [word for word in split_words(name) if word != "się"]
    return [
        Part(
            preposition, tuple(_polish_form(word) for group in reversed(_noun_groups(part)) for word in group)
        )
        for preposition, part in _divided(words, _POLISH_PREPOSITIONS.get)
    ]


def _polish_form(word: str) -> str:
    """A dot marks the word as Polish: "list" and "data" are other things in English."""
    if word in ("i", "oraz"):
        return "and"
    return f"{dictionary_form(word)}·" if readings(word.capitalize()) and len(word) > 2 else plain(word)


def _noun_groups(words: Sequence[str]) -> list[list[str]]:
    """Return each noun after its adjectives. An adjective goes with the noun before it, if they agree."""
    groups: list[list[str]] = []
    waiting: list[str] = []
    for word in words:
        if not _is_adjective(word):
            groups.append([*waiting, word])
            waiting = []
        elif groups and not waiting and _agree(word, groups[-1][-1]):
            groups[-1].insert(0, word)
        else:
            waiting.append(word)
    return [*groups, waiting] if waiting else groups


def _is_adjective(word: str) -> bool:
    return any(reading.kind in ("adj", "pact", "ppas") for reading in readings(word)[:1])


def _agree(adjective: str, noun: str) -> bool:
    return not readings(noun) or any(
        all(first.features & second.features & values for values in _AGREEING)
        for first in readings(adjective)
        for second in readings(noun)
    )


def _divided(
    words: Sequence[str], as_preposition: Callable[[str], str | None]
) -> Iterator[tuple[str, list[str]]]:
    preposition, part = "", list[str]()
    for at, word in enumerate(words):
        if part and at < len(words) - 1 and (found := as_preposition(word)):
            yield preposition, part
            preposition, part = found, []
        else:
            part.append(word)
    yield preposition, part


PARTS = {"en": english_parts, "pl": polish_parts}
"""How the names of each language are divided."""
