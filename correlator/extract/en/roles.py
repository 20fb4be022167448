"""Find the phrases around a word: a verb's subjects and objects, or the noun just before it."""

from correlator.extract.en.eventfulness import eventfulness
from correlator.extract.en.phrases import Phrase, first_word, phrases_around, phrases_at
from correlator.extract.en.vocabulary import (
    CHANGE_NOUNS,
    INFLUENCE_VERBS,
    NOUNS,
    VARIABLES,
)
from correlator.extract.en.words import SUBJECTS, Word

_LIST_OPENERS = (*SUBJECTS, "npadvmod", "dep")


def subject_of(verb: Word) -> Word | None:
    """Return the head of a verb's subject, which it may share with the verb that governs it."""
    subjects = [child for child in verb.children if child.dep in SUBJECTS and child.i < verb.i]
    if subjects:
        return subjects[-1]
    governor = verb.head
    if governor is None:
        return None
    if verb.dep == "acl":
        return governor
    if verb.dep == "conj" and verb.at(-1).is_noun and verb.tag in ("VBD", "VBZ", "VBP"):
        # In "fireworks used at the show caused a fire" the parser takes "used" for the first of two verbs.
        is_reduced = governor.tag == "VBN" and not governor.child("aux", "auxpass", "cc")
        return (governor.child("nsubj") if is_reduced else None) or verb.at(-1)
    if verb.dep == "xcomp" and (controller := governor.child("dobj")) and controller.i < verb.i:
        return controller
    if verb.dep in ("conj", "xcomp", "acomp", "advcl", "oprd") and governor.tag[:2] in ("VB", "JJ"):
        return subject_of(governor)
    return None


def subject_phrases(verb: Word) -> list[Phrase]:
    """Return a verb's subjects, with "that" or "who" replaced by the noun it stands for."""
    if not (subject := subject_of(verb)):
        return []
    clause = subject.head
    if subject.low in ("that", "which", "who") and clause and clause.dep == "relcl" and clause.head:
        if clause.head.dep == "attr" and first_word(clause.head).at(-2).low == "it":  # "it was A that"
            return phrases_around(clause.head, subject.i)
        return phrases_before(subject) if clause.head.is_noun else []
    if verb.dep == "acl" and subject.head and subject.head is not verb:
        return phrases_before(verb)
    stop = clause.i if clause and subject.i < clause.i else verb.i
    # Another clause's verb in between shows that the parser took that clause's subject.
    if clause is verb and verb.at(-1).is_noun and any(map(_is_finite, verb.line[subject.i : verb.i])):
        return phrases_before(verb)
    return _whole_list(subject, min(stop, verb.i))


def _whole_list(subject: Word, stop: int) -> list[Phrase]:
    """Read a subject from its first member: the parser often takes the A of "A, B and C" for an adverb."""
    for first in subject.head.children if subject.head else ():
        is_adverb = first.noun in NOUNS["times"] or first.low.endswith("wide")
        if first.i < subject.i and first.is_noun and first.dep in _LIST_OPENERS and not is_adverb:
            members = phrases_around(first, stop)
            if len(members) > 2 and any(subject in member.words for member in members):
                return members
    return phrases_around(subject, stop)


def _is_finite(word: Word) -> bool:
    return word.tag in ("VBD", "VBP", "VBZ") and word.dep in ("ROOT", "ccomp", "advcl", "conj")


def phrases_before(word: Word) -> list[Phrase]:
    """Return the noun phrase that ends just before a word, with the phrase that it only completes."""
    last = word.at(-2) if word.at(-1).low == "," else word.at(-1)
    if not (last.is_noun or last.low in NOUNS["gerunds"]):
        return []
    noun = last
    if _is_caused(word) and last.noun not in VARIABLES and first_word(last).at(-1).low == "for":
        return phrases_around(last, last.i + 1)
    while (outer := _completed_by(noun) or _event_behind(noun) or _harm_behind(noun, word)) is not None:
        noun = outer
    return phrases_around(noun, last.i + 1)


def _event_behind(thing: Word) -> Word | None:
    """Return the damage of "damage to the roads in the north", which is likelier meant than the north."""
    noun = thing
    while eventfulness(noun.noun) < 0.5:
        before = first_word(noun).at(-1)
        if before.low not in ("of", "in", "on", "to", "over", "at") or not before.at(-1).is_noun:
            return None
        noun = before.at(-1)
    return None if noun is thing else noun


def _is_caused(word: Word) -> bool:
    """Whether "caused by" or "that has been caused by" begins at a word."""
    verb = word.head if word.tag == "WDT" and word.head else word
    return verb.starts("caused by")


def _harm_behind(noun: Word, cue: Word) -> Word | None:
    """Return the damage of "damage to one of the rivers in the state caused by", however far back it stands."""
    if not _is_caused(cue):
        return None
    while not any(noun.noun in kind for kind in (VARIABLES, CHANGE_NOUNS, NOUNS["experiences"])):
        before = first_word(noun).at(-1)
        noun = before.at(-1)
        if before.low not in ("of", "in", "into", "on", "to", "at") or not (noun.is_noun or noun.tag == "CD"):
            return None
        if noun.noun in NOUNS["bad"] or noun.noun in NOUNS["experiences"]:
            return noun
    return None


def _completed_by(noun: Word) -> Word | None:
    """Return the rise of "a rise in prices", but not the view of "a view of the damage"."""
    before = first_word(noun).at(-1)
    outer = before.at(-2) if before.at(-1).low == "," and before.low == "and" else before.at(-1)
    if not outer.is_noun or outer.noun in NOUNS["times"]:
        return None
    if before.low in ("and", "or", ","):
        return outer if noun.dep == "conj" and noun.head is outer else None
    if before.low not in ("of", "in", "on", "for", "at", "among", "from", "to", "across"):
        return None
    if (
        (outer.noun in CHANGE_NOUNS and before.low != "from")
        or outer.noun == "pressure"
        or noun.noun in NOUNS["times"]
    ):
        return outer
    if before.low not in ("of", "for") and (noun.tag == "NNP" or noun.noun in NOUNS["empty"]):
        return outer
    return outer if outer.noun in VARIABLES and noun.noun not in NOUNS["bad"] else None


def object_phrases(last: Word) -> list[Phrase]:
    """Return the phrases that follow a verb or its particle."""
    following = last.at(1)
    while (
        following.tag in ("RB", "RP") and following.at(1).tag[:2] not in ("JJ", "VB")
    ) or following.tag == "RP":
        following = following.at(1)
    if following.low in ("and", "or") and following.at(1).is_verb and not last.is_passive:
        return object_phrases(following.at(1)) if last.verb in INFLUENCE_VERBS else []
    return [
        phrase
        for phrase in phrases_at(following)
        if phrase.head.tag[:2] not in ("JJ", "RB") or phrase.complements
    ]
