"""The chance that an analyst would find a chain of two quotes worth a look, by a logistic model.

``training/analyses`` fits its weights to model-labelled gaps.
"""

from collections.abc import Mapping

import numpy as np

from correlator.graph.arrays import Floats, Ints
from correlator.graph.meaning.told import SIDES, Told
from correlator.language.words.concepts import load_concepts
from correlator.language.words.themes import theme_of

_WEIGHTS = {
    "bias": -10.17,
    "confidence": 3.09,
    "least_confidence": 5.17,
    "unsigned": -1.79,
    "moves": 0.12,
    "words_apart": -0.63,
    "themed": 0.64,
    "one_word_bridge": -0.72,
    "bridge_focus": 1.63,
    "bridge_wordings": 2.03,
    "one_subject": 1.03,
    "years_apart": -0.41,
    "ends_alike": -0.34,
    "causes_alike": -2.14,
    "far_end_told": -0.14,
}
_FAR_APART, _MOST_MOVES = 20, 4


def promise(own: Mapping[str, Floats]) -> Floats:
    """Return the chance for each pair of claims, given their signals."""
    total = _WEIGHTS["bias"] + sum(_WEIGHTS[name] * values for name, values in own.items())
    return np.asarray((1 + np.tanh(total / 2)) / 2)


def signals(told: Told, first: Ints, second: Ints, focus: Floats) -> dict[str, Floats]:
    """Return what is known of pairs of claims, with the ``focus`` of their bridges. What holds of each half is averaged."""
    claims, (causes, effects), sentences = told.claims, told.name_rows, told.sentence_rows
    halves = np.stack([first, second])
    objects = np.stack([claims.source[first], claims.target[first], claims.target[second]])
    names = told.objects.name[objects]
    themed = {name: theme_of(name) is not None for name in set(names.flat)}
    found = {
        # Whether the quotes were read fairly
        "confidence": claims.confidence[halves].mean(axis=0),
        "least_confidence": claims.confidence[halves].min(axis=0),
        "unsigned": (claims.sign[halves] == 0).mean(axis=0),
        "moves": (_moves(told, first) + _moves(told, second)) / 2,
        "words_apart": (_words_apart(told, first) + _words_apart(told, second)) / 2,
        # Whether the names are of things that can be checked. One word, such as "construction", has many senses.
        "themed": np.array([[themed[name] for name in row] for row in names]).sum(axis=0),
        "one_word_bridge": np.array([" " not in name for name in names[1]]),
        # Whether the halves make one story
        "bridge_focus": focus,
        "bridge_wordings": told.cosines(effects[first], causes[second]),
        "one_subject": told.cosines(sentences[first], sentences[second]),
        "years_apart": abs(claims.day[first] - claims.day[second]) / 365,
        # Whether the chain is one step in truth, or one of its quotes tells it already
        "ends_alike": told.cosines(causes[first], effects[second]),
        "causes_alike": told.cosines(causes[first], causes[second]),
        "far_end_told": np.maximum(
            told.cosines(causes[first], sentences[second]), told.cosines(effects[second], sentences[first])
        ),
    }
    return {name: values.astype(np.float64).round(4) for name, values in found.items()}


def _moves(told: Told, rows: Ints) -> Floats:
    """Count the words of rising and falling in each sentence. With none, it seldom tells of a change."""
    direction, words = load_concepts().direction, told.index.words
    counts = [
        sum(direction(words[at].lemma) != 0 for at in own if at) for own in told.sentence_words(rows).tolist()
    ]
    return np.minimum(counts, _MOST_MOVES).astype(np.float64)


def _words_apart(told: Told, rows: Ints) -> Floats:
    """Return the logarithm of how far apart each claim's two names stand in its sentence."""
    family, words = told.index.family, told.sentence_words(rows)
    source, target = (
        (family[words][:, :, None] == family[told.name_words(side, rows)][:, None]).any(axis=2) & (words > 0)
        for side in SIDES
    )
    at = np.arange(words.shape[1])
    apart = np.where(source[:, :, None] & target[:, None], abs(at[:, None] - at), _FAR_APART)
    return np.asarray(np.log1p(apart.min(axis=(1, 2)).clip(max=_FAR_APART)))
