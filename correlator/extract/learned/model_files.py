"""The reader's files: trained weights that come with the package, laid over a base model from the hub."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from correlator.extract.learned.edition import WEIGHTS, edition
from correlator.language.models.embedder import model_setting
from correlator.language.models.encoder import FindFile, not_available, prepared_folder
from correlator.model.errors import UnavailableError

BASE = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
"""It gives the vocabulary, the embeddings and the first two layers, none of which was trained further."""
STAGES = (range(2), range(2, 4), range(4, 6), range(6, 10))
"""The layers of each graph. A sentence that shows no sign of a link after one stage skips the rest."""

_VOCABULARY = (250_002, 384)
_ROWS_AT_ONCE = 10_000
_USEFUL_PIECE = re.compile(r"[ -~▁ąćęłńóśźżĄĆĘŁŃÓŚŹŻ\u2010-\u20ff«»§°£]+|▁?.")


def fetch_reader(weights: Path = WEIGHTS) -> Path:
    """Make sure that the reader is on disk, ready to run, and return its folder."""

    def convert(model: str, find: FindFile, target: Path) -> None:
        files = {}
        for name in ("config.json", "tokenizer.json", "model.safetensors"):
            if (found := find(name)) is None:
                raise not_available(model, name)
            files[name] = found
        try:
            _convert(files, weights, target)
        except OSError:
            raise
        except Exception as error:  # safetensors, JSON and missing weights each raise their own kind.
            raise UnavailableError(
                f"The reader cannot be built on {model} ({error!r}). It needs the files of {BASE}."
            ) from None

    return prepared_folder(model_setting("reader_base", BASE), convert, f"-reader-{edition(weights)}")


def _convert(files: dict[str, Path], weights: Path, target: Path) -> None:
    from safetensors import safe_open

    from correlator.language.models.bert_graph import quantized, write_layers

    kept = _write_tokenizer(files["tokenizer.json"], target / "tokenizer.json")
    config = json.loads(files["config.json"].read_text("utf-8"))
    with safe_open(files["model.safetensors"], "numpy") as base, np.load(weights) as trained:
        for number, layers in enumerate(STAGES):
            write_layers(config, _Overlay(base, trained), layers, target / f"stage{number}.onnx")
        words = base.get_slice("roberta.embeddings.word_embeddings.weight")
        if tuple(words.get_shape()) != _VOCABULARY:
            raise ValueError("another vocabulary")
        starts = range(0, _VOCABULARY[0], _ROWS_AT_ONCE)
        rows = (
            quantized(words[at : min(at + _ROWS_AT_ONCE, _VOCABULARY[0])], axis=1, largest=127)
            for at in starts
        )
        codes, scales = zip(*((codes.astype(np.int8), scales) for codes, scales in rows), strict=True)
        np.save(target / "words.npy", np.concatenate(codes)[kept])
        positions, types, scale, bias = (
            base.get_tensor(f"roberta.embeddings.{name}")
            for name in (
                "position_embeddings.weight",
                "token_type_embeddings.weight",
                "LayerNorm.weight",
                "LayerNorm.bias",
            )
        )
        small = {name.removeprefix("head."): trained[name] for name in trained if name.startswith("head.")}
        small |= {"word_scales": np.concatenate(scales)[kept], "norm.weight": scale, "norm.bias": bias}
        np.savez(target / "head.npz", positions=positions[config["pad_token_id"] + 1 :] + types[0], **small)


def _write_tokenizer(source: Path, target: Path) -> list[int]:
    """Keep the pieces that English and Polish can hold, and single letters, and return their old numbers.

    That is two in five, and loading the tokenizer is most of the reader's start and of its memory.
    """
    tokenizer = json.loads(source.read_text("utf-8"))
    pieces = tokenizer["model"]["vocab"]
    kept = [number for number, (piece, _) in enumerate(pieces) if _USEFUL_PIECE.fullmatch(piece)]
    tokenizer["model"]["vocab"] = [pieces[number] for number in kept]
    tokenizer["added_tokens"] = []  # So that "</s>" in a user's text stays text.
    target.write_text(json.dumps(tokenizer), "utf-8")
    return kept


class _Overlay:
    """The base model's tensors, with the trained ones in place of theirs."""

    def __init__(self, base: Any, trained: Any) -> None:
        self._base, self._trained = base, trained

    def keys(self) -> list[str]:
        return list(self._base.keys())

    def get_tensor(self, key: str) -> Any:
        name = key.removeprefix("roberta.")
        if name not in self._trained:
            return self._base.get_tensor(key)
        return self._trained[name] * self._trained.get(f"{name}.scales", 1)
