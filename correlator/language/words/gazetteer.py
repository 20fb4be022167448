"""Countries, their parts and the regions that they make up, from countryinfo, the Unicode CLDR and ``places.toml``."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from correlator.language.words.country_facts import country_facts
from correlator.language.words.place_forms import derived_adjectives
from correlator.language.words.stems import plain
from correlator.model.text import fold

WORLD = "world"

NameKind = Literal["name", "adjective", "actor"]

_SMALL_COUNTRY = 500_000
"""Below this population, a capital is likelier to be a namesake: Hamilton, Plymouth, Stanley."""


class Name(NamedTuple):
    """One way to call a place."""

    text: str
    language: str | None
    """None for a name that serves in every language."""
    kind: NameKind = "name"


@dataclass(frozen=True)
class Place:
    """A country ("NG"), an area within one ("US-Texas"), or a region or group of countries ("sahel")."""

    code: str
    name: str
    countries: frozenset[str]
    """The countries that it is, lies in or is made of."""
    names: tuple[Name, ...]
    kind: Literal["country", "area", "region"]
    neighbours: frozenset[str] = frozenset()


@cache
def word_lists() -> dict[str, Any]:
    """Return the tables of ``places.toml``."""
    return tomllib.loads(files(__package__).joinpath("places.toml").read_text("utf-8"))


def listed(names: str) -> list[str]:
    return [name for each in names.split(",") if (name := each.strip())]


@cache
def gazetteer() -> dict[str, Place]:
    """Return every place by its code.

    >>> gazetteer()["SS"].name, "SD" in gazetteer()["SS"].neighbours, "ML" in gazetteer()["sahel"].countries
    ('South Sudan', True, True)
    """
    records: dict[str, dict[str, Any]] = {code: {} for code in word_lists()["countries"]}
    records |= country_facts().records
    places = [*_regions(records), *_countries(records), *_areas(records)]
    return {place.code: _with_name(place) for place in places}


def _with_name(place: Place) -> Place:
    return replace(place, names=(Name(place.name, None), *place.names))


def _countries(records: Mapping[str, Mapping[str, Any]]) -> Iterator[Place]:
    english, polish = (country_facts().territories[language] for language in ("en", "pl"))
    short = {each["ISO"].get("alpha3"): code for code, each in records.items() if each}
    in_polish = {
        _key(zone.rpartition("/")[2].replace("_", " ")): city
        for zone, city in country_facts().polish_cities.items()
    }
    ambiguous = set(map(_key, listed(word_lists()["ambiguous"])))
    # Territories share their state's adjective, which goes to the first that has it.
    for code in sorted(records, key=lambda code: (-(records[code].get("population") or 0), code)):
        record, added = records[code], word_lists()["countries"].get(code, {})
        names = [Name(english[code].replace("&", "and"), None), Name(polish[code], "pl"), *_added(added)]
        names += [Name(each, "en", "adjective") for each in listed(record.get("demonym") or "")]
        if "pl_adjectives" not in added:
            names += [Name(each, "pl", "adjective") for each in derived_adjectives(polish[code])]
        capital = record.get("capital")
        is_large = (record.get("population") or 0) > _SMALL_COUNTRY
        if is_large and capital and isinstance(capital, str) and _key(capital) not in ambiguous:
            names += [Name(capital, "en"), Name(in_polish.get(_key(capital), capital), "pl")]
        borders = frozenset(short[each] for each in record.get("borders") or () if each in short)
        yield Place(
            code, added.get("name", names[0].text), frozenset([code]), tuple(names), "country", borders
        )


def _areas(records: Mapping[str, Mapping[str, Any]]) -> Iterator[Place]:
    lists = word_lists()
    ambiguous = listed(lists["ambiguous"])
    written = [(code, each) for code, areas in lists["areas"].items() for each in areas]
    for code in lists["with_provinces"].split():
        written += [
            (code, each) for each in records[code]["provinces"] if each not in ambiguous and "(" not in each
        ]
    countries = {each.get("name") for each in records.values()}
    for country, spellings in written:
        names = listed(spellings)
        name = names[0].partition("=")[0]
        code = f"{country}-{''.join(re.findall('[A-Za-z]+', plain(name.lower()).title()))}"
        if name in countries:
            name, names = f"{name} ({country})", []
        every = tuple(Name(each, language) for each in names for language in (None, "pl"))
        yield Place(code, name, frozenset([country]), every, "area")


def _regions(records: Mapping[str, Mapping[str, Any]]) -> Iterator[Place]:
    for code, region in word_lists()["regions"].items():
        parts = set(listed(region.get("un", "")))
        members = region.get("members", "").split() + [
            country
            for country, each in records.items()
            if code == WORLD
            or parts & {each.get(level) for level in ("region", "subregion", "intermediateregion")}
        ]
        names = list(_added(region))
        if number := region.get("cldr"):
            names[:0] = [Name(country_facts().territories[each][number], each) for each in ("en", "pl")]
        yield Place(code, region.get("name") or names[0].text, frozenset(members), tuple(names), "region")


def _added(entry: Mapping[str, str]) -> Iterator[Name]:
    fields: dict[str, tuple[str | None, NameKind]] = {
        "en": (None, "name"),
        "pl": ("pl", "name"),
        "adjectives": ("en", "adjective"),
        "pl_adjectives": ("pl", "adjective"),
    }
    for field, (language, kind) in fields.items():
        yield from (Name(text, language, kind) for text in listed(entry.get(field, "")))
    yield from (
        Name(text, each, "actor") for text in listed(entry.get("actors", "")) for each in (None, "pl")
    )


def _key(name: str) -> str:
    return plain(fold(name))
