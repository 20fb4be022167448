"""The rows of a links table, as claims."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from correlator.model.bulk import without_cycle_collection
from correlator.model.claims import EXPORTED, Claim
from correlator.model.text import tidy
from correlator.readers.decoding import plain_lines
from correlator.readers.options import ReadOptions
from correlator.readers.tables.columns import Columns
from correlator.readers.tables.link_words import WORD_FIELDS, LinkWords, read_link_words
from correlator.readers.tables.network import BadCellError, Network, read_name
from correlator.readers.tables.relations import reads_backward
from correlator.readers.tables.signs import grade, top_grade

_RATING_SCALES = (5, 10, 100)
_MAY_HOLD_SIGNS = ("relation", "kind", "label", "direction")


@without_cycle_collection()
def add_links(network: Network, table: Columns, options: ReadOptions, context: str | None = None) -> None:
    """Add a claim for each row, and two for a row with no direction. ``context`` serves rows with none."""
    sources, targets = end_keys(network, table)
    top = top_grade(table.distinct("sign"), table.distinct(*_MAY_HOLD_SIGNS), network.warnings)
    words = _words(network, table, graded=top > 0)
    strengths, confidences = table.numbers(("strength", "confidence"), options)
    if top and not any(strengths):
        strengths = table.parsed_together(
            ("sign", *_MAY_HOLD_SIGNS), lambda cells: max(map(grade, cells)) / top or None
        )
    confidences = _as_fractions(network, table, confidences)
    dates, untils = table.dates(("date", "until"), options)
    quotes = table.parsed("quote", _quote)
    contexts = table.parsed("context", lambda cell: tidy(cell) or None)
    rules = table.parsed("read_from_text", lambda cell: EXPORTED if cell.lower() in ("true", "1") else None)
    if any(rules):
        network.warnings.append(
            "It is an export of links that were read from texts, and lacks their passages. Chains through them are "
            "marked as assembled, since the texts might not bear them out. To move everything, use a backup."
        )
    network.coverage.extend(table.distinct("coverage"))

    faults = table.faults
    if 0 in strengths:
        _leave_out_zeros(network, table, strengths, words)
    for index, (source, target) in enumerate(zip(sources, targets, strict=True)):
        if source is target and index not in faults:
            faults[index] = "it links an object to itself"
    sizes = [size for index, size in enumerate(strengths) if size is not None and index not in faults]
    scale = max(1.0, max(map(abs, sizes), default=1.0))
    # Where some strengths are negative or have a plus, a positive one says as much about its sign.
    signed = min(sizes, default=0.0) < 0 or any(cell[:1] == "+" for cell in table.distinct("strength"))

    add, new = network.claims.append, tuple.__new__
    columns: Sequence[Sequence[Any]] = (
        sources,
        targets,
        words,
        strengths,
        confidences,
        dates,
        untils,
        quotes,
        contexts,
        rules,
        table.row_numbers(),
    )
    for index, row in enumerate(zip(*columns, strict=True)):
        if index in faults:
            if faults[index]:
                network.skip(row[-1], faults[index], table.place)
            continue
        source, target, said, strength, confidence, date, until, quote, about, rule, number = row
        relation, family, sign, default_sign, stance, verified, direction = said
        if sign is None:
            sign = default_sign
            if signed and strength:
                sign = "-" if strength < 0 else "+" if sign == "?" else sign
        if strength is not None and (scale != 1.0 or signed):
            strength = abs(strength) / scale
        confidence = 1.0 if confidence is None else confidence
        # The fields of Claim in their order. Its own constructor would double the time of this loop.
        claim = new(Claim, (
            source, target, relation, family, sign, stance, confidence, strength,
            date, until, about or context, rule or "table", quote, None, number, verified,
            direction == "undirected", None, None, None, False,
        ))  # fmt: skip
        add(claim)
        if direction != "directed":
            add(claim._replace(source=target, target=source))


def end_keys(network: Network, table: Columns) -> tuple[list[str | None], list[str | None]]:
    """Return the keys of each row's source and target. Equal keys are the same string."""
    ends = ("source", "target")
    if not {"source_id", "target_id"} <= table.header.fields.keys():
        known: dict[str, str] = {}

        def key_of(cell: str, end: str) -> str:
            return known.get(cell) or known.setdefault(cell, network.key_of(cell, end))

        source, target = (table.parsed(end, partial(key_of, end=end)) for end in ends)
        return source, target
    # Ids beside the names only tell namesakes apart.
    pairs = [
        list(
            zip(
                map(tidy, table.cells(f"{end}_id")),
                table.parsed(end, partial(read_name, field=end)),
                strict=True,
            )
        )
        for end in ends
    ]
    distinct = dict.fromkeys(pairs[0] + pairs[1])
    network.identify((id, name) for id, name in distinct if id and name)
    keys: dict[tuple[str, str | None], str] = {}
    for id, name in distinct:
        with suppress(BadCellError):
            keys[id, name] = network.key_of((name and id) or name or "", "id")
    source, target = (list(map(keys.get, column)) for column in pairs)
    for index, both in enumerate(zip(source, target, strict=True)):
        if None in both:
            table.faults.setdefault(index, "an id is too long, or is missing where names repeat")
    return source, target


def _quote(cell: str) -> str | None:
    """A figure under "evidence" is a score."""
    return plain_lines(cell).strip() if any(map(str.isalpha, cell)) else None


def _leave_out_zeros(
    network: Network, table: Columns, strengths: list[float | None], words: list[LinkWords | None]
) -> None:
    """A matrix that was melted into rows has one for every pair, linked or not."""
    zeros = [
        index
        for index, strength in enumerate(strengths)
        if strength == 0 and index not in table.faults and (said := words[index]) and said.stance != "denied"
    ]
    if zeros:
        table.faults.update(dict.fromkeys(zeros, ""))
        network.warnings.append(
            f"{len(zeros):,} row(s) have a strength of 0 and are no links, first row {table.row_number(zeros[0])}"
            f"{table.place and ' of ' + table.place}."
        )


def _words(network: Network, table: Columns, graded: bool) -> list[LinkWords | None]:
    column = table.parsed_together(WORD_FIELDS, partial(read_link_words, graded=graded))
    relations = sorted({words.relation_type for words in column if words})
    if backward := next(filter(reads_backward, relations), None):
        network.warnings.append(
            f"The relation {backward!r} reads as if the target steered the source, but a link runs from "
            "source to target. Swap the ends of such rows, or the two columns with --columns."
        )
    return column


def _as_fractions(network: Network, table: Columns, confidences: list[float | None]) -> list[float | None]:
    """Return confidences in [0, 1]. A column of ratings is scaled; a stray large value faults its row."""
    given = [value for value in confidences if value is not None]
    if not given or 0 <= min(given) <= max(given) <= 1:
        return confidences
    rated = sum(value > 1 for value in given) > sum(0 < value < 1 for value in given)
    scale = next((scale for scale in _RATING_SCALES if max(given) <= scale), 100) if rated else 1
    if rated:
        network.warnings.append(f"Confidence goes above 1, and was read on a scale from 0 to {scale}.")
    for index, value in enumerate(confidences):
        if value is not None and not 0 <= value <= scale:
            table.faults.setdefault(index, f"the confidence {value:g} is not between 0 and {scale}")
    return [None if value is None else value / scale for value in confidences]
