"""Where a text is set: the places of the whole document, of its sections and of its paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePath
from typing import Literal, NamedTuple

from correlator.extract.lexicons import load_lexicon
from correlator.extract.sentences import Sentence
from correlator.language.words.gazetteer import WORLD, gazetteer
from correlator.language.words.languages import listed_language
from correlator.language.words.place_mentions import Mention, places_in
from correlator.language.words.places import codes_named
from correlator.model.documents import Document

Codes = frozenset[str]
Role = Literal["inside", "outside", "plain"]
NOWHERE: Codes = frozenset()

_PLACE_FIELDS = ("place", "places", "country", "countries", "location", "region", "kraj")
_HEADING = re.compile(r"^(#{1,6}) +(.{1,200})$", re.MULTILINE)
_LOOK_BACK = 45
_CARRIED_SENTENCES = 2
"""How long a paragraph stays in a place that it has named."""

# A text is set in a place that it names often enough, and more than all the others together. A plain mention weighs 4.
_LEAST_WEIGHT, _WORDS_PER_WEIGHT, _LEAST_SHARE = 12, 150, 0.5
_TITLE_WEIGHT, _HOME_FACTOR = 16, 4


class Named(NamedTuple):
    """A place that a sentence names, and the part that it plays there."""

    mention: Mention
    role: Role


@cache
def cue(language: str, name: str) -> re.Pattern[str]:
    """Return one pattern of a language's ``place_cues.toml``."""
    return re.compile(load_lexicon(listed_language(language).code, "place_cues")[name])


def named_in(text: str, language: str, any_case: bool = False) -> list[Named]:
    """Return the places that a text names. The members of a list share the part of the first."""
    found: list[Named] = []
    for mention in places_in(text, language, any_case=any_case, actors=True):
        before = text[max(0, mention.start - _LOOK_BACK) : mention.start].lower()
        role: Role = "plain"
        if found and cue(language, "listing").fullmatch(text, found[-1].mention.end, mention.start):
            role = found[-1].role
        elif mention.kind == "name" and not text.startswith(("'", "’"), mention.end):
            role = "inside" if cue(language, "inside").search(before) else role
            role = "outside" if cue(language, "outside").search(before) else role
        # "The world's largest" and "richest in the world" place nothing.
        if (
            mention.code != WORLD
            or mention.adjective
            or (role == "plain" and text[mention.end : mention.end + 1] == " ")
        ):
            found.append(Named(mention, role))
    return found


def declared_place(document: Document) -> Codes:
    """Return the place that a document's metadata gives."""
    fields = {str(key).lower(): value for key, value in document.metadata.items()}
    for given in filter(None, map(fields.get, _PLACE_FIELDS)):
        names = given if isinstance(given, list) else [given]
        if codes := [code for name in names if isinstance(name, str) for code in codes_named(name.strip())]:
            return frozenset(codes)
    return NOWHERE


def titled_place(document: Document, language: str) -> Codes:
    """Return the place that a document's title names, or else its file's name."""
    words = re.sub(r"[\W_]+", " ", PurePath(document.name).stem)
    return _heading_place(document.title or "", language) or _heading_place(words, language, any_case=True)


def _heading_place(heading: str, language: str, any_case: bool = False) -> Codes:
    """A heading such as "Syrian refugees in Egypt" is about Egypt."""
    named = [each for each in named_in(heading, language, any_case) if each.mention.code != WORLD]
    chosen = [each for each in named if each.role == "inside"] or named
    return frozenset(each.mention.code for each in chosen)


def document_place(document: Document, language: str, named: Sequence[Named]) -> Codes:
    """Return where a text is set, given all the places that it names. A text on no one place has none."""
    if declared := declared_place(document):
        return declared
    weights = Counter[str]()
    for each in named:
        weights[_country(each.mention.code)] += _weight(each)
    if (home := load_lexicon(language, "place_cues").get("home", "")) in weights:
        weights[home] = _LEAST_WEIGHT + _HOME_FACTOR * weights[home]
    worldwide = weights.pop(WORLD, 0)
    titled = titled_place(document, language)
    for code in titled:
        whole = _country(code)
        parts = [each for each in weights if each != whole and each in gazetteer()[code].countries]
        weights[whole] = _TITLE_WEIGHT + 2 * sum(weights.pop(each, 0) for each in (whole, *parts))
    if not weights:
        return NOWHERE
    [(leader, most)] = weights.most_common(1)
    if kept := frozenset(code for code in titled if weights[_country(code)] >= most / 2):
        if leader in map(_country, kept):
            return kept
        return kept | {leader} if most >= weights.total() * _LEAST_SHARE else kept
    # A country's own texts often name the regions that it belongs to.
    rivals = sum(
        weight
        for code, weight in weights.items()
        if code == leader or leader not in gazetteer()[code].countries
    )
    needed = max(
        _LEAST_WEIGHT, document.text.count(" ") / _WORDS_PER_WEIGHT, (rivals + worldwide) * _LEAST_SHARE
    )
    if most >= needed:
        return frozenset([leader]) if gazetteer()[leader].kind == "country" else _member(leader, weights)
    return titled


