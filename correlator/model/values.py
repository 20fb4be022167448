"""The base of everything that a query returns."""

import dataclasses
import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def to_json(value: Any) -> Any:
    """Return a value as plain dicts, lists, strings and numbers."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, dt.date):
        return value.isoformat()
    return {f.name: to_json(getattr(value, f.name)) for f in dataclasses.fields(value)}


@dataclass(frozen=True)
class Value:
    """A frozen record whose fields are exactly its JSON fields, read as attributes or by key."""

    def to_dict(self) -> dict[str, Any]:
        """Return what ``--format json`` prints."""
        fields: dict[str, Any] = to_json(self)
        return fields

    def __getitem__(self, key: str) -> Any:
        if key not in self.__dataclass_fields__:
            raise KeyError(key)
        return getattr(self, key)


@dataclass(frozen=True)
class Items(Value, Generic[T]):
    """A list of results that says whether it is whole."""

    items: list[T]
    complete: bool = True
    warnings: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, key: str | int | slice) -> Any:
        return super().__getitem__(key) if isinstance(key, str) else self.items[key]
