"""Group words into units: a noun with its agreeing adjectives, a preposition of several words, a verb."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from correlator.extract.pl.lexicon import cues, directions, listed
from correlator.extract.pl.words import FINITE, Form, Word, as_class, tokenize

_MARKERS = ("asides", "amounts", "and", "examples", "but", "so", "because", "if", "that", "in_order")
_YEAR = re.compile(r"(?:19|20)\d\d(?:-\d{4})?")
_LONGEST_MARKER = 7
_SHORT_FORMS = {"ze": "z", "we": "w", "ode": "od", "przeze": "przez"}


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """The smallest part of a sentence that the rules look at."""

    kind: str
    """A word class, "comma", "relative", or a list of ``grammar.toml``."""
    word: Word
    lemma: str
    forms: frozenset[Form] = frozenset()
    before: tuple[Word, ...] = ()
    """A noun's adjectives, as is ``after``."""
    after: tuple[Word, ...] = ()
    negated: bool = False
    counted: bool = False
    """A numeral stands before it, which may put it in the genitive whatever its part."""

    def can_be(self, *cases: str) -> bool:
        """Whether it may stand in one of these cases."""
        return any(form.case in cases or (self.counted and form.case == "gen") for form in self.forms)

    @property
    def adjectives(self) -> tuple[Word, ...]:
        return self.before + self.after

    @property
    def is_finite(self) -> bool:
        return self.kind == "verb" and self.word.is_a(*FINITE)


def group(words: Sequence[Word]) -> list[Unit]:
    """Return the units of a sentence, without its asides."""
    singles = _marked(words)
    units: list[Unit] = []
    at = 0
    while at < len(singles):
        unit, end = _noun_group(singles, at, units[-1] if units else None) or (singles[at], at + 1)
        _append(units, unit)
        at = end
    return units


def _append(units: list[Unit], unit: Unit) -> None:
    """Add a unit, joined to the last ones where they only serve it."""
    last = units[-1] if units else None
    if last is None:
        units += [unit] if unit.kind != "comma" else []
    elif last.kind == "number" and unit.kind == "noun":
        units[-1] = replace(unit, counted=True)
    elif last.kind in ("number", "amounts") and unit.kind == "amounts":
        units[-1] = unit
    elif last.lemma == "nie" and unit.kind in ("verb", "adjective"):
        units[-1] = replace(unit, negated=True)
    elif unit.kind == "noun" and _ends_a_title(units, unit):
        units[-2:] = [replace(units[-2], after=(*units[-2].after, last.word, unit.word, *unit.after))]
    elif (
        unit.kind == "adverb"
        and last.kind == "noun"
        and unit.word.is_capitalised
        and last.word.is_capitalised
    ):
        units[-1] = replace(last, after=(*last.after, unit.word))  # "Ceny Paliwa Niżej"
    elif last.word.is_a("inf") and (unit.word.is_a("bedzie") or unit.lemma in ("móc", "powinien")):
        units[-1:] = [unit, last]  # "skutkować będzie"
    elif unit.kind == "noun" and _ends_a_doer(units, unit):
        units[-2:] = [unit]
    elif last.lemma == "się" and unit.kind == "noun" and units[1:] and units[-2].word.is_a("ger"):
        units[-1] = unit  # In "starzenie się ludności" it would cut off the genitive.
    elif not unit.kind == last.kind == "comma":
        units.append(unit)


def _ends_a_doer(units: Sequence[Unit], noun: Unit) -> bool:
    """Whether a noun is the verbal noun's own in "wydanie przez organ zezwolenia"."""
    if len(units) < 3 or units[-2].lemma != "przez" or not units[-3].word.is_a("ger"):
        return False
    return units[-1].kind == "noun" and noun.can_be("gen") and not noun.word.is_capitalised


def _ends_a_title(units: Sequence[Unit], noun: Unit) -> bool:
    """Whether a noun is the last word of "Ministerstwo Rozwoju i Technologii"."""
    if (
        len(units) < 3
        or units[-1].lemma != "i"
        or units[-3].lemma.lower() not in listed("nouns", "institutions")
    ):
        return False
    return all(unit.word.text.istitle() and unit.can_be("gen") for unit in (units[-2], noun))


