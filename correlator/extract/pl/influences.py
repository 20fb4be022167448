"""What a rule returns: causes and effects, with the sign between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from correlator.extract.pl.agents import Agent
from correlator.extract.pl.ends import DirectedObject
from correlator.extract.pl.lexicon import Cue, Direction, directions, listed
from correlator.extract.pl.stances import weakest
from correlator.extract.pl.units import Unit
from correlator.model.claims import Family, Stance
from correlator.model.signs import Sign, multiply


@dataclass(frozen=True, slots=True)
class Influence:
    """Each of the causes influences each of the effects."""

    causes: Sequence[DirectedObject]
    effects: Sequence[DirectedObject]
    direction: Direction
    rule: str
    stance: Stance = "asserted"
    family: Family = "control"
    looks_back: bool = False
    """One end was read from the sentence before."""
    cue: Cue | None = None

    def pairs(self) -> Iterator[tuple[DirectedObject, DirectedObject, Sign]]:
        """Return each cause and effect, with their directions folded into the sign."""
        for cause in self.causes:
            for effect in self.effects:
                sign = effect.signed(self.direction)
                if sign == "?" and self.cue and _implies_sign(self.cue, cause, effect):
                    sign = "+"
                yield cause, effect, multiply(cause.direction, sign, effect.direction)


def _implies_sign(cue: Cue, cause: DirectedObject, effect: DirectedObject) -> bool:
    """Whether an unsigned cue has a sign here: "wpływa na wzrost cen", "droższy gaz wpływa na rachunki"."""
    between_costs = {cause.head, effect.head} <= listed("nouns", "costs")
    return not cue.backward and (effect.moves or (cause.moves and (cue.carries or between_costs)))


def with_manner(cue: Cue, units: Sequence[Unit], at: int) -> Cue:
    """Return a cue with the sign that a word near it gives: "wpływa negatywnie", "korzystny wpływ"."""
    if cue.sign not in ("?", "worse"):
        return cue
    near = [unit.lemma for unit in units[max(0, at - 2) : at + 5] if unit.kind == "adverb"]
    near += [word.lemma for word in units[at].adjectives]
    return next((replace(cue, sign=sign) for word in near if (sign := directions("manner").get(word))), cue)


def linked(cue: Cue, agent: Agent, others: Sequence[DirectedObject], rule: str, stance: Stance) -> Influence:
    """Return the influence between the two ends of a cue, less the ends that it takes in another sense."""
    causes, effects = (others, agent.ends) if cue.backward else (agent.ends, others)
    direction = cue.sign
    if cue.backward and agent.rule == "topic":
        direction = "?"  # The clause says something of the effect, but not which way it went.
    if cue.rule == "origin":
        follows_from_law = bool(causes) and not without_grounds(causes[:1])
        causes = [] if follows_from_law else [end for end in without_grounds(causes) if not end.object.named]
        effects = without_grounds(effects)
    elif cue.rule == "aim":
        effects = [effect for effect in effects if effect.moves]
    elif cue.rule == "association":
        causes = causes[:1] if cue.backward or len(causes) > 2 else causes
        effects = [effect for effect in effects if effect.is_event]
    elif cue.rule == "enabling":
        effects = [effect for effect in effects if _is_enabled(effect, causes)]
    rule = agent.rule or cue.rule or rule
    return Influence(
        causes,
        effects,
        direction,
        rule,
        weakest(stance, cue.stance),
        looks_back=agent.looks_back,
        cue=cue,
    )


def without_grounds(causes: Sequence[DirectedObject]) -> list[DirectedObject]:
    """Leave out the laws and papers that a thing only follows from."""
    return [cause for cause in causes if cause.head.lower() not in listed("nouns", "grounds")]


def _is_enabled(effect: DirectedObject, causes: Sequence[DirectedObject]) -> bool:
    """Whether this is an effect. "Procedury zapewniają kontrolę" only describes the procedures."""
    if effect.object.named:
        return False  # mostly the one who benefits: "umożliwia KAS analizę"
    if effect.is_event:
        return True
    is_vague = all(
        cause.object.generic or cause.is_actor or cause.head in listed("nouns", "tools") for cause in causes
    )
    return not (
        is_vague
        or effect.object.generic
        or effect.head.endswith(("nie", "cie"))
        or effect.head in listed("nouns", "empty")
    )
