"""Whether a sentence asserts a link, hedges it, denies it, or only states an aim."""

from collections.abc import Iterator

from correlator.extract.en.candidates import Candidate
from correlator.extract.en.clauses import predicate_before
from correlator.extract.en.phrases import first_word
from correlator.extract.en.vocabulary import STANCE_WORDS, VERBS
from correlator.extract.en.words import Word
from correlator.model.claims import Stance

_DENIALS = ("no", "neither", "none", "nor")
_CONNECTIVE_RULES = ("preposition", "circumstance", "because", "as", "consequence")


def stance_of(candidate: Candidate) -> Stance:
    """Return the stance, read from the cue and the words that govern it."""
    if candidate.stance:
        return candidate.stance
    cue = candidate.cue
    is_connective = candidate.rule in _CONNECTIVE_RULES
    if cue.at(-1).low in ("not", "n't") and cue.at(-2).low != "if":
        return "denied"
    if is_connective and (verb := predicate_before(cue)):
        cue = verb
    governors = list(_governors(cue))
    if not is_connective and _is_denied(candidate, governors):
        return "denied"
    if not is_connective and any(map(_states_aim, governors[1:])):
        return "intended"
    near = [
        word
        for governor in governors
        for word in (
            governor,
            *(child for child in governor.children if child.dep in ("aux", "advmod", "mark", "acomp")),
        )
    ]
    is_hedged = any(word.low in STANCE_WORDS["hedges"] for word in (*near, candidate.cue.at(-1)))
    is_expected = any(word.verb in VERBS["expecting"] and word.is_verb for word in governors)
    return "hedged" if is_hedged or is_expected or candidate.target.form == "feared" else "asserted"


def _governors(cue: Word) -> Iterator[Word]:
    """Yield the cue and the words above it, as far as they bear on its own clause."""
    yield cue
    word = cue
    while (
        word.head
        and word.dep not in ("relcl", "advcl")
        and not (word.dep == "conj" and word.child("nsubj", "nsubjpass", "aux"))
    ):
        if word.dep == "acl" and not (word.child("mark") or word.at(-1).low == "to"):
            return
        word = word.head
        yield word


def _is_denied(candidate: Candidate, governors: list[Word]) -> bool:
    cue = candidate.cue
    for end in (candidate.source, candidate.target):
        first = first_word(end.word)
        if end.form == "noun" and (first.low in _DENIALS or first.at(-1).low == "neither"):
            return True
    if cue.at(-1).low == "to" and cue.at(-2).low in ("yet", "little", "nothing"):
        return True
    for word in governors:
        if _denies(word) or (word is not cue and (word.verb == "fail" or word.low in STANCE_WORDS["doubts"])):
            return True
        # "Did not fall but raised costs" denies only the first verb.
        if word.dep == "conj":
            break
    return False


def _denies(word: Word) -> bool:
    if negation := word.child("neg"):
        return negation.at(1).low not in ("only", "just")
    return word.noun in ("evidence", "sign", "indication") and first_word(word).low in ("no", "little")


def _states_aim(word: Word) -> bool:
    return word.low in STANCE_WORDS["aims"] or (word.is_verb and word.verb in VERBS["aiming"])
