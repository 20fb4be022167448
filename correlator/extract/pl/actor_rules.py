"""Supply and control between named actors: "Rosja dostarcza gaz do Niemiec"."""

from collections.abc import Iterator

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.ends import DirectedObject, ends
from correlator.extract.pl.influences import Influence
from correlator.extract.pl.lexicon import cues
from correlator.extract.pl.phrases import members
from correlator.extract.pl.roles import subject
from correlator.extract.pl.stances import stance_of


def read_dealings(clause: Clause) -> Iterator[Influence]:
    """Return the dealings that a clause's verb states, in the active or the passive."""
    units, verbs = clause.units, clause.verbs
    if not verbs or clause.is_reflexive:
        return
    at = verbs[-1]
    passive = units[at].lemma in ("być", "zostać") and at + 1 < len(units) and units[at + 1].word.is_a("ppas")
    role = units[at + 1].lemma if clause.is_copular and at + 1 < len(units) else ""
    cue = cues("dealings").get(units[at + passive].word.verb) or cues("dealings").get(role)
    if cue is None or (passive and ("", "acc") not in cue.takes and ("", "inst") not in cue.takes):
        return
    actors = [end for end in ends(subject(clause)) if end.object.named]
    others = _marked_actors(clause, at, (("przez", "acc"),) if passive else cue.takes)
    causes, effects = (others, actors) if cue.backward or passive else (actors, others)
    yield Influence(causes, effects, cue.sign, "dealing", stance_of(clause), cue.family)


def _marked_actors(clause: Clause, verb: int, takes: tuple[tuple[str, str], ...]) -> list[DirectedObject]:
    units = clause.units
    for at in range(verb + 1, len(units)):
        earlier = units[at - 1]
        marker = earlier.lemma if earlier.kind == "preposition" else ""
        for preposition, case in takes:
            follows_noun = earlier.kind == "noun" and (case != "dat" or units[at].can_be("gen"))
            is_marked = units[at].kind == "noun" and marker == preposition and units[at].can_be(case)
            found = ends(members(units, at, [case])) if is_marked and not follows_noun else []
            if named := [end for end in found if end.object.named]:
                return named
    return []
