"""Trains the networks of ``graph/meaning/bearings.py``, and writes their weights into the package. Needs torch.

    python -m training.polarity.train

It takes about six minutes on one core, most of it for the vectors.

Each line of ``sides_*.txt``, which a model wrote, holds phrases that rise together, a bar, and phrases that move against
them. Every tenth line is left out, to print how well pairs are told. Those pairs are harder than real ones, and far more
often opposites, so the two log-odds in ``bearings.py`` were fitted to model-judged pairs from real answers.
On those, more lines than these gained nothing, and nor did fine-tuning the embedder.
"""

from importlib.resources import files
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout

from correlator.graph.meaning.bearings import MOST_WORDS, SCALE, SHARPNESS, lemmas_of
from correlator.graph.meaning.text_vectors import TextVectors
from correlator.graph.meaning.vectors import ANCHORS, centred, embedded
from correlator.language.models.embedder import load_name_embedder

_VECTOR, _WIDTH, _BEARING = 384, 96, 16
_NETWORKS, _EPOCHS, _BATCH, _DROPPED = 3, 6, 24, 0.2


class Phrases(NamedTuple):
    """Those of one or more lines."""

    whole: Tensor
    words: Tensor
    """Filled up with zeros."""
    line: Tensor
    side: Tensor


class Network(nn.Module):
    """One of those that ``bearings.bearing`` runs."""

    def __init__(self) -> None:
        super().__init__()
        self.whole, self.words = nn.Linear(_VECTOR, _WIDTH), nn.Linear(_VECTOR, _WIDTH)
        self.hidden, self.bearing = nn.Linear(3 * _WIDTH, _WIDTH), nn.Linear(_WIDTH, _BEARING)

    def forward(self, phrases: Phrases) -> tuple[Tensor, Tensor]:
        """Return the log-odds that each pair within a line are opposites, and whether they are."""
        each = self._layer(self.words, phrases.words * SCALE) * phrases.words.any(2, keepdim=True)
        own = self._layer(self.whole, phrases.whole * SCALE)
        hidden = self._layer(self.hidden, torch.cat([each.sum(1) / 2, each.amax(1), own], 1))
        bearings, pairs = self.bearing(hidden).tanh(), (phrases.line[:, None] == phrases.line).triu(1)
        return (-SHARPNESS * bearings @ bearings.T)[pairs], (phrases.side[:, None] != phrases.side)[pairs]

    def _layer(self, layer: nn.Linear, values: Tensor) -> Tensor:
        return layer(dropout(values, _DROPPED, self.training)).relu()


def read_lines() -> list[Phrases]:
    lines = [
        [
            (phrase.strip(), lemmas_of(phrase.strip(), language), side)
            for side, phrases in enumerate(line.split("|"))
            for phrase in phrases.split(";")
            if phrase.strip()
        ]
        for language in ("en", "pl")
        for line in Path(__file__).with_name(f"sides_{language}.txt").read_text("utf-8").splitlines()
    ]
    lemmas = sorted({lemma for line in lines for _, own, _ in line for lemma in own})
    vectors = centred(np.array(embedded(load_name_embedder(), [*ANCHORS, *lemmas])))
    of_word, found = dict(zip(lemmas, vectors, strict=True)), []
    for number, line in enumerate(lines):
        texts, own, sides = zip(*line, strict=True)
        words = np.zeros((len(line), MOST_WORDS, _VECTOR), np.float32)
        for row, each in zip(words, own, strict=True):
            row[: len(each)] = np.reshape([of_word[lemma] for lemma in each], (-1, _VECTOR))
        whole = TextVectors().codes(texts).astype(np.float32)
        found.append(Phrases(*map(torch.tensor, (whole, words, [number] * len(line), sides))))
    return found


def joined(lines: list[Phrases]) -> Phrases:
    return Phrases(*map(torch.cat, zip(*lines, strict=True)))


def trained(lines: list[Phrases], seed: int) -> Network:
    torch.manual_seed(seed)
    network, random, starts = Network(), Random(seed), range(0, len(lines), _BATCH)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, _EPOCHS * len(starts), pct_start=0.1)
    for _ in range(_EPOCHS):
        shuffled = random.sample(lines, len(lines))
        for start in starts:
            odds, opposite = network(joined(shuffled[start : start + _BATCH]))
            optimiser.zero_grad()
            binary_cross_entropy_with_logits(odds, opposite.float()).backward()
            optimiser.step()
            rates.step()
    return network.eval()


def main() -> None:
    lines = read_lines()
    taught = [line for number, line in enumerate(lines) if number % 10]
    networks = [trained(taught, seed) for seed in range(_NETWORKS)]
    odds, opposite = zip(*(network(joined(lines[::10])) for network in networks), strict=True)
    right = (sum(odds) > 0) == opposite[0]
    print(f"{right.float().mean():.0%} of {len(right)} pairs that were left out are right")
    states = [network.state_dict() for network in networks]
    weights = {name: np.array([each[name].numpy() for each in states], np.float16) for name in states[0]}
    np.savez(str(files("correlator.graph.meaning").joinpath("bearings.npz")), **weights)


if __name__ == "__main__":
    main()
