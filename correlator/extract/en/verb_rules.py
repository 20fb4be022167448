"""Links stated by a verb: "A raised B", "B was hurt by A", "B stems from A", "they blame A for B"."""

from collections.abc import Iterator
from dataclasses import replace

from correlator.extract.en.candidates import Candidate, pairs
from correlator.extract.en.clauses import (
    clause_ends,
    ends_before,
    object_phrases,
    phrases_before,
    subject_of,
    subject_phrases,
)
from correlator.extract.en.ends import End, ends_of, priced
from correlator.extract.en.eventfulness import is_eventful
from correlator.extract.en.phrases import Phrase, move_of, phrases_at
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    CHANGE_NOUNS,
    DEPENDENCE_VERBS,
    INFLUENCE_NOUNS,
    INFLUENCE_VERBS,
    NOUNS,
    STATES,
    VARIABLES,
    VERBS,
)
from correlator.extract.en.words import SUBJECTS, Word

ATTRIBUTING = ("attribute", "attributes", "attributed", "attributing", "ascribe", "ascribed", "traced")
BLAMING = ("blame", "blames", "blamed", "blaming", "credit", "credits", "credited")
PASSING = ("pass", "passes", "passed", "passing")
_MANNERS = {"negatively": "down", "adversely": "down", "badly": "down", "positively": "up", "favorably": "up"}
_ONLY_PASSIVE = {"challenged": "down", "explained": "causes"}


def verb_links(verb: Word) -> Iterator[Candidate]:
    """Yield the links that one verb states."""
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
    if verb.low in ATTRIBUTING:
        yield from _attributed(verb)
    elif verb.low in BLAMING:
        yield from _blamed(verb)
    elif verb.low in PASSING:
        yield from _passed_on(verb)
    elif name in DEPENDENCE_VERBS:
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
    if name == "respond to":
        effects = [end for end in effects if not end.is_actor]
    if verb.verb in ("come", "derive", "originate", "spring"):
        causes, effects = ([end for end in ends if is_eventful(end)] for ends in (causes, effects))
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
    if verb.tag not in ("VBN", "VBD") or verb.child("dobj"):
        return None
    by = verb.child("agent") or next((w for w in (verb.at(1), verb.at(2)) if w.low == "by"), None)
    return by if by and by.low == "by" and by.at(1).tag not in ("CD", "$") else None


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


def described_by(verb: Word) -> list[End]:
    """Return what a verb is said of: its subject, the noun before it, or the whole clause before a comma."""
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


def responsible(adjective: Word) -> list[End]:
    """Return what is said to be responsible for something."""
    before = adjective.at(-1)
    return described_by(before) if before.verb == "be" else ends_of(phrases_before(adjective))


def _nearest(comma: Word) -> list[End]:
    """Choose between the clause before a comma and the noun that ends it."""
    near = [end for end in ends_of(phrases_before(comma)) if end.terms]
    clause = ends_before(comma)
    if clause and (comma.at(1).low != "which" or {end.word for end in clause} & {end.word for end in near}):
        return clause
    stands_out = any(end.noun in VARIABLES - {"sector", "industry", "market"} or end.moved for end in near)
    return near if stands_out or not clause else clause


def cited_as(factor: Phrase) -> list[End]:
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


def _gerund(verb: Word) -> list[End]:
    if not verb.child("dobj"):
        return ends_of(phrases_at(verb)) or [End((verb.low,), verb)]
    return clause_ends(verb, [])


def ends_at(word: Word) -> list[End]:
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
    if following.tag == "VBG" and len(phrases) == 1 and following.phrasal()[0] not in INFLUENCE_VERBS:
        if following.dep in ("pcomp", "advcl") or all(end.is_actor for end in ends):
            return clause_ends(following, ends) or ends
    return ends


def _can_act(end: End, verb: Word) -> bool:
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


def _means(verb: Word) -> list[End]:
    """Return what was done for a purpose: the wages of "firms raised wages to reduce turnover"."""
    main = next((word for word in verb.ancestors() if word.is_verb), None)
    ends = clause_ends(main) if main else []
    return [end for end in ends if end.form == "changed object" and end.word is not verb]


