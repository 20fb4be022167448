"""Name a Polish phrase by the dictionary alone: "wzrostu cen gazu" is ceny gazu, going up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from correlator.extract.pl.ends import ends
from correlator.extract.pl.lexicon import directions, listed
from correlator.extract.pl.phrases import Phrase, in_case, phrase_at, possible_forms
from correlator.extract.pl.setting import long_forms
from correlator.extract.pl.units import Unit, group
from correlator.extract.pl.words import tokenize, untagged
from correlator.extract.sentences import Sentence
from correlator.language.words.polish import inflect, readings
from correlator.model.claims import SteeringObject
from correlator.model.signs import Sign

_VERBAL_NOUN = frozenset({"sg", "nom", "aff"})


def acronyms_in(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Return the long form of each acronym that the sentences define."""
    return {acronym: " ".join(words) for acronym, words in long_forms(sentences).items()}


def name_span(phrase: str, before: str | None, after: str) -> tuple[SteeringObject, Sign] | None:
    """Return a phrase's object, in the nominative, and its direction. The word before it tells its case."""
    previous = tokenize(" ".join((before or "").split()[-1:]))
    return _named(phrase, "".join(previous[-1:]))


@lru_cache(maxsize=100_000)
def _named(phrase: str, previous: str) -> tuple[SteeringObject, Sign] | None:
    tokens = tokenize(phrase)
    units = group(untagged(tokens, opens_sentence=not previous))
    if units and units[0].kind == "verb":
        units = group(untagged(_as_noun_phrase(units, tokens), opens_sentence=not previous))
    start = next((at for at, unit in enumerate(units) if unit.kind == "noun"), None)
    if start is None:
        return None
    governor = group(untagged([previous.lower()], opens_sentence=False)) if previous and not start else []
    units = [*governor, *units]
    start += len(governor)
    found, end = phrase_at(units, start)
    forms = possible_forms(units, start)
    found = replace(found, nouns=(replace(found.nouns[0], forms=forms), *found.nouns[1:]))
    # With nothing to say otherwise, "ceny" is the plural that it looks like, and no genitive singular.
    found = in_case(Phrase(found.nouns, found.complement or _complement(units, end)), ("nom", "acc"))
    return next(((named.object, named.direction) for named in ends([found])), None)


def _complement(units: Sequence[Unit], at: int) -> tuple[Unit, ...]:
    """Return the preposition and nouns that follow. A model put them in the phrase, so they belong in the name."""
    if [unit.kind for unit in units[at : at + 2]] != ["preposition", "noun"]:
        return ()
    if units[at + 1].lemma in listed("nouns", "never"):
        return ()
    return (units[at], *phrase_at(units, at + 1)[0].nouns)


def _as_noun_phrase(units: Sequence[Unit], tokens: Sequence[str]) -> list[str]:
    """Turn "ograniczyć emisje" into "ograniczenie emisji"."""
    verb = units[0].lemma
    rest = [token for token in tokens if token not in (units[0].word.text, "się", "nie")]
    if verb in directions("moving"):
        return ["wzrost" if directions("moving")[verb] == "+" else "spadek", *map(_genitive, rest)]
    noun = inflect(verb, "ger", _VERBAL_NOUN)
    if noun is None or verb in listed("grammar", "auxiliaries"):
        return rest
    has_object = len(units) > 1 and units[1].kind == "noun" and units[1].can_be("acc")
    own = {word.text for word in (units[1].word, *units[1].adjectives)} if has_object else set()
    return [noun, *(_genitive(token) if token in own else token for token in rest)]


def _genitive(token: str) -> str:
    for reading in readings(token):
        if reading.features & {"nom", "acc"}:
            kept = reading.features & {"sg", "pl", "pos", "com", "aff", "neg"}
            gender = sorted(reading.features & {"f", "n", "m3"})[:1]
            return inflect(reading.lemma, reading.kind, frozenset({"gen", *kept, *gender})) or token
    return token
