"""Links stated by a preposition or a conjunction: "due to", "amid", "because", "as a result"."""

from collections import defaultdict
from collections.abc import Iterator

from correlator.extract.en.candidates import Candidate, pairs
from correlator.extract.en.clauses import clause_ends, ends_before, predicate_after, predicate_before
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.ends import ends_of
from correlator.extract.en.eventfulness import MAYBE, is_eventful
from correlator.extract.en.participants import described_by, ends_at
from correlator.extract.en.roles import phrases_before, subject_phrases
from correlator.extract.en.vocabulary import CONNECTIVES, NOUNS, UPSETS, VARIABLES, VERBS
from correlator.extract.en.words import SUBJECTS, Word
from correlator.model.claims import Stance

_SURELY = 0.75
_OPENERS = ("", ";", ":", "and", "but", "that", "while", "although", "though", "yet")
_BY_FIRST_WORD: dict[str, list[tuple[str, str]]] = defaultdict(list)
for _kind in ("firm", "unsigned", "associations", "consequences", "loose"):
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
    elif kind == "loose" and (harms := _harms(word)):
        yield from _origin(word, harms)
    elif word.low in CONNECTIVES["clauses"] and word.dep in ("mark", "advmod") and kind in ("", "loose"):
        yield from _subordinate(word)
    elif kind == "loose":
        yield from _loose(word, after)
    elif kind == "associations":
        effects = [end for end in _explained(word, kind) if end.moved or end.noun in NOUNS["bad"]]
        yield from pairs(
            [end for end in ends_at(after) if is_eventful(end)], effects, "causes", "association", word
        )
    elif (
        kind and after.tag != "VB" and (not phrase.endswith(("citing", "blaming")) or word.at(-1).low == ",")
    ):
        move = "unsigned" if kind == "unsigned" else "causes"
        rule = "dependence" if kind == "unsigned" else "preposition"
        causes = ends_at(after)
        yield from pairs(causes, _held_back(_explained(word, kind), causes, word), move, rule, word)


def _held_back(effects: list[SignedPhrase], causes: list[SignedPhrase], cue: Word) -> list[SignedPhrase]:
    """In "rose only modestly due to limited inventory" the cause explains why the rise was not greater."""
    verb = predicate_before(cue)
    if verb is None or cue.low not in ("due", "because", "owing", "as", "amid") or cue.starts("as a"):
        return effects
    is_slight = verb.at(-1).low in ("barely", "hardly") or any(
        word.low == "only" and word.at(1).low in CONNECTIVES["slight"] for word in cue.line[verb.i : cue.i]
    )
    if not is_slight or not any(end.moved or end.noun in UPSETS for end in causes):
        return effects
    return [end.moving("down") if end.moved else end for end in effects]


def _opens_clause(cue: Word) -> bool:
    before = cue.at(-2) if cue.at(-1).low == "," and cue.at(-2).low in _OPENERS else cue.at(-1)
    return before.low in _OPENERS or (
        before.low == ","
        and not any(word.is_verb for word in cue.line[: cue.i])
        and cue.i < 5
        and not cue.at(-2).dep.startswith("nsubj")
    )


def _explained(cue: Word, kind: str = "firm") -> list[SignedPhrase]:
    """Return the effect that a connective gives the cause of."""
    before = cue.at(-1)
    while (before.tag == "RB" and before.low not in ("up", "down")) or before.low == "likely":
        before = before.at(-1)
    if before.verb in ("be", "remain", "become") and before.is_verb:
        return described_by(before) if before.child(*SUBJECTS) else ends_of(subject_phrases(before))
    if _opens_clause(cue):
        verb = predicate_after(cue)
        return clause_ends(verb) if verb else []
    near = ends_of(phrases_before(cue))
    if kind != "firm" or _follows_a_cause(cue):
        return near if cue.at(-1).low != "," else []
    return ends_before(cue) or [end for end in near if end.noun in VARIABLES]


def _follows_a_cause(cue: Word) -> bool:
    """Whether it explains another cause, as the second does in "fell due to a shortage due to drought"."""
    verb = predicate_before(cue)
    between = cue.line[verb.i : cue.i] if verb and cue.at(-1).is_noun else []
    return any(word.starts("due to") or word.starts("because of") for word in between)


def _loose(cue: Word, after: Word) -> Iterator[Candidate]:
    if cue.low == "from" or (cue.low == "with" and not _opens_clause(cue)):
        return
    causes = [end for end in ends_at(after) if end.terms and not end.is_actor]
    if not causes:
        return
    if cue.low in ("with", "on"):
        causes = [
            end
            for end in causes
            if end.moved and end.noun in VARIABLES and end.word.noun not in ("level", "pace")
        ]
    elif cue.low in ("after", "following"):
        # "Sales rose after weak sales in May" gives only the order of events.
        fresh = VARIABLES - {word.noun for word in cue.line[: cue.i]} - {"sale", "growth", "activity"}
        causes = [
            end for end in causes if end.noun in (fresh if end.moved else UPSETS) and end.form == "noun"
        ]
    effects = [end for end in _explained(cue) if end.moved or end.noun in NOUNS["bad"]] if causes else []
    if cue.low == "on":
        effects = [end for end in effects if end.form == "changed"]
    yield from pairs(causes, _held_back(effects, causes, cue), "causes", "circumstance", cue)


