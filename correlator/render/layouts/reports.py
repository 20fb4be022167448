"""A report: what changed and what needs attention first, and the evidence after it."""

import datetime as dt
from collections.abc import Iterator, Sequence

from correlator.model.findings import Path
from correlator.model.reports import Report, WatchResult
from correlator.render import wording
from correlator.render.blocks import Block, Chains, Code, Fold, Heading, Paragraph, Table
from correlator.render.layout import Row, columns, layout, rows
from correlator.render.layouts.discoveries import GAP_CAVEAT, gap_fold, gap_table

_LABELS = {
    "missing": "Missing link",
    "unexpected": "Unexpected link",
    "wrong_sign": "Wrong sign",
    "weak": "Too weak",
    "stale": "Out of date",
    "unknown": "Unknown object",
    "incomplete": "Search incomplete",
    "gap_opened": "Gap opened",
    "gap_closed": "Gap closed",
    "disconnected": "Disconnected",
    "new_bridge": "New bridge",
    "sign_flipped": "Sign flipped",
    "contested": "Now contested",
    "passive": "Gone passive",
    "cleared": "Back to normal",
}
_COLUMNS = (
    *("kind", "name", "status", "previous_status", "expect", "flags", "messages"),
    *("source", "target", "sign", "potential", "chain", "bridges", "pattern"),
)


@layout.register
def _report_layout(report: Report) -> list[Block]:
    compared = (
        f"Compared with the run of {_moment(report.compared_with)}."
        if report.compared_with
        else "There is no earlier run to compare with."
    )
    blocks: list[Block] = [
        Heading(report.watchlist, 1),
        Paragraph(f"{_moment(report.started_at)}. {compared}", "note"),
        Paragraph(report.summary, "lead"),
        *(Paragraph(f"This run failed in part. {failure}", "warning") for failure in report.failures),
        *_flags("What changed", report.watches, change=True),
        *_flags("What needs attention", report.watches, change=False),
    ]
    if flagged := [watch for watch in report.watches if watch.flags]:
        blocks.append(Heading("Evidence for the flags"))
        for watch in sorted(flagged, key=lambda watch: not any(flag.change for flag in watch.flags)):
            blocks += [Heading(watch.name, 3), *_evidence(watch)]
    if quiet := [watch for watch in report.watches if not watch.flags]:
        blocks += [Heading("As expected"), *(Fold(watch.name, list(_evidence(watch))) for watch in quiet)]
    if report.gaps:
        blocks += [
            Heading("Gaps that no one asked about"),
            GAP_CAVEAT,
            gap_table(report.gaps, report.new_gaps),
        ]
        blocks += [gap_fold(rank, gap) for rank, gap in enumerate(report.gaps, 1)]
    return blocks


def _moment(when: dt.datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M} UTC"


def _flags(title: str, watches: Sequence[WatchResult], *, change: bool) -> list[Block]:
    cells = [
        [watch.name, _LABELS[flag.kind], flag.message]
        for watch in watches
        for flag in watch.flags
        if flag.change == change
    ]
    return [Heading(title), Table(["Watch", "Flag", "Detail"], cells)] if cells else []


def _evidence(watch: WatchResult) -> Iterator[Block]:
    yield Paragraph(watch.summary)
    if watch.paths:
        ends = watch.paths[0].objects[0], watch.paths[0].objects[-1]
        bridges = [bridge.name for bridge in watch.bridges]
        yield Chains(watch.paths, ends if watch.status == "indirect" else None, bridges)
    asked: list[Block] = [Paragraph(watch.query)] if watch.query != watch.pattern else []
    yield Fold(
        "What was searched",
        [*asked, Code(watch.pattern), *(Paragraph(each, "note") for each in watch.warnings)],
    )


@rows.register
def _report_rows(report: Report) -> list[Row]:
    records: list[Row] = []
    for watch in report.watches:
        record: Row = {key: watch[key] for key in ("name", "status", "previous_status", "expect", "pattern")}
        record |= {"kind": "watch", "bridges": [bridge.name for bridge in watch.bridges]}
        record |= {
            "flags": [flag.kind for flag in watch.flags],
            "messages": [flag.message for flag in watch.flags],
        }
        records.append(record | _best(watch.paths))
    for at, gap in enumerate(report.gaps):
        record = {"kind": "gap", "name": f"{gap.source} and {gap.target}", "status": "indirect"}
        record |= {
            "flags": ["new"] * (at in report.new_gaps),
            "bridges": [bridge.name for bridge in gap.bridges],
        }
        records.append(record | _best(gap.paths) | {"sign": gap.sign})
    return [{name: record.get(name) for name in _COLUMNS} for record in records]


def _best(paths: Sequence[Path]) -> Row:
    if not paths:
        return {}
    path = paths[0]
    return {
        "source": path.objects[0],
        "target": path.objects[-1],
        "sign": path.effect,
        "potential": path.potential,
        "chain": wording.chain(path),
    }


@columns.register
def _report_columns(report: Report) -> list[str]:
    return list(_COLUMNS)
