"""Rules for nouns that state an influence: "przyczyna", "skutek", "wpływ"."""

from collections.abc import Iterator

from correlator.extract.pl.agents import Agent, agent_of, whole
from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.ends import ends
from correlator.extract.pl.influences import Influence, linked, with_manner
from correlator.extract.pl.lexicon import Cue, cues, listed
from correlator.extract.pl.phrases import continues, members
from correlator.extract.pl.roles import complement, described, fronted
from correlator.extract.pl.stances import stance_of, weakest

_NOMINATIVE = (("", "nom"),)
_HAVING = ("mieć", "wywierać", "wywrzeć", "znajdować", "znaleźć")


def read_nouns(clause: Clause, before: Clause | None) -> Iterator[Influence]:
    """Return what a clause's nouns of influence state."""
    for at, unit in enumerate(clause.units):
        if unit.kind == "noun" and (cue := cues("nouns").get(unit.lemma)):
            rule = _impact if cue.takes[0][0] in ("na", "w") else _equation
            if found := rule(clause, at, with_manner(cue, clause.units, at), before):
                yield found


def _equation(clause: Clause, at: int, cue: Cue, before: Clause | None) -> Influence | None:
    """Read "A jest przyczyną B", "skutkiem A jest B" and "B to skutek A"."""
    units, verbs = clause.units, clause.verbs
    is_followed = at + 1 < len(units) and (
        units[at + 1].kind == "noun" or any(units[at + 1].lemma == marker for marker, _ in cue.takes)
    )
    if continues(units, at) or not is_followed:
        return None
    if not verbs:
        return _without_verb(clause, at, cue, before)
    among = at > 0 and units[at - 1].lemma in ("z", "wśród", "do") and units[at].can_be("gen")
    if not (clause.is_copular or (among and clause.verb == "należeć")):
        return None
    if at < verbs[0]:
        if not (among or units[at].can_be("inst")) or any(
            unit.kind == "noun" for unit in units[max(0, at - 1) : at]
        ):
            return None
        others = ends(complement(units[: verbs[0]], at, cue.takes))
        agent = Agent(ends(complement(units, verbs[-1], _NOMINATIVE)))
    else:
        between = units[verbs[-1] + 1 : at]
        is_marked = among or units[at].can_be("acc" if clause.verb == "stanowić" else "inst")
        is_marked |= any(unit.kind == "to" for unit in between)
        if not is_marked or any(
            unit.word.verb or (unit.kind == "noun" and unit.lemma != "on") for unit in between
        ):
            return None
        others, agent = ends(complement(units, at, cue.takes)), agent_of(clause, before)
    hedged = any(word.lemma in listed("grammar", "hedges") for word in units[at].adjectives)
    return linked(cue, agent, others, "noun", weakest(stance_of(clause), "hedged" if hedged else "asserted"))


def _without_verb(clause: Clause, at: int, cue: Cue, before: Clause | None) -> Influence | None:
    units = clause.units
    copula = next((place for place, unit in enumerate(units) if unit.kind == "to"), None)
    if copula is None or not units[at].can_be("nom"):
        return None
    start, end = (0, copula) if at > copula else (copula + 1, len(units))
    if copula == 0 and before:  # "To skutek suszy."
        agent = whole(before)._replace(looks_back=True)
    elif start < end and units[start].kind == "noun":
        agent = Agent(ends(members(units, start, ["nom"], end)))
    else:
        return None
    others = ends(complement(units if at > copula else units[:copula], at, cue.takes))
    denied = units[at - 1].lemma == "nie" or units[copula - 1].lemma == "nie"
    return linked(cue, agent, others, "noun", "denied" if denied else "asserted")


def _impact(clause: Clause, at: int, cue: Cue, before: Clause | None) -> Influence | None:
    """Read "A ma wpływ na B", "A nie pozostaje bez wpływu na B" and "wpływ A na B"."""
    units, verbs = clause.units, clause.verbs
    effects = ends(complement(units, at, cue.takes))
    earlier = units[at - 1] if at else None
    without = earlier is not None and earlier.lemma == "bez"
    if earlier and earlier.kind == "adjective" and earlier.word.verb in _HAVING:
        return linked(cue, Agent(ends(described(clause, at - 1, earlier.forms))), effects, "noun", "asserted")
    has_owner = continues(units, at + 1) and "nom" not in units[at + 1].word.tagged
    if has_owner:
        return _nominalisation(clause, at, cue)
    if clause.verb not in _HAVING and not (without and clause.is_copular):
        return None
    if at < verbs[0]:
        effects = ends(complement(units[: verbs[0]], at, cue.takes)) or effects
    is_inverted = at < verbs[0] or (units[0].lemma == "na" and not effects)
    effects = effects or ends(fronted(units, verbs[0], cue))
    following = Agent(ends(complement(units, max(at, verbs[-1]), _NOMINATIVE)))
    agent = following if is_inverted else agent_of(clause, before)
    stance = stance_of(clause)
    if without:
        stance = "asserted" if clause.is_negated else "denied"
    return linked(cue, agent, effects, "noun", stance)


def _nominalisation(clause: Clause, at: int, cue: Cue) -> Influence | None:
    units = clause.units
    marker = next((place for place in range(at, len(units)) if units[place].lemma == "na"), None)
    if marker is None or not clause.verbs or any(unit.lemma in listed("nouns", "studies") for unit in units):
        return None
    causes = Agent(ends(members(units, at + 1, ["gen"], marker)))
    effects = ends(complement(units, at, cue.takes))
    denied = clause.is_negated or (at > 0 and units[at - 1].lemma == "brak")
    return linked(cue, causes, effects, "nominalisation", "denied" if denied else "hedged")
