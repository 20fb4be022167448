"""What a clause says has happened, as ends: "ceny wzrosły" is ceny, going up."""

from collections.abc import Sequence

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.ends import DirectedObject, ends
from correlator.extract.pl.lexicon import Direction, directions, object_marking, verb_cue
from correlator.extract.pl.modifiers import adjective_direction
from correlator.extract.pl.phrases import free_nouns, members
from correlator.extract.pl.roles import complement, fronted, subject
from correlator.extract.pl.units import Unit

_OBJECT = (("", "acc"),)


def state(clause: Clause) -> list[DirectedObject]:
    """Return the things that a clause has move, appear or vanish."""
    verb = clause.verb
    if clause.is_negated:
        # That something did not come about is less of it. That it did not rise or fall says no direction.
        comes_about = directions("happening").get(verb) == "+"
        return _moved(_changed(clause), "-") if comes_about else []
    if clause.is_copular or verb in ("zostać", "zostawać"):
        return _predicated(clause)
    if verb in ("ulec", "ulegać"):
        changes = [way for unit in clause.units if unit.can_be("dat") and (way := _noun_direction(unit))]
        return _moved(ends(subject(clause)), changes[0]) if changes else []
    if price := directions("pricing").get(verb):
        return _moved([end.priced() for end in ends(subject(clause))], price)
    if direction := verb_direction(verb):
        return _moved(_changed(clause), direction)
    if (cue := verb_cue(verb, clause.is_reflexive)) is None:
        return []
    if cue.backward:
        return ends(subject(clause))
    units, verbs = clause.units, clause.verbs
    found = ends(complement(units, verbs[-1], cue.takes) or fronted(units, verbs[0], cue))
    return found if cue.sign == "?" else _moved(found, cue.sign)


def verb_direction(verb: str) -> Direction | None:
    """Return the way in which a verb moves its object, or its subject if it has none."""
    tables = ("changing", "moving", "happening")
    return next((direction for table in tables if (direction := directions(table).get(verb))), None)


def infinitives(units: Sequence[Unit], start: int) -> list[DirectedObject]:
    """Return what the infinitives from here on would move: "obniżyć koszty i zwiększyć zyski"."""
    return [
        end.moved(direction)
        for at in range(start, len(units))
        if units[at].kind == "verb" and (direction := verb_direction(units[at].lemma))
        for end in ends(complement(units, at, object_marking(units[at].lemma) or _OBJECT))
    ]


def _changed(clause: Clause) -> list[DirectedObject]:
    units, at = clause.units, clause.verbs[-1]
    marking = object_marking(clause.verb)
    intransitive = not marking and (clause.is_reflexive or clause.verb in directions("moving"))
    found = [] if intransitive else complement(units, at, marking or _OBJECT, clause.is_negated)
    if not found and units[at].word.is_a("imps"):  # "loty odwołano"
        found = next((members(units, place, ["acc"], at) for place in free_nouns(units, 0, at)), [])
    return ends(found or subject(clause))


def _noun_direction(noun: Unit) -> Direction | None:
    return directions("nouns").get(noun.lemma) or directions("changing").get(noun.word.verb)


def _predicated(clause: Clause) -> list[DirectedObject]:
    """Read "ceny są wysokie" and "produkcja została wstrzymana"."""
    at = clause.verbs[-1]
    for unit in clause.units[max(0, at - 1) : at + 4]:
        if unit.kind == "adjective" and unit.can_be("nom"):
            found = ends(subject(clause))
            if price := directions("price_adjectives").get(unit.lemma):
                return _moved([end.priced() for end in found], price)
            if direction := adjective_direction(unit.word) or verb_direction(unit.word.verb):
                return _moved(found, direction)
    return []


def _moved(found: list[DirectedObject], direction: Direction) -> list[DirectedObject]:
    return [end.moved(direction) for end in found]
