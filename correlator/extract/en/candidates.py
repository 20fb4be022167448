"""A link that a rule proposes, before it is named and scored."""

from collections.abc import Iterator
from dataclasses import dataclass

from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.vocabulary import NOUNS
from correlator.extract.en.words import Word
from correlator.model.claims import Family, Stance
from correlator.model.signs import Sign

_MOST_PAIRS = 16


@dataclass(frozen=True, slots=True)
class Candidate:
    source: SignedPhrase
    target: SignedPhrase
    move: str
    """What the cue does to the target: up, down, causes, unsigned, or one that depends on the target."""
    rule: str
    cue: Word
    family: Family = "control"
    stance: Stance | None = None
    """Set where the rule itself knows it."""

    @property
    def sign(self) -> Sign:
        """The product of the two ends' directions and the cue's own."""
        effect = self.target.sign_of(self.move) * self.target.direction
        # "Hurt the weak economy" lowers it further, where "limited the decline" raises it.
        if self.move == "down" and self.target.direction < 0 and self.target.word.noun == self.target.noun:
            effect = -1
        falls_short = self.source.noun in NOUNS["resources"] and not self.source.moved
        if self.move == "down" and falls_short and self.target.noun not in ("price", "rent", "rate", "wage"):
            effect = -effect
        product = self.source.direction * effect
        return "?" if product == 0 else "+" if product > 0 else "-"


def pairs(
    sources: list[SignedPhrase],
    targets: list[SignedPhrase],
    move: str,
    rule: str,
    cue: Word,
    stance: Stance | None = None,
) -> Iterator[Candidate]:
    """Link each source to each target. Lists so long that they were surely misread give nothing."""
    if len(sources) * len(targets) <= _MOST_PAIRS:
        for source in sources:
            for target in targets:
                if source.word is not target.word or source.terms != target.terms:
                    yield Candidate(source, target, move, rule, cue, stance=stance)
