"""One scope's graph as numpy arrays: weight-sorted rows of links in both directions."""

from dataclasses import dataclass
from typing import Any

from correlator.graph.arrays import Flags, Floats, Ints, Sets
from correlator.ranking.coherence import Provenance, coherence


@dataclass(frozen=True)
class Objects:
    """Objects in the order of their names. Everything else refers to them by position."""

    id: Ints
    name_rank: Ints
    """Equal for namesakes."""
    generic: Flags
    specificity: Floats
    sorted_id: Ints
    sorted_position: Ints

    def positions(self, ids: Any) -> Ints:
        """Return the positions of objects, which must exist."""
        found: Ints = self.sorted_position[self.sorted_id.searchsorted(ids)]
        return found


@dataclass(frozen=True)
class Links:
    """Links by source, target and relation type. Days are ordinals, 0 for no date."""

    source: Ints
    target: Ints
    weight: Floats
    """The weighted product of evidence, activity, power and strength."""
    evidence: Floats
    activity: Floats
    sign: Ints
    """1, -1, or 0 for not stated."""
    relation: Ints
    """A position in ``Snapshot.relations``."""
    first_day: Ints
    last_day: Ints
    imported: Flags
    verified: Flags
    undirected: Flags
    chunk_start: Ints
    """Link ``i`` has ``chunk_ids[chunk_start[i]:chunk_start[i + 1]]``, and likewise its documents."""
    chunk_ids: Ints
    document_start: Ints
    document_ids: Ints
    source_countries: Sets
    target_countries: Sets


@dataclass(frozen=True)
class Rows:
    """Compressed sparse rows: the links of object ``i`` are at ``start[i]:start[i + 1]``, best first."""

    start: Ints
    other: Ints
    link: Ints
    key: Floats
    """``2 i + 1 - weight``. It ascends, so one binary search finds where a row falls under a weight."""


@dataclass(frozen=True)
class Snapshot:
    objects: Objects
    links: Links
    outgoing: Rows
    incoming: Rows
    relations: list[tuple[str, str]]
    """Each relation type with its family."""
    best_weight: float

    def coherence(self, cause: int, effect: int) -> float:
        """Return the coherence of two links that meet, by position. 0 means that they do not join."""
        links = self.links
        if links.imported[cause] or links.imported[effect]:
            return 1.0
        generic = bool(self.objects.generic[links.target[cause]])
        return coherence(self._provenance(cause), self._provenance(effect), generic)

    def _provenance(self, link: int) -> Provenance:
        links = self.links
        return Provenance(
            bool(links.imported[link]),
            bool(links.verified[link]),
            int(links.first_day[link]),
            int(links.last_day[link]),
            links.chunk_ids[links.chunk_start[link] : links.chunk_start[link + 1]].tolist(),
            links.document_ids[links.document_start[link] : links.document_start[link + 1]].tolist(),
            links.source_countries[link],
            links.target_countries[link],
        )
