"""Blocks as text for a terminal or a pipe. All that it adds is ASCII, so any locale can show it."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import assert_never

from click import style

from correlator.model.findings import Path
from correlator.render import wording
from correlator.render.blocks import (
    Block,
    Bullets,
    Chains,
    Code,
    Fields,
    Figure,
    Fold,
    Heading,
    Paragraph,
    Quote,
    Table,
)
from correlator.render.plain import cell, is_numeric, line, readable

_SIGN_COLOURS = {"+": "blue", "-": "red", "?": "bright_black"}
_NARROWEST_COLUMN = 18


@dataclass(frozen=True)
class Terminal:
    """Writes blocks within a width."""

    width: int = 100
    colour: bool = False
    margin: str = ""

    def write(self, blocks: Sequence[Block]) -> str:
        """Return the blocks, with an empty line between them."""
        parts = ["\n".join(self._block(block)) for block in blocks]
        return "\n\n".join(part for part in parts if part) + "\n"

    def _block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, level):
                yield from self._wrap(text, bold=True)
                if level < 3:
                    yield self.margin + self._paint("=-"[level - 1] * min(len(text), self.width), dim=True)
            case Paragraph(text, tone, cites):
                text = f"{text} {wording.cites(cites)}"
                fg = "yellow" if tone == "warning" else None
                yield from self._wrap(text, bold=tone == "lead", dim=tone == "note", fg=fg)
            case Code(text):
                yield self.margin + self._paint(line(text), fg="cyan")
            case Fields(pairs):
                shown = [(line(label), text) for label, value in pairs if (text := cell(value))]
                room = max((len(label) for label, _ in shown), default=0) + 2
                for label, text in shown:
                    yield from self._wrap(text, first=label.ljust(room))
            case Bullets(items):
                for item in items:
                    yield from self._wrap(item, first="- ")
            case Table():
                yield from self._table(block)
            case Quote():
                yield from self._quote(block)
            case Figure():
                pass
            case Chains(paths):
                quoted: dict[tuple[object, ...], int] = {}
                for rank, path in enumerate(paths, 1):
                    yield from [""] * (rank > 1)
                    yield from self._chain(rank, path, quoted)
            case Fold(summary, blocks):
                yield from self._wrap(summary, bold=True)
                for inner in blocks:
                    yield from self._indented(2)._block(inner)
            case _:
                assert_never(block)

    def _chain(self, rank: int, path: Path, quoted: dict[tuple[object, ...], int]) -> Iterator[str]:
        head = self._paint(line(path.objects[0]), bold=True)
        for link, name in zip(path.links, path.objects[1:], strict=True):
            arrow = self._paint(wording.arrow(link.sign), fg=_SIGN_COLOURS[link.sign], bold=True)
            head += f" {arrow} {self._paint(line(name), bold=True)}"
        yield f"{self.margin}{rank}. {head}"
        body = self._indented(len(f"{rank}. "))
        yield from body._wrap(f"{wording.standing(path)}: {wording.meaning(path)}.")
        yield from body._wrap(wording.factors(path), dim=True)
        for caution in wording.cautions(path):
            yield from body._wrap(caution, first="! ", fg="yellow" if caution == wording.ASSEMBLED else None)
        for link in path.links:
            marks = "".join(f"[{mark}] " for mark in wording.link_marks(link))
            ends = f"{link.source} {wording.arrow(link.sign)} {link.target}: " * (len(path.links) > 1)
            quotes = wording.best_quotes(link, path)
            first = quoted.setdefault((link.source_id, link.target_id, *quotes), rank)
            again = f" (quoted under {first})" * (first != rank)
            yield from body._wrap(f"{marks}{ends}{wording.link_facts(link)}{again}", first="* ")
            for quote in () if again else quotes:
                yield from body._indented(4)._quote(quote)

    def _quote(self, quote: Quote) -> Iterator[str]:
        label = f"[{quote.number}] " * bool(quote.number) + f"{quote.label}: " * bool(quote.label)
        if quote.text:
            yield from self._wrap(f'{label}"{readable(quote.text)}"')
        yield from self._wrap(quote.source if quote.text else label + quote.source, first="- ", dim=True)

    def _table(self, table: Table) -> Iterator[str]:
        from rich.cells import cell_len

        cells = [
            [line(name) for name in table.columns],
            *([cell(item) for item in row] for row in table.rows),
        ]
        numeric = [is_numeric(row[index] for row in table.rows) for index in range(len(table.columns))]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        room = self.width - len(self.margin) - 2 * (len(widths) - 1)
        limit = max(room, _NARROWEST_COLUMN)
        while limit > _NARROWEST_COLUMN and sum(min(width, limit) for width in widths) > room:
            limit -= 1
        # A name or an id is copied into the next command, so no word is ever split.
        cells_wrapped = [
            [[text] if len(text) <= limit else _lines(text, limit) for text in row] for row in cells
        ]
        widths = [
            max(cell_len(part) for text in column for part in text)
            for column in zip(*cells_wrapped, strict=True)
        ]
        for index, row in enumerate(cells_wrapped):
            for parts in zip_longest(*row, fillvalue=""):
                padded = (
                    " " * (width - cell_len(part)) + part if right else part + " " * (width - cell_len(part))
                    for part, width, right in zip(parts, widths, numeric, strict=True)
                )
                yield self.margin + self._paint("  ".join(padded).rstrip(), bold=index == 0)

    def _indented(self, spaces: int) -> "Terminal":
        return replace(self, margin=self.margin + " " * spaces)

    def _wrap(
        self, text: str, first: str = "", *, bold: bool = False, dim: bool = False, fg: str | None = None
    ) -> Iterator[str]:
        room = max(20, self.width - len(self.margin) - len(first))
        for index, part in enumerate(_lines(line(text), room)):
            lead = " " * len(first) if index else first
            yield self.margin + self._paint(lead + part, bold=bold, dim=dim, fg=fg)

    def _paint(self, text: str, *, bold: bool = False, dim: bool = False, fg: str | None = None) -> str:
        if not (self.colour and (bold or dim or fg)):
            return text
        return style(text, fg=fg, bold=bold or None, dim=dim or None)


def _lines(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
