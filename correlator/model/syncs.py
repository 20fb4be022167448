"""What a sync to Neo4j did."""

from dataclasses import dataclass

from correlator.model.values import Value


@dataclass(frozen=True)
class Synced(Value):
    """The size of Neo4j's copy of a collection, and whether it had to be made anew."""

    collection: str
    objects: int
    links: int
    changed: bool
