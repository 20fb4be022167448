"""Gives an extracted object its domain, system class and features, from ``taxonomy.toml``."""

from dataclasses import replace
from functools import lru_cache
from typing import cast, get_args

from correlator.language.words.countries import country_names
from correlator.language.words.languages import LANGUAGES, listed_language
from correlator.language.words.stems import plain, split_words
from correlator.language.words.vocabulary import (
    Entries,
    Override,
    PhraseIndex,
    override,
    read_vocabulary,
)
from correlator.model.claims import SteeringObject, SystemClass
from correlator.model.errors import CorrelatorError
from correlator.model.text import fold

_FIELDS = {
    "domains": ("spellings", *LANGUAGES),
    "classes": ("spellings", *LANGUAGES, "types"),
    "types": ("spellings",),
    "features": ("spellings", *LANGUAGES, "of_self"),
}
_TABLES_OF_KEY = {"type": ("domains", "classes", "types"), "feature": ("features",)}


def classify(object: SteeringObject, language: str) -> SteeringObject:
    """Fill in what an object lacks. What its document declared is kept.

    >>> typed = classify(SteeringObject("stabilność państwo", "stabilność państwa"), "pl")
    >>> typed.domain, typed.system_class, typed.features
    ('politics', 'autonomous_system', ('stability',))
    """
    type_, domain, system_class, features = _typed(object.name, object.named, language, override("taxonomy"))
    return replace(
        object,
        type=object.type or type_,
        domain=object.domain or domain,
        system_class=object.system_class or system_class,
        features=object.features or features,
    )


def standard_value(key: str, value: str) -> str:
    """Return the taxonomy's own word for a value of ``type`` or ``feature``, or the value if it has none.

    >>> standard_value("type", "Energetyka"), standard_value("type", "port")
    ('energy', 'port')
    """
    return _standard_values(override("taxonomy"))[key].get(_loose(value), value)


def spellings(key: str, value: str) -> list[str]:
    """Return every folded way in which a table may have written a value of ``type`` or ``feature``."""
    standard, tables = standard_value(key, value), _tables(override("taxonomy"))
    found = [value, standard]
    for table in _TABLES_OF_KEY[key]:
        found += tables[table].get(standard, {}).get("spellings", [])
    return sorted({form for word in found for form in (fold(word), fold(word.replace("_", " ")))})


def types_of_class(value: str) -> list[str]:
    """Return the folded types that belong to a system class: a ``country`` is an autonomous system."""
    entry = _tables(override("taxonomy"))["classes"].get(standard_value("type", value), {})
    return sorted({form for name in entry.get("types", []) for form in spellings("type", name)})


def _loose(value: str) -> str:
    return plain(fold(value)).replace(" ", "_")


@lru_cache(maxsize=2)
def _tables(own: Override | None) -> dict[str, Entries]:
    tables = read_vocabulary("taxonomy", own, _FIELDS)
    if own and (unknown := set(tables["classes"]) - set(get_args(SystemClass))):
        raise CorrelatorError(
            f"{own.path}: {min(unknown)!r} is no system class. They are {', '.join(get_args(SystemClass))}."
        )
    return tables


@lru_cache(maxsize=2)
def _standard_values(own: Override | None) -> dict[str, dict[str, str]]:
    values = {}
    for key, tables in _TABLES_OF_KEY.items():
        entries = [pair for table in tables for pair in _tables(own)[table].items()]
        values[key] = {_loose(word): name for name, entry in reversed(entries) for word in entry["spellings"]}
        values[key] |= {_loose(name): name for name, _ in entries}
    return values


@lru_cache(maxsize=2)
def _indexes(own: Override | None) -> dict[str, PhraseIndex[str]]:
    indexes = {
        name: PhraseIndex[str]() for name in ("domains", "classes", "features", "of_self", "countries")
    }
    for language in LANGUAGES:
        for table in ("domains", "classes", "features"):
            for name, entry in _tables(own)[table].items():
                for phrase in entry[language]:
                    indexes[table].add(phrase, language, name)
                for phrase in entry.get("of_self", []):
                    indexes["of_self"].add(phrase, language, name)
        for code, names in country_names().items():
            for phrase in names[language]:
                indexes["countries"].add(phrase, language, code)
    return indexes


@lru_cache(maxsize=50_000)
def _typed(
    name: str, named: bool, language: str, own: Override | None
) -> tuple[str | None, str, SystemClass, tuple[str, ...]]:
    words, indexes = split_words(name), _indexes(own)
    listed = listed_language(language)
    languages = [listed.code]
    if named and any(
        len(found.positions) == len(words) for found in indexes["countries"].find(words, languages)
    ):
        return "country", "politics", "autonomous_system", ()
    domain = next((found.value for found in indexes["domains"].find(words, languages)), "other")
    features = tuple(sorted({found.value for found in indexes["features"].find(words, languages)}))

    head = listed.head_position([word for word in words if not word.isdecimal()] or words)
    classes = indexes["classes"].find(words, languages)
    system_class = next((found.value for found in classes if head in found.positions), None)
    of_self = any(head in found.positions for found in indexes["of_self"].find(words, languages))
    has_actor = any(found.value == "autonomous_system" for found in classes)
    if system_class is None:
        has_actor = has_actor or bool(indexes["countries"].find(words, languages))
        system_class = "autonomous_system" if named or (of_self and has_actor) else "heteronomous_system"
    return None, domain, cast(SystemClass, system_class), features
