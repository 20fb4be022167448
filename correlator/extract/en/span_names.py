"""Name an English phrase from its words alone: "a sharp rise in the price of gas" is gas prices, going up.

The phrase was chosen by a model as one end of a link, so its words are kept unless they are known to add nothing.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from correlator.extract.en.casualties import casualties
from correlator.extract.en.direction import sign_of_move, tight_name
from correlator.extract.en.lone_words import as_noun
from correlator.extract.en.naming import object_named
from correlator.extract.en.setting import acronyms_of
from correlator.extract.en.span_context import (
    Context,
    adjective_before,
    complement_of,
    context_of,
    qualified,
    tightness_around,
    tightness_within,
)
from correlator.extract.en.span_words import (
    AUXILIARIES,
    DETERMINERS,
    MEASURED,
    PREPOSITIONS,
    head_of,
    is_adjective,
    is_empty,
    is_idle,
    is_vague,
    modifier_move,
    noun_of,
    span_words,
    takes_shared_head,
)
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    CHANGE_ADJECTIVES,
    CHANGE_NOUNS,
    CHANGE_VERBS,
    DEEDS,
    DONE,
    NOUNS,
    QUALIFYING,
    RELATIONAL,
    STATES,
    VARIABLES,
    VERB_OF,
    WEATHER,
    is_actor,
    singular,
)
from correlator.extract.sentences import Sentence
from correlator.extract.spans import combined
from correlator.extract.subject import chosen_subject
from correlator.language.words.senses import polarity_between
from correlator.model.claims import SteeringObject
from correlator.model.signs import Sign, multiply

_WRAPPING = NOUNS["transparent"] - NOUNS["not_wrapping"]
_MEASURES = NOUNS["measures"] - {"access"} | {"expectation"}
_PLURAL_MODIFIERS = NOUNS["invariable"] | {"securities"}
_LONGEST_QUALIFIER = 3
_SIGNS: dict[int, Sign] = {1: "+", -1: "-", 0: "?"}
_MAY_HAVE_STANCE = re.compile(r"(?i)polic|stance|(?:labou?r|job) market")
_ABBREVIATED = frozenset(word.upper() for word in NOUNS["abbreviated"])


class _Thing(NamedTuple):
    """The words of a name, and which way the phrase has it move."""

    words: tuple[str, ...]
    direction: int = 1

    def moving(self, move: str | None) -> "_Thing":
        if move is None or not self.words:
            return self
        return _Thing(self.words, self.direction * sign_of_move(move, self.words, self.direction))


_NOTHING = _Thing(())


def acronyms_in(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Return the long form of each acronym that the sentences define."""
    return acronyms_of(sentences)


def name_span(phrase: str, before: str | None, after: str, move: Sign) -> tuple[SteeringObject, Sign] | None:
    """Return a phrase's object and direction. ``before`` and ``after`` are the text around it."""
    if stance := _stance(phrase, before or "", after, move):
        return stance
    if fate := casualties(phrase, before or "", after):
        return object_named(fate, False, {}, as_written=True), "+"
    if adjective := adjective_before(phrase, before or ""):
        phrase, move = f"{adjective} {phrase}", "+"
    found = _named(phrase, context_of(before, after), chosen_subject().fixed_phrases)
    if (found is None or found[0].generic) and " " not in phrase and (rest := complement_of(phrase, after)):
        whole = _named(f"{phrase} {rest}", context_of(before, ""), chosen_subject().fixed_phrases)
        # A model's move is for the noun that it chose, so a name that drops that noun may turn it twice.
        found = whole if whole and whole[1] == (found[1] if found else "+") else found
    if found is None:
        return None
    named, direction = found
    is_rule = noun_of(head_of(named.name.split())) in NOUNS["restrictions"] and not tightness_within(
        named.name
    )
    if is_rule and (tightness := tightness_within(phrase) or tightness_around(before or "", "")):
        direction, move = (
            _SIGNS[tightness],
            "+",
        )  # A model takes tight for scarce, but a tighter rule is more of it.
    if named.generic and " " not in named.name and (full := qualified(named.name, before or "", after)):
        named = object_named(full, False, {})
    return named, combined(direction, move)


def _stance(phrase: str, before: str, after: str, move: Sign) -> tuple[SteeringObject, Sign] | None:
    """Name "easier monetary policy" as less tight monetary policy. A model's up or down for it is arbitrary."""
    if not _MAY_HAVE_STANCE.search(phrase):
        return None
    within = tightness_within(phrase)
    words = [word for word in span_words(phrase, True) if not tightness_within(word) and not is_idle(word)]
    while words and words[0] in DETERMINERS | PREPOSITIONS | {"more", "less"}:
        words.pop(0)
    name = tight_name([word for word in words if word not in AUXILIARIES])
    if name and within:
        written = " ".join(word for word in span_words(phrase, True) if word not in DETERMINERS)
        if polarity_between(written, " ".join(name)) == within:
            return object_named(written, False, {}, as_written=True), move
        return object_named(" ".join(name), False, {}), multiply(_SIGNS[within], move)
    if name and (around := tightness_around(before, after)):
        return object_named(" ".join(name), False, {}), _SIGNS[around]
    return None