@cache
def _markers() -> dict[tuple[str, ...], tuple[str, str]]:
    kinds = {entry: kind for kind in _MARKERS for entry in listed("grammar", kind)}
    prepositions = listed("grammar", "prepositions") | cues("prepositions").keys()
    kinds = dict.fromkeys(prepositions, "preposition") | kinds
    return {
        tuple(_SHORT_FORMS.get(t, t) for t in tokenize(entry)): (kind, entry) for entry, kind in kinds.items()
    }


@cache
def _marker_starts() -> frozenset[str]:
    return frozenset(words[0] for words in _markers())


def _marked(words: Sequence[Word]) -> list[Unit]:
    texts = [_SHORT_FORMS.get(text := word.text.lower(), text) for word in words]
    units: list[Unit] = []
    at = 0
    while at < len(words):
        kind, lemma, length = _marker_at(texts, at) or (*_single(words[at], texts[at]), 1)
        following = words[at + length] if at + length < len(words) else None
        if kind == "so" and lemma in cues("prepositions") and following and _is_genitive(following):
            kind = "preposition"
        elif texts[at : at + 2] == ["w", "tym"] and units and units[-1].kind == "comma" and length == 1:
            kind, length = "examples", 2
        elif texts[at] == "tym" and length == 1 and "im" in texts[:at] and texts[at - 1] == ",":
            kind = "but"
        elif lemma == "co" and units and [unit.lemma for unit in units[-2:]] in (["ten", ","], ["to", ","]):
            kind, lemma = "that", "to, co"  # It points at no clause before.
        elif lemma == "im" and at and words[at - 1].text != ",":
            kind = "other"
        if kind != "asides":
            units.append(Unit(kind, words[at], lemma, words[at].forms))
        at += length
    return units


def _is_genitive(word: Word) -> bool:
    cases = {form.case for form in word.forms} if word.word_class in ("noun", "adjective") else set()
    return "gen" in cases and ("nom" not in cases or "gen" in word.tagged)


def _marker_at(texts: Sequence[str], at: int) -> tuple[str, str, int] | None:
    if texts[at] not in _marker_starts():
        return None
    for length in range(min(_LONGEST_MARKER, len(texts) - at), 0, -1):
        span = texts[at : at + length]
        if "," not in (span[0], span[-1]) and (found := _markers().get(tuple(t for t in span if t != ","))):
            return *found, length
    return None


def _single(word: Word, text: str) -> tuple[str, str]:
    if text in (",", "–", "—", "-"):
        return "comma", text
    if text == "co" or word.lemma == "który":
        return "relative", "co" if text == "co" else "który"
    if text in ("nie", "się"):
        return "adverb", text
    if _YEAR.fullmatch(text):
        return "amounts", text
    if word.text == "I" and not word.is_first:
        return "other", text
    if text == "to":
        return "to", text
    if text in ("jego", "jej", "ich"):
        return "asides", text
    return word.word_class, text if word.word_class == "preposition" else word.lemma


def _noun_group(singles: Sequence[Unit], start: int, previous: Unit | None) -> tuple[Unit, int] | None:
    first = singles[start]
    if first.kind == "adjective" and _describes_earlier(singles, start, previous):
        return None
    before, at, forms = [], start, first.forms
    while at < len(singles) and singles[at].kind == "adjective" and forms & singles[at].forms:
        before.append(singles[at].word)
        forms &= singles[at].forms
        at = _next_adjective(singles, at + 1, forms)
    head = singles[at].word if at < len(singles) and singles[at].kind == "noun" else None
    if head is None and len(before) > 1 and (head := _as_noun(singles, at - 1, previous)):  # "słaby złoty"
        before, at = before[:-1], at - 1
    if not (head and forms & head.forms):
        head, before, at, forms = _as_noun(singles, start, previous), [], start, frozenset()
        if head is None:
            return None
    forms = forms & head.forms or head.forms
    after = []
    at += 1
    while at < len(singles) and _follows_noun(singles, at, head, forms):
        if singles[at].kind == "adjective":
            after.append(singles[at].word)
            forms &= singles[at].forms
        at += 1
    return Unit("noun", head, head.lemma, forms, tuple(before), tuple(after)), at


