"""The ledger: all that a collection's documents say, as columns. A scope is a filter over it.

It is brought up to date by document: those that have changed are dropped and read again.
"""

import datetime as dt
import json
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from correlator.graph.arrays import Columns, Flags, Ints, Texts, changes, hashed, order_by, places_in, texts
from correlator.graph.blocks import tally
from correlator.graph.links.claim_columns import (
    STANCES,
    Claims,
    Labels,
    day_number,
    join_claims,
    key_ranges,
    read_claims,
)
from correlator.graph.links.described import DESCRIPTION_FIELDS
from correlator.graph.links.object_columns import ObjectColumns, ObjectFacts
from correlator.graph.links.resolution import Description, object_row
from correlator.model.bulk import without_cycle_collection
from correlator.store.scope import PATH_ORDER
from correlator.store.transaction import Transaction, id_array

# xmin names the transaction that last wrote a row, and is the same on a standby.
_DOCUMENTS = f"""
    SELECT string_agg(
        int8send(id) || int8send(hashtextextended(xmin::text || fingerprint, claim_count))
        || int8send({day_number("date")}) || int8send(claim_count), '' ORDER BY {PATH_ORDER})
    FROM documents AS d WHERE collection_id = %s"""
_CHOSEN = "document_id = ANY(%(documents)s::bigint[])"
_CLAIMS = f"""claims AS c JOIN documents AS d ON d.id = c.document_id
    WHERE {_CHOSEN} AND c.source_key BETWEEN %(low)s AND %(high)s"""
_DESCRIPTIONS = f"""
    SELECT hashtextextended(said, 0), said, string_agg(int8send(document_id), '')
    FROM (SELECT json_build_array({", ".join(DESCRIPTION_FIELDS.values())})::text COLLATE "C", document_id
          FROM descriptions AS e JOIN documents AS d ON d.id = e.document_id WHERE {_CHOSEN}) AS e (said, document_id)
    GROUP BY said"""
_ALIASES = f"SELECT DISTINCT key_id, alias_id FROM aliases WHERE {_CHOSEN}"


@dataclass(frozen=True)
class Documents(Columns):
    """In path order."""

    id: Ints
    stamp: Ints
    """Changes whenever the document is written."""
    day: Ints
    claim_count: Ints


@dataclass(frozen=True)
class Descriptions(Columns):
    """The distinct descriptions of keys."""

    hash: Ints
    key: Ints
    declared: Flags
    said: Texts
    """For ``read_description``."""


@dataclass(frozen=True)
class Mentions(Columns):
    """Which document gives which description, both by position."""

    document: Ints
    description: Ints


@dataclass(frozen=True)
class Aliases(Columns):
    """Pairs of keys that may be one object. A pair that no document gives any more does no harm."""

    key: Ints
    alias: Ints


@dataclass(frozen=True, eq=False)
class Ledger:
    documents: Documents
    descriptions: Descriptions
    lone: ObjectColumns
    """For each description, the object that it gives where nothing else is said about its key or its kin."""
    mentions: Mentions
    aliases: Aliases
    claims: Claims
    """Their ends are positions in ``mentions``, and their document is one in ``documents``."""
    labels: Labels

    @cached_property
    def mention_keys(self) -> Ints:
        return self.descriptions.key.take(self.mentions.description)

    @cached_property
    def claims_from(self) -> Ints:
        """How many claims have each mention as their source."""
        return tally(self.claims.source, len(self.mentions))

    @cached_property
    def doubts(self) -> Ints:
        """The claims that deny a link, or give it only as an aim."""
        stance = self.claims.stance
        return np.flatnonzero((stance == STANCES.index("denied")) | (stance == STANCES.index("intended")))


def read_description(said: str, uses: int = 1, date: dt.date | None = None) -> Description:
    """Return a description of the ledger, as so many documents give it, the newest of that date."""
    description = Description._make([*json.loads(said), uses, date])
    return description if description.power is None else description._replace(power=float(description.power))


@without_cycle_collection()
def current_ledger(tx: Transaction, collection_id: int, known: Ledger | None) -> tuple[Ledger, float]:
    """Return the ledger as the transaction sees it, and the share of it that had to be dropped or read.

    ``known`` may be of any version of the collection, older or newer.
    """
    packed = tx.connection.execute(_DOCUMENTS.encode(), [collection_id], binary=True).fetchall()[0][0]
    documents = Documents(*np.frombuffer(packed or b"", ">i8").reshape(-1, 4).T.astype(np.int64, order="C"))
    if known is None:
        return _read(tx, documents, np.arange(len(documents))), 1.0
    places = places_in(
        hashed(documents.id, documents.stamp), hashed(known.documents.id, known.documents.stamp)
    )
    new = np.setdiff1d(np.arange(len(documents)), places)
    if not len(new) and len(places) == len(documents):
        return known, 0.0
    changed = (documents.claim_count[new] + 1).sum() + (known.documents.claim_count[places < 0] + 1).sum()
    ledger = _joined(_kept(known, documents, places), _read(tx, documents, new))
    return ledger, float(changed / (len(ledger.claims) + len(documents) + 1))


