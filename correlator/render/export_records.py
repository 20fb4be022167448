"""A listing as flat records, under the headers that ``ingest`` reads."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from correlator.model.listings import ListedLink, ListedObject, Listing
from correlator.model.text import fold

Record = dict[str, Any]

LINK_HEADERS = (
    *("source", "target", "relation", "family", "sign", "strength", "confidence", "date", "until"),
    *("verified", "direction", "quote", "document", "page", "evidence", "contested"),
)
OBJECT_HEADERS = ("id", "name", "type", "domain", "system_class", "features", "aliases", "power")

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAME_IN_ID = 400


def node_ids(listing: Listing) -> dict[str, str]:
    """Return what a file calls each object: its name, and for a namesake its id too."""
    uses = Counter(fold(item.name) for item in listing.objects)
    return {
        item.id: item.name if uses[fold(item.name)] == 1 else f"{item.name[:_NAME_IN_ID]} ({item.id})"
        for item in listing.objects
    }


def object_records(listing: Listing) -> list[Record]:
    """Return a record for each object, without its empty fields."""
    ids = node_ids(listing)
    return [_filled(_object_record(item, ids[item.id])) for item in listing.objects]


def link_records(listing: Listing, halves: bool = False) -> Iterator[Record]:
    """Yield a record for each link. An undirected edge gets one for both its links, unless ``halves``.

    A link counts as undirected only while its other half stands unchanged, since reading it gives both.
    """
    ids = node_ids(listing)
    undirected = {link._replace(potential=None) for link in listing.links if link.undirected}
    for link in listing.links:
        paired = (
            link.undirected
            and link._replace(source=link.target, target=link.source, potential=None) in undirected
        )
        if halves or not paired or ids[link.source] < ids[link.target]:
            yield _filled(_link_record(link, ids, "undirected" if paired else "directed"))


def headers(records: Iterable[Record], first: Iterable[str] = ()) -> list[str]:
    """Return ``first``, then the records' other keys as they appear."""
    return list(dict.fromkeys([*first, *(key for record in records for key in record)]))


def xml_safe(text: str) -> str:
    """Return text without the control characters that XML cannot hold."""
    return _NOT_IN_XML.sub("", text)


def _object_record(item: ListedObject, id: str) -> Record:
    own = {field: getattr(item, field) for field in OBJECT_HEADERS} | {"id": id}
    for field in ("features", "aliases"):
        own[field] = "|".join(word.replace("\\", "\\\\").replace("|", "\\|") for word in own[field])
    taken = (*OBJECT_HEADERS, "label")
    return own | {f"original {key}" if key in taken else key: value for key, value in item.attributes.items()}


def _link_record(link: ListedLink, ids: dict[str, str], direction: str) -> Record:
    return {
        "source": ids[link.source],
        "target": ids[link.target],
        "relation": link.relation_type,
        "family": link.family,
        "sign": link.sign,
        "strength": link.strength,
        # Read back, the row is one witness, and gives the same evidence if one witness can.
        "confidence": round(min(1.0, _lone_mass(link)), 12),
        "date": link.date and link.date.isoformat(),
        "until": link.until and link.until.isoformat(),
        "verified": link.verified,
        "direction": direction,
        "quote": link.quote,
        "document": link.document,
        "page": link.page,
        "evidence": round(link.evidence, 12),
        "contested": link.contested,
        "potential": link.potential,
        "read_from_text": link.read_from_text or None,
    }


def _lone_mass(link: ListedLink) -> float:
    """Return the mass of the one claim that would give the link's evidence: the Homeostat score, undone."""
    share = (link.evidence - 0.9) / 0.1 if link.verified else link.evidence / 0.9
    return max(share, 1e-9) / max(1 - share, 1e-9)


def _filled(record: Record) -> Record:
    return {key: value for key, value in record.items() if value is not None and value != ""}
