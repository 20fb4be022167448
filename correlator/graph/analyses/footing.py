"""The chance that a chain of texts gives its effect the right direction, by a logistic model.

``training/analyses`` fits its weights to model-labelled second-order effects.
"""

import math

from correlator.graph.arrays import Ints
from correlator.graph.meaning.told import Told

SOUND = 0.75
"""Of the labelled chains with this chance, about six in seven were right."""
_WEIGHTS = {
    "bias": -2.12,
    "log_support": 0.49,
    "confidence": 4.67,
    "one_subject": 1.06,
    "causes_alike": -2.07,
}


def footing(told: Told, rows: Ints, support: float) -> float | None:
    """Return the chance for an effect with its best story. It is None unless texts tell all of two or more links."""
    if len(rows) < 2 or rows.min() < 0:
        return None
    sentences, causes = told.sentence_rows[rows], told.name_rows[0][rows]
    signals = {
        "bias": 1.0,
        "log_support": math.log(support + 1e-3),
        "confidence": told.claims.confidence[rows].mean(),
        "one_subject": told.cosines(sentences[:-1], sentences[1:]).min(),
        # A link between two wordings of one thing is mostly a misreading.
        "causes_alike": told.cosines(causes[:-1], causes[1:]).max(),
    }
    return round(1 / (1 + math.exp(-sum(_WEIGHTS[name] * float(each) for name, each in signals.items()))), 4)
