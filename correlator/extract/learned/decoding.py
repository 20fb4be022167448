"""From the network's chances for pairs of words to links between phrases."""

import re
from functools import partial
from typing import NamedTuple, get_args

import numpy as np
from scipy.special import expit, logit

from correlator.extract.learned.network import Floats, Scores
from correlator.model.claims import Stance
from correlator.model.signs import Sign

LEAST_CHANCE = 0.75
"""Where the network says this, a link is about as often right as wrong."""
_SLOPE, _SHIFT = 0.58, -0.5
"""The network is too sure. These, fitted on the tuning sentences, take its log-odds to the true ones."""
_DENIED = get_args(Stance).index("denied")
_MOST_DOUBT = 0.05
"""A link with a greater chance of being a denial is not asserted, since that is the worst misreading."""
_MOVES: tuple[Sign, ...] = ("+", "-", "?")
_HYPHENATED = re.compile(r"\w-\w")
_WITHIN_PHRASE = re.compile(r"(?:[ '’-]|\b(?:s|of|in|for|on|to|from|the|an?|w|na|do|dla|z)\b)*")
_JOINING_WORDS = frozenset().union(
    "a an the of in on at to for from by with and or as that its their s is are was were be".split(),  # noqa: SIM905
    "i oraz lub w we z ze na do od dla o po przez się".split(),  # noqa: SIM905
)
"""No phrase starts or ends with one of these."""


class End(NamedTuple):
    """A slice of a sentence, and which way the sentence has that thing move."""

    start: int
    end: int
    move: Sign


class Link(NamedTuple):
    """A source and a target, and the chance that the sentence does link them so."""

    ends: tuple[End, End]
    stance: Stance
    confidence: float

    def shifted(self, by: int) -> "Link":
        source, target = (end._replace(start=end.start + by, end=end.end + by) for end in self.ends)
        return self._replace(ends=(source, target))


def decode(scores: Scores, text: str, least: float = LEAST_CHANCE) -> list[Link]:
    """Return the links of a sentence, in the order in which they stand.

    The likeliest pair of words is widened to two phrases, all pairs within those are spent, and so on.
    """
    phrases, links = _Phrases(scores, text), list[Link]()
    chances = scores.links * np.outer(phrases.can_be_edge, phrases.can_be_edge)
    np.fill_diagonal(chances, 0)
    while (chance := float(chances.max())) >= least:
        first, second = divmod(int(chances.argmax()), len(chances))
        source = phrases.around(first, second, scores.links[:, second] / chance)
        target = phrases.around(second, first, scores.links[first] / chance)
        chances[source, target] = chances[target, source] = 0
        if source.start < target.stop and target.start < source.stop:
            continue
        cells = scores.links[source, target]
        source_move, target_move, stance = (
            (kind[source, target] * cells[..., None]).sum((0, 1)) / cells.sum()
            for kind in (scores.source_moves, scores.target_moves, scores.stances)
        )
        ends = _end(scores, source, source_move), _end(scores, target, target_move)
        chance *= _sureness(source_move, target_move)
        is_unclear = chance < least or (stance[_DENIED] > _MOST_DOUBT and stance.argmax() != _DENIED)
        if not is_unclear and not any(
            all(map(partial(_is_same_phrase, text), ends, link.ends)) for link in links
        ):
            links.append(Link(ends, get_args(Stance)[stance.argmax()], _calibrated(chance)))
    return sorted(links)


def _sureness(source_move: Floats, target_move: Floats) -> float:
    """Return the chance that a link has not the opposite sign. A sign that the network doubts is a coin's toss.

    >>> _sureness(np.array([1, 0, 0]), np.array([0.25, 0.75, 0])), _sureness(np.array([0, 0, 1]), np.array([0.5, 0.5, 0]))
    (0.75, 1.0)
    """
    first, second = int(source_move.argmax()), int(target_move.argmax())
    if "?" in (_MOVES[first], _MOVES[second]):
        return 1.0
    return 1 - float(
        source_move[first] * target_move[1 - second] + source_move[1 - first] * target_move[second]
    )


def _calibrated(chance: float) -> float:
    return round(float(expit(_SLOPE * logit(min(chance, 0.995)) + _SHIFT)), 2)


def _is_same_phrase(text: str, first: End, second: End) -> bool:
    """Whether two ends overlap, or are two parts of one phrase, as against two members of a list."""
    return bool(_WITHIN_PHRASE.fullmatch(text[min(first.end, second.end) : max(first.start, second.start)]))


def _end(scores: Scores, phrase: slice, moves: Floats) -> End:
    first, *_, last = scores.candidates[[phrase.start, phrase.stop - 1]]
    return End(scores.words[first][0], scores.words[last][1], _MOVES[moves.argmax()])


class _Phrases:
    """Finds phrases as slices of the candidates. A word that is in one keeps it for all its links."""

    def __init__(self, scores: Scores, text: str) -> None:
        self._scores = scores
        self._known: list[slice] = []
        spans = [scores.words[number] for number in scores.candidates]
        words = [text[start:end] for start, end in spans]
        self.can_be_edge = np.array([word[0].isalnum() and word not in _JOINING_WORDS for word in words])
        self._can_start = self.can_be_edge & [
            not _HYPHENATED.fullmatch(text[max(0, a - 2) : a + 1]) for a, _ in spans
        ]
        self._can_end = self.can_be_edge & [not _HYPHENATED.fullmatch(text[b - 1 : b + 2]) for _, b in spans]

    def around(self, word: int, other: int, support: Floats) -> slice:
        """Return the phrase that holds one word and not the other. ``support`` is how well each word shares its link."""
        for phrase in self._known:
            if phrase.start <= word < phrase.stop and not phrase.start <= other < phrase.stop:
                return phrase
        reach = self._scores.before.shape[1]
        starts = range(max(word - reach + 1, other + 1 if other < word else 0), word + 1)
        ends = range(word, min(word + reach, other if other > word else len(support)))
        options = [
            slice(start, end + 1)
            for start in starts
            if self._can_start[start]
            for end in ends
            if self._can_end[end] and self._scores.candidates[end] - self._scores.candidates[start] < reach
        ]
        self._known.append(
            max(options, key=lambda each: self._fit(each, support), default=slice(word, word + 1))
        )
        return self._known[-1]

    def _fit(self, phrase: slice, support: Floats) -> float:
        """How far a phrase's own words agree that it starts and ends where it does. The root was tuned."""
        places, rows = self._scores.candidates[phrase], np.arange(phrase.start, phrase.stop)
        votes = self._scores.before[rows, places - places[0]] * self._scores.after[rows, places[-1] - places]
        return float((votes / (places[-1] - places[0] + 1)) ** 0.25 @ np.minimum(support[phrase], 1))
