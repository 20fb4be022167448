"""Whether a noun names something that happens or varies, judged from its word vector.

No list can hold every such noun, and "scars from stitches" is a link where "letters from friends" is not.
The weights come from ``python -m benchmarks.train_english``.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.vocabulary import NOUNS, VARIABLES
from correlator.extract.lexicons import load_lexicon
from correlator.language.models.pipelines import load_pipeline

MAYBE = 0.25
"""Eventful enough to be put to the scorer."""
_ENDINGS = ("ing", "ion", "ment", "ness", "age", "ity", "is", "er")


def is_eventful(end: SignedPhrase, least: float = 0.5) -> bool:
    """Whether an end may be an event or a quantity, as against a thing, a person or a place."""
    is_gerund = len(end.terms) > 1 and end.word.at(-len(end.terms) + 1).tag == "VBG"
    return bool(end.terms) and not end.is_actor and (is_gerund or eventfulness(end.noun) >= least)


@lru_cache(maxsize=100_000)
def eventfulness(noun: str) -> float:
    """Return the chance that a singular noun is an event or a quantity."""
    if noun in VARIABLES or noun in NOUNS["experiences"]:
        return 1.0
    return float(1 / (1 + np.exp(-noun_vector(noun) @ _weights())))


def noun_vector(noun: str) -> NDArray[np.float64]:
    """Return a noun's unit vector, then a mark for each ending of nouns made from verbs, then a 1 for the bias."""
    vector = np.asarray(load_pipeline("en").vocab.get_vector(noun), dtype=np.float64)
    return np.append(vector / (np.linalg.norm(vector) or 1), [*map(noun.endswith, _ENDINGS), 1])


@cache
def _weights() -> NDArray[np.float64]:
    return np.array(load_lexicon("en", "eventfulness")["weights"])
