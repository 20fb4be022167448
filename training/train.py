"""Train the reader: ``python -m training.train LANGUAGE EXAMPLES.jsonl CHECKPOINT --minutes 90``. Needs torch.

The examples are read again whenever their file changes, and a run goes on from its checkpoint.
``--after`` starts a new run from a finished one, and favours the examples which that one never saw.
Given the shipped weights in place of a checkpoint, it starts from those.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from training.network import BASES, Network
from training.sentences import Example

ROUND, HEAD_RATE, WARM_STEPS = 400, 1.2e-3, 120
SAVED_EVERY_SECONDS = 600
TAUGHT = 0.6
"""How often a sentence that only a teacher labelled is shown, beside a labelled one."""
KNOWN = 0.55
"""How often an example that an earlier run learned is shown, beside a new one."""


class Stock:
    """The examples, handed out so that those which were seen least, or are still wrong, come first."""

    def __init__(self, file, tokenizer, seen, known, tokens, taught):
        self.tokenizer, self.known, self.tokens = tokenizer, known, tokens
        self.taught = {
            text: {"set": "taught", "text": text, "links": [], "chances": each, "weight": TAUGHT}
            for text, each in taught.items()
        }
        self.file, self.seen, self.stamp, self.examples, self.rows = file, seen, None, {}, {}

    def batches(self):
        if self.stamp != (stamp := self.file.stat().st_mtime):
            self.stamp = stamp
            self.rows = self.taught | {
                row["text"]: row for row in map(json.loads, self.file.read_text("utf-8").splitlines())
            }
            self.examples = {
                text: each
                for text, each in self.examples.items()
                if each[0] is self.taught.get(text) or each[0] == self.rows.get(text)
            }
        # A newcomer starts a little behind the rest, or it would be shown several times running.
        floor = np.median([self.seen[text] for text in self.rows if text in self.seen] or [0]) - 1.2
        for text in self.rows:
            self.seen.setdefault(text, max(floor, 0) + random.random() + (text in self.known))
        chosen = sorted(self.rows, key=lambda text: self.seen[text] + 1.5 * random.random())[:ROUND]
        random.shuffle(chosen)
        batch = []
        for text in chosen:
            if text not in self.examples:
                self.examples[text] = self.rows[text], Example(self.rows[text], self.tokenizer)
            batch.append(self.examples[text])
            if sum(len(example.ids) for _, example in batch) >= self.tokens:
                yield batch
                batch = []

    def note(self, row, loss):
        rest = 8.0 if loss < 0.03 and not row["links"] else 1.7 if loss < 0.3 else 1.0
        self.seen[row["text"]] += rest / row.get("weight", 1.0) / (KNOWN if row["text"] in self.known else 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=BASES)
    parser.add_argument("examples", type=Path)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument(
        "--minutes", type=float, default=90, help="the whole run, in processor time, with what was run before"
    )
    parser.add_argument("--after", type=Path, help="the checkpoint of a finished run, or shipped weights")
    parser.add_argument("--rate", type=float, default=1.7e-4, help="the last layer's highest learning rate")
    parser.add_argument("--tokens", type=int, default=420, help="the size of a batch")
    parser.add_argument("--taught", type=Path, help="more sentences, as teach.py labelled them")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    network = Network(options.language)
    groups = [
        {"params": layer.parameters(), "peak": options.rate * 0.93 ** (len(network.layers) - 1 - n)}
        for n, layer in enumerate(network.layers)
        if n >= network.frozen
    ]
    groups.append({"params": network.head.parameters(), "peak": HEAD_RATE})
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    trained = {name: each for name, each in network.named_parameters() if each.requires_grad}
    if is_shipped := options.after and options.after.suffix == ".npz":
        network.load_shipped(options.after)
    state = {
        "step": 0,
        "seconds": 0.0,
        "seen": {},
        "known": set(),
        "average": {n: p.detach().clone() for n, p in trained.items()},
    }
    if options.checkpoint.exists():
        state = torch.load(options.checkpoint, weights_only=False)
    elif options.after and not is_shipped:
        state = torch.load(options.after, weights_only=False)
        state |= {"step": 0, "seconds": 0.0, "seen": {}, "known": set(state["seen"])}
    if "network" in state:
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
    random.seed(state["step"])
    np.random.seed(state["step"])
    taught = torch.load(options.taught) if options.taught else {}
    stock = Stock(options.examples, network.tokenizer, state["seen"], state["known"], options.tokens, taught)
    began, saved = time.process_time() - state["seconds"], time.process_time()
    losses, tokens, height = defaultdict(list), 0, 0.7 if options.after else 1
    while (done := (time.process_time() - began) / 60 / options.minutes) < 1:
        for batch in stock.batches():
            state["step"] += 1
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(state["step"] / WARM_STEPS, height, (1.04 - done) / 0.7)
            for (row, _), loss in zip(batch, _step(network, [example for _, example in batch]), strict=True):
                stock.note(row, loss)
                losses[row["set"]].append(loss)
            tokens += sum(len(example.ids) for _, example in batch)
            torch.nn.utils.clip_grad_norm_(trained.values(), 5, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            if state["step"] % 8 == 0:
                for name, average in state["average"].items():
                    average.lerp_(trained[name].detach(), max(0.015, 40 / (40 + state["step"])))
        if (
            time.process_time() - saved > SAVED_EVERY_SECONDS
            or time.process_time() - began >= 60 * options.minutes
        ):
            state |= {
                "seconds": time.process_time() - began,
                "network": network.state_dict(),
                "optimizer": optimizer.state_dict(),
            }
            _save(state, options.checkpoint)
            means = ", ".join(f"{name} {np.mean(each):.2f}" for name, each in sorted(losses.items()))
            print(
                f"{done:.0%}, step {state['step']}, {tokens / (time.process_time() - saved):.0f} tokens/s: {means}",
                flush=True,
            )
            losses, tokens, saved = defaultdict(list), 0, time.process_time()


def _step(network, examples):
    if fresh := [example for example in examples if example.frozen is None]:
        for example, states in zip(fresh, network.frozen_states([each.ids for each in fresh]), strict=True):
            example.frozen = states
    read = network([each.frozen for each in examples], [each.pooling for each in examples])
    losses = torch.stack([example.loss(*scores) for example, scores in zip(examples, read, strict=True)])
    (losses.sum() / 12).backward()
    return losses.tolist()


def _save(state, checkpoint):
    """Write the checkpoint, and beside it the running average of the weights, which is what gets shipped."""
    scratch = checkpoint.with_suffix(".new.npz")
    torch.save(state, scratch)
    scratch.replace(checkpoint)
    np.savez(scratch, **{name: each.numpy() for name, each in state["average"].items()})
    scratch.replace(checkpoint.with_suffix(".npz"))


if __name__ == "__main__":
    main()
