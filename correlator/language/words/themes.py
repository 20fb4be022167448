"""The theme of a name, from ``themes.toml``: "energy prices" for oil prices and for "koszty prądu"."""

import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from correlator.language.words.languages import LANGUAGES
from correlator.language.words.senses import Sense, sense_of
from correlator.language.words.vocabulary import Override, override, read_vocabulary

_FIELDS = {"themes": (*LANGUAGES, "aspects")}


class _Member(NamedTuple):
    theme: str
    terms: frozenset[str]
    aspects: frozenset[str]
    order: int


def theme_of(name: str, language: str | None = None) -> str | None:
    """Return the theme that fits a name most closely, if any does.

    >>> theme_of("diesel costs"), theme_of("ceny prądu"), theme_of("driver shortages"), theme_of("Gazprom")
    ('energy prices', 'energy prices', 'labor supply', None)
    """
    sense = sense_of(name, language)
    terms = _terms(sense)
    index = _members(override("themes"), override("concepts"))
    fitting = [
        member
        for term in terms
        for member in index.get(term, ())
        if member.terms <= terms and (not member.aspects or sense.aspect in member.aspects)
    ]
    head = sense.thing[-1:]

    def closeness(member: _Member) -> tuple[bool, int, bool, int]:
        return bool(member.aspects), len(member.terms), member.terms.issuperset(head), -member.order

    return max(fitting, key=closeness).theme if fitting else None


def theme_title(theme: str, language: str | None) -> str:
    """Return what a theme is called in a language. A user's own theme keeps the name that they gave it.

    >>> theme_title("energy prices", "pl"), theme_title("energy prices", "en"), theme_title("oilseeds", "pl")
    ('ceny energii i paliw', 'energy prices', 'oilseeds')
    """
    return _titles().get(language, {}).get(theme, theme)


@cache
def _titles() -> dict[str | None, dict[str, str]]:
    titles = tomllib.loads(files(__package__).joinpath("theme_titles.toml").read_text("utf-8"))
    return {language: dict(table) for language, table in titles.items()}


def _terms(sense: Sense) -> frozenset[str]:
    return frozenset((*sense.thing, *([f"/{sense.aspect}"] if sense.aspect else [])))


@lru_cache(maxsize=2)
def _members(own: Override | None, concepts: Override | None) -> dict[str, list[_Member]]:
    """Index the members by one of their terms. ``concepts`` only keys the cache, as the terms depend on it."""
    index = defaultdict(list)
    for order, (theme, entry) in enumerate(read_vocabulary("themes", own, _FIELDS)["themes"].items()):
        for language in LANGUAGES:
            for phrase in entry[language]:
                if terms := _terms(sense_of(phrase, language)):
                    index[min(terms)].append(_Member(theme, terms, frozenset(entry["aspects"]), order))
    return dict(index)
