"""The bodies of a country, as tables of events name them: "Military (Russia)"."""

import re

from correlator.language.words.gazetteer import gazetteer
from correlator.language.words.places import codes_named
from correlator.model.text import fold
from correlator.pattern import lookup
from correlator.pattern.ends import Grounded
from correlator.store.catalog import Catalog

BODY = 0.75
_COUNTRY = re.compile(r"\(([^()]+)\)$")


def bodies_of(catalog: Catalog, country: str) -> list[Grounded]:
    """Return the objects whose names end with that country, and no other, in brackets."""
    codes = codes_named(country)
    if len(codes) != 1:
        return []
    spellings = {name.text.partition("=")[0] for name in gazetteer()[codes[0]].names if name.kind == "name"}
    query = lookup.any_of(
        lookup.all_of(map(lookup.any_form, re.findall(r"\w+", fold(each)))) for each in sorted(spellings)
    )
    return [
        Grounded(found.id, found.name, BODY, "narrower")
        for found in catalog.by_words(query)
        if (bracketed := _COUNTRY.search(found.name)) and codes_named(bracketed[1]) == codes
    ]
