"""What the rest of its sentence says about an English phrase: a head that a list shares, whose demand, how tight."""

import re
from typing import NamedTuple

from correlator.extract.en.setting import sector_named, trade_of
from correlator.extract.en.span_words import AUXILIARIES, DETERMINERS, PREPOSITIONS, is_adjective, is_empty
from correlator.extract.en.vocabulary import ADJECTIVES, NOUNS, VERB_OF, WEATHER, singular
from correlator.extract.subject import chosen_subject

_BEFORE_VERB = re.compile(r"\b(?:to|will|would|could|may|might|can|should|must|not) $")
_SHARED_HEAD = re.compile(
    rf"(?:, [\w-]+(?: [\w-]+)?){{0,3}},? (?:and|or) (?:[\w-]+ ){{1,2}}?({'|'.join(sorted(NOUNS['shared_heads']))})\b"
)
_TIGHT, _LOOSE = ("|".join(sorted(ADJECTIVES[kind])) for kind in ("tight", "loose"))
_TIGHTNESS = rf"(?P<less>less |remov\w+ (?:of )?)?(?:(?P<tight>{_TIGHT})|{_LOOSE})\b"
_TIGHTNESS_WITHIN = re.compile(rf"\b{_TIGHTNESS}")
_TIGHTNESS_BEFORE = re.compile(rf"\b{_TIGHTNESS}(?: (?:of|in|the|its|their|stance|U\.S\.))* $")
_TIGHTNESS_AFTER = re.compile(
    rf" (?:(?:is|are|was|were|ha[sd]|have|been|be\w*|remain\w*|\w+ly|very|more|still) )*{_TIGHTNESS}"
)
_COMPLEMENT = re.compile(r" (of|about|between|against|on) ((?:(?:U\.S\.|[^\W\d_][\w'’-]*)(?: |\b)){1,7})(.?)")
_OPENS_CLAUSE = frozenset("that which who where when while because and or but also such".split())  # noqa: SIM905
_LAID_ON = NOUNS["restrictions"] | {"fee", "yield", "spending", "attack"}
_LONGEST_COMPLEMENT = 4


class Context(NamedTuple):
    """All of a sentence that bears on a phrase's name, so that names can be cached by it."""

    opens_sentence: bool
    is_verb: bool
    shared_head: str | None
    """The "prices" that the steel of "steel and lumber prices" shares."""


def context_of(before: str | None, after: str) -> Context:
    shared = _SHARED_HEAD.match(after)
    return Context(
        opens_sentence=before is None or not before.rstrip(" \"“'([")[-1:].strip(".:;•*-–—"),
        is_verb=before is not None and _BEFORE_VERB.search(before[-10:]) is not None,
        shared_head=shared[1] if shared else None,
    )


def qualified(noun: str, before: str, after: str) -> str | None:
    """Return the full name of a bare noun, where its sentence tells.

    >>> qualified("demand", "Cement makers said that rain cut ", ".")
    'cement demand'
    """
    if singular(noun) in NOUNS["of_goods"] and (trade := trade_of(before.lower())):
        return f"{singular(trade)} {noun}"
    subject = chosen_subject()
    return subject.names.get((sector_named([before, after], subject), singular(noun)))


def complement_of(noun: str, after: str) -> str | None:
    """Return the words after a bare noun that say of what, if it is plain where they end.

    >>> complement_of("concerns", " about the water supply have grown."), complement_of("sales", " of 2019 fell.")
    ('about the water supply', None)
    """
    if not (found := _COMPLEMENT.match(after)):
        return None
    preposition, words = found[1], found[2].split()
    if preposition == "on" and singular(noun) not in _LAID_ON:  # Not "blamed sales on the weather".
        return None
    kept: list[str] = []
    for word in words:
        is_past = word.endswith("ed") or (VERB_OF.get(word, word) != word and not word.endswith(("s", "ing")))
        is_pair = word == "and" and preposition == "between" and "and" not in kept
        has_noun = bool(kept) and kept[-1] not in DETERMINERS and kept[-1] != "and"
        if not is_pair and (word in PREPOSITIONS | AUXILIARIES | _OPENS_CLAUSE or (is_past and has_noun)):
            break
        kept.append(word)
    else:
        if found[3].isalnum() or found[2].endswith(" "):
            return None
    own = [word for word in kept if word not in DETERMINERS]
    if not 0 < len(own) <= _LONGEST_COMPLEMENT or is_empty(last := kept[-1]):
        return None
    # "Concerns about the domestic and global economy" has not ended at "and".
    goes_on = words[len(kept) :][:1] in (["and"], ["or"]) and (is_adjective(last) or last.endswith("er"))
    is_cut = goes_on or last.endswith(("ally", "'s")) or last in _OPENS_CLAUSE
    return None if is_cut else " ".join([preposition, *kept])


def adjective_before(phrase: str, before: str) -> str | None:
    """Return the word before a phrase, if it is no mere direction but changes the thing: cheap oil, bad weather."""
    word = "".join(before[-20:].lower().split()[-1:])
    if phrase == "weather":
        return word if word in WEATHER else None
    is_price = word in ADJECTIVES["cheap"] | ADJECTIVES["dear"] and word not in ("costly", "affordable")
    return word if is_price and not before.endswith(f"less {word} ") else None


def tightness_within(phrase: str) -> int:
    """Return 1 if a phrase says that something is tight, -1 if loose, and else 0."""
    return _tightness(_TIGHTNESS_WITHIN.search(phrase.lower()))


def tightness_around(before: str, after: str) -> int:
    """Return the same for the words next to a phrase."""
    return _tightness(_TIGHTNESS_BEFORE.search(before[-80:].lower()) or _TIGHTNESS_AFTER.match(after))


def _tightness(found: re.Match[str] | None) -> int:
    return 0 if found is None else 1 if bool(found["tight"]) != bool(found["less"]) else -1
