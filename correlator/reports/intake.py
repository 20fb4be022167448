"""What a run ingests, told in no more detail than its readers may know."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from correlator.model.contents import Ingestion
from correlator.model.errors import CorrelatorError
from correlator.reports.watchlist import Folder
from correlator.store.files import documents_in
from correlator.store.orders import standing_orders
from correlator.store.scope import collection_or_empty
from correlator.store.transaction import Transaction

_UNTOLD = "Some files were not read. `correlator ingest` says which, and why."


@dataclass
class Intake:
    """``groups`` are those of the run's readers, and None where it reads as the owner."""

    tx: Transaction
    collection: str
    groups: Sequence[str] | None
    documents: int = 0
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    named_ids: set[int] = field(default_factory=set)
    """The documents of the files that the failures and warnings name."""

    def read(self, folder: Folder, ingest: Callable[[Folder], Ingestion]) -> None:
        """A folder that has gone missing fails the run, but the readers still hear of it."""
        try:
            done = ingest(folder)
        except CorrelatorError as error:
            self._fail(str(error) if self._allows(folder.access or ()) else _UNTOLD)
            return
        failed = {file.path for file in done.failed}
        stored = documents_in(self.tx, self.collection, [*failed, *(file.path for file in done.files)])
        hidden = {row.relative_path for row in stored if not self._allows(row.access)}
        hidden |= {path for path in failed if self._may_be_closed(folder, path)}
        shown = [file for file in done.files if file.path not in hidden]
        paths = {file.path for file in shown}
        self.documents += sum(file.documents for file in shown)
        for file in done.failed:
            self._fail(_UNTOLD if file.path in hidden else f"{file.path} was not read: {file.reason}")
        self.warnings += [
            each for each in done.warnings if self.groups is None or each.partition(": ")[0] in paths
        ]
        self.warnings += [
            f"{file.path}: skipped {len(rows):,} of its rows, the first being row {rows[0].row}."
            for file in shown
            if (rows := file.skipped_rows)
        ]
        named = (failed - hidden) | {each.partition(": ")[0] for each in self.warnings}
        self.named_ids.update(row.id for row in stored if row.relative_path in named)

    def _fail(self, failure: str) -> None:
        if failure not in self.failures:
            self.failures.append(failure)

    def _allows(self, access: Sequence[str]) -> bool:
        return self.groups is None or not access or bool(set(access) & set(self.groups))

    def _may_be_closed(self, folder: Folder, relative_path: str) -> bool:
        """A file that was not read has no label yet, but it may lie in a closed folder or mean to name groups."""
        if self.groups is None:
            return False
        origin = os.path.realpath(Path(os.path.abspath(folder.path)).parent / relative_path)
        orders = standing_orders(self.tx, collection_or_empty(self.tx, self.collection).id, [origin])
        if not self._allows(folder.access or ()) or not self._allows(orders.get(origin, ())):
            return True
        try:
            with open(origin, "rb") as file:
                return b"access" in file.read(1 << 20).replace(b"\0", b"").lower()
        except OSError:
            return True
