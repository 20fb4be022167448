"""Stories: one to three claims that lead from one end of a question to the other, with a fitted score."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from correlator.graph.arrays import Flags, Floats, Ints, firsts, hashed
from correlator.graph.meaning.fit import END_SIGNALS, EndFit, Fitted
from correlator.graph.meaning.index import Scores
from correlator.graph.meaning.joints import JOINT_SIGNALS, joint_signals, least_likeness, may_join, sameness
from correlator.graph.meaning.told import Told
from correlator.model.patterns import MAX_DEPTH

CLAIM_SIGNALS = ("confidence", "hedged", "signed", "repeats", "length")

_SINGLE, _SINGLE_OPEN, _PAIRS = 150, 600, 400
_MOST_HALVES, _MOST_COMPARED = 1_500, 300_000
_OUTER_CLAIMS, _TRIPLES = 100, 60
_FIRST_CLAIMS = 3


class Model(NamedTuple):
    """``score = sum over the ends of log sigmoid(end . signals + end_bias) + joint . signals + claim . signals + bias``."""

    end: Floats
    joint: Floats
    claim: Floats
    end_bias: float
    bias: float


@dataclass(frozen=True)
class Stories:
    """Candidates, in no order."""

    rows: Ints
    """Each story's claims, filled up with -1."""
    ends: tuple[Fitted, Fitted]
    worded: tuple[bool, bool]
    joints: Scores
    """The signals of each story's joints, summed."""
    claims: Scores
    """The signals of each story's claims, averaged."""

    @cached_property
    def sameness(self) -> Scores:
        return sameness(self.joints)

    def scores(self, model: Model) -> Floats:
        """Return the log-odds that each story answers the question."""
        scores = self.joints @ model.joint + self.claims @ model.claim + model.bias
        for end, worded in zip(self.ends, self.worded, strict=True):
            if worded:
                scores -= np.logaddexp(0, -(end.signals @ model.end + model.end_bias))
            else:
                scores += np.log(end.match.clip(1e-6))
        return np.asarray(scores.round(4), np.float64)


@cache
def fitted_model() -> Model:
    """Return the weights that ``benchmarks/fit_questions.py`` wrote."""
    saved = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    parts = {"end": END_SIGNALS, "joint": JOINT_SIGNALS, "claim": CLAIM_SIGNALS}
    end, joint, claim = (np.array([saved[part][name] for name in names]) for part, names in parts.items())
    return Model(end, joint, claim, saved["end_bias"], saved["bias"])


def stories_between(
    source: EndFit, target: EndFit, allowed: Flags, depth: int, walked: Sequence[Sequence[int]] = ()
) -> Stories:
    """Return the candidates among the allowed claims. ``walked`` adds chains of links, by their positions."""
    told, is_open = source.told, source.end.open or target.end.open
    starts, stops = source.rough * allowed, target.rough * allowed
    found = [
        _best(np.where(starts * stops > 0, starts + stops, 0), _SINGLE_OPEN if is_open else _SINGLE)[:, None]
    ]
    if depth > 1 and not is_open:
        found.append(_pairs(told, starts, stops))
    if depth > 2 and not is_open:
        found.append(_triples(told, starts, stops, allowed))
    found += [_along(told, links, source.rough, target.rough) for links in walked]
    rows = np.concatenate(
        [np.pad(each, ((0, 0), (0, MAX_DEPTH - each.shape[1])), constant_values=-1) for each in found]
    )
    rows = rows[firsts(hashed(*rows.T))] if len(rows) else rows

    lengths = (rows >= 0).sum(axis=1)
    joints = np.zeros((len(rows), len(JOINT_SIGNALS)), np.float32)
    for first, second in pairwise(rows.T):
        if len(at := np.flatnonzero(second >= 0)):
            joints[at] += joint_signals(told, first[at], second[at])
    claims = (_claim_signals(told, rows) * (rows >= 0)[..., None]).sum(axis=1) / lengths[:, None]
    ends = source.fitted(rows[:, 0]), target.fitted(rows[np.arange(len(rows)), lengths - 1])
    return Stories(
        rows, ends, (bool(source.phrases), bool(target.phrases)), joints, claims.astype(np.float32)
    )


