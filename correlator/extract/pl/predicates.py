"""Rules for verbs, participles, adjectives and nouns that state an influence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.influences import Influence
from correlator.extract.pl.lexicon import Cue, Direction, cues, directions, listed
from correlator.extract.pl.names import End, ends
from correlator.extract.pl.phrases import Phrase, chain_start, members, phrase_at
from correlator.extract.pl.roles import complement, described, fronted, is_copular, subject
from correlator.extract.pl.stances import is_negated, stance_of, weakest
from correlator.extract.pl.states import state, verb_direction
from correlator.extract.pl.units import Unit
from correlator.model.claims import Stance

_AGENT = (("", "inst"), ("przez", "acc"))
_PASSING_ON = ("przerzucać", "przerzucić", "przenosić", "przenieść")
_ALLOWING = ("pozwalać", "pozwolić", "pomagać", "pomóc")


def read_predicates(clause: Clause, before: Clause | None) -> Iterator[Influence]:
    """Return the influences that a clause's own words state. ``before`` ends the sentence before."""
    yield from _verb(clause, before)
    for at, unit in enumerate(clause.units):
        if unit.kind == "adjective":
            yield from _adjective(clause, at, before)
        elif unit.kind == "noun" and unit.lemma in cues("nouns"):
            yield from _noun(clause, at, before)


def _verb_cue(verb: str, reflexive: bool) -> Cue | None:
    cue = cues("verbs").get(verb)
    if reflexive:
        return cues("verbs").get(f"{verb} się") or (cue if cue and cue.takes[0][0] else None)
    return cue


def topic(clause: Clause) -> tuple[list[End], str]:
    """Return a whole clause as an end, and whether that is its state or only its subject."""
    if found := state(clause):
        return found, "clause"
    return [end for end in ends(subject(clause)) if not is_actor(end)], "topic"


def is_actor(end: End) -> bool:
    """Whether an end is someone who acts, and not something that happens."""
    return end.object.named or end.head.lower() in listed("nouns", "actors")


def _without_bystanders(agents: Sequence[End]) -> list[End]:
    """In "firmy ograniczyły produkcję" the firms are no cause of what they do."""
    return [end for end in agents if end.object.named or end.head == "rząd" or not is_actor(end)]


def _agent(clause: Clause, before: Clause | None) -> tuple[list[End], str | None, bool]:
    """Return a clause's subject, the rule that its kind calls for, and whether it lies a sentence back."""
    units, verbs = clause.units, clause.verbs
    if clause.opener and clause.opener.lemma == "co" and clause.parent:
        return *topic(clause.parent), False
    if units[verbs[0]].word.is_a("pcon") and clause.previous:
        found = _passed_on(clause.previous) or _without_bystanders(ends(subject(clause.previous)))
        return found, "participle", False
    if any(unit.kind == "to" for unit in units[max(0, verbs[0] - 2) : verbs[-1] + 2]):
        if not (found := ends(subject(clause)) if units[0].kind == "noun" else []):
            earlier = clause.previous or before
            return (*topic(earlier), earlier is before) if earlier else ([], None, False)
        return found, None, False
    found = ends(subject(clause))
    if (
        not found
        and clause.previous
        and clause.previous.verbs
        and units[0].kind in ("and", "but")
        and verbs[0] <= 2
    ):
        return _agent(clause.previous, before)
    return found, None, False


def _passed_on(clause: Clause) -> list[End]:
    """Return the costs in "producenci przerzucili koszty energii na klientów"."""
    if not clause.verbs or clause.units[clause.verbs[-1]].lemma not in _PASSING_ON:
        return []
    return ends(complement(clause.units, clause.verbs[-1], [("", "acc")]))


