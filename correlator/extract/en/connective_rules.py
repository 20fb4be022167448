"""Links stated by a preposition or a conjunction: "due to", "amid", "because", "as a result"."""

from collections import defaultdict
from collections.abc import Iterator

from correlator.extract.en.candidates import Candidate, pairs
from correlator.extract.en.clauses import (
    clause_ends,
    ends_before,
    phrases_before,
    predicate_after,
    subject_phrases,
)
from correlator.extract.en.ends import End, ends_of
from correlator.extract.en.verb_rules import described_by, ends_at
from correlator.extract.en.vocabulary import CHANGE_NOUNS, CONNECTIVES, NOUNS, VARIABLES
from correlator.extract.en.words import SUBJECTS, Word

_OPENERS = ("", ";", ":", "and", "but", "that", "while", "although", "though", "yet")
_BY_FIRST_WORD: dict[str, list[tuple[str, str]]] = defaultdict(list)
for _kind in ("firm", "unsigned", "consequences", "loose"):
    for _phrase in CONNECTIVES[_kind]:
        _BY_FIRST_WORD[_phrase.split()[0]].append((_phrase, _kind))


def connective_links(word: Word) -> Iterator[Candidate]:
    """Yield the links of the connective that begins at a word."""
    phrase, kind = next(
        (found for found in _BY_FIRST_WORD.get(word.low, ()) if word.starts(found[0])), ("", "")
    )
    after = word.at(len(phrase.split()))
    if kind == "consequences":
        yield from _consequence(word, after)
    elif word.low in CONNECTIVES["clauses"] and word.dep in ("mark", "advmod") and kind in ("", "loose"):
        yield from _subordinate(word)
    elif kind == "loose":
        yield from _loose(word, after)
    elif kind and after.tag != "VB":
        move = "unsigned" if kind == "unsigned" else "causes"
        rule = "dependence" if kind == "unsigned" else "preposition"
        yield from pairs(ends_at(after), _explained(word, kind), move, rule, word)


def _opens_clause(cue: Word) -> bool:
    before = cue.at(-2) if cue.at(-1).low == "," and cue.at(-2).low in _OPENERS else cue.at(-1)
    return before.low in _OPENERS or (
        before.low == ","
        and not any(word.is_verb for word in cue.line[: cue.i])
        and cue.i < 5
        and not cue.at(-2).dep.startswith("nsubj")
    )


def _explained(cue: Word, kind: str = "firm") -> list[End]:
    """Return the effect that a connective gives the cause of."""
    before = cue.at(-1)
    while before.tag == "RB" and before.low not in ("up", "down") or before.low == "likely":
        before = before.at(-1)
    if before.verb in ("be", "remain", "become") and before.is_verb:
        return described_by(before) if before.child(*SUBJECTS) else ends_of(subject_phrases(before))
    if _opens_clause(cue):
        verb = predicate_after(cue)
        return clause_ends(verb) if verb else []
    near = ends_of(phrases_before(cue))
    if kind == "unsigned":
        return near if cue.at(-1).low != "," else []
    return ends_before(cue) or [end for end in near if end.noun in VARIABLES]


def _loose(cue: Word, after: Word) -> Iterator[Candidate]:
    causes = ends_at(after)
    if cue.low == "from" and cue.at(-1).is_noun:
        effects = [
            end
            for end in ends_of(phrases_before(cue))
            if end.noun in NOUNS["bad"] or end.word.noun in CHANGE_NOUNS
        ]
        causes = [end for end in causes if not end.is_actor]
        yield from pairs(causes, effects, "causes", "from", cue)
        return
    if cue.low in ("with", "on", "from") and cue.at(1).low != "the" or cue.low == "with":
        if cue.low == "with" and not _opens_clause(cue):
            return
        causes = [end for end in causes if end.moved and end.noun in VARIABLES]
    elif cue.low in ("on", "from") and not cue.starts("on the back"):
        return
    causes = [end for end in causes if end.terms and not end.is_actor]
    if cue.low in ("after", "following"):
        causes = [end for end in causes if end.noun in NOUNS["bad"] | NOUNS["variables"] and not end.moved]
    effects = [end for end in _explained(cue) if end.moved or end.noun in NOUNS["bad"]] if causes else []
    if cue.low in ("on", "from"):
        effects = [end for end in effects if end.form == "changed"]
    yield from pairs(causes, effects, "causes", "circumstance", cue)


def _subordinate(marker: Word) -> Iterator[Candidate]:
    verb = marker.head
    if (
        verb is None
        or verb.i < marker.i
        or not verb.child(*SUBJECTS)
        or marker.at(-1).low in ("even", "such")
    ):
        return
    verbs = [verb]
    while (following := verbs[-1].child("conj")) and not any(
        w.low in (",", "but") for w in verb.line[verb.i : following.i]
    ):
        verbs.append(following)
    causes = [end for one in verbs for end in clause_ends(one)]
    effects = _explained(marker)
    if marker.low != "because":
        causes, effects = ([end for end in ends if end.moved] for ends in (causes, effects))
    stance = "hedged" if marker.low == "if" else None
    yield from pairs(
        causes, effects, "causes", "because" if marker.low == "because" else "as", marker, stance
    )


def _consequence(cue: Word, after: Word) -> Iterator[Candidate]:
    if cue.low == "so" and (
        cue.at(-1).low not in (",", "and") or after.tag in ("JJ", "RB") or after.low == "that"
    ):
        return
    verb = next(
        (
            word
            for word in cue.line[after.i :]
            if word.is_verb and word.dep in ("ROOT", "conj", "ccomp", "advcl")
        ),
        None,
    )
    if verb is None or verb.tag == "VBG" and not verb.child("aux"):
        return
    joint = next((word for word in reversed(cue.line[: cue.i]) if word.low in (",", ";", "and")), None)
    causes = ends_before(joint) if joint else []
    if not any(word.is_verb and word.dep not in ("aux", "auxpass", "amod") for word in cue.line[: cue.i]):
        causes = [End((), cue)]
    yield from pairs(causes, clause_ends(verb), "causes", "consequence", cue)
