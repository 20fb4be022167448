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

_ELSEWHERE, _IN_A_DOCUMENT, _IN_A_PASSAGE = 0.45, 0.2, 0.05
_HALVING_DAYS, _NEAR_MATCH_DAYS = 365, 3 * 365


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
    # Demand for cement and for groceries are alike by name. Only their source or their time could make them one.
    years_apart = abs(claims.day[first] - claims.day[second]) > _NEAR_MATCH_DAYS
    unrelated = (effect != cause) & (claims.document[first] != claims.document[second]) & years_apart
    allowed: Flags = distinct & ~two_names & (together | ~(vague | elsewhere | unrelated))
    return allowed


def least_likeness(told: Told, first: Ints, second: Ints) -> Scores:
    """Return how alike two names must be to join their claims. The arguments broadcast."""
    claims = told.claims
    least = np.where(
        claims.document[first] == claims.document[second], np.float32(_IN_A_DOCUMENT), np.float32(_ELSEWHERE)
    )
    least[claims.chunk[first] == claims.chunk[second]] = _IN_A_PASSAGE
    return least


def sameness(signals: Scores) -> Scores:
    """Return how surely the two names at each story's joint are of one thing, from 0 to 1.

    Names alone put "efficiency" next to "costs" where both are of energy, so each sentence should also hold
    the other's name.
    """
    named = dict(zip(JOINT_SIGNALS, signals.T, strict=True))
    near = 0.6 * named["names_alike"] + 0.2 * (named["echo_least"] + named["echo_most"])
    return np.where(named["one_object"] == named["joint"], 1, near.clip(0.05, 0.95)).astype(np.float32)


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
    family = told.index.family
    held = (family[name][:, :, None] == family[told.sentence_words(rows)][:, None, :]).any(axis=2)
    return np.asarray((held * rarity).sum(axis=1) / rarity.sum(axis=1).clip(0.1), np.float32)
