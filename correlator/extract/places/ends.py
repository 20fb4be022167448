"""The places of a claim's two ends, read from its sentence and from where that sentence is set."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from correlator.extract.lexicons import load_lexicon
from correlator.extract.places.setting import NOWHERE, Codes, Named, cue, lies_within, named_in
from correlator.extract.spans import Span, locate
from correlator.language.words.gazetteer import WORLD, gazetteer
from correlator.language.words.languages import listed_language
from correlator.language.words.places import stored
from correlator.model.claims import SteeringObject

_WORLD: Codes = frozenset([WORLD])
_WORDS_BETWEEN = 3
"""How far a place may stand from the thing that it belongs to."""


class Placed(NamedTuple):
    """The fields of a claim that hold its places."""

    place: str | None
    source_place: str | None
    target_place: str | None


class _End(NamedTuple):
    own: Codes
    """The place that its own phrase gives it."""
    others: Codes
    """The places on its other side, as China is for "exports to China"."""
    span: Span | None
    is_actor: bool
    """It is a place or a named body, the same wherever it is spoken of."""
    is_worldwide: bool


class Quote:
    """A claim's sentence, or its two."""

    def __init__(self, text: str, language: str, named: Sequence[Named], setting: Codes) -> None:
        self._text, self._language, self._named, self._setting = text, language, named, setting
        self._lower = text.lower() if len(text.lower()) == len(text) else text

    def place(self, source: SteeringObject, target: SteeringObject) -> Placed:
        spans = [self._span(source), self._span(target)]
        cause, effect = self._end(source, *spans), self._end(target, *spans[::-1])
        setting = self._sentence_place(cause, effect) or self._setting
        # A cause is where its effect is. An effect is at its cause only if nothing else says where it is.
        at_effect = NOWHERE if effect.is_actor else effect.own - _WORLD
        stays = not (cause.is_actor or cue(self._language, "far_reaching").search(source.name.lower()))
        at_cause = (
            cause.own - _WORLD
            if stays and (not setting or (len(setting) == 1 and lies_within(cause.own, setting)))
            else NOWHERE
        )
        around = [at_effect or setting, at_cause or setting]
        places, about = [], set(cause.others | effect.others)
        for end, otherwise in zip((cause, effect), around, strict=True):
            places.append(end.own or (_WORLD if end.is_worldwide else NOWHERE if end.is_actor else otherwise))
            about |= end.own - _WORLD or otherwise
        about |= self._setting & {each.mention.code for each in self._named}
        return Placed(stored(about - _WORLD or _WORLD & (places[0] | places[1])), *map(stored, places))

    def _span(self, end: SteeringObject) -> Span | None:
        return next(filter(None, (locate(name, self._text) for name in (end.name, *end.aliases))), None)

    def _end(self, end: SteeringObject, span: Span | None, other: Span | None) -> _End:
        name, in_name = end.name.lower(), named_in(end.name, self._language)
        is_place = any(each.mention.end - each.mention.start == len(name) for each in in_name)
        # What "sanctions on Iran" names is in Iran wherever it is said, but each country has its own "exports to Iran".
        own = {each.mention.code for each in in_name if self._is_own(each, end.name)}
        others = {each.mention.code for each in in_name} - own
        if span and not is_place:
            for codes, is_own in self._beside(span, other):
                (own if is_own else others).update(codes)
            phrase = self._lower[max(0, span.start - 15) : span.end + 8]
            own |= _WORLD if not own and cue(self._language, "worldwide").search(phrase) else NOWHERE
        is_worldwide = bool(cue(self._language, "world_things").search(name))
        is_body = end.named and not cue(self._language, "institutions").search(name)
        placed = frozenset(own - _WORLD or own)
        if is_worldwide and not in_name:  # Oil has one price, though a text tells of it in Nigeria.
            placed, others = placed & _WORLD, others | placed
        return _End(placed, frozenset(others), span, is_place or is_body, is_worldwide)

    def _is_own(self, named: Named, text: str) -> bool:
        before = text[: named.mention.start].lower()
        return named.role != "outside" or any(
            found.end() == len(before) and found[0].strip()
            for found in cue(self._language, "owner").finditer(before)
        )

    def _beside(self, span: Span, other: Span | None) -> Iterator[tuple[Codes, bool]]:
        """Yield the places that stand in or by an end's words, and whether each is its own."""
        last: tuple[int, bool] | None = None
        for each in self._named:
            mention, is_own = each.mention, None
            if other and other.start <= mention.start < other.end:
                continue
            if span.start <= mention.start < span.end:
                is_own = self._is_own(each, self._text)
            elif last and cue(self._language, "listing").fullmatch(self._text, last[0], mention.start):
                is_own = last[1]
            elif mention.end <= span.start:
                is_own = self._qualifies(each, span, other) or None
            else:
                is_own = self._follows(each, span, other)
            if is_own is not None:
                last = mention.end, is_own
                yield frozenset([mention.code]), is_own
        after = self._lower[span.start : span.end + 40]
        if (found := cue(self._language, "neighbours").search(after)) and self._setting:
            between = after[span.end - span.start : found.start()]
            if not between or cue(self._language, "inside").fullmatch(between.lstrip()):
                yield frozenset(near for code in self._setting for near in gazetteer()[code].neighbours), True

    def _qualifies(self, named: Named, span: Span, other: Span | None) -> bool:
        """Whether a place before an end is said of it: "Mali's ailing economy", "Russian gas"."""
        between = self._lower[named.mention.end : span.start]
        is_owner = between.startswith(("'", "’"))
        words = between.split()[is_owner:]
        if named.role != "plain" and words:
            return False
        limit = _WORDS_BETWEEN if is_owner else 2 if named.mention.adjective else 0
        separators = load_lexicon(listed_language(self._language).code, "place_cues")["separators"].split()
        return (
            len(words) <= limit
            and not any(word in separators or not word[-1].isalnum() for word in words)
            and not (other and named.mention.end <= other.start < span.start)
        )

    def _follows(self, named: Named, span: Span, other: Span | None) -> bool | None:
        """Whether a place after an end is its own or its other side. None if it is not said of that end."""
        between = self._lower[span.end : named.mention.start]
        if other and span.end <= other.start < named.mention.start:
            return None
        if cue(self._language, "owner").fullmatch(between):
            return True
        role = cue(self._language, named.role).search(between) if named.role != "plain" else None
        skipped = between[: role.start()] if role else ""
        if not role or len(skipped.split()) > _WORDS_BETWEEN or any(mark in skipped for mark in ",;:.("):
            return None
        return named.role == "inside"

    def _sentence_place(self, cause: _End, effect: _End) -> Codes:
        """Return a place that the sentence gives to neither end alone."""
        taken = cause.own | cause.others | effect.own | effect.others | _WORLD
        free = [each for each in self._named if each.mention.code not in taken and each.role != "outside"]
        if not self._setting:
            chosen = [each for each in free if each.role == "inside"] or [
                each for each in free if each.mention.kind == "name"
            ]
        else:
            # The place that a text is set in gives way only to a part of it, or to the subject of the sentence.
            chosen = [each for each in free if self._is_part(each) or self._is_subject(each)]
            if any(each.mention.code in self._setting for each in self._named):
                chosen = [each for each in chosen if self._is_part(each) and each.role == "inside"]
        return frozenset(each.mention.code for each in chosen)

    def _is_part(self, named: Named) -> bool:
        return named.mention.kind == "name" and lies_within(frozenset([named.mention.code]), self._setting)

    def _is_subject(self, named: Named) -> bool:
        return named.mention.start == 0 and self._text.startswith(("'s ", "’s "), named.mention.end)
