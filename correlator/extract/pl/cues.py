"""Tell cheaply whether a sentence may state an influence, so that the others need no tagging."""

import re
from functools import cache, lru_cache

from correlator.extract.pl.lexicon import cues, directions, listed
from correlator.extract.pl.words import tokenize
from correlator.language.words.polish import dictionary_form, readings


def has_cue(sentence: str) -> bool:
    """Whether a sentence has a word of influence. A question states nothing."""
    if sentence.rstrip("”\"')").endswith("?"):
        return False
    return bool(_phrases().search(sentence.lower())) or any(map(_is_cue, tokenize(sentence)))


@cache
def _phrases() -> re.Pattern[str]:
    conjunctions = [
        entry for kind in ("so", "because", "if", "in_order") for entry in listed("grammar", kind)
    ]
    entries = sorted([*cues("prepositions"), *conjunctions, "celu", "celem"])
    return re.compile(r"\b(?:{})\b".format("|".join(entry.replace(" ", "e?,? ") for entry in entries)))


@cache
def _cue_words() -> frozenset[str]:
    tables = (cues("verbs"), cues("adjectives"), cues("nouns"), cues("dealings"))
    moving = [verb for table in ("moving", "pricing") for verb in directions(table)]
    return frozenset(
        [
            *(entry.split()[0] for table in tables for entry in table),
            *moving,
            *listed("grammar", "making"),
            *listed("grammar", "passing_on"),
        ]
    )


@lru_cache(maxsize=100_000)
def _is_cue(token: str) -> bool:
    lemmas = {reading.lemma for reading in readings(token.lower()) if reading.kind != "ger"}
    return bool((lemmas or {dictionary_form(token)}) & _cue_words())
