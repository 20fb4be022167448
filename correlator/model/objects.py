"""Objects found by name."""

from dataclasses import dataclass

from correlator.model.values import Items, Value


@dataclass(frozen=True)
class FoundObject(Value):
    """An object, with the number of links that reach it and leave it."""

    id: str
    name: str
    type: str | None
    links_in: int
    links_out: int


@dataclass(frozen=True)
class FoundObjects(Items[FoundObject]):
    """Objects whose names fit a text, best first."""
