"""Links stated by a verb: "A raised B", "B was hurt by A", "B stems from A"."""

from collections.abc import Iterator
from dataclasses import replace

from correlator.extract.en.candidates import Candidate, pairs
from correlator.extract.en.clauses import clause_ends
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.ends import ends_of, priced
from correlator.extract.en.eventfulness import MAYBE, is_eventful
from correlator.extract.en.participants import described_by, ends_at
from correlator.extract.en.phrases import Phrase, move_of, phrases_at
from correlator.extract.en.roles import object_phrases, subject_of
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    DEPENDENCE_VERBS,
    INDUCED_DEEDS,
    INFLUENCE_NOUNS,
    INFLUENCE_VERBS,
    STATES,
    VARIABLES,
    VERBS,
)
from correlator.extract.en.words import Word

_MANNERS = {"negatively": "down", "adversely": "down", "badly": "down", "positively": "up", "favorably": "up"}
_ONLY_PASSIVE = {"challenged": "down", "explained": "causes"}


def verb_links(verb: Word) -> Iterator[Candidate]:
    """Yield the links that one verb states."""
    if not verb.is_verb:
        return
    follows_its_cause = verb.tag == "VBG" and verb.at(-1).noun in VARIABLES
    if (
        verb.dep in ("amod", "compound", "aux", "auxpass")
        and verb.at(1).low != "by"
        and not follows_its_cause
    ):
        return
    if verb.tag == "VBG" and verb.at(-1).tag == "CC" and verb.at(-2).tag == "JJ":
        return
    name, last = verb.phrasal()
    if name in DEPENDENCE_VERBS:
        yield from _dependence(verb, name, last)
    elif (by := _agent(verb)) is not None:
        move = _move(verb, name) or _particle(verb.at(1), verb) or _ONLY_PASSIVE.get(verb.low)
        yield from _passive(verb, by, _particle(verb.at(1), verb) or move) if move else ()
    elif not verb.is_passive:
        yield from _active(verb, name, last)


def _dependence(verb: Word, name: str, last: Word) -> Iterator[Candidate]:
    causes, effects = [end for end in ends_at(last.at(1)) if not end.is_actor], described_by(verb)
    if (
        name in ("depend on", "rely on")
        and (purpose := last.scan("for"))
        and all(end.is_actor for end in effects)
    ):
        effects = ends_at(purpose.at(1))
    if name == "rely on" and verb.at(-1).low == ",":
        return
    if name == "respond to":
        effects = [end for end in effects if not end.is_actor]
    if verb.verb in ("come", "derive", "originate", "spring", "radiate"):
        effects = [end for end in effects if is_eventful(end, MAYBE)]
    yield from pairs(causes, effects, DEPENDENCE_VERBS[name], "dependence", verb)


def _move(verb: Word, name: str) -> str | None:
    move = INFLUENCE_VERBS.get(name)
    if move == "unsigned":
        manners = (word.low for word in (verb.at(-1), verb.at(1), *verb.children))
        return next((_MANNERS[word] for word in manners if word in _MANNERS), move)
    return move


def _particle(word: Word, verb: Word) -> str | None:
    if (
        verb.verb not in VERBS["carriers"]
        or (verb.verb in ("make", "put") and word.low == "up")
        or (word.at(1).is_noun and word.low not in ("up", "down"))
    ):
        return None
    if word.low in ("back", "away") or word.starts("in check") or word.starts("on hold"):
        return "down"
    if word.low in ("more", "less") and word.at(1).tag == "JJ":
        return move_of(word.at(1)) if word.low == "more" else "down"
    if verb.verb in ("keep", "hold") and word.low in ("modest", "contained", "moderate", "minimal"):
        return "down"
    return move_of(word) if word.low not in ("off", "flat", "short") else None


def _agent(verb: Word) -> Word | None:
    if verb.tag not in ("VBN", "VBD") or (verb.child("dobj") and not verb.child("auxpass")):
        return None
    if verb.low in ("generated", "produced") and verb.at(1).low == "from":
        return verb.at(1)
    by = verb.child("agent") or next((w for w in (verb.at(1), verb.at(2)) if w.low == "by"), None)
    if by is None or by.low != "by":
        return None
    # "Cut by two points" gives an amount, but "caused by two storms" cannot.
    is_amount = by.at(1).tag in ("CD", "$") and INFLUENCE_VERBS.get(verb.verb) != "causes"
    return None if is_amount else by


def _passive(verb: Word, by: Word, move: str) -> Iterator[Candidate]:
    causes = [
        end
        for end in ends_at(by.at(1))
        if _can_act(end, verb) or (end.named and verb.verb in ("drive", "boost", "spur"))
    ]
    effects = described_by(verb)
    is_trailing = not verb.child("auxpass") and any(end.form != "noun" for end in effects)
    if is_trailing and move in ("up", "down"):
        # In "sales fell, hurt by the storm" the verb gives the direction, and "fell" only repeats it.
        effects = [replace(end, direction=1) for end in effects]
    yield from pairs(causes, effects, move, "passive participle" if is_trailing else "passive", verb)


def _can_act(end: SignedPhrase, verb: Word) -> bool:
    return not end.is_actor or end.moved or verb.phrasal()[0] not in VERBS["deliberate"]


