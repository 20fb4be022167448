"""Exports: a listing, or the links in a result, in a format that other tools and ``ingest`` read."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from correlator.model.errors import CorrelatorError
from correlator.model.findings import Findings, Link
from correlator.model.listings import Exported, ListedLink, ListedObject, Listing
from correlator.model.values import Value
from correlator.render.drawn import chains_of
from correlator.render.export_graphs import as_gexf, as_graphml, as_kumu
from correlator.render.export_tables import as_csv, as_workbook
from correlator.render.layout import rows
from correlator.render.saving import write_whole


class Format(NamedTuple):
    """One kind of exported file."""

    suffix: str
    media_type: str
    write: Callable[[Listing], bytes]


FORMATS = {
    "csv": Format(".csv", "text/csv", as_csv),
    "xlsx": Format(".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", as_workbook),
    "graphml": Format(".graphml", "application/graphml+xml", as_graphml),
    "gexf": Format(".gexf", "application/gexf+xml", as_gexf),
    "kumu": Format(".json", "application/json", as_kumu),
}
_BY_SUFFIX = {known.suffix: name for name, known in FORMATS.items()}


def destination(path: object) -> Path:
    """Return the path to export to, or say at once why it will not do."""
    if not isinstance(path, str | os.PathLike):
        raise CorrelatorError(
            f"Give the path first, as in export('map.gexf', found), not a {type(path).__name__}."
        )
    target = Path(path).expanduser()
    if target.suffix.lower() not in _BY_SUFFIX:
        raise CorrelatorError(f"{target.name!r} names no format. End it in one of {', '.join(_BY_SUFFIX)}.")
    return target


def save(listing: Listing, path: Path) -> Exported:
    """Write a listing. A file already there is replaced only once the new one is whole."""
    name = _BY_SUFFIX[path.suffix.lower()]
    write_whole(path, FORMATS[name].write(listing))
    objects, warnings = len(listing.objects), []
    if name == "csv" and (linked := len({end for link in listing.links for end in link[:2]})) < objects:
        warnings.append(
            f"CSV has no row for the {objects - linked:,} object(s) with no link. The other formats do."
        )
        objects = linked
    if not listing.links:
        warnings.append("There are no links to export.")
    return Exported(str(path), name, objects, len(listing.links), warnings)


def listing_of(result: Value) -> Listing:
    """Return the objects and links on a result's chains, each once."""
    if not isinstance(result, Value):
        raise CorrelatorError(
            f"A {type(result).__name__} cannot be exported. Give what a find method returned."
        )
    chains = chains_of(result)
    if not chains and not isinstance(result, Findings) and rows(result):
        raise CorrelatorError("This result holds no chains to export. Use its to_pandas() instead.")
    objects: dict[str, ListedObject] = {}
    links: dict[tuple[str, str, str], ListedLink] = {}
    for path in sorted((path for group in chains for path in group.paths), key=lambda path: -path.potential):
        for link in path.links:
            objects.setdefault(link.source_id, ListedObject(link.source_id, link.source))
            objects.setdefault(link.target_id, ListedObject(link.target_id, link.target))
            links.setdefault(
                (link.source_id, link.target_id, link.relation_type), _listed(link, path.potential)
            )
    coverage = result.gap.coverage if isinstance(result, Findings) and result.gap else ()
    return Listing(list(objects.values()), list(links.values()), coverage)


def _listed(link: Link, potential: float) -> ListedLink:
    best = next((evidence for evidence in link.evidence if not evidence.against), None)
    return ListedLink(
        link.source_id,
        link.target_id,
        link.relation_type,
        family=None,
        sign=link.sign,
        strength=link.factors["strength"],
        evidence=link.factors["evidence"],
        date=link.date,
        until=None,
        verified=link.verified,
        contested=link.contested,
        undirected=link.undirected,
        quote=best.quote if best else None,
        document=best.relative_path if best else None,
        page=best.page if best else None,
        potential=potential,
        read_from_text=any(evidence.chunk_id for evidence in link.evidence),
    )
