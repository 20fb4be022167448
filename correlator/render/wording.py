"""The words for chains, links and sources, shared by every format."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from correlator.model.contents import Passage, StoredClaim
from correlator.model.findings import Evidence, Link, Mention, Path
from correlator.model.hits import Hit
from correlator.model.signs import Sign
from correlator.render.blocks import Quote
from correlator.render.plain import count, number

_MOVES = {"+": "move together", "-": "move apart", "?": "are linked, sign not stated"}
_LOOPS = {"+": "a reinforcing loop", "-": "a balancing loop", "?": "a loop of unknown sign"}

ASSEMBLED = "Assembled from separate sources: none of them tells this chain whole."


def arrow(sign: Sign) -> str:
    """Return a signed arrow that any terminal can show."""
    return f"--({sign})-->"


def chain(path: Path) -> str:
    """Return a path as names joined by signed arrows."""
    steps = (
        f"{arrow(link.sign)} {name}"
        for link, (_, name) in zip(path.links, pairwise(path.objects), strict=True)
    )
    return " ".join([path.objects[0], *steps])


def standing(path: Path) -> str:
    """Give a path's grade and potential."""
    return f"{path.grade.capitalize()}, potential {number(path.potential)}"


def meaning(path: Path) -> str:
    """Say how the ends of a path move, and how the things asked about do if one end is their opposite."""
    if path.object_ids[0] == path.object_ids[-1]:
        return _LOOPS[path.sign]
    said = f"{path.objects[0]} and {path.objects[-1]} {_MOVES[path.sign]}"
    return said if path.effect == path.sign else f"{said}, so the things asked about {_MOVES[path.effect]}"


def factors(path: Path) -> str:
    """List the factors of a path's potential."""
    return " ".join(f"{name}={number(value, 2)}" for name, value in path.factors.items())


def cautions(path: Path) -> list[str]:
    """Return what a reader should know before trusting a path."""
    estimated = f"Power is estimated for {', '.join(path.estimated_power)}."
    near = [
        f'Joined by a near match: "{cause.target}" is taken for "{effect.source}".'
        for cause, effect in pairwise(path.links)
        if cause.target_id != effect.source_id
    ]
    return near + [ASSEMBLED] * path.assembled + [estimated] * bool(path.estimated_power)


def link_facts(link: Link) -> str:
    """Say what kind of link it is and what it rests on."""
    facts = [link.relation_type, count(link.documents, "document")]
    if link.witnesses > link.documents:
        facts.append(count(link.witnesses, "witness", "witnesses"))
    if (strength := link.factors.get("strength", 1)) < 1:
        facts.append(f"strength {number(strength)}")
    if link.date:
        facts.append(f"latest {link.date}")
    return ", ".join(facts + ["passive"] * (not link.active) + ["undirected"] * link.undirected)


def link_marks(link: Link) -> list[str]:
    """Return the words that flag a link."""
    return (
        ["verified"] * link.verified
        + ["contested"] * link.contested
        + ["sign set by an analyst"] * link.sign_overridden
    )


def cites(numbers: Sequence[int]) -> str:
    """Return the marks by which a sentence cites numbered quotes."""
    return "".join(f"[{each}]" for each in numbers)


def citation(place: Evidence | Mention | StoredClaim | Passage | Hit) -> str:
    """Say where a quote stands: its file, record, page or row, and date."""
    parts = [place.relative_path]
    if not place.relative_path.endswith(place.document):
        parts.append(place.document)
    if place.page is not None:
        parts.append(f"page {place.page}")
    if isinstance(place, Evidence | StoredClaim) and place.row is not None:
        parts.append(f"row {place.row}")
    return ", ".join([*parts, *_dates(place)])


def _dates(place: Evidence | Mention | StoredClaim | Passage | Hit) -> list[str]:
    """A sentence that looks back is cited by its document's date. Its own is only the first day of some period."""
    written = place.document_date if isinstance(place, Evidence) and place.chunk_id else None
    if written and place.date and place.date < written:
        return [str(written), *[f"looking back to {place.date.year}"] * (place.date.year < written.year)]
    return [str(place.date)] if place.date else []


def quote(evidence: Evidence, *, sided: bool = False, with_id: bool = False) -> Quote:
    """Return a claim as a quote. One of two sides also shows its sign and its context."""
    about = f", about {evidence.place}" if evidence.place and evidence.chunk_id else ""
    source = citation(evidence) + about + f", claim {evidence.claim_id}" * with_id
    notes: list[str] = [] if evidence.stance == "asserted" else [evidence.stance]
    notes += ["forecast"] * evidence.forecast
    if not (sided or evidence.against):
        return Quote(evidence.quote, source, ", ".join(notes))
    if evidence.stance != "denied":
        notes.insert(0, evidence.sign)
    if evidence.context:
        notes.append(f"context: {evidence.context}")
    side = "against" if evidence.against else "for"
    return Quote(evidence.quote, source, f"{side} ({', '.join(notes)})")


def quotes(link: Link, most: int | None = None, *, with_ids: bool = False) -> Sequence[Quote]:
    """Return up to ``most`` quotes for a link, and as many against it. A verdict needs a claim's id."""
    against = [evidence for evidence in link.evidence if evidence.against][:most]
    support = [evidence for evidence in link.evidence if not evidence.against][:most]
    return [quote(evidence, sided=bool(against), with_id=with_ids) for evidence in support + against]


def best_quotes(link: Link, path: Path) -> Sequence[Quote]:
    """Return the quotes for a page that cannot fold: one a side within a chain, two for a lone link.

    A stray claim against a well-founded link is left out, since beside one quote it would look like half the evidence.
    """
    if not (link.contested or link.sign_overridden):
        link = replace(link, evidence=[evidence for evidence in link.evidence if not evidence.against])
    return quotes(link, 2 if len(path.links) == 1 else 1)
