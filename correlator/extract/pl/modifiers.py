"""Sort a noun's adjectives: those that give a direction, those that add nothing, and those of its name."""

from correlator.extract.pl.lexicon import Direction, directions, listed
from correlator.extract.pl.units import Unit
from correlator.extract.pl.words import Word


def adjective_direction(word: Word) -> Direction | None:
    """Return the direction of "wysoki", "rosnący" or "ograniczony"."""
    if word.is_capitalised:
        return None
    changed = directions("changing").get(word.verb) if word.is_a("ppas", "pact") else None
    return directions("adjectives").get(word.lemma) or directions("moving").get(word.verb) or changed


def adjective_moves(noun: Unit) -> list[Direction]:
    """Return the direction that a noun's adjectives give it, if any."""
    # In "niski wzrost cen" the adjective gives the size of a change, and does not turn it round.
    is_change = noun.lemma in directions("nouns") and not noun.after
    if is_change or _has_size(noun):
        return []
    return [direction for word in noun.adjectives if (direction := adjective_direction(word))][:1]


def kept_adjectives(noun: Unit, is_head: bool = True) -> list[Word]:
    """Return the adjectives without which a noun would name another thing."""
    return [word for word in noun.adjectives if word.is_capitalised or not _is_spare(word, noun, is_head)]


def _is_spare(word: Word, noun: Unit, is_head: bool) -> bool:
    if word.lemma in listed("nouns", "idle") or word.lemma in listed("nouns", "pointing"):
        return True
    if not is_head:
        return False
    return word.lemma in directions("price_adjectives") or bool(
        adjective_direction(word) and not _has_size(noun)
    )


def _has_size(noun: Unit) -> bool:
    return noun.lemma in listed("nouns", "sized") or noun.lemma in listed("nouns", "actors")
