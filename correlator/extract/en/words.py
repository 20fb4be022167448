"""A parsed sentence as plain linked words, which rules can walk far faster than spaCy's tokens."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from correlator.extract.en.vocabulary import PHRASAL_VERBS, VERB_OF, singular

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_WITH_PARTICLES = frozenset(verb.split()[0] for verb in PHRASAL_VERBS)


@dataclass(eq=False, slots=True, repr=False)
class Word:
    """A word with its Penn tag and its ClearNLP dependency. A fixed phrase is one word."""

    i: int
    text: str
    tag: str
    dep: str
    line: list["Word"]
    """All the words of its sentence."""
    head: "Word | None" = None
    children: list["Word"] = field(default_factory=list)
    low: str = field(init=False)

    def __post_init__(self) -> None:
        self.low = self.text.lower()

    @property
    def noun(self) -> str:
        """Its dictionary form as a noun."""
        return singular(self.low)

    @property
    def verb(self) -> str:
        """Its dictionary form as a verb."""
        return VERB_OF.get(self.low, self.low)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_passive(self) -> bool:
        """Whether it is a past participle that no "have" makes active."""
        if self.child("auxpass", "agent"):
            return True
        if self.tag != "VBN" or self.child("aux", "dobj", "nsubj"):
            return False
        return self.head.is_passive if self.dep == "conj" and self.head else True

    def at(self, offset: int) -> "Word":
        """Return the word so many places on, or a blank beyond the sentence."""
        place = self.i + offset
        return self.line[place] if 0 <= place < len(self.line) else Word(place, "", "", "", self.line)

    def child(self, *deps: str) -> "Word | None":
        """Return the first dependent with one of the labels."""
        return next((child for child in self.children if child.dep in deps), None)

    def ancestors(self) -> Iterator["Word"]:
        word = self.head
        while word:
            yield word
            word = word.head

    def starts(self, phrase: str) -> bool:
        """Whether the phrase begins at this word."""
        return phrase.startswith(self.low) and all(
            self.at(offset).low == part for offset, part in enumerate(phrase.split())
        )

    def phrasal(self) -> tuple[str, "Word"]:
        """Return the verb with its particle ("lead to"), if it has a listed one, and the last word of it."""
        if self.verb not in _WITH_PARTICLES:
            return self.verb, self
        skipped = self.at(1) if self.at(1).low.endswith("ly") or self.at(1).low == "further" else self
        for length in (2, 1):
            verb = " ".join([self.verb, *(skipped.at(n + 1).low for n in range(length))])
            if verb in PHRASAL_VERBS:
                return verb, skipped.at(length)
        particle = self.child("prt")
        if particle and f"{self.verb} {particle.low}" in PHRASAL_VERBS:
            return f"{self.verb} {particle.low}", self
        return self.verb, self

    def scan(self, *wanted: str, within: int = 12) -> "Word | None":
        """Return the next of the wanted words, unless the clause ends first."""
        for word in self.line[self.i + 1 : self.i + 1 + within]:
            if word.low in wanted:
                return word
            if word.low in (";", ":") or word.tag in ("VBZ", "VBP", "VBD", "MD", "WDT"):
                break
        return None
