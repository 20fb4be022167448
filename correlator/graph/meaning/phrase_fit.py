"""How one end of each claim stands to one phrase: by its words, and by the vectors of whole texts."""

import numpy as np

from correlator.graph.arrays import Flags, Ints
from correlator.graph.meaning.asked import SYNONYM, Asked
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.told import Side, Told

_IN_THE_PLACE = 0.8
"""How far a thing that happens in a place stands for the place."""
_NAMING = 0.75
_LEAST_ROUGH, _LEAST_COSINE = 0.25, 0.3
_KNOWN, _SAME_WORD = 0.6, 0.75
_FAR = 12


class PhraseFit:
    """Each of ``name``, ``other``, ``sentence`` and ``passage`` has a row for each word and a column for each claim."""

    def __init__(self, told: Told, side: Side, asked: Asked) -> None:
        self.asked, self._told, self._side = asked, told, side
        self.is_place = all(word.places is not None for word in asked.words)
        possible = self._hold_words()
        self._cosines = [asked.cosines.take(told.name_rows[each]) for each in (side, 1 - side)]
        self.sentence_cosine = asked.cosines.take(told.sentence_rows)
        name, other, sentence, passage = (
            share(asked.weights, each) for each in (self.name, self.other, self.sentence, self.passage)
        )
        spoken = share(asked.telling, self.sentence + self.passage) / 2
        self.presence = float((spoken * possible).max(initial=0))
        """The largest share of the phrase that any one claim speaks of."""
        # Words that name another end of the sentence's claims are spoken for: "A raised B" says nothing of B's effects.
        self._taken = (self._in_sentence(np.maximum(name, other), _NAMING) - name).clip(0)
        self._rival_name = (
            self._in_sentence(np.maximum(*self._cosines), _LEAST_COSINE) - self._cosines[0]
        ).clip(0)
        rough = (
            0.2 * name + 0.4 * sentence + 0.2 * passage + 0.8 * self._cosines[0] + 0.9 * self.sentence_cosine
        )
        rough -= 0.3 * self._taken
        possible &= rough > min(_LEAST_ROUGH, 0.4 * rough.max(initial=0, where=possible))
        self.rough: Scores = np.where(possible, rough, 0).astype(np.float32)

    def name_shares(self, *, own: bool) -> Scores:
        """Return the share of the phrase that each claim holds in its name at this end, or at the other."""
        return self._in_names[not own]

    def signals(self, rows: Ints) -> dict[str, Scores]:
        """Return what is known of some claims' ends. Most signals are the share of the phrase that something holds."""
        told, asked, weights = self._told, self.asked, self.asked.weights
        own, words = told.name_words(self._side, rows), told.sentence_words(rows)
        name, sentence, passage = self.name[:, rows], self.sentence[:, rows], self.passage[:, rows]
        nearness = _nearness(words, own, told.name_words(0 if self._side else 1, rows))
        beside = np.maximum((asked.likeness[:, words] * nearness).max(axis=2), name)
        rarity, asked_for = told.rarity[own], asked.likeness.max(axis=0)[own]
        extra = (asked_for < _SAME_WORD) * rarity / rarity.sum(axis=1, keepdims=True).clip(0.1)

        def weakest(held: Scores) -> Scores:
            return np.asarray(1 - ((1 - held) * (weights / weights.max())[:, None]).max(axis=0), np.float32)

        lacks_name, is_rival = np.zeros((2, len(rows)), np.float32)
        for row, word in enumerate(asked.words):
            if word.named:
                lacks_name[passage[row] == 0] = 1
            if word.places is not None and word.word.lemma in asked.required_places:
                # A passage on Iceland may mention Ireland.
                lacks_name[(sentence[row] == 0) & ~word.places.take(told.claims.place[rows])] = 1
            if word.rivals:
                is_rival[np.isin(own, word.rivals).any(axis=1) & (sentence[row] < SYNONYM)] = 1
        return {
            "name": share(weights, name),
            "name_exactly": share(weights, name**3),
            "name_filled": (asked_for * rarity).sum(axis=1) / rarity.sum(axis=1).clip(0.1),
            "name_weakest": np.where(own > 0, asked_for, 1).min(axis=1),
            # The name lacks a word of the phrase, and has another in its place: "feed costs" for "beef prices".
            "replaced": share(asked.telling, name < _SAME_WORD) * extra.sum(axis=1),
            "unasked": (extra * ~told.index.is_carrier[own]).sum(axis=1),
            "head": name[asked.head],
            "head_beside": beside[asked.head],
            "beside_least": beside.min(axis=0),
            "name_words_cosine": told.name_vectors(self._side, rows) @ asked.vector,
            "name_cosine": self._cosines[0][rows],
            "beside": share(weights, beside),
            "beside_weakest": weakest(beside),
            "sentence": share(weights, sentence),
            "sentence_exactly": share(weights, sentence**3),
            "sentence_cosine": self.sentence_cosine[rows],
            "passage": share(weights, passage),
            "passage_telling": share(asked.telling, passage),
            "passage_weakest": weakest(passage),
            "other_end": share(weights, self.other[:, rows]),
            "other_end_cosine": self._cosines[1][rows],
            "taken": self._taken[rows],
            "better_name": self._rival_name[rows],
            "lacks_word": ((1 - passage) ** 2 * asked.telling[:, None]).max(axis=0),
            "strange_word": np.full(len(rows), (asked.telling * (asked.known < _KNOWN)).max(), np.float32),
            "lacks_name": lacks_name,
            "is_rival": is_rival,
            "brevity": np.full(len(rows), 1 / len(weights), np.float32),
        }

    def _hold_words(self) -> Flags:
        """Find the phrase's words in and around each claim, and return which claims are of its places."""
        told, asked, side = self._told, self.asked, self._side
        held = asked.in_texts()
        self.name, self.other = (held.take(told.names[each], axis=1) for each in (side, 1 - side))
        self._in_names = share(asked.telling, self.name), share(asked.telling, self.other)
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
        self.elsewhere: Flags = told.is_placed & ~possible
        """Which claims are of another place than one that the phrase names."""
        if self.is_place:
            possible &= self.name.any(axis=0)
        self.sentence = np.maximum(in_sentence, self.name)
        self.passage = np.maximum(around, self.sentence)
        return possible

    def _in_sentence(self, scores: Scores, least: float) -> Scores:
        """Return, for each claim, the best score of its sentence's claims. Low scores do not spread."""
        sentences, good = self._told.sentence, np.flatnonzero(scores > least)
        best = np.zeros(len(self._told.index.lengths), np.float32)
        np.maximum.at(best, sentences[good], scores[good])
        return np.asarray(best.take(sentences), np.float32)


def share(weights: Scores, held: Scores) -> Scores:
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
