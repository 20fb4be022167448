"""Let networks label sentences: ``python -m training.teach SENTENCES.txt TAUGHT.pt teacher=work/teacher.npz``. Needs torch.

SENTENCES has one to a line. TAUGHT holds the chances that the network gives, for ``train.py --taught``.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import torch

from training.network import Network
from training.sentences import Chances, Example, chances_of

_AT_ONCE = 24


@torch.no_grad()
def taught(network: Network, texts: list[str]) -> Iterator[Chances]:
    for at in range(0, len(texts), _AT_ONCE):
        batch = [
            Example({"text": text, "links": []}, network.tokenizer) for text in texts[at : at + _AT_ONCE]
        ]
        states = network.frozen_states([each.ids for each in batch])
        for _, *scores in network(states, [each.pooling for each in batch]):
            yield [each.half() for each in chances_of(*scores)]


def main(sentences: str, file: str, teacher: str) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    name, weights = teacher.split("=")
    network, texts = Network(name).eval(), Path(sentences).read_text("utf-8").splitlines()
    network.load_shipped(weights)
    torch.save(dict(zip(texts, taught(network, texts), strict=True)), file)


if __name__ == "__main__":
    main(*sys.argv[1:])
