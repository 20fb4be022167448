"""Which keys are one object, and what that object is like, given the descriptions in one scope.

Without a verdict, two names are one object when they are equal but for case, spacing and Unicode form, when
they have one sense, or when a document gives one as an alias of the other. An alias joins nothing if two
objects claim it, or if it is itself listed in an objects table. When two wordings are separated, each other
one stays with that of its own polarity, or else with the more used.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from correlator.model import text
from correlator.store.verdicts import Decision

# Each new scope resolves the same names again.
fold = lru_cache(maxsize=2**14)(text.fold)


class Description(NamedTuple):
    """What ``uses`` documents say about one key."""

    key_id: int
    name: str
    aliases: list[str]
    type: str | None
    domain: str | None
    system_class: str | None
    features: list[str]
    attributes: dict[str, str]
    power: float | None
    named: bool
    generic: bool
    declared: bool
    imported: bool
    sense: int | None
    reversed: bool
    uses: int
    date: dt.date | None


class ObjectRow(NamedTuple):
    """The columns of the table ``objects`` that follow from an object's descriptions."""

    id: int
    name: str
    key_ids: list[int]
    names: list[str]
    type: str | None
    domain: str | None
    system_class: str | None
    features: list[str]
    attributes: dict[str, str]
    power: float | None
    named: bool
    generic: bool
    imported: bool


Described = Mapping[int, Sequence[Description]]


class Resolution(NamedTuple):
    """What becomes of the keys that are not their own object."""

    merged: dict[int, int]
    """The object id of each."""
    reversed: frozenset[int] = frozenset()
    """Those that move against their object, so that the sign of a claim about one turns round."""


class _Groups:
    """Keys joined into groups, except where an analyst has set two apart."""

    def __init__(self, apart: Iterable[tuple[int, int]]) -> None:
        self.members: dict[int, set[int]] = {}
        self._turned: set[int] = set()
        self._apart = list(apart)

    def of(self, key: int) -> set[int]:
        return self.members.get(key) or {key}

    def opposed(self, first: int, second: int) -> bool:
        """Whether two keys of one group move against each other."""
        return (first in self._turned) != (second in self._turned)

    def join(self, first: int, second: int, opposed: bool = False) -> bool:
        """Return whether the two are now in one group."""
        if second in self.of(first):
            return True
        joined = self.of(first) | self.of(second)
        if any(a in joined and b in joined for a, b in self._apart):
            return False
        if self.opposed(first, second) != opposed:
            self._turned ^= self.of(second)
        self.members.update(dict.fromkeys(joined, joined))
        return True


def resolve(described: Described, decisions: Sequence[Decision], key_id: Callable[[str], int]) -> Resolution:
    """Return which keys are one object.

    Merges come first, then a text's spelling of a key, then aliases, then senses. An alias joins nothing when it
    is in doubt: when several objects claim it, or when it is itself declared as an object.
    """
    merges, apart = _merges_and_separations(decisions)
    groups = _Groups(apart)
    claimants: dict[int, list[Description]] = defaultdict(list)
    for keep, other in merges:
        groups.join(keep, other)
    for decision in decisions:
        if decision.kind == "alias" and decision.value:
            groups.join(decision.source_keys[0], key_id(fold(decision.value)))
            merges.append((decision.source_keys[0], key_id(fold(decision.value))))
    for key in sorted(described):
        for description in sorted(described[key], key=lambda each: each.name):
            if not description.imported and (spelling := key_id(fold(description.name))) != key:
                groups.join(key, spelling)
            for alias in description.aliases:
                claimants[key_id(fold(alias))].append(description)

    def descriptions_of(key: int) -> list[Description]:
        return [description for member in groups.of(key) for description in described.get(member, ())]

    joins = []
    for alias_id, claims in sorted(claimants.items()):
        claims = [claim for claim in claims if claim.imported] or claims
        owner, others = min(claim.key_id for claim in claims), descriptions_of(alias_id)
        # A text's acronym must not swallow a common noun: "ACT" is not "act".
        common = not claims[0].imported and any(other.name.islower() for other in others)
        undisputed = all(claim.key_id in groups.of(owner) for claim in claims)
        if others and undisputed and not common and not any(other.declared for other in others):
            joins.append((owner, alias_id))
    for owner, alias_id in joins:
        groups.join(owner, alias_id)
    _join_senses(described, groups)

    standing = dict.fromkeys((owner for owner, _ in joins), 0)
    standing |= {keep: order for order, (keep, _) in enumerate(merges, 1)}

    def precedence(key: int) -> tuple[Any, ...]:
        kept = max(standing.get(member, -1) for member in _spellings(key, described, key_id))
        declared = any(each.declared for each in described[key])
        imported = any(each.imported for each in described[key])
        return max(kept, 0), declared, kept, imported, *_usage(described[key]), -key

    resolved: dict[int, int] = {}
    for group in {id(group): group for group in groups.members.values()}.values():
        if len(present := group & described.keys()) > 1:
            root = max(present, key=precedence)
            resolved |= dict.fromkeys(present - {root}, root)
    return Resolution(resolved, frozenset(key for key, root in resolved.items() if groups.opposed(key, root)))


