"""Whether more of one phrase is more or less of another. Vectors know the subject, but not the direction."""

from functools import lru_cache

from correlator.language.words.concepts import Concepts, load_concepts
from correlator.language.words.senses import polarity_between, sense_of


def polarity(first: str, second: str) -> int:
    """Return -1 if two phrases speak of a thing from opposite sides, and else 1.

    >>> polarity("truck driver shortage", "availability of drivers"), polarity("factory jobs", "layoffs")
    (-1, -1)
    >>> polarity("chip shortage", "lack of parts"), polarity("corn prices", "feed costs")
    (1, 1)
    """
    return _polarity(first, second, load_concepts())


@lru_cache(maxsize=20_000)
def _polarity(first: str, second: str, concepts: Concepts) -> int:
    if known := polarity_between(first, second):
        return known
    one, other = concepts.read(first), concepts.read(second)
    for ours in sorted(one.terms, key=lambda term: not term.is_head):
        for theirs in other.terms:
            if ours.group and ours.group == theirs.group and ours.reversed != theirs.reversed:
                return 1 if one.falling != other.falling else -1
    return sense_of(first).polarity * sense_of(second).polarity
