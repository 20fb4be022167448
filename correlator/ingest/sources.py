"""From what the user gave to a list of sources: files, the files in folders, and Python values."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeGuard

from correlator.model.contents import FileNote
from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError, NotFoundError
from correlator.model.text import clean, tidy
from correlator.readers.files import companions, is_supported, refuse_oversize, why_unsupported
from correlator.readers.limits import MAX_FILE_BYTES
from correlator.readers.options import ReadOptions
from correlator.readers.values import read_value
from correlator.store.embedded import holds_store
from correlator.store.files import UPLOAD

# No path ends like a sentence or spans lines, so a mistyped path is never stored as a text.
_PROSE = re.compile(r"\n|[^./\\\s][.!?][\"”')]?\s*$")
_MEMORY = "python:"


@dataclass(frozen=True)
class Source:
    relative_path: str
    origin: str
    content_hash: str
    size: int
    path: Path | None = None
    reading: FileContents | None = None
    """A Python value is read at once, since only its reading can be hashed."""
    content: bytes | None = None
    """The file itself, for a worker on another machine."""
    by_name: bool = True
    """It was given itself, as against found in a folder."""
    folder: str | None = None
    """The given folder that it was found in."""
    reached_by: str | None = None
    """Its place with no link inside the given folder followed."""
    beside_store: str | None = None


@dataclass
class Sources:
    found: list[Source] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    """The real places of the given folders."""
    skipped: list[FileNote] = field(default_factory=list)
    failed: list[FileNote] = field(default_factory=list)


def gather(given: Sequence[object], texts: Sequence[str], name: str | None, options: ReadOptions) -> Sources:
    """Find the sources, in a fixed order. ``name`` names the one Python value among them."""
    items = [
        each for item in given for each in (item if isinstance(item, list | tuple | Iterator) else [item])
    ]
    paths = [item for item in items if _is_path(item)]
    values = [*(item for item in items if not _is_path(item)), *texts]
    if not paths and not values:
        raise CorrelatorError("There is nothing to ingest. Give a file, a folder, a table or a text.")
    if name is not None and (len(values) != 1 or not tidy(name)):
        raise CorrelatorError("name= names one text, DataFrame or graph. A file keeps its own name.")
    sources, missing = Sources(), 0
    for item in paths:
        shown = _shown(os.fspath(item))
        path = Path(os.path.abspath(os.path.expanduser(item)))
        if not shown or not os.path.exists(path):
            missing += 1
            sources.failed.append(FileNote(shown, "There is no such file or folder. Check the path."))
        elif path.is_dir():
            _add_folder(sources, path)
        elif is_supported(path):
            _add_file(sources, path, _shown(path.name))
        else:
            sources.failed.append(FileNote(_shown(path.name), why_unsupported(path)))
    if missing == len(paths) and not values:
        raise NotFoundError(f"There is no file or folder {sources.failed[0].path[:200]!r}. Check the path.")
    sources.found += [_value_source(value, name and tidy(name), options) for value in values]
    return sources


def seen_from(store_folder: Path | None, sources: Sources) -> Sources:
    """Return the sources, each file with the way to it from the store's folder."""
    if store_folder is None:
        return sources
    start = _shown(os.path.realpath(store_folder))
    found = [
        replace(s, beside_store=os.path.relpath(s.origin, start)) if s.path else s for s in sources.found
    ]
    return replace(sources, found=found)


def uploaded(folder: Path) -> Sources:
    """Return the files in a folder that holds them only for a moment, so that their place says nothing."""
    sources = Sources()
    _add_folder(sources, folder)
    found = [
        replace(s, origin=f"{UPLOAD}{s.content_hash}:{s.relative_path}", folder=None, reached_by=None)
        for s in sources.found
    ]
    return replace(sources, found=found, folders=[])


def packed(source: Source) -> Source:
    """Return a source that carries its file. One that cannot stays as it is, to be read here."""
    if source.path is None or source.size > MAX_FILE_BYTES:
        return source
    try:
        return replace(source, content=source.path.read_bytes())
    except OSError:
        return source


def origin_of(path: Path) -> str:
    return _shown(os.path.join(os.path.realpath(path.parent), path.name))


def is_gone(origin: str) -> bool:
    """Whether a stored file's origin certainly no longer exists."""
    try:
        os.lstat(origin)
    except (FileNotFoundError, NotADirectoryError):
        return os.path.isabs(origin) and "\\x" not in origin
    except OSError:
        pass
    return False


def _is_path(item: object) -> TypeGuard[str | os.PathLike[str]]:
    if isinstance(item, str):
        return os.path.exists(os.path.expanduser(item)) or not _PROSE.search(item[:200] + item[-200:])
    return isinstance(item, os.PathLike)


def _shown(path: str) -> str:
    """Return a path as text, with bytes that are not UTF-8 written out so that names stay apart."""
    try:
        return clean(path.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace"))
    except UnicodeEncodeError:
        return clean(path)


def _add_folder(sources: Sources, root: Path) -> None:
    def relative(path: Path) -> str:
        return _shown(path.relative_to(root.parent).as_posix())

    def unreadable(error: OSError) -> None:
        sources.failed.append(
            FileNote(relative(Path(error.filename)), f"It cannot be read: {error.strerror}.")
        )

    seen: set[str] = set()
    sources.folders.append(real := _shown(os.path.realpath(root)))
    for folder, inner, names in os.walk(root, onerror=unreadable, followlinks=True):
        # A link may lead round in a circle, and a store may lie inside the folder.
        if os.path.realpath(folder) in seen or (folder != str(root) and holds_store(Path(folder))):
            inner.clear()
            continue
        seen.add(os.path.realpath(folder))
        inner[:] = sorted(name for name in inner if not name.startswith((".", "__MACOSX", "correlator.")))
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if is_supported(path):
                _add_file(sources, path, relative(path), real)
            else:
                sources.skipped.append(FileNote(relative(path), why_unsupported(path)))


def _add_file(sources: Sources, path: Path, relative_path: str, folder: str | None = None) -> None:
    try:
        size = path.stat().st_size
        refuse_oversize(path)
        digests = []
        for each in (path, *companions(path)):
            with open(each, "rb") as file:
                digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    except OSError as error:
        sources.failed.append(
            FileNote(relative_path, f"It cannot be read: {error.strerror}. Check the file.")
        )
    except CorrelatorError as error:
        sources.failed.append(FileNote(relative_path, str(error)))
    else:
        reached_by = os.path.join(folder, relative_path.partition("/")[2]) if folder else _shown(str(path))
        source = Source(relative_path, origin_of(path), "+".join(digests), size, path)
        sources.found.append(replace(source, by_name=folder is None, folder=folder, reached_by=reached_by))


def _value_source(value: object, name: str | None, options: ReadOptions) -> Source:
    reading = read_value(value, name or "", options)
    digest = hashlib.sha256()
    for document in reading.documents:
        digest.update(repr(document).encode("utf-8", "replace"))
    if name is None:
        name = f"{'text' if isinstance(value, str) else 'table'}-{digest.hexdigest()[:10]}"
        reading = read_value(value, name, options)
    size = sum(len(document.text) for document in reading.documents)
    return Source(name, _MEMORY + name, digest.hexdigest(), size, reading=reading)
