"""Turn a noun phrase into an object: a name in the nominative, a key, and a direction for the sign."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from correlator.extract.pl.lexicon import Direction, directions, listed
from correlator.extract.pl.phrases import Phrase
from correlator.extract.pl.units import Unit
from correlator.extract.pl.words import Form, Word, forms_of
from correlator.language.polish import dictionary_form, inflect
from correlator.model.claims import SteeringObject
from correlator.model.signs import Sign, multiply
from correlator.model.text import fold

_MOST_NOUNS = 3
_MOST_WORDS = 5


@dataclass(frozen=True, slots=True)
class End:
    """An object, and which way the sentence has it move."""

    object: SteeringObject
    head: str
    """The dictionary form of its first noun."""
    direction: Sign = "+"
    moves: bool = False
    """Whether the direction was stated, and is not the mere presence of the thing."""

    def signed(self, direction: Direction) -> Sign:
        """Return what a direction means for this thing: worse inflation is more, worse stability less."""
        if direction != "better" and direction != "worse":
            return direction
        if self.head in listed("nouns", "neutral"):
            return "?"
        return "+" if (direction == "worse") == (self.head in listed("nouns", "bad")) else "-"

    def moved(self, direction: Direction) -> "End":
        """Return it with one more word of direction folded in."""
        return replace(self, direction=multiply(self.direction, self.signed(direction)), moves=True)

    def priced(self) -> "End":
        """Return the price of this thing, for "drogi gaz" and "gaz drożeje"."""
        if self.head in ("cena", "koszt") or self.object.named or not self.genitive:
            return self
        price = SteeringObject(f"cena {self.object.key}", f"ceny {self.genitive}")
        return replace(self, object=price, head="cena", genitive="")

    genitive: str = ""
    """Its name in the genitive."""


def ends(phrases: Iterable[Phrase]) -> list[End]:
    """Return the ends of those phrases that name something."""
    return [end for phrase in phrases if (end := end_of(phrase))]


def end_of(phrase: Phrase) -> End | None:
    """Return what a phrase names, or None if it is empty, as "te czynniki" is."""
    nouns, moves = list(phrase.nouns), list[Direction]()
    while len(nouns) > 1 and (stripped := _stripped(nouns[0], nouns[1])) is not None:
        moves += stripped + _adjective_moves(nouns.pop(0))
        nouns[0] = _in_genitive(nouns[0])
    head = nouns[0]
    if head.lemma in listed("grammar", "pronouns") | listed("nouns", "never"):
        return None
    if _is_name(nouns):
        end = End(_actor(nouns), head.lemma)
    elif (found := _concept(nouns, phrase.complement)) is not None:
        end = found
        moves += _adjective_moves(head)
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
    if _in_name(noun) or _kept_adjectives(noun) and noun.after:
        return None
    if direction := directions("nouns").get(noun.lemma) or directions("changing").get(noun.word.verb):
        is_measure_taken = noun.word.verb and noun.word.is_a("subst") and _form(noun).number == "pl"
        return None if is_measure_taken else [direction]
    if noun.lemma in listed("nouns", "changes") and following.lemma in listed("nouns", "measures"):
        return ["?"]
    if noun.lemma == "liczba" and any(form.gender == "m1" for form in following.forms):
        return None
    return [] if noun.lemma in listed("nouns", "transparent") else None


def _in_genitive(noun: Unit) -> Unit:
    return replace(noun, forms=frozenset(form for form in noun.forms if form.case == "gen") or noun.forms)


def adjective_direction(word: Word) -> Direction | None:
    """Return the direction of "wysoki", "rosnący" or "ograniczony"."""
    if word.text[0].isupper() and not word.is_first:
        return None
    changed = directions("changing").get(word.verb) if word.is_a("ppas") else None
    return directions("adjectives").get(word.lemma) or directions("moving").get(word.verb) or changed


def _adjective_moves(noun: Unit) -> list[Direction]:
    if _has_size(noun):
        return []
    found = [direction for word in noun.adjectives if (direction := adjective_direction(word))]
    # In "słaby wzrost" the adjective gives the size of a change, and does not turn it round.
    is_change = noun.lemma in directions("nouns") and not noun.after
    return [] if is_change else found[:1]


def _has_size(noun: Unit) -> bool:
    return noun.lemma in listed("nouns", "sized") | listed("nouns", "actors")


def _kept_adjectives(noun: Unit, is_head: bool = True) -> list[Word]:
    dropped = listed("nouns", "idle") | listed("nouns", "pointing")
    return [
        word
        for word in noun.adjectives
        if word.text[0].isupper()
        and not word.is_first
        or not (
            word.lemma in dropped
            or word.text[0].isdigit()
            or (is_head and word.lemma in directions("price_adjectives"))
            or (is_head and not _has_size(noun) and adjective_direction(word))
        )
    ]


def _in_name(noun: Unit) -> bool:
    word = noun.word
    if not word.text[0].isupper():
        return False
    return not word.is_first or word.lemma[0].isupper() or any(w.text[0].isupper() for w in noun.after)


def _is_name(nouns: Sequence[Unit]) -> bool:
    if nouns[0].lemma.lower() in listed("nouns", "generic") and len(nouns) == 1 and not nouns[0].after:
        return False  # "Spółka", as a contract defines it
    if nouns[0].lemma in listed("nouns", "acronyms"):
        return False
    titled = nouns[0].word.is_first and nouns[0].lemma in listed("nouns", "institutions")
    return _in_name(nouns[0]) or (titled and len(nouns) > 1 and _in_name(nouns[1]))


def _actor(nouns: Sequence[Unit]) -> SteeringObject:
    words = []
    for noun in nouns:
        if noun is not nouns[0] and not _in_name(noun):
            break
        own = [word for word in _kept_adjectives(noun) if word.text[0].isupper() or word.text == "i"]
        own += [word for word in noun.before if word.lemma in ("wielki", "nowy") and word.is_first]
        if noun is nouns[0] and not noun.after and noun.word.lemma[0].isupper():
            own = [word for word in own if not word.is_first or word.lemma in ("wielki", "nowy")]
        for word, text in _written(noun, own, "nom" if noun is nouns[0] else None):
            words.append(word.text if word.text.lower() == text.lower() else text[0].upper() + text[1:])
    name = " ".join(words)
    return SteeringObject(fold(name), name, named=True)


def _concept(nouns: Sequence[Unit], complement: Sequence[Unit]) -> End | None:
    head = nouns[0]
    genitives = [
        noun for noun in nouns[1:] if noun is nouns[-1] or noun.lemma not in listed("nouns", "transparent")
    ]
    parts = [(head, _kept_adjectives(head))]
    for noun in (*genitives, *complement):
        adjectives = _kept_adjectives(noun, is_head=False)
        size = sum(1 + len(kept) for unit, kept in parts if unit.kind == "noun")
        full = (
            sum(unit.kind == "noun" for unit, _ in parts) >= _MOST_NOUNS
            or size + len(adjectives) >= _MOST_WORDS
        )
        if noun.lemma in listed("nouns", "never") | listed("grammar", "pronouns"):
            break
        if full and not (_in_name(noun) and _in_name(parts[-1][0])):
            break
        parts.append((noun, adjectives))
    while len(parts) > 1 and _dangles(*parts[-1]):
        parts.pop()
    bare = len(parts) == 1 and not parts[0][1]
    pointing = [word for word in head.adjectives if word.lemma in listed("nouns", "pointing")]
    if (
        bare
        and head.lemma in listed("nouns", "empty")
        and not (pointing and head.lemma in listed("nouns", "own"))
    ):
        return None
    if bare and not head.word.is_a("subst"):
        return None  # "przywracanie", whose object was not found
    key = " ".join(_key(noun, adjectives) for noun, adjectives in parts)
    vague = listed("nouns", "generic") | listed("nouns", "empty")
    generic = all(noun.lemma.lower() in vague and not adjectives for noun, adjectives in parts) and (
        bare or parts[-1][0].lemma.lower() in listed("nouns", "own")
    )
    if generic and bare:
        parts[0] = (head, pointing)
    return End(
        SteeringObject(key, _name(parts, "nom"), generic=generic), head.lemma, genitive=_name(parts, "gen")
    )


def _dangles(unit: Unit, adjectives: Sequence[Word]) -> bool:
    return unit.kind != "noun" or (unit.lemma in listed("nouns", "transparent") and not adjectives)


def _key(noun: Unit, adjectives: Sequence[Word]) -> str:
    if noun.kind != "noun":
        return noun.lemma
    head = dictionary_form(_written(noun, [], "nom")[0][1])
    return " ".join([head, *sorted(dictionary_form(word.lemma) for word in adjectives)])


def _name(parts: Sequence[tuple[Unit, Sequence[Word]]], case: str) -> str:
    return " ".join(
        text
        for noun, adjectives in parts
        for _, text in _written(noun, adjectives, case if noun is parts[0][0] else None)
    )


def _form(noun: Unit) -> Form:
    """Return the likeliest of a noun's forms."""
    number = "sg" if noun.lemma.endswith("ość") or "pl" not in noun.word.tagged else "pl"
    first = forms_of(noun.word.readings[0])
    return min(
        noun.forms, key=lambda form: (form not in first, form.number != number, form.case != "nom", form)
    )


