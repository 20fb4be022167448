"""The graph that one scope sees. The owner's is always there; any other is derived on first use."""

import datetime as dt
import threading
from bisect import bisect_left, bisect_right
from collections import OrderedDict
from dataclasses import dataclass, replace
from hashlib import sha256

import psycopg
from psycopg.sql import SQL, Composable

from correlator.graph.links.derivation import Derivation, drop_graph, merged_keys
from correlator.graph.links.pooling import Rulings, rulings
from correlator.model.scope import Scope
from correlator.ranking.activity import Clock, set_clock
from correlator.ranking.settings import half_life
from correlator.store.catalog import Catalog, StoredCatalog
from correlator.store.scope import Collection, find_collection, visible
from correlator.store.transaction import Transaction
from correlator.store.verdicts import decisions

# A collection keeps the graphs of this many scopes, or of fewer if they would hold more claims than this.
_KEPT_GRAPHS, _KEPT_CLAIMS = 32, 8_000_000
_REMEMBERED = 256

_SURVEY = """
    WITH shown AS (SELECT id, kind, claim_count, claim_dates, coverage FROM documents AS d WHERE {visible})
    SELECT (SELECT count(*) FROM shown) AS documents,
           (SELECT coalesce(sum(claim_count), 0) FROM shown) AS claims,
           EXISTS (SELECT FROM shown WHERE kind = 'text') AS has_text,
           (SELECT count(*) FROM documents WHERE collection_id = %(collection)s) AS all_documents,
           (SELECT md5(string_agg(id::text, ',' ORDER BY id)) FROM shown) AS digest,
           ARRAY(SELECT DISTINCT unnest(claim_dates) FROM shown ORDER BY 1) AS dates,
           ARRAY(SELECT DISTINCT coverage COLLATE "C" FROM shown WHERE coverage IS NOT NULL ORDER BY 1) AS coverage"""


@dataclass(frozen=True)
class Graph:
    """One scope's rows of ``objects`` and ``links``, at one version of its collection."""

    id: int
    store_id: str
    collection: Collection
    scope: Scope
    visible: Composable
    """The condition that ``documents AS d`` is in scope."""
    scope_hash: str
    """Equal for scopes that see the same claims, and empty for the owner's."""
    claims: int
    """How many the documents in scope hold, at any date."""
    has_text: bool
    clock: Clock
    coverage: tuple[str, ...]
    rulings: Rulings
    catalog: Catalog

    @property
    def stamp(self) -> str:
        """Changes whenever the weighted links could: with the store, version, scope or clock."""
        state = self.store_id, self.collection.version, self.scope_hash, self.clock
        return sha256(repr(state).encode()).hexdigest()[:32]


_opened: OrderedDict[tuple[object, ...], Graph] = OrderedDict()
_lock = threading.Lock()


def open_graph(tx: Transaction, scope: Scope, now: dt.date | None = None) -> Graph:
    """Return the scope's graph. Ages run to ``as_of``, else to ``now``, else to the newest claim."""
    collection = find_collection(tx, scope.collection) or Collection(0, scope.collection, "")
    shown = visible(tx, scope, collection)
    key = (tx.store_id, collection, shown.as_string(), now, dt.date.today(), half_life())
    with _lock:
        graph = _opened.get(key)
    if graph is None or (graph.scope_hash and graph.id not in _built(tx, collection, graph.scope_hash)):
        graph = _open(tx, collection, scope, shown, now)
        with _lock:
            _opened[key] = graph
            while len(_opened) > _REMEMBERED:
                _opened.popitem(last=False)
    tx.stamp = (tx.store_id, collection.version, graph.scope_hash)
    return replace(graph, scope=scope, catalog=StoredCatalog(tx, graph.id))


def _open(
    tx: Transaction, collection: Collection, scope: Scope, shown: Composable, now: dt.date | None
) -> Graph:
    survey = tx.row(SQL(_SURVEY).format(visible=shown), {"collection": collection.id})
    first = bisect_left(survey.dates, scope.since or dt.date.min)
    dates = survey.dates[first : bisect_right(survey.dates, scope.as_of or dt.date.max)]
    graph_id, scope_hash = collection.id, ""
    if survey.documents < survey.all_documents or len(dates) < len(survey.dates):
        scope_hash = sha256(repr((survey.digest, dates[:1], dates[-1:])).encode()).hexdigest()[:32]
        graph_id = min(_built(tx, collection, scope_hash), default=0) or _build(
            tx, collection, scope, scope_hash, survey.claims
        )
    made = decisions(tx, collection.id)
    merged = merged_keys(
        tx, graph_id, {key for each in made for key in (*each.source_keys, *each.target_keys)}
    )
    clock = _clock(tx, graph_id, dates, scope.as_of or now)
    return Graph(
        graph_id, tx.store_id, collection, scope, shown, scope_hash, survey.claims, survey.has_text, clock,
        tuple(survey.coverage), rulings(made, merged), StoredCatalog(tx, graph_id),
    )  # fmt: skip


def _clock(tx: Transaction, graph_id: int, dates: list[dt.date], now: dt.date | None) -> Clock:
    """Return the scope's clock. It runs on to the last end of a link, or an ended link would count as current."""
    today = dt.date.today()
    ended = tx.value("SELECT max(until) FROM links WHERE graph_id = %s AND until <= %s", [graph_id, today])
    clock = set_clock(dates, now, today, half_life())
    if not (ended and dates):
        return clock
    return replace(set_clock([*dates, ended], now, today, half_life()), undated=clock.undated)


def _built(tx: Transaction, collection: Collection, scope_hash: str) -> list[int]:
    query = "SELECT id FROM scoped_graphs WHERE version = %s AND scope_hash = %s"
    return [row.id for row in tx.rows(query, [collection.version, scope_hash])]


def _build(tx: Transaction, collection: Collection, scope: Scope, scope_hash: str, claims: int) -> int:
    """Derive the graph inside the query's own transaction, so that it is exactly that moment's."""
    graph_id: int = tx.value(
        "INSERT INTO scoped_graphs (collection_id, version, scope_hash) VALUES (%s, %s, %s) RETURNING id",
        [collection.id, collection.version, scope_hash],
    )
    Derivation(tx, graph_id, collection, scope).rebuild()
    _evict(tx, collection, max(2, min(_KEPT_GRAPHS, _KEPT_CLAIMS // (claims + 1))))
    return graph_id


def _evict(tx: Transaction, collection: Collection, kept: int) -> None:
    """Drop the graphs of older versions and the oldest of this one. Queries under way still see them."""
    try:
        with tx.connection.transaction():
            for (graph_id,) in tx.rows(
                """DELETE FROM scoped_graphs WHERE id IN (
                    SELECT id FROM scoped_graphs WHERE collection_id = %(collection)s AND id NOT IN (
                        SELECT id FROM scoped_graphs WHERE version = %(version)s ORDER BY id LIMIT %(kept)s)
                    FOR UPDATE SKIP LOCKED) RETURNING id""",
                {"collection": collection.id, "version": collection.version, "kept": kept},
            ):
                drop_graph(tx, graph_id)
    except psycopg.errors.SerializationFailure:
        pass  # Another query has just dropped them.
