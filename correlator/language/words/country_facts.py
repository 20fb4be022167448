"""What countryinfo and the Unicode CLDR say of countries.

The two packages take a sixth of a second and 15 MB to load, so the little that is needed of them is kept in the cache.
"""

import json
import os
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from correlator.model.ids import make_id
from correlator.runtime.config import cache_folder
from correlator.runtime.files import written_whole

_FIELDS = "ISO name demonym capital population borders provinces region subregion intermediateregion"


class CountryFacts(NamedTuple):
    territories: dict[str, dict[str, str]]
    """For "en" and "pl", the name of each country or region by its code."""
    polish_cities: dict[str, str]
    """The Polish name of each time zone's city."""
    records: dict[str, dict[str, Any]]
    """What countryinfo knows of each present country, by its code."""


@cache
def country_facts() -> CountryFacts:
    specs = filter(None, map(find_spec, (__name__, "babel", "countryinfo")))
    editions = [(spec.origin, os.stat(spec.origin).st_mtime_ns) for spec in specs if spec.origin]
    path = cache_folder() / "countries" / f"{make_id(editions):x}.json"
    with suppress(OSError, ValueError, TypeError):
        return CountryFacts(*json.loads(path.read_bytes()))
    text = json.dumps(_from_packages())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(path) as file:
            file.write(text.encode())
    return CountryFacts(*json.loads(text))


def _from_packages() -> CountryFacts:
    from babel import Locale
    from countryinfo import all_countries

    territories = {language: dict(Locale(language).territories) for language in ("en", "pl")}
    cities = {zone: each["city"] for zone, each in Locale("pl").time_zones.items() if "city" in each}
    # Of two records for one country, the fuller comes last and stays.
    found: list[dict[str, Any]] = [dict(country.info()) for country in all_countries()]
    records = {
        str(code): {name: each[name] for name in _FIELDS.split() if name in each}
        for each in sorted(found, key=len)
        if (code := (each.get("ISO") or {}).get("alpha2")) in territories["en"]
    }
    return CountryFacts(territories, cities, records)
