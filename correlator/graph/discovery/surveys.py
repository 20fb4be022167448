"""What gaps, loops, leverage and the back-test share: one scope's whole graph, under one budget."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from correlator.graph.arrays import Flags
from correlator.graph.links.lookup import LinkKey
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.snapshot import Snapshot
from correlator.model.budget import Deadline
from correlator.model.patterns import Condition
from correlator.pattern.ends import GroundedEnd
from correlator.pattern.grounding import ground, named
from correlator.ranking.potential import Weights
from correlator.store.transaction import Transaction

BUDGET_SECONDS = 120.0
CUT_SHORT = "The time budget ran out, so better results may exist. Give a larger budget."
NO_LINKS = "There is nothing to search yet: no links have been read from the documents in scope."


@dataclass
class Survey:
    """One search over a whole graph. It collects its warnings as it goes."""

    tx: Transaction
    graph: Graph
    snapshot: Snapshot
    weights: Weights
    deadline: Deadline
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not len(self.snapshot.links.source):
            self.warnings.append(NO_LINKS)

    def end(self, words: str | None) -> GroundedEnd:
        """Return the object of this name or id, else those that the words are about. None is any object."""
        if words is None:
            return GroundedEnd("anything", open=True)
        if matches := named(self.graph.catalog, words):
            return GroundedEnd(words, matches=matches)
        end = ground(self.graph.catalog, [Condition("about", (words,))])
        if end.matches:
            more = f" and {len(end.matches) - 5:,} more" if len(end.matches) > 5 else ""
            names = ", ".join(match.name for match in end.matches[:5])
            self.warnings.append(f'No object is named "{words}", so it was taken to mean {names}{more}.')
        return end

    def mask(self, end: GroundedEnd) -> Flags:
        """Return which objects an end allows, with a warning if it is unknown."""
        mask = np.full(len(self.snapshot.objects.id), end.open)
        mask[self.snapshot.objects.positions([match.id for match in end.matches])] = True
        if not end.open and not end.matches:
            near = " or ".join(match.name for match in end.suggestions[:3])
            label = end.label if '"' in end.label else f'"{end.label}"'
            self.warnings.append(
                f"Nothing in scope is known as {label}." + f" Did you mean {near}?" * bool(near)
            )
        return mask

    def through(self, words: str | None, caution: str) -> Flags:
        """Return the objects to search around. If all are generic, the caution says what follows from that."""
        end = self.end(words)
        mask = self.mask(end)
        if end.matches and self.snapshot.objects.generic[mask].all():
            self.warnings.append(
                f'"{end.matches[0].name}" is too general {caution}. Name something narrower.'
            )
        return mask

    def keys(self, links: Sequence[int]) -> list[LinkKey]:
        """Return the keys of links given by position."""
        ids, own = self.snapshot.objects.id, self.snapshot.links
        return [
            (int(ids[own.source[at]]), int(ids[own.target[at]]), self.snapshot.relations[own.relation[at]][0])
            for at in links
        ]

    def notes(self, complete: bool) -> list[str]:
        """Return the result's warnings."""
        return self.warnings + [CUT_SHORT] * (not complete)
