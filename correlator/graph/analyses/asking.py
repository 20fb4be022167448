"""What a question asks of an analysis: its changes, or the scopes that it sets against each other."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import replace

from correlator.graph.analyses.pushes import as_pushed, is_moved
from correlator.graph.meaning.search import worded
from correlator.language.words.languages import ENGLISH
from correlator.language.words.places import place_scope
from correlator.language.words.senses import sense_of
from correlator.model.errors import CorrelatorError
from correlator.model.patterns import Condition
from correlator.model.scope import Scope
from correlator.model.what_ifs import Move
from correlator.pattern.interpret import Interpretation
from correlator.pattern.questions.periods import Period
from correlator.pattern.questions.question import Kind, Question

_WATCHED = re.compile(r"\bhappens? to (?:the )?([^,?]{1,80}?),? (?:if|when)\b", re.IGNORECASE)
"""The usual way to name the thing to watch, for where the tagger has passed it over."""


def kind_of(question: Question) -> Kind:
    """Return a question's kind. To ask for the effects of a thing that is said to move is to ask what if."""
    if question.kind == "effects" and not question.periods and any(map(is_moved, question.sources)):
        return "what_if"
    return question.kind


def changes_in(read: Interpretation) -> tuple[Mapping[str, Move], tuple[Condition, ...]]:
    """Return what a question or a pattern pushes, and the end that it watches. With no word of direction, it pushes up."""
    pattern, question = read.pattern, read.question
    changes: dict[str, Move] = {}
    if question is None:
        changes = {
            name: "+" for each in pattern.source if each.key in ("name", "about") for name in each.values
        }
    elif question.kind in ("topic", "other") and not question.sources:
        question, pattern = replace(question, sources=question.targets), replace(pattern, target=())
    if question:
        asked, question = question, as_pushed(question)
        pattern = pattern if question.targets == asked.targets else replace(pattern, target=())
        priced = [phrase for phrase in worded(pattern.source) if sense_of(phrase).aspect == "price"]
        for name, move in question.changes.items():
            # "If oil got dearer" pushes its price, as the pattern has it.
            own = next((each for each in priced if name in each and not sense_of(name).aspect), name)
            changes[own] = "-" if move == "-" else "+"
    if not changes:
        raise CorrelatorError(
            'The question names nothing to push. Ask something like "What if oil prices rise?".'
        )
    watched = watched_in(question) if question and not pattern.target else ""
    return changes, (Condition("about", (watched,)),) if watched else pattern.target


def watched_in(question: Question) -> str:
    return found[1] if (found := _WATCHED.search(question.text)) else ""


def scopes_in(read: Interpretation, collection: str) -> dict[str, Scope]:
    """Return the periods, or else the places, that a question compares. There are none, or at least two."""
    question = read.question
    if question is None or question.kind != "comparison":
        return {}
    periods = sorted(question.periods, key=lambda each: (str(each.since or ""), str(each.until or "z")))
    by_time = {
        _label(each, question.language): Scope(collection, since=each.since, as_of=each.until)
        for each in periods
    }
    if len(by_time) > 1:
        return by_time
    by_place = {name: Scope(collection, place=place_scope([name])) for name in question.places}
    return by_place if len(by_place) > 1 else {}


def _label(period: Period, language: str) -> str:
    """Give a whole month or year in figures, where the question's own words are inflected: "lipcu 2026"."""
    since, until = period.since, period.until
    if (
        language == ENGLISH.code
        or not (since and until)
        or since.day > 1
        or (until + dt.timedelta(1)).day > 1
    ):
        return period.label
    if (since.year, since.month) == (until.year, until.month):
        return f"{since:%Y-%m}"
    return str(since.year) if (since.year, since.month, until.month) == (until.year, 1, 12) else period.label
