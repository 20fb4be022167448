"""Blocks as Markdown. Users' text is escaped, so it shows as it was written."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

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

_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=>-]|#$|&(?=#?\w+;)|^\d+[.)](?= |$)")


def escape(text: str) -> str:
    r"""Return text that Markdown shows unchanged.

    >>> print(escape("1. <b>[x](y)</b> *and* R&D"))
    1\. &lt;b>\[x\](y)&lt;/b> \*and\* R&D
    """
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", line(text)).replace("<", "&lt;")


def write(blocks: Sequence[Block]) -> str:
    """Return the blocks as a Markdown document."""
    return "\n\n".join(part for block in blocks for part in _block(block) if part) + "\n"


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield f"{'#' * level} {escape(text)}"
        case Paragraph(text, tone, cites):
            mark = {"plain": "", "lead": "**", "note": "*", "warning": "**"}[tone]
            yield f"{mark}{escape(text)}{mark} {wording.cites(cites)}".rstrip()
        case Code(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            yield f"{fence}text\n{line(text)}\n{fence}"
        case Fields(pairs):
            yield "\n".join(
                f"- **{escape(name)}:** {escape(text)}" for name, item in pairs if (text := cell(item))
            )
        case Bullets(items):
            yield "\n".join(f"- {escape(item)}" for item in items)
        case Table(columns, rows):
            rules = [
                "--:" if is_numeric(row[index] for row in rows) else "---" for index in range(len(columns))
            ]
            head, *body = ([escape(cell(item)) for item in row] for row in (columns, *rows))
            yield "\n".join(f"| {' | '.join(row)} |" for row in (head, rules, *body))
        case Quote(words, source, label, number):
            lead = f"[{number}] " * bool(number) + f"**{escape(label)}:** " * bool(label)
            said = f"{escape(readable(words))}\n>\n> " if words else ""
            yield f"> {lead}{said}*{escape(source)}*"
        case Figure(mermaid=diagram):
            yield f"```mermaid\n{diagram}\n```" if diagram else ""
        case Chains(paths):
            for rank, path in enumerate(paths, 1):
                yield from _chain(rank, path)
        case Fold(summary, blocks):
            yield f"**{escape(summary)}**"
            for inner in blocks:
                yield from _block(inner)
        case _:
            assert_never(block)


def _chain(rank: int, path: Path) -> Iterator[str]:
    yield f"### {rank}. {escape(wording.chain(path))}"
    meaning, factors = escape(wording.meaning(path)), wording.factors(path)
    yield f"{wording.standing(path)}: {meaning}. *Factors: {factors}.*"
    yield from map(escape, wording.cautions(path))
    for link in path.links:
        facts = ", ".join(
            [*(f"**{mark}**" for mark in wording.link_marks(link)), escape(wording.link_facts(link))]
        )
        yield f"{escape(f'{link.source} {wording.arrow(link.sign)} {link.target}')}: {facts}"
        for quote in wording.best_quotes(link, path):
            yield from _block(quote)
