"""Whether the effect of one claim is the cause of another, though the two may word it differently."""

import numpy as np

from correlator.graph.arrays import Flags, Ints
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.told import Told
from correlator.language.words.places import APART, SAME

JOINT_SIGNALS = (
    "joint", "one_object", "names_alike", "echo_least", "echo_most", "one_sentence", "one_passage",
    "one_document", "one_time", "one_place", "generic",
)  # fmt: skip
"""What the model knows of a joint. An echo is the share of one half's name that the other's sentence holds."""

LEAST_LIKENESS = 0.45
_HALVING_DAYS = 365


def may_join(told: Told, first: Ints, second: Ints) -> Flags:
    """Return which pairs of claims may be links of one chain. The arguments broadcast."""
    claims, objects = told.claims, told.objects
    effect, cause = claims.target[first], claims.source[second]
    together = claims.chunk[first] == claims.chunk[second]
    elsewhere = told.agreement[claims.target_place[first], claims.source_place[second]] == APART
    vague = objects.generic[effect] | objects.generic[cause]
    two_names = (effect != cause) & (objects.named[effect] | objects.named[cause])
    start, end = claims.source[first], claims.target[second]
    distinct = (start != cause) & (start != end) & (effect != end)
    allowed: Flags = distinct & ~two_names & (together | ~(vague | elsewhere))
    return allowed


def joint_signals(told: Told, first: Ints, second: Ints) -> Scores:
    """Return ``JOINT_SIGNALS`` for pairs of claims."""
    claims = told.claims
    echoes = _echo(told, told.name_words(1, first), second), _echo(told, told.name_words(0, second), first)
    days = claims.day[first], claims.day[second]
    apart = np.where(
        (days[0] > 0) & (days[1] > 0), np.maximum(days[1] - days[0], 2 * (days[0] - days[1])), 365
    )
    one_object = claims.target[first] == claims.source[second]
    alike = np.einsum("ij,ij->i", told.name_vectors(1, first), told.name_vectors(0, second))
    signals = {
        "joint": np.ones(len(first)),
        "one_object": one_object,
        "names_alike": np.maximum(alike, one_object),
        "echo_least": np.minimum(*echoes),
        "echo_most": np.maximum(*echoes),
        "one_sentence": told.sentence[first] == told.sentence[second],
        "one_passage": claims.chunk[first] == claims.chunk[second],
        "one_document": claims.document[first] == claims.document[second],
        "one_time": 0.5 ** (apart / _HALVING_DAYS),
        "one_place": told.agreement[claims.target_place[first], claims.source_place[second]] == SAME,
        "generic": told.objects.generic[claims.target[first]],
    }
    return np.column_stack([signals[name] for name in JOINT_SIGNALS]).astype(np.float32)


def _echo(told: Told, name: Ints, rows: Ints) -> Scores:
    rarity = told.rarity[name]
    held = (name[:, :, None] == told.sentence_words(rows)[:, None, :]).any(axis=2)
    return np.asarray((held * rarity).sum(axis=1) / rarity.sum(axis=1).clip(0.1), np.float32)
