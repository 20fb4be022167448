"""What a name means, whatever its wording or language: a thing, an aspect of it, and a polarity.

"Labor shortages", "availability of workers" and "niedobór siły roboczej" are all the supply of labor, the first and
the last reversed. It is a function of the name and the vocabulary alone, so no other document can change it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from correlator.language.words.concepts import concept_tables, load_concepts
from correlator.language.words.polarity import direction_of, without_direction
from correlator.language.words.terms import GROUP, REVERSED, Glossary, Terms, is_country, joined
from correlator.language.words.vocabulary import Override, override
from correlator.language.words.word_order import PARTS, Part
from correlator.model.claims import SteeringObject

_ACTIVITY_OR_AGENT = re.compile(r"(?:ing|tion|ment|[ae]nce|[eo]r|al|ic|ive|ary|[^e]ed|·)$")
_FIRST_WORD = re.compile(r"\s*[^\W\d_]+\s")
_FILLER = re.compile(
    r"\b(?:[Tt]he|an?|much|very|too|sharply|rapidly|significantly|slightly|bardzo|znacznie|zbyt) |^An? (?=[a-z]+ (?:in|of) )"
)
_DENIED_QUALITY = re.compile(
    r"(?:un|in|im|ir|il)(\w*(?:bility|ciency|fertility|literacy|balance))|nie(\w+ość·)"
)
_POLICY = GROUP + "policy"
_WITH_STANCE = frozenset({GROUP + "monetary", GROUP + "fiscal"})
_MOST_WORDS = 30


class Sense(NamedTuple):
    """Names with one ``key`` are one object."""

    thing: Terms
    """Its modifiers, in alphabetical order, and then its head. A concept group's term begins with ``#``."""
    aspect: str | None
    """The side of the thing that is meant: price, supply, demand, tightness and so on."""
    polarity: int
    """1 if more of the name is more of the thing's aspect, and -1 if it is less."""
    relations: Terms = ()
    """What a preposition adds and a compound could not say: the "to China" of exports."""

    @property
    def key(self) -> str:
        return " ".join((*self.thing, f"/{self.aspect or ''}", *self.relations))


def sense_of(name: str, language: str | None = None) -> Sense:
    """Return the sense of any name or phrase. Its language is guessed if it is not given.

    >>> sense_of("falling feed costs")
    Sense(thing=('#feed',), aspect='price', polarity=-1, relations=())
    >>> sense_of("ceny pasz").key == sense_of("the price of fodder").key
    True
    """
    return _sense(name, language, override("concepts"))


def polarity_between(first: str, second: str) -> int:
    """Return 1 if two names say one thing, -1 if they say it from opposite sides, and 0 if they are two things.

    >>> polarity_between("labor shortages", "worker availability"), polarity_between("oil prices", "gas prices")
    (-1, 0)
    """
    one, other = sense_of(first), sense_of(second)
    return one.polarity * other.polarity if one.key == other.key and (one.thing or one.aspect) else 0


def with_sense(found: SteeringObject, language: str) -> SteeringObject:
    """Return an object of a text with the sense by which it joins other wordings, if it may join any.

    A bare noun such as "supply" joins none. An actor does only as a listed name, as "Rosja" joins "Russia".
    """
    if language not in PARTS or (found.generic and " " not in found.name):
        return found
    sense = sense_of(found.name, language)
    is_listed = (
        len(sense.thing) == 1 and sense.thing[0].startswith(GROUP) and not (sense.aspect or sense.relations)
    )
    # A name that still opens with a word of direction was given it for a reason: a high school is no more school.
    if _opens_with_direction(found.name, language):
        return found
    if not (sense.thing or (sense.aspect and not found.generic)) or (found.named and not is_listed):
        return found
    return replace(found, sense=sense.key, reversed=sense.polarity < 0)


def lacks_direction(name: str, language: str) -> bool:
    """Whether a name leaves open what more of it would be: is more monetary policy tighter, or looser?

    >>> lacks_direction("polityka pieniężna", "pl"), lacks_direction("tight monetary policy", "en")
    (True, False)
    """
    sense = sense_of(name, language)
    return (
        sense.aspect is None and sense.thing[-1:] == (_POLICY,) and not _WITH_STANCE.isdisjoint(sense.thing)
    )


@lru_cache(maxsize=4)
def _glossary(language: str, own: Override | None) -> Glossary:
    return Glossary(concept_tables(own), language)


