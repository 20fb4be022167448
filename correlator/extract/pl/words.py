"""Words with their possible forms.

The tagger only chooses a word's class. Its cases come from the dictionary, all of them, because a
tagger's one guess at "ceny" or "susze" is often wrong, and agreement settles most of them later.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Literal, NamedTuple

from correlator.extract.pl.lexicon import cues, directions, listed
from correlator.language.models.pipelines import load_pipeline
from correlator.language.words.polish import (
    CASES,
    WordForm,
    base_form,
    dictionary_form,
    has_dictionary,
    readings,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

WordClass = Literal["noun", "adjective", "verb", "preposition", "number", "adverb", "other"]

FINITE = frozenset({"fin", "praet", "cond", "bedzie", "imps", "winien", "pred", "pcon"})
_CLASSES: dict[str, WordClass] = {
    **dict.fromkeys(("subst", "ger", "ppron3", "ppron12", "siebie"), "noun"),
    **dict.fromkeys(("adj", "pact", "ppas"), "adjective"),
    **dict.fromkeys((*FINITE, "inf"), "verb"),
    **dict.fromkeys(("adv", "part", "qub", "adjp"), "adverb"),
    "prep": "preposition",
    "num": "number",
}
_NUMBERS = frozenset({"sg", "pl"})
_GENDERS = frozenset({"m1", "m2", "m3", "f", "n"})
_TAGGED_FEATURES = {
    "Number=Sing": "sg",
    "Number=Plur": "pl",
    "Gender=Masc": "m1 m2 m3",
    "Gender=Fem": "f",
    "Gender=Neut": "n",
    "Case=Ins": "inst",
    **{f"Case={case.title()}": case for case in CASES},
}
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FOOTNOTE = re.compile(r"(?<=[a-ząćęłńóśźż]{4})\d{1,2}\b")
_COMMON_ENDING = re.compile(r"(?:[cz]j[aeę]|ości?|ość|[ae]ni[ea]|izm|ing)$")
_ENDINGS = {
    "y": "sg nom acc m1 m2 m3", "a": "sg nom f", "e": "sg pl nom acc", "ą": "sg acc inst f", "ego": "sg gen",
    "ej": "sg gen dat loc f", "ych": "pl gen loc", "ym": "sg inst loc", "ymi": "pl inst", "emu": "sg dat",
}  # fmt: skip
_ADJECTIVE_ENDING = re.compile(rf"(.{{3,}}(?:ow|czn|yjn|ijn|aln))({'|'.join(_ENDINGS)})")
_NOUN_IN_JA = re.compile(r"(?<=[csz]j)[ięą]$")
_SHORT_PREPOSITIONS = ("w", "we", "z", "ze", "na", "do", "od", "o", "dla", "za", "po", "przez")
_CITATION = re.compile(
    r"(?:\b(?:art|ust|pkt|poz|nr|lit|Ad)\b\.?|§) ?(?:\d+\w{0,2}|[a-z]\b)\)?|\bz dnia \d+ \w+ \d{4} ?r\b\.?"
)
_AFTER_YEAR = re.compile(r"(?<=\br\. )\w+|(?<=\bbr\. )\w+")
_QUOTED_START = re.compile(r"(?<=„)[A-ZŁŚŻ][a-ząćęłńóśźż]+(?= [a-ząćęłńóśźż]+ [a-ząćęłńóśźż]+ )")
_TOKEN = re.compile(r"m\.in\.?|(?:[^\W\d_]\.){2,}|\d+(?:[.,]\d+)*(?![\w-])|\w+(?:[-+&]\w+)*\+?|[,;:%–—-]")


class Form(NamedTuple):
    """What must be equal for an adjective to agree with its noun."""

    number: str
    case: str
    gender: str


@dataclass(frozen=True, slots=True)
class Word:
    """A word in its sentence."""

    text: str
    word_class: WordClass
    readings: tuple[WordForm, ...]
    """Those of its class, the likeliest first. Never empty."""
    forms: frozenset[Form]
    tagged: frozenset[str]
    """The tagger's guess at its features, which only breaks ties."""
    is_first: bool
    lemma: str
    verb: str
    """The verb that it is a form of, also for a participle or a verbal noun. Empty for other words."""

    @property
    def is_capitalised(self) -> bool:
        """Whether it has a capital that the start of the sentence does not explain."""
        return self.text[0].isupper() and not self.is_first

    def is_a(self, *kinds: str) -> bool:
        """Whether some reading is of one of these kinds."""
        return any(reading.kind in kinds for reading in self.readings)


