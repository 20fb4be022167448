"""A merge that an analyst may want to make."""

from dataclasses import dataclass

from correlator.model.values import Items, Value


@dataclass(frozen=True)
class ProposedMerge(Value):
    """Two objects that are probably one. ``keep`` is the one with more links."""

    keep: str
    other: str
    keep_id: str
    other_id: str
    score: float
    """How sure the reason is, from 0 to 1. It orders proposals, and is no measured probability."""
    reason: str
    """One of: word forms, legal form, spelling, acronym, synonym or translation."""


class ProposedMerges(Items[ProposedMerge]):
    """Proposals. The list has a type so that it has columns even when it is empty."""
