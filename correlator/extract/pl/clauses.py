"""Divide a sentence's units into clauses, each with at most one finite verb."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from correlator.extract.pl.lexicon import listed
from correlator.extract.pl.units import Unit

_OPENERS = ("relative", "because", "if", "that", "in_order")


@dataclass(eq=False)
class Clause:
    """A clause's own units: those of a clause set inside it are left out."""

    units: list[Unit] = field(default_factory=list)
    opener: Unit | None = None
    """The word that ties it to its parent: "który", "co", "ponieważ"."""
    parent: "Clause | None" = None
    anchor: int = 0
    """How many of its parent's units stand before it."""
    previous: "Clause | None" = None
    """The clause that it is coordinated with, and may share a subject with."""

    @property
    def finite(self) -> int | None:
        """The place of its finite verb."""
        return next((at for at, unit in enumerate(self.units) if unit.is_finite), None)

    @property
    def verbs(self) -> list[int]:
        """The places of its auxiliaries and then of its main verb: "będzie mogło wpłynąć"."""
        places: list[int] = []
        for at, unit in enumerate(self.units):
            if places and unit.kind == "adjective" and unit.word.verb:
                break
            if unit.kind != "verb" or not (places or unit.is_finite or self._is_infinitival):
                continue
            if places and not _is_auxiliary(self.units[places[-1]]):
                break
            places.append(at)
        return places

    @property
    def _is_infinitival(self) -> bool:
        return self.finite is None and self.opener is not None and self.opener.kind == "in_order"

    @property
    def verb(self) -> str:
        """Its main verb, or nothing."""
        return self.units[verbs[-1]].lemma if (verbs := self.verbs) else ""

    @property
    def is_copular(self) -> bool:
        """Whether it says that something is something."""
        return self.verb in listed("grammar", "copulas")

    @property
    def is_negated(self) -> bool:
        return any(self.units[at].negated for at in self.verbs)

    @property
    def is_reflexive(self) -> bool:
        """Whether its verb has "się", as against a participle or a verbal noun in it."""
        return any(
            unit.lemma == "się" and not (earlier.kind == "adjective" and earlier.word.verb)
            for earlier, unit in pairwise(self.units)
        ) or (bool(self.units) and self.units[0].lemma == "się")

    @property
    def opener_is_governed(self) -> bool:
        """Whether it starts as "na co" or "w wyniku której" does, so that the pronoun is not its subject."""
        return len(self.units) > 1 and self.units[1] is self.opener


def _is_auxiliary(verb: Unit) -> bool:
    return verb.word.is_a("bedzie") if verb.lemma == "być" else verb.lemma in listed("grammar", "auxiliaries")


def divide(units: Sequence[Unit]) -> list[Clause]:
    """Return the clauses of a sentence in the order in which they start."""
    clauses = [current := Clause()]
    for unit in units:
        if unit.kind in _OPENERS:
            current = _open(current, unit)
            clauses.append(current)
            continue
        while unit.is_finite and (split := _split(current)) is not None:
            current = _close(current, split, clauses)
        current.units.append(unit)
    return clauses


def _open(parent: Clause, opener: Unit) -> Clause:
    moved = []
    if opener.kind == "relative" and parent.units and parent.units[-1].kind == "preposition":
        moved = [parent.units.pop()]
    if parent.units and parent.units[-1].kind == "comma":
        parent.units.pop()
    units = [*moved, opener] if moved or opener.lemma == "który" else []
    return Clause(units, opener, parent, len(parent.units))


def _split(clause: Clause) -> int | None:
    """Return where the clause ends, given that a finite verb comes next, or None if it is that verb's."""
    verbs = clause.verbs
    if not verbs:
        return None
    last = clause.units[verbs[-1]]
    tail = range(verbs[-1] + 1, len(clause.units))
    if last.word.is_a("bedzie") and not any(clause.units[at].kind in ("and", "but") for at in tail):
        return None
    for kinds in (("but", "so"), ("comma", "examples"), ("and",)):
        if places := [at for at in tail if clause.units[at].kind in kinds]:
            end = len(clause.units) - 1
            if kinds[0] == "comma" and clause.units[end].kind == "and":
                return end
            # After "Reasumując," a comma right before the verb is a stray one, and the subject is before it.
            return places[-2] if last.word.is_a("pcon") and places[-1] == end and places[1:] else places[-1]
    return len(clause.units)


def _close(clause: Clause, split: int, clauses: list[Clause]) -> Clause:
    tail, clause.units = clause.units[split:], clause.units[:split]
    parent, at_comma = clause.parent, bool(tail) and tail[0].kind == "comma"
    if parent and clause.opener and at_comma and (parent.finite is None or clause.opener.lemma == "który"):
        parent.units += tail[1:]
        return parent
    clauses.append(Clause(tail, parent=parent, anchor=clause.anchor, previous=clause))
    return clauses[-1]
