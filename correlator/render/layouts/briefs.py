"""A brief: the answer first, then what it rests on, and its sources by number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from correlator.graph.analyses.phrases import Phrases
from correlator.language.words.stems import split_words
from correlator.model.briefs import Brief, Citation, Statement
from correlator.model.findings import Path
from correlator.model.garble import is_garbled
from correlator.render import wording
from correlator.render.blocks import Block, Chains, Fields, Figure, Heading, Paragraph, Quote, Tone
from correlator.render.drawn import chains_of
from correlator.render.layout import Row, layout, rows
from correlator.render.layouts.comparisons import shares
from correlator.render.picture import SYMBOLS, draw

_COMPARED, _LONGEST_QUOTE, _QUOTES_A_SECTION, _ROOT = 8, 360, 6, 5
_COLUMNS = ("part", "text", "citations", "sources")


@layout.register
def _brief_layout(brief: Brief) -> list[Block]:
    if brief.output:
        written = Phrases(brief.language)("written", path=brief.output, count=len(brief.citations))
        return [*_said(brief.answer[:1], "lead"), Paragraph(written)]
    return list(_document(brief))


@rows.register
def _brief_rows(brief: Brief) -> list[Row]:
    say = Phrases(brief.language)
    parts = [(say("answer"), brief.answer), *((each.title, each.statements) for each in brief.sections)]
    parts += [(say("disagreements"), brief.disagreements), (say("missing"), brief.missing)]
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
    say = Phrases(brief.language)
    labels = say.table("labels")
    yield from (Heading(brief.question, 1), Heading(say("answer")))
    yield from (*_said(brief.answer[:1], "lead"), *_said(brief.answer[1:]))
    if brief.comparison:
        yield from (Heading(say("what_changed")), *shares(brief.comparison, _COMPARED, say))
    if brief.sections:
        yield Heading(brief.heading)
    yield from _sections(brief, say)
    if brief.paths:
        yield Heading(say("map"))
        yield Figure(draw(Chains(brief.paths), labels), say("map"), _mermaid(brief.paths))
        if turned := _turned(brief):
            yield Paragraph(
                say("map_reversed", names=say.listed([say("quoted", name=each) for each in turned])), "note"
            )
    is_told = any(each.chunk_id for each in brief.citations)
    if brief.disagreements or (brief.sections and is_told):
        yield Heading(say("disagreements"))
        yield from _said(brief.disagreements) or [Paragraph(say("no_disagreement"))]
    if brief.missing:
        yield from (Heading(say("missing")), *_said(brief.missing))
    if brief.citations:
        yield Heading(say("sources"))
        yield from (replace(_quote(each, say), number=each.number) for each in brief.citations)
    yield from (Heading(say("scope")), Fields(list(brief.scope.items())))
    if is_told:
        yield Paragraph(say("reading"), "note")


def _turned(brief: Brief) -> list[str]:
    """Return the ends of the map that are the opposite of what was asked, as "food security" is of its lack."""
    asked = {name for names in brief.scope.values() for name in names.split(", ")}
    ends = (path.objects[at] for path in brief.paths if path.effect != path.sign for at in (0, -1))
    plain = {path.objects[at] for path in brief.paths if path.effect == path.sign for at in (0, -1)}
    return [name for name in dict.fromkeys(ends) if name in asked - plain]


def _sections(brief: Brief, say: Phrases) -> Iterator[Block]:
    """Each section quotes its first sentences' best sources, so that it can be read without turning to the end."""
    quoted = set[str | None]()
    for section in brief.sections:
        yield Heading(section.title, 3)
        yield from [Paragraph(section.note, "note")] * bool(section.note)
        for at, statement in enumerate(section.statements):
            yield from _said([statement])
            cited = [brief.citations[number - 1] for number in statement.citations[:3]]
            excerpts = (
                replace(each, quote=_excerpt(each.quote or "", statement.text, section.title))
                for each in cited
            )
            new = [each for each in excerpts if each.quote and each.quote not in quoted]
            new.sort(key=lambda each: is_garbled(each.quote or ""))
            # A passage with no claim is cited for its words alone.
            if new and (at < _QUOTES_A_SECTION or not new[0].claim_id):
                quoted.add(new[0].quote)
                yield _quote(new[0], say)


def _excerpt(quote: str, said: str, title: str = "") -> str:
    """Return a quote, or of a long one the part between semicolons that a sentence draws on. It may have none.

    Of two parts with as many of its words, that is taken which has more of its section's ``title``.

    >>> _excerpt("Rain fell; " * 40 + "floods caused hunger; aid came.", "Flooding raises hunger.")
    '… floods caused hunger …'
    """
    if len(quote) <= _LONGEST_QUOTE:
        return quote
    parts, of_said, of_title = quote.split("; "), _roots(said), _roots(title)
    held = [(len(of_said & own), len(of_title & own)) for own in map(_roots, parts)]
    at = held.index(max(held))
    return (
        "… " * (at > 0) + parts[at] + " …" * (at < len(parts) - 1) if len(parts[at]) <= _LONGEST_QUOTE else ""
    )


def _roots(text: str) -> set[str]:
    return {word[:_ROOT] for word in split_words(text)}


def _said(statements: Sequence[Statement], tone: Tone = "plain") -> list[Block]:
    return [Paragraph(each.text, tone, sorted(each.citations)) for each in statements]


def _quote(citation: Citation, say: Phrases) -> Quote:
    """A text is cited by the day on which it was written, and not by that of which it speaks."""
    dated = citation.document_date if citation.chunk_id else None
    labels, place = say.table("labels"), citation.place and say.places(citation.place)
    quote = wording.quote(replace(citation, date=dated or citation.date, place=place, against=False))
    source = re.sub(r"(?<=, )(page|row|about)(?= )", lambda word: labels.get(word[0], word[0]), quote.source)
    return replace(
        quote, source=source, label=", ".join(labels.get(each, each) for each in quote.label.split(", "))
    )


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