def _usage(descriptions: Sequence[Description]) -> tuple[int, bool, int, str]:
    """Rank a key among the wordings of one sense: the most used, then the plain one, then the shortest."""
    worded = [each for each in descriptions if each.sense is not None]
    name = min((each.name for each in worded), default="")
    return sum(each.uses for each in worded), not any(each.reversed for each in worded), -len(name), name


def _join_senses(described: Described, groups: _Groups) -> None:
    """Join the keys of each sense. What tables list as two objects stays two."""
    by_sense = defaultdict(list)
    for key, descriptions in described.items():
        if worded := [each for each in descriptions if each.sense is not None]:
            usual = min(worded, key=_authority)
            by_sense[usual.sense].append((_usage(descriptions), -key, usual.reversed))

    def is_listed(key: int) -> bool:
        return any(each.imported for member in groups.of(key) for each in described.get(member, ()))

    for wordings in sorted(by_sense.values(), key=max):
        ranked = [(-key, is_reversed) for _, key, is_reversed in sorted(wordings, reverse=True)]
        # Wordings of one polarity join first, so that each side stays whole when an analyst sets the two apart.
        for opposed in (False, True):
            for at, (key, is_reversed) in enumerate(ranked):
                for other, other_reversed in ranked[:at]:
                    may_join = (is_reversed != other_reversed) == opposed and not (
                        is_listed(key) and is_listed(other)
                    )
                    if may_join and groups.join(other, key, opposed):
                        break


def merged_by_verdict(decisions: Sequence[Decision]) -> Callable[[int], set[int]]:
    """Return a function that gives a key with all that merges make one with it, in every scope."""
    merges, apart = _merges_and_separations(decisions)
    groups = _Groups(apart)
    for keep, other in merges:
        groups.join(keep, other)
    return groups.of


def _spellings(key: int, described: Described, key_id: Callable[[str], int]) -> set[int]:
    return {key} | {key_id(fold(each.name)) for each in described[key] if not each.imported}


def _merges_and_separations(
    decisions: Sequence[Decision],
) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    latest: dict[frozenset[int], tuple[str, tuple[int, int]]] = {}
    for decision in decisions:
        if decision.kind in ("merge", "separate"):
            pair = decision.source_keys[0], decision.target_keys[0]
            latest.pop(frozenset(pair), None)
            latest[frozenset(pair)] = decision.kind, pair
    return (
        [pair for kind, pair in latest.values() if kind == "merge"],
        [pair for kind, pair in latest.values() if kind == "separate"],
    )


def object_row(
    object_id: int, descriptions: Sequence[Description], decisions: Sequence[Decision]
) -> ObjectRow:
    """Return the object that its keys' descriptions add up to. ``decisions`` are those on its keys.

    Declared descriptions prevail over tables of links, those over texts, then the newer, then the commoner.
    """
    ordered = sorted(descriptions, key=_authority) if len(descriptions) > 1 else descriptions
    own = [each for each in ordered if each.key_id == object_id]
    names = [own[0].name, *(name for each in ordered for name in (each.name, *each.aliases))]
    power = next((each.power for each in ordered if each.power is not None), None)
    for decision in decisions:
        if decision.kind == "alias" and decision.value:
            names.append(decision.value)
        elif decision.kind == "power" and decision.value:
            power = float(decision.value)
    votes = sum(each.uses if each.named else -each.uses for each in own)
    named = votes > 0 or any(each.named and each.imported for each in ordered)
    return ObjectRow(
        id=object_id,
        name=own[0].name,
        key_ids=sorted({each.key_id for each in ordered}),
        names=list(dict.fromkeys(map(fold, names))),
        type=next((fold(each.type) for each in ordered if each.type), None),
        domain=next((fold(each.domain) for each in ordered if each.domain), None),
        system_class=next((each.system_class for each in ordered if each.system_class), None),
        features=sorted({fold(feature) for each in ordered for feature in each.features}),
        attributes={
            fold(key): fold(value) for each in reversed(ordered) for key, value in each.attributes.items()
        },
        power=power,
        named=named,
        generic=not named and any(each.generic for each in own),
        imported=ordered[0].imported,
    )


class _ByText:
    """Orders descriptions by their whole text, which is made only where nothing else tells two apart."""

    def __init__(self, description: Description) -> None:
        self._description = description

    def __lt__(self, other: "_ByText") -> bool:
        return repr(self._description) < repr(other._description)


def _authority(each: Description) -> tuple[Any, ...]:
    day = each.date.toordinal() if each.declared and each.date else 0
    return not each.declared, not each.imported, -day, -each.uses, each.name, each.key_id, _ByText(each)