def _as_noun(singles: Sequence[Unit], at: int, previous: Unit | None) -> Word | None:
    """Read "Polska" or "dane" as a noun where it has no noun to describe."""
    word = singles[at].word
    if singles[at].kind != "adjective" or (previous and previous.lemma in listed("grammar", "copulas")):
        return None
    noun = None if word.verb and word.lemma != "dany" else as_class(word, "noun")
    return noun if noun and (noun.lemma[0].isupper() or noun.lemma in ("dane", "droga", "złoty")) else None


def _describes_earlier(singles: Sequence[Unit], at: int, previous: Unit | None) -> bool:
    """Whether a participle takes the next noun as its object: "przepisy ograniczające emisje"."""
    word = singles[at].word
    if not (previous and word.is_a("pact")) or word.verb in directions("moving"):
        return False
    earlier = [unit for unit in singles[max(0, at - 4) : at] if unit.kind == "noun"]
    return previous.kind in ("noun", "comma") and any(unit.forms & word.forms for unit in earlier)


def _next_adjective(singles: Sequence[Unit], at: int, forms: frozenset[Form]) -> int:
    """Step over what may stand between two adjectives of one noun."""
    if at < len(singles) and singles[at].lemma == "się":
        at += 1
    if at + 1 < len(singles):
        joint, following = singles[at : at + 2]
        if joint.kind in ("and", "comma") and following.kind == "adjective" and forms & following.forms:
            return at + 1
        if joint.kind == "adverb" and joint.lemma != "nie" and following.kind in ("adjective", "noun"):
            return at + 1
    return at


def _follows_noun(singles: Sequence[Unit], at: int, noun: Word, forms: frozenset[Form]) -> bool:
    unit, following = singles[at], singles[at + 1] if at + 1 < len(singles) else None
    if unit.kind == "to":  # "rozwiązanie to", but not "inflacja to skutek"
        return Form("sg", "nom", "n") in forms and following is not None and following.kind != "noun"
    if unit.kind != "adjective" or not forms & unit.forms or unit.lemma in cues("adjectives"):
        return False
    opens_next = following is not None and following.kind == "noun" and bool(unit.forms & following.forms)
    if unit.word.is_a("pact", "ppas") and not unit.word.is_capitalised:
        if following and following.kind == "noun":  # "koszty uzasadnione przedsiębiorstw"
            return unit.word.is_a("ppas") and not opens_next and not following.can_be("inst", "dat", "acc")
        return following is None or following.kind in ("verb", "and") or following.lemma == ","
    if (
        "sg" in noun.tagged
        and noun.lemma.endswith(("ść", "aż"))
        and all(f.number == "pl" for f in unit.forms)
    ):
        return False  # "sprzedaży nowych mieszkań"
    return not (following and opens_next and unit.can_be("gen") and _leans_forward(unit, noun, following))


def _leans_forward(adjective: Unit, noun: Word, following: Unit) -> bool:
    """Whether an adjective that agrees with the nouns on both sides belongs to the second."""
    word = adjective.word
    if word.lemma in listed("nouns", "idle") or word.lemma in directions("adjectives"):
        return True
    if word.is_capitalised:
        return following.word.is_capitalised and not noun.is_capitalised
    if "gen" in word.tagged and word.tagged == following.word.tagged and "gen" not in noun.tagged:
        return True
    wants_genitive = (
        bool(noun.verb)
        or noun.lemma.endswith("ość")
        or noun.lemma in listed("nouns", "transparent")
        or noun.lemma in directions("nouns")
    )
    classifies = word.lemma.endswith(("owy", "czny", "yjny", "czy")) and word.lemma not in (
        "krajowy",
        "światowy",
    )
    return wants_genitive and not classifies