def _read(tx: Transaction, documents: Documents, chosen: Ints) -> Ledger:
    """Return the ledger of some of the documents."""
    params = {"documents": id_array(documents.id[chosen].tolist())}
    found = []
    for hash_, said, packed in tx.stream(_DESCRIPTIONS, params):
        description = read_description(said)
        alone = ObjectFacts.of(object_row(description.key_id, [description], ()))
        found.append((alone, hash_, description.declared, said, packed))
    # Nearly in the order of their names, a scope's objects are quick to sort.
    found.sort(key=lambda each: (each[0].name, each[1]))
    facts, hashes, declared, sayings, givers = zip(*found, strict=True) if found else [()] * 5
    lone = ObjectColumns.of(facts)
    descriptions = Descriptions(np.array(hashes, np.int64), lone.id, np.array(declared, bool), texts(sayings))
    giver_ids = np.frombuffer(b"".join(givers), ">i8").astype(np.int64)
    mentions = Mentions(
        places_in(documents.id, giver_ids),
        np.arange(len(givers), dtype=np.int32).repeat([len(each) // 8 for each in givers]),
    )
    mentioned = hashed(giver_ids, descriptions.key.take(mentions.description))
    del found, facts

    parts = []
    for keys in key_ranges(int(documents.claim_count[chosen].sum())):
        claims, labels = read_claims(tx, _CLAIMS, {**params, **keys})
        source, target = (
            places_in(mentioned, hashed(claims.document, end)) for end in (claims.source, claims.target)
        )
        claims = replace(claims, source=source, target=target, document=mentions.document.take(source))
        # In this order the claims of a scope are nearly sorted by link, and are gathered from near places.
        parts.append((claims.take(order_by(source, target)), labels))
    aliases = Aliases(*np.array(tx.rows(_ALIASES, params), np.int64).reshape(-1, 2).T)
    return Ledger(documents, descriptions, lone, mentions, aliases, *join_claims(parts))


def _kept(known: Ledger, documents: Documents, places: Ints) -> Ledger:
    """Return what the unchanged documents say. ``places`` gives each old document's new position, or -1."""
    mentions = replace(known.mentions, document=places.take(known.mentions.document))
    claims = replace(known.claims, document=places.take(known.claims.document))
    if (places >= 0).all():
        return replace(known, documents=documents, mentions=mentions, claims=claims)
    staying = mentions.document >= 0
    mentions, claims = (
        mentions.take(np.flatnonzero(staying)),
        claims.take(np.flatnonzero(claims.document >= 0)),
    )
    given = np.bincount(mentions.description, minlength=len(known.descriptions)) > 0
    descriptions, moved = known.descriptions.take(np.flatnonzero(given)), _renumbering(staying)
    return Ledger(
        documents,
        descriptions,
        known.lone.take(np.flatnonzero(given)),
        replace(mentions, description=_renumbering(given).take(mentions.description)),
        known.aliases.take(np.flatnonzero(np.isin(known.aliases.key, descriptions.key))),
        replace(claims, source=moved.take(claims.source), target=moved.take(claims.target)),
        known.labels,
    )


def _renumbering(kept: Flags) -> Ints:
    places: Ints = kept.cumsum(dtype=np.int32) - 1
    return places


def _joined(old: Ledger, new: Ledger) -> Ledger:
    places = places_in(old.descriptions.hash, new.descriptions.hash)
    unseen = np.flatnonzero(places < 0)
    places[unseen] = len(old.descriptions) + np.arange(len(unseen))
    shift = len(old.mentions)
    claims = replace(new.claims, source=new.claims.source + shift, target=new.claims.target + shift)
    aliases = Aliases.joined([old.aliases, new.aliases])
    aliases = aliases.take(order_by(aliases.key, aliases.alias))
    return Ledger(
        new.documents,
        Descriptions.joined([old.descriptions, new.descriptions.take(unseen)]),
        ObjectColumns.joined([old.lone, new.lone.take(unseen)]),
        Mentions.joined(
            [old.mentions, replace(new.mentions, description=places.take(new.mentions.description))]
        ),
        aliases.take(np.flatnonzero(changes(aliases.key, aliases.alias))),
        *join_claims([(old.claims, old.labels), (claims, new.labels)]),
    )
