"""Analysts' decisions, and the doubts that wait for one."""

from dataclasses import dataclass
from typing import Literal

from correlator.model.values import Value

VerdictKind = Literal["verify", "reject", "sign", "merge", "separate", "alias", "power", "dismiss"]


@dataclass(frozen=True)
class Verdict(Value):
    """One decision. It holds for the whole collection, at any ``as_of``."""

    id: int
    kind: VerdictKind
    source: str
    """The link's source, or the object that the verdict is about."""
    target: str | None
    """The link's target, or the object merged into or separated from ``source``."""
    relation_type: str | None
    claim_id: str | None
    value: str | None
    """The corrected sign, the alias or the power."""
    by: str
    at: str
    note: str | None
    undone_by: str | None
    undone_at: str | None
