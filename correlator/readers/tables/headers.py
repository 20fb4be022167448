"""Which row of a table is its header, and which column holds which field."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from correlator.model.text import fold, tidy
from correlator.readers.options import LINK_FIELDS, OBJECT_FIELDS, TEXT_FIELDS, ReadOptions
from correlator.readers.words import data_file, keyword

Kind = Literal["links", "objects", "texts"]

HEADER_DEPTH = 60
"""How many rows may stand above the header."""

_FIELDS = {"links": LINK_FIELDS, "objects": OBJECT_FIELDS, "texts": TEXT_FIELDS}
_ANY_ROW_MAY_HAVE = {"name", "id", "type"}
_FEWEST_WORDS = 3
_UNIT = re.compile(r"\s?(?:\([^()]*\)|\[[^\[\]]*\]|[%:*])$|^[#%:] ?")


@dataclass(frozen=True)
class Header:
    """A table's layout."""

    kind: Kind
    fields: dict[str, int]
    titles: Sequence[str]
    first_row: int
    """The index of the first row of data."""
    warning: str | None = None
    form: str | None = None
    """What the table is, where its columns do not say it."""

    def described(self) -> str:
        """Return the layout in a few words: ``links table (source=From, target=To)``."""
        if self.form:
            return self.form
        columns = sorted(self.fields.items(), key=lambda item: item[1])
        used = [f if keyword(self.titles[i]) == keyword(f) else f"{f}={self.titles[i]}" for f, i in columns]
        return f"{self.kind} table ({', '.join(used)})"

    def others(self) -> dict[str, int]:
        """Return the titled columns that hold no field."""
        taken = set(self.fields.values())
        return {title: index for index, title in enumerate(self.titles) if title and index not in taken}


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> Header | None:
    """Return the layout that the first rows of a table show, if any.

    ``--columns`` may be meant for other files of a folder, so a table that it does not fit is read by
    its own header, with a warning.
    """
    mapping = dict(options.columns)
    found = _best(rows, mapping)
    numbered = [column for column in mapping.values() if isinstance(column, int)]
    if numbered and len(numbered) == len(mapping) and (own := _best(rows, {})) is None:
        return _without_header(rows, mapping)
    if numbered and len(numbered) == len(mapping) and own is not None:
        fits = own.kind == _kind_mapped(mapping, own.kind) and max(numbered) <= len(own.titles)
        found = match_titles(own.titles, mapping, own.kind) if fits else None
        found = replace(found, first_row=own.first_row) if found else own
    if found is None:
        return None
    unmet = [
        f"{field}={column}"
        for field, column in mapping.items()
        if field in _FIELDS[found.kind] and found.fields.get(field, -1) != _position(found.titles, column)
    ]
    if unmet:
        return replace(
            found, warning=f"--columns {','.join(unmet)} does not fit this table and was not used."
        )
    return found


def match_titles(titles: Sequence[str], mapping: dict[str, str | int], kind: Kind) -> Header | None:
    """Return the layout of a table of the given kind with these titles, if they are enough for one."""
    titles = [tidy(title) for title in titles]
    fields = {
        field: index
        for field, column in mapping.items()
        if field in _FIELDS[kind] and (index := _position(titles, column)) is not None
    }
    free: dict[str, int] = {}
    for index, title in enumerate(titles):
        if index not in fields.values() and len(title) < 100:
            free.setdefault(keyword(_UNIT.sub("", title).replace("-", " ")), index)
    if kind == "links":
        for pair in data_file("headers")["ends"]:
            missing = {
                end: title for end, title in zip(("source", "target"), pair, strict=True) if end not in fields
            }
            if all(title in free for title in missing.values()):
                fields |= {end: free.pop(title) for end, title in missing.items()}
                break
        else:
            return None
    for field, names in data_file("headers")[kind].items():
        if field not in fields and (name := next((name for name in names if name in free), None)):
            fields[field] = free.pop(name)
    if kind != "links" and _FIELDS[kind][0] not in fields:
        return None
    return Header(kind, fields, titles, first_row=0)


def _best(rows: Sequence[Sequence[str]], mapping: dict[str, str | int]) -> Header | None:
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]

    def best_of(kind: Kind) -> Header | None:
        found = [
            replace(header, first_row=index + 1)
            for index, row in enumerate(rows)
            if widths[index]
            and (header := match_titles(row, mapping, kind))
            and (kind == "links" or _lists_objects(header, widths[index], max(widths)))
            and (kind != "texts" or _has_words(header, rows[index + 1 :], "text" in mapping))
        ]
        return max(found, key=lambda header: len(header.fields), default=None)

    if (
        "text" in mapping
        and (texts := best_of("texts"))
        and texts.fields["text"] == _position(texts.titles, mapping["text"])
    ):
        return texts
    if links := best_of("links"):
        return links
    objects, texts = best_of("objects"), best_of("texts")
    if objects is None or texts is None:
        return objects or texts
    if texts.first_row != objects.first_row:
        return min(objects, texts, key=lambda header: header.first_row)
    # A name beside a text is its author's, but beside a remark it is an object's.
    is_remark = keyword(texts.titles[texts.fields["text"]]) in data_file("headers")["remarks"]
    return objects if is_remark or "name" in mapping or objects.fields.keys() - _ANY_ROW_MAY_HAVE else texts


def _lists_objects(header: Header, width: int, widest: int) -> bool:
    """A lone "Name" above wider rows is a title, and a table with targets has lost its sources."""
    others = set(map(keyword, header.others()))
    is_whole = width * 2 > widest or (header.kind == "texts" and header.titles[0].lower() == "text")
    return is_whole and "target" not in others


def _has_words(header: Header, below: Sequence[Sequence[str]], was_named: bool) -> bool:
    """A column of codes under "Content" or "Note" is not one of texts."""
    at = header.fields["text"]
    fewest = _FEWEST_WORDS if keyword(header.titles[at]) != "text" else 1
    return was_named or not below or any(len(row[at].split()) >= fewest for row in below if at < len(row))


def _kind_mapped(mapping: dict[str, str | int], otherwise: Kind) -> Kind:
    if {"source", "target"} & set(mapping):
        return "links"
    return "objects" if "name" in mapping else "texts" if "text" in mapping else otherwise


def _without_header(rows: Sequence[Sequence[str]], mapping: dict[str, str | int]) -> Header | None:
    width = max(map(len, rows), default=0)
    if any(isinstance(column, int) and column > width for column in mapping.values()):
        return None
    titles = [f"column {number}" for number in range(1, width + 1)]
    header = match_titles(titles, mapping, _kind_mapped(mapping, "links"))
    comments = next((i for i, row in enumerate(rows) if row and not row[0].startswith(("#", "%"))), 0)
    return header and replace(header, first_row=comments)


def _position(titles: Sequence[str], column: str | int) -> int | None:
    if isinstance(column, int):
        return column - 1 if column <= len(titles) else None
    wanted = fold(column)
    return next((index for index, title in enumerate(titles) if fold(title) == wanted), None)
