"""Whether a quote tells of a rise or of a fall in a thing.

A claim keeps only its sign, so "cheap oil cut hiring" and "dear oil boosted hiring" are one link. A sentence that
names a direction must look at the words.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from correlator.language.words.concepts import load_concepts
from correlator.language.words.languages import ENGLISH, LANGUAGES
from correlator.language.words.reversals import added_by
from correlator.language.words.senses import sense_of
from correlator.language.words.stems import split_words

FALLS = ("collapse", "crash", "shrink", "ease", "soften", "depreciate")
RISES = ("appreciate", "strengthen", "soar", "spike", "climb", "swell")
"""Verbs by which a thing falls or rises of itself."""
_CLAUSE_END = re.compile(r"[,;:.()]| - ")
_ROOT, _WORDS_BEFORE, _LONGEST_PAIR = 5, 4, 4
_NO_OBJECT = re.compile(
    r"(?:(?:\w+ly|further|somewhat|again)\b ?)?(?:$|(?:from|in|over|during|since|to|at|by|and|but|as|while|last)\b)"
)
"""What follows a verb that has no object. With an object, the verb says what the thing does to another."""
_HELPING = frozenset({"is", "are", "was", "were", "has", "have", "had", "been", "remained", "remain", "will"})
_OTHER_PHRASE = frozenset(
    {word for language in LANGUAGES.values() for word in language.stop_words}
    | {
        "due",
        "following",
        "despite",
        "amid",
        "given",
        "reflecting",
        "yet",
        "though",
        "effect",
        "effects",
        "impact",
    }
) - {"of", "in", "on", "the", "a", "an", "very", "more", "their", "its"}
_OF_NOUNS = ("ion", "ions", "ures", "sses", "age", "ages")
_IRREGULAR = {"rose": "rise"}


def move_told(quote: str, name: str) -> int:
    """Return 1 if a quote speaks of more of a thing, -1 if of less, and 0 if the words by its name do not say.

    >>> [move_told(quote, "oil prices") for quote in ("Low oil prices hurt.", "Jobs went as oil prices fell.")]
    [-1, -1]
    >>> move_told("Aid reduced hunger.", "aid"), move_told("Harvest failures spread.", "harvests")
    (0, -1)
    """
    roots = {word[:_ROOT] for word in split_words(name)} - ENGLISH.stop_words
    # Before a Polish name, a word of harm or restraint is as often of what the thing does.
    direction = load_concepts().direction if load_concepts().read(quote).polish else _direction
    clauses = [split_words(clause) for clause in _CLAUSE_END.split(quote)]
    held = [len(roots & {word[:_ROOT] for word in words}) for words in clauses]
    for words in (each for each, count in zip(clauses, held, strict=True) if count == max(held) > 0):
        for first, last in _mentions(words, roots, max(held)):
            before = _before(words[:first], is_compound=len(roots) > 1)
            move = _after(words[last + 1 :]) or next(filter(None, map(direction, reversed(before))), 0)
            if not move and sense_of(" ".join([*before[-2:], name])).polarity < 0 < sense_of(name).polarity:
                move = -1
            if move:
                # Beside the name of a lack, a word such as "limited" only repeats it.
                return move * (sense_of(name).polarity > 0)
    return 0


def mostly_told(quotes: Iterable[str], name: str, move: int) -> bool:
    """Whether most of some quotes tell of a rise (1) or a fall (-1), and next to none of its opposite.

    >>> mostly_told(["Weak demand cut jobs.", "Demand fell, and jobs with it.", "Demand matters."], "demand", -1)
    True
    """
    moves = [move_told(quote, name) for quote in quotes]
    return 2 * moves.count(move) > len(moves) and moves.count(move) > 3 * moves.count(-move)


def _mentions(words: Sequence[str], roots: set[str], needed: int) -> list[tuple[int, int]]:
    """Return the first and last position of each shortest stretch that has so many of a name's words."""
    at = [at for at, word in enumerate(words) if word[:_ROOT] in roots]
    stretches = (at[start : start + needed] for start in range(len(at)))
    whole = (own for own in stretches if len({words[each][:_ROOT] for each in own}) == needed)
    spans = [(own[0], own[-1]) for own in whole] or [(at[0], at[-1])]
    shortest = min(last - first for first, last in spans)
    return [(first, last) for first, last in spans if last - first == shortest]


def _before(words: Sequence[str], is_compound: bool) -> list[str]:
    """Return the words that may be said of a name: not the "declines" of "declines due to tariffs"."""
    # "Lower oil and gas prices" has both prices lower.
    words = words[:-2] if is_compound and words[-1:] == ["and"] else words
    # "Damage to farms" is of the farms, as "damage of" would be, while "declined to" is a verb's.
    words = [
        "of"
        if word == "to" and at and _direction(words[at - 1]) and not words[at - 1].endswith("ed")
        else word
        for at, word in enumerate(words)
    ]
    own = takewhile(lambda word: word not in _OTHER_PHRASE, reversed(words[-_WORDS_BEFORE:]))
    return list(own)[::-1]


def _after(words: Sequence[str]) -> int:
    """Read "prices fell further", "prices of oil and gas were low" and "harvest failures"."""
    if words and words[0].endswith(("ures", "sses")):
        return _direction(words[0])
    reach = _LONGEST_PAIR if words[:1] == ["and"] else 1
    words = [word for word in words if word not in _HELPING]
    for at, word in enumerate(words[:reach]):
        if (move := _direction(word)) and _NO_OBJECT.match(" ".join(words[at + 1 :])):
            # In "wages and the fall in rents", the word is no verb, and is of the second thing.
            is_noun = at and (words[at - 1] in ("and", "the", "a") or word.endswith(_OF_NOUNS))
            return 0 if is_noun else move
    return 0


@lru_cache(maxsize=20_000)
def _direction(word: str) -> int:
    import simplemma

    forms = word, _IRREGULAR.get(word) or simplemma.lemmatize(word, ENGLISH.code)
    listed = next(filter(None, map(load_concepts().direction, forms)), 0)
    return (
        listed
        or any(each in RISES for each in forms)
        or -any(each in FALLS or added_by(each, "").less for each in forms)
    )
