"""How well one end of each claim fits one end of a pattern."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from correlator.graph.arrays import Flags, Ints, places_in
from correlator.graph.meaning.asked import SYNONYM, Asked
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.told import Side, Told
from correlator.pattern.ends import GroundedEnd

END_SIGNALS = (
    "name", "name_exactly", "name_filled", "name_vector", "sentence", "sentence_exactly", "sentence_weakest",
    "beside", "beside_weakest", "passage", "passage_weakest", "other_end", "listed", "best_in_scope", "brevity",
)  # fmt: skip
"""What the model knows of an end. Most are the share of the phrase's words that something holds."""

_TERSE, _LEEWAY = 2, 0.5
"""A phrase of more words than this holds idle ones, so a claim need hold only half as much of it."""
_IN_THE_PLACE = 0.8
"""How far a thing that happens in a place stands for the place."""
_SURE_REASONS = ("name", "group", "narrower", "attributes")
_ANOTHER_THING = 0.65
"""For a claim that lacks a name asked about, or is of a related thing: oil for gas."""
_UNNAMED, _ONLY_BESIDE = 0.1, 0.44
"""An end whose name holds next to nothing of the phrase is another thing in the same sentence: a lead at most."""
_FAR = 12


class Fitted(NamedTuple):
    """The ends of some claims, against a phrase."""

    signals: Scores
    match: Scores
    """From 0 to 1: how much of the phrase the end says, by its name, the words beside it and its passage."""


class EndFit:
    """An end of a pattern. With no phrases it is open, or stands for exactly the objects that it lists."""

    def __init__(self, told: Told, side: Side, end: GroundedEnd, phrases: Sequence[Asked] = ()) -> None:
        self.told, self.side, self.end = told, side, end
        self.phrases = [_PhraseFit(told, side, each) for each in phrases]
        at = places_in(np.array([each.id for each in end.matches], np.int64), told.objects.id)
        self._by_name = np.array([*(each.match for each in end.matches), 0], np.float32).take(at)
        self.listed, at = self._by_name.take(told.ends[side]), at.take(told.ends[side])
        """The match that the end's object has by its name alone."""
        self.sure = np.array([*(each.reason in _SURE_REASONS for each in end.matches), False]).take(at)
        self.rough: Scores = self.listed + np.float32(end.open)
        """A quick score of every claim, to choose candidates by. 0 rules one out."""
        if self.phrases:
            roughs = np.array([each.rough for each in self.phrases])
            self._phrase = roughs.argmax(axis=0)
            self.rough = np.maximum(
                roughs.max(axis=0) * ~self.is_other_name(told.ends[side]), 1.8 * self.listed * self.sure
            )
        self._best = float(self.rough.max(initial=0)) / 2

    @property
    def leeway(self) -> float:
        """What the least shares of a phrase are multiplied by."""
        return min((each.leeway for each in self.phrases), default=1)

    @property
    def presence(self) -> float:
        """The largest share of a phrase that any one claim speaks of, at either end."""
        return max((each.presence for each in self.phrases), default=0)

    def fitted(self, rows: Ints) -> Fitted:
        """Return the signals and the match of some claims. An end without phrases has no signals."""
        signals = np.zeros((len(rows), len(END_SIGNALS)), np.float32)
        if not self.phrases:
            return Fitted(signals, self.rough[rows])
        distinct, back = np.unique(rows, return_inverse=True)
        signals, match = signals[: len(distinct)], np.zeros(len(distinct), np.float32)
        for number, phrase in enumerate(self.phrases):
            own = np.flatnonzero(self._phrase[distinct] == number)
            named, match[own] = phrase.signals(distinct[own])
            named |= {"listed": self.listed[distinct[own]], "best_in_scope": np.full(len(own), self._best)}
            signals[own] = np.column_stack([named[name] for name in END_SIGNALS])
        return Fitted(signals[back], np.maximum(match, (self.listed * self.sure)[distinct])[back])

    def phrase_of(self, row: int) -> str:
        """Return the phrase that a claim fits best."""
        return self.phrases[int(self._phrase[row])].asked.text

    def is_other_name(self, objects: Ints) -> Flags:
        """A named thing never widens: where one is asked about, no other named thing stands in for it."""
        named = self.told.objects.named
        is_place = any(word.places is not None for each in self.phrases for word in each.asked.words)
        asks_one = not is_place and bool((named & (self._by_name == 1)).any())
        others: Flags = named & (self._by_name == 0) & asks_one
        return others.take(objects)


