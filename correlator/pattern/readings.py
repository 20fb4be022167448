"""The ways in which a question can be read, from its words alone. Grounding then chooses among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, islice

from correlator.pattern.forms import Matcher, Span, Word, split_question

_MOST_READINGS = 16
_MOST_WORDS = 40

Words = tuple[Word, ...]


@dataclass(frozen=True)
class QuestionEnds:
    """The words of each end. An end with none is open."""

    source: Words = ()
    target: Words = ()
    via: Words = ()
    direction: int = 0
    """1 if it asks what raises, -1 if it asks what lowers."""
    supply: bool = False
    keywords: bool = False
    """No form of question fits, so the words were taken in the order given."""
    cut: bool = False
    """Nothing in the keywords shows that the ends part here."""


@dataclass(frozen=True)
class Question:
    """The readings, likeliest first, and what holds for all of them."""

    readings: list[QuestionEnds]
    directly: bool
    time: str
    """Words about time, which a pattern cannot express."""


def spoken(words: Sequence[Word]) -> str:
    """Return words as they were typed."""
    return " ".join([*(word.text + word.trail for word in words[:-1]), *(word.text for word in words[-1:])])


@lru_cache(maxsize=1024)
def read_question(text: str) -> Question:
    """Return the readings of a question in English or Polish, or of bare keywords. There is always one.

    >>> first = read_question("Co wpływa na ceny energii?").readings[0]
    >>> spoken(first.source), spoken(first.target)
    ('', 'ceny energii')
    """
    typed = tuple(split_question(text))
    whole = QuestionEnds(typed or (Word(text, ""),), keywords=True)
    if not typed or len(typed) > _MOST_WORDS:
        return Question([whole], False, "")
    words, _ = _without(typed, "polite", at_start=True)
    words, _ = _without(words, "idle")
    words, directly = _without(words, "directly")
    words, time = _without(words, "time")
    readings = list(islice(dict.fromkeys([*_with_via(words), *_by_form(words)]), _MOST_READINGS))
    if readings:
        readings.sort(key=_oddness)
        return Question([*readings, whole], bool(directly), spoken(time))
    return Question(
        list(islice(dict.fromkeys(_as_keywords(words, whole)), _MOST_READINGS)), False, spoken(time)
    )


def _without(words: Words, name: str, *, at_start: bool = False) -> tuple[Words, Words]:
    """Take out the phrases of a list. One with a capital in mid-sentence belongs to a name, and stays."""
    matcher, at = Matcher(words), 0
    kept: list[Word] = []
    taken: list[Word] = []
    while at < len(words):
        ends = [] if (at_start and kept) or (at and words[at].text.istitle()) else matcher.ends(name, at)
        end = ends[0] if ends else at + 1
        (taken if ends else kept).extend(words[at:end])
        at = end
    return (tuple(kept), tuple(taken)) if kept else (words, ())


def _by_form(words: Words) -> Iterator[QuestionEnds]:
    matcher = Matcher(words)
    for slots in matcher.fits():
        source, target = (words[slice(*slots.get(slot, (0, 0)))] for slot in "AB")
        reading = QuestionEnds(source, target)
        if not (source and target):
            # With both ends named the answer states the sign, and a filter would only hide the opposite one.
            own = [at for at in range(len(words)) if not _within(at, list(slots.values()))]
            said = {name for name in ("raises", "lowers", "supplies") for at in own if matcher.ends(name, at)}
            reading = replace(
                reading, direction=("raises" in said) - ("lowers" in said), supply="supplies" in said
            )
        yield reading


def _oddness(reading: QuestionEnds) -> int:
    """Count the signs that a verb or a preposition was taken for part of a name."""
    oddness = 0
    for words in filter(None, (reading.source, reading.target)):
        matcher = Matcher(words)
        oddness += 2 * sum(bool(matcher.ends("small", at)) for at in {0, len(words) - 1})
        oddness += 2 * (words[-1].key == "the")
        if len(words) > 1:
            oddness += bool(matcher.ends("steers", 0))
            oddness += any(len(words) in matcher.ends("moves", at) for at in range(1, len(words)))
    return oddness


def _within(position: int, spans: list[Span]) -> bool:
    return any(start <= position < end for start, end in spans)


def _with_via(words: Words) -> Iterator[QuestionEnds]:
    matcher = Matcher(words)
    for at in range(2, len(words) - 1):
        for end in matcher.ends("through", at):
            if words[end:]:
                yield from (replace(reading, via=words[end:]) for reading in _by_form(words[:at]))


def _as_keywords(words: Words, whole: QuestionEnds) -> Iterator[QuestionEnds]:
    yield whole
    runs = _runs(words)
    pairs = sorted(combinations(range(len(runs)), 2), key=lambda pair: (pair[0], -pair[1]))
    yield from (QuestionEnds(runs[first], runs[last], keywords=True) for first, last in pairs)
    content = tuple(word for run in runs for word in run)
    if content:
        yield QuestionEnds(content, keywords=True)
    for at in range(1, len(content)):
        yield QuestionEnds(content[:at], content[at:], keywords=True, cut=True)


def _runs(words: Words) -> list[Words]:
    """Return the stretches of words between filler words and commas."""
    matcher, at = Matcher(words), 0
    runs: list[list[Word]] = [[]]
    while at < len(words):
        ends = matcher.ends("filler", at)
        if not ends and any(letter.isalnum() for letter in words[at].text):
            runs[-1].append(words[at])
        if ends or words[at].comma:
            runs.append([])
        at = ends[0] if ends else at + 1
    return [tuple(run) for run in runs if run]
