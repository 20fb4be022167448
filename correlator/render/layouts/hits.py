"""Search results: each passage with its place and score, then the documents."""

from collections.abc import Iterator

from correlator.model.hits import Embedded, Hit, SearchResult
from correlator.model.packs import Side
from correlator.render.blocks import Block, Heading, Paragraph, Quote, Table
from correlator.render.layout import Row, columns, layout, rows
from correlator.render.plain import count, number, readable

_COMPONENTS = ("bm25_score", "vector_score", "fused_score", "rerank_score")
_OPTIONAL = (*_COMPONENTS, "text_before", "text_after")
HIT_COLUMNS = [name for name in Hit.__annotations__ if name not in _OPTIONAL]


def place(hit: Hit | Side) -> str:
    """Say where a passage stands: its file, record, title, page and date."""
    parts = [hit.relative_path, None if hit.relative_path.endswith(hit.document) else hit.document]
    if isinstance(hit, Hit):
        parts += [hit.title if hit.title != hit.document else None, f"page {hit.page}" if hit.page else None]
    return ", ".join(filter(None, [*parts, str(hit.date) if hit.date else None]))


def body(hit: Hit) -> str:
    """Return a passage without a heading that repeats its title, which its place already gives."""
    heading, _, rest = hit.text.partition("\n")
    return rest.strip() if rest.strip() and heading.strip("# ") == hit.title else hit.text


def hit_rows(hits: list[Hit]) -> list[Row]:
    """Return hits as flat records, without the fields that were not asked for."""
    records = [hit.to_dict() for hit in hits]
    kept = HIT_COLUMNS + [name for name in _OPTIONAL if any(record[name] is not None for record in records)]
    return [{name: record[name] for name in kept} for record in records]


@layout.register
def _search_layout(found: SearchResult) -> list[Block]:
    counted = f"{count(len(found.hits), 'passage')} in {count(len(found.stats), 'document')}."
    blocks: list[Block] = [Paragraph(found.reason or counted, "lead")]
    for rank, hit in enumerate(found.hits, 1):
        blocks += _hit(rank, hit)
    if len(found.stats) < len(found.hits):
        paged = any(each.pages for each in found.stats)
        cells = [
            [
                each.relative_path if each.relative_path.endswith(each.document) else each.document,
                each.hits,
                each.score,
            ]
            + [each.pages] * paged
            for each in found.stats
        ]
        blocks += [Heading("By document"), Table(["document", "hits", "score"] + ["pages"] * paged, cells)]
    return blocks


@layout.register
def _embedded_layout(done: Embedded) -> list[Block]:
    if not done.passages:
        return [Paragraph("There are no passages to embed yet.")]
    return [Paragraph(f"Embedded {done.embedded:,} of {count(done.passages, 'passage')} with {done.model}.")]


@rows.register
def _search_rows(found: SearchResult) -> list[Row]:
    return hit_rows(found.hits)


@columns.register
def _search_columns(found: SearchResult) -> list[str]:
    return HIT_COLUMNS


def _hit(rank: int, hit: Hit) -> Iterator[Block]:
    parts = [
        f"{name.removesuffix('_score')} {number(hit[name])}" for name in _COMPONENTS if hit[name] is not None
    ]
    label = f"{rank}. score {hit.score:.2f}" + (f" ({', '.join(parts)})" if parts else "")
    if hit.text_before:
        yield Paragraph(f"Before {rank}: {readable(hit.text_before)}", "note")
    yield Quote(body(hit), place(hit), label)
    if hit.text_after:
        yield Paragraph(f"After {rank}: {readable(hit.text_after)}", "note")
