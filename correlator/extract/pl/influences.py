"""What a rule returns: causes and effects, with the sign between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from correlator.extract.pl.lexicon import Direction
from correlator.extract.pl.names import End
from correlator.model.claims import Family, Stance
from correlator.model.signs import Sign, multiply


@dataclass(frozen=True, slots=True)
class Influence:
    """Each of the causes influences each of the effects."""

    causes: Sequence[End]
    effects: Sequence[End]
    direction: Direction
    rule: str
    stance: Stance = "asserted"
    family: Family = "control"
    looks_back: bool = False
    """One end was read from the sentence before."""

    def pairs(self) -> Iterator[tuple[End, End, Sign]]:
        """Return each cause and effect, with their directions folded into the sign."""
        for cause in self.causes:
            for effect in self.effects:
                yield (
                    cause,
                    effect,
                    multiply(cause.direction, effect.signed(self.direction), effect.direction),
                )
