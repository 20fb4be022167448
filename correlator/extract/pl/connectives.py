"""Rules for prepositions and conjunctions that tie a cause, or an aim, to a clause."""

from collections.abc import Iterator
from dataclasses import replace

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.influences import Influence
from correlator.extract.pl.lexicon import Cue, Direction, cues, listed
from correlator.extract.pl.names import End, adjective_direction, ends
from correlator.extract.pl.phrases import Phrase, chain_start, members, phrase_at
from correlator.extract.pl.predicates import infinitives, is_actor, is_event, topic
from correlator.extract.pl.roles import complement, described, is_copular, subject
from correlator.extract.pl.stances import stance_of, weakest
from correlator.extract.pl.states import state
from correlator.extract.pl.units import Unit

_DEGREES: dict[str, Direction] = {"więcej": "+", "mniej": "-"}


def read_connectives(clause: Clause, clauses: list[Clause], before: Clause | None) -> Iterator[Influence]:
    """Return the influences between a clause and what is tied to it."""
    for at, unit in enumerate(clause.units):
        if unit.kind == "preposition":
            if cue := cues("prepositions").get(unit.lemma):
                yield _preposition(clause, at, cue)
            elif unit.lemma in cues("weak_prepositions"):
                yield _weak_preposition(clause, at)
        if unit.kind == "noun" and unit.lemma == "cel":
            yield from _aim(clause, at)
    yield from _conjunction(clause, clauses, before)


def _preposition(clause: Clause, at: int, cue: Cue) -> Influence:
    units, verbs = clause.units, clause.verbs
    end = verbs[0] if verbs and verbs[0] > at else len(units)
    rest = _without_phrase(clause, at, end)
    causes = ends(complement(units[: at + len(units) - len(rest.units)], at, cue.takes))
    effects, rule = state(rest), cue.rule or "preposition"
    if at and units[at - 1].kind == "noun":
        attached = ends([phrase_at(units[:at], chain_start(units, at - 1))[0]])
        if attached and is_event(attached[0]) and (not effects or not verbs or at > verbs[-1]):
            effects = effects if attached[0].object in [effect.object for effect in effects] else attached
    if cue.rule == "grounds":
        causes = [cause for cause in causes if cause.head not in listed("nouns", "grounds")]
    if not effects and cue.rule is None:
        effects, rule = topic(rest)
    stance = stance_of(clause)
    return Influence(causes, effects, cue.sign, rule, "hedged" if stance == "denied" else stance)


def _without_phrase(clause: Clause, at: int, end: int) -> Clause:
    """Return a clause without a prepositional phrase, which may run straight into the subject."""
    units = clause.units
    if end == len(units):
        stop = next((place for place in range(at, end) if units[place].kind in ("verb", "but")), end)
        return replace(clause, units=units[:at] + units[stop:])
    for stop in range(at + 2, end):
        if units[stop].kind == "noun" and units[stop - 1].kind not in ("preposition", "and"):
            rest = replace(clause, units=units[:at] + units[stop:], previous=None)
            found = subject(rest)
            is_genitive = units[stop].can_be("gen") and units[stop - 1].kind == "noun"
            if (
                found
                and found[0].nouns[0].word is units[stop].word
                and not (is_genitive and _later_subject(rest, at))
            ):
                return rest
    return replace(clause, units=units[:at] + units[end:])


def _later_subject(clause: Clause, at: int) -> bool:
    """Whether the clause has a subject without its noun here: "z powodu suszy ceny wzrosły"."""
    units = clause.units
    after = replace(clause, units=units[:at] + units[clause.verbs[0] :])
    if subject(after):
        return True
    later = [place for place in range(at + 1, clause.verbs[0]) if units[place].kind == "noun"]
    return any(
        not units[place].can_be("gen")
        and units[place - 1].kind != "preposition"
        and units[place].can_be("nom")
        for place in later
    )


