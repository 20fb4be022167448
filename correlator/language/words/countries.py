"""The names of countries in English and Polish, from the Unicode CLDR as Babel ships it."""

from functools import cache

from correlator.language.words.country_facts import country_facts

_NOT_COUNTRIES = {"ZZ", "XA", "XB", "QO", "EZ"}
_UNIONS = {"EU", "UN"}
_OTHER_NAMES = {
    "US": {"en": ["USA", "US", "United States of America", "America"], "pl": ["USA"]},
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

# So that "Russian gas", "gas from Russia" and "rosyjski gaz" are one thing.
_ADJECTIVES = {
    "US": ("American", "amerykański"),
    "GB": ("British", "brytyjski"),
    "EU": ("European Union", "unijny"),
    "RU": ("Russian", "rosyjski"),
    "CN": ("Chinese", "chiński"),
    "PL": ("Polish", "polski"),
    "DE": ("German", "niemiecki"),
    "FR": ("French", "francuski"),
    "UA": ("Ukrainian", "ukraiński"),
    "BY": ("Belarusian", "białoruski"),
    "JP": ("Japanese", "japoński"),
    "IR": ("Iranian", "irański"),
    "CA": ("Canadian", "kanadyjski"),
    "MX": ("Mexican", "meksykański"),
    "NO": ("Norwegian", "norweski"),
}


@cache
def country_names() -> dict[str, dict[str, list[str]]]:
    """Return the names of each country or union by its code, then by language."""
    english, polish = (country_facts().territories[language] for language in ("en", "pl"))
    names = {
        code: {"en": [english[code]], "pl": [polish[code]]}
        for code in sorted(english)
        if code.isalpha() and code not in _NOT_COUNTRIES and code in polish
    }
    for code, others in _OTHER_NAMES.items():
        names[code]["en"] += others["en"]
        names[code]["pl"] += others["pl"]
    for code, (in_english, in_polish) in _ADJECTIVES.items():
        names[code]["en"].append(in_english)
        names[code]["pl"].append(in_polish)
    return names


def english_names() -> list[str]:
    """Return the English names by which prose calls a country. Adjectives, acronyms and unions are left out.

    >>> {"Poland", "Burma", "South Sudan"} <= set(english_names()), {"Polish", "EU"} & set(english_names())
    (True, set())
    """
    adjectives = {english for english, _ in _ADJECTIVES.values()}
    return [
        name
        for code, names in country_names().items()
        for name in names["en"]
        if code not in _UNIONS and name not in adjectives and not name.isupper()
    ]