def tokenize(sentence: str) -> list[str]:
    """Return words and the marks that divide them, without brackets, citations and footnote numbers.

    >>> tokenize("Ceny (netto) węgla2 wzrosły m.in. o 4,5%.")
    ['Ceny', 'węgla', 'wzrosły', 'm.in.', 'o', '4,5', '%']
    """
    sentence = _CITATION.sub(" ", _BRACKETS.sub(" ", _BRACKETS.sub(" ", sentence)))
    return _TOKEN.findall(
        _FOOTNOTE.sub("", _AFTER_YEAR.sub(_new_start, _QUOTED_START.sub(_common, sentence)))
    )


def _common(word: re.Match[str]) -> str:
    """Take the capital off the first word of a quoted sentence, unless the word is only a name."""
    return word[0].lower() if any(r.lemma.islower() for r in readings(word[0])[:1]) else word[0]


def _new_start(word: re.Match[str]) -> str:
    """Mark a new sentence after "2024 r.", where one full stop does for both the year and the sentence."""
    found = readings(word[0]) if word[0].istitle() else ()
    return f"; {word[0].lower()}" if found and found[0].kind != "subst" else word[0]


def tag(sentences: Iterable[Sequence[str]]) -> Iterator[list[Word]]:
    """Return the words of each tokenized sentence."""
    from spacy.tokens import Doc

    pipeline = load_pipeline("pl")
    docs = (Doc(pipeline.vocab, words=[*tokens, "."]) for tokens in sentences)
    for doc in pipeline.pipe(docs, batch_size=32, disable=["parser", "ner"]):
        words: list[Word] = []
        for token in doc[:-1]:
            words.append(_word(token, words[-1] if words else None))
        yield words


def untagged(tokens: Sequence[str], opens_sentence: bool) -> list[Word]:
    """Return the words of a phrase, each in the class that the dictionary finds likeliest."""
    words = []
    for at, text in enumerate(tokens):
        is_first = opens_sentence and not at
        found = _dictionary_readings(text) or (_unknown(text, is_first),)
        usual = [reading for reading in found if not reading.rare] or found
        kept = tuple(r for r in usual if _CLASSES.get(r.kind) == _CLASSES.get(usual[0].kind))
        words.append(_from_readings(text, kept, frozenset(), is_first))
    return words


def _unknown(text: str, is_first: bool) -> WordForm:
    """Read a word that the dictionary lacks by its ending."""
    if not text[0].isalpha():
        return WordForm(text, "num" if text[0].isdigit() else "interp", frozenset())
    if text.lower() in _SHORT_PREPOSITIONS:
        return WordForm(text.lower(), "prep", frozenset())
    is_common = text.islower() or (is_first and text.istitle() and _COMMON_ENDING.search(text) is not None)
    if not is_common:
        return WordForm(text, "subst", frozenset())
    if adjective := _ADJECTIVE_ENDING.fullmatch(text.lower()):
        return WordForm(adjective[1] + "y", "adj", frozenset(_ENDINGS[adjective[2]].split()))
    lemma = _NOUN_IN_JA.sub("a", dictionary_form(text))
    return WordForm(lemma, "subst", frozenset())


def as_class(word: Word, word_class: WordClass) -> Word | None:
    """Return a word read in another class, if the dictionary allows that."""
    found = [r for r in _dictionary_readings(word.text) if _CLASSES.get(r.kind) == word_class and not r.rare]
    return _from_readings(word.text, tuple(found), word.tagged, word.is_first) if found else None


