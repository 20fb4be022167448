"""Put a sentence into words that a small parser reads well."""

import re
from functools import lru_cache

from correlator.extract.en.vocabulary import (
    CHANGE_ADJECTIVES,
    CHANGE_VERBS,
    CONNECTIVES,
    FIXED_PHRASES,
    PHRASAL_VERBS,
    PLACES,
    VERB_OF,
    VERBS,
)
from correlator.extract.subject import chosen_subject

_BRACKETS = re.compile(r" ?\([^()]*\)| ?\[[^\[\]]{4,}\]|[\"“”\[\]]")
_DASHED = re.compile(r"(?:—|--| [-–] )[^—]{3,120}?(?:—|--| [-–] )")
_DASH = re.compile(r" ?(?:—|--| [-–] ) ?")
_ASIDES = "|".join(CONNECTIVES["asides"])
_ASIDE = re.compile(rf"(?:^|,) ?(?:{_ASIDES}),|(?<![\w-])(?<!only )(?:{_ASIDES})(?![\w-])", re.IGNORECASE)
_OPENING_PHRASE = re.compile(r"(?:In|On|At|For|Among|During|Across|Since|After|With|As|Although|While) [^,]*")
_CONJUNCTION = re.compile(rf",? (?:{'|'.join(CONNECTIVES['conjunctions'])})\b")
_TOKEN = re.compile(r"(?:[A-Za-z]\.){2,}|St\.|\w+(?=n't)|n't|'s\b|\d[\d,.]*\d(?![\w-])|\w+(?:[-&/]\w+)*|\S")

_JOINED = FIXED_PHRASES | {place.lower() for place in PLACES if " " in place}
_BEFORE_ADJECTIVES = frozenset(
    ("", "to", "of", "by", "from", "with", "amid", "on", "in", "for", "because", "despite")
)
_NO_NOUNS = frozenset(
    ("the", "a", "an", "their", "its", "by", "in", "to", "at", "on", "from", "for", ",", ".")
)


def spelled_words(sentence: str) -> list[str]:
    """Split a sentence into words, without its asides and with each fixed phrase as one word.

    >>> spelled_words("Real estate sales (see above) fell, largely due to rain.")
    ['Real estate', 'sales', 'fell', ',', 'due', 'to', 'rain', '.']
    """
    sentence = _DASH.sub(
        ", ", _DASHED.sub(" ", _BRACKETS.sub("", sentence.replace("’", "'").replace("cannot", "can not")))
    )
    sentence = _CONJUNCTION.sub(" and", _ASIDE.sub(_without_aside, sentence)).strip()
    words = _TOKEN.findall(sentence[:1].upper() + sentence[1:])
    joined, starts = _joined(chosen_subject().fixed_phrases)
    for place, word in enumerate(words):
        if word.lower() in starts:
            for end in range(place + 4, place + 1, -1):
                phrase = " ".join(words[place:end])
                # Oil and gas are one industry, but they have two prices.
                if phrase.lower() in joined and not (
                    " and " in phrase and words[end : end + 1] == ["prices"]
                ):
                    words[place:end] = [phrase]
                    break
    return words


@lru_cache(maxsize=2)
def _joined(of_subject: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """Return the phrases that count as one word, and their first words."""
    joined = _JOINED | of_subject
    return joined, frozenset(phrase.split()[0] for phrase in joined)


def _without_aside(aside: re.Match[str]) -> str:
    closes_opening = aside[0].startswith(",") and _OPENING_PHRASE.fullmatch(aside.string, 0, aside.start())
    return "," if closes_opening else " "


def stand_ins(words: list[str]) -> list[str]:
    """Return a word for each word, swapping those that the parser misreads for plain ones of their kind.

    >>> stand_ins(["Increased", "cost of living", "hurt", "sales"])
    ['Higher', 'cost', 'hurt', 'sales']
    """
    lowered = ["", "", *(word.lower() for word in words), "."]
    return [_stand_in(word, *lowered[place : place + 4]) for place, word in enumerate(words)]


def _stand_in(word: str, earlier: str, before: str, low: str, after: str) -> str:
    if " " in word:
        parts = word.split()
        return "Europe" if word in PLACES else parts[0] if "of" in parts or "for" in parts else parts[-1]
    if low.partition("-than-")[0] in CHANGE_ADJECTIVES and "-than-" in low:
        return "higher"
    if (
        low in ("lower", "slow")
        and before == "to"
        and (earlier == "due" or f"{VERB_OF.get(earlier)} to" in PHRASAL_VERBS)
    ):
        return "higher"
    if low == "record" and after in CHANGE_ADJECTIVES:
        return "very"
    if low.endswith("ed") and VERB_OF.get(low) in CHANGE_VERBS and after not in _NO_NOUNS:
        is_reported = VERB_OF.get(earlier if before == "that" else before) in VERBS["reporting"] - {"have"}
        if before in _BEFORE_ADJECTIVES or is_reported:
            return "higher" if before else "Higher"
    return word
