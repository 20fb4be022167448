"""The end of a link: an object, and which way a sentence has it move."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from correlator.extract.pl.lexicon import Direction, directions, listed
from correlator.extract.pl.modifiers import adjective_moves, kept_adjectives
from correlator.extract.pl.names import actor, concept, in_name, is_name
from correlator.extract.pl.phrases import Phrase
from correlator.extract.pl.spelling import likeliest_form
from correlator.extract.pl.units import Unit
from correlator.model.claims import SteeringObject
from correlator.model.signs import Sign, multiply


@dataclass(frozen=True, slots=True)
class DirectedObject:
    """An object with a direction."""

    object: SteeringObject
    head: str
    """The dictionary form of its first noun."""
    genitive: str = ""
    """A concept's name in the genitive."""
    is_person: bool = False
    direction: Sign = "+"
    moves: bool = False
    """Whether the direction was stated, and is not the mere presence of the thing."""

    @property
    def is_actor(self) -> bool:
        """Whether it is someone who acts, and not something that happens."""
        return self.object.named or self.is_person or self.head.lower() in listed("nouns", "actors")

    @property
    def is_event(self) -> bool:
        """Whether it is a change, a harm or a gain, which has causes as a mere thing has not."""
        return self.moves or self.head in listed("nouns", "bad") or self.head in listed("nouns", "gains")

    def signed(self, direction: Direction) -> Sign:
        """Return what a direction means for this thing: worse inflation is more, worse stability less."""
        if direction != "better" and direction != "worse":
            return direction
        if self.head in listed("nouns", "neutral"):
            return "?"
        return "+" if (direction == "worse") == (self.head in listed("nouns", "bad")) else "-"

    def moved(self, direction: Direction) -> "DirectedObject":
        """Return it with one more word of direction folded in."""
        return replace(self, direction=multiply(self.direction, self.signed(direction)), moves=True)

    def priced(self) -> "DirectedObject":
        """Return the price of this thing, for "drogi gaz" and "gaz drożeje"."""
        if self.head in listed("nouns", "neutral") or not self.genitive:
            return self
        price = SteeringObject(f"cena {self.object.key}", f"ceny {self.genitive}")
        return replace(self, object=price, head="cena", genitive="")


def ends(phrases: Iterable[Phrase]) -> list[DirectedObject]:
    """Return the ends of those phrases that name something."""
    return [end for phrase in phrases if (end := _end(phrase))]


def _end(phrase: Phrase) -> DirectedObject | None:
    nouns, complement, moves = list(phrase.nouns), phrase.complement, list[Direction]()
    if len(nouns) == 1 and complement and nouns[0].lemma in directions("nouns"):
        nouns, complement = [*nouns, *complement[1:]], ()  # "ubytek w dochodach"
    while len(nouns) > 1 and (stripped := _stripped(nouns[0], nouns[1])) is not None:
        moves += stripped + adjective_moves(nouns.pop(0))
        genitive = frozenset(form for form in nouns[0].forms if form.case == "gen")
        nouns[0] = replace(nouns[0], forms=genitive or nouns[0].forms)
    head = nouns[0]
    if head.lemma in listed("grammar", "pronouns") or head.lemma.lower() in listed("nouns", "never"):
        return None
    if is_name(nouns):
        end = DirectedObject(actor(nouns), head.lemma)
    elif found := concept(nouns, complement):
        end = DirectedObject(found[0], head.lemma, found[1], all(form.gender == "m1" for form in head.forms))
        moves += adjective_moves(head)
        for adjective in head.before:
            if price := directions("price_adjectives").get(adjective.lemma):
                end = end.priced().moved(price)
    else:
        return None
    for direction in moves:
        end = end.moved(direction)
    return end


def _stripped(noun: Unit, following: Unit) -> list[Direction] | None:
    """Return the directions that a leading noun stands for, or None if it belongs to the name."""
    if in_name(noun) or (noun.after and kept_adjectives(noun)):
        return None
    if direction := directions("nouns").get(noun.lemma) or directions("changing").get(noun.word.verb):
        # In the plural a verbal noun is a thing in its own right: "zakłócenia transportu".
        is_thing = noun.word.verb and noun.word.is_a("subst") and likeliest_form(noun).number == "pl"
        return None if is_thing and noun.lemma not in directions("nouns") else [direction]
    if noun.lemma in listed("nouns", "changes") and following.lemma in listed("nouns", "measures"):
        return ["?"]
    if noun.lemma == "wybuch":
        return [] if following.lemma in listed("nouns", "bad") else None
    if noun.lemma == "poziom" and following.lemma in ("woda", "morze", "rzeka"):
        return None
    if noun.lemma == "liczba" and any(form.gender == "m1" for form in following.forms):
        return None
    return [] if noun.lemma in listed("nouns", "transparent") else None
