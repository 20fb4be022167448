"""Noun phrases and lists of them, found by case."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from correlator.extract.pl.lexicon import completions, cues, directions, listed
from correlator.extract.pl.units import Unit
from correlator.extract.pl.words import Form

_JOINTS = ("comma", "and", "examples")
_CASES_AFTER = {
    "w": ("loc", "acc"),
    "na": ("loc", "acc"),
    "o": ("loc", "acc"),
    "po": ("loc", "acc"),
    **dict.fromkeys(("do", "od", "dla", "bez"), ("gen",)),
    "przy": ("loc",),
    "z": ("gen", "inst"),
    "przez": ("acc",),
    "poprzez": ("acc",),
    "za": ("acc", "inst"),
    **dict.fromkeys(("nad", "pod", "przed", "między", "pomiędzy", "wraz z", "zgodnie z"), ("inst",)),
}
_WITH_DATIVE = ("zapobieganie", "przeciwdziałanie", "zapobieżenie")
_MOST_MEMBERS = 12


@dataclass(frozen=True, slots=True)
class Phrase:
    """A noun and the genitives that follow it: "wzrost cen energii"."""

    nouns: tuple[Unit, ...]
    complement: tuple[Unit, ...] = ()
    """A preposition and its nouns, where they complete the last noun: "na mieszkania"."""


def continues(units: Sequence[Unit], at: int) -> bool:
    """Whether the unit here is a genitive, or a further word of a name, after the noun before it."""
    if not 0 < at < len(units) or units[at].kind != "noun" or units[at - 1].kind != "noun":
        return False
    unit, earlier = units[at], units[at - 1]
    if unit.counted and not (earlier.word.verb or earlier.lemma in listed("nouns", "transparent")):
        return False
    if {unit.lemma, earlier.lemma} & listed("grammar", "pronouns"):
        return False
    if (
        earlier.lemma in listed("nouns", "never")
        and unit.can_be("nom")
        and unit.lemma not in listed("nouns", "never")
    ):
        return False  # "w tym roku ceny"
    if _is_capitalised(earlier) and not earlier.word.is_first and not _is_capitalised(unit):
        return not unit.can_be("nom", "acc", "dat", "inst")
    in_name = (
        _is_capitalised(unit) and not unit.before and unit.can_be("nom") and "dat" not in unit.word.tagged
    )
    return unit.can_be("dat" if earlier.lemma in _WITH_DATIVE else "gen") or in_name


def _is_capitalised(unit: Unit) -> bool:
    return unit.word.text[0].isupper()


def phrase_at(units: Sequence[Unit], start: int) -> tuple[Phrase, int]:
    """Return the phrase that starts at a noun, and where its genitives end."""
    end = _chain_end(units, start)
    complement: Sequence[Unit] = ()
    if end + 1 < len(units) and units[end + 1].kind == "noun" and not units[end + 1].counted:
        completed = (units[end - 1].lemma, units[end].lemma) in completions()
        # "Wojna w Ukrainie" needs its place, but "kryzys energetyczny w Europie" is named without it.
        only_places = (
            bool(units[end - 1].after) and units[end + 1].word.is_capitalised and units[end].lemma == "w"
        )
        if completed and not only_places and units[end + 1].lemma not in listed("nouns", "never"):
            complement = units[end : _chain_end(units, end + 1)]
    return Phrase(tuple(units[start:end]), tuple(complement)), end


def _chain_end(units: Sequence[Unit], start: int) -> int:
    end = start + 1
    while continues(units, end):
        end += 1
    return end


def chain_start(units: Sequence[Unit], at: int) -> int:
    """Return the place of the noun that heads the genitives around this one."""
    while continues(units, at):
        at -= 1
    return at


def possible_forms(units: Sequence[Unit], at: int) -> frozenset[Form]:
    """Return those of a noun's forms that the word before it allows."""
    cases: tuple[str, ...] | None = None
    if continues(units, at):
        cases = ("gen",)
    elif at and units[at - 1].kind == "preposition" and units[at - 1].lemma in _CASES_AFTER:
        cases = _cases_after(units[at - 1])
    forms = units[at].forms
    return frozenset(form for form in forms if cases is None or form.case in cases) or forms


def free_nouns(units: Sequence[Unit], start: int, end: int) -> Iterator[int]:
    """Return the places of the nouns that no preposition or other noun governs."""
    for at in range(start, end):
        if units[at].kind == "noun" and (at == start or not continues(units, at)):
            earlier = at - 1
            while earlier >= 0 and units[earlier].kind in ("adverb", "number"):
                earlier -= 1
            governed = earlier >= 0 and units[earlier].kind == "preposition"
            if not governed or (units[at].counted and not units[at].can_be(*_cases_after(units[earlier]))):
                yield at


def _cases_after(preposition: Unit) -> tuple[str, ...]:
    return _CASES_AFTER.get(preposition.lemma, ("gen",))


