"""The few links that Neo4j found, as a small snapshot."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from correlator.graph.arrays import Ints, row_starts
from correlator.graph.walkers.snapshot import Links, Objects, Snapshot
from correlator.graph.walkers.snapshot_building import sorted_rows
from correlator.model.signs import SIGN_NUMBERS


class _Object(NamedTuple):
    name_rank: int
    id: int
    generic: bool
    specificity: float


class _Link(NamedTuple):
    source: int
    target: int
    relation_type: str
    family: str
    sign: Any
    weight: float
    imported: bool
    verified: bool
    first_date: str | None
    last_date: str | None
    chunk_ids: list[int] | None
    document_ids: list[int] | None
    source_countries: list[str] | None
    target_countries: list[str] | None

    @property
    def relation(self) -> tuple[str, str]:
        return self.relation_type, self.family


class Excerpt:
    """Part of a graph. It grows with each answer of the queries in ``queries``."""

    def __init__(self) -> None:
        self.objects: dict[int, _Object] = {}
        self._links: dict[tuple[int, int, tuple[str, str]], _Link] = {}

    def add(self, objects: Iterable[Sequence[Any]], links: Iterable[Sequence[Any]]) -> bool:
        """Take in an answer, and return whether it held a new link."""
        before = len(self._links)
        self.objects.update((each.id, each) for each in map(_Object._make, objects))
        self._links.update(
            ((each.source, each.target, each.relation), each) for each in map(_Link._make, links)
        )
        return len(self._links) > before

    def snapshot(self) -> Snapshot:
        """Return the links for walking. Only their weights are known, not the factors behind them."""
        ranks, ids, generic, specificity = map(np.array, zip(*sorted(self.objects.values()), strict=True))
        by_id = ids.argsort()
        objects = Objects(ids, ranks, generic, specificity, ids[by_id], by_id)
        place = {id_: position for position, id_ in enumerate(ids.tolist())}
        found = sorted(self._links.values(), key=lambda link: (place[link.source], place[link.target]))
        relations = {pair: n for n, pair in enumerate(sorted({link.relation for link in found}))}
        chunk_start, chunk_ids = _lists([link.chunk_ids or [] for link in found])
        document_start, document_ids = _lists([link.document_ids or [] for link in found])
        links = Links(
            source=np.array([place[link.source] for link in found]),
            target=np.array([place[link.target] for link in found]),
            weight=np.array([link.weight for link in found]),
            sign=np.array([SIGN_NUMBERS[link.sign] for link in found]),
            relation=np.array([relations[link.relation] for link in found]),
            first_day=np.array([_day(link.first_date) for link in found]),
            last_day=np.array([_day(link.last_date) for link in found]),
            imported=np.array([link.imported for link in found]),
            verified=np.array([link.verified for link in found]),
            chunk_start=chunk_start,
            chunk_ids=chunk_ids,
            document_start=document_start,
            document_ids=document_ids,
            source_countries=np.array([frozenset(link.source_countries or ()) for link in found], object),
            target_countries=np.array([frozenset(link.target_countries or ()) for link in found], object),
            evidence=np.empty(0),
            activity=np.empty(0),
            undirected=np.empty(0, bool),
        )
        counts = (np.bincount(end, minlength=len(ids)) for end in (links.source, links.target))
        outgoing, incoming = sorted_rows(links.source, links.target, links.weight, *counts)
        return Snapshot(objects, links, outgoing, incoming, list(relations), float(links.weight.max()))


def _day(date: str | None) -> int:
    return dt.date.fromisoformat(date).toordinal() if date else 0


def _lists(lists: list[list[int]]) -> tuple[Ints, Ints]:
    return row_starts(np.array([len(each) for each in lists])), np.fromiter(chain(*lists), np.int64)
