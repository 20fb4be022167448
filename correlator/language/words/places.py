"""Places as claims store them and scopes choose them, and whether two are the place of one story.

A stored place is the gazetteer's codes with spaces between, such as "RU UA". None is a place that nothing tells.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from correlator.language.words.gazetteer import WORLD, Place, gazetteer
from correlator.language.words.languages import LANGUAGES
from correlator.language.words.place_mentions import places_in
from correlator.model.errors import CorrelatorError
from correlator.model.limits import MAX_QUERY_LENGTH
from correlator.model.text import fold, tidy

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

APART, OPEN, SAME = 0, 1, 2
"""Two places differ; may be one, as an unknown place and any other, or a region and its part; or are one."""

_FILLERS = frozenset({"the", "and", "i", "oraz"})


def stored(codes: Iterable[str]) -> str | None:
    return " ".join(sorted(set(codes))) or None


def _places(place: str | None) -> list[Place]:
    """A code that the gazetteer has since lost is no place."""
    return [gazetteer()[code] for code in (place or "").split() if code in gazetteer()]


@lru_cache(maxsize=4096)
def place_label(place: str | None) -> str | None:
    """Return a stored place as it is shown.

    >>> place_label("RU UA")
    'Russia, Ukraine'
    """
    return ", ".join(sorted(each.name for each in _places(place))) or None


def place_scope(names: str | Iterable[str]) -> tuple[str, ...]:
    """Return the codes of some named places and of all their parts, as ``Scope.place`` holds them.

    >>> place_scope("the Sahel"), place_scope(["Sudan Południowy", "NE"])
    (('BF', 'GM', 'ML', 'MR', 'NE', 'SN', 'TD', 'sahel'), ('NE', 'SS'))
    """
    given = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not given or not all(isinstance(name, str) and tidy(name) for name in given):
        raise CorrelatorError(f'place must be a name or a list of names, such as "Nigeria", not {names!r}.')
    chosen = [gazetteer()[code] for name in given for code in _named(tidy(name))]
    return tuple(
        sorted(code for code, part in gazetteer().items() if any(_holds(each, part) for each in chosen))
    )


def _holds(whole: Place, part: Place) -> bool:
    if whole.kind == "area" or part.code == WORLD:
        return whole is part
    return part.countries <= whole.countries


def codes_named(name: str) -> list[str]:
    """Return the places that a name or a list of names stands for. Any other word in it leaves none.

    >>> codes_named("Mali and the EU"), codes_named("Bank of Japan")
    (['ML', 'EU'], [])
    """
    if name in gazetteer():
        return [name]
    for language in LANGUAGES if len(name) <= MAX_QUERY_LENGTH else ():
        mentions, rest = places_in(name.upper(), language), name.upper()
        for mention in reversed(mentions):
            rest = f"{rest[: mention.start]} {rest[mention.end :]}"
        if mentions and {word.strip(",.;()&") for word in fold(rest).split()} <= _FILLERS | {""}:
            return [mention.code for mention in mentions]
    return []


def is_place(name: str) -> bool:
    """Whether a name is of places and nothing else.

    >>> [is_place(name) for name in ("the Sahel", "Turkey", "turkey", "Bank of Japan")]
    [True, True, False, False]
    """
    return not name.islower() and bool(codes_named(name))


def _named(name: str) -> list[str]:
    if codes := codes_named(name):
        return codes
    from rapidfuzz import process

    names = [place.name for place in gazetteer().values()]
    near = process.extractOne(name[:100], names, processor=fold, score_cutoff=75)
    hint = (
        f"Did you mean {near[0]!r}?"
        if near
        else 'Give a country or a region, such as "Nigeria" or "the Sahel".'
    )
    raise CorrelatorError(f"There is no place {name[:100]!r}. {hint}")


def scope_names(codes: Collection[str]) -> list[str]:
    """Return the fewest names that give a scope's places.

    >>> scope_names(place_scope(["the EU", "Poland", "Texas"]))
    ['European Union', 'Texas']
    """
    places = _places(" ".join(codes))
    return sorted(
        part.name for part in places if not any(_holds(each, part) and each is not part for each in places)
    )


@lru_cache(maxsize=4096)
def countries_of(place: str | None) -> frozenset[str] | None:
    """Return the countries that a stored place touches. None, for the world or no known place, joins any.

    >>> sorted(countries_of("US-Texas korea")), countries_of("world")
    (['KP', 'KR', 'US'], None)
    """
    places = _places(place)
    if not places or any(each.code == WORLD for each in places):
        return None
    return frozenset(country for each in places for country in each.countries)


def agreement(first: str | None, second: str | None) -> int:
    """Return whether a thing in one place and a thing in another can be the same thing.

    >>> [agreement("NG", other) for other in ("NE", "west-africa", "world", None, "NG US")]
    [0, 1, 1, 1, 2]
    """
    return int(agreements([first, second])[0, 1])


def agreements(places: Sequence[str | None]) -> "NDArray[np.int8]":
    """Return ``agreement`` for every pair of places, as a matrix. The last few are kept."""
    return _agreements(tuple(places))


@lru_cache(maxsize=16)
def _agreements(places: tuple[str | None, ...]) -> "NDArray[np.int8]":
    import numpy as np

    column = {code: at for at, code in enumerate(gazetteer())} if any(places) else {}
    named, lies_in, covers = np.zeros((3, len(places), len(column)), np.float32)
    for row, place in enumerate(places):
        for each in _places(place):
            countries = [column[code] for code in each.countries]
            named[row, column[each.code]] = each.code != WORLD
            lies_in[row, countries if each.kind == "area" else []] = 1
            covers[row, countries] = 1
    unknown = np.asarray(covers.sum(axis=1) == 0)
    # Texas and the United States are one place, while Texas and Ohio only may be.
    same = (named + lies_in) @ named.T > 0
    may_be = (covers @ covers.T > 0) | unknown[:, None] | unknown
    matrix = np.where(same | same.T, SAME, np.where(may_be, OPEN, APART)).astype(np.int8)
    matrix.flags.writeable = False
    return matrix


def anywhere(places: Sequence[str | None]) -> "NDArray[np.bool_]":
    """Return which stored places are no particular one.

    >>> anywhere([None, WORLD, "KE"]).tolist()
    [True, True, False]
    """
    import numpy as np

    return np.array([place in (None, WORLD) for place in places], np.bool_)


def lies_in(places: Sequence[str | None], codes: Iterable[str]) -> "NDArray[np.bool_]":
    """Return which stored places are in a scope's places."""
    import numpy as np

    chosen = set(codes)
    return np.array([not chosen.isdisjoint((place or "").split()) for place in places], np.bool_)
