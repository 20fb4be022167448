"""Gaps, loops, leverage and the back-test: a table to scan, and then the evidence."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from correlator.model.discoveries import Backtest, Gaps, Levers, Loop, Loops, RankedGap
from correlator.model.findings import Link, Path
from correlator.model.signs import multiply
from correlator.model.values import Items
from correlator.render import wording
from correlator.render.blocks import Block, Chains, Fold, Heading, Paragraph, Table
from correlator.render.layout import INCOMPLETE, Row, columns, layout, rows

_DETAILED = 5
_BRIDGES_NAMED = 3
_EXPECTED = {"+": "move together", "-": "move apart", "?": "not known"}
_SOURCES = ("quotes", "citations")
_GAP_COLUMNS = ("rank", "source", "target", "score", "sign", "bridge_count", "bridges", *_SOURCES)
_LOOP_COLUMNS = ("rank", "objects", "chain", "kind", "active", "potential", "assembled", *_SOURCES)
_LEVER_COLUMNS = ("rank", "name", "leverage", "sign", "path_count", "chain", *_SOURCES)

GAP_CAVEAT = Paragraph(
    "Chains join each pair, but no source in scope links it directly, in either direction. "
    "These are leads to check, not findings.",
    "note",
)


def gap_table(gaps: Sequence[RankedGap], new: Sequence[int] = ()) -> Table:
    """Return gaps as a table, with a column that marks the new ones if there are any."""
    cells = [
        [at + 1, gap.source, gap.target, _EXPECTED[gap.sign], _through(gap), gap.score]
        + ["new" * (at in new)] * bool(new)
        for at, gap in enumerate(gaps)
    ]
    return Table(["#", "From", "To", "Expected to", "Through", "Score"] + [""] * bool(new), cells)


def gap_fold(rank: int, gap: RankedGap) -> Fold:
    """Return a gap's picture, chains and quotes."""
    return Fold(f"{rank}. {gap.source} and {gap.target}", [gap_chains(gap)])


def gap_chains(gap: RankedGap) -> Chains:
    return Chains(gap.paths, (gap.source, gap.target), [bridge.name for bridge in gap.bridges])


def _through(gap: RankedGap) -> str:
    named = ", ".join(bridge.name for bridge in gap.bridges[:_BRIDGES_NAMED])
    return (
        f"{named} and {gap.bridge_count - _BRIDGES_NAMED:,} more"
        if gap.bridge_count > _BRIDGES_NAMED
        else named
    )


def _listing(found: Items[Any], nothing: str, head: Sequence[Block], folds: Sequence[Fold]) -> list[Block]:
    if not found.items:
        return [Paragraph(nothing) if found.complete else INCOMPLETE]
    heading = Heading("Evidence" if len(found) <= _DETAILED else f"Evidence for the first {_DETAILED}")
    return [*head, *([] if found.complete else [INCOMPLETE]), heading, *folds]


def _sources(links: Sequence[Link]) -> tuple[list[str], list[str]]:
    best = [link.evidence[0] for link in links if link.evidence]
    return [evidence.quote or "" for evidence in best], [wording.citation(evidence) for evidence in best]


def _numbered(names: Sequence[str], records: Sequence[Sequence[object]]) -> list[Row]:
    return [dict(zip(names, (rank, *record), strict=True)) for rank, record in enumerate(records, 1)]


@layout.register
def _gaps_layout(gaps: Gaps) -> list[Block]:
    folds = [gap_fold(rank, gap) for rank, gap in enumerate(gaps.items[:_DETAILED], 1)]
    nothing = "No gaps were found: no chain in scope joins two objects that lack a direct link."
    return _listing(gaps, nothing, [gap_table(gaps.items), GAP_CAVEAT], folds)


@rows.register
def _gaps_rows(gaps: Gaps) -> list[Row]:
    records = [
        (
            gap.source,
            gap.target,
            gap.score,
            gap.sign,
            gap.bridge_count,
            [b.name for b in gap.bridges],
            *_sources(gap.paths[0].links),
        )
        for gap in gaps
    ]
    return _numbered(_GAP_COLUMNS, records)


def _as_path(loop: Loop) -> Path:
    sign = multiply(*(link.sign for link in loop.links))
    names, ids = [*loop.objects, loop.objects[0]], [*loop.object_ids, loop.object_ids[0]]
    return Path(names, ids, sign, sign, loop.potential, loop.factors, loop.assembled, [], loop.links)


@layout.register
def _loops_layout(loops: Loops) -> list[Block]:
    cells = [
        [
            rank,
            wording.chain(_as_path(loop)),
            loop.kind,
            "active" if loop.active else "passive",
            loop.potential,
        ]
        for rank, loop in enumerate(loops, 1)
    ]
    folds = [
        Fold(f"{rank}. {', '.join(loop.objects)}", [Chains([_as_path(loop)])])
        for rank, loop in enumerate(loops.items[:_DETAILED], 1)
    ]
    table = Table(["#", "Loop", "Kind", "State", "Potential"], cells)
    return _listing(loops, "No feedback loop of up to 4 links was found.", [table], folds)


@rows.register
def _loops_rows(loops: Loops) -> list[Row]:
    records = [
        (
            loop.objects,
            wording.chain(_as_path(loop)),
            loop.kind,
            loop.active,
            loop.potential,
            loop.assembled,
            *_sources(loop.links),
        )
        for loop in loops
    ]
    return _numbered(_LOOP_COLUMNS, records)


@layout.register
def _levers_layout(levers: Levers) -> list[Block]:
    cells = [
        [rank, lever.name, lever.leverage, lever.sign, lever.path_count, wording.chain(lever.paths[0])]
        for rank, lever in enumerate(levers, 1)
    ]
    folds = [
        Fold(f"{rank}. {lever.name}", [Chains(lever.paths)])
        for rank, lever in enumerate(levers.items[:_DETAILED], 1)
    ]
    table = Table(["#", "Object", "Leverage", "Sign", "Paths", "Best path"], cells)
    return _listing(levers, "Nothing in scope was found to steer it.", [table], folds)


@rows.register
def _levers_rows(levers: Levers) -> list[Row]:
    records = [
        (
            lever.name,
            lever.leverage,
            lever.sign,
            lever.path_count,
            wording.chain(lever.paths[0]),
            *_sources(lever.paths[0].links),
        )
        for lever in levers
    ]
    return _numbered(_LEVER_COLUMNS, records)


for _kind, _names in ((Gaps, _GAP_COLUMNS), (Loops, _LOOP_COLUMNS), (Levers, _LEVER_COLUMNS)):
    columns.register(_kind, lambda _, names=_names: list(names))


@layout.register
def _backtest_layout(test: Backtest) -> list[Block]:
    shares: defaultdict[tuple[object, object], dict[str, str]] = defaultdict(dict)
    for trial in test:
        shares[trial.cutoff, trial.until][trial.method] = f"{trial.share:.2%}"
    methods = list(dict.fromkeys(trial.method for trial in test))
    cells = [[*dates, *(by.get(method) for method in methods)] for dates, by in shares.items()]
    blocks: list[Block] = [
        Paragraph("The share of each score's top unlinked pairs that were linked after the cut-off.", "lead"),
        Table(["Cut-off", "Until", *methods], cells),
    ]
    return (blocks if test.items else []) + ([] if test.complete else [INCOMPLETE])
