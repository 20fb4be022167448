"""Which keys are one object, and what that object is like, given the descriptions in one scope."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from correlator.model.text import fold
from correlator.store.verdicts import Decision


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


class _Groups:
    """Keys joined into groups, except where an analyst has set two apart."""

    def __init__(self, apart: Iterable[tuple[int, int]]) -> None:
        self.members: dict[int, set[int]] = {}
        self._apart = list(apart)

    def of(self, key: int) -> set[int]:
        return self.members.get(key) or {key}

    def join(self, first: int, second: int) -> None:
        joined = self.of(first) | self.of(second)
        if not any(a in joined and b in joined for a, b in self._apart):
            self.members.update(dict.fromkeys(joined, joined))


def resolve(
    described: Described, decisions: Sequence[Decision], key_id: Callable[[str], int]
) -> dict[int, int]:
    """Return the object id of each key that is not its own object.

    Merges come first, then a text's spelling of a key, then aliases. An alias joins nothing when it is
    in doubt: when several objects claim it, or when it is itself declared as an object.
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

    standing = dict.fromkeys((owner for owner, _ in joins), 0)
    standing |= {keep: order for order, (keep, _) in enumerate(merges, 1)}

    def precedence(key: int) -> tuple[Any, ...]:
        kept = max(standing.get(member, -1) for member in _spellings(key, described, key_id))
        declared = any(each.declared for each in described[key])
        return max(kept, 0), declared, kept, any(each.imported for each in described[key]), -key

    resolved: dict[int, int] = {}
    for group in {id(group): group for group in groups.members.values()}.values():
        if len(present := group & described.keys()) > 1:
            root = max(present, key=precedence)
            resolved |= dict.fromkeys(present - {root}, root)
    return resolved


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


def _authority(each: Description) -> tuple[Any, ...]:
    day = each.date.toordinal() if each.declared and each.date else 0
    return not each.declared, not each.imported, -day, -each.uses, each.name, repr(each)
