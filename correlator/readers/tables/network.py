"""The objects and claims of one table or graph file, gathered into its one document."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from correlator.model.claims import Claim, SteeringObject
from correlator.model.documents import Document, FileContents, SkippedRow
from correlator.model.errors import CorrelatorError
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.model.text import fold, tidy

_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x01-\x08\x0e-\x1b\x7f\u200b\ufeff\ufffe\uffff]")
_WHOLE_NUMBER = re.compile(r"\s*(\d+)[.,]0\s*")


class BadCellError(ValueError):
    """Why a row is skipped."""


def read_name(cell: str, field: str = "name") -> str:
    """Return a name as typed, less stray spacing and terminal codes. "NA" and "007" are names too."""
    name = tidy(cell if cell.isprintable() else _UNPRINTABLE.sub("", cell))
    if len(name) > MAX_NAME_LENGTH:
        raise BadCellError(f"the {field} has {len(name):,} characters and the limit is {MAX_NAME_LENGTH}")
    if not name or not (name.isascii() or fold(name)):
        raise BadCellError(f"the {field} is empty")
    return name


def plain_id(cell: str) -> str:
    """Return an id without the decimals that a spreadsheet or pandas gave it.

    >>> plain_id("7.0"), plain_id("7.10")
    ('7', '7.10')
    """
    return found[1] if (found := _WHOLE_NUMBER.fullmatch(cell)) else cell


class Network:
    """What has been read of one file so far."""

    def __init__(self) -> None:
        self.objects: dict[str, SteeringObject] = {}
        self.claims: list[Claim] = []
        self.skipped: list[SkippedRow] = []
        self.warnings: list[str] = []
        self.coverage: list[str] = []
        self.ids: dict[str, SteeringObject] = {}
        """The object that each of the file's own ids stands for."""
        self._namesakes: set[str] = set()
        self._descriptions: dict[str, list[SteeringObject]] = {}

    def identify(self, names: Iterable[tuple[str, str]]) -> None:
        """Learn the name of each id. Namesakes get their id into their key, so they stay apart."""
        new = {id: name for id, name in reversed(list(names)) if id not in self.ids}
        self._namesakes |= {key for key, count in Counter(map(fold, new.values())).items() if count > 1}
        for id, name in new.items():
            key = fold(name)
            self.ids[id] = SteeringObject(f"{key}\t{id}" if key in self._namesakes else key, name)

    def borrow_ids(self, other: "Network") -> None:
        """Let links use the ids of another file's objects."""
        self.ids |= other.ids
        self._namesakes |= other._namesakes

    def key_of(self, cell: str, field: str) -> str:
        """Return the key of the object that a link names, by id or by name."""
        name = read_name(cell, field)
        if self.ids and (known := self.ids.get(name) or self.ids.get(plain_id(name))):
            return self.objects.setdefault(known.key, known).key
        key = fold(name)
        if key in self._namesakes:
            raise BadCellError(f"several objects are named {name!r}: give the id of one")
        if key not in self.objects:
            self.objects[key] = SteeringObject(key, name)
        return self.objects[key].key

    def describe(self, new: SteeringObject) -> None:
        """Add a declared object. Where the file describes it again, the first description prevails."""
        self.objects.setdefault(new.key, new)
        self._descriptions.setdefault(new.key, []).append(new)

    def skip(self, row: int, reason: str, place: str = "") -> None:
        """List a row that gave nothing. ``place`` is its sheet or list, where the file has several."""
        self.skipped.append(SkippedRow(row, f"{place}: {reason}" if place else reason))

    def reading(self, name: str, read_as: str) -> FileContents:
        """Return the file as one document. One whose rows all failed must not replace a good one."""
        described = self._descriptions
        objects = [
            _merged(item, described[key]) if key in described else item for key, item in self.objects.items()
        ]
        if self.skipped:
            used = {claim.source for claim in self.claims} | {claim.target for claim in self.claims}
            objects = [item for item in objects if item.declared or item.key in used]
        if not objects and self.skipped:
            first = self.skipped[0]
            raise CorrelatorError(
                f"No row of this {read_as} could be read. Row {first.row}: {first.reason}. "
                "Mend the rows, or name the right columns with --columns."
            )
        warnings = self.warnings if objects else [*self.warnings, "It holds no links and no objects."]
        coverage = " ".join(dict.fromkeys(filter(None, map(tidy, self.coverage)))) or None
        document = Document(name, "table", coverage=coverage, objects=objects, claims=self.claims)
        return FileContents(read_as, [document], self.skipped, list(dict.fromkeys(warnings)))


def _merged(first: SteeringObject, described: Sequence[SteeringObject]) -> SteeringObject:
    if len(described) == 1 and described[0] is first:
        return first
    return SteeringObject(
        first.key,
        first.name,
        aliases=tuple(dict.fromkeys(alias for each in described for alias in each.aliases)),
        type=next((each.type for each in described if each.type), None),
        domain=next((each.domain for each in described if each.domain), None),
        system_class=next((each.system_class for each in described if each.system_class), None),
        features=tuple(dict.fromkeys(feature for each in described for feature in each.features)),
        attributes={key: value for each in reversed(described) for key, value in each.attributes.items()},
        power=next((each.power for each in described if each.power is not None), None),
        named=any(each.named for each in described),
        declared=True,
    )