@lru_cache(maxsize=200_000)
def _sense(name: str, language: str | None, own: Override | None) -> Sense:
    if language not in PARTS:
        language = "pl" if language is None and load_concepts().read(name).polish else "en"
    words = _glossary(language, own)
    name = _FILLER.sub("", " ".join(name.split()[:_MOST_WORDS]))
    parts = PARTS[language](name)
    parts = [Part(part.preposition, _telling(part.words, name, words)) for part in parts]
    terms, relations = _compound(parts, words)
    terms, polarity = without_direction(terms, _first_term(name, language, words), words)
    if not terms:
        return Sense((), None, 1)
    *modifiers, head = terms
    if denied := _DENIED_QUALITY.fullmatch(head):
        head, polarity = words.terms([denied[1] or denied[2]])[0], -polarity
    if head.startswith(REVERSED):
        head, polarity = head.removeprefix(REVERSED), -polarity
    if head == GROUP + "cost" and modifiers and _is_bought(modifiers[-1], words):
        head = GROUP + "price"
    if modifiers and head in ("value", "rate") and words.is_a(f"priced_by_{head}", modifiers[-1]):
        head = GROUP + "price"
    if modifiers and head == GROUP + "industry":
        head = GROUP + "sector"
    aspect = head.removeprefix(GROUP) if words.is_a("facet", head) else None
    # Polish has "wholesale" next to "prices" and English has it first. In neither is it the thing.
    modifiers.sort(key=lambda term: not (is_country(term) or words.is_a("scope", term)))
    *others, thing = [term for term in modifiers if term != head] + ([] if aspect else [head]) or [""]
    return Sense((*sorted(set(others) - {thing}), thing) if thing else (), aspect, polarity, relations)


def _first_term(name: str, language: str, words: Glossary) -> str:
    """Return the term of the first of several words. The "low" of "low-income households" is no word of its own."""
    first = _FIRST_WORD.match(name)
    return "".join(words.terms(PARTS[language](first[0])[0].words)[:1]) if first else ""


def _opens_with_direction(name: str, language: str) -> bool:
    words = _glossary(language, override("concepts"))
    return direction_of(_first_term(name, language, words), "", words) != 0


def _telling(part: Terms, name: str, words: Glossary) -> Terms:
    """Leave out idle modifiers, and keep a turkey from being read as the country."""
    kept = [word for word in part[:-1] if not words.is_a("idle", word)] + list(part[-1:])
    return tuple(
        f"{word}°" if word in words.not_countries and re.search(rf"\b{word}", name) else word for word in kept
    )


def _compound(parts: Sequence[Part], words: Glossary) -> tuple[Terms, Terms]:
    """Return a name as one compound, and the terms of the parts that a compound cannot stand for."""
    if len(whole := words.terms(joined(parts))) == 1 and all(p.preposition != "from" for p in parts):
        return whole, ()
    if parts[1:] and parts[1].preposition == "of" and words.is_a("ending", parts[0].words[-1]):
        parts = [Part("", (*parts[0].words[:-1], "decline")), *parts[1:]]
    taken = 1
    while taken < len(parts) and _can_modify(parts[taken], words.terms(parts[taken - 1].words)[-1], words):
        taken += 1
    rest = [(part.preposition, *words.terms(part.words)) for part in parts[taken:]]
    return words.terms(joined(parts[:taken])), tuple(term for part in rest for term in part)


def _can_modify(part: Part, head: str, words: Glossary) -> bool:
    """Whether "<head> <preposition> <part>" is the same as "<part> <head>"."""
    head = head.removeprefix(REVERSED)
    is_change = any(
        words.is_a(role, head)
        for role in ("rise", "fall", "measured_rise", "measured_fall", "tight", "loose")
    )
    if is_country(words.terms(part.words)[-1]):
        # Inflation in Poland is Polish inflation, but an invasion of Poland is no Polish invasion.
        if part.preposition == "of":
            return words.is_a("measured", head)
        is_there = part.preposition == "in" or (part.preposition == "on" and head == GROUP + "war")
        return is_there and head != GROUP + "investment" and not is_change
    if part.preposition == "of":
        return True
    return words.is_a(f"takes_{part.preposition}", head) or (is_change and part.preposition in ("in", "to"))


def _is_bought(thing: str, words: Glossary) -> bool:
    """Whether the cost of a thing is its price, as with feed and steel but not with construction or farmers."""
    if is_country(thing) or any(words.is_a(role, thing) for role in ("payer", "actor", "pursuit", "scope")):
        return False
    return words.is_a("ware", thing) or not _ACTIVITY_OR_AGENT.search(thing)
