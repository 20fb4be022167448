"""What the text around an end adds to it: an acronym's long form, a bare noun's subject, the place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.ends import DirectedObject, ends
from correlator.extract.pl.names import is_name
from correlator.extract.pl.phrases import continues, in_case, is_measure, phrase_at
from correlator.extract.pl.units import group
from correlator.extract.pl.words import tag, tokenize
from correlator.extract.sentences import Sentence
from correlator.model.claims import SteeringObject

_DEFINITION = re.compile(r"\((?:dalej[^:()]{0,12}:? ?)?[„\"]?([A-ZŁŚŻ][a-ząęłśż]?[A-ZŁŚŻ]\w{0,6})[”\"]?[,)]")
_PLAIN = str.maketrans("ćłśźż", "clszz")
_JOINING_WORDS = ("i", "o", "w", "z", "do", "na", "dla", "od", "oraz")


def long_forms(sentences: Sequence[Sentence]) -> dict[str, list[str]]:
    """Return the words behind each acronym that a text defines: "Urząd Regulacji Energetyki (dalej: URE)"."""
    return {
        found[1]: words
        for sentence in sentences
        for found in _DEFINITION.finditer(sentence.text)
        if (words := _spelled_out(found[1], tokenize(sentence.text[: found.start()])))
    }


def _spelled_out(acronym: str, before: Sequence[str]) -> list[str]:
    letters = [letter.lower() for letter in acronym if letter.isupper()]
    for start in range(len(before) - 1, -1, -1):
        if before[start][0].lower().translate(_PLAIN) == letters[-1].translate(_PLAIN):
            letters.pop()
        elif before[start] not in _JOINING_WORDS:
            break
        if not letters:
            return list(before[start:])
    return []


def resolved(
    end: DirectedObject, other: DirectedObject, clauses: Sequence[Clause], acronyms: Mapping[str, list[str]]
) -> SteeringObject:
    """Return an end's object, with an acronym spelled out and a bare noun qualified where that is safe."""
    found = end.object
    if words := acronyms.get(found.name):
        # A word goes first so that the name's own capital is not taken for the start of a sentence.
        units = group(next(tag([["o", *words]])))[1:]
        if units and units[0].kind == "noun" and (named := ends([phrase_at(units, 0)[0]])):
            return replace(named[0].object, aliases=(found.name,))
    if found.generic and is_measure(end.head):
        fuller = {same.key: same for same in _with_head(end.head, clauses) if same.key != other.object.key}
        if len(fuller) == 1:
            return fuller.popitem()[1]
    return found


def _with_head(head: str, clauses: Sequence[Clause]) -> Iterator[SteeringObject]:
    for clause in clauses:
        for at, unit in enumerate(clause.units):
            if unit.kind == "noun" and unit.lemma == head:
                cases = ["gen"] if continues(clause.units, at) else ["nom", "acc"]
                yield from (
                    end.object
                    for end in ends([in_case(phrase_at(clause.units, at)[0], cases)])
                    if not end.object.generic
                )


def place_of(clause: Clause) -> str | None:
    """Return the place that a clause is about: "w Polsce", "na Śląsku"."""
    for at, unit in enumerate(clause.units[1:], 1):
        is_place = unit.kind == "noun" and unit.word.readings[0].place and is_name([unit])
        if is_place and clause.units[at - 1].lemma in ("w", "na") and unit.can_be("loc"):
            return next((end.object.name for end in ends([phrase_at(clause.units[: at + 1], at)[0]])), None)
    return None