def forms_of(reading: WordForm) -> frozenset[Form]:
    """Return the forms that a reading allows. A feature that it lacks can have any value."""
    return _forms(reading.features)


@lru_cache(maxsize=5_000)
def _forms(features: frozenset[str]) -> frozenset[Form]:
    values = (features & kind or kind for kind in (_NUMBERS, CASES, _GENDERS))
    return frozenset(Form(*form) for form in product(*values))


def _dictionary_readings(text: str) -> tuple[WordForm, ...]:
    if text.isupper() and 1 < len(text) <= 5:  # "PIT" and "ZUS" are no forms of "pita" or of a surname
        return ()
    return readings(text.rpartition("-")[2])


def _word(token: "Token", previous: Word | None) -> Word:
    tagged = frozenset(value for key in token.morph for value in _TAGGED_FEATURES.get(key, "").split())
    found = _dictionary_readings(token.text)
    if not found:
        return _from_readings(token.text, (_guess(token, tagged),), tagged, previous is None)
    usual = [reading for reading in found if not reading.rare] or found
    classes = [_CLASSES.get(reading.kind, "other") for reading in usual]
    chosen = _CLASSES.get(token.tag_.lower(), "other")
    if chosen not in classes:
        chosen = classes[0]
    governed = previous is not None and previous.word_class == "preposition"
    if governed and chosen == "verb":
        chosen = next((other for other in classes if other != "verb"), chosen)
    elif not governed and any(_is_telling_verb(reading) for reading in usual):
        chosen = "verb"
    kept = [reading for reading, word_class in zip(usual, classes, strict=True) if word_class == chosen]
    return _from_readings(token.text, tuple(kept), tagged, previous is None)


def _is_telling_verb(reading: WordForm) -> bool:
    """Whether this is a verb of influence, which the tagger takes for a noun in a short sentence."""
    known = reading.lemma in cues("verbs") or reading.lemma in directions("moving")
    return known and reading.kind in ("fin", "praet") and "ter" in reading.features


def _guess(token: "Token", features: frozenset[str]) -> WordForm:
    """Read a word that the dictionary lacks. A name or an acronym may stand in any case."""
    text, kind = token.text, token.tag_.lower()
    if text[0].isdigit():
        return WordForm(text, "num", frozenset())
    if not text[0].isalpha():
        return WordForm(text, "interp", frozenset())
    if not text[1:].islower() and len(text) > 1 and text != text.lower():
        return WordForm(text, "subst", frozenset())
    if features & {"nom", "acc"}:
        features |= {"nom", "acc"}
    looks_common = kind != "subst" or _COMMON_ENDING.search(text) or not has_dictionary()
    if text[0].isupper() and token.i and text.endswith("ę"):  # "Energę" can only be a form of "Energa".
        return WordForm(text[:-1] + "a", "subst", frozenset({"sg", "acc", "f"}))
    if text[0].isupper() and (token.i or token.pos_ == "PROPN" or not looks_common):
        return WordForm(token.lemma_.capitalize(), kind, features)
    return WordForm(token.lemma_.lower() or text, kind, features)


def _from_readings(text: str, found: tuple[WordForm, ...], tagged: frozenset[str], is_first: bool) -> Word:
    if text[0].isupper() and not is_first:
        found = tuple(sorted(found, key=lambda r: not (r.lemma[0].isupper() and "m1" not in r.features)))
    verbs = [r.lemma for r in found if r.kind in ("ger", "pact", "ppas") and "neg" not in r.features]
    word_class = _CLASSES.get(found[0].kind, "other")
    if word_class == "verb":
        verbs = sorted(
            (r.lemma for r in found), key=lambda verb: verb not in listed("grammar", "auxiliaries")
        )
    forms = frozenset().union(*map(forms_of, found))
    lemma = verbs[0] if word_class == "verb" else base_form(found[0])
    return Word(text, word_class, found, forms, tagged, is_first, lemma, next(iter(verbs), ""))
