"""What the wording of a name tells about how a sentence may use it."""

import re

from correlator.language.words.heads import english_head
from correlator.language.words.languages import LANGUAGES
from correlator.language.words.place_mentions import places_in
from correlator.language.words.places import is_place
from correlator.language.words.senses import lacks_direction, sense_of
from correlator.language.words.taxonomy import classify
from correlator.language.words.themes import theme_of
from correlator.model.claims import SteeringObject

_LIGHT_HEAD = re.compile(
    r" (?:(?:situation|condition|environment|outcome|measure|reading|movement|dynamic)s?|phenomen(?:on|a))$"
)
"""Heads that add nothing to a name: the food security situation is food security."""
_LIGHT_LEAD = re.compile(r"^(?:pressures? on|(?:level|measure|degree|pace)s? of) (?=\w+ )")
_NO_NOUN = re.compile(r"[a-z]{3,}(?:[^e]ed|ous|ful|titive|ally)")
_BODY = re.compile(r"sectors?|industry|industries|markets?|economy|economies|outlooks?")
_LEVELS = ("price", "cost", "production", "demand")
_MEASURED = (" rate", " rates", "population", "expectations", "utilization")
_CLAUSE = re.compile(r"(?:when|while|where|whether|if|because|although|how|that) |\w+[eo]rs to \w+$")
"""A piece of a clause: "when bidding", or the "buyers to act" that something prompted."""


def bare(name: str) -> str:
    """Return a name without the words that add nothing to it.

    >>> bare("weather phenomenon"), bare("pressures on resource utilization")
    ('weather', 'resource utilization')
    """
    return _LIGHT_LEAD.sub("", _LIGHT_HEAD.sub("", name))


def is_state_of(adjective: str, noun: str) -> bool:
    """Whether one name says with an adjective what another does with its noun.

    >>> is_state_of("food insecure", "food insecurity"), is_state_of("food secure", "food insecurity")
    (True, False)
    """
    return noun.casefold() in {adjective.casefold().removesuffix("e") + "ity", adjective.casefold() + "ness"}


def is_no_noun(name: str) -> bool:
    """Whether an English name is a stray adjective, participle or piece of a clause.

    >>> [is_no_noun(name) for name in ("densely populated", "competitive", "cattle feed", "homes sold")]
    [True, True, False, False]
    """
    words = name.split() or [""]
    return bool(
        _NO_NOUN.fullmatch(words[english_head(words)]) or (_CLAUSE.match(name) and not theme_of(name))
    )


def is_level(name: str) -> bool:
    """Whether "higher" can stand before a name."""
    sense = sense_of(name)
    return (sense.aspect in _LEVELS or name.endswith(_MEASURED)) and sense.polarity > 0


def is_body(name: str) -> bool:
    """Whether a thing is helped or harmed, and not raised or lowered.

    >>> [is_body(name) for name in ("Haiti", "steel industry", "industry sales")]
    [True, True, False]
    """
    words = name.split() or [""]
    return bool(_BODY.fullmatch(words[english_head(words)]) or is_place(name))


def undirected_in(name: str) -> str | None:
    """Return the language in which a name is of a policy that may be tight or loose, if it is in any.

    >>> [undirected_in(name) for name in ("fiscal policy", "polityka pieniężna", "tight fiscal policy")]
    ['en', 'pl', None]
    """
    return next((code for code in LANGUAGES if lacks_direction(name, code)), None)


def is_actor(name: str, language: str = "en") -> bool:
    """Whether a name is of those who act, and not of something about them.

    >>> [is_actor(name) for name in ("manufacturers", "small firms", "consumer spending", "political stability")]
    [True, True, False, False]
    """
    typed = classify(SteeringObject(name, name), language)
    return typed.system_class == "autonomous_system" and not typed.features and not sense_of(name).aspect


def in_lower_case(name: str) -> str:
    """Take the capital off a common word that has it from a heading.

    >>> [in_lower_case(name) for name in ("Armed conflict", "Boeing orders", "Chinese imports", "Hurricane Ike")]
    ['armed conflict', 'Boeing orders', 'Chinese imports', 'Hurricane Ike']
    """
    first, *_ = name.split() or [""]
    if not (first.istitle() and name[1:].islower()):
        return name
    is_common = theme_of(first) or (first.endswith("ed") and theme_of(name.lower()))
    return name.lower() if is_common and not places_in(name, "en") else name
