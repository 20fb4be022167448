"""Placing all the claims and passages of a document."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from correlator.extract.places.ends import Placed, Quote
from correlator.extract.places.setting import (
    NOWHERE,
    Codes,
    Named,
    declared_place,
    document_place,
    named_in,
    sentence_settings,
    titled_place,
)
from correlator.extract.sentences import Sentence, split_sentences
from correlator.language.words.gazetteer import WORLD, gazetteer
from correlator.language.words.languages import LANGUAGES, listed_language
from correlator.language.words.place_mentions import places_in
from correlator.language.words.places import codes_named, stored
from correlator.model.claims import Claim, SteeringObject
from correlator.model.documents import Chunk, Document

_PLACE_ATTRIBUTES = ("country", "place", "jurisdiction", "location", "kraj")
_QUALIFIER = re.compile(r"\(([^()]+)\)$")


def with_places(document: Document) -> Document:
    """Return a document whose claims and passages have their places."""
    return _placed_table(document) if document.kind == "table" else _Text(document).placed()


class _Text:
    def __init__(self, document: Document) -> None:
        self._document, self._language = document, listed_language(document.language).code
        self._sentences: list[Sentence] = split_sentences(document.text, self._language)
        self._starts = [sentence.start for sentence in self._sentences]
        # The letterhead, which is no sentence, also tells where a text was written.
        everywhere = named_in(document.text, self._language)
        self._namesakes = _namesakes(everywhere, titled_place(document, self._language))
        self._whole = document_place(document, self._language, self._meant(everywhere))
        self._named = [self._places_in(each.text) if everywhere else [] for each in self._sentences]
        self._settings = list(
            sentence_settings(document.text, self._language, self._sentences, self._named, self._whole)
        )

    def _places_in(self, text: str) -> list[Named]:
        return self._meant(named_in(text, self._language))

    def _meant(self, named: Sequence[Named]) -> list[Named]:
        return [
            each._replace(mention=each.mention._replace(code=self._namesakes[each.mention.code]))
            if each.mention.code in self._namesakes
            else each
            for each in named
        ]

    def placed(self) -> Document:
        objects = {each.key: each for each in self._document.objects}
        claims = [
            claim._replace(**self._quote(claim).place(objects[claim.source], objects[claim.target])._asdict())
            for claim in self._document.claims
        ]
        # A quote belongs to the passage in which it ends.
        ends = sorted((_last(claim), claim.place or "") for claim in claims)
        return replace(
            self._document, claims=claims, chunks=[self._chunk(each, ends) for each in self._document.chunks]
        )

    def _quote(self, claim: Claim) -> Quote:
        text = " ".join((claim.quote or "").split())
        last = bisect_right(self._starts, _last(claim)) - 1
        setting = self._settings[last] if claim.start is not None and last >= 0 else self._whole
        return Quote(text, self._language, self._places_in(text), setting)

    def _chunk(self, chunk: Chunk, claims: Sequence[tuple[int, str]]) -> Chunk:
        codes: set[str] = set()
        within = range(
            max(0, bisect_right(self._starts, chunk.start) - 1), bisect_left(self._starts, chunk.end)
        )
        for at in within:
            if self._sentences[at].end > chunk.start:
                codes.update(self._settings[at], (each.mention.code for each in self._named[at]))
        for _, place in claims[bisect_left(claims, (chunk.start, "")) : bisect_left(claims, (chunk.end, ""))]:
            codes.update(place.split())
        return replace(chunk, place=stored(codes or self._whole))


def _last(claim: Claim) -> int:
    return (claim.start or 0) + len(claim.quote or " ") - 1


def _namesakes(named: Sequence[Named], titled: Codes) -> dict[str, str]:
    """Among other American states, Georgia is one of them."""
    codes = {each.mention.code for each in named}
    areas = {gazetteer()[code].countries for code in codes if gazetteer()[code].kind == "area"}
    return {
        country: area
        for country, area in _shared_names().items()
        if country in codes - titled and gazetteer()[area].countries in areas
    }


@cache
def _shared_names() -> dict[str, str]:
    countries = {place.name: code for code, place in gazetteer().items() if place.kind == "country"}
    areas = {
        _QUALIFIER.sub("", place.name).strip(): code
        for code, place in gazetteer().items()
        if place.kind == "area"
    }
    return {countries[name]: areas[name] for name in countries.keys() & areas.keys()}


def _placed_table(document: Document) -> Document:
    """A row's ends are where their names or attributes say, or else where the row or the file does."""
    language = listed_language(document.language).code
    whole = declared_place(document) or titled_place(document, language)
    ends = {each.key: codes for each in document.objects if (codes := _object_place(each))}
    contexts = {
        each: frozenset(codes_named(each)) for each in {claim.context for claim in document.claims} if each
    }
    if not (whole or ends or any(contexts.values())):
        return document
    actors = {each.key for each in document.objects if each.named}

    @cache
    def places(source: Codes | None, target: Codes | None, context: str | None) -> Placed:
        """An end with None is in the row's place, and one with no codes is the same everywhere."""
        setting = contexts.get(context or "") or whole
        own = [setting if codes is None else codes for codes in (source, target)]
        about = own[0] | own[1] | setting
        return Placed(stored(about - {WORLD} or about), *map(stored, own))

    own = dict.fromkeys(actors, NOWHERE) | ends
    first, new = Claim._fields.index("place"), tuple.__new__
    # Claim._replace would take five times as long, and a table may have millions of rows.
    claims = [
        new(
            Claim,
            claim[:first]
            + places(own.get(claim.source), own.get(claim.target), claim.context)
            + claim[first + 3 :],
        )
        for claim in document.claims
    ]
    return replace(document, claims=claims)


def _object_place(described: SteeringObject) -> Codes:
    for key, value in described.attributes.items():
        if key.lower() in _PLACE_ATTRIBUTES and (codes := codes_named(value.upper())):
            return frozenset(codes)
    return frozenset(each.code for language in LANGUAGES for each in places_in(described.name, language))
