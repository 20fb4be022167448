"""Teach the gates: ``python -m training.gates LANGUAGE DATA work/train.jsonl work/run.npz``. Needs torch.

A gate tells from an early layer whether the whole network would find a link, so it learns from unlabelled text.
It writes ``work/run.gates.npz``, and prints what each threshold would lose and save on sentences that it has not seen.
"""

import json
import random
import re
import sys
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.network import WIDTH, Network
from training.sentences import Example

DEPTHS = (2, 4, 6)
UNLABELLED = {
    "beige-book": 1_500,
    "fomc-minutes": 200,
    "world-affairs": 700,
    "country-profiles": 200,
}
LABELLED, UNSEEN, HIDDEN, EPOCHS = 2_400, 700, 64, 5


class Gate(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden, self.token, self.sentence = (
            nn.Linear(WIDTH, HIDDEN),
            nn.Linear(HIDDEN, 1),
            nn.Linear(HIDDEN, 1),
        )

    def forward(self, sentences):
        """Return a logit for each sentence, and for each token whether it is in an end of a link."""
        hidden = self.hidden(functional.dropout(torch.cat(sentences).float(), 0.15, self.training)).relu()
        peaks = torch.stack([each.amax(0) for each in hidden.split([len(each) for each in sentences])])
        return self.sentence(peaks)[:, 0], self.token(hidden)[:, 0]


def sentences_of(data, examples):
    texts = random.sample(
        [json.loads(line)["text"] for line in examples.read_text("utf-8").splitlines()], LABELLED
    )
    benchmark = (data / "signed-links" / "en.jsonl").read_text("utf-8")
    for corpus, count in UNLABELLED.items():
        files = random.sample(sorted((data / corpus).iterdir()), 60)
        whole = " ".join(" ".join(file.read_text("utf-8") for file in files).split())
        found = [each for each in re.split(r"(?<=[a-z]{2}\.) (?=[A-Z])", whole) if 20 < len(each) < 300]
        texts += [each for each in random.sample(found, count) if each not in benchmark]
    return random.sample(texts, len(texts))


@torch.no_grad()
def taught(network, examples):
    """Yield for each sentence its early states, its best link's chance, and that of each of its tokens."""
    for at in range(0, len(examples), 16):
        batch = examples[at : at + 16]
        lengths, early = [len(each.ids) for each in batch], []
        states = network.embedded([each.ids for each in batch])
        for number, layer in enumerate(network.layers):
            early += [states.half().split(lengths)] if number in DEPTHS else []
            states = layer(states, lengths)
        words = torch.cat(
            [each.pooling @ own for each, own in zip(batch, states.split(lengths), strict=True)]
        )
        read = network.head(words, [len(each.pooling) for each in batch])
        for example, (_, link, _), *own in zip(batch, read, *early, strict=True):
            ends = torch.maximum(link.amax(0), link.amax(1)).sigmoid()
            yield own, ends.max(), ((example.pooling.T > 0) * ends).amax(1)


def fitted(rows, stage):
    gate, binary = Gate(), functional.binary_cross_entropy_with_logits
    optimizer = torch.optim.AdamW(gate.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 3e-3, total_steps=EPOCHS * (len(rows) // 32 + 1)
    )
    for _ in range(EPOCHS):
        random.shuffle(rows)
        for at in range(0, len(rows), 32):
            states, chances, ends = zip(*rows[at : at + 32], strict=True)
            sentences, tokens = gate([each[stage] for each in states])
            (binary(sentences, torch.stack(chances)) + 2 * binary(tokens, torch.cat(ends))).backward()
            optimizer.step(), schedule.step(), optimizer.zero_grad()
    return gate.eval()


def main(language, data, examples, checkpoint):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random.seed(0)
    network = Network(language).eval()
    network.load_state_dict(
        {name: torch.from_numpy(each) for name, each in np.load(checkpoint).items()}, strict=False
    )
    rows = list(
        taught(
            network,
            [
                Example({"text": text, "links": []}, network.tokenizer)
                for text in sentences_of(data, examples)
            ],
        )
    )
    unseen, weights = rows[:UNSEEN], {}
    linked = torch.stack([chance for _, chance, _ in unseen]) > 0.7
    for stage, depth in enumerate(DEPTHS):
        gate = fitted(rows[UNSEEN:], stage)
        weights |= {f"head.gate{depth}.{name}": each.numpy() for name, each in gate.state_dict().items()}
        chances = gate([states[stage] for states, _, _ in unseen])[0].sigmoid()
        for least in (0.05, 0.1, 0.15, 0.2, 0.3):
            lost, saved = ((chances[kind] < least).float().mean() for kind in (linked, ~linked))
            print(
                f"after {depth} layers, under {least}: {lost:.1%} of sentences with a link, {saved:.1%} of the others"
            )
    np.savez(checkpoint.with_suffix(".gates.npz"), **weights)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