def _harms(cue: Word) -> list[SignedPhrase]:
    """Return the damage of "damage from the storm", "damage after the storm" or "the damage is from"."""
    if cue.low == "from" and cue.at(-1).verb == "be":
        return [end for end in _explained(cue) if _can_come_from(end)]
    if cue.low == "from" and cue.at(-1).verb in VERBS["ailing"] and cue.at(-1).is_verb:
        return clause_ends(cue.at(-1), [])
    if cue.low not in ("from", "after", "following") or not cue.at(-1).is_noun:
        return []
    harms = [end for end in ends_of(phrases_before(cue)) if _can_come_from(end)]
    return harms if cue.low == "from" or not any(end.moved for end in harms) else []


def _origin(cue: Word, harms: list[SignedPhrase]) -> Iterator[Candidate]:
    # Pollution can come from a thing, but it can only follow an event.
    takes_things = cue.low == "from" and all(
        is_eventful(end, _SURELY) and end.noun != "cost" for end in harms
    )
    causes = [end for end in ends_at(cue.at(1)) if end.terms and not end.named]
    yield from pairs(
        [end for end in causes if takes_things or is_eventful(end, MAYBE)], harms, "causes", "from", cue
    )


def _can_come_from(end: SignedPhrase) -> bool:
    """Damage from a storm is caused by it. Imports from a country, and recovery from a crisis, are not."""
    if end.word.noun in NOUNS["separations"]:
        return False
    if end.noun in UPSETS - NOUNS["levers"] - {"trade"} or end.word.noun in (
        "boost",
        "gain",
        "benefit",
        "lift",
        "profit",
        "revenue",
        "emission",
    ):
        return True
    return end.noun in NOUNS["experiences"] or (end.noun not in VARIABLES and is_eventful(end, MAYBE))


def _subordinate(marker: Word) -> Iterator[Candidate]:
    verb = marker.head
    if (
        verb is None
        or verb.i < marker.i
        or not verb.child(*SUBJECTS)
        or marker.at(-1).low in ("even", "such")
    ):
        return
    is_time = marker.low in ("since", "after") and any(
        marker.at(n).low in ("last", "previous") for n in (1, 2)
    )
    if is_time or (marker.low != "because" and verb.verb in VERBS["expecting"]):
        return
    verbs = [verb]
    while (following := verbs[-1].child("conj")) and not any(
        w.low in (",", "but") for w in verb.line[verb.i : following.i]
    ):
        verbs.append(following)
    causes = [end for one in verbs for end in clause_ends(one)]
    effects = _held_back(_explained(marker), causes, marker)
    if marker.low != "because":
        causes, effects = ([end for end in ends if end.moved] for ends in (causes, effects))
    stance: Stance | None = "hedged" if marker.low == "if" else None
    yield from pairs(
        causes, effects, "causes", "because" if marker.low == "because" else "as", marker, stance
    )


def _consequence(cue: Word, after: Word) -> Iterator[Candidate]:
    if cue.low == "so" and (
        cue.at(-1).low not in (",", "and") or after.tag in ("JJ", "RB") or after.low == "that"
    ):
        return
    if after.low in (".", "") and (last := predicate_before(cue)):
        joints = [word for word in cue.line[: last.i] if word.low in ("and", ";") and predicate_before(word)]
        causes = ends_before(joints[-1]) if joints else [SignedPhrase((), cue)]
        yield from pairs(causes, clause_ends(last), "causes", "consequence", cue)
        return
    if cue.low in ("thus", "hence", "therefore") and after.low in ("far", "a", "an", "the") and cue.i:
        return
    verb = next(
        (
            word
            for word in cue.line[after.i :]
            if word.is_verb and word.dep in ("ROOT", "conj", "ccomp", "advcl")
        ),
        None,
    )
    if verb is None or (verb.tag == "VBG" and not verb.child("aux")):
        return
    joint = next((word for word in reversed(cue.line[: cue.i]) if word.low in (",", ";", "and")), None)
    causes = ends_before(joint) if joint else []
    if not any(word.is_verb and word.dep not in ("aux", "auxpass", "amod") for word in cue.line[: cue.i]):
        causes = [SignedPhrase((), cue)]
    yield from pairs(causes, clause_ends(verb), "causes", "consequence", cue)
