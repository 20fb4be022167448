"""The reader's network in torch. ``correlator.extract.learned`` computes the same without it."""

import re

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional

WIDTH, PAIR_WIDTH = 384, 128
TRAINED = 8
"""The number of layers that are trained. They are the last that are kept of the base model."""
GATES = (4, 6)
"""After so many layers, a word is taught to say whether it is an end of any link. ``gates.py`` builds on that."""
REACH = 10
"""A word points at the first and the last word of its phrase, fewer than so many words away."""
FARTHEST = 24
MOST_APART = 128
"""Tokens that are further apart count as so far apart."""
DROPOUT = 0.1
BASES = {
    "en": ("cross-encoder/nli-deberta-v3-xsmall", 11),
    "pl": ("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", 10),
    "teacher": ("cross-encoder/nli-deberta-v3-base", 11),
}
"""Each language's base model, and how many of its layers are kept."""
_HAS_TILES = torch.cpu._is_amx_tile_supported()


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
        if not _HAS_TILES or self.in_features < WIDTH:
            return _Product.apply(states, self.weight, self.bias)
        # Intel's matrix tiles are four times as fast, in 16 bits. Each new shape is compiled, hence the padding.
        padded = functional.pad(states.bfloat16(), (0, 0, 0, -len(states) % 32))
        return functional.linear(padded, self.weight.bfloat16())[: len(states)] + self.bias


_KEPT = (torch.rand(4_000_000, generator=torch.Generator().manual_seed(0)) > DROPOUT) / (1 - DROPOUT)


def _dropped(states, training):
    """Dropout from a stock of masks: drawing them afresh would take a tenth of the time."""
    if not training:
        return states
    start = np.random.randint(len(_KEPT) - states.numel())
    return states * _KEPT[start : start + states.numel()].view_as(states)


