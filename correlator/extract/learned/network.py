"""Run the reader's network on sentences. ``training/network.py`` is the same network in torch."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf, expit, log_expit, softmax

from correlator.extract.learned.model_files import GATES, MOST_TOKENS
from correlator.language.models.encoder import open_session

Floats = NDArray[np.floating[Any]]

_WORD = re.compile(r"\w+|[^\w\s]")
_LEAST_GATES = {2: 0.05, 4: 0.05, 6: 0.1}
"""The chance of holding a link that a sentence needs after so many layers. Each loses about 1% of those that do."""
_LEAST_END = 0.04
"""The chance of being an end that a word needs to be paired with others."""
_REACH = 10
_FARTHEST = 24


@dataclass(frozen=True)
class Scores:
    """The network's chances for the words of a sentence that may be ends of links."""

    words: list[tuple[int, int]]
    """Where every word of the sentence starts and ends."""
    candidates: NDArray[np.intp]
    """Which words the other fields are about."""
    before: Floats
    """For each candidate, the chance that its phrase starts 0, 1, 2 ... words before it."""
    after: Floats
    links: Floats
    """For each ordered pair of candidates, the chance that the first is in a source and the second in its target."""
    source_moves: Floats
    """For each pair: up, down or not said."""
    target_moves: Floats
    stances: Floats
    """For each pair: asserted, hedged, denied or intended."""


class Network:
    """Reads one sentence at a time, since int8 results would otherwise depend on the rest of a batch."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._stages = [open_session(folder / f"stage{number}.onnx") for number in range(len(GATES) + 1)]
        # Mapped, so that processes share it, and only the words in use are ever in memory.
        self._vocabulary = np.load(folder / "words.npy", mmap_mode="r")
        with np.load(folder / "head.npz") as head:
            self._weights: dict[str, Floats] = {name: head[name].astype(np.float32) for name in head}
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def scores(self, texts: Sequence[str]) -> list[Scores | None]:
        """Return the chances of each sentence's links, or None if it plainly has none.

        All pass one stage before the next begins, which keeps its weights in the processor's cache.
        """
        tokens = [self._tokenizer.encode(text) for text in texts]
        words = [[word.span() for word in _WORD.finditer(text)] for text in texts]
        states = {at: self._embedded(each.ids) for at, each in enumerate(tokens) if len(words[at]) > 1}
        for depth, stage in zip((*GATES, 0), self._stages, strict=True):
            states = {at: stage.run(None, {"states": each[None]})[0][0] for at, each in states.items()}
            states = {at: each for at, each in states.items() if not depth or self._passes(each, depth)}
        return [
            self._scores(states[at], words[at], np.array(each.offsets)) if at in states else None
            for at, each in enumerate(tokens)
        ]

    def _scores(
        self, states: Floats, words: list[tuple[int, int]], offsets: NDArray[np.intp]
    ) -> Scores | None:
        spans = np.array(words)
        inside = (offsets[None, :, 0] < spans[:, None, 1]) & (offsets[None, :, 1] > spans[:, None, 0])
        states = (inside / np.maximum(inside.sum(1, keepdims=True), 1)).astype(np.float32) @ states
        hidden = self._dense(states, "hidden")
        states = np.hstack([states, hidden * (1 + erf(hidden / 2**0.5)) / 2])
        own = self._dense(states, "word")
        candidates = np.flatnonzero((expit(own[:, :2].max(1)) >= _LEAST_END) & inside.any(1))
        if len(candidates) < 2:
            return None
        pairs, own = self._pairs(states, candidates), own[candidates]
        return Scores(
            words,
            candidates,
            softmax(own[:, 12 : 12 + _REACH], -1),
            softmax(own[:, 12 + _REACH :], -1),
            expit(pairs[..., 0] + log_expit(own[:, None, 0]) + log_expit(own[None, :, 1])),
            softmax(pairs[..., 1:4] + own[:, None, 2:5], -1),
            softmax(pairs[..., 4:7] + own[None, :, 5:8], -1),
            softmax(pairs[..., 7:] + own[None, :, 8:12], -1),
        )

    def _embedded(self, ids: list[int]) -> Floats:
        weights = self._weights
        states = self._vocabulary[ids] * weights["word_scales"][ids]
        epsilon = 1e-7  # DeBERTa's, which adds no positions here.
        if "positions" in weights:
            states, epsilon = states + weights["positions"][: len(ids)], 1e-5
        states = (states - states.mean(1, keepdims=True)) / np.sqrt(states.var(1, keepdims=True) + epsilon)
        return np.asarray(states * weights["norm.weight"] + weights["norm.bias"])

    def _passes(self, states: Floats, depth: int) -> bool:
        peaks = self._dense(states, f"gate{depth}.hidden").max(0, initial=0)
        return bool(expit(self._dense(peaks, f"gate{depth}.sentence")[0]) >= _LEAST_GATES[depth])

    def _pairs(self, states: Floats, candidates: NDArray[np.intp]) -> Floats:
        """Score each pair from its two words, their distance, and the words between them."""
        *roles, passed = np.split(self._dense(states, "roles"), 5, axis=1)
        source, target, left, right, sums = (each[candidates] for each in (*roles, passed.cumsum(0)))
        apart = candidates[None] - candidates[:, None]
        shares = (np.sign(apart) / np.sqrt(np.maximum(np.abs(apart), 1))).astype(np.float32)
        cells = source[:, None] + target[None] + left[:, None] * right[None]
        cells += 0.5 * (sums[None] - sums[:, None]) * shares[..., None]
        cells += self._weights["distance"][np.clip(apart, -_FARTHEST, _FARTHEST) + _FARTHEST]
        return self._dense(np.maximum(self._dense(np.maximum(cells, 0), "deeper"), 0), "pair")

    def _dense(self, states: Floats, name: str) -> Floats:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
