"""The question step without an LLM: of a question's readings, take the one whose ends are known objects."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from correlator.language.words.stems import split_words
from correlator.model.patterns import Condition, Pattern, Relation
from correlator.model.signs import Sign
from correlator.pattern.attributes import values_in_scope
from correlator.pattern.likeness import likeness
from correlator.pattern.phrases import Grounder
from correlator.pattern.readings import QuestionEnds, Words, read_question, spoken

FAMILIES = ("supply", "control")

_ARTICLE = re.compile(r"^(?:the|an?)\s+(?=\S)", re.IGNORECASE)
_FIRST_WORD = re.compile(r"(\S+)\s+(?:(?:in|of)\s+)?(\S.*)", re.DOTALL)
_JOINER = re.compile(r",?\s+(?:and|or|i|oraz|lub|albo)\s+|,\s+|\s*/\s*", re.IGNORECASE)
_MOST_PARTS = 6
_MOST_VIA = 10
_CLASS_KEYS = ("type", "region")
_MOST_CLASSES = 50


class _Side(NamedTuple):
    """The phrases of one end, the weakest of their matches (0 if unknown), and whether a fall is meant."""

    phrases: tuple[str, ...] = ()
    match: float = 1.0
    falling: bool = False


def pattern_by_rules(grounder: Grounder, question: str) -> tuple[Pattern, list[str]]:
    """Return the pattern that a question stands for, and warnings about how it was read."""
    asked = read_question(question)
    reading, source, target = _likeliest(grounder, asked.readings)
    if reading.keywords and not target.phrases and _only_steered(grounder, source):
        source, target = target, source

    direction = -reading.direction if source.falling != target.falling else reading.direction
    signs: tuple[Sign, ...] = () if not direction else ("+",) if direction > 0 else ("-",)
    between = [
        match.name for phrase in _side(grounder, reading.via).phrases for match in grounder.close(phrase)
    ]
    relation = Relation(
        types=("supply",) if reading.supply else FAMILIES,
        signs=signs,
        depth=1 if asked.directly else None,
        via=tuple(between[:_MOST_VIA]),
    )
    warnings = []
    if asked.time and asked.time not in spoken(reading.source + reading.target):
        warnings.append(f'"{asked.time}" was left out of the pattern. Limit the dates with since and as_of.')
    if reading.keywords and question.endswith("?"):
        warnings.append('The question was read as keywords. Try a form such as "How does A affect B?".')
    return Pattern(_conditions(grounder, source), relation, _conditions(grounder, target)), warnings


def _conditions(grounder: Grounder, side: _Side) -> tuple[Condition, ...]:
    """Words that name no object may name a class of them, as "countries" and "Europe" do."""
    if len(side.phrases) == 1 and not side.match:
        asked = grounder.concepts.read(side.phrases[0])
        for key in _CLASS_KEYS:
            for value in values_in_scope(grounder.catalog, key, _MOST_CLASSES):
                like = likeness(asked, grounder.concepts.read(value), grounder.concepts, narrower=False)
                if like and not like.reversed:
                    return (Condition(key, (value,)),)
    return (Condition("about", side.phrases),) if side.phrases else ()


def _likeliest(grounder: Grounder, readings: list[QuestionEnds]) -> tuple[QuestionEnds, _Side, _Side]:
    scored = []
    for reading in readings:
        if reading.via and not _side(grounder, reading.via).match:
            continue
        source, target = _side(grounder, reading.source), _side(grounder, reading.target)
        lists_two = reading.keywords and not reading.target and _lists_two_ends(reading, source)
        if source.match and target.match and not lists_two:
            return reading, source, target
        # Keywords are cut in two only if both halves are known: "South Sudan" is not South and Sudan.
        if not reading.cut:
            known = sum(bool(side.phrases and side.match) for side in (source, target))
            scored.append((known, (reading, source, target)))
    return max(scored, key=lambda pair: pair[0])[1]


def _lists_two_ends(reading: QuestionEnds, side: _Side) -> bool:
    """Whether keywords are like "tariffs and hiring", as against "oil/gas" or "oil and gas prices"."""
    text = spoken(reading.source)
    return len(side.phrases) == 2 and "/" not in text and all(phrase in text for phrase in side.phrases)


def _side(grounder: Grounder, words: Words) -> _Side:
    if not words:
        return _Side()
    text = spoken(words)
    if grounder.exact(text) or (len(words) == 1 and not words[0].key):
        return _Side((text,), _best(grounder, text))
    whole = _simplest(grounder, text)
    if whole.match >= 0.9:
        return whole
    splits = [[_simplest(grounder, part) for part in parts] for parts in _splits(text)]
    for sides in splits:
        if all(side.match for side in sides):
            return _joined(sides)
    return _joined(splits[-1]) if splits and not whole.match and any(s.match for s in splits[-1]) else whole


def _joined(sides: list[_Side]) -> _Side:
    phrases = tuple(dict.fromkeys(phrase for side in sides for phrase in side.phrases))
    return _Side(phrases, min(side.match for side in sides), sides[0].falling)


def _splits(text: str) -> Iterator[list[str]]:
    """Yield a list of things as separate phrases: "oil and gas prices" as "oil prices" and "gas prices"."""
    parts = [part for part in _JOINER.split(text) if part]
    if not 1 < len(parts) <= _MOST_PARTS:
        return
    first, last = parts[0].split(), parts[-1].split()
    if len(last) > 1:
        yield [*(f"{part} {last[-1]}" for part in parts[:-1]), parts[-1]]
    if len(first) > 1:
        yield [parts[0], *(f"{' '.join(first[:-1])} {part}" for part in parts[1:])]
    yield parts


def _simplest(grounder: Grounder, text: str) -> _Side:
    """Drop an article and a leading "rising" or "a fall in", unless they belong to the name."""
    falling = False
    while not grounder.exact(text):
        if _ARTICLE.match(text):
            text = _ARTICLE.sub("", text)
            continue
        parts = _FIRST_WORD.fullmatch(text)
        first = split_words(parts[1]) if parts else []
        if not parts or len(first) != 1 or not (direction := grounder.concepts.direction(first[0])):
            break
        if text.istitle() or any(first[0] in term.words for term in grounder.concepts.read(text).terms):
            break
        text, falling = parts[2], falling != (direction < 0)
    return _Side((text,), _best(grounder, text), falling)


def _best(grounder: Grounder, phrase: str) -> float:
    return max((match.match for match in grounder.close(phrase)), default=0.0)


def _only_steered(grounder: Grounder, side: _Side) -> bool:
    """Whether the things named steer nothing, so that the useful answer is what steers them."""
    ids = [match.id for phrase in side.phrases for match in grounder.close(phrase)]
    return bool(ids) and not any(found.links_out for found in grounder.catalog.by_ids(ids).values())
