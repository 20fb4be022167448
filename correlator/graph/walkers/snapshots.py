"""Snapshots kept on disk and mapped into memory. A file is named for all that its contents depend on."""

import json
import mmap
import os
import tempfile
import threading
import zlib
from contextlib import suppress
from dataclasses import fields
from hashlib import sha256
from pathlib import Path

import numpy as np

from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.snapshot import Links, Objects, Rows, Snapshot
from correlator.graph.walkers.snapshot_building import build_snapshot
from correlator.ranking.potential import Weights
from correlator.store.transaction import Transaction

# Change it with the file's layout or with any ranking formula.
_FORMAT = 1
_PARTS = {"objects": Objects, "links": Links, "outgoing": Rows, "incoming": Rows}
_KEPT = 8
_ALIGNMENT = 64


class Snapshots:
    """The snapshots of one store. Safe across threads and processes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._mapped: dict[str, Snapshot] = {}
        self._building = threading.Lock()

    def ready(self, graph: Graph, weights: Weights) -> Snapshot | None:
        """Return the snapshot if a current and undamaged one exists."""
        name = _file_name(graph, weights)
        if not (snapshot := self._mapped.get(name)) and (snapshot := _read(self._folder / name)):
            self._keep(name, snapshot)
        return snapshot

    def get(self, tx: Transaction, graph: Graph, weights: Weights) -> Snapshot:
        """Return the snapshot, built now unless it is ready."""
        if snapshot := self.ready(graph, weights):
            return snapshot
        with self._building:
            if snapshot := self.ready(graph, weights):
                return snapshot
            name, snapshot = _file_name(graph, weights), build_snapshot(tx, graph, weights)
            # With no room on disk the snapshot still serves this process.
            with suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._evict(name)
                _write(self._folder / name, snapshot)
            snapshot = _read(self._folder / name) or snapshot
            self._keep(name, snapshot)
            return snapshot

    def _keep(self, name: str, snapshot: Snapshot) -> None:
        # Replaced whole, so that other threads need no lock to read it.
        current = [item for item in self._mapped.items() if not _is_older(item[0], name)]
        self._mapped = dict([*current[1 - _KEPT :], (name, snapshot)])

    def _evict(self, name: str) -> None:
        files = sorted(
            self._folder.glob(name.partition("-")[0] + "-*"), key=lambda path: path.stat().st_mtime
        )
        for path in files[: 1 - _KEPT] + [path for path in files if _is_older(path.name, name)]:
            path.unlink(missing_ok=True)


def _file_name(graph: Graph, weights: Weights) -> str:
    state = _FORMAT, graph.stamp, weights.evidence, weights.activity, weights.power, weights.strength
    digest = sha256(repr(state).encode()).hexdigest()[:32]
    return f"{graph.collection.id}-{graph.collection.version[:8]}-{digest}.snapshot"


def _is_older(name: str, current: str) -> bool:
    """Whether a file is of the same collection at another version."""
    (collection, version), wanted = name.split("-")[:2], current.split("-")
    return collection == wanted[0] and version != wanted[1]


def _write(path: Path, snapshot: Snapshot) -> None:
    """Write the arrays, then a JSON index, its length and a checksum, and publish the file atomically."""
    handle, draft = tempfile.mkstemp(prefix=path.name, dir=path.parent)
    try:
        with open(handle, "wb") as file:
            checksum, places = zlib.crc32(path.name.encode()), {}
            for part, kind in _PARTS.items():
                for field in fields(kind):
                    array = np.ascontiguousarray(getattr(getattr(snapshot, part), field.name))
                    places[f"{part}.{field.name}"] = array.dtype.str, len(array), file.tell()
                    for piece in (
                        array.data.cast("B") if len(array) else b"",
                        bytes(-array.nbytes % _ALIGNMENT),
                    ):
                        file.write(piece)
                        checksum = zlib.crc32(piece, checksum)
            index = json.dumps([places, snapshot.relations, snapshot.best_weight]).encode()
            index += len(index).to_bytes(8)
            file.write(index + zlib.crc32(index, checksum).to_bytes(4))
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _read(path: Path) -> Snapshot | None:
    try:
        with open(path, "rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):
        return None
    if zlib.crc32(data[:-4], zlib.crc32(path.name.encode())).to_bytes(4) != data[-4:]:
        return None
    places, relations, best_weight = json.loads(bytes(data[-12 - int.from_bytes(data[-12:-4]) : -12]))
    parts = {
        part: kind(*(np.frombuffer(data, *places[f"{part}.{field.name}"]) for field in fields(kind)))
        for part, kind in _PARTS.items()
    }
    return Snapshot(
        **parts, relations=[(word, family) for word, family in relations], best_weight=best_weight
    )
