"""Findings: the summary, how the question was read, the chains, and the gap."""

from collections.abc import Iterator, Sequence

from correlator.model.findings import Findings, Gap, Match, Measure, Path, RankedObject, Theme
from correlator.render import wording
from correlator.render.blocks import Block, Bullets, Chains, Code, Fields, Fold, Heading, Paragraph, Quote
from correlator.render.drawn import chains_of
from correlator.render.layout import Row, columns, layout, rows
from correlator.render.plain import count, number

_MATCHES_SHOWN = 6
_READ_BY = {"pattern": None, "rules": "rules", "llm": "the LLM"}
_FACTORS = ("evidence", "activity", "power", "strength", "specificity", "coherence", "relevance")
_COLUMNS = (
    *("rank", "source", "target", "chain", "length", "sign", "effect", "potential", *_FACTORS),
    *("verified", "contested", "assembled", "quotes", "citations", "grade"),
    *("passive", "quotes_against", "other_direction"),
)


@layout.register
def _findings_layout(found: Findings) -> list[Block]:
    reading = [("From", _end(found.sources)), ("To", _end(found.targets))]
    blocks: list[Block] = [
        Paragraph(found.summary, "lead"),
        Code(found.pattern),
        Fields([("Status", found.status), ("Read by", _READ_BY[found.interpreted_by]), *reading]),
    ]
    if found.what_if:
        blocks += [Heading("What would follow"), *layout(found.what_if)[1:]]
    if found.comparison:
        blocks += [Heading("What changed"), *layout(found.comparison)[2:]]
    if found.responses:
        blocks += [Heading("What is being done"), *map(_measure, found.responses)]
    if themes := [theme for theme in found.themes if len(theme.members) > 1]:
        blocks += [Heading("Themes"), Bullets(list(map(_theme, themes)))]
    if found.paths:
        blocks.append(Heading("Chains"))
    if found.paths or found.status == "none":
        blocks.append(_chains(found))
    if found.passages:
        blocks.append(Heading("Passages that speak of it"))
        blocks += [Quote(hit.text, wording.citation(hit)) for hit in found.passages]
    return blocks + list(_gap(found.gap)) if found.gap else blocks


@layout.register
def _path_layout(path: Path) -> list[Block]:
    return [Chains([path])]


@rows.register
def _findings_rows(found: Findings) -> list[Row]:
    reverse = found.gap.reverse if found.gap and not found.paths else []
    return [_path_row(rank, path, bool(reverse)) for rank, path in enumerate(found.paths or reverse, 1)]


@columns.register
def _findings_columns(found: Findings) -> list[str]:
    return list(_COLUMNS)


@chains_of.register
def _findings_chains(found: Findings) -> list[Chains]:
    return [_chains(found), *([Chains(found.gap.reverse)] if found.gap and found.gap.reverse else [])]


def _chains(found: Findings) -> Chains:
    """Return the paths found, with the missing link and the bridges of a gap."""
    if not found.gap:
        return Chains(found.paths)
    missing: tuple[str, str] | None
    if found.paths:
        missing = (found.paths[0].objects[0], found.paths[0].objects[-1])
    else:
        missing = (found.sources[0].name, found.targets[0].name) if found.sources and found.targets else None
    return Chains(found.paths, missing, [bridge.name for bridge in found.gap.bridges])


def _path_row(rank: int, path: Path, reverse: bool) -> Row:
    """Return a path as one record, with the best quote of each link and its place."""
    best = [link.evidence[0] for link in path.links if link.evidence]
    values = (
        *(rank, path.objects[0], path.objects[-1], wording.chain(path), len(path.links)),
        *(path.sign, path.effect, path.potential, *(path.factors.get(name) for name in _FACTORS)),
        all(link.verified for link in path.links),
        any(link.contested for link in path.links),
        path.assembled,
        [evidence.quote or "" for evidence in best],
        [wording.citation(evidence) for evidence in best],
        path.grade,
        not all(link.active for link in path.links),
        [each.quote or "" for link in path.links for each in link.evidence if each.against],
        reverse,
    )
    return dict(zip(_COLUMNS, values, strict=True))


def _end(matches: Sequence[Match]) -> str:
    shown = ", ".join(map(_match, matches[:_MATCHES_SHOWN]))
    return f"{shown} and {len(matches) - _MATCHES_SHOWN:,} more" if len(matches) > _MATCHES_SHOWN else shown


def _match(match: Match) -> str:
    notes = [f"{match.reason} {match.match:.2g}"] * (match.match < 1) + ["reversed"] * match.reversed
    return f"{match.name} ({', '.join(notes)})" if notes else match.name


def _measure(measure: Measure) -> Fold:
    quotes = list(map(wording.quote, measure.evidence))
    return Fold(f"{measure.name} ({count(measure.documents, 'document')})", quotes)


def _theme(theme: Theme) -> str:
    return f"{theme.name} ({count(theme.documents, 'document')}): {', '.join(theme.members[:_MATCHES_SHOWN])}"


def _ranked(objects: Sequence[RankedObject]) -> str:
    return ", ".join(f"{item.name} ({number(item.potential)})" for item in objects)


def _gap(gap: Gap) -> Iterator[Block]:
    if gap.suggestions:
        yield from (Heading("Near names"), Bullets([match.name for match in gap.suggestions]))
    if gap.bridges or gap.common_drivers or gap.common_effects:
        yield Heading("What connects them")
        yield Fields(
            [
                ("Bridges", _ranked(gap.bridges)),
                ("Common drivers", _ranked(gap.common_drivers)),
                ("Common effects", _ranked(gap.common_effects)),
            ]
        )
    if gap.reverse:
        yield from (Heading("Chains in the other direction"), Chains(gap.reverse))
    if gap.denials:
        yield Heading("Claims that deny the link")
        yield from (Quote(denial.quote, wording.citation(denial)) for denial in gap.denials)
    if gap.mentions:
        yield Heading("Passages that mention both, with no link read from them")
        yield from (Quote(mention.quote, wording.citation(mention)) for mention in gap.mentions)
    if gap.coverage:
        yield from (Heading("What the sources say about their coverage"), Bullets(gap.coverage))
