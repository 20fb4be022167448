"""What a backup holds."""

from dataclasses import dataclass

from correlator.model.values import Value


@dataclass(frozen=True)
class Backup(Value):
    """The contents of a backup file that was just written or restored."""

    path: str
    collections: list[str]
    documents: int
    claims: int
    verdicts: int
    templates: int
    reports: int
