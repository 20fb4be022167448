"""A table on its way from a file to the reading of its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from correlator.readers.tables.headers import Header

Row = Sequence[str]

_SAMPLE = 300


@dataclass(frozen=True)
class Table:
    """A header and the rows below it."""

    header: Header
    rows: Iterable[Row]
    place: str = ""
    """The sheet or list, where the file has several."""
    usual_decimal: str | None = "."
    coverage: Sequence[str] = ()
    row_numbers: Sequence[int] | None = None
    """Each row's number in the file, where a row there gives several here. It fills as the rows are read."""
    sample: Sequence[Row] = ()
    """The first rows, once ``sampled`` has looked ahead."""

    def sampled(self) -> "Table":
        """Return the table with its sample. This one's rows are spent."""
        rows = iter(self.rows)
        sample = list(islice(rows, _SAMPLE))
        return replace(self, rows=chain(sample, rows), sample=sample)

    def sample_of(self, column: int) -> list[str]:
        """Return a column's first cells that are not empty."""
        return [row[column] for row in self.sample if column < len(row) and row[column].strip()]

    def with_fields(self, **columns: int) -> "Table":
        """Return the table with some columns given to fields, and taken from those that had them."""
        kept = {field: at for field, at in self.header.fields.items() if at not in columns.values()}
        return replace(self, header=replace(self.header, fields=kept | columns))