def _member(region: str, weights: Counter[str]) -> Codes:
    """A text that names the European Union often and Poland alone of its members is about Poland."""
    members = Counter({code: weights[code] for code in gazetteer()[region].countries})
    [(leader, most)] = members.most_common(1)
    return frozenset([leader if most >= max(_LEAST_WEIGHT, 0.75 * members.total()) else region])


def _country(code: str) -> str:
    place = gazetteer()[code]
    return min(place.countries) if place.kind == "area" else code


def _weight(named: Named) -> int:
    """A text that names provinces and institutions with no country is written from inside it."""
    place = gazetteer()[named.mention.code]
    if place.kind == "area" or (named.mention.kind == "actor" and place.kind == "country"):
        return 12
    return 2 if named.mention.adjective else {"inside": 6, "plain": 4, "outside": 1}[named.role]


def sentence_settings(
    text: str, language: str, sentences: Sequence[Sentence], named: Sequence[Sequence[Named]], whole: Codes
) -> Iterator[Codes]:
    """Yield where each sentence is set, unless it says otherwise: by its paragraph, its headings or its document."""
    headings = [(found.start(), len(found[1]), found[2]) for found in _HEADING.finditer(text)][::-1]
    title = (
        headings.pop()[2]
        if headings and not text[: headings[-1][0]].strip() and _is_title(headings)
        else None
    )
    above: list[tuple[int, Codes]] = []
    section, of_section, carried, left = title, NOWHERE, NOWHERE, 0
    for sentence, places in zip(sentences, named, strict=True):
        while headings and headings[-1][0] < sentence.start:
            _, level, heading = headings.pop()
            above = [*(each for each in above if each[0] < level), (level, _section_place(heading, language))]
        if sentence.section != section:
            section = sentence.section
            of_section = NOWHERE if section == title else _section_place(section or "", language)
        around = of_section or next((codes for _, codes in reversed(above) if codes), whole)
        if whole and lies_within(whole, around) and not lies_within(around, whole):
            around = whole  # A text on Cyprus is still on Cyprus under the heading "The eurozone crisis".
        carried = NOWHERE if sentence.opens_paragraph else carried
        if opening := _opening_place(sentence.text, language, places):
            carried, left = opening, _CARRIED_SENTENCES + 1
        elif not left or any(_country(each.mention.code) in around for each in places):
            carried = NOWHERE
        yield carried or around
        left -= 1
        if not (around or opening) and (
            inside := {each.mention.code for each in places if each.role == "inside"}
        ):
            carried, left = frozenset(inside) - {WORLD}, _CARRIED_SENTENCES


def _is_title(headings: Sequence[tuple[int, int, str]]) -> bool:
    """The first heading is the document's own if no other has its rank."""
    return all(level > headings[-1][1] for _, level, _ in headings[:-1])


def _section_place(heading: str, language: str) -> Codes:
    named = named_in(heading, language)
    is_aside = any(each.role == "outside" or each.mention.kind != "name" for each in named)
    return NOWHERE if is_aside else frozenset(each.mention.code for each in named) - {WORLD}


def _opening_place(sentence: str, language: str, named: Sequence[Named]) -> Codes:
    """Return the place of a sentence that opens with one: "In Chad and Mali, ..."."""
    if not named or named[0].role != "inside":
        return NOWHERE
    if not cue(language, "inside").match(sentence[: named[0].mention.start].lower()):
        return NOWHERE
    codes, end = set(), named[0].mention.start
    for each in named:
        if each.role != "inside" or each.mention.start - end > 10:
            break
        codes.add(each.mention.code)
        end = each.mention.end
    return frozenset(codes) - {WORLD}


def lies_within(parts: Codes, wholes: Codes) -> bool:
    countries = {country for code in wholes for country in gazetteer()[code].countries}
    return all(gazetteer()[code].countries <= countries for code in parts)
