"""The words of a name that only say how its thing moves or is measured, and which way they turn it."""

import re

from correlator.language.words.terms import GROUP, REVERSED, Glossary, Terms, is_country

_MAY_BE_TIGHT = ("stance", "restriction", "freedom", "stock")
_ADJECTIVE = re.compile(r"[^#]*(?:al|ic|ive|ary|digit|ski·|ny·|wy·)")
_TIGHTNESS = "tightness"


def direction_of(first: str, head: str, words: Glossary) -> int:
    """Return 1 or -1 if the first term of a name gives its head a direction, as "falling" does, and else 0."""
    if words.is_a("rise", first) or words.is_a("fall", first):
        return 0  # A noun says what kind: "growth stocks", "fall harvest".
    if words.is_a("worse", first):
        return 1 if words.is_a("bad", head) or head.startswith(REVERSED) else -1
    rises = words.is_a("up", first) or words.is_a("opening_up", first)
    return rises - (words.is_a("down", first) or words.is_a("opening_down", first))


def without_direction(terms: Terms, leading: str, words: Glossary) -> tuple[Terms, int]:
    """Strip the words that only say how a thing moves or how it is measured, and return which way they turn it."""
    polarity, tightness = 1, 0
    if leading in terms[:-1]:
        if any(words.is_a(role, term) for role in _MAY_BE_TIGHT for term in terms):
            tightness = words.is_a("tight", leading) - words.is_a("loose", leading)
        direction = 0 if tightness else direction_of(leading, terms[-1], words)
        if price := words.is_a("dear", leading) - words.is_a("cheap", leading):
            terms, direction = (*terms, GROUP + "price"), price
        if tightness or direction:
            terms, polarity = words.terms([term for term in terms if term != leading]), direction or 1
    while len(terms) > 1:
        inner, head = terms[-2:]
        if tighter := words.is_a("tight", head) - words.is_a("loose", head):
            if head == "accommodation" and not words.is_a("stance", inner):
                break
            tightness = tighter
        elif (turn := _turn(inner, head, words)) is None:
            break
        else:
            polarity *= turn
        terms = terms[:-1]
    if not tightness:
        return terms, polarity
    if words.is_a("stance", terms[-1]):
        # Monetary tightening is that of monetary policy.
        is_named = len(terms) > 1 and words.is_a("stance", terms[-2])
        return (*terms[: len(terms) - is_named], _TIGHTNESS), polarity * tightness
    if words.is_a("restriction", terms[-1]):
        return terms, polarity * tightness
    return terms, polarity * (1 if tightness < 0 and words.is_a("freedom", terms[-1]) else -1)


def _turn(inner: str, head: str, words: Glossary) -> int | None:
    """Return how a head turns the thing before it, or None if the head is part of what is named."""
    thing = inner.removeprefix(REVERSED)
    if is_country(thing) or words.is_a("actor", thing) or words.is_a("scope", thing) or thing == "and":
        return None
    if _ADJECTIVE.fullmatch(thing):
        return None
    is_measured = words.is_a("facet", thing) or words.is_a("measured", thing)
    if words.is_a("rise", head) or (is_measured and words.is_a("measured_rise", head)):
        return 1
    if words.is_a("fall", head) or (is_measured and words.is_a("measured_fall", head)):
        return -1
    is_pursuit = words.is_a("pursuit", thing) or thing.endswith("ing")
    if (is_pursuit and words.is_a("pursuit_head", head)) or (
        words.is_a("rated", thing) and words.is_a("rate", head)
    ):
        return 1
    if words.is_a("level", head) and (is_measured or is_pursuit or words.is_a("rated", thing)):
        return 1
    if head == "stance" and words.is_a("stance", thing):
        return 1
    return 1 if head == "pressure" and thing in (GROUP + "cost", GROUP + "price") else None