@lru_cache(maxsize=100_000)
def _named(phrase: str, context: Context, fixed: frozenset[str]) -> tuple[SteeringObject, Sign] | None:
    words, direction = _clause(span_words(phrase, context.opens_sentence, fixed), context.is_verb)
    if not words or not any(map(str.isalpha, words[-1] + words[0])):
        return None
    is_derived = False
    if len(words) == 1:
        noun = None if is_empty(words[0]) else as_noun(words[0]) if words[0].islower() else words[0]
        if noun is None:
            return None
        # "Evicted" does not say who was.
        words, is_derived = (noun,), words[0].endswith("ed") and "-" not in words[0] and noun != words[0]
    head = head_of(words)
    if context.shared_head and len(words) < 3 and head.islower() and takes_shared_head(head):
        words = (*_as_modifier(words), context.shared_head)
    named = (
        head_of(words)[0].isupper() and noun_of(head) not in VARIABLES and head.upper() not in _ABBREVIATED
    )
    as_written = head != words[-1] or noun_of(head) not in NOUNS["always_plural"]
    found = object_named(" ".join(words), named, {}, as_written)
    vague = not named and len(words) == 1 and " " not in head and is_vague(singular(head))
    return replace(found, generic=found.generic or vague or is_derived), _SIGNS[direction]


def _clause(words: Sequence[str], is_verb: bool) -> _Thing:
    """Read "sales fell", "raise prices" and "workers emigrated", or else a noun phrase."""
    if not words:
        return _NOTHING
    first, last = words[0], words[-1]
    if last in DONE and all(word in AUXILIARIES for word in words[:-1]):
        return _Thing((DONE[last],))
    subject = [word for word in words[:-1] if word not in AUXILIARIES]
    has_auxiliary = len(subject) < len(words) - 1
    verb = VERB_OF.get(last, "")
    if has_auxiliary or (verb and verb != last and not last.endswith(("s", "ing"))) or len(words) == 1:
        if last in STATES or (verb in DEEDS and noun_of(last) not in MEASURED and verb not in CHANGE_VERBS):
            doers = _phrase(subject).words
            return _Thing((*_as_modifier(doers), STATES.get(last) or DEEDS[verb]))
        if subject and (move := CHANGE_VERBS.get(verb) or CHANGE_ADJECTIVES.get(last)):
            return _phrase(subject).moving(move)
    verb = VERB_OF.get(first, "")
    if len(words) > 1 and words[1] not in PREPOSITIONS and words[1] not in ("and", "or"):
        acts = words[1] in DETERMINERS or (is_verb and first == verb and verb not in MEASURED)
        if verb in CHANGE_VERBS and (acts or first in ("raise", "reduce", "increase", "cut")):
            return _phrase(words[1:]).moving(CHANGE_VERBS[verb])
        if verb in ("hire", "recruit") and len(words) == 2 and noun_of(last) in NOUNS["labor"]:
            return _Thing((DEEDS[verb],))
    return _phrase(words)


def _phrase(words: Sequence[str]) -> _Thing:
    """Read a noun with its modifiers and with what a preposition adds to it."""
    at = next((at for at, word in enumerate(words) if at and word in PREPOSITIONS), len(words))
    own, preposition, rest = words[:at], "".join(words[at : at + 1]), words[at + 1 :]
    if not own:
        return _NOTHING
    if own[0] in PREPOSITIONS:
        return _phrase(words[1:])
    inner = _phrase(rest)
    kept, move = _modifiers(own)
    if not inner.words or (len(inner.words) == 1 and is_empty(inner.words[0])):
        return (
            _Thing((*kept, own[-1], preposition, *rest)).moving(move)
            if _is_set(own, rest)
            else _compound(own)
        )
    noun = singular(own[-1])
    if not kept and noun in CHANGE_NOUNS and preposition in ("of", "in", "to") and _changes(noun, inner):
        changed = inner.moving(CHANGE_NOUNS[noun])
        return changed.moving(move) if CHANGE_NOUNS[noun] == "up" else changed
    is_value = noun == "value" and noun_of(inner.words[-1]) in NOUNS["currencies"]
    if not kept and preposition == "of" and (noun in _WRAPPING or is_value or not noun[0].isalpha()):
        return inner.moving(move)
    is_plain = inner.direction == 1 and (ADJECTIVES["cheap"] | ADJECTIVES["dear"]).isdisjoint(rest)
    is_simple = is_plain and len(inner.words) <= _LONGEST_QUALIFIER and PREPOSITIONS.isdisjoint(inner.words)
    measures = noun in _MEASURES
    if measures and is_simple and not kept and preposition in QUALIFYING.get(noun, "of").split():
        is_labor = len(inner.words) == 1 and noun_of(inner.words[0]) in NOUNS["labor"]
        if inner.words[-1].islower() or preposition == "of":
            return _Thing((*(("labor",) if is_labor else _as_modifier(inner.words)), own[-1])).moving(move)
    # The rest stays as it is, with any direction: "fear of falling prices" is no fear of prices.
    return _Thing((*kept, own[-1], preposition, *rest)).moving(move)


