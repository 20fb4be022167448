"""Find the parts of a clause: its subject, a cue's other end, and the noun that a participle describes."""

from collections.abc import Sequence

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.lexicon import Cue, cues, directions, listed
from correlator.extract.pl.phrases import (
    Phrase,
    chain_start,
    free_nouns,
    in_case,
    members,
    phrase_at,
    possible_forms,
)
from correlator.extract.pl.units import Unit
from correlator.extract.pl.words import Form
from correlator.language.words.polish import CASES

_FARTHEST_ANTECEDENT = 14
_FARTHEST_COMPLEMENT = 8
_FARTHEST_FRONTED = 4


def subject(clause: Clause) -> list[Phrase]:
    """Return the members of a clause's subject, looking to the clause before for one that it leaves out."""
    units, verbs = clause.units, clause.verbs
    if not verbs or units[verbs[0]].word.is_a("imps", "pcon", "inf") or not _is_third_person(units[verbs[0]]):
        return []
    verb = units[verbs[0]]
    if found := _subject_before(units, verbs[0]):
        return found
    if clause.parent and units[0].lemma == "który" and _agrees(units[0], verb):
        agreeing = [form for form in units[0].forms & verb.forms if form.case == "nom"]
        forms = frozenset(form._replace(case=case) for form in agreeing for case in CASES)
        return described(clause.parent, clause.anchor, forms)
    if clause.previous and units[0].kind in ("and", "but") and not _names_own_subject(units, verbs):
        shared = subject(clause.previous)
        if shared and (len(shared) > 1 or _agrees(shared[0].nouns[0], verb)):
            return shared
    return _subject_after(units, verbs) or _hidden_subject(units, verbs[0])


def _names_own_subject(units: Sequence[Unit], verbs: Sequence[int]) -> bool:
    has_object_first = any(units[at].can_be("acc") for at in free_nouns(units, 0, verbs[0]))
    return has_object_first or (
        units[verbs[-1]].lemma in directions("moving") and bool(_subject_after(units, verbs))
    )


def _is_third_person(verb: Unit) -> bool:
    return not all(reading.features & {"pri", "sec"} for reading in verb.word.readings)


def _agrees(noun: Unit, verb: Unit) -> bool:
    if noun.counted:
        return True
    return any(form.case == "nom" and form in verb.forms for form in noun.forms)


def _list_agreeing(units: Sequence[Unit], at: int, end: int, verb: Unit) -> list[Phrase]:
    if not units[at].can_be("nom") or units[at].lemma in listed("nouns", "never"):
        return []
    found = members(units, at, ["nom"], end)
    plural = any(form.number == "pl" for form in verb.forms)
    if _agrees(units[at], verb) or (plural and len(found) > 1):
        return found
    return []


def _subject_before(units: Sequence[Unit], end: int) -> list[Phrase]:
    verb = units[end]
    free = [at for at in free_nouns(units, 0, end) if not _in_side_phrase(units, at, end)]
    if units[0].kind == "preposition":  # "Zgodnie z ustawą – Prawo wodne, opłata zależy"
        comma = next((at for at in range(end) if units[at].lemma == ","), 0)
        free.sort(key=lambda at: at < comma and units[at - 1].kind == "comma")
    for at in free:
        if found := _list_agreeing(units, at, end, verb):
            return found
    return []


def _hidden_subject(units: Sequence[Unit], end: int) -> list[Phrase]:
    """Find a subject that looks like a genitive of the phrase before it: "w czasie wojny ceny rosną"."""
    verb, free = units[end], set(free_nouns(units, 0, end))
    for at in range(end - 1, 0, -1):
        is_hidden = units[at].kind == units[at - 1].kind == "noun" and chain_start(units, at) not in free
        if is_hidden and (found := _list_agreeing(units, at, end, verb)):
            return found
    return []


def _in_side_phrase(units: Sequence[Unit], at: int, end: int) -> bool:
    """Whether a noun is a participle's object, or the second member of a list under a preposition."""
    earlier = units[at - 1] if at else None
    if earlier is None:
        return False
    if earlier.kind == "adjective" and earlier.word.is_a("pact"):
        return True
    return (
        earlier.kind == "and" and at > 1 and units[at].can_be("gen", "loc") and units[0].kind == "preposition"
    )


