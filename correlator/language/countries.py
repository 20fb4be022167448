"""The names of countries in English and Polish, from the Unicode CLDR as Babel ships it."""

from functools import cache

_NOT_COUNTRIES = {"ZZ", "XA", "XB", "QO", "EZ"}
_OTHER_NAMES = {
    "US": {"en": ["USA", "US", "United States of America"], "pl": ["USA"]},
    "GB": {"en": ["UK", "Britain", "Great Britain"], "pl": ["Zjednoczone Królestwo"]},
    "EU": {"en": ["EU"], "pl": ["UE"]},
    "UN": {"en": ["UN"], "pl": ["ONZ"]},
    "RU": {"en": ["Russian Federation"], "pl": ["Federacja Rosyjska"]},
    "CN": {"en": ["PRC"], "pl": ["ChRL"]},
    "CZ": {"en": ["Czech Republic"], "pl": ["Republika Czeska"]},
    "TR": {"en": ["Turkey"], "pl": []},
    "NL": {"en": ["Holland"], "pl": ["Niderlandy"]},
    "AE": {"en": ["UAE"], "pl": ["ZEA"]},
    "ZA": {"en": [], "pl": ["RPA"]},
    "MM": {"en": ["Myanmar", "Burma"], "pl": ["Mjanma", "Birma"]},
    "CI": {"en": ["Ivory Coast"], "pl": ["Wybrzeże Kości Słoniowej"]},
    "HK": {"en": ["Hong Kong"], "pl": ["Hongkong"]},
    "BA": {"en": ["Bosnia"], "pl": ["Bośnia"]},
}


@cache
def country_names() -> dict[str, dict[str, list[str]]]:
    """Return the names of each country or union by its code, then by language."""
    from babel import Locale

    names = {language: Locale(language).territories for language in ("en", "pl")}
    return {
        code: {
            language: [known[code], *_OTHER_NAMES.get(code, {}).get(language, [])]
            for language, known in names.items()
        }
        for code in sorted(names["en"])
        if code.isalpha() and code not in _NOT_COUNTRIES and code in names["pl"]
    }
