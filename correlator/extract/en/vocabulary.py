"""The English lexicons, loaded once into sets and tables."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import simplemma

from correlator.extract.lexicons import load_lexicon
from correlator.language.words.countries import english_names
from correlator.language.words.gazetteer import gazetteer
from correlator.language.words.influence import Effect, influence_verbs
from correlator.language.words.stems import irregular_singular


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


def _by_word(groups: Mapping[str, str]) -> dict[str, str]:
    return {word: group for group, words in groups.items() for word in _words(words)}


def _kinds(groups: Mapping[str, str]) -> dict[str, frozenset[str]]:
    return {kind: _words(words) for kind, words in groups.items()}


_verbs, _nouns, _modifiers = (load_lexicon("en", name) for name in ("verbs", "nouns", "modifiers"))

# These give a word's move: up, down, better, worse, tighter, easier, causes or unsigned.
_EFFECTS: tuple[Effect, ...] = ("up", "down", "causes")
INFLUENCE_VERBS = _by_word(_verbs["influence"]) | {
    verb: effect for effect in _EFFECTS for verb in influence_verbs("en", effect)
}
DEPENDENCE_VERBS = _by_word(_verbs["dependence"])
CHANGE_VERBS = _by_word(_verbs["change"])
CHANGE_NOUNS = _by_word(_nouns["change"])
INFLUENCE_NOUNS = _by_word(_nouns["influence"])
CHANGE_ADJECTIVES = _by_word(_modifiers["change"])

VERBS = _kinds(_verbs["kinds"] | _verbs["actors"])
ACTOR_VERBS = frozenset().union(*_kinds(_verbs["actors"]).values())
NOUNS = _kinds(_nouns["kinds"])
ADJECTIVES = _kinds(_modifiers["kinds"])
VARIABLES = NOUNS["measures"] | NOUNS["variables"] | NOUNS["bad"]
UPSETS = NOUNS["bad"] | NOUNS["shocks"]

DEEDS: dict[str, str] = {verb.replace("_", " "): noun for verb, noun in _verbs["deeds"].items()}
DONE: dict[str, str] = _verbs["done"]
INDUCED_DEEDS: dict[str, str] = _verbs["induced"]
STATES: dict[str, str] = _modifiers["states"]
RELATIONAL: dict[str, str] = _modifiers["relational"]
QUALIFYING = _by_word(_nouns["qualifying"])
WEATHER = _by_word(_modifiers["weather"])
FIXED_PHRASES: frozenset[str] = frozenset(_nouns["fixed"]["phrases"])
SAME_NAMES: dict[str, str] = {key: name for name, keys in _nouns["same"].items() for key in keys}

CONNECTIVES = load_lexicon("en", "connectives")
STANCE_WORDS = _kinds(CONNECTIVES["stance"])
COUNTRIES = frozenset(english_names())
PLACES = COUNTRIES | {
    place.name
    for place in gazetteer().values()
    if place.kind != "country" and place.name.istitle() and place.code != "EU"
}


def _inflections(verb: str) -> Iterator[str]:
    """Spell a verb's forms generously: a form that does not exist is never looked up."""
    yield from (verb, verb + "s", verb + "ing")
    yield from _verbs["irregular"].get(verb, "").split()
    if verb.endswith("e"):
        yield from (verb + "d", verb[:-1] + "ing")
    elif verb.endswith("y") and verb[-2] not in "aeiou":
        yield from (verb[:-1] + "ies", verb[:-1] + "ied")
    else:
        yield from (verb + "es", verb + "ed", verb + verb[-1] + "ed", verb + verb[-1] + "ing")


_KNOWN_VERBS = frozenset().union(
    INFLUENCE_VERBS, DEPENDENCE_VERBS, CHANGE_VERBS, DEEDS, _verbs["irregular"], *VERBS.values()
)
PHRASAL_VERBS = frozenset(verb for verb in _KNOWN_VERBS if " " in verb)
VERB_OF = {
    form: verb for verb in sorted({verb.split()[0] for verb in _KNOWN_VERBS}) for form in _inflections(verb)
}
"""The dictionary form of every listed verb. It does not depend on the tagger, which errs on short sentences."""


@lru_cache(maxsize=100_000)
def singular(noun: str) -> str:
    """Return the singular of a noun in lower case.

    >>> singular("prices"), singular("crises"), singular("gas"), singular("housing")
    ('price', 'crisis', 'gas', 'housing')
    """
    before, space, last = noun.rpartition(" ")
    if (irregular := irregular_singular(last)) != last:
        return before + space + irregular
    if noun == "sales":
        return "sale"
    if last in NOUNS["invariable"] or last.endswith(("ss", "us", "is", ".s", "'s")) or len(last) < 4:
        return noun
    if not last.endswith(("s", "men", "children", "criteria")):
        return noun
    if last.endswith("ings"):
        return noun[:-1]
    lemma = simplemma.lemmatize(last, lang="en").lower()
    if lemma == last and not last.endswith(("as", "os")) and not simplemma.is_known(last, lang="en"):
        lemma = last.removesuffix("s")
    return before + space + lemma


def is_actor(noun: str) -> bool:
    """Whether a singular noun names people or a body of them."""
    return noun in NOUNS["actors"] or (len(noun) > 6 and noun.endswith(("ist", "ian")))
