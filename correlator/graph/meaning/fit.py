"""How well one end of each claim fits one end of a pattern."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from correlator.graph.arrays import Flags, Ints, places_in
from correlator.graph.meaning.asked import Asked
from correlator.graph.meaning.bearings import Bearings
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.phrase_fit import PhraseFit
from correlator.graph.meaning.told import Side, Told
from correlator.graph.meaning.weights import Signals, chance
from correlator.pattern.ends import GroundedEnd

_SURE_REASONS = ("name", "group", "narrower", "attributes")
_SURE_ROUGH = 1.5
_BEST_MATCH = 0.9
"""A match by meaning stays below one by name."""
ANOTHER_THING = 0.5
"""The most that a claim about another thing matches, however near the two are."""
_TELLING, _REPLACED, _QUALIFIED, _WHOLE = 0.35, 0.2, 0.25, 0.85


class Fitted(NamedTuple):
    """The ends of some claims, against a phrase."""

    signals: Signals
    match: Scores
    """From 0 to 1: about the chance that the end is the thing asked about."""


class EndFit:
    """An end of a pattern. With no phrases it is open, or stands for exactly the objects that it lists."""

    def __init__(
        self, told: Told, side: Side, end: GroundedEnd, phrases: Sequence[Asked], bearings: Bearings
    ) -> None:
        self.told, self.side, self.end, self.polarity = told, side, end, bearings.polarity
        self.phrases = [PhraseFit(told, side, each) for each in phrases]
        at = places_in(np.array([each.id for each in end.matches], np.int64), told.objects.id)
        self._by_name = np.array([*(each.match for each in end.matches), 0], np.float32).take(at)
        self.listed, at = self._by_name.take(told.ends[side]), at.take(told.ends[side])
        """The match that the end's object has by its name alone."""
        self.sure = np.array([*(each.reason in _SURE_REASONS for each in end.matches), False]).take(at)
        if self.phrases:
            self.listed *= self.sure | ~np.all([each.elsewhere for each in self.phrases], axis=0)
        self.rough: Scores = self.listed + np.float32(end.open)
        """A quick score of every claim, to choose candidates by. 0 rules one out."""
        if self.phrases:
            roughs = np.array([each.rough for each in self.phrases])
            self._phrase = roughs.argmax(axis=0)
            by_meaning = roughs.max(axis=0) * ~self.is_other_name(told.ends[side])
            self.rough = np.maximum(by_meaning, _SURE_ROUGH * self.listed * self.sure)
        self._best = float(self.rough.max(initial=0))

    def fitted(self, rows: Ints) -> Fitted:
        """Return the signals and the match of some claims. An end without phrases, or that is a place, has no signals."""
        if not self.phrases:
            return Fitted({}, self.rough[rows])
        if all(each.is_place for each in self.phrases):
            # A place stands for what happens there, whatever that is called.
            there = np.max([each.name[:, rows].mean(axis=0) for each in self.phrases], axis=0)
            return Fitted({}, np.maximum(_BEST_MATCH * there, (self.listed * self.sure)[rows]))
        distinct, back = np.unique(rows, return_inverse=True)
        signals = {"listed": self.listed[distinct], "behind_best": self._best - self.rough[distinct]}
        for number, phrase in enumerate(self.phrases):
            own = np.flatnonzero(self._phrase[distinct] == number)
            for name, values in phrase.signals(distinct[own]).items():
                signals.setdefault(name, np.zeros(len(distinct), np.float32))[own] = values
        match = _BEST_MATCH * chance("match", signals)
        is_another = _is_another_thing(signals)
        match[is_another] = match[is_another].clip(max=ANOTHER_THING)
        signals["match"] = match = np.maximum(match, (self.listed * self.sure)[distinct])
        return Fitted({name: values[back] for name, values in signals.items()}, match[back])

    def phrase_of(self, row: int) -> str:
        """Return the phrase that a claim fits best."""
        return self.phrases[int(self._phrase[row])].asked.text

    def is_other_name(self, objects: Ints) -> Flags:
        """A named thing never widens: where one is asked about, no other named thing stands in for it."""
        named = self.told.objects.named
        is_place = any(word.places is not None for each in self.phrases for word in each.asked.words)
        asks_one = not is_place and bool((named & (self._by_name == 1)).any())
        others: Flags = named & (self._by_name == 0) & asks_one
        # "Sandy" is Hurricane Sandy, but "Ford" is not the Ford Foundation.
        endings, rows = tuple(f" {each.asked.text}" for each in self.phrases), np.flatnonzero(others)
        others[rows] = [not name.endswith(endings) for name in self.told.objects.name[rows]]
        return others.take(objects)


def _is_another_thing(signals: Signals) -> Flags:
    """Whether each end is another thing than the phrase, by a rule that no fitted weight may outvote."""
    another: Flags = (
        (signals["lacks_name"] > 0)
        | (signals["is_rival"] > 0)  # Oil for gas.
        | (signals["strange_word"] > _TELLING)  # Mining for bitcoin mining, where nothing speaks of bitcoin.
        | ((signals["head"] > _WHOLE) & (signals["replaced"] > _REPLACED))  # Corn prices for beef prices.
        # Immigration policy for immigration. A mere kind of the thing would have been listed by its name.
        | ((signals["name_exactly"] > _WHOLE) & (signals["unasked"] > _QUALIFIED) & (signals["listed"] == 0))
    )
    return another