def _effects(verb: Word, name: str, last: Word) -> tuple[list[End], str | None, str]:
    if particle := _particle(verb.at(1), verb) if verb.at(1).low in ("up", "down", "back") else None:
        return ends_of(phrases_at(verb.at(2))), particle, "verb"
    if verb.verb == "help" and (verb.at(1).tag == "VB" or verb.at(1).low == "to"):
        return [], None, ""
    objects = object_phrases(last)
    ends = ends_at(objects[0].words[0]) if objects else ends_at(last.at(1)) if last is not verb else []
    if last is verb and (deed := _induced(verb, objects)):
        move = "down" if deed.at(-1).low == "from" else "causes"
        return clause_ends(deed, ends), move, "inducing"
    if verb.verb in VERBS["carriers"] and last is verb and objects:
        carried, move = _carried(verb, objects, ends)
        if move:
            return carried, move, "carrier"
    ends = [end for end in ends if not (end.word.noun in INFLUENCE_NOUNS and end.word.at(1).low == "on")]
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


def _carried(verb: Word, objects: list[Phrase], ends: list[End]) -> tuple[list[End], str | None]:
    for word in verb.line[objects[0].head.i + 1 : objects[0].head.i + 8]:
        if word.low in ADJECTIVES["cheap"] | ADJECTIVES["dear"]:
            return [priced(end, word) for end in ends if end.terms], "causes"
        if word.low in STATES and all(end.is_actor for end in ends):
            return [End((STATES[word.low],), word, form="state")], "causes"
        if word.low in ("difficult", "harder", "hard", "easier") and objects[0].head.low == "it":
            to = word.scan("to", within=6)
            return clause_ends(to.at(1), []) if to else [], "up" if word.low == "easier" else "down"
        if move := _particle(word, verb):
            return ends, move
        if word.tag in (",", "WDT") or word.is_verb:
            break
    return [], None


def _attributed(verb: Word) -> Iterator[Candidate]:
    to = next((word for word in verb.line[verb.i :] if word.low == "to" and word.at(1).tag != "VB"), None)
    if to is None:
        return
    which = next((word for word in verb.line[max(0, verb.i - 6) : verb.i] if word.low == "which"), None)
    if to.i > verb.i + 1 and not verb.is_passive:
        effects = ends_of(phrases_at(verb.at(1), to.i))
    else:
        effects = ends_before(which) if which else described_by(verb)
    yield from pairs(ends_at(to.at(1)), effects, "causes", "attribution", verb)


def _blamed(verb: Word) -> Iterator[Candidate]:
    if not (joint := verb.scan("for", "on", "with")):
        return
    first = ends_of(subject_phrases(verb) if verb.is_passive else phrases_at(verb.at(1), joint.i))
    second = ends_at(joint.at(1))
    causes, effects = (second, first) if joint.low == "on" else (first, second)
    yield from pairs(causes, effects, "causes", "attribution", verb)


def _passed_on(verb: Word) -> Iterator[Candidate]:
    """Read "passed the tariffs on to buyers through higher prices"."""
    if not verb.scan("on", "along", "through", "onto", "to"):
        return
    start = verb.at(2) if verb.at(1).low in ("on", "along", "through") else verb.at(1)
    costs = ends_of(subject_phrases(verb) if verb.is_passive else phrases_at(start))
    costs = [end for end in costs if end.noun in VARIABLES]
    rest = verb.line[start.i + 1 :]
    ways = [
        word.at(4 if word.starts("in the form of") else 1)
        for word in rest
        if word.low in ("through", "via", "in", "by", "with", "as")
    ]
    prices = [
        end
        for way in ways
        for end in ends_at(way)
        if end.noun in ("price", "rate", "fee", "rent", "surcharge", "fare")
    ]
    if prices:
        yield from pairs(costs, prices[:1], "causes", "passed on", verb)
    elif verb.tag != "VB" or verb.at(-2).low == "able":
        costs = [end for end in costs if len(end.terms) > 1 or end.noun == "tariff"]
        implied = End(("selling", "prices"), verb, form="implied")
        yield from pairs(costs, [implied], "causes", "passed on", verb)
