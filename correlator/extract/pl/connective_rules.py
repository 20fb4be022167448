"""Rules for prepositions and conjunctions that tie a cause, or an aim, to a clause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from correlator.extract.pl.agents import agent_of, whole
from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.ends import DirectedObject, ends
from correlator.extract.pl.influences import Influence, without_grounds
from correlator.extract.pl.lexicon import Cue, cues, directions, listed
from correlator.extract.pl.modifiers import adjective_direction
from correlator.extract.pl.phrases import chain_start, is_measure, members, phrase_at
from correlator.extract.pl.roles import complement, described, subject
from correlator.extract.pl.stances import stance_of, weakest
from correlator.extract.pl.states import infinitives, state, verb_direction
from correlator.extract.pl.units import Unit


def read_prepositions(clause: Clause) -> Iterator[Influence]:
    """Return what "z powodu", "dzięki" and their like state, and the aims that "cel" introduces."""
    for at, unit in enumerate(clause.units):
        if unit.kind == "preposition" and (cue := cues("prepositions").get(unit.lemma)):
            yield _preposition(clause, at, cue)
        elif unit.kind == "preposition" and unit.lemma in cues("weak_prepositions"):
            yield _weak_preposition(clause, at)
        elif unit.lemma in ("cel", "w celu"):
            yield from _aim(clause, at)


def _preposition(clause: Clause, at: int, cue: Cue) -> Influence:
    units = clause.units
    rest = _without_phrase(clause, at)
    causes = ends(complement(units[: at + len(units) - len(rest.units)], at, cue.takes))
    effects = _attached(clause, at) or state(rest)
    direction, rule = cue.sign, cue.rule or "preposition"
    if cue.rule == "grounds":
        in_title = any(pair == ("ustawa", "o") for pair in pairwise(unit.lemma for unit in units[:at]))
        causes = [] if in_title else without_grounds(causes)
    if not effects and cue.rule is None:
        thanks = units[at].lemma == "dzięki"
        effects = [end for end in whole(rest).ends if thanks or end.is_event or is_measure(end.head)]
        direction, rule = "better" if thanks else "?", "topic"
    # "Z powodu suszy nie zebrano plonów" denies the harvest, and not the drought's part in that.
    return Influence(causes, effects, direction, rule, weakest("asserted", stance_of(clause, negation=False)))


def _attached(clause: Clause, at: int) -> list[DirectedObject]:
    """Return the effect in "straty w wyniku suszy" and "szkody powstałe w wyniku suszy"."""
    units, verbs = clause.units, clause.verbs
    if not at:
        return []
    earlier = units[at - 1]
    if earlier.kind == "adjective" and not (verbs and abs(verbs[-1] - at) <= 2):
        direction = "+" if earlier.lemma == "powstały" else verb_direction(earlier.word.verb)
        if direction is None:
            return []
        return [end.moved(direction) for end in ends(described(clause, at - 1, earlier.forms))]
    if earlier.kind != "noun":
        return []
    found = [end for end in ends([phrase_at(units[:at], chain_start(units, at - 1))[0]]) if end.is_event]
    stated = [end.object for end in state(_without_phrase(clause, at))]
    # The subject may stand right before the phrase: "inflacja z powodu suszy wzrosła".
    return [] if found and found[0].object in stated else found


def _without_phrase(clause: Clause, at: int) -> Clause:
    """Return a clause without a prepositional phrase, which may run straight into the subject."""
    units, verbs = clause.units, clause.verbs
    if not verbs or verbs[0] < at:
        stop = next(
            (place for place in range(at, len(units)) if units[place].kind in ("verb", "but")), len(units)
        )
        return replace(clause, units=units[:at] + units[stop:])
    for stop in range(at + 2, verbs[0]):
        if units[stop].kind == "noun" and units[stop - 1].kind not in ("preposition", "and"):
            rest = replace(clause, units=units[:at] + units[stop:], previous=None)
            found = subject(rest)
            may_be_genitive = units[stop].can_be("gen") and units[stop - 1].kind == "noun"
            is_subject = found and found[0].nouns[0].word is units[stop].word
            if is_subject and not (may_be_genitive and _has_later_subject(rest, at)):
                return rest
    return replace(clause, units=units[:at] + units[verbs[0] :])


def _has_later_subject(clause: Clause, at: int) -> bool:
    """Whether a clause has a subject without its noun here, as "ropy" in "z powodu cen ropy koszty rosną"."""
    units, verb = clause.units, clause.verbs[0]
    if subject(replace(clause, units=units[:at] + units[verb:])):
        return True
    return any(
        units[place].kind == "noun"
        and units[place - 1].kind != "preposition"
        and units[place].can_be("nom")
        and (not units[place].can_be("gen") or is_measure(units[place].lemma))
        for place in range(at + 1, verb)
    )


def _weak_preposition(clause: Clause, at: int) -> Influence:
    units = clause.units
    found = _preposition(clause, at, cues("weak_prepositions")[units[at].lemma])
    marks_agent = any(unit.word.is_a("ppas") for unit in units[:at]) or units[at - 1].word.is_a("ger")
    causes = [] if marks_agent or found.rule != "preposition" else found.causes
    return replace(found, causes=[cause for cause in causes if cause.is_event])


def read_conjunction(clauses: Sequence[Clause], number: int, before: Clause | None) -> Influence | None:
    """Return what the conjunction of one of a sentence's clauses states."""
    clause = clauses[number]
    opener, parent, stance = clause.opener, clause.parent, stance_of(clause)
    if opener and opener.lemma == "im":
        return _proportion([unit for later in clauses[number:] for unit in later.units])
    if opener and parent and opener.kind in ("because", "if"):
        cause, effect = whole(clause), whole(parent)
        vague = [cause.rule, effect.rule].count("topic")
        if vague > (opener.kind == "because"):
            return None
        stance = weakest(stance_of(clause, negation=False), stance_of(parent, negation=False))
        return Influence(
            cause.ends, effect.ends, "?" if vague else "+", "topic" if vague else "connective", stance
        )
    if opener and parent and opener.kind == "in_order":
        return Influence(_means(parent), infinitives(clause.units, 0), "+", "aim", "intended")
    if opener and parent and opener.lemma in ("że", "iż") and parent.verb in listed("grammar", "making"):
        agent = agent_of(parent, before)
        stance = stance_of(parent)
        return Influence(agent.ends, state(clause), "+", "connective", stance, looks_back=agent.looks_back)
    if any(unit.kind == "so" for unit in clause.units[:2]) and (earlier := clause.previous or before):
        return Influence(
            state(earlier), state(clause), "+", "connective", stance, looks_back=earlier is before
        )
    return None