def _verb(clause: Clause, before: Clause | None) -> Iterator[Influence]:
    units, verbs = clause.units, clause.verbs
    if not verbs:
        return
    at = verbs[-1]
    if costs := _passed_on(clause):
        prices = ends(complement(units, at, [("na", "acc"), ("poprzez", "acc"), ("w", "loc")]))
        yield Influence(costs, [end for end in prices if end.head == "cena"], "+", "verb", stance_of(clause))
    cue = _verb_cue(units[at].lemma, clause.is_reflexive)
    if cue is None:
        return
    stance = stance_of(clause)
    if units[at].lemma in _ALLOWING and stance == "denied":
        cue, stance = replace(cue, sign="-"), "asserted"
    others = _others(clause, at, cue, is_negated(clause))
    if not others or not cue.takes[0][0]:
        others = ends(fronted(units, verbs[0], cue)) or others
    agents, rule, looks_back = _agent(clause, before)
    if not cue.backward and units[at].lemma in directions("changing"):
        agents = _without_bystanders(agents)
    if rule is None and not cue.backward and any(map(is_actor, agents)):
        rule = "actor"
    cue = _with_manner(cue, units, verbs[0])
    yield _influence(cue, agents, others, rule or cue.rule or "verb", stance, looks_back)
    # "może podnieść ceny i obniżyć popyt"
    for later in range(at + 1, len(units)):
        joined = units[later].kind == "verb" and units[later - 1].kind in ("and", "comma")
        if joined and units[at].word.is_a("inf") and (cue := _verb_cue(units[later].lemma, False)):
            others = _others(clause, later, cue, False)
            yield _influence(cue, agents, others, rule or cue.rule or "verb", stance, looks_back)


def _others(clause: Clause, at: int, cue: Cue, negated: bool) -> list[End]:
    """Return what follows a cue: nouns, or an infinitive as in "pozwala obniżyć koszty"."""
    units = clause.units
    if units[at].word.verb in _ALLOWING:
        if found := infinitives(units, at + 1):
            return found
    return ends(complement(units, at, cue.takes, negated))


def infinitives(units: Sequence[Unit], start: int) -> list[End]:
    """Return what the infinitives from here on would move: "obniżyć koszty i zwiększyć zyski"."""
    return [
        end.moved(direction)
        for at in range(start, len(units))
        if units[at].kind == "verb" and (direction := verb_direction(units[at].lemma))
        for end in ends(complement(units, at, [("", "gen" if units[at].lemma == "uniknąć" else "acc")]))
    ]


def _with_manner(cue: Cue, units: Sequence[Unit], at: int) -> Cue:
    if cue.sign not in ("?", "worse"):
        return cue
    near = [unit.lemma for unit in units[max(0, at - 2) : at + 5] if unit.kind == "adverb"]
    near += [word.lemma for word in units[at].adjectives]
    return next((replace(cue, sign=sign) for word in near if (sign := directions("manner").get(word))), cue)


def _influence(
    cue: Cue,
    agents: Sequence[End],
    others: Sequence[End],
    rule: str,
    stance: Stance,
    looks_back: bool = False,
) -> Influence:
    causes, effects = (others, agents) if cue.backward else (agents, others)
    direction: Direction = cue.sign
    if direction == "?" and not cue.backward and effects and all(effect.moves for effect in effects):
        direction = "+"  # "wpływa na wzrost cen"
    if cue.rule == "origin":
        causes = [cause for cause in causes if cause.head not in listed("nouns", "grounds")]
    if cue.rule == "association":
        causes, effects = causes[:1], [effect for effect in effects if is_event(effect)]
    return Influence(causes, effects, direction, rule, weakest(stance, cue.stance), looks_back=looks_back)


def is_event(end: End) -> bool:
    """Whether an end is a change or a harm, which has causes as a mere thing has not."""
    return end.moves or end.head in listed("nouns", "bad")


def _adjective(clause: Clause, at: int, before: Clause | None) -> Iterator[Influence]:
    units = clause.units
    unit = units[at]
    start, might = at, unit.word.verb == "móc"
    if might:  # "okoliczności mogące wpływać na"
        at = next((place for place in range(at, min(at + 4, len(units))) if units[place].kind == "verb"), at)
    reflexive = any(near.lemma == "się" for near in units[start : at + 2])
    cue, rule = cues("adjectives").get(unit.lemma), "adjective"
    if cue:
        cue = replace(cue, backward=True)
    elif unit.word.is_a("pact"):
        cue, rule = _verb_cue(units[at].word.verb, reflexive), "participle"
    elif (active := cues("verbs").get(unit.word.verb)) and ("", "acc") in active.takes:
        cue, rule = replace(active, takes=_AGENT, backward=True), "passive"
    if cue is None:
        return
    verbs = clause.verbs
    is_said = bool(verbs) and units[verbs[-1]].lemma in listed("grammar", "copulas") | {"zostać"}
    between = units[min(at, verbs[-1]) + 1 : max(at, verbs[-1])] if verbs else []
    if is_said and unit.can_be("nom") and all(u.kind in ("adverb", "to") or u.lemma == "on" for u in between):
        agents, kind, looks_back = _agent(clause, before)
        stance = stance_of(clause)
        others = ends(complement(units, max(at, verbs[-1]), cue.takes))
    else:
        agents, kind, looks_back = ends(described(clause, start, unit.forms)), None, False
        agents = _without_bystanders(agents)
        stance = "denied" if unit.negated else "hedged" if might else "asserted"
        others = _others(clause, at, cue, False)
        kind = f"{cue.rule} participle" if cue.rule in ("enabling", "association") else None
    cue = _with_manner(cue, units, at)
    yield _influence(cue, agents, others, kind or cue.rule or rule, stance, looks_back)