def _is_set(own: Sequence[str], rest: Sequence[str]) -> bool:
    """Whether a noun with an empty one after it is a set phrase, as "rates of return" is."""
    return (
        len(rest) == 1
        and rest[0].isalpha()
        and not is_empty(own[-1])
        and noun_of(rest[0]) not in NOUNS["times"]
    )


def _changes(noun: str, inner: _Thing) -> bool:
    """Whether "<noun> of <inner>" says how the inner thing moves, and is no event of its own."""
    head = head_of(inner.words)
    if CHANGE_NOUNS[noun] == "unsigned" or noun in NOUNS["mishaps"] or noun in NOUNS["two_faced"]:
        return noun_of(head) in MEASURED
    return not head.istitle()


def _compound(words: Sequence[str]) -> _Thing:
    """Read a noun with the words before it."""
    head, noun = words[-1], singular(words[-1])
    if noun == "weather" or (noun in ("condition", "temperature") and words[-2:-1] and words[-2] in WEATHER):
        kind = next((WEATHER[word] for word in reversed(words[:-1]) if word in WEATHER), None)
        if kind and (noun == "weather" or kind.split()[0] not in ("good", "bad")):
            return _Thing(tuple(kind.split()))
    kept, move = _modifiers(words)
    if len(kept) > 1 and (kept[-1], noun) == ("growth", "rate"):
        return _compound(kept).moving(move)
    if kept and _only_wraps(kept[-1], noun):
        return _compound([*kept[:-1], RELATIONAL.get(kept[-1], kept[-1])]).moving(move)
    if move in ("cheap", "dear"):
        measure = "costs" if noun in NOUNS["hired"] else "prices"
        priced = (*kept, head) if noun in NOUNS["payments"] else (*_as_modifier([*kept, head]), measure)
        return _Thing(priced).moving("down" if move == "cheap" else "up")
    # "A strong decline" is a decline, and "slower growth" is less of it.
    return _Thing((*kept, head)).moving(None if CHANGE_NOUNS.get(noun) in ("down", "worse") else move)


def _only_wraps(modifier: str, noun: str) -> bool:
    """Whether a compound names its modifier: "tariff increases", "inventory levels".

    A fall keeps its words, as "tax cuts" does, so that the claim's sign is the one that the sentence gives.
    """
    if modifier not in RELATIONAL and (
        is_adjective(modifier) or (modifier[0].isupper() and modifier not in _ABBREVIATED)
    ):
        return False
    if noun in NOUNS["levels"] or (noun == "activity" and noun_of(modifier) in NOUNS["activities"]):
        return noun_of(modifier) in VARIABLES
    is_rise = CHANGE_NOUNS.get(noun) == "up" and noun not in NOUNS["two_faced"]
    return is_rise and noun_of(modifier) in MEASURED


def _modifiers(words: Sequence[str]) -> tuple[list[str], str | None]:
    """Return the words before a head that belong in its name, and the move that the others give it."""
    kept: list[str] = []
    move = None
    has_size = is_actor(noun_of(words[-1]))
    for word in words[:-1]:
        found = modifier_move(word)
        if word in ("no", "not"):
            move = "down"
        elif kept and (found or word in ADJECTIVES["cheap"] | ADJECTIVES["dear"]):
            kept.append(word)
        elif word in ADJECTIVES["cheap"] or word in ADJECTIVES["dear"]:
            move = "cheap" if word in ADJECTIVES["cheap"] else "dear"
        elif found and (word in ("more", "fewer") or not has_size):
            move = found
        elif word in ("and", "or", ",", "&"):
            kept += [word] if kept and word != "," else []
        elif word not in DETERMINERS and not is_idle(word):
            kept.append(word)
    dangles = kept and kept[-1] in ("and", "or") and kept[-1] != words[-2]
    return (kept[:-1] if dangles else kept), move


def _as_modifier(words: Sequence[str]) -> tuple[str, ...]:
    """Return words as they stand before another noun: "light truck" for "light trucks"."""
    if words and words[-1].istitle() and words[-1].endswith("ans"):
        return (*words[:-1], words[-1].removesuffix("s"))
    if not words or not words[-1].islower() or words[-1] in _PLURAL_MODIFIERS or "and" in words:
        return tuple(words)
    return (*words[:-1], singular(words[-1]))
