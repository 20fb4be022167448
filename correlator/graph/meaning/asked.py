"""A phrase that was asked about, word by word: how like each word of the claims is, and how much it tells."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from correlator.graph.arrays import Flags
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.text_vectors import TextVectors
from correlator.graph.meaning.told import Told
from correlator.graph.meaning.vectors import LENGTH, WordVectors, unit
from correlator.graph.meaning.words import PLACE, Word, plain_words, words_of
from correlator.language.words.concepts import Concepts, load_concepts
from correlator.language.words.gazetteer import WORLD
from correlator.language.words.languages import ENGLISH, LANGUAGES, POLISH
from correlator.language.words.place_mentions import places_in
from correlator.language.words.places import lies_in, place_scope
from correlator.language.words.polish import readings
from correlator.language.words.stems import split_words
from correlator.pattern.spelling import is_english_word, is_slip

SYNONYM = 0.9
_DERIVED, _NEAREST, _KIN, _AKIN = 0.85, 0.85, 0.75, 0.65
_LEAST_COSINE, _FULL_COSINE, _LEAST_LIKENESS = 0.3, 0.85, 0.15
_RELATED = 0.4
"""The most for words that the concept groups tell apart. Vectors put gas next to oil."""
_IDLE = 0.2
"""The weight of a word of direction or measure."""
_MOST_WORDS, _SHORTEST_SLIP = 12, 5


@dataclass
class AskedWord:
    word: Word
    likeness: Scores
    """To each word of the index, from 0 to 1."""
    weight: float = 1.0
    named: bool = False
    """It is a name, so nothing else stands in for it."""
    phrases: list[list[list[int]]] = field(default_factory=list)
    """The synonyms of several words, each word as its forms in the index."""
    rivals: list[int] = field(default_factory=list)
    """The words near it in meaning that the concept groups tell apart from it."""
    places: Flags | None = None
    """For a place, which of the scope's places lie in it."""