def _active(verb: Word, name: str, last: Word) -> Iterator[Candidate]:
    if not (
        name in INFLUENCE_VERBS or verb.verb in VERBS["carriers"] | VERBS["inducing"] | VERBS["preventing"]
    ):
        return
    effects, move, rule = _effects(verb, name, last)
    if not effects or move is None:
        return
    causes = described_by(verb)
    if verb.tag == "VBG" and any(end.form != "noun" for end in causes):
        rule = "participle"
    elif (subject := subject_of(verb)) and subject.low in ("which", "that"):
        rule = "relative"
    if _is_purpose(verb):
        yield from pairs(_means(verb), effects, move, "purpose", verb, "intended")
        return
    yield from pairs([end for end in causes if _can_act(end, verb)], effects, move, rule, verb)
    actors = [end for end in causes if end.named and not _can_act(end, verb)]
    yield from pairs(actors, [end for end in effects if end.noun in VARIABLES], move, "actor", verb)


def _is_purpose(verb: Word) -> bool:
    if verb.at(-1).low != "to":
        return verb.dep == "conj" and verb.tag == "VB" and verb.head is not None and _is_purpose(verb.head)
    if verb.dep in ("advcl", "acl", "relcl"):
        return True
    return verb.at(-2).is_noun and not (
        verb.head and verb.head.verb in VERBS["expecting"] | VERBS["inducing"]
    )


def _means(verb: Word) -> list[SignedPhrase]:
    """Return what was done for a purpose: the wages of "firms raised wages to reduce turnover"."""
    main = next((word for word in verb.ancestors() if word.is_verb), None)
    ends = clause_ends(main) if main else []
    return [end for end in ends if end.form == "changed object" and end.word is not verb]


def _effects(verb: Word, name: str, last: Word) -> tuple[list[SignedPhrase], str | None, str]:
    if particle := _particle(verb.at(1), verb) if verb.at(1).low in ("up", "down", "back") else None:
        return ends_of(phrases_at(verb.at(2))), particle, "verb"
    if verb.verb == "help" and (verb.at(1).tag == "VB" or verb.at(1).low == "to"):
        return [], None, ""
    objects = object_phrases(last)
    ends = (
        ends_at(objects[0].words[0])
        if objects
        else ends_at(last.at(1))
        if last is not verb or name == "cause"
        else []
    )
    if last is verb and (deed := _induced(verb, objects)):
        move = "down" if deed.at(-1).low == "from" else "causes"
        return _induced_ends(deed, ends), move, "inducing"
    if verb.verb in VERBS["carriers"] and last is verb and objects:
        carried, way = _carried(verb, objects, ends)
        if way:
            return carried, way, "carrier"
    ends = [end for end in ends if not (end.word.noun in INFLUENCE_NOUNS and end.word.at(1).low == "on")]
    if name in VERBS["figurative"]:
        ends = [end for end in ends if end.noun in VARIABLES and end.noun not in ("cost", "price", "supply")]
    return ends, _move(verb, name), "verb"


def _induced(verb: Word, objects: list[Phrase]) -> Word | None:
    """Return the deed in "led firms to hire" or "kept firms from hiring"."""
    if not objects:
        return None
    if verb.verb in VERBS["inducing"] and (to := verb.scan("to", within=9)):
        deed = to.at(2) if to.at(1).tag == "RB" else to.at(1)
        if deed.tag == "VB":
            return deed
    if (
        verb.verb in VERBS["preventing"]
        and (word := verb.scan("from", within=7))
        and word.at(1).low.endswith("ing")
    ):
        return word.at(1)
    following = objects[-1].head.at(1)
    return following if verb.verb in ("help", "make") and following.tag == "VB" else None


def _induced_ends(deed: Word, doers: list[SignedPhrase]) -> list[SignedPhrase]:
    is_bare = not deed.child("dobj") and deed.at(1).low not in ("forward", "ahead", "toward", "towards", "on")
    if deed.verb in INDUCED_DEEDS and is_bare and not any(end.noun in VARIABLES for end in doers):
        return [SignedPhrase((INDUCED_DEEDS[deed.verb],), deed, moved=True, form="deed")]
    return clause_ends(deed, doers)


def _carried(
    verb: Word, objects: list[Phrase], ends: list[SignedPhrase]
) -> tuple[list[SignedPhrase], str | None]:
    for word in verb.line[objects[0].head.i + 1 : objects[0].head.i + 8]:
        if word.low in ADJECTIVES["cheap"] | ADJECTIVES["dear"]:
            return [priced(end, word) for end in ends if end.terms], "causes"
        if word.low in STATES and all(end.is_actor for end in ends):
            return [SignedPhrase((STATES[word.low],), word, form="state")], "causes"
        if word.low in ("difficult", "harder", "hard", "easier") and objects[0].head.low == "it":
            to = word.scan("to", within=6)
            return clause_ends(to.at(1), []) if to else [], "up" if word.low == "easier" else "down"
        if word.low in ("below", "above") and ends and not any(end.noun in VARIABLES for end in ends):
            break
        if move := _particle(word, verb):
            return ends, move
        if word.tag in (",", "WDT") or word.is_verb:
            break
    return [], None