def members(units: Sequence[Unit], start: int, cases: Sequence[str], end: int | None = None) -> list[Phrase]:
    """Return the members of the list that starts at a noun, each whole: "ceny ropy i gazu" gives two."""
    units = units[:end]
    phrase, at = phrase_at(units, start)
    found = [phrase]
    preposition = units[start - 1].lemma if start and units[start - 1].kind == "preposition" else None
    # The cases in which a noun would continue a side phrase, and not this list.
    aside: tuple[str, ...] = ()
    while at < len(units) and len(found) < _MOST_MEMBERS:
        unit = units[at]
        if unit.kind in ("verb", "but", "so", "to") or unit.lemma in cues("prepositions"):
            break
        if unit.kind not in _JOINTS:
            if unit.kind == "preposition":
                aside = (*_cases_after(unit), "gen")
            elif unit.kind == "adjective" and unit.word.is_a("pact"):
                aside = ("acc", "gen", "dat", "inst")
            at += 1
            continue
        joints = set()
        while at < len(units) and (
            units[at].kind in (*_JOINTS, "adverb") or ("and" in joints and units[at].kind == "so")
        ):
            joints.add(units[at].kind)
            at += 1
        repeated = at < len(units) and units[at].lemma == preposition and joints != {"comma"}
        at += repeated
        if at < len(units) and not aside and (variant := _other_kind(found[-1], units[at])):
            found.append(variant)
        if at >= len(units) or units[at].kind != "noun":
            continue
        if "examples" in joints:
            if aside and found[-1].nouns[-1].lemma not in listed("nouns", "empty"):
                break  # They are examples of something in the side phrase.
            cases = (*cases, "nom")
        phrase, after = phrase_at(units, at)
        if joints == {"comma"} and not _list_goes_on(units, after) and len(found) == 1:
            break
        starts_anew = joints >= {"comma", "and"} and len(found) > 1 and units[at].can_be(*cases) and not aside
        if repeated or starts_anew or "examples" in joints:
            joined = phrase if units[at].can_be(*cases) else None
        else:
            joined = _join(found[-1], phrase, cases, aside)
        if joined:
            found.append(joined)
            aside = ()
        at = after
    return [in_case(phrase, cases) for phrase in _sharing_genitives(found)]


def in_case(phrase: Phrase, cases: Sequence[str]) -> Phrase:
    """Rule out the head's other cases, which tells the singular "ceny" from the plural."""
    head, *others = phrase.nouns
    forms = frozenset(form for form in head.forms if form.case in cases)
    return replace(phrase, nouns=(replace(head, forms=forms or head.forms), *others))


def _other_kind(last: Phrase, adjective: Unit) -> Phrase | None:
    """Return "rynki surowcowe" for the end of "rynki paliwowe i surowcowe"."""
    noun = last.nouns[-1]
    if (
        adjective.kind != "adjective"
        or adjective.word.verb
        or not noun.after
        or not noun.forms & adjective.forms
    ):
        return None
    return Phrase((*last.nouns[:-1], replace(noun, after=(*noun.after[:-1], adjective.word))))


def _list_goes_on(units: Sequence[Unit], at: int) -> bool:
    return at >= len(units) or any(unit.kind in _JOINTS for unit in units[at:])


def is_measure(noun: str) -> bool:
    """Whether a noun names a quantity or a quality of something."""
    return noun in listed("nouns", "measures") or noun.endswith("ość")


def _sort(unit: Unit) -> str:
    """Return the sort of noun, since the members of a list tend to be alike."""
    if unit.lemma in directions("nouns") or unit.word.verb in directions("changing"):
        return "change"
    if is_measure(unit.lemma):
        return "measure"
    return "change" if unit.word.is_a("ger") and not unit.word.is_a("subst") else "thing"


def _join(last: Phrase, phrase: Phrase, cases: Sequence[str], aside: Sequence[str]) -> Phrase | None:
    """Return a further member of a list, with the head that it shares with the last, if it is one."""
    head = phrase.nouns[0]
    sorts = [_sort(noun) for noun in last.nouns]
    levels = [0] if head.can_be(*cases) else []
    if "gen" not in cases and "gen" in head.word.tagged and head.can_be("gen") and (aside or len(sorts) > 1):
        levels = levels if _sort(head) == sorts[0] == "measure" else []
    if aside:
        alike = (
            _sort(head) == sorts[0] and (sorts[0] != "thing" or len(phrase.nouns) > 1) and "dat" not in aside
        )
        return phrase if levels and (alike or not head.can_be(*aside)) else None
    if head.can_be("gen") and not (levels and "gen" not in cases and head.word.tagged & set(cases)):
        levels += range(1, len(last.nouns))
    if not levels:
        return None
    if _is_capitalised(head) and last.nouns[levels[-1]].word.is_capitalised:
        return Phrase(last.nouns[: levels[-1]] + phrase.nouns, phrase.complement)
    if levels[0] == 0 and _sort(head) == "thing" and len(phrase.nouns) > 1 and sorts[0] != "change":
        return phrase
    level = next((level for level in levels if sorts[level] == _sort(head)), None)
    if level is None:
        level = 1 if 1 in levels and sorts[0] == "measure" and len(phrase.nouns) == 1 else levels[0]
    if (
        level == 0
        and sorts[0] == "thing"
        and len(levels) > 1
        and len(phrase.nouns) == 1
        and not head.adjectives
    ):
        level = levels[-1]
    return Phrase(last.nouns[:level] + phrase.nouns, phrase.complement)


def _sharing_genitives(found: list[Phrase]) -> list[Phrase]:
    """Give "stabilność" its genitive in "stabilność i przewidywalność dochodów"."""
    for at in range(len(found) - 2, -1, -1):
        nouns, following = found[at].nouns, found[at + 1]
        last = nouns[-1]
        bare = not last.after and not found[at].complement and _sort(last) != "thing"
        is_longer = following.nouns[: len(nouns) - 1] == nouns[:-1] and len(following.nouns) > len(nouns)
        if bare and is_longer and _sort(last) == _sort(following.nouns[len(nouns) - 1]):
            found[at] = Phrase(nouns + following.nouns[len(nouns) :], following.complement)
    return found
