"""Recording and undoing verdicts. Names are looked up in the analyst's own scope, and the graph follows.

A verdict is on the names given, and reaches another name only while a merge or an alias joins the two. A
merge that a ``separate`` blocks is refused. A verdict that not everybody may see gets a long random id, so
that the short ones count nothing hidden.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import product
from sys import float_info
from typing import NamedTuple

from psycopg.sql import SQL

from correlator.graph.links.claim_rows import KeyedObject, claim_condition, claims_of_keyed
from correlator.graph.links.derivation import follow_write
from correlator.graph.links.described import Describer
from correlator.graph.links.resolution import merged_by_verdict, resolve
from correlator.graph.links.scoped import open_graph
from correlator.model.errors import CorrelatorError, NotFoundError
from correlator.model.ids import CLAIM, OBJECT, read_id, show_id
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.model.scope import Scope, User
from correlator.model.text import fold, tidy
from correlator.model.verdicts import Verdict, VerdictKind
from correlator.pattern.suggest import near_names
from correlator.store import verdicts
from correlator.store.catalog import Catalog
from correlator.store.database import Database
from correlator.store.documents import Touched, key_id
from correlator.store.renamed import dropped_object, successors
from correlator.store.scope import lock_collection
from correlator.store.transaction import id_array
from correlator.store.verdicts import Decision, Grounds


class Named(NamedTuple):
    """The one object that a name means."""

    id: int
    name: str
    key_ids: list[int]
    named_key: int
    """The key that bears the very name given, among those that make up the object."""
    alike: list[int]
    """The keys that move as that one does. A sign is given for these, so it holds whatever the object is called."""


class _UnknownNameError(NotFoundError):
    """Carries the name to where near names can be sought without holding the write lock."""


def unknown_name(catalog: Catalog, given: str) -> NotFoundError:
    near = ", ".join(each.name for each in near_names(catalog, given[:MAX_NAME_LENGTH], 3))
    hint = f"Did you mean {near}?" if near else "Give its name or id as a result shows it."
    return NotFoundError(f"No object is named {given[:MAX_NAME_LENGTH]!r}. {hint}")


def one_object(keys: Describer, name: str, catalog: Catalog | None = None) -> Named:
    """Return the object with this name, alias or id, which must be the only one. A catalog offers near names."""
    given = tidy(str(name))
    number = read_id(OBJECT, given)
    matches = ([] if number is None else keys.by_keys([number])) or keys.by_names([fold(given)])
    is_former = not matches
    matches = matches or keys.by_keys(successors(keys.tx, keys.visible, given))
    matches.sort(key=lambda each: (each.name, each.id))
    if not matches and (old := dropped_object(keys.tx, keys.visible, given)):
        raise NotFoundError(f"{old.name!r} has had no link since its texts were read again.")
    if not matches:
        raise unknown_name(catalog, given) if catalog else _UnknownNameError(given)
    if len(matches) > 1:
        choices = ", ".join(f"{each.name} ({show_id(OBJECT, each.id)})" for each in matches[:10])
        raise CorrelatorError(f"{given!r} fits {len(matches)} objects. Give the id of one: {choices}.")
    [found] = matches
    given = found.name if is_former else given
    own = key_id(keys.collection.name, fold(given))
    if own not in found.key_ids:
        query = "SELECT DISTINCT key_id, name FROM descriptions WHERE key_id = ANY(%s::bigint[]) ORDER BY 1"
        rows = keys.tx.rows(query, [id_array(found.key_ids)])
        own = next((key for key, other in rows if fold(other) == fold(given)), found.id)
    turned = keys.resolve(keys.describe(keys.kin([own]))).reversed if len(found.key_ids) > 1 else frozenset()
    alike = [key for key in found.key_ids if (key in turned) == (own in turned)]
    return Named(found.id, found.name if own == found.id else given, found.key_ids, own, alike)


@contextmanager
def judging(database: Database, scope: Scope, by: str, note: str | None = None) -> Iterator["Judge"]:
    """Give verdicts in one transaction, and bring the graph up to date with them."""
    try:
        with database.write() as tx:
            collection = lock_collection(tx, scope.collection)
            judge = Judge(Describer(tx, collection, scope), by, note and tidy(note))
            yield judge
            follow_write(tx, collection, judge.touched)
    except _UnknownNameError as error:
        with database.read() as tx:
            raise unknown_name(open_graph(tx, scope).catalog, str(error)) from None


class Judge:
    def __init__(self, keys: Describer, by: str, note: str | None) -> None:
        self._keys, self._tx, self._scope, self._by, self._note = keys, keys.tx, keys.scope, by, note
        self.touched = Touched()

    def on_link(
        self,
        kind: VerdictKind,
        source: str | None,
        target: str | None,
        relation_type: str | None,
        claim: str | None,
        sign: str | None = None,
    ) -> Verdict:
        """Verify or reject a link or one claim, or correct its sign."""
        if kind == "sign" and sign not in ("+", "-", "?"):
            raise CorrelatorError(f"A sign is +, - or ?, not {sign!r}.")
        claim_id = None if claim is None else read_id(CLAIM, str(claim))
        if claim is not None and (source is None or target is None):
            source, target = self._ends_of(claim, claim_id)
        if source is None or target is None:
            raise CorrelatorError("Name the link's source and target, or give a claim's id.")
        first, second = self._object(source), self._object(target)
        relation = relation_type and tidy(relation_type).lower()
        pair = KeyedObject(first.id, first.key_ids), KeyedObject(second.id, second.key_ids)
        claims = claims_of_keyed(self._tx, claim_condition(self._scope, self._keys.visible), [pair])
        ends = f"from {first.name} to {second.name}"
        if not claims:
            raise NotFoundError(f"No claim runs {ends}. To add a link, ingest a table that holds it.")
        if relation and relation not in (types := sorted({each.relation_type for each in claims})):
            raise NotFoundError(
                f"No link {ends} has the relation type {relation!r}. There is: {', '.join(types)}."
            )
        if claim is not None and not any(
            each.id == claim_id and relation in (None, each.relation_type) for each in claims
        ):
            raise NotFoundError(f"No claim {ends} has the id {claim!r}. `correlator evidence` lists them.")
        claims = [each for each in claims if relation in (None, "", each.relation_type)]
        grounds = Grounds(
            [each.document_id for each in claims], [each.id for each in claims if claim_id in (None, each.id)]
        )
        sources, targets = (
            [
                key
                for key in (each.key_ids if claim_id else self._wordings(each))
                if kind != "sign" or key in each.alike
            ]
            for each in (first, second)
        )
        return self._record(
            Decision(kind, sources, targets, relation or None, claim_id, sign), [first, second], grounds
        )

    def merge(self, keep: str, others: Sequence[str]) -> list[Verdict]:
        if not others:
            raise CorrelatorError(f"Name at least one object to merge into {keep!r}.")
        kept, merged = self._object(keep), {each.id: each for each in map(self._object, others)}
        if kept.id in merged:
            raise CorrelatorError(f"{kept.name} and {merged[kept.id].name} are one object already.")
        made = [
            self._record(Decision("merge", [kept.named_key], [each.named_key]), [kept, each])
            for each in merged.values()
        ]
        for each in merged.values():
            self._check_joined(kept, each.named_key, each.name)
        return made

    def separate(self, first: str, second: str) -> Verdict:
        one, other = self._object(first), self._object(second)
        if one.named_key == other.named_key:
            raise CorrelatorError(
                f"{first!r} and {second!r} cannot be separated: no document tells them apart."
            )
        return self._record(Decision("separate", [one.named_key], [other.named_key]), [one, other])

    def add_alias(self, name: str, alias: str) -> Verdict:
        found, alias = self._object(name), tidy(str(alias))
        if not 0 < len(alias) <= MAX_NAME_LENGTH:
            raise CorrelatorError(f"An alias has 1 to {MAX_NAME_LENGTH} characters.")
        made = self._record(Decision("alias", [found.named_key], value=alias), [found])
        self._check_joined(found, key_id(self._scope.collection, fold(alias)), alias)
        return made

    def set_power(self, name: str, power: float) -> Verdict:
        if isinstance(power, bool) or not isinstance(power, int | float) or not 0 <= power <= float_info.max:
            raise CorrelatorError(f"Power is a number of 0 or more, not {power!r}.")
        found = self._object(name)
        return self._record(Decision("power", self._wordings(found), value=repr(float(power))), [found])

    def dismiss_gap(self, source: str, target: str) -> Verdict:
        first, second = self._object(source), self._object(target)
        if first.id == second.id:
            raise CorrelatorError(f"{source!r} and {target!r} are one object. Name the two ends of a gap.")
        return self._record(
            Decision("dismiss", self._wordings(first), self._wordings(second)), [first, second]
        )

    def undo(self, verdict_id: int) -> Verdict:
        found = verdicts.list_verdicts(self._tx, self._scope, self._keys.known_names, verdict_id)
        if not found:
            raise NotFoundError(f"There is no verdict {verdict_id}. `correlator verdicts` lists them.")
        if found[0].undone_at:
            raise CorrelatorError(f"Verdict {verdict_id} was undone already, by {found[0].undone_by}.")
        self._touch(verdicts.undo_verdict(self._tx, self._keys.collection.id, verdict_id, self._by))
        return verdicts.list_verdicts(self._tx, self._scope, self._keys.known_names, verdict_id)[0]

    def _object(self, name: str) -> Named:
        return one_object(self._keys, name)

    def _ends_of(self, claim: str, claim_id: int | None) -> list[str]:
        query = SQL(
            """SELECT source_key, target_key FROM claims AS c JOIN documents AS d ON d.id = c.document_id
               WHERE {} AND c.id = %s"""
        ).format(self._keys.visible)
        if keys := self._tx.row(query, [claim_id]):
            return [show_id(OBJECT, key) for key in keys]
        raise NotFoundError(f"There is no claim {tidy(str(claim))[:40]!r}. `correlator claims` lists them.")

    def _wordings(self, found: Named) -> list[int]:
        """Return the keys that mean the very name given, with no merge or alias, which may not last.

        While one does last, a verdict on these keys reaches the whole object.
        """
        described = self._keys.describe(found.key_ids)
        plain = {key: [each._replace(aliases=[]) for each in said] for key, said in described.items()}
        apart = [each for each in self._keys.decisions if each.kind == "separate"]
        merged = resolve(plain, apart, partial(key_id, self._scope.collection)).merged
        own = merged.get(found.named_key, found.named_key)
        return [key for key in found.key_ids if merged.get(key, key) == own]

    def _check_joined(self, kept: Named, key: int, name: str) -> None:
        if len(replace(self._keys).by_keys({kept.named_key, key})) > 1:
            raise CorrelatorError(
                f"{kept.name} and {name} cannot be made one: an earlier verdict separates them, or names that are "
                "merged with them. Undo that one first. `correlator verdicts` lists it."
            )

    def _record(
        self, decision: Decision, objects: Sequence[Named], grounds: Grounds | None = None
    ) -> Verdict:
        tx, collection = self._tx, self._keys.collection
        self._touch(decision)
        names, grounds = [each.name for each in objects], grounds or Grounds(self._describing(objects))
        verdict_id = verdicts.add_verdict(tx, collection.id, decision, names, self._by, self._note, grounds)
        anyone = Describer(tx, collection, Scope(collection.name, User("anyone")))
        if verdicts.list_verdicts(tx, anyone.scope, anyone.known_names, verdict_id):
            verdict_id = verdicts.number_verdict(tx, collection.id, verdict_id)
        return verdicts.list_verdicts(tx, self._scope, self._keys.known_names, verdict_id)[0]

    def _describing(self, objects: Sequence[Named]) -> list[int]:
        query = SQL(
            """SELECT DISTINCT d.id FROM descriptions AS e JOIN documents AS d ON d.id = e.document_id
               WHERE {} AND e.key_id = ANY(%s::bigint[])"""
        ).format(self._keys.visible)
        return [
            row.id
            for row in self._tx.rows(query, [id_array(key for each in objects for key in each.key_ids)])
        ]

    def _touch(self, decision: Decision) -> None:
        # A verdict on a link holds for all that is merged with its ends, even if the ends are no longer stored.
        merged_with = merged_by_verdict(self._keys.decisions)
        sources, targets = (
            {other for key in keys for other in merged_with(key)}
            for keys in (decision.source_keys, decision.target_keys)
        )
        self.touched.keys.update(sources, targets)
        self.touched.pairs += product(sources, targets)
        self.touched.by_merge |= decision.kind in ("merge", "separate")
        if decision.kind == "alias":
            self.touched.keys.add(key_id(self._scope.collection, fold(decision.value or "")))
