"""Clauses as ends: "sales fell" is sales, going down, and "firms laid off staff" is layoffs."""

from dataclasses import replace
from itertools import islice

from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.ends import ends_of, priced
from correlator.extract.en.phrases import move_of
from correlator.extract.en.roles import object_phrases, phrases_before, subject_phrases
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    CHANGE_VERBS,
    DEEDS,
    INFLUENCE_VERBS,
    NOUNS,
    STATES,
    UPSETS,
    VARIABLES,
    VERBS,
)
from correlator.extract.en.words import SUBJECTS, Word

_PREDICATE_REACH = 5
_LEVELS = NOUNS["measures"] - NOUNS["bad"] - {"demand", "tariff", "tax"} | {"cost", "wage", "outlook"}
_TELLING = VERBS["reporting"] | VERBS["expecting"]


def clause_ends(verb: Word, subjects: list[SignedPhrase] | None = None) -> list[SignedPhrase]:
    """Return what a clause says is changing or happening."""
    # A caller that gives the subjects has already read the words that govern the verb.
    is_unable = subjects is None and verb.at(-1).low == "to" and verb.at(-2).low in ADJECTIVES["unable"]
    ends = _affirmed(verb, ends_of(subject_phrases(verb)) if subjects is None else subjects)
    slower = verb.scan("slower", within=5)
    is_slowing = slower is not None and slower.at(1).low in ("pace", "rate") and verb.verb in CHANGE_VERBS
    return [end.moving("down") for end in ends] if verb.child("neg") or is_slowing or is_unable else ends


def _affirmed(verb: Word, subjects: list[SignedPhrase]) -> list[SignedPhrase]:
    name, last = verb.phrasal()
    things = [end for end in subjects if not end.is_actor]
    if name in _TELLING and (reported := _reported(verb, last, things)):
        return reported
    complement = verb.child("xcomp")
    if complement and complement.is_verb and complement.i - verb.i <= 3 and not verb.child("dobj"):
        ends = clause_ends(complement, subjects)
        is_undone = (
            name in VERBS["failing"]
            or CHANGE_VERBS.get(name) == "down"
            or complement.at(-2).low in ADJECTIVES["unable"]
        )
        is_undone |= complement.at(-2).low in ADJECTIVES["unable"]
        return [end.moving("down") for end in ends] if is_undone else ends
    if verb.child("expl"):
        return _formed(ends_of(object_phrases(verb)), "existing")
    objects = (
        []
        if verb.is_passive
        else ends_of(object_phrases(last.at(1) if last.at(1).low == "on" and last is not verb else last))
    )
    if name in VERBS["linking"] and not (objects and name != "be"):
        return _described(verb, subjects, things)
    return _done(verb, name, objects, things)


def _done(
    verb: Word, name: str, objects: list[SignedPhrase], things: list[SignedPhrase]
) -> list[SignedPhrase]:
    """Read a clause whose verb is a deed or a change, given its objects and those subjects that are no people."""
    if name == "build" and any(end.noun in VARIABLES for end in objects or things):
        name = "build up"
    if name in DEEDS and not (
        name in CHANGE_VERBS and any(end.noun in VARIABLES or name == "expand" for end in objects or things)
    ):
        return [_deed(verb, DEEDS[name], objects or things)]
    if name == "offset":
        return []
    move = CHANGE_VERBS.get(name) or (move_of(verb) if verb.is_passive else None) or _stated_move(verb)
    if name == "lift" and any(end.noun in NOUNS["restrictions"] for end in objects or things):
        move = "down"
    is_shock = any(end.noun in UPSETS for end in things)
    if is_shock and objects and not any(end.noun in VARIABLES for end in objects):
        return _formed(things, "existing")
    if objects and (move := move or INFLUENCE_VERBS.get(name)):
        return _formed([end.moving(move) for end in objects], "changed object")
    if move := move or (INFLUENCE_VERBS.get(name) or move_of(verb) if verb.is_passive else None):
        return _formed([end.moving(move) for end in things], "changed")
    if name == "continue" and not objects:
        return _formed(things, "existing")
    if things and not objects:
        return _formed(things, "subject")
    return _formed([end for end in objects if end.moved or end.noun in VARIABLES], "object")


def _reported(verb: Word, last: Word, things: list[SignedPhrase]) -> list[SignedPhrase]:
    clause = verb.child("ccomp")
    if clause and clause.i > verb.i and clause.is_verb:
        return clause_ends(clause)
    if verb.is_passive:
        return (
            [] if verb.child("xcomp") else _formed([e.moving(_stated_move(verb)) for e in things], "changed")
        )
    ends = ends_of(object_phrases(last))
    if (marker := verb.scan("as")) and move_of(marker.at(1)) and not marker.at(2).is_noun:
        ends = [end.moving(move_of(marker.at(1))) for end in ends]
    elif ends and (level := ends[-1].word.scan("below", "above", "down", "up", within=2)):
        ends = [end.moving(move_of(level)) for end in ends]
    return _formed(ends, "reported")