class Asked:
    """One phrase, against the words of one scope."""

    def __init__(self, text: str, told: Told, vectors: WordVectors) -> None:
        self.text, self._told, self._concepts = text, told, load_concepts()
        phrase = self._concepts.read(text)
        self._language = language_of_phrase(text, told)
        words = list(dict.fromkeys(words_of(text, self._language, typed=True)))[:_MOST_WORDS]
        mentions = places_in(text, self._language, any_case=True)
        self.required_places = {PLACE + each.code for each in mentions if each.kind == "name"}
        """The places without which no claim fits. "Saudi bombing" and "Moscow's money" are often worded without theirs."""
        own = self._vectors(words, vectors)
        cosines = [told.index.vectors @ each / LENGTH**2 for each in own]
        names = self._names()
        self.words = [
            self._asked(word, each, word in names) for word, each in zip(words, cosines, strict=True)
        ]

        telling = {word for term in phrase.terms for word in self._plain(" ".join(term.words))}
        for each in self.words:
            if each.word not in telling and each.places is None:
                each.weight = _IDLE
            for term in phrase.terms:
                if term.group and not term.is_country and each.word in self._plain(" ".join(term.words)):
                    self._add_group(each, term.group)

        self.head = self._head(words)
        """Which word says what kind of thing is asked about: the "prices" of "car prices in Japan"."""
        self.likeness = np.array([each.likeness for each in self.words], np.float32).reshape(
            -1, len(told.rarity)
        )
        rarities = told.rarity_of((self.likeness >= _DERIVED) @ told.counts)
        self.telling = _shares(rarities * np.array([each.weight for each in self.words], np.float32))
        """The share of the phrase's meaning that each word bears."""
        self.known: Scores = (self.likeness * (told.counts > 0)).max(axis=1)
        """How like each word the likest word in scope is."""
        # A word with nothing like it in scope cannot tell one claim from another.
        self.weights = _shares(self.telling * (0.3 + 0.7 * self.known))
        self.vector = unit(self.weights @ own)
        self.cosines = _cosines(text, told)
        """To each of the index's ``text_vectors``."""

    def in_texts(self) -> Scores:
        """Return, for each word and each text of the index, the likeness of the best word or synonym there."""
        index = self._told.index
        found = np.zeros((len(self.words), len(index.lengths)), np.float32)
        for row, each in zip(found, self.words, strict=True):
            row[:] = index.best_in_texts(each.likeness)
            for phrase in each.phrases:
                holders = index.texts_with_all(phrase)
                row[holders] = np.maximum(row[holders], SYNONYM)
        return found

    def akin(self) -> dict[str, list[str]]:
        """Return, for the dictionary form of each word, those of the words in scope that mean about the same."""
        told, found = self._told, {}
        for each in self.words:
            rows = np.flatnonzero((each.likeness >= _AKIN) & (told.counts > 0) & (each.places is None))
            found[each.word.lemma] = sorted({told.index.words[at].lemma for at in rows.tolist()})
        return found

    def _head(self, words: list[Word]) -> int:
        written = split_words(self.text)
        head = self._plain(written[LANGUAGES[self._language].head_position(written)]) if written else []
        return words.index(head[0]) if head and head[0] in words else len(words) - 1

    def _plain(self, text: str) -> list[Word]:
        return plain_words(text, self._language)

    def _vectors(self, words: list[Word], vectors: WordVectors) -> Scores:
        index, rows = self._told.index, [at for at, word in enumerate(words) if word.has_vector]
        own = np.zeros((len(words), index.vectors.shape[1]), np.float32)
        own[rows] = index.vectors_of_words([words[at].lemma for at in rows], vectors)
        return own

    def _names(self) -> set[Word]:
        """Return the words whose capitals make them names. A first word's capital may only begin a question."""
        written = self.text.split()
        capitalised = [
            word for at, word in enumerate(written) if not (word[1:] if at == 0 else word).islower()
        ]
        listed = {word for term in self._concepts.read(self.text).terms if term.group for word in term.words}
        return set(self._plain(" ".join(capitalised))) - set(self._plain(" ".join(listed)))

    def _asked(self, word: Word, cosines: Scores, named: bool) -> AskedWord:
        told, index = self._told, self._told.index
        likeness = ((cosines - _LEAST_COSINE) / (_FULL_COSINE - _LEAST_COSINE)).clip(0, 1) * np.float32(
            _NEAREST
        )
        likeness[(likeness < _LEAST_LIKENESS) | named] = 0
        kin = index.kin_of(word) & (likeness > 0)
        likeness[kin] = np.maximum(likeness[kin], _KIN)
        if word.lemma.startswith(PLACE) and (code := word.lemma.removeprefix(PLACE)) != WORLD:
            parts = place_scope(code)
            likeness[[at for part in parts for at in index.by_stem.get(PLACE + part, ())]] = SYNONYM
            likeness[index.by_stem.get(word.stem, [])] = 1
            return AskedWord(word, likeness, named=True, places=lies_in(told.places, parts))
        stems = {word.stem, *(each.stem for code in told.languages for each in plain_words(word.lemma, code))}
        forms = [at for stem in stems for at in index.by_stem.get(stem, ())]
        likeness[forms] = [1 if index.words[at].lemma == word.lemma else SYNONYM for at in forms]
        if not told.counts[forms].any():
            if likeness.any() and not (is_english_word(word.lemma) or readings(word.lemma)):
                # The vector of a word that the model never met is near those of other strange words.
                named = self.text[:1].isupper() and word in self._plain(self.text.split()[0])
                likeness[(likeness < _KIN) | named] = 0
            likeness[self._slips(word)] = _DERIVED
        return AskedWord(word, likeness, named=named)

    def _slips(self, word: Word) -> list[int]:
        """Return the words in scope of which this one may be a mistyping."""
        if len(word.lemma) < _SHORTEST_SLIP or not word.lemma.isalpha():
            return []
        told = self._told
        slips = [
            at
            for lemma, at in told.index.by_lemma.items()
            if lemma[0] == word.lemma[0] and told.counts[at] and is_slip(word.lemma, lemma)
        ]
        return [] if slips and is_english_word(word.lemma) else slips

    def _add_group(self, asked: AskedWord, group: str) -> None:
        index, own = self._told.index, {group, *self._concepts.kinds(group)}
        for code in (code for code in self._told.languages if code in LANGUAGES):
            members = _members(self._concepts, code)
            synonyms = [phrase for each in sorted(own) for phrase in members.get(each, ())]
            kin = {asked.word.stem, *(word.stem for phrase in synonyms for word in phrase)}
            rivals = {
                p[0].lemma
                for each, phrases in members.items()
                if each not in own
                for p in phrases
                if len(p) == 1
            }
            for at in np.flatnonzero(asked.likeness).tolist():
                if index.words[at].lemma in rivals and index.words[at].stem not in kin:
                    asked.likeness[at] = min(asked.likeness[at], _RELATED)
                    asked.rivals.append(at)
            for phrase in synonyms:
                found = [index.by_lemma.get(word.lemma) for word in phrase]
                if len(phrase) == 1 and found[0]:
                    asked.likeness[found[0]] = max(asked.likeness[found[0]], SYNONYM)
                elif len(phrase) > 1:
                    asked.phrases.append([index.by_stem.get(word.stem, []) for word in phrase])


def language_of_phrase(text: str, told: Told) -> str:
    """A few words seldom show their language, so that of the scope decides where it has no English."""
    if load_concepts().read(text).polish:
        return POLISH.code
    listed = [code for code in told.languages if code in LANGUAGES]
    return listed[0] if listed and ENGLISH.code not in listed else ENGLISH.code


def _cosines(text: str, told: Told) -> Scores:
    """Return how like a text each name and sentence of the index is."""
    vectors = told.index.text_vectors
    if not len(vectors):
        return np.zeros(0, np.float32)
    return np.asarray(vectors @ TextVectors().codes([text])[0].astype(np.float32) / LENGTH**2, np.float32)


@lru_cache(maxsize=8)
def _members(concepts: Concepts, language: str) -> dict[str, list[list[Word]]]:
    members: dict[str, list[list[Word]]] = {}
    for phrase, group in concepts.phrases(language):
        members.setdefault(group, []).append(plain_words(phrase, language))
    return members


def _shares(weights: Scores) -> Scores:
    return np.asarray(weights / max(weights.sum(), 1e-9), np.float32)
