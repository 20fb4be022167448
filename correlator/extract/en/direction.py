"""The end of a link: a thing, and which way a sentence says that it moves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from correlator.extract.en.vocabulary import (
    COUNTRIES,
    NOUNS,
    VARIABLES,
    is_actor,
    singular,
)
from correlator.extract.en.words import Word

_HAS_STANCE = re.compile(
    r"(?P<labor>(?:labou?r|job) markets?(?: conditions)?)"
    r"|(?:stance of )?(?P<kind>(?:[A-Z]\S+ )?(?:monetary|fiscal) )?(?:polic(?:y|ies)(?: stance)?|(?<=[yl] )stance)"
)
_COSTLY_RATES = [(word,) for word in ("interest", "mortgage", *sorted(NOUNS["bad"]))]


@dataclass(frozen=True, slots=True)
class SignedPhrase:
    """With no terms it only points back at something said before: "this", "the decline"."""

    terms: tuple[str, ...]
    word: Word
    direction: int = 1
    """1 for more of it, -1 for less, 0 for a change that could be either."""
    moved: bool = False
    """The direction is stated, not assumed."""
    named: bool = False
    form: str = "noun"
    """How it was read: from a noun, or from one of the kinds of clause."""
    owner: tuple[str, ...] = ()
    """Whose it is, which can qualify a bare noun: the grocers of "demand at grocers"."""

    @property
    def noun(self) -> str:
        return singular(self.terms[-1].lower()).rpartition(" ")[2] if self.terms else ""

    @property
    def is_actor(self) -> bool:
        return is_actor(self.noun) or (self.named and self.noun not in VARIABLES)

    @property
    def is_country(self) -> bool:
        return " ".join(self.terms) in COUNTRIES

    def moving(self, move: str | None) -> "SignedPhrase":
        """Return it after one more word of direction."""
        if move is None:
            return self
        if move in ("tighter", "easier") and (terms := tight_name(self.terms)):
            return replace(self, terms=terms).moving(move)
        return replace(self, direction=self.direction * self.sign_of(move), moved=True)

    def sign_of(self, move: str) -> int:
        """Return whether a move gives more of this thing or less."""
        return sign_of_move(move, self.terms, self.direction)


def tight_name(terms: Sequence[str]) -> tuple[str, ...] | None:
    """Return the name of a thing's tightness, for a thing that is not more or less but tighter or looser.

    >>> tight_name(["stance", "of", "monetary", "policy"]), tight_name(["credit"])
    (('tight', 'monetary', 'policy'), None)
    """
    found = _HAS_STANCE.fullmatch(" ".join(terms))
    if found is None:
        return None
    return (
        ("tight", "labor", "market")
        if found["labor"]
        else ("tight", *(found["kind"] or "").split(), "policy")
    )


def sign_of_move(move: str, terms: tuple[str, ...], direction: int) -> int:
    """Return whether a move gives more of a thing or less: worse inflation is more, worse stability less."""
    noun = singular(terms[-1].lower()).rpartition(" ")[2] if terms else ""
    if move in ("better", "worse"):
        is_bad = noun in NOUNS["bad"] or direction < 0 or terms[-2:-1] in _COSTLY_RATES
        return 1 if is_bad == (move == "worse") else -1
    if move == "tighter":
        return 1 if noun in NOUNS["restrictions"] or terms[:1] == ("tight",) else -1
    if move == "pressing":
        return (
            1
            if noun in ("wage", "cost", "inflation", "compensation")
            else 0
            if noun in ("price", "rate", "rent")
            else -1
        )
    if move == "easier":
        return 1 if noun in NOUNS["freedoms"] else -1
    return {"down": -1, "unsigned": 0}.get(move, 1)