def _described(verb: Word, subjects: list[SignedPhrase], things: list[SignedPhrase]) -> list[SignedPhrase]:
    for word in verb.line[verb.i + 1 : verb.i + _PREDICATE_REACH]:
        if word.low in ADJECTIVES["unable"] and word.at(1).low == "to" and not things:
            return [end.moving("down") for end in clause_ends(word.at(2), subjects)]
        if word.low in STATES and not things:
            state = SignedPhrase((STATES[word.low],), word, moved=True, form="state")
            return [state.moving("down" if word.at(-1).low == "less" else None)]
        if word.low in ADJECTIVES["cheap"] | ADJECTIVES["dear"]:
            return _formed([priced(end, word) for end in things if end.terms], "changed")
        if word.low in ("likely", "able", "willing") and word.at(1).low == "to":
            return clause_ends(word.at(2), subjects)
    if move := _stated_move(verb):
        return _formed([end.moving(move) for end in things], "changed")
    if verb.at(1).tag == "JJ" and verb.at(1).low.startswith("un"):
        things = [end.moving("unsigned") for end in things]
    return _formed(things, "described")


def _stated_move(verb: Word) -> str | None:
    """Return the direction in "edged up", "remained weak" or "were at low levels"."""
    following = (
        word
        for word in verb.line[verb.i + 1 :]
        if word.tag not in ("CD", "$") and word.low not in ("percent", "%", "about")
    )
    for word in islice(following, _PREDICATE_REACH - 1):
        if word.low in ("more", "less") and word.at(1).tag in ("JJ", "RB"):
            if word.low == "less":
                return "down" if move_of(word.at(1)) in (None, "up", "better") else "up"
            continue
        if (move := move_of(word)) and (not word.at(1).is_noun or word.at(1).noun in NOUNS["scales"]):
            return move
        if (
            word.is_noun
            or word.tag in (",", "CC")
            or (word.tag == "IN" and word.low not in ("at", "as", "in"))
        ):
            break
    return None


def _deed(verb: Word, noun: str, objects: list[SignedPhrase]) -> SignedPhrase:
    owner = objects[0].terms if objects else ()
    deed = SignedPhrase((noun,), verb, moved=True, form="deed", owner=owner)
    return deed.moving("down" if verb.at(1).low in ("less", "fewer") else None)


def _formed(ends: list[SignedPhrase], form: str) -> list[SignedPhrase]:
    """Mark how ends were read. A measure that is only mentioned ("sales were mixed") has no direction."""
    is_vague = form in ("subject", "described")
    return [
        replace(
            end,
            form=form,
            direction=0 if is_vague and not end.moved and end.noun in _LEVELS else end.direction,
        )
        for end in ends
    ]


def ends_before(cue: Word) -> list[SignedPhrase]:
    """Return what the clause that stops at a word says."""
    verb = predicate_before(cue)
    if verb is None:
        return ends_of(phrases_before(cue))
    ends = [end for end in clause_ends(verb) if end.word.i < cue.i]
    outer = next((word for word in verb.ancestors() if word.is_verb and word.i < verb.i), None)
    if not ends and outer and verb.dep not in ("conj", "ccomp"):
        ends = [end for end in clause_ends(outer) if end.word.i < cue.i]
    return ends


def predicate_before(cue: Word) -> Word | None:
    """Return the verb of the clause that stops at a word."""
    for word in reversed(cue.line[: cue.i]):
        if word.low in (";", ":"):
            return None
        if word.is_verb and _heads_clause(word):
            return _governing(word)
    return None


def _governing(verb: Word) -> Word:
    """Return the verb that may turn a deed round, as in "stopped hiring" and "were reluctant to hire"."""
    above = verb.head
    if verb.dep != "xcomp" or above is None or above.i > verb.i:
        return verb
    if above.low in ADJECTIVES["unable"] and above.head and above.head.is_verb:
        return above.head
    return _governing(above) if above.is_verb and not above.child("dobj") and verb.i - above.i <= 3 else verb


def _heads_clause(verb: Word) -> bool:
    if verb.dep in ("amod", "compound", "aux", "auxpass", "prep", "nmod", "pobj", "dobj", "nsubj"):
        return False
    if verb.low in ("compared", "including", "according", "ending", "ended", "following", "ranging"):
        return False
    if verb.at(-1).low in ("than", "previously") and not verb.child(*SUBJECTS):
        return False
    if verb.dep == "conj" and verb.head and not verb.child(*SUBJECTS):
        return _heads_clause(verb.head) and (verb.head.is_verb or verb.head.dep == "acomp")
    if verb.dep == "acl" and verb.head and verb.head.dep == "ROOT":
        return True
    if verb.dep in ("acl", "relcl", "pcomp") or (verb.dep == "advcl" and not verb.child(*SUBJECTS)):
        is_aim = verb.at(-1).low == "to" and verb.dep == "advcl"
        return not is_aim and verb.phrasal()[0] in CHANGE_VERBS.keys() | VERBS["reporting"]
    return True


def predicate_after(cue: Word) -> Word | None:
    """Return the verb of the main clause that follows an opening phrase or clause."""
    comma = next((word for word in cue.line[cue.i :] if word.low == ","), None)
    for word in cue.line[comma.i :] if comma else ():
        subject, marker = word.child(*SUBJECTS), word.child("mark")
        is_main = word.is_verb and word.dep != "relcl" and not (marker and marker.i >= cue.i)
        if is_main and subject and comma and subject.i > comma.i:
            return word
    return None


def main_ends(line: list[Word]) -> list[SignedPhrase]:
    """Return what a whole sentence says, for the next one to point at."""
    root = next((word for word in line if word.head is None), None)
    return clause_ends(root) if root and root.is_verb and not root.child("conj") else []
