"""Links with three parties: "they attribute B to A", "they blame A for B", "they passed A on through B"."""

from collections.abc import Iterator

from correlator.extract.en.candidates import Candidate, pairs
from correlator.extract.en.clauses import ends_before
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.ends import ends_of
from correlator.extract.en.participants import described_by, ends_at
from correlator.extract.en.phrases import phrases_at
from correlator.extract.en.roles import subject_phrases
from correlator.extract.en.vocabulary import (
    VARIABLES,
)
from correlator.extract.en.words import Word

ATTRIBUTING = ("attribute", "attributes", "attributed", "attributing", "ascribe", "ascribed", "traced")


BLAMING = ("blame", "blames", "blamed", "blaming", "credit", "credits", "credited")


PASSING = ("pass", "passes", "passed", "passing")


def attribution_links(verb: Word) -> Iterator[Candidate]:
    """Yield the links that one verb of attributing, blaming or passing on states."""
    if not verb.is_verb or verb.dep in ("amod", "compound"):
        return
    if verb.low in ATTRIBUTING:
        yield from _attributed(verb)
    elif verb.low in BLAMING:
        yield from _blamed(verb)
    elif verb.low in PASSING:
        yield from _passed_on(verb)


def _attributed(verb: Word) -> Iterator[Candidate]:
    to = next((word for word in verb.line[verb.i :] if word.low == "to" and word.at(1).tag != "VB"), None)
    if to is None:
        return
    which = next((word for word in verb.line[max(0, verb.i - 6) : verb.i] if word.low == "which"), None)
    if to.i > verb.i + 1 and not verb.is_passive:
        effects = ends_of(phrases_at(verb.at(1), to.i))
    else:
        effects = ends_before(which) if which else described_by(verb)
    yield from pairs(ends_at(to.at(1)), effects, "causes", "attribution", verb)


def _blamed(verb: Word) -> Iterator[Candidate]:
    if not (joint := verb.scan("for", "on", "with")):
        return
    first = ends_of(subject_phrases(verb) if verb.is_passive else phrases_at(verb.at(1), joint.i))
    second = ends_at(joint.at(1))
    causes, effects = (second, first) if joint.low == "on" else (first, second)
    yield from pairs(causes, effects, "causes", "attribution", verb)


def _passed_on(verb: Word) -> Iterator[Candidate]:
    """Read "passed the tariffs on to buyers through higher prices"."""
    if not verb.scan("on", "along", "through", "onto", "to"):
        return
    start = verb.at(2) if verb.at(1).low in ("on", "along", "through") else verb.at(1)
    costs = ends_of(subject_phrases(verb) if verb.is_passive else phrases_at(start))
    costs = [end for end in costs if end.noun in VARIABLES]
    rest = verb.line[start.i + 1 :]
    ways = [
        word.at(4 if word.starts("in the form of") else 1)
        for word in rest
        if word.low in ("through", "via", "in", "by", "with", "as")
    ]
    prices = [
        end
        for way in ways
        for end in ends_at(way)
        if end.noun in ("price", "rate", "fee", "rent", "surcharge", "fare")
    ]
    if prices:
        yield from pairs(costs, prices[:1], "causes", "passed on", verb)
    elif verb.tag != "VB" or verb.at(-2).low == "able":
        costs = [end for end in costs if len(end.terms) > 1 or end.noun == "tariff"]
        implied = SignedPhrase(("selling", "prices"), verb, form="implied")
        yield from pairs(costs, [implied], "causes", "passed on", verb)
