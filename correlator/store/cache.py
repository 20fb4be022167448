"""What a process keeps of one open store between transactions."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

Held = TypeVar("Held")


class Cache:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        """Where copies of the store's data that can be built again are kept, if anywhere."""
        self._held: dict[Callable[[], Any], Any] = {}

    def held(self, kind: Callable[[], Held]) -> Held:
        """Return the store's one instance of a class, made on first use."""
        return cast(Held, self._held.get(kind) or self._held.setdefault(kind, kind()))

    def clear(self) -> None:
        self._held = {}
