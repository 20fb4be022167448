"""A sentence as the network is trained on it, with its labels or with the chances that a teacher gave it."""

import re

import torch
from torch.nn import functional

from training.network import REACH

WORD = re.compile(r"\w+|[^\w\s]")
MOVES, STANCES = "ud?", "ahni"
DOUBTFUL = 0.65
"""The chance that is taught for a link on which careful readers could differ."""

Chances = list[torch.Tensor]
"""Each word's two roles and two reaches, and then each pair's link, two moves and stance."""


class Example:
    """A labelled sentence as tensors."""

    def __init__(self, row, tokenizer):
        coded, words = tokenizer.encode(row["text"]), [m.span() for m in WORD.finditer(row["text"])]
        self.ids, self.frozen, self.partial = coded.ids, None, row.get("only")
        self.chances = row.get("chances")
        self.word_spans, tokens = torch.tensor(words), torch.tensor(coded.offsets)
        inside = (tokens[None, :, 0] < self.word_spans[:, None, 1]) & (
            tokens[None, :, 1] > self.word_spans[:, None, 0]
        )
        self.pooling = inside / inside.sum(1, keepdim=True).clamp(min=1)
        self.links = [
            (self.words(*link[:2]), link[2], self.words(*link[3:5]), *link[5:]) for link in row["links"]
        ]

    def words(self, start, end):
        found = ((self.word_spans[:, 0] < end) & (self.word_spans[:, 1] > start)).nonzero()
        return slice(int(found[0]), int(found[-1]) + 1)

    def loss(self, gates, scores, link, kinds):
        if self.chances:
            return _from_teacher([each.float() for each in self.chances], scores, link, kinds)
        wanted, weights, roles = torch.zeros_like(link), torch.ones_like(link), torch.zeros(len(link), 2)
        if self.partial:  # Only one pair of phrases was judged.
            first, second = (self.words(*span) for span in self.partial)
            weights *= 0.15 if self.links else 0.0
            weights[first, second] = weights[second, first] = 1
        total, phrases = 0.0, set()
        for source, source_move, target, target_move, stance in self.links:
            chance = DOUBTFUL if stance.endswith("?") else 1.0
            wanted[source, target] = chance
            weights[source, target] = 2.5 / wanted[source, target].numel() ** 0.5
            for role, phrase in enumerate((source, target)):
                roles[phrase, role] = roles[phrase, role].clamp(min=chance)
                phrases.add((phrase.start, phrase.stop))
            block, share = kinds[source, target], chance / len(self.links) ** 0.3
            if source_move:
                total += (
                    1.5 * share * _wrong(block[..., :3] + scores[source, None, 2:5], MOVES.index(source_move))
                )
                total += (
                    1.5
                    * share
                    * _wrong(block[..., 3:6] + scores[None, target, 5:8], MOVES.index(target_move))
                )
            total += share * _wrong(block[..., 6:] + scores[None, target, 8:12], STANCES.index(stance[0]))
        for start, stop in () if self.partial else phrases:
            reach = torch.arange(stop - start).clamp(max=REACH - 1)
            total += 0.5 * functional.cross_entropy(scores[start:stop, 12 : 12 + REACH], reach)
            total += 0.5 * functional.cross_entropy(scores[start:stop, 12 + REACH :], reach.flip(0))
        binary = functional.binary_cross_entropy_with_logits
        total += 0.35 * binary(link, wanted, weights, reduction="sum")
        if not self.partial:
            total += 0.25 * binary(scores[:, :2], roles, reduction="sum")
            ends = roles.amax(1, keepdim=True).expand(-1, gates.shape[1])
            total += 0.03 * binary(self.pooling @ gates, ends, reduction="sum")
        if self.links or not self.partial:
            total += 0.2 * binary(gates.logsumexp(0) - 2, roles.max().expand(gates.shape[1]))
        return total


def _wrong(logits, right):
    return -logits.log_softmax(-1)[..., right].mean()


def _logits(scores, link, kinds):
    return [
        scores[:, :2],
        scores[:, 12 : 12 + REACH],
        scores[:, 12 + REACH :],
        link,
        kinds[..., :3] + scores[:, None, 2:5],
        kinds[..., 3:6] + scores[None, :, 5:8],
        kinds[..., 6:] + scores[None, :, 8:12],
    ]


def chances_of(scores, link, kinds) -> Chances:
    logits = enumerate(_logits(scores, link, kinds))
    return [each.sigmoid() if at in (0, 3) else each.softmax(-1) for at, each in logits]


def _from_teacher(chances, *scores):
    """The divergence from a teacher's chances, weighted about as labels are. Reaches and kinds count where it sees a link."""
    logits, binary = _logits(*scores), functional.binary_cross_entropy_with_logits
    ends, links = chances[0].amax(1), chances[3]
    shares = links / (links.sum() / 4).clamp(min=1) ** 0.6 / 4
    total = 0.0
    for at, weight in ((0, 0.25), (3, 0.35)):
        wanted = chances[at].clamp(1e-6, 1 - 1e-6)
        total += weight * (
            binary(logits[at], wanted, reduction="sum") - binary(wanted.logit(), wanted, reduction="sum")
        )
    for at, weights in ((1, 0.3 * ends), (2, 0.3 * ends), (4, 1.5 * shares), (5, 1.5 * shares), (6, shares)):
        apart = functional.kl_div(logits[at].log_softmax(-1), chances[at], reduction="none").sum(-1)
        total += (weights * apart).sum()
    return total
