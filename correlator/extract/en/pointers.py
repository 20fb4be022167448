"""Resolve ends that only point at something said before: "this", "the decline", "as a result"."""

from dataclasses import replace

from correlator.extract.en.clauses import clause_ends, main_ends
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.phrases import first_word
from correlator.extract.en.vocabulary import CHANGE_NOUNS, NOUNS
from correlator.extract.en.words import SUBJECTS, Word

_DEFINITE = ("the", "this", "these", "that", "their", "its")


def resolved(end: SignedPhrase, previous: list[Word] | None) -> list[SignedPhrase]:
    """Return what an end stands for, looking first in its own sentence and then in the one before."""
    if end.terms:
        return [end]
    word = end.word
    is_change = word.noun in CHANGE_NOUNS
    if not is_change or first_word(word).low in _DEFINITE:
        earlier = [found for found in _earlier_in_sentence(word) or main_ends(previous or []) if found.terms]
        if is_change:
            earlier = [found for found in earlier if found.moved and _agrees(found, word)]
        if earlier and len(earlier) <= 2:
            return [replace(found, form="pointer") for found in earlier]
    if is_change and word.noun in NOUNS["episodes"]:
        # It is an end in its own right, so its direction is no longer folded into the sign.
        own = end.sign_of(CHANGE_NOUNS[word.noun])
        return [replace(end, terms=(word.low,), direction=end.direction * own if own else 1)]
    return []


def _agrees(antecedent: SignedPhrase, change: Word) -> bool:
    return antecedent.direction == replace(antecedent, direction=1).sign_of(CHANGE_NOUNS[change.noun])


def _earlier_in_sentence(word: Word) -> list[SignedPhrase]:
    own = {
        word,
        *(
            verb
            for verb in word.ancestors()
            if verb.child("ccomp", "xcomp", "dobj") in (word, *word.ancestors())
        ),
    }
    for verb in reversed(word.line[: word.i]):
        if verb.is_verb and verb.child(*SUBJECTS) and verb not in own and verb.dep != "relcl":
            return [end for end in clause_ends(verb) if end.word.i < word.i]
    return []