def _noun(clause: Clause, at: int, before: Clause | None) -> Iterator[Influence]:
    units = clause.units
    unit, verbs = units[at], clause.verbs
    cue = _with_manner(cues("nouns")[unit.lemma], units, at)
    if cue.takes[0][0] == "na":
        yield from _impact(clause, at, cue, before)
        return
    others = ends(complement(units, at, cue.takes)) if _is_followed(units, at, cue) else []
    head = chain_start(units, at)
    among = at >= 1 and units[at - 1].lemma in ("z", "wśród", "do") and unit.can_be("gen")
    copula = next((place for place, u in enumerate(units) if u.kind == "to"), None) if not verbs else None
    if copula is not None:  # "Inflacja to skutek wojny"
        start = 0 if at > copula else copula + 1
        if start < len(units) and units[start].kind == "noun":
            found = ends(members(units, start, ["nom"], copula if at > copula else None))
            yield _influence(cue, found, others, "noun", "asserted")
    elif (
        is_copular(clause)
        and head == at
        and (unit.can_be("inst") or among or units[verbs[-1]].lemma == "stanowić")
    ):
        if at < verbs[0]:
            others = ends(complement(units[: verbs[0]], at, cue.takes))
            agents, kind, looks_back = ends(complement(units, verbs[-1], [("", "nom")])), None, False
        else:
            agents, kind, looks_back = _agent(clause, before)
        hedged = {word.lemma for word in unit.adjectives} & listed("grammar", "hedges")
        stance = weakest(stance_of(clause), "hedged" if hedged else "asserted")
        yield _influence(cue, agents, others, kind or "noun", stance, looks_back)


def _is_followed(units: Sequence[Unit], at: int, cue: Cue) -> bool:
    return at + 1 < len(units) and (
        units[at + 1].kind == "noun" or any(units[at + 1].lemma == p for p, _ in cue.takes)
    )


def _impact(clause: Clause, at: int, cue: Cue, before: Clause | None) -> Iterator[Influence]:
    """Read "A ma wpływ na B" and "wpływ A na B"."""
    units, verbs = clause.units, clause.verbs
    effects = ends(complement(units, at, cue.takes))
    phrase, end = phrase_at(units, at)
    verb = units[verbs[-1]].lemma if verbs else None
    without = at > 0 and units[at - 1].lemma == "bez"
    if verb in ("mieć", "wywierać", "wywrzeć") or (without and is_copular(clause)):
        if verb and len(phrase.nouns) > 1 and end < len(units) and units[end].lemma == "na":
            return
        effects = effects or ends(fronted(units, verbs[0], cue))
        agents, kind, looks_back = _agent(clause, before)
        if not agents or agents[0].head == units[at].lemma or units[0].lemma == "na" or at < verbs[0]:
            agents = ends(complement(units, max(at, verbs[-1]), [("", "nom")]))
        if at < verbs[0]:
            effects = ends(complement(units[: verbs[0]], at, cue.takes)) or effects
        stance = stance_of(clause)
        if without:
            stance = "asserted" if stance == "denied" else "denied"
        yield _influence(cue, agents, effects, kind or "noun", stance, looks_back)
    elif len(phrase.nouns) > 1:
        marker = next((place for place in range(at, len(units)) if units[place].lemma == "na"), at)
        causes: list[Phrase] = members(units, at + 1, ["gen"], marker) if marker > at else []
        stance = "denied" if at and units[at - 1].lemma == "brak" else "hedged"
        yield _influence(cue, ends(causes), effects, "nominalisation", stance)
