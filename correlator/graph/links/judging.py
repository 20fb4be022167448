"""Recording and undoing verdicts. Names are looked up in the analyst's own scope, and the graph follows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from sys import float_info
from typing import NamedTuple

from psycopg.sql import SQL

from correlator.graph.links.derivation import follow_write, pair_params, pairs_claims_query
from correlator.graph.links.pooling import PooledClaim
from correlator.graph.links.scoped import open_graph
from correlator.model.errors import CorrelatorError, NotFoundError
from correlator.model.ids import CLAIM, OBJECT, read_id, show_id
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.model.scope import Scope
from correlator.model.text import fold, tidy
from correlator.model.verdicts import Verdict, VerdictKind
from correlator.pattern.grounding import named
from correlator.pattern.suggest import near_names
from correlator.store import verdicts
from correlator.store.catalog import StoredCatalog
from correlator.store.database import Database
from correlator.store.documents import Touched, key_id
from correlator.store.scope import lock_collection
from correlator.store.transaction import Transaction, id_array
from correlator.store.verdicts import Decision


class Named(NamedTuple):
    """The one object that a name means."""

    id: int
    name: str
    key_ids: list[int]
    named_key: int
    """The key that bears the very name given, among those that make up the object."""


def one_object(tx: Transaction, graph_id: int, scope: Scope, name: str) -> Named:
    """Return the object with this name, alias or id, which must be the only one."""
    given = tidy(str(name))
    matches = named(StoredCatalog(tx, graph_id), given)
    if not matches:
        near = ", ".join(
            each.name for each in near_names(StoredCatalog(tx, graph_id), given[:MAX_NAME_LENGTH], 3)
        )
        hint = f"Did you mean {near}?" if near else "Give its name or id as a result shows it."
        raise NotFoundError(f"No object is named {given[:MAX_NAME_LENGTH]!r}. {hint}")
    if len(matches) > 1:
        choices = ", ".join(f"{each.name} ({show_id(OBJECT, each.id)})" for each in matches[:10])
        raise CorrelatorError(f"{given!r} fits {len(matches)} objects. Give the id of one: {choices}.")
    keys = tx.value("SELECT key_ids FROM objects WHERE graph_id = %s AND id = %s", [graph_id, matches[0].id])
    own = key_id(scope.collection, fold(given))
    if own not in keys:
        query = "SELECT DISTINCT key_id, name FROM descriptions WHERE key_id = ANY(%s::bigint[]) ORDER BY 1"
        own = next(
            (key for key, other in tx.rows(query, [id_array(keys)]) if fold(other) == fold(given)),
            matches[0].id,
        )
    return Named(matches[0].id, matches[0].name if own == matches[0].id else given, keys, own)


@contextmanager
def judging(database: Database, scope: Scope, by: str, note: str | None = None) -> Iterator["Judge"]:
    """Give verdicts in one transaction, and bring the graph up to date with them."""
    with database.write() as tx:
        collection = lock_collection(tx, scope.collection)
        judge = Judge(tx, scope, by, note and tidy(note))
        yield judge
        follow_write(tx, collection, judge.touched)


class Judge:
    def __init__(self, tx: Transaction, scope: Scope, by: str, note: str | None) -> None:
        self._tx, self._scope, self._by, self._note = tx, scope, by, note
        self._graph = open_graph(tx, scope)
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
        query = pairs_claims_query(self._scope, self._graph.visible)
        params = pair_params(self._graph.id, [(first.id, second.id)])
        claims = [PooledClaim(*row) for row in self._tx.rows(query, params)]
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
        return self._record(
            Decision(kind, first.key_ids, second.key_ids, relation or None, claim_id, sign),
            first.name,
            second.name,
        )

    def merge(self, keep: str, others: Sequence[str]) -> list[Verdict]:
        if not others:
            raise CorrelatorError(f"Name at least one object to merge into {keep!r}.")
        kept, merged = self._object(keep), {each.id: each for each in map(self._object, others)}
        if kept.id in merged:
            raise CorrelatorError(f"{kept.name} and {merged[kept.id].name} are one object already.")
        return [
            self._record(Decision("merge", [kept.named_key], [each.named_key]), kept.name, each.name)
            for each in merged.values()
        ]

    def separate(self, first: str, second: str) -> Verdict:
        one, other = self._object(first), self._object(second)
        if one.named_key == other.named_key:
            raise CorrelatorError(
                f"{first!r} and {second!r} cannot be separated: no document tells them apart."
            )
        return self._record(Decision("separate", [one.named_key], [other.named_key]), one.name, other.name)

    def add_alias(self, name: str, alias: str) -> Verdict:
        found, alias = self._object(name), tidy(str(alias))
        if not 0 < len(alias) <= MAX_NAME_LENGTH:
            raise CorrelatorError(f"An alias has 1 to {MAX_NAME_LENGTH} characters.")
        return self._record(Decision("alias", [found.named_key], value=alias), found.name)

    def set_power(self, name: str, power: float) -> Verdict:
        if isinstance(power, bool) or not isinstance(power, int | float) or not 0 <= power <= float_info.max:
            raise CorrelatorError(f"Power is a number of 0 or more, not {power!r}.")
        found = self._object(name)
        return self._record(Decision("power", found.key_ids, value=repr(float(power))), found.name)

    def undo(self, verdict_id: int) -> Verdict:
        found = verdicts.list_verdicts(self._tx, self._scope, self._graph.id, verdict_id)
        if not found:
            raise NotFoundError(f"There is no verdict {verdict_id}. `correlator verdicts` lists them.")
        if found[0].undone_at:
            raise CorrelatorError(f"Verdict {verdict_id} was undone already, by {found[0].undone_by}.")
        self._touch(verdicts.undo_verdict(self._tx, verdict_id, self._by))
        return verdicts.list_verdicts(self._tx, self._scope, self._graph.id, verdict_id)[0]

    def _object(self, name: str) -> Named:
        return one_object(self._tx, self._graph.id, self._scope, name)

    def _ends_of(self, claim: str, claim_id: int | None) -> list[str]:
        query = SQL(
            """SELECT coalesce((SELECT object_id FROM merged_keys WHERE graph_id = %(graph)s AND key_id = key), key)
               FROM claims AS c JOIN documents AS d ON d.id = c.document_id,
                    unnest(ARRAY[c.source_key, c.target_key]) WITH ORDINALITY AS ends (key, place)
               WHERE {} AND c.id = %(claim)s ORDER BY place"""
        ).format(self._graph.visible)
        if rows := self._tx.rows(query, {"graph": self._graph.id, "claim": claim_id}):
            return [show_id(OBJECT, id_) for (id_,) in rows]
        raise NotFoundError(f"There is no claim {tidy(str(claim))[:40]!r}. `correlator claims` lists them.")

    def _record(self, decision: Decision, *names: str) -> Verdict:
        self._touch(decision)
        verdict_id = verdicts.add_verdict(
            self._tx, self._graph.collection.id, decision, names, self._by, self._note
        )
        return verdicts.list_verdicts(self._tx, self._scope, self._graph.id, verdict_id)[0]

    def _touch(self, decision: Decision) -> None:
        self.touched.keys.update(decision.source_keys, decision.target_keys)
        self.touched.pairs += [
            (source, target) for source in decision.source_keys for target in decision.target_keys
        ]
        if decision.kind == "alias":
            self.touched.keys.add(key_id(self._scope.collection, fold(decision.value or "")))
