"""One driver, effect or channel of an answer, with all the claims that tell it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from correlator.graph.arrays import Flags, Floats, Ints

Role = Literal["driver", "effect", "link", "channel"]

_PREVAILING, _MANY, _BY_FAR = 1.5, 2, 3
_COLUMNS = ("rows", "signs", "documents", "weights", "plain")


@dataclass(frozen=True)
class Thread:
    """The stories of one driver, effect, direct link or channel, the best first."""

    name: str
    role: Role
    rows: Ints
    """Positions among the scope's pooled claims: one for each story, or two for a channel's."""
    signs: Ints
    """Each story's sign between the things asked about."""
    documents: Ints
    """The document that opens each story."""
    weights: Floats
    """The product of each story's masses. A forecast counts by half."""
    plain: Flags
    """The story is asserted of what has happened: neither hedged nor a forecast."""
    vague: bool = False
    """Its name is a bare noun, such as "demand"."""
    declared: bool = False
    """Tables alone tell it."""
    falling: str = ""
    """Its own name, if it has been renamed for a fall. Then quotes of a fall bear it out best."""
    usual: int = 0
    """The sign that prevails over the whole scope, by far. One document of a part does not unsettle it."""

    def __len__(self) -> int:
        return len(self.signs)

    def take(self, chosen: Flags) -> "Thread":
        return replace(self, **{name: getattr(self, name)[chosen] for name in _COLUMNS})

    def within(self, claims: Flags) -> "Thread":
        """Return the stories whose claims are all among some."""
        return self.take(np.asarray(claims[self.rows].all(axis=1)))

    def joined(self, other: "Thread") -> "Thread":
        """Return this thread with another's stories after its own."""
        columns: dict[str, Any] = {
            name: np.concatenate([getattr(self, name), getattr(other, name)]) for name in _COLUMNS
        }
        return replace(self, **columns)

    def turned(self, name: str, turn: int) -> "Thread":
        """Return it under a name that moves with its own (1), or against it (-1)."""
        return replace(self, name=name, signs=self.signs * turn, usual=self.usual * turn)

    def fallen(self, name: str) -> "Thread":
        """Return it under a name for its fall, such as "reduced harvests"."""
        return replace(self.turned(name, -1), falling=self.name)

    def settled(self) -> "Thread":
        """Take the sign from each hedge or forecast that the assertions, or else the other hedges, contradict.

        "As the effects of past increases dissipate" is easily misread, and must not pass for a change of direction.
        """
        asserted = self.take(self.plain)
        if asserted.signs.any():
            doubted = self.signs == -asserted.sign
        else:
            doubted = np.full(len(self), bool((self.signs > 0).any() and (self.signs < 0).any()))
            doubted &= self.signs != self.sign * (self.count(self.sign) > _MANY * self.count(-self.sign))
        settled = replace(self, signs=np.where(doubted & ~self.plain, 0, self.signs))
        by_far = settled.count(settled.sign) >= _BY_FAR * max(1, settled.count(-settled.sign))
        return replace(settled, usual=settled.sign * (by_far and not self.declared))

    @property
    def is_plain(self) -> bool:
        """Whether some source asserts its prevailing side."""
        return bool(self.leading().plain.any())

    def count(self, sign: int | None = None) -> int:
        """Return how many documents tell it, or come down on one side."""
        if sign is None:
            return len(set(self.documents.tolist()))
        return sum(side == sign for side, _ in self._votes.values())

    def side(self, sign: int) -> "Thread":
        """Return the stories of one sign, from the documents that come down on that side."""
        voters = [voter for voter, (side, _) in self._votes.items() if side == sign]
        return self.take((self.signs == sign) & np.isin(self._voters, voters))

    @property
    def sign(self) -> int:
        """The sign that clearly outweighs the other, or 0."""
        up, down = (sum(weight for side, weight in self._votes.values() if side == sign) for sign in (1, -1))
        if self.usual and self.count(self.usual) and self.count(-self.usual) <= 1:
            return self.usual
        return int(up > _PREVAILING * down) - int(down > _PREVAILING * up)

    def leading(self) -> "Thread":
        """Return the stories of the prevailing sign, or all if there is none."""
        return self.take(self.signs == self.sign) if self.sign else self

    @property
    def _voters(self) -> Ints:
        return np.arange(len(self)) if self.declared else self.documents

    @cached_property
    def _votes(self) -> dict[int, tuple[int, float]]:
        """Each document's side, with the weight of its surest story there.

        A text that seems to say both has mostly been misread once, and is no dispute between sources. Each row of
        a table is a source of its own.
        """
        totals, best = Counter[int](), dict[tuple[int, int], float]()
        voters = self._voters.tolist()
        for voter, sign, weight in zip(voters, self.signs.tolist(), self.weights.tolist(), strict=True):
            totals[voter] += sign * round(1e6 * weight)
            best[voter, sign] = max(weight, best.get((voter, sign), 0))
        sides = {voter: 1 if total > 0 else -1 for voter, total in totals.items() if total}
        return {voter: (side, best[voter, side]) for voter, side in sides.items()}
