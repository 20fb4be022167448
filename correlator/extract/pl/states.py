"""What a clause says has happened, as ends: "ceny wzrosły" is ceny, going up."""

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.lexicon import Direction, cues, directions
from correlator.extract.pl.names import End, adjective_direction, ends
from correlator.extract.pl.phrases import free_nouns, members
from correlator.extract.pl.roles import complement, fronted, is_copular, subject

_OBJECT = (("", "acc"),)
_MARKED_OTHERWISE = {
    **dict.fromkeys(("dojść", "dochodzić"), (("do", "gen"),)),
    **dict.fromkeys(("brakować", "zabraknąć", "ubywać", "ubyć", "przybywać", "przybyć"), (("", "gen"),)),
    **dict.fromkeys(("uniknąć", "unikać", "doświadczać"), (("", "gen"),)),
    **dict.fromkeys(("zrezygnować", "rezygnować"), (("z", "gen"),)),
    "charakteryzować": (("", "inst"),),
    "borykać": (("z", "inst"),),
}


def state(clause: Clause) -> list[End]:
    """Return the things that a clause has move, appear or vanish."""
    units, verbs = clause.units, clause.verbs
    if not verbs:
        return []
    at = verbs[-1]
    verb = units[at]
    negated = any(units[place].negated for place in verbs)
    if verb.lemma in ("być", "zostać", "zostawać") or is_copular(clause):
        return [] if negated else _predicated(clause)
    if verb.lemma in ("ulec", "ulegać"):
        change = next(
            (unit for unit in units if unit.kind == "noun" and _noun_direction(unit.lemma, unit.word.verb)),
            None,
        )
        direction = change and _noun_direction(change.lemma, change.word.verb)
        return _moved(ends(subject(clause)), direction) if direction and not negated else []
    if price := directions("pricing").get(verb.lemma):
        return [] if negated else _moved([end.priced() for end in ends(subject(clause))], price)
    direction = verb_direction(verb.lemma)
    if direction and not negated:
        takes = _MARKED_OTHERWISE.get(verb.lemma, _OBJECT)
        intransitive = takes is _OBJECT and (clause.is_reflexive or verb.lemma in directions("moving"))
        found = [] if intransitive else complement(units, at, takes)
        if not found and verb.word.is_a("imps"):
            found = next((members(units, place, ["acc"], at) for place in free_nouns(units, 0, at)), [])
        return _moved(ends(found or subject(clause)), direction)
    cue = cues("verbs").get(f"{verb.lemma} się" if clause.is_reflexive else verb.lemma) or cues("verbs").get(
        verb.lemma
    )
    if cue is None or negated:
        return []
    if cue.backward:
        return ends(subject(clause))
    found = ends(complement(units, at, cue.takes) or fronted(units, verbs[0], cue))
    return found if cue.sign == "?" else _moved(found, cue.sign)


def verb_direction(verb: str) -> Direction | None:
    """Return the way in which a verb moves its object, or its subject if it has none."""
    return (
        directions("changing").get(verb)
        or directions("moving").get(verb)
        or directions("happening").get(verb)
    )


def _noun_direction(noun: str, verb: str) -> Direction | None:
    return directions("nouns").get(noun) or directions("changing").get(verb)


def _predicated(clause: Clause) -> list[End]:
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


def _moved(found: list[End], direction: Direction) -> list[End]:
    return [end.moved(direction) for end in found]
