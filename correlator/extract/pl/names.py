"""Turn nouns into an object, with a name in the nominative and one key for every way of writing it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from correlator.extract.lexicons import load_lexicon
from correlator.extract.pl.lexicon import directions, listed
from correlator.extract.pl.modifiers import kept_adjectives
from correlator.extract.pl.spelling import likeliest_form, written
from correlator.extract.pl.units import Unit
from correlator.extract.pl.words import Word
from correlator.language.words.polish import dictionary_form
from correlator.model.claims import SteeringObject
from correlator.model.text import fold

_MOST_NOUNS = 3
_MOST_WORDS = 5


class _Part(NamedTuple):
    unit: Unit
    adjectives: Sequence[Word]


def in_name(noun: Unit) -> bool:
    """Whether a noun is capitalised for a better reason than that it starts the sentence."""
    word = noun.word
    if not word.text[0].isupper():
        return False
    return word.is_capitalised or word.lemma[0].isupper() or any(w.is_capitalised for w in noun.after)


def is_name(nouns: Sequence[Unit]) -> bool:
    """Whether nouns name an actor."""
    head = nouns[0]
    if len(nouns) == 1 and not head.after and _is_vague(_Part(head, ())):
        return False  # "Spółka", as a contract defines it
    if head.lemma in listed("nouns", "acronyms"):
        return False
    titled = head.word.is_first and head.lemma in listed("nouns", "institutions")
    return in_name(head) or (titled and len(nouns) > 1 and in_name(nouns[1]))


def actor(nouns: Sequence[Unit]) -> SteeringObject:
    """Return a named actor. Its key is its folded name, as in a table."""
    head = nouns[0]
    own = [word for word in head.adjectives if word.is_capitalised or _opens_name(word, head)]
    words = written(head, own, "nom")
    for noun in takewhile(in_name, nouns[1:]):
        words += written(
            noun, [word for word in noun.adjectives if word.is_capitalised or word.text == "i"], None
        )
    name = " ".join(word if word == "i" or not word.islower() else word.title() for word in words)
    return SteeringObject(fold(name), name, named=True)


def _opens_name(word: Word, noun: Unit) -> bool:
    """Whether a first word belongs to a name: "Wielka Brytania" and "Narodowy Bank", not "Dawna Polska"."""
    is_common = not noun.lemma[0].isupper() and word.lemma not in listed("nouns", "idle")
    return word.is_first and (is_common or word.lemma in ("wielki", "nowy"))


def concept(nouns: Sequence[Unit], complement: Sequence[Unit]) -> tuple[SteeringObject, str] | None:
    """Return a concept and its name in the genitive, or None if it is empty, as "te czynniki" is."""
    head, parts = nouns[0], _parts(nouns, complement)
    pointing = [word for word in head.adjectives if word.lemma in listed("nouns", "pointing")]
    bare = len(parts) == 1 and not parts[0].adjectives
    if bare and _is_empty(head) and not (pointing and head.lemma in listed("nouns", "own")):
        return None
    key = " ".join(map(_key, parts))
    if key in listed("nouns", "idioms"):
        return None
    generic = all(map(_is_vague, parts)) and (bare or parts[-1].unit.lemma.lower() in listed("nouns", "own"))
    if generic and bare:
        parts = [_Part(head, pointing)]
    name, usual = _name(parts, "nom"), _usual(key)
    # The object may come to be shown by its other name, and must still be found by this one.
    aliases = (name,) if usual != key else ()
    return SteeringObject(usual, name, aliases, generic=generic), _name(parts, "gen")


def _usual(key: str) -> str:
    for words, usual in load_lexicon("pl", "nouns")["same"].items():
        key = f" {key} ".replace(f" {words} ", f" {usual} ").strip()
    return key


def _parts(nouns: Sequence[Unit], complement: Sequence[Unit]) -> list[_Part]:
    """Return as much of a phrase as makes a short name."""
    parts = [_Part(nouns[0], kept_adjectives(nouns[0]))]
    inner = [noun for noun in nouns[1:-1] if noun.lemma not in listed("nouns", "transparent") or noun.after]
    for unit in (*inner, *nouns[1:][-1:], *complement):
        if unit.lemma in listed("nouns", "never") or unit.lemma in listed("grammar", "pronouns"):
            break
        adjectives = kept_adjectives(unit, is_head=False)
        sizes = [1 + len(part.adjectives) for part in parts if part.unit.kind == "noun"]
        full = len(sizes) >= _MOST_NOUNS or sum(sizes) + len(adjectives) >= _MOST_WORDS
        if full and not (in_name(unit) and in_name(parts[-1].unit)):
            break
        parts.append(_Part(unit, adjectives))
    while len(parts) > 1 and (parts[-1].unit.kind != "noun" or _dangles(parts[-1], nouns[-1])):
        parts.pop()
    return parts


def _dangles(part: _Part, last: Unit) -> bool:
    """Whether a name would end in a noun that lacks its own genitive."""
    lacks_genitive = part.unit is not last or part.unit.word.verb
    return bool(lacks_genitive) and not part.adjectives and part.unit.lemma in listed("nouns", "transparent")


def _is_empty(noun: Unit) -> bool:
    is_listed = noun.lemma.lower() in listed("nouns", "empty") or noun.lemma in listed("nouns", "transparent")
    # A verbal noun that is no noun of its own, such as "przywracanie", has lost its object.
    is_deed = not noun.word.is_a("subst") or noun.word.verb in directions("changing")
    is_deed = is_deed and likeliest_form(noun).number == "sg"
    return is_listed or is_deed or (len(noun.lemma) < 3 and not noun.lemma.isupper())


def _is_vague(part: _Part) -> bool:
    lemma = part.unit.lemma.lower()
    return not part.adjectives and (lemma in listed("nouns", "generic") or lemma in listed("nouns", "empty"))


def _key(part: _Part) -> str:
    if part.unit.kind != "noun":
        return part.unit.lemma
    noun = dictionary_form(written(part.unit, [], "nom")[0])
    return " ".join([noun, *sorted(dictionary_form(word.lemma) for word in part.adjectives)])


def _name(parts: Sequence[_Part], case: str) -> str:
    head, *others = parts
    words = written(head.unit, head.adjectives, case)
    if not in_name(head.unit) or (len(head.unit.lemma) > 1 and head.unit.word.text.istitle()):
        words = [word.lower() if word.istitle() else word for word in words]
    return " ".join(words + [word for part in others for word in written(part.unit, part.adjectives, None)])
