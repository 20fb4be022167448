"""Who may read a document that is being stored. Only an order given in this ingestion can widen that."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from correlator.store.orders import Groups

_PATHS_SHOWN = 10


class Order(NamedTuple):
    """The groups given in one ingestion, for one source."""

    groups: Groups
    by_name: bool
    """It was given for the source itself, as against a folder that holds it."""


class Held(NamedTuple):
    """The access that the same document, or the same content, had before."""

    access: Groups
    own_access: Groups


def narrowed(first: Groups, second: Groups) -> Groups:
    """Return the groups that both allow. Where they share none, the first prevail.

    >>> narrowed(("board", "hr"), ("hr",)), narrowed((), ("hr",)), narrowed(("board",), ("hr",))
    (('hr',), ('hr',), ('board',))
    """
    return tuple(group for group in first if group in second) or first or second


def widens(before: Groups, after: Groups) -> bool:
    """Whether someone may read who could not before."""
    return bool(before) and (not after or not set(after) <= set(before))


def ordered_access(own: Groups, order: Order) -> Groups:
    """Only an order for the very source overrides the groups that a document names itself."""
    return order.groups if order.by_name and order.groups else narrowed(own, order.groups)


def unordered_access(own: Groups, standing: Groups, earlier: Iterable[Held]) -> Groups:
    """What held before still holds, unless the document now names other groups itself.

    >>> unordered_access((), (), [Held(("board",), ("board",))])
    ('board',)
    >>> unordered_access(("hr",), (), [Held(("board",), ("board",))])
    ('hr',)
    """
    access = narrowed(own, standing)
    for held in earlier:
        if not own or own == held.own_access:
            access = narrowed(held.access, access)
    return access


@dataclass
class AccessNotes:
    """The relative paths whose access is not what the user may expect."""

    opened: set[str] = field(default_factory=set)
    kept_closed: set[str] = field(default_factory=set)
    kept_own: set[str] = field(default_factory=set)
    open_copies: set[str] = field(default_factory=set)

    def add(self, other: "AccessNotes") -> None:
        for name, paths in vars(other).items():
            getattr(self, name).update(paths)

    def warnings(self) -> Iterator[str]:
        for paths, said in (
            (self.opened, "Opened to people who could not read it before: {}."),
            (
                self.kept_closed,
                "Kept closed, as it or its content was before: {}. To open it, ingest it with --access ''.",
            ),
            (
                self.kept_own,
                "Not given the folder's groups, as it names its own: {}. To override them, ingest the file itself.",
            ),
            (
                self.open_copies,
                "The same content is still open to all under another name: {}. Restrict or remove that copy.",
            ),
        ):
            if paths:
                more = f" and {len(paths) - _PATHS_SHOWN:,} more" if len(paths) > _PATHS_SHOWN else ""
                yield said.format(", ".join(sorted(paths)[:_PATHS_SHOWN]) + more)