def _proportion(units: Sequence[Unit]) -> Influence:
    """Read "im wyższe stopy, tym niższa inflacja"."""
    turn = next((at for at, unit in enumerate(units) if unit.word.text == "tym"), 0)
    return Influence(_compared(units[:turn]), _compared(units[turn + 1 :]), "+", "connective")


def _compared(units: Sequence[Unit]) -> list[DirectedObject]:
    noun = next((at for at, unit in enumerate(units) if unit.kind == "noun"), None)
    if noun is None:
        return []
    found = ends(members(units, noun, ["nom", "gen"]))
    first = units[0].word
    if degree := directions("adjectives").get(first.text) or adjective_direction(first):
        return [end if end.moves else end.moved(degree) for end in found]
    return [end for end in found if end.moves]


def _means(clause: Clause) -> list[DirectedObject]:
    return list(whole(clause).ends)


def _aim(clause: Clause, at: int) -> Iterator[Influence]:
    """Read "A ma na celu B", "celem A jest B" and "w celu B wprowadzono A"."""
    units, verbs = clause.units, clause.verbs
    having = next((place for place in range(at - 1, -1, -1) if units[place].word.verb == "mieć"), None)
    if units[at].lemma == "w celu":
        rest = _without_phrase(clause, at)
        means, aims = state(rest), complement(units[: at + len(units) - len(rest.units)], at, [("", "gen")])
    elif having is not None and units[at - 1].lemma == "na":
        is_verb = units[having].kind == "verb"
        means = ends(subject(clause) if is_verb else described(clause, having, units[having].forms))
        aims = complement(units, at, [("", "acc")])
    elif (
        clause.is_copular and units[at].can_be("inst") and at + 1 < verbs[0] and units[at + 1].kind == "noun"
    ):
        means = ends(members(units, at + 1, ["gen"], verbs[0]))
        aims = complement(units, verbs[-1], [("", "nom")])
    else:
        return
    yield Influence(means, [aim for aim in ends(aims) if aim.moves], "+", "aim", "intended")
