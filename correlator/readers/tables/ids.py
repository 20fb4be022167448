"""The ids by which links name the rows of an objects table."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from correlator.model.text import fold
from correlator.readers.tables.network import plain_id
from correlator.readers.tables.table import Table


def sampled_ends(tables: Iterable[Table]) -> set[str]:
    """Return what the first rows of some links tables call their ends."""
    return {
        fold(plain_id(cell))
        for table in tables
        for end in ("source", "target")
        for cell in table.sample_of(table.header.fields[end])
    }


def with_id_column(objects: Table, ends: Collection[str]) -> Table:
    """Take for the ids the column that the links use in place of names, whatever its title."""
    if not ends:
        return objects
    objects = replace(objects, rows=(rows := list(objects.rows)))

    def cells(column: int) -> list[str]:
        return [fold(plain_id(row[column])) for row in rows if column < len(row) and row[column].strip()]

    def used(column: int) -> int:
        return len(set(ends).intersection(cells(column)))

    known = sum(used(at) for field, at in objects.header.fields.items() if field in ("name", "id"))
    unique = [at for at in objects.header.others().values() if len(set(each := cells(at))) == len(each)]
    best = max(unique, key=used, default=None)
    return (
        objects.with_fields(id=best)
        if best is not None and used(best) > max(known, len(ends) / 2)
        else objects
    )
