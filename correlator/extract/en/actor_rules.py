"""Supply and control between named actors: "Russia supplies gas to Germany", "China controls Tibet"."""

from collections.abc import Iterator
from dataclasses import replace

from correlator.extract.en.candidates import Candidate, pairs
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.ends import ends_of
from correlator.extract.en.phrases import first_word, phrases_around, phrases_at
from correlator.extract.en.roles import object_phrases, subject_phrases
from correlator.extract.en.vocabulary import NOUNS, VERBS
from correlator.extract.en.words import Word

SUPPLIERS = ("supplier", "exporter", "provider", "donor", "lender")
_MOVES = {"controlling": "unsigned", "harming": "down", "backing": "up"}
_SANCTIONS = ("sanction", "embargo", "tariff", "blockade")


def actor_links(word: Word) -> Iterator[Candidate]:
    """Yield the links between named actors that one word states."""
    if word.noun in SUPPLIERS:
        yield from _supplier(word)
    elif word.noun in _SANCTIONS and word.dep == "dobj" and word.head and word.at(1).low in ("on", "against"):
        if word.head.low.startswith(("impos", "place", "lev")):
            yield from pairs(_subjects(word.head), _named_at(word.at(2)), "down", "control", word.head)
    elif word.is_verb and word.dep != "amod":
        yield from _deed(word)


def _deed(verb: Word) -> Iterator[Candidate]:
    name = verb.phrasal()[0]
    if not any(name in VERBS[kind] for kind in ("supplying", "funding", "buying", *_MOVES)) and name not in (
        "depend on",
        "rely on",
    ):
        return
    doers, objects = _subjects(verb), _named(ends_of(object_phrases(verb.phrasal()[1])))
    if verb.is_passive:
        by = verb.scan("by", within=2)
        doers, objects = _named_at(by.at(1)) if by else [], doers
    if verb.scan(*NOUNS["messages"], *(noun + "s" for noun in NOUNS["messages"]), within=7):
        return
    if name in ("depend on", "rely on"):
        yield from _supplies(objects or _after(verb, "from"), doers, verb)
    elif name in VERBS["buying"]:
        yield from _supplies(_after(verb, "from"), doers, verb)
    elif name in VERBS["supplying"] and (receivers := _after(verb, "to")):
        yield from _supplies(doers, receivers, verb)
    elif name in VERBS["funding"] or (name in VERBS["supplying"] and verb.scan("with", within=5)):
        yield from _supplies(doers, objects, verb)
    for kind, move in _MOVES.items():
        if name in VERBS[kind]:
            yield from pairs(doers, objects, move, "control", verb)


def _supplier(noun: Word) -> Iterator[Candidate]:
    verb, owner = first_word(noun).at(-1), noun.child("poss")
    if verb.verb in ("be", "remain", "become"):
        receivers = _named(ends_of(phrases_around(owner, owner.i + 1))) if owner else _after(noun, "to")
        yield from _supplies(_subjects(verb), receivers, verb)


def _supplies(suppliers: list[SignedPhrase], receivers: list[SignedPhrase], cue: Word) -> Iterator[Candidate]:
    return (replace(found, family="supply") for found in pairs(suppliers, receivers, "up", "supply", cue))


def _subjects(verb: Word) -> list[SignedPhrase]:
    return _named(ends_of(subject_phrases(verb)))


def _after(word: Word, preposition: str) -> list[SignedPhrase]:
    found = word.scan(preposition)
    return _named_at(found.at(1)) if found else []


def _named_at(word: Word) -> list[SignedPhrase]:
    return _named(ends_of(phrases_at(word)))


def _named(ends: list[SignedPhrase]) -> list[SignedPhrase]:
    return [end for end in ends if end.named]
