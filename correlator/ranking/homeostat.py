"""The Homeostat score: how well the claims about one link bear it out."""

from collections.abc import Hashable, Sequence
from math import fsum
from typing import NamedTuple

from correlator.model.claims import Stance
from correlator.model.signs import Sign
from correlator.ranking.potential import bounded


class WeighedClaim(NamedTuple):
    """One claim as evidence. Claims of equal mass are taken in the order given."""

    mass: float
    sign: Sign
    stance: Stance
    witness: Hashable
    wording: str | None = None


class Tally(NamedTuple):
    sign: Sign
    support: float
    opposition: float
    counted: Sequence[int]
    """The positions of the claims that counted, one for each witness."""

    @property
    def contested(self) -> bool:
        return self.opposition > 0 and self.opposition * 3 >= self.support * (1 - 1e-12)


def mass(confidence: float, reliability: float, stance: Stance) -> float:
    """Return confidence times the document's reliability, halved if hedged. An aim has none.

    >>> mass(0.8, 0.5, "hedged")
    0.2
    """
    if stance == "intended":
        return 0.0
    return confidence * reliability * (0.5 if stance == "hedged" else 1.0)


def tally(claims: Sequence[WeighedClaim]) -> Tally:
    """Weigh the claims for a link's prevailing sign against denials and the opposite sign.

    Identical wording counts once, and each witness gives only its best claim. A claim with no sign
    adds to the prevailing one, and a tie is ``?``.

    >>> tally([WeighedClaim(1, "+", "asserted", "a", "x"), WeighedClaim(1, "+", "asserted", "b", "x"),
    ...        WeighedClaim(0.5, "-", "asserted", "c", "y")])
    Tally(sign='+', support=1.0, opposition=0.5, counted=[0, 2])
    """
    wordings: set[str] = set()
    counted: dict[Hashable, int] = {}
    for position in sorted(range(len(claims)), key=lambda at: -claims[at].mass):
        claim = claims[position]
        if claim.mass > 0 and claim.wording not in wordings:
            counted.setdefault(claim.witness, position)
            if claim.wording:
                wordings.add(claim.wording)
    masses: dict[str, list[float]] = {"+": [], "-": [], "?": [], "denied": []}
    for position in counted.values():
        claim = claims[position]
        masses["denied" if claim.stance == "denied" else claim.sign].append(claim.mass)
    together, apart, unsigned, denied = map(fsum, masses.values())
    sign: Sign = "?" if abs(together - apart) < 1e-12 else "+" if together > apart else "-"
    return Tally(sign, max(together, apart) + unsigned, min(together, apart) + denied, list(counted.values()))


def opposes(sign: Sign, stance: Stance, prevailing: Sign) -> bool:
    """Whether a claim speaks against a link with the prevailing sign."""
    return stance == "denied" or "?" != sign != prevailing != "?"


def homeostat(support: float, opposition: float, verified: bool) -> float:
    """Return ``0.9 r``, or ``0.9 + 0.1 r`` once verified, where ``r = f / (f + a + 1)``.

    >>> homeostat(1, 0, verified=False), homeostat(1, 0, verified=True) > homeostat(1000, 0, verified=False)
    (0.45, True)
    """
    share = support / (support + opposition + 1)
    return 0.9 + 0.1 * share if verified else bounded(0.9 * share)
