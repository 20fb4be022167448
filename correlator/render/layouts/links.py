"""Links with all their evidence, and the verdicts on them."""

from correlator.model.findings import Link
from correlator.model.values import Items
from correlator.model.verdicts import Verdict
from correlator.render import wording
from correlator.render.blocks import Block, Heading, Paragraph, Table
from correlator.render.layout import Row, layout, list_layout, rows

_LINK_FIELDS = ("source", "target", "relation_type", "verified", "contested")
_RULINGS = {
    "verify": "Verified {link}",
    "reject": "Rejected {link}",
    "sign": "Set the sign of {link} to {value}",
    "merge": "Merged {target} into {source}",
    "separate": "Separated {source} and {target}",
    "alias": "Gave {source} the alias {value}",
    "power": "Set the power of {source} to {value}",
    "dismiss": "Dismissed the gap between {source} and {target}",
}


@layout.register
def _link_layout(link: Link) -> list[Block]:
    facts = ", ".join([*wording.link_marks(link), wording.link_facts(link)])
    title = f"{link.source} {wording.arrow(link.sign)} {link.target}"
    return [Heading(title), Paragraph(facts, "note"), *wording.quotes(link, with_ids=True)]


@list_layout.register(Link)
def _links_layout(first: Link, links: Items[Link]) -> list[Block]:
    return [block for link in links for block in layout(link)]


@rows.register
def _link_rows(link: Link) -> list[Row]:
    """One row for each claim."""
    shared = {name: link[name] for name in _LINK_FIELDS} | {"link_sign": link.sign}
    return [shared | evidence.to_dict() for evidence in link.evidence] or [shared]


@layout.register
def _verdict_layout(verdict: Verdict) -> list[Block]:
    if verdict.undone_at:
        return [Paragraph(f"Verdict {verdict.id} is undone. It was: {_ruling(verdict)}.")]
    return [Paragraph(f"{_ruling(verdict)}. This is verdict {verdict.id}.")]


@list_layout.register(Verdict)
def _verdicts_layout(first: Verdict, verdicts: Items[Verdict]) -> list[Block]:
    cells = [
        (each.id, _ruling(each), each.by, each.at[:16], each.note, each.undone_by and f"by {each.undone_by}")
        for each in verdicts
    ]
    return [Table(("id", "verdict", "by", "at", "note", "undone"), cells)]


def _ruling(verdict: Verdict) -> str:
    link = f"{verdict.source} -> {verdict.target}"
    if verdict.relation_type:
        link += f" ({verdict.relation_type})"
    if verdict.claim_id:
        link = f"the claim {verdict.claim_id} of {link}"
    return _RULINGS[verdict.kind].format(
        link=link, source=verdict.source, target=verdict.target, value=verdict.value
    )
