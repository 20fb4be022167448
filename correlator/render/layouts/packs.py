"""An evidence pack: the answer or the refusal, what it rests on, and how it was found."""

from collections.abc import Iterator

from correlator.model.packs import EvidencePack
from correlator.render.blocks import Block, Bullets, Chains, Fields, Fold, Heading, Paragraph, Quote
from correlator.render.drawn import chains_of
from correlator.render.layout import Row, columns, layout, rows
from correlator.render.layouts.hits import HIT_COLUMNS, body, hit_rows, place
from correlator.render.plain import cell, readable


@layout.register
def _pack_layout(pack: EvidencePack) -> list[Block]:
    if pack.answer is None:
        blocks: list[Block] = [Paragraph(f"No answer. {pack.reason} The question was escalated.", "lead")]
    else:
        lead = (
            "Answer, written by the LLM:" if pack.answered_by == "llm" else "Answer, in the sources' words:"
        )
        blocks = [Paragraph(lead, "lead"), Bullets(list(map(readable, pack.answer.split("\n"))))]
    blocks += [Paragraph(f"Degraded: {what}", "warning") for what in pack.dropped]
    for conflict in pack.conflicts:
        blocks.append(Paragraph(f"Sources conflict on {conflict.about}:", "warning"))
        blocks += [Quote(side.quote, place(side)) for side in conflict.sides]
    if pack.chunks:
        blocks += [Heading("Evidence"), *_chunks(pack)]
    if pack.paths:
        blocks += [Heading("Chains"), Chains(pack.paths)]
    policy = pack.access_policy
    groups = f" (groups: {', '.join(policy.groups) or 'none'})"
    facts = [
        ("Question", ", ".join(filter(None, [pack.question_type, pack.domain]))),
        ("Constraints", cell(pack.constraints)),
        ("Plan", f"{pack.strategy}, {pack.fusion}, {pack.mode}"),
        ("Asked as", "the owner" if policy.user is None else policy.user + groups),
        ("Trace id", pack.trace_id),
    ]
    steps = Bullets([f"{step.action}: {step.detail}" for step in pack.trace])
    return [*blocks, Heading("How it was found"), Fields(facts), Fold("Trace", [steps])]


@rows.register
def _pack_rows(pack: EvidencePack) -> list[Row]:
    return hit_rows(pack.chunks)


@columns.register
def _pack_columns(pack: EvidencePack) -> list[str]:
    return HIT_COLUMNS


@chains_of.register
def _pack_chains(pack: EvidencePack) -> list[Chains]:
    return [Chains(pack.paths)]


def _chunks(pack: EvidencePack) -> Iterator[Quote]:
    numbers = {hit.chunk_id: number for number, hit in enumerate(pack.chunks, 1)}
    reached = {
        each.chunk_id: f", by a mention of {each.name}"
        + (f" in [{numbers[each.from_chunk_id]}]" if each.from_chunk_id in numbers else "")
        for each in pack.mentions
        if each.from_chunk_id
    }
    cited = {chunk_id for claim in pack.claims for chunk_id in claim.chunk_ids}
    for number, hit in enumerate(pack.chunks, 1):
        use = "" if hit.chunk_id in cited else ", not cited"
        yield Quote(
            body(hit), place(hit), f"[{number}] score {hit.score:.2f}{use}{reached.get(hit.chunk_id, '')}"
        )
