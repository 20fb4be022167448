"""A brief: the answer first, then what it rests on, and its sources by number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from correlator.model.briefs import Brief, Citation, Statement
from correlator.model.findings import Path
from correlator.render import wording
from correlator.render.blocks import Block, Chains, Fields, Figure, Heading, Paragraph, Quote, Tone
from correlator.render.drawn import chains_of
from correlator.render.layout import Row, layout, rows
from correlator.render.layouts.comparisons import shares
from correlator.render.picture import SYMBOLS, draw

_COMPARED, _LONGEST_QUOTE = 10, 360
_COLUMNS = ("part", "text", "citations", "sources")
_READING = Paragraph(
    '"Raising" means that two things move together, and "lowering" that they move apart, whichever way they went. '
    "This is what the sources claim, as a program read them, and no proof of cause. The quotes are given to be checked.",
    "note",
)


@layout.register
def _brief_layout(brief: Brief) -> list[Block]:
    if brief.output:
        cited = len(brief.citations)
        return [
            *_said(brief.answer[:1], "lead"),
            Paragraph(f"Written to {brief.output}, with {cited:,} cited."),
        ]
    return list(_document(brief))


@rows.register
def _brief_rows(brief: Brief) -> list[Row]:
    parts = [("Answer", brief.answer), *((each.title, each.statements) for each in brief.sections)]
    parts += [("Where sources disagree", brief.disagreements), ("What is missing", brief.missing)]
    sources = {each.number: wording.citation(each) for each in brief.citations}
    return [
        dict(
            zip(
                _COLUMNS, (part, each.text, each.citations, [sources[n] for n in each.citations]), strict=True
            )
        )
        for part, statements in parts
        for each in statements
    ]


@chains_of.register
def _brief_chains(brief: Brief) -> list[Chains]:
    return [Chains(brief.paths)]


def _document(brief: Brief) -> Iterator[Block]:
    yield from (Heading(brief.question, 1), Heading("Answer"))
    yield from (*_said(brief.answer[:1], "lead"), *_said(brief.answer[1:]))
    if brief.comparison:
        yield from (Heading("What changed"), *shares(brief.comparison, _COMPARED))
    if brief.sections:
        yield Heading(brief.heading)
    yield from _sections(brief)
    if brief.paths:
        yield from (Heading("Map"), Figure(draw(Chains(brief.paths)), "The map", _mermaid(brief.paths)))
    if brief.sections:
        yield Heading("Where sources disagree")
        yield from _said(brief.disagreements) or [
            Paragraph("No opposite sign or denial was read from the sources in scope.")
        ]
    if brief.missing:
        yield from (Heading("What is missing"), *_said(brief.missing))
    if brief.citations:
        yield Heading("Sources")
        yield from map(_source, brief.citations)
    yield from (Heading("Scope"), Fields(list(brief.scope.items())), _READING)


def _sections(brief: Brief) -> Iterator[Block]:
    for section in brief.sections:
        yield Heading(section.title, 3)
        yield from [Paragraph(section.note, "note")] * bool(section.note)
        first, *others = _said(section.statements)
        yield first
        # A theme opens with one quote, so that the page can be read without turning to its sources.
        cited = (brief.citations[number - 1] for number in section.statements[0].citations if section.note)
        yield from [_quote(each) for each in cited if 0 < len(each.quote or "") <= _LONGEST_QUOTE][:1]
        yield from others


def _said(statements: Sequence[Statement], tone: Tone = "plain") -> list[Block]:
    return [Paragraph(each.text, tone, each.citations) for each in statements]


def _source(citation: Citation) -> Quote:
    return replace(_quote(citation), number=citation.number)


def _quote(citation: Citation) -> Quote:
    """A text is cited by the day on which it was written, and not by that of which it speaks."""
    dated = citation.document_date if citation.chunk_id else None
    return wording.quote(replace(citation, date=dated or citation.date, against=False))


def _mermaid(paths: Sequence[Path]) -> str:
    """Return the chains as a Mermaid flowchart. All but letters and digits are entities, so a name stays text."""
    links = {(link.source, link.sign, link.target): None for path in paths for link in path.links}
    names = list(dict.fromkeys(name for source, _, target in links for name in (source, target)))
    labels = (re.sub(r"[^\w ,.'-]|_", lambda found: f"#{ord(found[0])};", name) for name in names)
    nodes = [f'n{at}["{label}"]' for at, label in enumerate(labels)]
    arrows = [
        f'n{names.index(source)} -->|"{SYMBOLS[sign]}"| n{names.index(target)}'
        for source, sign, target in links
    ]
    return "\n  ".join(["flowchart LR", *nodes, *arrows])
