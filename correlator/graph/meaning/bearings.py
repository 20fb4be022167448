"""Which way a phrase points, learned from its vectors: "turmoil" is against "stability".

Three small networks turn a phrase into a bearing. Two bearings that point apart are opposites.
``training/polarity`` makes the weights.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from correlator.graph.meaning.asked import language_of_phrase
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.polarity import by_sense, polarity
from correlator.graph.meaning.text_vectors import TextVectors
from correlator.graph.meaning.told import Told
from correlator.graph.meaning.vectors import LENGTH, WordVectors
from correlator.graph.meaning.words import words_of
from correlator.language.models.embedder import DEFAULT_EMBEDDER, DEFAULT_NAME_EMBEDDER

MOST_WORDS = 8
SCALE, SHARPNESS = 8 / LENGTH, 0.6
"""What the network's input is multiplied by, and what makes log-odds of a product of bearings."""
_LISTED, _PRIOR = 1.5, -1.5
"""Log-odds of being opposites: what the word lists add, and what holds of any two phrases that were matched."""
_REMEMBERED = 20_000

_recent: dict[tuple[str, str], Scores | None] = {}


class Bearings:
    """Tells opposites in one scope. With other models than the default ones, the word lists decide alone."""

    def __init__(self, told: Told, vectors: WordVectors) -> None:
        self._told, self._words, self._texts = told, vectors, TextVectors()
        self._is_trained = (vectors.model, self._texts.model) == (DEFAULT_NAME_EMBEDDER, DEFAULT_EMBEDDER)

    def polarity(self, first: str, second: str) -> int:
        """Return -1 if two phrases speak of a thing from opposite sides, and else 1."""
        listed = polarity(first, second)
        if not self._is_trained or first.casefold() == second.casefold() or by_sense(first, second):
            return listed
        one, other = self._of(first), self._of(second)
        if one is None or other is None:
            return listed
        return -1 if _PRIOR + _LISTED * (listed < 0) - SHARPNESS * float(one @ other) > 0 else 1

    def _of(self, text: str) -> Scores | None:
        """A place or a number points nowhere."""
        key = text, language_of_phrase(text, self._told)
        try:
            return _recent[key]
        except KeyError:
            if len(_recent) > _REMEMBERED:
                _recent.clear()
        index, lemmas = self._told.index, lemmas_of(*key)
        found = _recent[key] = (
            bearing(index.vector_of_text(text, self._texts), index.vectors_of_words(lemmas, self._words))
            if lemmas
            else None
        )
        return found


def lemmas_of(text: str, language: str) -> list[str]:
    return [word.lemma for word in words_of(text, language) if word.has_vector][:MOST_WORDS]


def bearing(whole: Scores, words: Scores) -> Scores:
    """Return the bearing of a phrase, given its own vector and those of its words."""
    each, own = _layer("words", words * SCALE).clip(0), _layer("whole", whole[None] * SCALE).clip(0)
    pooled = each.sum(axis=1, keepdims=True) / 2, each.max(axis=1, keepdims=True), own
    found = np.tanh(_layer("bearing", _layer("hidden", np.concatenate(pooled, axis=2)).clip(0)))
    return np.asarray(found.ravel() / len(found) ** 0.5, np.float32)


def _layer(name: str, values: Scores) -> Scores:
    """The first axis of the weights, and of the result, is for the networks."""
    return values @ _weights()[f"{name}.weight"].swapaxes(1, 2) + _weights()[f"{name}.bias"][:, None]


@cache
def _weights() -> dict[str, Scores]:
    with files(__package__).joinpath("bearings.npz").open("rb") as file, np.load(file) as saved:
        return {name: saved[name].astype(np.float32) for name in saved.files}
