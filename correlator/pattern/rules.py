"""From a question, as it was read, to a pattern. The objects in scope settle what words alone cannot."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from correlator.language.words.place_mentions import places_in
from correlator.language.words.senses import sense_of
from correlator.language.words.stems import split_words
from correlator.model.patterns import Condition, Pattern, Relation
from correlator.model.signs import Sign
from correlator.pattern.attributes import values_in_scope
from correlator.pattern.likeness import likeness
from correlator.pattern.phrases import Grounder
from correlator.pattern.questions.keywords import keyword_pairs
from correlator.pattern.questions.periods import hull, vague_time
from correlator.pattern.questions.question import End, Question, without_lead

FAMILIES = ("supply", "control")

_JOINER = re.compile(r",?\s+(?:and|or|i|oraz|lub|albo)\s+|,\s+|\s*/\s*", re.IGNORECASE)
_OF_PRICE = re.compile(r"dear|expensive|pric[ie]|costl|cheap|affordab|dro[zżg]|tani", re.IGNORECASE)
_PRICES = {"en": "{} prices", "pl": "ceny {}"}
_MOST_PARTS = 6
_MOST_VIA = 10
_CLASS_KEYS = ("type", "region")
_MOST_CLASSES = 50


class _Side(NamedTuple):
    """The phrases of one end, the weakest of their matches (0 if unknown), and whether a fall is meant."""

    phrases: tuple[str, ...] = ()
    match: float = 1.0
    falling: bool = False


def settled(grounder: Grounder, question: Question) -> Question:
    """Return a question with its keywords taken for one end or two, by the objects that they name."""
    whole = question.text.strip(" ?")
    if whole and grounder.exact(whole):
        question = Question(question.text, question.language, "topic", (End(whole, quoted=True),))
    if question.kind not in ("topic", "other"):
        return question
    ends = question.sources or (End(whole or question.text),)
    side = _side(grounder, ends, question.language)
    is_list = len(side.phrases) == 2 and "/" not in whole and all(each in whole for each in side.phrases)
    if not side.match or is_list:
        # Keywords are cut in two only if both halves are known: "South Sudan" is not South and Sudan.
        for source, target in keyword_pairs(ends[0].words, question.language):
            if _simplest(grounder, source).match and _simplest(grounder, target).match:
                return replace(question, sources=(End(source),), targets=(End(target),))
    if _only_steered(grounder, side):
        return replace(question, sources=(), targets=ends)
    return replace(question, sources=ends)


def pattern_for(grounder: Grounder, question: Question, *, placed: bool) -> tuple[Pattern, list[str]]:
    """Return the pattern of a settled question, and warnings about what it leaves out.

    ``placed`` says that the claims in scope have places. Otherwise a place can only be part of a name.
    """
    source, target = _sides(grounder, question, placed)
    # With both ends named the answer states the sign, and a filter would only hide the opposite one.
    direction = 0 if source.phrases and target.phrases else question.sign
    direction = -direction if source.falling != target.falling else direction
    signs: tuple[Sign, ...] = () if not direction else ("+",) if direction > 0 else ("-",)
    route = _side(grounder, question.via, question.language).phrases
    between = [match.name for phrase in route for match in grounder.close(phrase)]
    since, until = hull(question.periods)
    relation = Relation(
        types=("supply",) if question.supply else FAMILIES,
        signs=signs,
        depth=1 if question.directly else None,
        via=tuple(between[:_MOST_VIA]),
        since=since,
        until=until,
        place=question.places if placed else (),
    )
    warnings = []
    if route and not between:
        warnings.append(f'No object matches "{route[0]}", so routes through anything are shown.')
    if time := vague_time(question.text):
        warnings.append(f'"{time}" was left out of the pattern. Name the year, or give since and as_of.')
    if question.places and not placed and question.places[0] not in str(source.phrases + target.phrases):
        warnings.append(
            f"Few claims in scope have a place, so all were searched, not only {question.places[0]}."
        )
    return Pattern(
        _conditions(grounder, source) + question.source_class,
        relation,
        _conditions(grounder, target) + question.target_class,
    ), warnings


def _sides(grounder: Grounder, question: Question, placed: bool) -> tuple[_Side, _Side]:
    ends, language = [question.sources, question.targets], question.language
    if placed and len(question.places) == 1:
        ends = [tuple(_unplaced(grounder, end, language) for end in side) for side in ends]
    sides = [_side(grounder, side, language) for side in ends]
    if question.where and not placed:
        last = 1 if question.targets else 0
        there = [replace(end, words=f"{end.words} {question.where}") for end in ends[last]]
        if (side := _side(grounder, there, language)).match:
            sides[last] = side
    return sides[0], sides[1]


def _unplaced(grounder: Grounder, end: End, language: str) -> End:
    """Take "Ghana's" off "Ghana's economy", since the scope says it and the claims seldom do."""
    first = next(iter(places_in(end.words, language, any_case=True)), None)
    if not first or end.quoted or end.words[: first.start].lower() not in ("", "the "):
        return end
    rest = re.fullmatch(r"(?:['’]s?)?\s+(\w.*)", end.words[first.end :])
    return replace(end, words=rest[1]) if rest and not grounder.exact(end.words) else end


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


def _side(grounder: Grounder, ends: Sequence[End], language: str) -> _Side:
    reworded = [_simplest(grounder, words) for end in ends for words in end.reworded]
    return _joined([*(_moved(grounder, end, language) for end in ends), *reworded]) if ends else _Side()


def _moved(grounder: Grounder, end: End, language: str) -> _Side:
    """Keep of a move what is more than a rise or a fall: "bread dearer" is about the price of bread."""
    if end.quoted:
        return _Side((end.words,), _best(grounder, end.words), end.direction < 0)
    side = _listed(grounder, end.words)
    if _OF_PRICE.search(end.move):
        if len(side.phrases) == 1 and sense_of(end.words, language).aspect != "price":
            priced = _simplest(grounder, _PRICES[language].format(side.phrases[0]))
            side = priced if priced.match or not _is_table_name(grounder, side) else side
    elif end.move and not side.match and not any(map(grounder.concepts.direction, split_words(end.move))):
        return _simplest(grounder, f"{end.words} {end.move}")
    return side._replace(falling=side.falling != (end.direction < 0))


def _is_table_name(grounder: Grounder, side: _Side) -> bool:
    return any(found.named for phrase in side.phrases for found in grounder.exact(phrase))


def _listed(grounder: Grounder, text: str) -> _Side:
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
    while not grounder.exact(text) and (shorter := without_lead(text)):
        text, falling = shorter[0], falling != (shorter[1] < 0)
    return _Side((text,), _best(grounder, text), falling)


def _best(grounder: Grounder, phrase: str) -> float:
    return max((match.match for match in grounder.close(phrase)), default=0.0)


def _only_steered(grounder: Grounder, side: _Side) -> bool:
    """Whether the things named steer nothing, so that the useful answer is what steers them."""
    ids = [match.id for phrase in side.phrases for match in grounder.close(phrase)]
    return bool(ids) and not any(found.links_out for found in grounder.catalog.by_ids(ids).values())
