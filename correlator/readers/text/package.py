"""The XML parts of a Word or PowerPoint file, read alike whether it is Transitional or Strict."""

import posixpath
from functools import lru_cache
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from correlator.model.errors import CorrelatorError

Element = Any

_PREFIXES = {"wordprocessingml": "w", "presentationml": "p", "drawingml": "a", "markup-compatibility": "mc"}


class Package:
    """An open file. Parts are named by their paths in it, and the file itself by the empty one."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}

    def part(self, path: str) -> Element:
        """Return a part's root. lxml refuses nesting that would overflow the stack."""
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        root = etree.fromstring(self._archive.read(self._names[path.lower()]), parser)
        if root.getroottree().docinfo.internalDTD is not None:
            raise CorrelatorError("It declares XML entities, which are not read. Save it again.")
        return root

    def related(self, path: str, kind: str) -> dict[str, str]:
        """Return the parts of one kind that a part points at, by their ids. Links to elsewhere are not followed."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing.lower() not in self._names:
            return {}
        targets = {
            each.get("Id", ""): posixpath.normpath(
                posixpath.join("/", folder, unquote(each.get("Target", "")))
            )
            for each in self.part(listing)
            if each.get("Type", "").rpartition("/")[2] == kind and each.get("TargetMode") != "External"
        }
        return {
            id: part for id, target in targets.items() if (part := target.lstrip("/")).lower() in self._names
        }

    def main(self, root: str) -> tuple[str, Element]:
        """Return the path and root of the document itself."""
        for path in self.related("", "officeDocument").values():
            if tag(found := self.part(path)) == root:
                return path, found
        raise ValueError("it has no main part of this kind")

    def title(self) -> str | None:
        """Return the title among the file's properties."""
        parts = self.related("", "core-properties").values()
        return next((self.part(path).findtext("{*}title") for path in parts), None)


def tag(element: Element) -> str:
    """Return a tag with its usual prefix, as ``w:p``."""
    return _short(element.tag)


def attribute(element: Element, name: str) -> str | None:
    """Return an attribute in any namespace. One with a namespace prevails, as ``r:id`` does over ``id``."""
    if element is None:
        return None
    found = (str(value) for key, value in element.items() if key.endswith("}" + name))
    return next(found, element.get(name))


@lru_cache(maxsize=1_000)
def _short(full: str) -> str:
    namespace, _, name = full.rpartition("}")
    return next((f"{prefix}:{name}" for word, prefix in _PREFIXES.items() if word in namespace), name)