def _weak_preposition(clause: Clause, at: int) -> Influence:
    found = _preposition(clause, at, cues("weak_prepositions")[clause.units[at].lemma])
    passive = any(unit.kind == "adjective" and unit.word.verb for unit in clause.units[:at])
    after_noun = at > 0 and clause.units[at - 1].word.is_a("ger")
    causes = [cause for cause in found.causes if is_event(cause) and not passive and not after_noun]
    return replace(found, causes=causes if found.rule == "preposition" else [])


def _conjunction(clause: Clause, clauses: list[Clause], before: Clause | None) -> Iterator[Influence]:
    opener, parent = clause.opener, clause.parent
    stance = stance_of(clause)
    if opener and opener.lemma == "im":
        yield _proportion(clause, clauses)
    elif opener and parent and opener.kind in ("because", "if"):
        causes, kind = topic(clause)
        effects, other_kind = topic(parent)
        if opener.kind == "because" or kind == other_kind == "clause":
            rule = "topic" if "topic" in (kind, other_kind) else "connective"
            yield Influence(causes, effects, "+", rule, weakest(stance, stance_of(parent)))
    elif opener and parent and opener.kind == "in_order":
        yield Influence(_means(parent), infinitives(clause.units, 0), "+", "aim", "intended")
    elif opener and parent and opener.lemma in ("że", "iż") and parent.verbs:
        if parent.units[parent.verbs[-1]].lemma in ("sprawiać", "sprawić", "powodować", "spowodować"):
            by_co = parent.opener and parent.opener.lemma == "co" and parent.parent
            causes = state(parent.parent) if by_co and parent.parent else ends(subject(parent))
            yield Influence(causes, state(clause), "+", "connective", stance_of(parent))
    elif any(unit.kind == "so" for unit in clause.units[:2]) and (earlier := clause.previous or before):
        yield Influence(
            state(earlier), state(clause), "+", "connective", stance, looks_back=earlier is before
        )


def _proportion(clause: Clause, clauses: list[Clause]) -> Influence:
    """Read "im wyższe stopy, tym niższa inflacja"."""
    units = [unit for later in clauses[clauses.index(clause) :] for unit in later.units]
    turn = next((at for at, unit in enumerate(units) if unit.word.text == "tym"), 0)
    return Influence(_compared(units[:turn]), _compared(units[turn + 1 :]), "+", "connective")


def _compared(units: list[Unit]) -> list[End]:
    noun = next((at for at, unit in enumerate(units) if unit.kind == "noun"), None)
    if noun is None:
        return []
    found = ends(members(units, noun, ["nom", "gen"]))
    if degree := adjective_direction(units[0].word) or _DEGREES.get(units[0].word.text):
        return [end.moved(degree) for end in found]
    return [end for end in found if end.moves]


def _means(clause: Clause) -> list[End]:
    return state(clause) or [end for end in ends(subject(clause)) if not is_actor(end)]


def _aim(clause: Clause, at: int) -> Iterator[Influence]:
    """Read "A ma na celu B" and "celem A jest B"."""
    units, verbs = clause.units, clause.verbs
    if at and units[at - 1].lemma == "na":
        having = next((place for place in range(at - 1, -1, -1) if units[place].word.verb == "mieć"), None)
        if having is not None:
            is_verb = units[having].kind == "verb"
            means: list[Phrase] = (
                subject(clause) if is_verb else described(clause, having, units[having].forms)
            )
            aims = [aim for aim in ends(complement(units, at, [("", "acc")])) if aim.moves]
            yield Influence(ends(means), aims, "+", "aim", "intended")
    elif (
        is_copular(clause) and units[at].can_be("inst") and at + 1 < verbs[0] and units[at + 1].kind == "noun"
    ):
        aims = [aim for aim in ends(complement(units, verbs[-1], [("", "nom")])) if aim.moves]
        yield Influence(ends(members(units, at + 1, ["gen"], verbs[0])), aims, "+", "aim", "intended")
