"""Whether later documents state something more often than earlier ones."""

import datetime as dt
from collections.abc import Sequence, Set

import numpy as np
from psycopg.sql import SQL

from correlator.graph.analyses.phrases import Phrases
from correlator.graph.links.scoped import Graph
from correlator.model.scope import Scope
from correlator.ranking.significance import differ
from correlator.store.scope import visible

_LEAST_IN_A_HALF = 3


class Timeline:
    """A scope's documents, cut at the date that halves the dated ones most evenly."""

    def __init__(self, graph: Graph, say: Phrases, within: Sequence[Scope] = ()) -> None:
        """``within`` keeps only the documents that one of these scopes holds."""
        self._say = say
        parts = [visible(graph.tx, scope, graph.collection) for scope in within] or [SQL("true")]
        query = SQL("SELECT id, date FROM documents AS d WHERE {} AND ({})")
        rows = graph.tx.rows(query.format(graph.visible, SQL(" OR ").join(parts)))
        if graph.scope.place is not None and graph.has_text:  # As in a comparison, a mention is not enough.
            claiming = set(graph.pooled.document_ids[graph.pooled.claims.document].tolist())
            rows = [row for row in rows if row.id in claiming]
        self.documents, self._ids = len(rows), graph.pooled.document_ids
        self._dates: dict[int, dt.date] = {row.id: row.date for row in rows if row.date}
        days = np.array(sorted(day.toordinal() for day in self._dates.values()), np.int64)
        starts = np.flatnonzero(np.diff(days)) + 1
        self._earlier = int(starts[abs(2 * starts - len(days)).argmin()]) if len(starts) else 0
        self._later = len(days) - self._earlier
        self._cut = dt.date.fromordinal(int(days[self._earlier])) if self._earlier else None

    def span(self, documents: Set[int] | None = None) -> str:
        """Give the months of some documents, by their positions, or of all. It is empty if none has a date."""
        if not (dates := list(self._dates.values()) if documents is None else self._dates_of(documents)):
            return ""
        first, last = (f"{day:%Y-%m}" for day in (min(dates), max(dates)))
        return first if first == last else self._say("span", first=first, last=last)

    def trend(self, documents: Set[int]) -> str:
        """Say how the share of some documents has moved. It is empty where there is too little to tell."""
        dates = self._dates_of(documents)
        if not self._cut or min(self._earlier, self._later, len(dates)) < _LEAST_IN_A_HALF:
            return ""
        later = sum(day >= self._cut for day in dates)
        earlier = len(dates) - later
        if not differ(earlier, self._earlier, later, self._later):
            return self._say("trend_flat")
        key = "trend_up" if later * self._earlier > earlier * self._later else "trend_down"
        return self._say(
            key, earlier=earlier, before=self._earlier, cut=self._cut, later=later, since=self._later
        )

    def _dates_of(self, documents: Set[int]) -> list[dt.date]:
        return [self._dates[id_] for id_ in self._ids[sorted(documents)].tolist() if id_ in self._dates]