class _PhraseFit:
    """Each of ``name``, ``other``, ``sentence`` and ``passage`` has a row for each word and a column for each claim."""

    def __init__(self, told: Told, side: Side, asked: Asked) -> None:
        self.asked, self._told, self._side = asked, told, side
        self.leeway = _LEEWAY if len(asked.words) > _TERSE else 1
        held = asked.in_texts()
        self.name, self.other = (held.take(told.names[each], axis=1) for each in (side, 1 - side))
        self._in_names = _share(asked.telling, self.name), _share(asked.telling, self.other)
        around = np.maximum(held.take(told.passage, axis=1), held.take(told.title, axis=1))
        in_sentence = held.take(told.sentence, axis=1)
        possible = np.ones(len(told), bool)
        for row, word in enumerate(asked.words):
            if word.places is not None:
                there = word.places.take(told.end_places[side])
                self.name[row] = np.maximum(self.name[row], there * np.float32(_IN_THE_PLACE))
                around[row] = np.maximum(around[row], word.places.take(told.claims.place))
                if word.word.lemma in asked.required_places:
                    possible &= np.maximum.reduce([self.name[row], in_sentence[row], around[row]]) > 0
        if all(word.places is not None for word in asked.words):
            possible &= self.name.any(axis=0)
        self.sentence = np.maximum(in_sentence, self.name)
        self.passage = np.maximum(around, self.sentence)
        name, other, sentence, passage = (
            _share(asked.weights, each) for each in (self.name, self.other, self.sentence, self.passage)
        )
        self.presence = (
            float((_share(asked.telling, self.sentence + self.passage) * possible).max(initial=0)) / 2
        )
        # Words that name another end of the sentence's claims are spoken for: "A raised B" says nothing of B's effects.
        taken = np.zeros(len(told.index.lengths), np.float32)
        if len(naming := np.flatnonzero(np.maximum(name, other) > 0.75)):
            np.maximum.at(taken, told.sentence[naming], np.maximum(name, other)[naming])
        possible &= taken.take(told.sentence) - name < 0.65
        rough = 0.7 * name + sentence + 0.3 * passage
        self.rough: Scores = np.where(possible & (rough > 0.3 * self.leeway), rough, 0).astype(np.float32)

    def name_shares(self, *, own: bool) -> Scores:
        """Return how much of the phrase each claim's name says: that of this end, or that of the other."""
        return self._in_names[not own]

    def signals(self, rows: Ints) -> tuple[dict[str, Scores], Scores]:
        told, asked, weights = self._told, self.asked, self.asked.weights
        name, sentence, passage = self.name[:, rows], self.sentence[:, rows], self.passage[:, rows]
        own, words = told.name_words(self._side, rows), told.sentence_words(rows)
        nearness = _nearness(words, own, told.name_words(0 if self._side else 1, rows))
        beside = np.maximum((asked.likeness[:, words] * nearness).max(axis=2), name)
        rarity = told.rarity[own]

        def weakest(held: Scores) -> Scores:
            return np.asarray(1 - ((1 - held) * (weights / weights.max())[:, None]).max(axis=0), np.float32)

        signals = {
            "name": _share(weights, name),
            "name_exactly": _share(weights, name**3),
            "name_filled": (asked.likeness.max(axis=0)[own] * rarity).sum(axis=1)
            / rarity.sum(axis=1).clip(0.1),
            "name_vector": told.name_vectors(self._side, rows) @ asked.vector,
            "sentence": _share(weights, sentence),
            "sentence_exactly": _share(weights, sentence**3),
            "sentence_weakest": weakest(sentence),
            "beside": _share(weights, beside),
            "beside_weakest": weakest(beside),
            "passage": _share(weights, passage),
            "passage_weakest": weakest(passage),
            "other_end": _share(weights, self.other[:, rows]),
            "brevity": np.full(len(rows), 1 / len(weights), np.float32),
        }
        said = 0.3 * name + 0.3 * beside + 0.2 * sentence + 0.2 * passage
        match = 0.9 * _share((weights + asked.telling) / 2, said)
        match = np.where(signals["name"] < _UNNAMED, match.clip(max=_ONLY_BESIDE), match)
        for row, word in enumerate(asked.words):
            if word.named:
                match[passage[row] == 0] *= _ANOTHER_THING
            if word.rivals:
                match[np.isin(own, word.rivals).any(axis=1) & (sentence[row] < SYNONYM)] *= _ANOTHER_THING
        return signals, match


def _share(weights: Scores, held: Scores) -> Scores:
    """Summed word by word, so that a claim's share does not depend on which other claims there are."""
    return np.asarray((weights[:, None] * held).sum(axis=0), np.float32)


def _nearness(words: Ints, own: Ints, other: Ints) -> Scores:
    """Return how far each word of a sentence belongs to one end's name, and not to the other's."""
    mine, theirs = _distances(words, own), _distances(words, other)
    side = np.where(mine <= theirs, 1, np.where(theirs == 0, 0, 0.4))
    return np.asarray(side * (0.3 + 0.7 * 0.8 ** np.arange(_FAR + 1)).take(mine), np.float32)


def _distances(words: Ints, name: Ints) -> Ints:
    """Return how many words lie between each word of a sentence and the nearest word of a name."""
    places = np.arange(words.shape[1])
    held = (words[:, :, None] == name[:, None, :]).any(axis=2) & (words > 0)
    before = np.maximum.accumulate(np.where(held, places, -_FAR), axis=1)
    after = np.minimum.accumulate(np.where(held, places, len(places) + _FAR)[:, ::-1], axis=1)[:, ::-1]
    distances: Ints = np.minimum(places - before, after - places).clip(max=_FAR)
    return distances
