"""Whether more of one phrase is more or less of another. Vectors know the subject, but not the direction."""

from functools import lru_cache

from correlator.language.words.concepts import Concepts, load_concepts
from correlator.language.words.reversals import added_by
from correlator.language.words.senses import polarity_between, sense_of
from correlator.language.words.stems import split_words

_FAMILY = 6
"""Words that begin with so many equal letters count as one."""
_PLENTY, _DEARNESS = {"supply", "production", "capacity", "inventory"}, {"price", "cost"}


def polarity(first: str, second: str) -> int:
    """Return -1 if two phrases speak of a thing from opposite sides, and else 1.

    >>> polarity("truck driver shortage", "availability of drivers"), polarity("factory jobs", "layoffs")
    (-1, -1)
    >>> polarity("chip shortage", "lack of parts"), polarity("corn prices", "feed costs")
    (1, 1)
    >>> polarity("eradication of malaria", "malaria"), polarity("economic downturn", "recession")
    (-1, 1)
    >>> polarity("food insecurity", "food insecure households"), polarity("crop losses", "agricultural losses")
    (1, 1)
    """
    return _polarity(first, second, load_concepts())


def by_sense(first: str, second: str) -> int:
    """As ``polarity``, where what the two phrases mean settles it, and else 0. More of a good makes it cheaper.

    >>> by_sense("freight capacity", "freight costs"), by_sense("oil shortage", "oil prices"), by_sense("oil", "gas")
    (-1, 1, 0)
    """
    return _by_sense(first, second, load_concepts())


@lru_cache(maxsize=20_000)
def _by_sense(first: str, second: str, _: Concepts) -> int:
    one, other = sense_of(first), sense_of(second)
    aspects = {one.aspect, other.aspect}
    if one.thing and one.thing[-1:] == other.thing[-1:] and aspects & _PLENTY and aspects & _DEARNESS:
        return -one.polarity * other.polarity
    return polarity_between(first, second)


@lru_cache(maxsize=20_000)
def _polarity(first: str, second: str, concepts: Concepts) -> int:
    if known := _by_sense(first, second, concepts):
        return known
    one, other = concepts.read(first), concepts.read(second)
    for term in sorted(one.terms, key=lambda each: not each.is_head):
        for rival in other.terms:
            if term.group and term.group == rival.group and term.reversed != rival.reversed:
                return 1 if one.falling != other.falling else -1
    ours, theirs = added_by(first, second), added_by(second, first)
    named = sense_of(first), sense_of(second)
    # Cheap power is a low price of power, but no lack of it.
    priced = [each.aspect == "price" for each in named]
    senses = [
        1
        if (own and not all(priced) and not added.less) or _is_turned_by_shared_word(*pair)
        else each.polarity
        for each, own, added, pair in zip(
            named, priced, (ours, theirs), ((first, second), (second, first)), strict=True
        )
    ]
    turned = [
        added.less or (sense < 0 and senses[0] != senses[1])
        for added, sense in zip((ours, theirs), senses, strict=True)
    ]
    # A downturn is no opposite of a recession: an affliction is a lack already.
    return -1 if turned[0] != turned[1] and not (theirs if turned[0] else ours).bad else 1


def _is_turned_by_shared_word(phrase: str, other: str) -> bool:
    """Whether the head that makes a phrase a lack stands in the other too, where it may not be the head."""
    head = "".join(split_words(phrase)[-1:])
    is_lack = sense_of(head).polarity < 0 or added_by(head, "").less
    return is_lack and head[:_FAMILY] in {word[:_FAMILY] for word in split_words(other)}
