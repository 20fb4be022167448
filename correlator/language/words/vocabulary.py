"""The editable word lists: the built-in ones, the user's over them, and finding their phrases in a name."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, TypeVar

from correlator.language.words.languages import LANGUAGES
from correlator.language.words.stems import split_words
from correlator.model.errors import CorrelatorError
from correlator.runtime.config import config_path, section

T = TypeVar("T")

Entries = dict[str, dict[str, list[str]]]

VOCABULARY_KEYS = dict.fromkeys(("taxonomy", "concepts", "themes", "subject"), str)


@dataclass(frozen=True)
class Override:
    """The user's own file. Equal values mean equal content, so it can key a cache."""

    path: Path
    changed: int


def override(name: str) -> Override | None:
    """Return the file that ``[vocabulary]`` in the settings names for ``taxonomy``, ``concepts`` or ``themes``."""
    given = section("vocabulary", VOCABULARY_KEYS).get(name)
    if given is None:
        return None
    path = (config_path().parent / given).absolute()
    try:
        return Override(path, path.stat().st_mtime_ns)
    except OSError:
        raise CorrelatorError(
            f"{config_path()}: {name} in [vocabulary] names {path}, which cannot be read. Correct the path."
        ) from None


def read_vocabulary(
    name: str, own: Override | None, fields: Mapping[str, Sequence[str]]
) -> dict[str, Entries]:
    """Return each table's entries. The user's come first, and replace built-in entries of the same name."""
    built_in = tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))
    tables = _checked(built_in, fields, f"{name}.toml")
    if own is None:
        return tables
    try:
        given = _checked(tomllib.loads(own.path.read_text("utf-8-sig")), fields, str(own.path))
    except (OSError, ValueError) as error:
        raise CorrelatorError(f"{own.path} cannot be read as TOML in UTF-8: {error}") from None
    return {table: given[table] | tables[table] | given[table] for table in fields}


def _checked(raw: dict[str, Any], fields: Mapping[str, Sequence[str]], origin: str) -> dict[str, Entries]:
    tables: dict[str, Entries] = {table: {} for table in fields}
    for table, entries in raw.items():
        if table not in fields or not isinstance(entries, dict):
            raise CorrelatorError(f"{origin}: {table!r} is not one of its tables ({', '.join(fields)}).")
        for name, entry in entries.items():
            if not isinstance(entry, dict) or not set(entry) <= set(fields[table]):
                raise CorrelatorError(
                    f"{origin}: [{table}.{name}] must be a table with keys among {', '.join(fields[table])}."
                )
            place = f"{origin}: [{table}.{name}]"
            tables[table][name] = {key: _phrases(entry.get(key, []), place, key) for key in fields[table]}
    return tables


def _phrases(value: object, place: str, key: str) -> list[str]:
    listed = value.split(",") if isinstance(value, str) else value
    if not isinstance(listed, list) or not all(isinstance(item, str) for item in listed):
        raise CorrelatorError(
            f"{place}: {key} must be a list of phrases, or one text with commas between them."
        )
    return [phrase for item in listed if (phrase := " ".join(item.split()))]


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    """A listed phrase, and the positions of the words that spell it."""

    value: T
    positions: tuple[int, ...]


class PhraseIndex(Generic[T]):
    """Finds listed phrases among the words of a name, in any order and any inflection."""

    def __init__(self, skipped: frozenset[str] = frozenset()) -> None:
        self._skipped = skipped
        self._by_first: dict[tuple[str, str], list[tuple[int, tuple[str, ...], tuple[str, ...], T]]] = {}
        self._stems: dict[str, set[str]] = {}
        self._size = 0

    def add(self, phrase: str, language: str, value: T) -> None:
        """List a phrase."""
        words = tuple(word for word in split_words(phrase) if word not in self._skipped)
        if words:
            stems = tuple(map(LANGUAGES[language].noun_stem, words))
            self._by_first.setdefault((language, stems[0]), []).append((self._size, words, stems, value))
            self._stems.setdefault(language, set()).update(stems)
            self._size += 1

    def may_hold(self, word: str, language: str) -> bool:
        """False if the word is surely in no listed phrase of the language. No dictionary is loaded to tell."""
        return LANGUAGES[language].noun_stem(word) in self._stems.get(language, ())

    def find(self, words: Sequence[str], languages: Sequence[str]) -> list[Found[T]]:
        """Return the phrases present: the longest first, then by ``languages``, then as listed."""
        found = []
        for preference, language in enumerate(languages):
            stems = [LANGUAGES[language].noun_stem(word) for word in words]
            present = set(stems)
            for first in dict.fromkeys(stems):
                for order, listed, wanted, value in self._by_first.get((language, first), ()):
                    if not present.issuperset(wanted):
                        continue
                    positions = tuple(at for at, stem in enumerate(stems) if stem in wanted)
                    forms = ((words[at], listed[wanted.index(stems[at])]) for at in positions)
                    if all(LANGUAGES[language].same_word(*pair) for pair in forms):
                        found.append(((-len(positions), preference, order), Found(value, positions)))
        return [item for _, item in sorted(found, key=lambda pair: pair[0])]
