"""Divide a sentence's units into clauses, each with at most one finite verb."""

from collections.abc import Sequence
from dataclasses import dataclass, field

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
    def is_reflexive(self) -> bool:
        return any(
            unit.lemma == "się"
            and not (at and self.units[at - 1].kind in ("noun", "adjective") and self.units[at - 1].word.verb)
            for at, unit in enumerate(self.units)
        )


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
    # In ", w wyniku której" the preposition belongs to the new clause, and the pronoun is not its subject.
    moved = []
    if opener.lemma == "który" and parent.units and parent.units[-1].kind == "preposition":
        moved = [parent.units.pop()]
    if parent.units and parent.units[-1].kind == "comma":
        parent.units.pop()
    if moved or opener.lemma == "który":
        return Clause([*moved, opener], opener, parent, len(parent.units))
    return Clause([], opener, parent, len(parent.units))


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
            joined = clause.units[-1].kind == "and" and kinds[0] == "comma"
            return len(clause.units) - 1 if joined else places[-1]
    return len(clause.units)


def _close(clause: Clause, split: int, clauses: list[Clause]) -> Clause:
    tail, clause.units = clause.units[split:], clause.units[:split]
    parent, at_comma = clause.parent, bool(tail) and tail[0].kind == "comma"
    if parent and clause.opener and at_comma and (parent.finite is None or clause.opener.lemma == "który"):
        parent.units += tail[1:]
        return parent
    clauses.append(Clause(tail, parent=parent, anchor=clause.anchor, previous=clause))
    return clauses[-1]