class Layer(nn.Module):
    """A BERT layer over sentences that are laid end to end, with no padding."""

    def __init__(self, weight, epsilon=1e-5):
        super().__init__()
        width = len(weight("output.dense.bias"))
        self.attend, self.mix = Dense(width, 3 * width), Dense(width, width)
        self.widen, self.narrow = Dense(width, 4 * width), Dense(4 * width, width)
        self.first_norm, self.second_norm = nn.LayerNorm(width, epsilon), nn.LayerNorm(width, epsilon)
        for name, parts in PARTS.items():
            for kind in ("weight", "bias"):
                getattr(getattr(self, name), kind).data = torch.cat([weight(f"{p}.{kind}") for p in parts])

    def forward(self, states, lengths):
        attended = [self.attention(sentence) for sentence in self.attend(states).split(lengths)]
        states = self.first_norm(states + _dropped(self.mix(torch.cat(attended)), self.training))
        hidden = self.narrow(functional.gelu(self.widen(states)))
        return self.second_norm(states + _dropped(hidden, self.training))

    def attention(self, sentence):
        query, key, value = sentence.view(1, -1, 3, 12, WIDTH // 12).permute(2, 0, 3, 1, 4)
        return functional.scaled_dot_product_attention(query, key, value)[0].transpose(0, 1).flatten(1)


class RelativeLayer(Layer):
    """A DeBERTa layer, whose attention also weighs how far apart two tokens are.

    What each distance means stays as the base model has it, so nothing of it has to be shipped.
    """

    def __init__(self, weight, distances):
        super().__init__(lambda name: weight(re.sub(r"(query|key|value)", r"\1_proj", name)), 1e-7)
        with torch.no_grad():
            parts = functional.linear(distances, self.attend.weight, self.attend.bias)
            self._queries, self._keys, _ = parts.view(len(parts), 3, -1, 64).permute(1, 2, 3, 0).contiguous()

    def attention(self, sentence):
        query, key, value = sentence.view(len(sentence), 3, -1, 64).permute(1, 2, 0, 3)
        places, reach = torch.arange(len(sentence)), min(len(sentence) - 1, MOST_APART)
        apart = ((places[:, None] - places[None]).clamp(-reach, reach) + reach).expand(len(key), -1, -1)
        near = slice(MOST_APART - reach, MOST_APART + reach + 1)
        scores = query @ key.mT + (query @ self._keys[..., near]).gather(2, apart)
        scores = scores + (key @ self._queries[..., near]).mT.gather(1, apart)
        return ((scores / (3 * 64) ** 0.5).softmax(-1) @ value).transpose(0, 1).flatten(1)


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

    def __init__(self, width):
        super().__init__()
        self.gates = nn.ModuleList(nn.Linear(width, 1) for _ in GATES)
        self.hidden = Dense(width, WIDTH)
        # Is a source, is a target, its move as each, its stance, the reach to either end of its phrase.
        self.word = Dense(width + WIDTH, 2 + 3 + 3 + 4 + 2 * REACH)
        self.roles = Dense(width + WIDTH, 5 * PAIR_WIDTH)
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
    def __init__(self, language):
        super().__init__()
        model, depth = BASES[language]
        self.tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
        self.tokenizer.no_padding()
        tensors = load_file(hf_hub_download(model, "model.safetensors"))
        self._base = base = {key.partition(".")[2]: each for key, each in tensors.items()}
        weights = [lambda name, n=n: base[f"encoder.layer.{n}.{name}"].clone() for n in range(depth)]
        if (distances := base.get("encoder.rel_embeddings.weight")) is None:
            self.layers = nn.ModuleList(map(Layer, weights))
        else:
            distances = self._normed(distances, "encoder")[256 - MOST_APART : 256 + MOST_APART + 1]
            self.layers = nn.ModuleList(RelativeLayer(each, distances) for each in weights)
        self.frozen = depth - TRAINED
        self.layers[: self.frozen].requires_grad_(False)
        self.head = Head(len(base["embeddings.LayerNorm.bias"]))

    def load_shipped(self, file):
        """Take the weights that ``export.py`` wrote."""
        shipped = np.load(file)

        def weight(name):
            return torch.from_numpy(shipped[name] * shipped.get(f"{name}.scales", 1)).float()

        for name, each in self.named_parameters():
            if name in shipped:
                each.data = weight(name)
            elif name.startswith("layers.") and each.requires_grad:
                _, number, part, kind = name.split(".")
                each.data = torch.cat([weight(f"encoder.layer.{number}.{p}.{kind}") for p in PARTS[part]])

    def _normed(self, states, part, epsilon=1e-7):
        scale, bias = (self._base[f"{part}.LayerNorm.{kind}"] for kind in ("weight", "bias"))
        return functional.layer_norm(states, bias.shape, scale, bias, epsilon)

    def embedded(self, sentences):
        """Return the first layer's input for lists of token ids, laid end to end."""
        states = self._base["embeddings.word_embeddings.weight"][[i for ids in sentences for i in ids], :]
        if (positions := self._base.get("embeddings.position_embeddings.weight")) is not None:
            states += torch.cat([positions[2 : 2 + len(ids)] for ids in sentences])
            states += self._base["embeddings.token_type_embeddings.weight"][0]
        return self._normed(states, "embeddings", 1e-7 if positions is None else 1e-5)

    @torch.no_grad()
    def frozen_states(self, sentences):
        """Return what the layers that are not trained make of each list of token ids."""
        lengths, states = [len(ids) for ids in sentences], self.embedded(sentences)
        for layer in self.layers[: self.frozen]:
            states = layer.eval()(states, lengths)
        return states.half().split(lengths)

    def forward(self, frozen, poolings):
        """Yield for each sentence its gates' logits, its words' scores, and its pairs' links and kinds."""
        lengths, gates = [len(each) for each in frozen], []
        states = _dropped(torch.cat(frozen).float(), self.training)
        for number in range(self.frozen, len(self.layers)):
            states = self.layers[number](states, lengths)
            if number + 1 in GATES:
                gates.append(self.head.gates[len(gates)](states))
        words = torch.cat(
            [pooling @ each for pooling, each in zip(poolings, states.split(lengths), strict=True)]
        )
        read = self.head(words, [len(pooling) for pooling in poolings])
        for gate, scores in zip(torch.cat(gates, 1).split(lengths), read, strict=True):
            yield gate, *scores
