"""Objects as columns: what ranking and the catalog need to know of each."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from sys import intern
from typing import NamedTuple

import numpy as np

from correlator.graph.arrays import Columns, Flags, Floats, Ints, Texts
from correlator.graph.links.resolution import ObjectRow

# The twin of the SQL function name_words.
_PUNCTUATION = "-–—/\\,;:()[]{}<>\"“”„'`_+#&*=!?@|"
_WORDS = str.maketrans("ąćęłńóśźż" + _PUNCTUATION, "acelnoszz" + " " * len(_PUNCTUATION))


class Traits(NamedTuple):
    """What an object is."""

    domain: str | None = None
    system_class: str | None = None
    features: Sequence[str] = ()
    attributes: dict[str, str] = {}  # noqa: RUF012

    @classmethod
    def read(cls, text: str) -> "Traits":
        return cls(*json.loads(text)) if text else cls()


class ObjectFacts(NamedTuple):
    """One row of ``ObjectColumns``."""

    id: int
    name: str
    names: str
    words: str
    type: str
    traits: str
    power: float
    named: bool
    generic: bool
    imported: bool

    @classmethod
    def of(cls, row: ObjectRow) -> "ObjectFacts":
        traits = row.domain, row.system_class, row.features, row.attributes
        return cls(
            id=row.id,
            name=row.name,
            names="\t".join(row.names),
            words=" ".join(row.names).translate(_WORDS),
            type=intern(row.type or ""),
            traits=intern(json.dumps(traits)) if any(traits) else "",
            power=np.nan if row.power is None else row.power,
            named=row.named,
            generic=row.generic,
            imported=row.imported,
        )


@dataclass(frozen=True)
class ObjectColumns(Columns):
    id: Ints
    name: Texts
    names: Texts
    """The folded name and aliases, parted by tabs."""
    words: Texts
    """Their words, parted by spaces."""
    type: Texts
    traits: Texts
    """For ``Traits.read``."""
    power: Floats
    """As declared, or NaN."""
    named: Flags
    generic: Flags
    imported: Flags

    @classmethod
    def of(cls, rows: Sequence[ObjectFacts]) -> "ObjectColumns":
        kinds = {int: np.int64, str: object, float: np.float64, bool: np.bool_}
        columns = zip(*rows, strict=True) if rows else [()] * len(ObjectFacts._fields)
        return cls(*map(np.array, columns, map(kinds.__getitem__, ObjectFacts.__annotations__.values())))
