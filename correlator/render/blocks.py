"""A neutral page model. A layout says what to show, and each format says how.

Every string in a block is plain text. The formats escape it, so a layout never does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from correlator.model.findings import Path

Tone = Literal["plain", "lead", "note", "warning"]


@dataclass(frozen=True)
class Heading:
    """Level 1 is a page's title, 2 a section and 3 a part of one."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    """A ``lead`` is the sentence to read first, and a ``note`` is an aside."""

    text: str
    tone: Tone = "plain"
    cites: Sequence[int] = ()
    """The numbers of the quotes that bear it out."""


@dataclass(frozen=True)
class Code:
    """One line to copy, such as a pattern or a command. It is never wrapped in a terminal."""

    text: str


@dataclass(frozen=True)
class Fields:
    """Labels with their values. Those whose value is None or empty are left out."""

    pairs: Sequence[tuple[str, object]]


@dataclass(frozen=True)
class Bullets:
    """A list of short lines."""

    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    """Cells may be text, numbers, dates, None or lists of those."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Quote:
    """A verbatim slice of a document, and where it stands. A table row may have a source and no text."""

    text: str | None
    source: str
    label: str = ""
    number: int = 0
    """By which paragraphs cite it, if they do."""


@dataclass(frozen=True)
class Figure:
    """A picture that the product drew. It is left out where a format has no pictures."""

    svg: str
    description: str
    mermaid: str = ""
    """The same as a Mermaid diagram, for Markdown."""


@dataclass(frozen=True)
class Chains:
    """Ranked paths with their factors and quotes, under a picture where the format has pictures."""

    paths: Sequence[Path]
    missing: tuple[str, str] | None = None
    """The names of two objects with no direct link, which the picture joins by a dashed line."""
    bridges: Sequence[str] = ()
    picture: bool = True


@dataclass(frozen=True)
class Fold:
    """Detail that unfolds in HTML, and is indented under its summary elsewhere."""

    summary: str
    blocks: "Sequence[Block]"


Block = Heading | Paragraph | Code | Fields | Bullets | Table | Quote | Figure | Chains | Fold
