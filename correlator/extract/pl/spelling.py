"""Write a noun and its adjectives in another case."""

from collections.abc import Sequence

from correlator.extract.pl.lexicon import listed
from correlator.extract.pl.units import Unit
from correlator.extract.pl.words import Form, Word, forms_of
from correlator.language.words.polish import inflect

_KEPT_FEATURES = frozenset({"aff", "neg", "pos", "com", "sup"})


def likeliest_form(noun: Unit) -> Form:
    """Return one of the forms that a noun may still have."""
    is_plural = "pl" in noun.word.tagged and not noun.lemma.endswith(("ość", "anie"))
    number = "pl" if is_plural or noun.lemma in listed("nouns", "plural") else "sg"
    first = forms_of(noun.word.readings[0])
    return min(noun.forms, key=lambda f: (f not in first, f.number != number, f.case != "nom", f))


def written(noun: Unit, adjectives: Sequence[Word], case: str | None) -> list[str]:
    """Return a noun and some of its adjectives in their order, put into a case or else as they stand."""
    form = likeliest_form(noun)
    words = (*noun.before, noun.word, *noun.after)
    return [_inflected(word, form, case) for word in words if word is noun.word or word in adjectives]


def _inflected(word: Word, form: Form, case: str | None) -> str:
    text = word.text
    if word.is_first and not word.lemma[0].isupper() and text[1:].islower():
        text = text.lower()
    reading = next((r for r in word.readings if form in forms_of(r)), word.readings[0])
    if case is None or form._replace(case=case) in forms_of(reading):
        return text
    features = {form.number, case, form.gender} | (reading.features & _KEPT_FEATURES)
    if inflected := inflect(reading.lemma, reading.kind, frozenset(features)):
        return "".join(text.rpartition("-")[:2]) + inflected
    return _by_ending(word, form) if case == "nom" else text


def _by_ending(word: Word, form: Form) -> str:
    """Return the nominative of a word that the dictionary lacks, which for a noun is the singular."""
    lemma = word.lemma
    if word.word_class != "adjective" or not lemma.endswith(("y", "i")):
        return lemma
    if form.number == "sg" and form.gender.startswith("m"):
        return lemma
    if form.number == "sg" and form.gender == "f":
        return (lemma[:-1] if lemma.endswith(("y", "ki", "gi")) else lemma) + "a"
    return lemma.removesuffix("y") + "e"
