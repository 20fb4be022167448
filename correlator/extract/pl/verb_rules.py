"""Rules for verbs, participles and adjectives that state an influence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from correlator.extract.pl.agents import Agent, agent_of, passed_on, whole, without_bystanders
from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.ends import DirectedObject, ends
from correlator.extract.pl.influences import Influence, linked, with_manner
from correlator.extract.pl.lexicon import Cue, cues, directions, listed, verb_cue
from correlator.extract.pl.roles import complement, described, fronted
from correlator.extract.pl.stances import stance_of
from correlator.extract.pl.states import infinitives
from correlator.extract.pl.units import Unit
from correlator.model.claims import Stance

_PASSIVE_AGENT = (("", "inst"), ("przez", "acc"))
_PRICE_MARKERS = (("na", "acc"), ("poprzez", "acc"), ("w", "loc"))


def read_verb(clause: Clause, before: Clause | None) -> Iterator[Influence]:
    """Return what a clause's main verb states. ``before`` is the main clause of the sentence before."""
    units, verbs = clause.units, clause.verbs
    if costs := passed_on(clause):
        marked = (end for marker in _PRICE_MARKERS for end in ends(complement(units, verbs[-1], [marker])))
        prices = [end for end in marked if end.head == "cena"]
        yield Influence(costs, prices, "+", "verb", stance_of(clause))
    if (cue := verb_cue(clause.verb, clause.is_reflexive)) is None:
        return
    at, stance = verbs[-1], stance_of(clause)
    if clause.verb in listed("grammar", "allowing") and clause.is_negated:
        cue, stance = replace(cue, sign="-"), "asserted"
    agent, others = agent_of(clause, before), _following(units, at, cue, clause.is_negated)
    if clause.opener_is_governed and clause.parent and units[0].lemma == cue.takes[0][0]:
        others = list(whole(clause.parent).ends) if units[1].lemma == "co" else others  # "na co wpłynął"
    if not others or not cue.takes[0][0]:
        first = ends(fronted(units, verbs[0], cue))
        others = first or others
        if first and clause.verb == "wiązać":  # What is named first is the cause, whichever is the subject.
            cue = replace(cue, backward=True)
    if clause.verb in directions("changing"):
        agent = agent._replace(ends=without_bystanders(agent.ends))
    if agent.rule is None and not cue.backward and any(end.is_actor for end in agent.ends):
        agent = agent._replace(rule="actor")
    yield linked(with_manner(cue, units, verbs[0]), agent, others, "verb", stance)
    if units[at].word.is_a("inf"):  # "może podnieść ceny i obniżyć popyt"
        for later in range(at + 1, len(units)):
            joined = units[later].kind == "verb" and units[later - 1].kind in ("and", "comma")
            if joined and (cue := verb_cue(units[later].lemma, reflexive=False)):
                yield linked(cue, agent, _following(units, later, cue), "verb", stance)


def _following(units: Sequence[Unit], at: int, cue: Cue, negated: bool = False) -> list[DirectedObject]:
    """Return what follows a cue: nouns, or an infinitive as in "pozwala obniżyć koszty"."""
    if units[at].word.verb in listed("grammar", "allowing") and (found := infinitives(units, at + 1)):
        return found
    return ends(complement(units, at, cue.takes, negated))


def read_adjectives(clause: Clause, before: Clause | None) -> Iterator[Influence]:
    """Return what a clause's participles state, and its adjectives such as "zależny"."""
    units, verbs = clause.units, clause.verbs
    for start, unit in enumerate(units):
        if unit.kind != "adjective":
            continue
        at, might = start, unit.word.verb == "móc"
        if might:  # "okoliczności mogące wpływać na"
            at = next((place for place, near in enumerate(units[at : at + 4], at) if near.kind == "verb"), at)
        cue, rule = _adjective_cue(units, start, at)
        if cue is None:
            continue
        in_denial = clause.is_negated and verbs[-1] < start  # "nie ma przepisów ograniczających"
        stance: Stance = "denied" if unit.negated else "hedged" if might or in_denial else "asserted"
        if _is_predicate(clause, start):
            agent, stance, at = agent_of(clause, before), stance_of(clause), max(at, verbs[-1])
        else:
            found = ends(described(clause, start, unit.forms, is_effect=cue.backward))
            agent = Agent(found if cue.backward else without_bystanders(found))
        others = _following(units, at, cue)
        if cue.backward and not others and units[start - 1].kind != "comma":
            others = _before_participle(units, start, cue)
        yield linked(with_manner(cue, units, at), agent, others, rule, stance)


def _before_participle(units: Sequence[Unit], at: int, cue: Cue) -> list[DirectedObject]:
    """Return the cause in "od pogody zależne są plony"."""
    return ends(fronted(units, at, cue)) if units[0].lemma == cue.takes[0][0] else []


def _adjective_cue(units: Sequence[Unit], start: int, at: int) -> tuple[Cue | None, str]:
    word = units[start].word
    if cue := cues("adjectives").get(word.lemma):
        return replace(cue, backward=True), "adjective"
    if word.is_a("pact"):
        reflexive = any(unit.lemma == "się" for unit in units[start : at + 2])
        return verb_cue(units[at].word.verb, reflexive), "participle"
    if (cue := cues("verbs").get(word.verb)) and ("", "acc") in cue.takes:
        return replace(cue, takes=_PASSIVE_AGENT, backward=True), "passive"
    return None, ""


def _is_predicate(clause: Clause, at: int) -> bool:
    """Whether an adjective is what its clause says of the subject: "inflacja jest spowodowana"."""
    if not (clause.is_copular or clause.verb in ("zostać", "zostawać")) or not clause.units[at].can_be("nom"):
        return False
    verb = clause.verbs[-1]
    between = clause.units[min(at, verb) + 1 : max(at, verb)]
    return all(unit.kind in ("adverb", "to") or unit.lemma == "on" for unit in between)
