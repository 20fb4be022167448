"""Runs kept in the store, what the next run is compared with, and the lock between overlapping runs."""

import datetime as dt
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from correlator.model.errors import NotFoundError, UnavailableError
from correlator.model.ids import make_id, read_id, show_id
from correlator.model.reports import Report, Run, Runs
from correlator.model.scope import Scope
from correlator.runtime import progress
from correlator.store.database import Database
from correlator.store.transaction import Transaction

RUN = "r"
LOCK_WAIT_SECONDS = 600.0

# A user sees a run if they hold every group that it read with, and may still read all that it quotes.
_VISIBLE = """
    r.collection = %(collection)s AND (%(groups)s::text[] IS NULL OR r.groups <@ %(groups)s AND NOT EXISTS (
        SELECT FROM unnest(r.quoted_paths, r.quoted_names) AS quoted (relative_path, name)
        JOIN documents AS d USING (relative_path, name)
        WHERE d.collection_id = (SELECT id FROM collections WHERE name = %(collection)s)
          AND d.access <> '{}' AND NOT d.access && %(groups)s))"""


@dataclass(frozen=True)
class Baseline:
    """One entry's pinned pattern, and what the last delivered run saw for it."""

    pattern: str | None = None
    seen: Any = None
    seen_at: dt.datetime | None = None


@contextmanager
def locked(database: Database, collection: str, watchlist: str) -> Iterator[Transaction]:
    """Wait for any other run of the watchlist, and keep the next one out until this transaction ends.

    The lock belongs to a transaction, not a session, so it holds behind a transaction pooler and dies
    with its process. A waiting run holds no connection, which the running one may need.
    """
    key, give_up = make_id("watchlist", collection, watchlist), time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        with database.write() as tx:
            if tx.value("SELECT pg_try_advisory_xact_lock(%s)", [key]):
                tx.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                yield tx
                return
        if time.monotonic() >= give_up:
            raise UnavailableError(
                f"Another run of the watchlist {watchlist!r} is still going after {LOCK_WAIT_SECONDS:g} "
                "seconds. Let it finish, or schedule the runs further apart."
            )
        progress.report("Waiting for another run of this watchlist")
        time.sleep(0.25)


def load_baselines(tx: Transaction, collection: str, keys: Sequence[int]) -> dict[int, Baseline]:
    """Return the baseline of each key, empty for an entry that has never run."""
    query = "SELECT key, pattern, seen, seen_at FROM watch_baselines WHERE collection = %s AND key = ANY(%s)"
    stored = {row.key: Baseline(*row[1:]) for row in tx.rows(query, [collection, list(keys)])}
    return {key: stored.get(key, Baseline()) for key in keys}


def save_baselines(tx: Transaction, collection: str, baselines: Mapping[int, Baseline]) -> None:
    records = [{"key": key, **vars(baseline)} for key, baseline in baselines.items()]
    tx.execute(
        """INSERT INTO watch_baselines
           SELECT %s, * FROM jsonb_to_recordset(%s::jsonb)
                             AS (key bigint, pattern text, seen jsonb, seen_at timestamptz)
           ON CONFLICT (collection, key) DO UPDATE
           SET pattern = excluded.pattern, seen = excluded.seen, seen_at = excluded.seen_at""",
        [collection, json.dumps(records, default=str)],
    )


def save_run(tx: Transaction, report: Report, scopes: Sequence[Scope], keep: int) -> None:
    """Store a run that read with these scopes, and forget the watchlist's oldest runs beyond ``keep``."""
    users = [scope.user for scope in scopes if scope.user]
    groups = sorted({group for user in users for group in user.groups}) if len(users) == len(scopes) else None
    paths = [path for watch in report.watches for path in watch.paths]
    paths += [path for gap in report.gaps for path in gap.paths]
    quoted = sorted(
        {(e.relative_path, e.document) for path in paths for link in path.links for e in link.evidence}
    )
    values = {
        "id": read_id(RUN, report.id or ""),
        "collection": scopes[0].collection,
        "watchlist": report.watchlist,
        "groups": groups,
        "paths": [path for path, _ in quoted],
        "names": [name for _, name in quoted],
        "started_at": report.started_at,
        "status": report.status,
        "watches": len(report.watches),
        "flags": sum(len(watch.flags) for watch in report.watches),
        "report": json.dumps(report.to_dict()),
        "keep": keep,
    }
    tx.execute(
        """INSERT INTO report_runs
           VALUES (%(id)s, %(collection)s, %(watchlist)s, %(groups)s, %(paths)s, %(names)s,
                   %(started_at)s, %(status)s, %(watches)s, %(flags)s, %(report)s)""",
        values,
    )
    tx.execute(
        """DELETE FROM report_runs WHERE id IN (
               SELECT id FROM report_runs
               WHERE collection = %(collection)s AND watchlist = %(watchlist)s
                 AND groups IS NOT DISTINCT FROM %(groups)s
               ORDER BY saved_at DESC OFFSET %(keep)s)""",
        values,
    )


def list_runs(tx: Transaction, scope: Scope, watchlist: str | None, top: int) -> Runs:
    """Return the newest runs that the scope's user may see."""
    rows = tx.rows(
        f"""SELECT id, watchlist, started_at, status, watches, flags FROM report_runs AS r
            WHERE (%(watchlist)s::text IS NULL OR watchlist = %(watchlist)s) AND {_VISIBLE}
            ORDER BY saved_at DESC LIMIT %(top)s""",
        {**_viewer(scope), "watchlist": watchlist, "top": top},
    )
    return Runs(
        [
            Run(show_id(RUN, row.id), row.watchlist, row.started_at.astimezone(dt.UTC), *row[3:])
            for row in rows
        ]
    )


def load_run(tx: Transaction, scope: Scope, run_id: str) -> Report:
    """Return a stored run. One that the user may not see does not exist."""
    from pydantic import TypeAdapter

    query = f"SELECT report FROM report_runs AS r WHERE id = %(id)s AND {_VISIBLE}"
    if (stored := tx.value(query, {**_viewer(scope), "id": read_id(RUN, run_id)})) is None:
        raise NotFoundError(f"There is no run {run_id!r:.60}. `correlator runs` lists the stored ones.")
    return TypeAdapter(Report).validate_json(stored)


def _viewer(scope: Scope) -> dict[str, object]:
    return {"collection": scope.collection, "groups": list(scope.user.groups) if scope.user else None}
