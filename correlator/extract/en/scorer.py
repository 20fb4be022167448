"""How likely a proposed link is to be right."""

from correlator.extract.en.candidates import Candidate

LEAST_CONFIDENCE = 0.5


def confidence_of(candidate: Candidate) -> float:
    """Return a provisional confidence, the same for every rule."""
    return 0.7