def _best(scores: Scores | Floats, most: int) -> Ints:
    """Return the rows with the best scores above 0. Of equals, the one read last comes first."""
    rows = np.flatnonzero(scores > 0)[::-1]
    if len(rows) > most:
        rows = rows[scores[rows] >= np.partition(scores[rows], -most)[-most]]
    return rows[np.argsort(-scores[rows], kind="stable")[:most]]


def _pairs(told: Told, starts: Scores, stops: Scores) -> Ints:
    """Return the likeliest pairs of a claim that starts well and one that stops well."""
    first, second = (
        _best(each * (each > 0.45 * each.max(initial=0)), _MOST_HALVES) for each in (starts, stops)
    )
    while len(first) * len(second) > _MOST_COMPARED:
        most = max(len(first), len(second)) * 4 // 5
        first, second = first[:most], second[:most]
    claims = told.claims
    alike = told.name_vectors(1, first) @ told.name_vectors(0, second).T
    alike[claims.target[first][:, None] == claims.source[second]] = 1
    left, right = np.nonzero(alike >= least_likeness(told, first[:, None], second))
    scores = alike[left, right].round(3)
    first, second = first[left], second[right]
    scores += starts[first] + stops[second] + 0.4 * (claims.document[first] == claims.document[second])
    chosen = _best(scores * may_join(told, first, second), _PAIRS)
    return np.column_stack([first[chosen], second[chosen]])


def _triples(told: Told, starts: Scores, stops: Scores, allowed: Flags) -> Ints:
    """Return the likeliest stories in which a third claim joins the objects of a good start and a good stop."""
    claims, first, last = told.claims, _best(starts, _OUTER_CLAIMS), _best(stops, _OUTER_CLAIMS)
    middle = np.flatnonzero(
        allowed & np.isin(claims.source, claims.target[first]) & np.isin(claims.target, claims.source[last])
    )
    if not len(middle):
        return np.zeros((0, MAX_DEPTH), np.int64)

    def closeness(cause: Ints, effect: Ints) -> Floats:
        joined = (claims.target[cause] == claims.source[effect]) & may_join(told, cause, effect)
        return np.where(joined, 0.4 * (claims.document[cause] == claims.document[effect]), -np.inf)

    before = starts[first] + closeness(first, middle[:, None])
    after = stops[last] + closeness(middle[:, None], last)
    rows = np.column_stack([first[before.argmax(axis=1)], middle, last[after.argmax(axis=1)]])
    distinct = claims.source[rows[:, 0]] != claims.target[rows[:, 2]]
    return rows[_best(np.where(distinct, before.max(axis=1) + after.max(axis=1), 0), _TRIPLES)]


def _along(told: Told, links: Sequence[int], starts: Scores, stops: Scores) -> Ints:
    """Return a few stories over given links: from the first claims that fit best, on by the claims closest to them."""
    claims, backers = told.claims, [np.flatnonzero(told.link == link) for link in links]
    if not all(map(len, backers)):
        return np.zeros((0, 1), np.int64)
    opening = backers[0]
    told_on = np.isin(claims.document[opening], claims.document[backers[min(1, len(links) - 1)]])
    rows = [opening[_best(starts[opening] + np.float32(0.5) * told_on + np.float32(0.01), _FIRST_CLAIMS)]]
    for step, later in enumerate(backers[1:], 2):
        last = rows[-1][:, None]
        closeness = (
            0.3 * (claims.chunk[last] == claims.chunk[later])
            + 0.5 * (claims.document[last] == claims.document[later])
            + 0.2 * 0.5 ** (abs(claims.day[last] - claims.day[later]) / 365)
            + 2 * may_join(told, last, later)
        )
        rows.append(later[(closeness + stops[later] * (step == len(links))).argmax(axis=1)])
    return np.column_stack(rows)


def _claim_signals(told: Told, rows: Ints) -> Floats:
    signals = {
        "confidence": told.claims.confidence[rows],
        "hedged": told.hedged[rows],
        "signed": told.claims.sign[rows] != 0,
        "repeats": np.log(told.repeats[rows]) / 3,
        "length": told.index.lengths[told.sentence[rows]].clip(max=40) / 40,
    }
    return np.stack([signals[name] for name in CLAIM_SIGNALS], axis=-1)