def _written(noun: Unit, adjectives: Sequence[Word], case: str | None) -> list[tuple[Word, str]]:
    """Return a noun and some of its adjectives in their order, put into a case or else as they stand."""
    words = [
        word for word in (*noun.before, noun.word, *noun.after) if word is noun.word or word in adjectives
    ]
    form = _form(noun)
    return [(word, _inflected(word, form, case)) for word in words]


def _inflected(word: Word, form: Form, case: str | None) -> str:
    text = word.text
    if word.is_first and not word.lemma[0].isupper() and text[1:].islower():
        text = text.lower()
    reading = next((r for r in word.readings if form in forms_of(r)), word.readings[0])
    if (
        case is None
        or form.case == case
        or not reading.features
        or form._replace(case=case) in forms_of(reading)
    ):
        return text
    features = {form.number, case, form.gender} | (reading.features & {"aff", "neg", "pos", "com", "sup"})
    prefix = "".join(text.rpartition("-")[:2])
    if inflected := inflect(reading.lemma, reading.kind, frozenset(features)):
        return prefix + inflected
    return _by_ending(word, form) if case == "nom" else text


def _by_ending(word: Word, form: Form) -> str:
    """Return the nominative of a word that the dictionary lacks, which for a noun is the singular."""
    lemma = word.lemma
    if word.word_class != "adjective" or lemma[-1] not in "yi":
        return lemma
    if form.number == "sg" and form.gender.startswith("m"):
        return lemma
    if form.number == "sg" and form.gender == "f":
        return (lemma[:-1] if lemma[-1] == "y" or lemma[-2] in "kg" else lemma) + "a"
    return lemma.removesuffix("y") + "e"