def _subject_after(units: Sequence[Unit], verbs: Sequence[int]) -> list[Phrase]:
    verb, start = units[verbs[0]], verbs[-1] + 1
    cue = cues("verbs").get(units[verbs[-1]].lemma)
    takes_object = cue is not None and ("", "acc") in cue.takes
    reflexive = any(unit.lemma == "się" for unit in units)
    fronted = any(
        units[at].can_be("acc") and not units[at].can_be("nom") for at in free_nouns(units, 0, start)
    )
    for at in free_nouns(units, start, len(units)):
        if takes_object and not reflexive and not fronted and units[at].can_be("acc"):
            return []
        if units[at - 1].kind == "and" or any(unit.kind == "verb" for unit in units[start:at]):
            break
        if found := _list_agreeing(units, at, len(units), verb):
            return found
    return []


def described(clause: Clause, end: int, forms: frozenset[Form], is_effect: bool = False) -> list[Phrase]:
    """Return the phrase before a participle or "który" that has one of these forms."""
    is_participle = len({form.case for form in forms}) < len(CASES)
    units = clause.units
    fitting = {
        at: shared
        for at in range(max(0, end - _FARTHEST_ANTECEDENT), min(end, len(units)))
        if units[at].kind == "noun" and (shared := possible_forms(units, at) & forms)
    }
    if not fitting:
        return []
    near = [place for place in fitting if chain_start(units, place) == chain_start(units, max(fitting))]
    if is_effect:  # "zakłócenia na rynku paliw wywołane"
        events = [place for place in fitting if _names_event(units[place]) and place >= min(near) - 2]
        at = max(events, default=min(near))
    else:
        at = min(near) if _names_event(units[min(near)]) or not is_participle else max(near)
    cases = sorted({form.case for form in fitting[at]})
    # In "susza jest czynnikiem obniżającym plony" the drought does it.
    is_predicate = clause.is_copular and 0 < at - clause.verbs[-1] <= 4
    found = subject(clause) if is_predicate and units[at].lemma in listed("nouns", "empty") else []
    if found and found[0].nouns[0].word is not units[at].word:
        return found
    if any(unit.kind == "and" for unit in units[at:end]):
        return members(units, at, cases, end)
    return [in_case(phrase_at(units[:end], at)[0], cases)]


def _names_event(noun: Unit) -> bool:
    lists = (directions("nouns"), listed("nouns", "bad"), listed("nouns", "changes"))
    return any(noun.lemma in words for words in lists)


def complement(
    units: Sequence[Unit], at: int, takes: Sequence[tuple[str, str]], negated: bool = False
) -> list[Phrase]:
    """Return the members of what follows a cue and is marked as the cue requires."""
    while at + 2 < len(units) and units[at + 1].kind == "and" and units[at + 2].kind == "verb":
        at += 2  # "utrudnia lub uniemożliwia"
    last = min(len(units), at + _FARTHEST_COMPLEMENT)
    free = set(free_nouns(units[at + 1 :], 0, last - at - 1))
    for place in range(at + 1, last):
        unit = units[place]
        if unit.kind in ("verb", "but"):
            break
        if unit.kind != "noun":
            continue
        marker = _preposition_before(units, place)
        for preposition, case in takes:
            cases = [case, "gen"] if negated and case == "acc" and not preposition else [case]
            marked = marker == preposition if preposition else place - at - 1 in free
            if marked and unit.can_be(*cases) and unit.lemma not in listed("nouns", "never"):
                return members(units, place, cases)
    return []


def _preposition_before(units: Sequence[Unit], at: int) -> str | None:
    at -= 1
    while at > 0 and (units[at].kind in ("adverb", "number", "adjective") or units[at].lemma == ":"):
        at -= 1
    return units[at].lemma if units[at].kind == "preposition" else None


def fronted(units: Sequence[Unit], verb: int, cue: Cue) -> list[Phrase]:
    """Return a complement that stands before its verb: "Na ceny wpływa popyt"."""
    free = set(free_nouns(units, 0, verb))
    for at in range(min(verb, _FARTHEST_FRONTED)):
        for preposition, case in cue.takes:
            if units[at].kind != "noun" or not units[at].can_be(case):
                continue
            if (
                _preposition_before(units, at) == preposition
                if preposition
                else at in free and not units[at].can_be("nom")
            ):
                return members(units, at, [case], verb)
    return []
