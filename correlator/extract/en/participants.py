"""What a cue is said of and what follows it, whether that is a noun, a gerund or a whole clause."""

from dataclasses import replace

from correlator.extract.en.clauses import clause_ends, ends_before
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.ends import ends_of
from correlator.extract.en.eventfulness import is_eventful
from correlator.extract.en.phrases import Phrase, phrases_at
from correlator.extract.en.roles import object_phrases, phrases_before, subject_of, subject_phrases
from correlator.extract.en.vocabulary import (
    INFLUENCE_NOUNS,
    INFLUENCE_VERBS,
    VARIABLES,
    VERBS,
)
from correlator.extract.en.words import SUBJECTS, Word


def described_by(verb: Word) -> list[SignedPhrase]:
    """Return what a verb is said of: its subject, the noun before it, or the whole clause before a comma."""
    ends = _said_of(verb)
    return [*_defined_as(ends[0]), *ends] if ends and verb.dep in ("relcl", "acl") else ends


def _defined_as(kind: SignedPhrase) -> list[SignedPhrase]:
    """Return the malaria of "malaria is a disease caused by parasites"."""
    copula = kind.word.head
    if kind.word.dep != "attr" or copula is None or copula.child("neg", "expl") or kind.moved:
        return []
    subjects = ends_of(subject_phrases(copula))
    return [end for end in subjects if end.terms and not end.is_country and end.word is not kind.word]


def _said_of(verb: Word) -> list[SignedPhrase]:
    subject = subject_of(verb)
    carrier = subject.head if subject and subject.head else verb
    start = subject if subject and subject.low == "which" else None
    if verb.tag in ("VBG", "VBN") and not verb.child(*SUBJECTS, "aux", "auxpass") and verb.dep != "xcomp":
        start = verb
        while start.dep == "conj" and start.head and start.head.tag == verb.tag:
            start = start.head
        if start.dep in ("conj", "ROOT") or start.child(*SUBJECTS, "aux", "auxpass"):
            start = None
    if start is None:
        if subject and subject.is_verb and subject.dep == "csubj" and not carrier.is_passive:
            return _gerund(subject)
        return ends_of(subject_phrases(verb))
    while start.at(-1).tag == "RB" or start.at(-1).low in ("thereby", "thus"):
        start = start.at(-1)
    if start.at(-1).low in (",", "and"):
        return _nearest(start.at(-1))
    if start.i == 0:
        main = next((word for word in verb.ancestors() if word.is_verb), None)
        return clause_ends(main) if main and verb.tag == "VBN" else []
    if start.at(-1).low == "for" and start.at(-2).low == "responsible":
        return responsible(start.at(-2))
    if start.at(-1).low == "by" or start.at(-1).tag == "IN":
        return []
    near = phrases_before(start)
    if near and near[0].head.noun in INFLUENCE_NOUNS:
        return cited_as(near[0]) or ends_of(near)
    return ends_of(near) if near else ends_before(start)


def responsible(adjective: Word) -> list[SignedPhrase]:
    """Return what is said to be responsible for something."""
    before = adjective.at(-1)
    return described_by(before) if before.verb == "be" else ends_of(phrases_before(adjective))


def _nearest(comma: Word) -> list[SignedPhrase]:
    """Choose between the clause before a comma and the noun that ends it."""
    near = [end for end in ends_of(phrases_before(comma)) if end.terms]
    clause = ends_before(comma)
    if clause and (comma.at(1).low != "which" or {end.word for end in clause} & {end.word for end in near}):
        return clause
    stands_out = any(end.noun in VARIABLES - {"sector", "industry", "market"} or end.moved for end in near)
    # What "was triggered by" something is an event, and the nearest one is meant.
    stands_out |= comma.at(2).verb == "be" and comma.at(4).low == "by" and any(map(is_eventful, near))
    return near if stands_out or not clause else clause


def cited_as(factor: Phrase) -> list[SignedPhrase]:
    """Return A for the factors of "they cited A as factors" and "A is a factor"."""
    before = factor.words[0].at(-1)
    if before.verb == "be":
        return ends_of(subject_phrases(before))
    verb = next((word for word in reversed(before.line[: before.i]) if word.verb in VERBS["reporting"]), None)
    if before.low != "as" or verb is None:
        return []
    if verb.is_passive:
        return ends_of(subject_phrases(verb))
    return ends_of(phrases_at(verb.phrasal()[1].at(1), before.i))


def _gerund(verb: Word) -> list[SignedPhrase]:
    if not verb.child("dobj"):
        return ends_of(phrases_at(verb)) or [SignedPhrase((verb.low,), verb)]
    whole = [
        replace(end, terms=(verb.low, *end.terms[-2:])) for end in ends_of(object_phrases(verb)) if end.terms
    ]
    return clause_ends(verb, []) or whole


def ends_at(word: Word) -> list[SignedPhrase]:
    """Return what follows a preposition: nouns, a gerund, or a noun with one ("firms cutting jobs")."""
    if word.starts("the fact that"):
        verb = next(
            (other for other in word.line[word.i :] if other.is_verb and other.child(*SUBJECTS)), None
        )
        return clause_ends(verb) if verb else []
    phrases = phrases_at(word)
    if not phrases:
        return _gerund(word) if word.tag == "VBG" else []
    ends = ends_of(phrases)
    following = phrases[-1].head.at(1)
    is_gerund = following.tag == "VBG" and len(phrases) == 1 and following.phrasal()[0] not in INFLUENCE_VERBS
    if is_gerund and (following.dep in ("pcomp", "advcl") or all(end.is_actor for end in ends)):
        return clause_ends(following, ends) or ends
    return ends
