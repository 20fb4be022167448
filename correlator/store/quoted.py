"""What a stored run or pack quoted: each source by its id and content, so that no later change can open it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from psycopg.types.json import Jsonb

from correlator.model.ids import CHUNK, CLAIM, read_id
from correlator.store.former import digest, versions_named, versions_of
from correlator.store.transaction import Transaction, id_array

ERASED = "[erased]"


class Quoted(NamedTuple):
    """One source, under the path and name by which it was cited."""

    document_id: int
    content_hash: str
    relative_path: str
    name: str


def from_json(sources: Iterable[Mapping[str, Any]]) -> list[Quoted]:
    return [Quoted(**each) for each in sources]


def to_json(sources: Iterable[Quoted]) -> Jsonb:
    return Jsonb([each._asdict() for each in sources])


def citations(value: Any) -> Iterator[dict[str, Any]]:
    """Yield every part of a result's JSON that names a document: quotes, hits, sides of a conflict."""
    if isinstance(value, dict):
        if "relative_path" in value and "document" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from citations(each)


def cited_as(citation: Mapping[str, Any]) -> tuple[str, str]:
    return citation["relative_path"], citation["document"]


def find_sources(tx: Transaction, collection_id: int, result: Any, ids: Iterable[int] = ()) -> list[Quoted]:
    """Return the documents that a result's JSON cites, and those with the given ids."""
    cited = list(citations(result))
    places = {(digest(path), digest(name)): (path, name) for path, name in map(cited_as, cited)}
    named = versions_named(
        tx, collection_id, (path for path, _ in places.values()), (name for _, name in places.values())
    )
    versions = [each for each in named if (each.path_digest, each.name_digest) in places]
    # A document that changed since the search may have been quoted in any of its versions.
    doubtful = {cited_as(each) for each in outdated(tx, collection_id, cited)}
    sources, seen = [], set()
    for each in [*versions, *versions_of(tx, collection_id, ids)]:
        place = places.get((each.path_digest, each.name_digest), ("", ""))
        if each.document_id not in seen or place in doubtful:
            sources.append(Quoted(each.document_id, each.content_hash, *place))
        seen.add(each.document_id)
    # One that was renamed since then cannot be told. An unknown source is closed to every user.
    lost = set(places.values()) - {(each.relative_path, each.name) for each in sources}
    return sorted({*sources, *(Quoted(0, "", *place) for place in lost)})


def outdated(tx: Transaction, collection_id: int, cited: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the citations whose passage or row is no longer stored. Their ids are hashes of their wording."""
    chunks = [read_id(CHUNK, each.get("chunk_id") or "") for each in cited]
    claims = [read_id(CLAIM, each.get("claim_id") or "") for each in cited]
    names = list({each["document"] for each in cited})
    rows = tx.rows(
        """SELECT id FROM chunks WHERE id = ANY(%s::bigint[])
           UNION ALL
           SELECT c.id FROM documents AS d JOIN claims AS c ON c.document_id = d.id
           WHERE d.collection_id = %s AND d.name = ANY(%s) AND c.id = ANY(%s::bigint[])""",
        [id_array(filter(None, chunks)), collection_id, names, id_array(filter(None, claims))],
    )
    stored = {None, *(row.id for row in rows)}
    return [
        each
        for each, chunk, claim in zip(cited, chunks, claims, strict=True)
        if (claim not in stored if claim else chunk not in stored)
    ]


def withdrawn(
    tx: Transaction, collection_id: int, result: Any, sources: Sequence[Quoted]
) -> tuple[list[dict[str, Any]], list[str]]:
    """Return a result's citations that their sources no longer bear out, and a warning for each such source."""
    ids = [each.document_id for each in sources]
    current = {
        each.document_id: each.content_hash for each in versions_of(tx, collection_id, ids) if each.stored
    }
    known = {(each.relative_path, each.name) for each in sources}
    changed = {
        (each.relative_path, each.name): each
        for each in sources
        if current.get(each.document_id) != each.content_hash
    }
    cited = [each for each in citations(result) if cited_as(each) in changed or cited_as(each) not in known]
    gone = outdated(tx, collection_id, cited) if cited else []
    warnings = []
    for path, name in dict.fromkeys(map(cited_as, gone)):
        source = changed.get((path, name))
        fate = "changed" if source and source.document_id in current else "removed"
        label = path if path.endswith(name) else f"{name} in {path}"
        warnings.append(f"{label} has since been {fate}, and what is quoted from it is withdrawn.")
    return gone, warnings
