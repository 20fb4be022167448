"""The reader's network in torch. ``correlator.extract.learned`` computes the same without it."""

import numpy as np
import torch
from safetensors import safe_open
from torch import nn
from torch.nn import functional

WIDTH, HEADS, PAIR_WIDTH = 384, 12, 128
FROZEN, LAYERS = 2, 10
GATES = (4, 6)
"""After so many layers, a word is taught to say whether it is an end of any link. ``gates.py`` builds on that."""
REACH = 10
"""A word points at the first and the last word of its phrase, fewer than so many words away."""
FARTHEST = 24
DROPOUT = 0.1


class _Product(torch.autograd.Function):
    """A linear map through numpy, whose OpenBLAS is nearly twice as fast as torch's MKL on AMD processors."""

    @staticmethod
    def forward(ctx, states, weight, bias):
        ctx.save_for_backward(states, weight)
        return torch.from_numpy(states.detach().numpy() @ weight.detach().numpy().T).add_(bias)

    @staticmethod
    def backward(ctx, slope):
        states, weight = (each.detach().numpy() for each in ctx.saved_tensors)
        slopes = slope.contiguous().numpy()
        return torch.from_numpy(slopes @ weight), torch.from_numpy(slopes.T @ states), slope.sum(0)


class Dense(nn.Linear):
    def forward(self, states):
        return _Product.apply(states, self.weight, self.bias)


_KEPT = (torch.rand(4_000_000, generator=torch.Generator().manual_seed(0)) > DROPOUT) / (1 - DROPOUT)


def _dropped(states, training):
    """Dropout from a stock of masks: drawing them afresh would take a tenth of the time."""
    if not training:
        return states
    start = np.random.randint(len(_KEPT) - states.numel())
    return states * _KEPT[start : start + states.numel()].view_as(states)


class Layer(nn.Module):
    """A BERT layer over sentences that are laid end to end, with no padding."""

    def __init__(self, weight):
        super().__init__()
        self.attend, self.mix = Dense(WIDTH, 3 * WIDTH), Dense(WIDTH, WIDTH)
        self.widen, self.narrow = Dense(WIDTH, 4 * WIDTH), Dense(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        for name, parts in PARTS.items():
            for kind in ("weight", "bias"):
                getattr(getattr(self, name), kind).data = torch.cat([weight(f"{p}.{kind}") for p in parts])

    def forward(self, states, lengths):
        attended = []
        for sentence in self.attend(states).split(lengths):
            query, key, value = sentence.view(1, -1, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4)
            heads = functional.scaled_dot_product_attention(query, key, value)
            attended.append(heads[0].transpose(0, 1).reshape(-1, WIDTH))
        states = self.first_norm(states + _dropped(self.mix(torch.cat(attended)), self.training))
        hidden = self.narrow(functional.gelu(self.widen(states)))
        return self.second_norm(states + _dropped(hidden, self.training))


PARTS = {
    "attend": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "mix": ["attention.output.dense"],
    "first_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "second_norm": ["output.LayerNorm"],
}
"""The names that a layer's parts have in the base model."""


class Head(nn.Module):
    """Scores every word, and every ordered pair of words."""

    def __init__(self):
        super().__init__()
        self.gates = nn.ModuleList(nn.Linear(WIDTH, 1) for _ in GATES)
        self.hidden = Dense(WIDTH, WIDTH)
        # Is a source, is a target, its move as each, its stance, the reach to either end of its phrase.
        self.word = Dense(2 * WIDTH, 2 + 3 + 3 + 4 + 2 * REACH)
        self.roles = Dense(2 * WIDTH, 5 * PAIR_WIDTH)
        self.distance = nn.Parameter(torch.zeros(2 * FARTHEST + 1, PAIR_WIDTH))
        self.deeper = Dense(PAIR_WIDTH, PAIR_WIDTH // 2)
        # Is a link, the two moves, the stance.
        self.pair = Dense(PAIR_WIDTH // 2, 1 + 3 + 3 + 4)
        self.pair.bias.data[0] = -2.0

    def forward(self, words, counts):
        words = _dropped(words, self.training)
        words = torch.cat([words, functional.gelu(self.hidden(words))], 1)
        for scores, roles in zip(
            self.word(words).split(counts), self.roles(words).split(counts), strict=True
        ):
            source, target, left, right, passed = roles.chunk(5, 1)
            places = torch.arange(len(roles))
            apart = places[None] - places[:, None]
            sums = passed.cumsum(0)
            between = (sums[None] - sums[:, None]) * (apart.sign() / apart.abs().clamp(min=1).sqrt())[
                ..., None
            ]
            cells = source[:, None] + target[None] + left[:, None] * right[None] + 0.5 * between
            cells = cells + functional.embedding(apart.clamp(-FARTHEST, FARTHEST) + FARTHEST, self.distance)
            pairs = self.pair(self.deeper(cells.relu().flatten(0, 1)).relu()).view(len(roles), len(roles), -1)
            link = (
                pairs[..., 0]
                + functional.logsigmoid(scores[:, None, 0])
                + functional.logsigmoid(scores[None, :, 1])
            )
            yield scores, link, pairs[..., 1:]


class Network(nn.Module):
    def __init__(self, base_weights):
        super().__init__()
        with safe_open(base_weights, "pt") as base:
            self._base = {
                key.removeprefix("roberta.embeddings."): base.get_tensor(key)
                for key in base.keys()  # noqa: SIM118
                if ".embeddings." in key
            }
            self.layers = nn.ModuleList(
                Layer(lambda name, n=n: base.get_tensor(f"roberta.encoder.layer.{n}.{name}").clone())
                for n in range(LAYERS)
            )
        self.layers[:FROZEN].requires_grad_(False)
        self.head = Head()

    @torch.no_grad()
    def frozen_states(self, sentences):
        """Return what the layers that are not trained make of each list of token ids."""
        lengths, base = [len(ids) for ids in sentences], self._base
        states = base["word_embeddings.weight"][torch.tensor([i for ids in sentences for i in ids])]
        states += torch.cat([base["position_embeddings.weight"][2 : 2 + n] for n in lengths])
        states += base["token_type_embeddings.weight"][0]
        states = functional.layer_norm(states, (WIDTH,), base["LayerNorm.weight"], base["LayerNorm.bias"])
        for layer in self.layers[:FROZEN]:
            states = layer.eval()(states, lengths)
        return states.half().split(lengths)

    def forward(self, frozen, poolings):
        """Yield for each sentence its gates' logits, its words' scores, and its pairs' links and kinds."""
        lengths, gates = [len(each) for each in frozen], []
        states = _dropped(torch.cat(frozen).float(), self.training)
        for number in range(FROZEN, LAYERS):
            states = self.layers[number](states, lengths)
            if number + 1 in GATES:
                gates.append(self.head.gates[len(gates)](states))
        words = torch.cat(
            [pooling @ each for pooling, each in zip(poolings, states.split(lengths), strict=True)]
        )
        read = self.head(words, [len(pooling) for pooling in poolings])
        for gate, scores in zip(torch.cat(gates, 1).split(lengths), read, strict=True):
            yield gate, *scores
