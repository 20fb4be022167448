"""One question under several scopes, in shares of their documents.

All items that changed are listed, with the 50 most often stated. Each document takes one side, and a scope's
sign is the one that outweighs the other by half. Hedges and forecasts count less, and not at all against what
is asserted.
"""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from psycopg.sql import SQL

from correlator.graph.analyses.sentences import FEW_DOCUMENTS, comparison_summary
from correlator.graph.analyses.telling import quotes_of
from correlator.graph.analyses.thread import Thread
from correlator.graph.analyses.threads import Threads
from correlator.graph.arrays import Flags
from correlator.graph.links.scoped import Graph
from correlator.language.words.places import lies_in
from correlator.model.comparisons import Change, Compared, Comparison, Standing
from correlator.model.scope import Scope
from correlator.model.signs import SIGNS
from correlator.pattern.syntax import print_pattern
from correlator.ranking.significance import differ
from correlator.store.scope import visible

_MOST_UNCHANGED = 50


class Part(NamedTuple):
    """What a scope keeps of a graph. Its objects are the graph's, so a thing has one name in every part."""

    documents: int
    claims: Flags

    def of(self, thread: Thread) -> Thread:
        return thread.within(self.claims)


def part_of(graph: Graph, scope: Scope) -> Part:
    """Narrow a graph by a scope, which can never widen it."""
    query = SQL("SELECT id FROM documents AS d WHERE {} AND {}").format(
        graph.visible, visible(graph.tx, scope, graph.collection)
    )
    ids, pooled = [row.id for row in graph.tx.rows(query)], graph.pooled
    claims = pooled.claims
    first, last = (scope.since or dt.date.min).toordinal(), (scope.as_of or dt.date.max).toordinal()
    kept = np.isin(pooled.document_ids, ids)[claims.document]
    kept &= (claims.day == 0) | ((claims.day >= first) & (claims.day <= last))
    if scope.place is not None:
        kept &= lies_in(pooled.places, scope.place)[claims.place]
    if scope.place is None and graph.scope.place is None:
        return Part(len(ids), kept)
    # To mention a place is not to report on it, so a document counts only if it makes a claim about it.
    return Part(len(np.unique(claims.document[kept])), kept)


def change_of(before: Thread, of_before: int, after: Thread, of_after: int, *, declared: bool) -> Change:
    """Name the change that the counts bear out. What tables declare is no sample, and needs no test."""
    if not (of_before and of_after):
        return "same"
    counts = before.count(), after.count()
    if before.sign * after.sign < 0:
        sides = (
            before.count(1),
            before.count(1) + before.count(-1),
            after.count(1),
            after.count(1) + after.count(-1),
        )
        if declared or differ(*sides):
            return "flipped"
    if not (differ(counts[0], of_before, counts[1], of_after) or (declared and counts.count(0) == 1)):
        return "same"
    if counts[1] * of_before > counts[0] * of_after:
        return "rose" if counts[0] else "new"
    return "fell" if counts[1] else "gone"


def compare(
    threads: Threads,
    scopes: Mapping[str, Scope],
    warnings: Sequence[str] = (),
    counted: Sequence[Thread] | None = None,
) -> Comparison:
    """Count a pattern's threads in each scope, or those given as ``counted``."""
    graph = threads.graph
    parts = {label: part_of(graph, scope) for label, scope in scopes.items()}
    first, *_, last = parts
    found: list[tuple[Change, dict[str, Thread]]] = []
    for thread in threads.found() if counted is None else counted:
        own = {label: part.of(thread) for label, part in parts.items()}
        if any(own.values()):
            ends = own[first], parts[first].documents, own[last], parts[last].documents
            found.append((change_of(*ends, declared=thread.declared), own))
    found.sort(key=lambda each: -round(sum(_share(own, parts[label]) for label, own in each[1].items()), 9))
    found = [each for at, each in enumerate(found) if at < _MOST_UNCHANGED or each[0] != "same"]
    best = (each.leading().rows[0].tolist() for _, own in found for each in own.values() if len(each))
    quotes = quotes_of(graph, (row for rows in best for row in rows))

    def standing(thread: Thread, part: Part) -> Standing:
        if not len(thread):
            return Standing(0, 0.0, None, [])
        evidence = [quotes[row] for row in thread.leading().rows[0].tolist()]
        return Standing(thread.count(), round(_share(thread, part), 4), SIGNS[thread.sign], evidence)

    items = [
        Compared(
            _name(own[first], threads), change, {label: standing(own[label], parts[label]) for label in parts}
        )
        for change, own in found
    ]
    documents = {label: part.documents for label, part in parts.items()}
    notes = list(dict.fromkeys([*warnings, *threads.warnings, *_warnings(threads, parts)]))
    return Comparison(
        items,
        True,
        notes,
        comparison_summary(threads.say, items, documents),
        print_pattern(threads.pattern),
        documents,
    )


def _share(thread: Thread, part: Part) -> float:
    return thread.count() / max(part.documents, 1)


def _name(thread: Thread, threads: Threads) -> str:
    return f"{thread.name} -> {threads.target.end.label}" if thread.role == "link" else thread.name


def _warnings(threads: Threads, parts: Mapping[str, Part]) -> list[str]:
    notes = []
    for label, part in parts.items():
        if not part.documents:
            notes.append(threads.say("scope_empty", label=label))
        elif part.documents < FEW_DOCUMENTS and threads.graph.has_text:
            notes.append(threads.say("scope_small", label=label))
    first, *_, last = parts.values()
    if (first.claims & last.claims & (threads.claims.day == 0)).any():
        notes.append(threads.say("undated_in_both"))
    return notes
