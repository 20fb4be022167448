"""Turn an end into an object with one key for every way of writing it."""

from collections.abc import Mapping
from dataclasses import replace

from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.setting import Setting, sector_named
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    COUNTRIES,
    NOUNS,
    SAME_NAMES,
    VARIABLES,
    is_actor,
    singular,
)
from correlator.model.claims import SteeringObject
from correlator.model.text import fold

_EMPTY = NOUNS["empty"] - NOUNS["generic"]
_GENERIC = NOUNS["generic"] | NOUNS["broad"] | NOUNS["episodes"]


def name_end(
    end: SignedPhrase, other: SignedPhrase, setting: Setting, acronyms: Mapping[str, str]
) -> SteeringObject | None:
    """Return the object that an end names, or None if it names nothing, as "contacts" and "factors" do."""
    if not end.terms or not any(letter.isalpha() for letter in end.terms[-1]):
        return None
    if (
        end.noun in ("activity", "volume")
        and len(end.terms) > 1
        and singular(end.terms[-2]) in NOUNS["activities"]
    ):
        end = replace(end, terms=end.terms[:-1])
    written = " ".join(end.terms)
    if long_form := acronyms.get(written) or acronyms.get(written.removesuffix("s")):
        return object_named(long_form, end.named and not long_form.islower(), acronyms)
    if end.named:
        return (
            None
            if end.noun in NOUNS["always_empty"] or end.noun in NOUNS["times"]
            else object_named(written, True, acronyms)
        )
    is_bare = " " not in written
    if singular(end.terms[-1]) in NOUNS["always_empty"] or (is_bare and end.noun in _EMPTY):
        return None
    if is_bare and end.noun in NOUNS["generic"] and (qualified := _qualified(end, other, setting)):
        return object_named(qualified, False, acronyms)
    terms = [acronyms.get(term, term) if acronyms.get(term, "").islower() else term for term in end.terms]
    return object_named(" ".join(terms), False, acronyms)


def key_of(name: str) -> str:
    """Return the dictionary form of a concept's name.

    >>> key_of("Gas Prices")
    'gas price'
    """
    return " ".join(map(singular, fold(name).split()))


def _qualified(end: SignedPhrase, other: SignedPhrase, setting: Setting) -> str | None:
    if end.noun == "price" and (ware := _ware_of(other)):
        return f"{ware} prices"
    if end.owner and (
        name := setting.subject.names.get((sector_named(end.owner, setting.subject), end.noun))
    ):
        return name
    if end.owner and end.form == "deed" and not is_actor(singular(end.owner[-1])):
        return f"{singular(end.owner[-1])} {end.terms[0]}"
    if setting.trade and end.noun in NOUNS["of_goods"]:
        return f"{singular(setting.trade)} {end.terms[0]}"
    return setting.subject.names.get((setting.sector, end.noun))


def _ware_of(end: SignedPhrase) -> str | None:
    """Return the lumber of "lumber supplies", whose prices a bare "prices" then means."""
    if len(end.terms) != 2 or end.noun not in ("supply", "demand", "inventory", "glut"):
        return None
    word = end.terms[0]
    is_other = word in VARIABLES or word in NOUNS["labor"] or word in ADJECTIVES["speakers"] or is_actor(word)
    return word if word.islower() and not is_other else None


def object_named(
    written: str, named: bool, acronyms: Mapping[str, str], as_written: bool = False
) -> SteeringObject:
    """Return the object with this name. An actor's, which ``named`` marks, has no dictionary form."""
    season, _, spell = written.partition(" ")
    if not named and season.lower() in NOUNS["seasons"] and singular(spell) in NOUNS["spells"]:
        written = spell
    name = SAME_NAMES.get(fold(written) if named else key_of(written)) or (
        written if named or as_written else _shown(written)
    )
    key = fold(name) if named else key_of(name)
    aliases = [short for short, long_form in acronyms.items() if fold(long_form) == fold(written)]
    if name != written and key_of(written) != key and key_of(written) not in NOUNS["generic"]:
        aliases.append(written)
    is_generic = not named and (key in _GENERIC or is_actor(key))
    return SteeringObject(
        # Writers hyphenate a compound before a noun, or do not: "new-home sales".
        key.replace("-", " ") if " " in key and not named else key,
        name,
        aliases=tuple(aliases),
        type="country" if name in COUNTRIES else None,
        named=named,
        generic=is_generic,
    )


def _shown(name: str) -> str:
    """Give "gas price" and "gas prices" the one name that people would write."""
    last = name.rpartition(" ")[2]
    if singular(last) in NOUNS["mass"]:
        return name.removesuffix(last) + singular(last)
    if last not in NOUNS["plural"]:
        return name
    return name[:-1] + "ies" if last.endswith("y") else name + ("es" if last.endswith("x") else "s")
