"""When and where a question is set, as against the years and places that belong to a name in it."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import NamedTuple

from correlator.language.words.gazetteer import WORLD
from correlator.language.words.place_mentions import Mention, places_in
from correlator.pattern.questions.periods import Period, datings, hull

Span = tuple[int, int]

_PREPOSITION = re.compile(r"\b(?:in|across|within|throughout|we?|na)\s+(?:the\s+)?$", re.IGNORECASE)
_NOT_HERE = re.compile(r"\b(?:to|from|with|on|against|do|ze?|od|wobec)\s+(?:the\s+)?$", re.IGNORECASE)
_OF = re.compile(r"\bof (?:(?:mid|early|late)[- ])?$")
"""The drought of 2012 is an event, and Agenda 2030 is a name."""
_POSSESSIVE = re.compile(r"['’]s?\b|['’]")
_AROUND_A_NAME = re.compile(r"(?:the|and|or|i|oraz|lub|\W)*", re.IGNORECASE)


class Setting(NamedTuple):
    """As the fields of ``Question``, with the stretches of text that said it and belong to no end."""

    periods: tuple[Period, ...]
    event_ended: dt.date | None
    places: tuple[str, ...]
    areas: tuple[str, ...]
    where: str
    spans: list[Span]


def read_setting(
    text: str, language: str, sources: Sequence[Span], targets: Sequence[Span], *, compared: bool = False
) -> Setting:
    """Return the setting of a question whose ends stand at these spans."""
    periods, ended, spans = _times(text, sources, targets, compared)
    named = [each for each in places_in(text, language, any_case=True) if each.code != WORLD]
    named = [each for each in named if not _is_whole_end(text, each, named, [*sources, *targets])]
    here = [each for each in named if _says_where(text, each, sources, targets)]
    apart = []
    for each in here:
        if lead := _PREPOSITION.search(text, 0, each.start):
            apart += [] if _POSSESSIVE.match(text, each.end) else [(lead.start(), each.end)]
    # Evidence is often placed no closer than its country, unless the question is how two states differ.
    places = dict.fromkeys(each.name if compared else each.country for each in (named if here else []))
    where = text[slice(*apart[0])] if apart else ""
    areas = dict.fromkeys(each.name for each in here) if any(e.name not in places for e in here) else {}
    return Setting(tuple(periods), ended, tuple(places), tuple(areas), where, spans + apart)


def _times(
    text: str, sources: Sequence[Span], targets: Sequence[Span], compared: bool
) -> tuple[list[Period], dt.date | None, list[Span]]:
    periods, events, spans = [], [], []
    for period, start, end, bare in datings(text, compared=compared):
        holder = _holder(end - 1, [*sources, *targets]) or (_holder(start, sources) if bare else None)
        if holder and (text[holder[0]] in '"„“' or (bare and not compared)):
            # The effects of "the 2012 drought" come after its start, and may last for years.
            is_event = (
                holder in sources
                and (end < holder[1] or " " in period.label or _OF.search(text, 0, start))
                and text[holder[0]] not in '"„“'
            )
            events += [period] if is_event else []
        else:
            periods.append(period)
            spans.append((start, end))
    ended = None if periods else hull(events)[1]
    periods = periods or [each._replace(until=None) for each in events]
    # What is said of a year to come was written before it.
    return [each for each in periods if (each.since or dt.date.min) <= dt.date.today()], ended, spans


def _holder(position: int, spans: Sequence[Span]) -> Span | None:
    return next((span for span in spans if span[0] <= position < span[1]), None)


def _is_whole_end(text: str, mention: Mention, named: Sequence[Mention], ends: Sequence[Span]) -> bool:
    """Whether a place is itself what steers or is steered, or stands in quotes."""
    if not (holder := _holder(mention.start, ends)):
        return False
    rest = "".join(
        letter
        for at, letter in enumerate(text[slice(*holder)], holder[0])
        if not any(each.start <= at < each.end for each in named)
    )
    return text[holder[0]] in '"„“' or bool(_AROUND_A_NAME.fullmatch(rest))


def _says_where(text: str, mention: Mention, sources: Sequence[Span], targets: Sequence[Span]) -> bool:
    """Whether a place is that of the effect. "The war in Ukraine" and "exports to China" may act anywhere."""
    if _holder(mention.start, sources):
        return False
    return not (_holder(mention.start, targets) and _NOT_HERE.search(text, 0, mention.start))
