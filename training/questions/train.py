"""Trains the question tagger, and writes its weights into the package. Needs torch."""

import argparse
import shelve
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout

from correlator.language.models.embedder import DEFAULT_NAME_EMBEDDER
from correlator.language.models.encoder import load_encoder
from correlator.pattern.questions import tagger
from correlator.pattern.questions.tokens import features, token_states
from training.questions.examples import Example, example
from training.questions.written import recombined, written

_WIDTH, _HIDDEN, _STATE = 96, 96, 384
_BATCH, _FEATURES = 48, 6
_ENCODED, _PLAIN = 5_000, 8_000
"""How many questions of each making are read with the encoder, and how many new ones an epoch reads without."""
_LEAST_COUNT = 14
_UNKNOWN_WORDS = 0.1
"""The share of words that are hidden in training, so that it learns to read words it has never seen."""

Item = tuple[Tensor, Tensor, int, Tensor | None]
"""A question's feature rows, labels, class and states."""


class Network(nn.Module):
    """What ``tagger.tag`` computes."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.spelling = nn.Embedding(rows, _WIDTH, padding_idx=0)
        self.spelling.weight.data *= 0.1
        self.meaning = nn.Linear(_STATE, _WIDTH)
        self.lstm = nn.LSTM(
            _WIDTH, _HIDDEN, tagger.LAYERS, batch_first=True, bidirectional=True, dropout=0.15
        )
        self.labels = nn.Linear(2 * _HIDDEN, len(tagger.LABELS))
        self.classes = nn.Linear(2 * _HIDDEN, len(tagger.CLASSES))

    def forward(self, rows: Tensor, states: Tensor | None) -> tuple[Tensor, Tensor]:
        hidden = torch.rand(*rows.shape[:2], 1) < _UNKNOWN_WORDS
        values = self.spelling(rows.masked_fill(hidden & (torch.arange(_FEATURES) >= _FEATURES - 2), 0)).sum(
            2
        )
        if states is not None:
            values = values + self.meaning(
                states - states.mean(1, keepdim=True) + 0.3 * torch.randn_like(states)
            )
        values = self.lstm(dropout(values, 0.15))[0]
        return self.labels(values), self.classes(values.amax(1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", help="a file that keeps the encoder's states between runs")
    parser.add_argument("--epochs", type=int, default=14)
    parser.add_argument("--resume", type=Path, help="weights to go on from, at a lower rate")
    parser.add_argument("--output", type=Path, default=Path(tagger.__file__).with_suffix(".npz"))
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)

    seeds, random = range(_ENCODED, _ENCODED + _PLAIN * options.epochs), Random(0)
    plain = [(example if seed % 3 == 2 or seed % 4 == 0 else recombined)(seed) for seed in seeds]
    # Few of the written questions are not about influence.
    plain = random.sample(plain, len(plain)) + 2 * [each for each in plain if each.kind == "other"]
    counts = Counter(name for each in plain[:40_000] for token in each.tokens for name in features(token))
    names = ["", *sorted(name for name, count in counts.items() if count >= _LEAST_COUNT)]
    if options.resume:
        saved = dict(np.load(options.resume))
        names = saved.pop("features").tobytes().decode().split("\n")
    rows = {name: row for row, name in enumerate(names)}

    def encoded(examples: list[Example]) -> list[Item]:
        states = encoded_states(examples, options.cache)
        return [_item(each, rows, own) for each, own in zip(examples, states, strict=True)]

    whole = encoded(written())
    made = encoded([make(seed) for make in (example, recombined) for seed in range(_ENCODED)])
    unencoded = [_item(each, rows, None) for each in plain]
    epochs = [
        _batches(whole + random.sample(made, _ENCODED) + unencoded[at :: options.epochs], random)
        for at in range(options.epochs)
    ]
    network = Network(len(names))
    if options.resume:
        network.load_state_dict({name: torch.from_numpy(value) for name, value in saved.items()})
    network = _trained(network, epochs, 1.2e-3 if options.resume else 6e-3)
    weights = {name: value.numpy().astype(np.float16) for name, value in network.state_dict().items()}
    np.savez_compressed(
        options.output, features=np.frombuffer("\n".join(names).encode(), np.uint8), **weights
    )


def encoded_states(examples: list[Example], cache: str) -> list[NDArray[np.float16]]:
    """Return the encoder's states for each question, working out only those that the cache lacks."""
    with shelve.open(cache) as known:
        for each in examples:
            if each.text not in known:
                known[each.text] = token_states(load_encoder(DEFAULT_NAME_EMBEDDER), each.tokens).astype("f2")
        return [known[each.text] for each in examples]


def _item(each: Example, rows: dict[str, int], states: NDArray[np.float16] | None) -> Item:
    known = [([rows.get(name, 0) for name in features(token)] + [0] * _FEATURES) for token in each.tokens]
    return (
        torch.tensor([row[:_FEATURES] for row in known]),
        torch.tensor([tagger.LABELS.index(label) for label in each.labels]),
        tagger.CLASSES.index(each.kind),
        None if states is None else torch.from_numpy(states),
    )


def _batches(items: list[Item], random: Random) -> list[list[Item]]:
    """Batch questions of one length, so that nothing is padded."""
    alike = defaultdict(list)
    for item in random.sample(items, len(items)):
        alike[len(item[0]), item[3] is None].append(item)
    batches = [group[at : at + _BATCH] for group in alike.values() for at in range(0, len(group), _BATCH)]
    return random.sample(batches, len(batches))


def _trained(network: Network, epochs: list[list[list[Item]]], rate: float) -> Network:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, sum(map(len, epochs)), pct_start=0.1)
    for number, batches in enumerate(epochs, 1):
        total = 0.0
        for batch in batches:
            rows, labels, kinds, states = zip(*batch, strict=True)
            found = network(torch.stack(rows), None if states[0] is None else torch.stack(states).float())
            loss = cross_entropy(found[0].flatten(0, 1), torch.cat(labels), label_smoothing=0.02)
            loss = (loss + 0.3 * cross_entropy(found[1], torch.tensor(kinds))) * len(batch) / _BATCH
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {number}: loss {total / len(batches):.3f}", flush=True)
    return network


if __name__ == "__main__":
    main()
